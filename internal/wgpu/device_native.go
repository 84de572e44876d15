//go:build !js

package wgpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/warren2d/warren/texture/pixel"
)

// CallerBound reports whether a device works only on the thread that made it.
const CallerBound = false

// Device is an open WebGPU device with its queue.
//
// wgpu-native reports most errors through a callback, before the call that caused them returns.
// But it aborts the process if it is asked to submit an invalid command buffer, or to submit,
// poll, map or present on a lost device. So each of those is preceded by a look at the faults, and
// goes through callUnlessLost for a loss that it is the first to meet.
type Device struct {
	Info    Info
	Driver  Driver
	Surface *Surface // nil with no window

	caller
	recorder
	instance, adapter, device, queue uintptr
	submitted, awaited               Submission
	mapping                          bufferMapCallbackInfo
	readStatus                       atomic.Uint32
	timestamps                       timestamps

	id     uintptr
	answer struct {
		handle  uintptr
		message string
	}
	warnings faults
	debug    bool
}

// Driver describes a device's driver.
type Driver struct {
	API, Vendor, Version string
	Software             bool
}

var apiNames = map[backendType]string{backendTypeVulkan: "Vulkan", backendTypeMetal: "Metal", backendTypeD3D12: "Direct3D 12"}

var lastID atomic.Uintptr

// Open loads the library and opens the fastest adapter, with all of its limits.
func Open(config Config) (*Device, error) {
	if err := load(); err != nil {
		return nil, err
	}
	d := &Device{id: lastID.Add(1), debug: config.Debug}
	devices.Store(d.id, d)
	if err := d.open(config.Window); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Device) open(window Window) error {
	extras := instanceExtras{
		chain:    chainedStruct{sType: sTypeInstanceExtras},
		backends: instanceBackendVulkan | instanceBackendMetal | instanceBackendDX12,
		flags:    instanceFlagDiscardHalLabels,
	}
	if d.debug {
		extras.flags = instanceFlagDebug | instanceFlagValidation
		d.call(lib.SetLogCallback, callbacks().log, 0)
		d.call(lib.SetLogLevel, uintptr(logLevelWarn))
	}
	d.instance = d.call(lib.CreateInstance, ref(d, &instanceDescriptor{nextInChain: &extras.chain}))
	if d.instance == 0 {
		return errors.New("wgpu-native could not start")
	}

	options := requestAdapterOptions{powerPreference: powerPreferenceHighPerformance}
	if window.Exists() {
		if err := d.probe(window); err != nil {
			return err
		}
		d.Surface = &Surface{device: d, window: window}
		d.Surface.Reset()
		options.compatibleSurface = d.Surface.handle
	}
	if err := d.requestAdapter(&options); err != nil {
		return err
	}

	var info adapterInfo
	d.call(lib.AdapterGetInfo, d.adapter, ref(d, &info))
	name := strings.Clone(info.device)
	d.Driver = Driver{
		API: apiNames[info.backendType], Vendor: strings.Clone(info.vendor), Version: strings.Clone(info.description),
		Software: info.adapterType == adapterTypeCPU,
	}
	callWith(d, lib.AdapterInfoFreeMembers, &info)
	var most limits
	d.call(lib.AdapterGetLimits, d.adapter, ref(d, &most))
	d.Info = Info{
		Name:           name,
		MaxTextureSize: int(most.maxTextureDimension2D),
		MaxLayers:      int(most.maxTextureArrayLayers),
		MaxSampled:     int(min(most.maxSampledTexturesPerShaderStage, most.maxSamplersPerShaderStage, most.maxBindingsPerBindGroup/2)),
		MaxBuffer:      int(min(most.maxBufferSize, math.MaxInt32)),
		MaxStorage:     int(min(most.maxBufferSize, most.maxStorageBufferBindingSize, math.MaxInt32)),
	}

	var features []featureName
	d.Info.Formats = pixel.Select(func(s pixel.Spec) bool {
		feature := featureName(s.Family.WebGPU.Number)
		if feature != 0 && !slices.Contains(features, feature) {
			if !d.has(feature) {
				return false
			}
			features = append(features, feature)
		}
		return s.WebGPU.Number != 0
	})

	d.timestamps.available = d.has(featureNameTimestampQuery)
	if d.timestamps.available {
		features = append(features, featureNameTimestampQuery)
	}

	descriptor := deviceDescriptor{
		requiredFeatureCount:        len(features),
		requiredFeatures:            unsafe.SliceData(features),
		requiredLimits:              &most,
		deviceLostCallbackInfo:      deviceLostCallbackInfo(*d.callback(callbacks().loss)),
		uncapturedErrorCallbackInfo: uncapturedErrorCallbackInfo{callback: callbacks().failure, userdata1: d.id},
	}
	callWith(d, lib.AdapterRequestDevice, (*requestDeviceCallbackInfo)(d.callback(callbacks().answer)), d.adapter, ref(d, &descriptor))
	d.device = d.answer.handle
	if d.device == 0 {
		return fmt.Errorf("%s did not open: %s", name, d.answer.message)
	}
	d.queue = d.call(lib.DeviceGetQueue, d.device)
	return nil
}

func (d *Device) has(feature featureName) bool {
	return uint32(d.call(lib.AdapterHasFeature, d.adapter, uintptr(feature))) != 0
}

// probe checks what making a surface needs, since wgpu-native aborts if that fails.
func (d *Device) probe(window Window) error {
	if !window.valid() {
		return errors.New("the window's handles are null, or belong to another operating system")
	}
	err := d.requestAdapter(&requestAdapterOptions{})
	d.drop(lib.AdapterRelease, &d.adapter)
	return err
}

// requestAdapter relies on wgpu-native answering before the request returns.
func (d *Device) requestAdapter(options *requestAdapterOptions) error {
	callWith(d, lib.InstanceRequestAdapter, (*requestAdapterCallbackInfo)(d.callback(callbacks().answer)), d.instance, ref(d, options))
	d.adapter = d.answer.handle
	if d.adapter == 0 {
		return fmt.Errorf("no Vulkan, Metal or Direct3D 12 driver will do: %s", d.answer.message)
	}
	return nil
}

func (d *Device) callback(function uintptr) *bufferMapCallbackInfo {
	return &bufferMapCallbackInfo{mode: callbackModeAllowSpontaneous, callback: function, userdata1: d.id}
}

func (d *Device) drop(release uintptr, handle *uintptr) {
	if *handle != 0 {
		d.free(release, *handle)
		*handle = 0
	}
}

// Close frees the device, whose objects have all been released.
func (d *Device) Close() {
	d.drop(lib.RenderPassEncoderRelease, &d.pass)
	d.drop(lib.CommandEncoderRelease, &d.encoder)
	if d.device != 0 && d.faults.loss() == nil {
		d.callUnlessLost(lib.DevicePoll, d.device, 1, 0)
	}
	if d.Surface != nil {
		d.Surface.release()
	}
	d.drop(lib.QuerySetRelease, (*uintptr)(&d.timestamps.set))
	d.drop(lib.QueueRelease, &d.queue)
	// Releasing a device waits for it, and aborts if it is lost: that one small object is leaked.
	if d.device != 0 && !d.askIfLost() {
		d.drop(lib.DeviceRelease, &d.device)
	}
	d.drop(lib.AdapterRelease, &d.adapter)
	d.drop(lib.InstanceRelease, &d.instance)
	devices.Delete(d.id)
}

// Checked runs create and returns its error. A browser also waits here for errors that would
// otherwise come from a later Submit.
func (d *Device) Checked(create func() error) error { return create() }

// Submit sends what has been recorded to the GPU. If any of it is invalid, none is sent.
func (d *Device) Submit() error {
	// Finishing an encoder, even an empty one, also finds out whether the device is lost.
	commands := d.call(lib.CommandEncoderFinish, d.encode(), 0)
	d.drop(lib.CommandEncoderRelease, &d.encoder)
	err := d.faults.take()
	if err == nil {
		d.commands = commands
		d.submitted = Submission(d.callUnlessLost(lib.QueueSubmitForIndex, d.queue, 1, ref(d, &d.commands)))
		err = cmp.Or(d.faults.loss(), d.warnings.take())
	}
	d.drop(lib.CommandBufferRelease, &commands)
	return err
}

// Submitted returns the latest submission.
func (d *Device) Submitted() Submission { return d.submitted }

// Wait blocks until the GPU has finished a submission. In a browser it does nothing.
func (d *Device) Wait(s Submission) {
	if s != 0 && d.faults.loss() == nil {
		d.awaited = s
		d.callUnlessLost(lib.DevicePoll, d.device, 1, ref(d, &d.awaited))
	}
}

// Lose makes the device behave as if the driver had reported its loss, for tests.
func (d *Device) Lose() { d.faults.lose("on request") }

// Read waits for all submitted work, and lends the first size bytes of a buffer to use.
func (d *Device) Read(b Buffer, size int, use func([]byte)) error {
	if err := d.faults.loss(); err != nil {
		return err
	}
	d.mapAsync(b, mapModeRead, size, &d.readStatus)
	if err := d.faults.take(); err != nil {
		return err
	}
	d.callUnlessLost(lib.DevicePoll, d.device, 1, 0)
	if mapAsyncStatus(d.readStatus.Load()) != mapAsyncStatusSuccess {
		return errors.Join(errors.New("the buffer could not be mapped"), d.faults.take())
	}
	memory := d.mapped(b, size)
	if memory == nil {
		return d.faults.take()
	}
	use(memory)
	d.call(lib.BufferUnmap, uintptr(b))
	return d.faults.take()
}
