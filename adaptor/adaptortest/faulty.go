package adaptortest

import (
	"cmp"
	"errors"
	"image"
	"sync"

	"github.com/warren2d/warren/adaptor"
)

// Faulty wraps an adaptor and makes a chosen call fail. Its own methods may be called from any
// goroutine.
//
// The failing call returns the error, or the next Submit does if the call has no error result. It
// does not reach the inner adaptor, and neither do the draws that depend on it. Calls that finish
// something (EndPass, Submit, Close and the Destroy methods) fail but still take effect, so that
// the inner adaptor never sees its contract broken. After adaptor.ErrDeviceLost every call but
// Close fails until Init.
type Faulty struct {
	inner adaptor.Adaptor

	mu        sync.Mutex
	calls     int
	countdown int
	fault     error
	failed    string

	lost, pending error
	// inPass and started are the inner adaptor's state, which a dropped call leaves behind.
	inPass, started, noUniforms bool
}

// NewFaulty wraps inner. Nothing fails until FailAt is called.
func NewFaulty(inner adaptor.Adaptor) *Faulty { return &Faulty{inner: inner} }

// FailAt makes the nth call from now, counting from 1, fail once with err. It replaces a fault
// that is still to come, and an n of 0 only does that. CallerBound is never counted.
func (f *Faulty) FailAt(n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.countdown, f.fault, f.failed = n, err, ""
}

// Calls returns the number of calls so far.
func (f *Faulty) Calls() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.calls
}

// Failed returns the name of the method that the latest FailAt hit, or "" if it is still to come.
func (f *Faulty) Failed() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.failed
}

// enter counts a call and returns the error that it is to fail with.
func (f *Faulty) enter(method string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls++
	f.countdown--
	if f.countdown != 0 {
		return f.lost
	}
	f.failed = method
	if errors.Is(f.fault, adaptor.ErrDeviceLost) {
		f.lost = f.fault
		f.endPass()
	}
	return cmp.Or(f.lost, f.fault)
}

// passes is enter for a method with no error result.
func (f *Faulty) passes(method string) bool {
	err := f.enter(method)
	f.pending = cmp.Or(f.pending, err)
	return err == nil
}

func (f *Faulty) endPass() {
	if f.inPass {
		f.inner.EndPass()
	}
	f.inPass, f.started = false, false
}

// CallerBound implements adaptor.Adaptor.
func (f *Faulty) CallerBound() bool { return f.inner.CallerBound() }

// Init implements adaptor.Adaptor.
func (f *Faulty) Init() (adaptor.Info, error) {
	f.endPass()
	f.lost, f.pending, f.noUniforms = nil, nil, false
	if err := f.enter("Init"); err != nil {
		return adaptor.Info{}, err
	}
	return f.inner.Init()
}

// Close implements adaptor.Adaptor.
func (f *Faulty) Close() error {
	f.lost = nil
	return cmp.Or(f.enter("Close"), f.inner.Close())
}

// CreateBuffer implements adaptor.Adaptor.
func (f *Faulty) CreateBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) error {
	if err := f.enter("CreateBuffer"); err != nil {
		return err
	}
	return f.inner.CreateBuffer(b, desc)
}

// WriteBuffer implements adaptor.Adaptor.
func (f *Faulty) WriteBuffer(b adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	if f.passes("WriteBuffer") {
		f.inner.WriteBuffer(b, ranges, data)
	}
}

// DestroyBuffer implements adaptor.Adaptor.
func (f *Faulty) DestroyBuffer(b adaptor.Buffer) {
	if f.passes("DestroyBuffer") || f.lost == nil {
		f.inner.DestroyBuffer(b)
	}
}

// CreateTexture implements adaptor.Adaptor.
func (f *Faulty) CreateTexture(t adaptor.Texture, desc adaptor.TextureDesc) error {
	if err := f.enter("CreateTexture"); err != nil {
		return err
	}
	return f.inner.CreateTexture(t, desc)
}

// WriteTexture implements adaptor.Adaptor.
func (f *Faulty) WriteTexture(to adaptor.Region, pixels []byte) {
	if f.passes("WriteTexture") {
		f.inner.WriteTexture(to, pixels)
	}
}

// CopyTexture implements adaptor.Adaptor.
func (f *Faulty) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	if f.passes("CopyTexture") {
		f.inner.CopyTexture(from, to, layer, at)
	}
}

// ReadTexture implements adaptor.Adaptor.
func (f *Faulty) ReadTexture(from adaptor.Region, pixels []byte) error {
	if err := f.enter("ReadTexture"); err != nil {
		return err
	}
	return f.inner.ReadTexture(from, pixels)
}

// DestroyTexture implements adaptor.Adaptor.
func (f *Faulty) DestroyTexture(t adaptor.Texture) {
	if f.passes("DestroyTexture") || f.lost == nil {
		f.inner.DestroyTexture(t)
	}
}

// CreateProgram implements adaptor.Adaptor.
func (f *Faulty) CreateProgram(p adaptor.Program, desc adaptor.ProgramDesc) error {
	if err := f.enter("CreateProgram"); err != nil {
		return err
	}
	return f.inner.CreateProgram(p, desc)
}

// DestroyProgram implements adaptor.Adaptor.
func (f *Faulty) DestroyProgram(p adaptor.Program) {
	if f.passes("DestroyProgram") || f.lost == nil {
		f.inner.DestroyProgram(p)
	}
}

// SetUniforms implements adaptor.Adaptor.
func (f *Faulty) SetUniforms(data []byte) {
	f.noUniforms = !f.passes("SetUniforms")
	if !f.noUniforms {
		f.inner.SetUniforms(data)
	}
}

// BeginPass implements adaptor.Adaptor.
func (f *Faulty) BeginPass(p *adaptor.Pass) {
	if f.passes("BeginPass") {
		f.inPass = true
		f.inner.BeginPass(p)
	}
}

// Start implements adaptor.Adaptor.
func (f *Faulty) Start(g *adaptor.Geometry) {
	f.started = f.passes("Start") && f.inPass
	if f.started {
		f.inner.Start(g)
	}
}

// Execute implements adaptor.Adaptor.
func (f *Faulty) Execute(d *adaptor.Draw) {
	if f.passes("Execute") && f.started && !f.noUniforms {
		f.inner.Execute(d)
	}
}

// EndPass implements adaptor.Adaptor.
func (f *Faulty) EndPass() {
	f.passes("EndPass")
	f.endPass()
}

// Submit implements adaptor.Adaptor.
func (f *Faulty) Submit() error {
	f.passes("Submit")
	err := f.pending
	f.pending, f.noUniforms = nil, false
	if f.lost != nil {
		return f.lost
	}
	inner := f.inner.Submit()
	if err != nil && inner != nil {
		return errors.Join(err, inner)
	}
	return cmp.Or(err, inner)
}

// Present implements adaptor.Adaptor.
func (f *Faulty) Present(t adaptor.Texture, vsync bool) error {
	if err := f.enter("Present"); err != nil {
		return err
	}
	return f.inner.Present(t, vsync)
}
