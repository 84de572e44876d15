package wgpu

import (
	"math"
	"syscall/js"
	"unsafe"

	"github.com/warren2d/warren/internal/pagescript"
	"github.com/warren2d/warren/texture/pixel"
)

// CallerBound reports whether a device works only on the thread that made it.
const CallerBound = true

// Device is an open WebGPU device with its queue. The browser finds errors after the fact, so
// outside Checked they come from a later Submit.
type Device struct {
	Info    Info
	Surface *Surface // nil with no canvas

	tape
	script js.Value // what replay.js returns
	report js.Func
	faults faults
}

// Open opens the fastest adapter, with all of its limits. It claims the canvas only on success.
func Open(config Config) (*Device, error) {
	open, err := pagescript.Load(replaySource)
	if err != nil {
		return nil, err
	}
	d := &Device{}
	d.report = js.FuncOf(func(_ js.Value, args []js.Value) any {
		const outOfMemory, loss = 1, 2
		kind, message := args[0].Int(), args[1].String()
		if kind == loss {
			d.faults.lose(message)
		} else {
			d.faults.fail(failure(message, kind == outOfMemory))
		}
		return nil
	})
	formats, features := js.Global().Get("Object").New(), js.Global().Get("Array").New()
	for format := range pixel.Formats() {
		spec := format.Spec()
		formats.SetIndex(int(spec.WebGPU.Number), spec.WebGPU.Name)
		features.Call("push", spec.Family.WebGPU.Name)
	}
	d.script, err = await(open.Invoke(config.Window.Canvas, d.report, formats, features))
	if err != nil {
		d.report.Release()
		return nil, err
	}
	d.sink = d.script.Get("sink")
	limit := func(name string) int { return int(min(d.script.Get("limits").Get(name).Float(), math.MaxInt32)) }
	d.Info = Info{
		Name:           d.script.Get("name").String(),
		MaxTextureSize: limit("maxTextureDimension2D"),
		MaxLayers:      limit("maxTextureArrayLayers"),
		MaxSampled:     min(limit("maxSampledTexturesPerShaderStage"), limit("maxSamplersPerShaderStage")),
		MaxBuffer:      limit("maxBufferSize"),
		MaxStorage:     min(limit("maxBufferSize"), limit("maxStorageBufferBindingSize")),
	}
	d.Info.Formats = pixel.Select(func(s pixel.Spec) bool {
		feature := s.Family.WebGPU.Name
		return s.WebGPU.Name != "" && (feature == "" || d.script.Get("features").Call("has", feature).Bool())
	})
	if config.Window.Exists() {
		d.Surface = &Surface{device: d}
	}
	return d, nil
}

// Close frees the device and all of its objects.
func (d *Device) Close() {
	d.script.Call("close")
	d.report.Release()
}

// Lose destroys the device behind its user's back, for tests.
func (d *Device) Lose() {
	d.script.Call("destroy")
	d.faults.lose("on request")
}

// Checked runs create, and waits for the browser's verdict on the objects that it made.
func (d *Device) Checked(create func() error) error {
	d.replay()
	d.script.Call("beginCheck")
	err := create()
	d.replay()
	_, verdict := await(d.script.Call("endCheck"))
	if err == nil {
		err = verdict
	}
	return d.unlessLost(err)
}

func (d *Device) unlessLost(err error) error {
	lost := d.Lost()
	if lost != nil {
		return lost
	}
	return err
}

// Submit sends what has been recorded to the GPU, and returns the first error reported since the
// previous call.
func (d *Device) Submit() error {
	d.record(opSubmit).replay()
	return d.faults.take()
}

// Submitted is always zero, as there is no waiting for a submission.
func (d *Device) Submitted() Submission { return 0 }

// Wait does nothing: a frame must not wait in a browser.
func (d *Device) Wait(Submission) {}

// Read waits for all submitted work, and lends the first size bytes of a buffer to use.
func (d *Device) Read(b Buffer, size int, use func([]byte)) error {
	mapped, err := await(d.script.Call("read", int(b), size))
	if err != nil {
		// A valid request fails only with its device, whose own report may come later.
		d.faults.lose(err.Error())
		return d.Lost()
	}
	memory := make([]byte, size)
	js.CopyBytesToGo(memory, mapped)
	d.script.Call("unmap", int(b))
	use(memory)
	return d.faults.take()
}

// Staging is memory that Go fills and the GPU copies from, again and again. Each round is Bytes,
// Seal, Device.Submit and Recycle. Here it is Go's own memory, which the queue reads at Submit.
type Staging struct {
	Buffer Buffer
	device *Device
	memory []byte
}

// CreateStaging makes staging memory that is ready to fill.
func (d *Device) CreateStaging(size int) (*Staging, error) {
	b, err := d.CreateBuffer("staging", size, BufferUsageCopySrc|BufferUsageCopyDst)
	return &Staging{b, d, make([]byte, size)}, err
}

// Bytes returns the memory.
func (s *Staging) Bytes() []byte { return s.memory }

// Seal hands the bytes that were filled, from the start, to the next Submit.
func (s *Staging) Seal(filled int) {
	s.device.record(opWriteBuffer, int(s.Buffer), int(uintptr(unsafe.Pointer(&s.memory[0]))), filled)
}

// Recycle does nothing, as the queue has taken its copy.
func (s *Staging) Recycle() {}

// Release frees the memory.
func (s *Staging) Release() { Release(s.device, &s.Buffer) }
