//go:build !js

package wgpu

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
)

// majorVersion is the only wgpu-native whose structs this package declares.
const majorVersion = 27

// functions holds the address of each function that is used, named without its "wgpu".
type functions struct {
	handle uintptr // of the library
	path   string

	GetVersion, CreateInstance, InstanceRequestAdapter, InstanceCreateSurface, InstanceRelease,
	SetLogCallback, SetLogLevel,
	AdapterGetInfo, AdapterInfoFreeMembers, AdapterGetLimits, AdapterHasFeature, AdapterRequestDevice, AdapterRelease,
	DeviceGetQueue, DevicePoll, DeviceRelease, QueueSubmitForIndex, QueueRelease,
	DeviceCreateQuerySet, CommandEncoderResolveQuerySet, QueueGetTimestampPeriod, QuerySetRelease,

	DeviceCreateBuffer, BufferMapAsync, BufferGetMappedRange, BufferUnmap, BufferRelease,
	DeviceCreateTexture, TextureRelease, TextureCreateView, TextureViewRelease,
	DeviceCreateSampler, SamplerRelease,
	DeviceCreateBindGroupLayout, BindGroupLayoutRelease, DeviceCreateBindGroup, BindGroupRelease,
	DeviceCreatePipelineLayout, PipelineLayoutRelease, DeviceCreateShaderModule, ShaderModuleRelease,
	DeviceCreateRenderPipeline, RenderPipelineRelease,
	DeviceCreateComputePipeline, ComputePipelineRelease,

	DeviceCreateCommandEncoder, CommandEncoderFinish, CommandEncoderRelease, CommandBufferRelease,
	CommandEncoderCopyBufferToBuffer, CommandEncoderCopyBufferToTexture,
	CommandEncoderCopyTextureToBuffer, CommandEncoderCopyTextureToTexture,
	CommandEncoderBeginComputePass, ComputePassEncoderSetPipeline, ComputePassEncoderSetBindGroup,
	ComputePassEncoderDispatchWorkgroups, ComputePassEncoderEnd, ComputePassEncoderRelease,
	CommandEncoderBeginRenderPass, RenderPassEncoderSetPipeline, RenderPassEncoderSetBindGroup,
	RenderPassEncoderSetIndexBuffer, RenderPassEncoderSetScissorRect,
	RenderPassEncoderSetStencilReference, RenderPassEncoderDraw, RenderPassEncoderDrawIndexed,
	RenderPassEncoderEnd, RenderPassEncoderRelease,

	SurfaceGetCapabilities, SurfaceCapabilitiesFreeMembers, SurfaceConfigure,
	SurfaceGetCurrentTexture, SurfacePresent, SurfaceRelease uintptr
}

var (
	loading sync.Mutex
	lib     functions // written once, before the first device opens
)

// load finds the library unless it is already loaded. It is never unloaded.
func load() error {
	loading.Lock()
	defer loading.Unlock()
	if lib.CreateInstance != 0 {
		return nil
	}
	if storeStatus == 0 {
		return fmt.Errorf("WebGPU is supported on amd64 and arm64, not on %s", runtime.GOARCH)
	}
	found, err := find(searchPaths())
	if err != nil {
		return err
	}
	surviveAborts(found.handle)
	lib = found
	return nil
}

// Path loads the library and returns the path that it was opened by, which is a bare name if the system found it.
func Path() (string, error) {
	if err := load(); err != nil {
		return "", err
	}
	return lib.path, nil
}

// Version loads the library and returns its version, such as "27.0.4.0". It opens no device.
func Version() (string, error) {
	if err := load(); err != nil {
		return "", err
	}
	v, _, _ := purego.SyscallN(lib.GetVersion)
	return fmt.Sprintf("%d.%d.%d.%d", byte(v>>24), byte(v>>16), byte(v>>8), byte(v)), nil
}

// libraryName returns the library's file name, and its folder in an installation.
func libraryName() (name, folder string) {
	switch runtime.GOOS {
	case "windows":
		return "wgpu_native.dll", filepath.Join("Library", "bin")
	case "darwin":
		return "libwgpu_native.dylib", "lib"
	}
	return "libwgpu_native.so", "lib"
}

// searchPaths lists where the library may be, in order. The last is a bare name, for the system.
func searchPaths() []string {
	name, folder := libraryName()
	var paths []string
	chosen := os.Getenv("WARREN_WGPU")
	if chosen != "" {
		chosen, _ = filepath.Abs(chosen)
		info, err := os.Stat(chosen)
		if err == nil && info.IsDir() {
			paths = append(paths, filepath.Join(chosen, name), filepath.Join(chosen, folder, name))
		} else {
			paths = append(paths, chosen)
		}
	}
	executable, err := os.Executable()
	if err == nil {
		paths = append(paths, filepath.Join(filepath.Dir(executable), name))
	}
	cache, err := os.UserCacheDir()
	if err == nil {
		paths = append(paths, filepath.Join(cache, "warren", "wgpu-native", folder, name))
	}
	return append(paths, name)
}

// find binds the first library that exists. One that exists but will not do is an error, so that
// a stale copy is never passed over in silence.
func find(paths []string) (functions, error) {
	name, _ := libraryName()
	advice := fmt.Sprintf("get version %d with `make setup` in Warren's checkout, from conda-forge's "+
		"wgpu-native or from github.com/gfx-rs/wgpu-native/releases, then put %s beside the "+
		"program or name it in WARREN_WGPU", majorVersion, name)
	for _, path := range paths {
		handle, err := openLibrary(path)
		if err == nil {
			var found functions
			found, err = bind(handle)
			if err == nil {
				found.handle, found.path = handle, path
				return found, nil
			}
		} else if _, missing := os.Stat(path); missing != nil {
			continue
		}
		return functions{}, fmt.Errorf("%s: %w; %s", path, err, advice)
	}
	return functions{}, fmt.Errorf("wgpu-native was not found (tried %s); %s", strings.Join(paths, ", "), advice)
}

func bind(library uintptr) (found functions, err error) {
	getVersion, err := lookUp(library, "wgpuGetVersion")
	if err != nil {
		return found, fmt.Errorf("not wgpu-native: %w", err)
	}
	version, _, _ := purego.SyscallN(getVersion)
	major := uint32(version) >> 24
	if major != majorVersion {
		return found, fmt.Errorf("this is wgpu-native %d", major)
	}
	fields := reflect.ValueOf(&found).Elem()
	for i := range fields.NumField() {
		if !fields.Type().Field(i).IsExported() {
			continue
		}
		address, err := lookUp(library, "wgpu"+fields.Type().Field(i).Name)
		if err != nil {
			return found, err
		}
		fields.Field(i).SetUint(uint64(address))
	}
	return found, nil
}
