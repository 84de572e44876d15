package record

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
	"github.com/warren2d/warren/texture/pixel"
)

// refuse notes a breach of the contract, if there is one, and returns it.
func (a *Adaptor) refuse(call string, breach error) error {
	if !a.open {
		breach = errors.New("the device is not open")
	}
	if breach == nil {
		return nil
	}
	err := fmt.Errorf("record: %s: %w", call, breach)
	a.first = cmp.Or(a.first, err)
	return err
}

// refused is refuse for a call that reports from the next Submit.
func (a *Adaptor) refused(call string, breach error) bool {
	err := a.refuse(call, breach)
	a.pending = cmp.Or(a.pending, err)
	return err != nil
}

// CallerBound implements adaptor.Adaptor. It is false.
func (a *Adaptor) CallerBound() bool { return false }

// Init implements adaptor.Adaptor.
func (a *Adaptor) Init() (adaptor.Info, error) {
	defer a.lock().Unlock()
	a.reset(true)
	return a.info, nil
}

// Close implements adaptor.Adaptor. The counts and the last frame stay readable.
func (a *Adaptor) Close() error {
	defer a.lock().Unlock()
	a.reset(false)
	return nil
}

func (a *Adaptor) reset(open bool) {
	a.check, a.buffers = contract.Checker{Info: a.info}, map[adaptor.Buffer][]byte{}
	a.open, a.pending = open, nil
	a.startSubmit()
}

func (a *Adaptor) startSubmit() {
	a.passes = 0
	a.current = frame{a.current.draws[:0], a.current.bindings[:0], a.current.uniforms[:0]}
}

// CreateBuffer implements adaptor.Adaptor.
func (a *Adaptor) CreateBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) error {
	defer a.lock().Unlock()
	a.hash("CreateBuffer", int(b), int(desc.Kind), desc.Size)
	if err := a.refuse("CreateBuffer", a.check.CreateBuffer(b, desc)); err != nil {
		return err
	}
	a.buffers[b] = make([]byte, desc.Size)
	a.total.Created++
	return nil
}

// WriteBuffer implements adaptor.Adaptor.
func (a *Adaptor) WriteBuffer(b adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	defer a.lock().Unlock()
	a.hash("WriteBuffer", int(b))
	a.hashBytes(data)
	if a.refused("WriteBuffer", a.check.WriteBuffer(b, ranges, len(data))) {
		return
	}
	a.total.Ranges += len(ranges)
	a.total.BufferBytes += len(data)
	contents := a.buffers[b]
	for _, r := range ranges {
		a.hash("", r.Offset, r.Size)
		data = data[copy(contents[r.Offset:], data[:r.Size]):]
	}
}

// DestroyBuffer implements adaptor.Adaptor.
func (a *Adaptor) DestroyBuffer(b adaptor.Buffer) {
	defer a.lock().Unlock()
	if a.destroyed("DestroyBuffer", int(b), a.check.DestroyBuffer(b)) {
		delete(a.buffers, b)
	}
}

// destroyed counts a destruction, unless it breaks the contract.
func (a *Adaptor) destroyed(call string, handle int, breach error) bool {
	a.hash(call, handle)
	if a.refused(call, breach) {
		return false
	}
	a.total.Destroyed++
	return true
}

// CreateTexture implements adaptor.Adaptor.
func (a *Adaptor) CreateTexture(t adaptor.Texture, desc adaptor.TextureDesc) error {
	defer a.lock().Unlock()
	a.hash("CreateTexture", int(t), desc.Width, desc.Height, desc.Layers, desc.Levels, bit(desc.Target), bit(desc.Antialias))
	if desc.Format != pixel.RGBA8 {
		a.hash(desc.Format.String())
	}
	if err := a.refuse("CreateTexture", a.check.CreateTexture(t, desc)); err != nil {
		return err
	}
	a.total.Created++
	return nil
}

// WriteTexture implements adaptor.Adaptor.
func (a *Adaptor) WriteTexture(to adaptor.Region, pixels []byte) {
	defer a.lock().Unlock()
	a.hashRegion("WriteTexture", to)
	a.hashBytes(pixels)
	if !a.refused("WriteTexture", a.check.WriteTexture(to, len(pixels))) {
		a.total.TextureBytes += len(pixels)
	}
}

// CopyTexture implements adaptor.Adaptor.
func (a *Adaptor) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	defer a.lock().Unlock()
	into := adaptor.Region{Texture: to, Layer: layer, Rect: from.Rect.Sub(from.Rect.Min).Add(at)}
	a.hashRegion("CopyTexture", from)
	a.hashRegion("", into)
	if !a.refused("CopyTexture", a.check.CopyTexture(from, to, layer, at)) {
		a.total.Copies++
	}
}

// ReadTexture implements adaptor.Adaptor.
func (a *Adaptor) ReadTexture(from adaptor.Region, pixels []byte) error {
	defer a.lock().Unlock()
	a.hashRegion("ReadTexture", from)
	if err := a.refuse("ReadTexture", a.check.ReadTexture(from, len(pixels))); err != nil {
		return err
	}
	clear(pixels)
	a.total.Reads++
	return nil
}

// DestroyTexture implements adaptor.Adaptor.
func (a *Adaptor) DestroyTexture(t adaptor.Texture) {
	defer a.lock().Unlock()
	a.destroyed("DestroyTexture", int(t), a.check.DestroyTexture(t))
}

// CreateProgram implements adaptor.Adaptor. It compiles nothing.
func (a *Adaptor) CreateProgram(p adaptor.Program, desc adaptor.ProgramDesc) error {
	defer a.lock().Unlock()
	a.hash("CreateProgram"+desc.Vertex+desc.Fragment+desc.Module, int(p), desc.Slots)
	if err := a.refuse("CreateProgram", a.check.Idle()); err != nil {
		return err
	}
	if err := a.refuse("CreateProgram", a.check.CreateProgram(p, desc)); err != nil {
		return err
	}
	a.total.Created++
	return nil
}

// DestroyProgram implements adaptor.Adaptor.
func (a *Adaptor) DestroyProgram(p adaptor.Program) {
	defer a.lock().Unlock()
	a.destroyed("DestroyProgram", int(p), cmp.Or(a.check.Idle(), a.check.DestroyProgram(p)))
}

// SetUniforms implements adaptor.Adaptor.
func (a *Adaptor) SetUniforms(data []byte) {
	defer a.lock().Unlock()
	a.hash("SetUniforms", len(data))
	a.hashBytes(data)
	if !a.refused("SetUniforms", a.check.SetUniforms(len(data))) {
		a.current.uniforms = append(a.current.uniforms, data...)
		a.total.UniformBytes += len(data)
	}
}

// BeginPass implements adaptor.Adaptor.
func (a *Adaptor) BeginPass(p *adaptor.Pass) {
	defer a.lock().Unlock()
	a.hash("BeginPass", int(p.Target), bit(p.Clear), bit(p.Stencil), bit(p.ClearStencil))
	for _, channel := range p.Color {
		a.hash("", int(math.Float32bits(channel)))
	}
	if !a.refused("BeginPass", a.check.BeginPass(p)) {
		a.pass = *p
		a.passes++
		a.total.Passes++
	}
}

// Start implements adaptor.Adaptor.
func (a *Adaptor) Start(g *adaptor.Geometry) {
	defer a.lock().Unlock()
	a.hash("Start", int(g.Program), int(g.Records), int(g.Indices))
	if !a.refused("Start", a.check.Start(g)) {
		a.geometry = *g
		a.total.Starts++
	}
}

// Execute implements adaptor.Adaptor.
func (a *Adaptor) Execute(d *adaptor.Draw) {
	defer a.lock().Unlock()
	a.hash("Execute", d.First, d.Count, d.Uniforms, d.Params, int(d.Blend), int(d.Topology), int(d.Stencil),
		int(d.StencilRef), d.Scissor.Min.X, d.Scissor.Min.Y, d.Scissor.Max.X, d.Scissor.Max.Y)
	for _, b := range d.Textures {
		a.hash("", int(b.Texture), bit(b.Sampler.Nearest), int(b.Sampler.Wrap))
	}
	if a.refused("Execute", a.check.Execute(d)) {
		return
	}
	draw := Draw{*d, a.geometry, a.pass}
	start := len(a.current.bindings)
	a.current.bindings = append(a.current.bindings, d.Textures...)
	draw.Textures = a.current.bindings[start:]
	a.current.draws = append(a.current.draws, draw)
	a.total.Draws++
	a.total.Indices += d.Count
}

// EndPass implements adaptor.Adaptor.
func (a *Adaptor) EndPass() {
	defer a.lock().Unlock()
	a.hash("EndPass")
	a.refused("EndPass", a.check.EndPass())
}

// Submit implements adaptor.Adaptor.
func (a *Adaptor) Submit() error {
	defer a.lock().Unlock()
	a.hash("Submit")
	a.refused("Submit", a.check.Submit())
	a.total.Submits++
	if a.passes > 0 {
		a.current, a.last = a.last, a.current
		a.lastCounts, a.frameStart = a.total.minus(a.frameStart), a.total
	}
	err := a.pending
	a.pending = nil
	a.startSubmit()
	return err
}

// Present implements adaptor.Adaptor.
func (a *Adaptor) Present(t adaptor.Texture, vsync bool) error {
	defer a.lock().Unlock()
	a.hash("Present", int(t), bit(vsync))
	if err := a.refuse("Present", a.check.Present(t)); err != nil {
		return err
	}
	a.total.Presents++
	return nil
}
