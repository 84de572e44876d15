package gl

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// Texture unit 0 has the records, and the array texture that is being written to. A draw's slots
// follow it.
const (
	recordsUnit   = 0
	editUnit      = 0
	firstSlotUnit = 1
	maxSlots      = 32
)

// cached is a piece of GL state. The zero value is unknown.
type cached[T comparable] struct {
	value T
	known bool
}

// change notes a new value, and reports whether GL has to be told.
func (c *cached[T]) change(value T) bool {
	if c.known && c.value == value {
		return false
	}
	c.value, c.known = value, true
	return true
}

// state is what the context is known to have set, so that nothing is set twice.
type state struct {
	program, records, indices cached[glapi.Object]
	draw, read                cached[glapi.Object] // framebuffers
	unit                      cached[int]
	textures, samplers        [firstSlotUnit + maxSlots]cached[glapi.Object]
	blocks                    [len(blocks)]cached[int]
	viewport                  cached[image.Point]
	scissor                   cached[image.Rectangle]
	clearColor                cached[[4]float32]
	colorMask                 cached[[2]bool]
	blending, stencilling     cached[bool]
	blend                     cached[adaptor.Blend]
	blendOp, stencilOp        cached[glapi.Enum]
	stencilTest               cached[stencilTest]

	unitsUsed int // no unit from here on has one of the adaptor's samplers
}

type stencilTest struct {
	compare glapi.Enum
	ref     uint8
}

func (a *Adaptor) forgetState() { a.state = state{unitsUsed: a.state.unitsUsed} }

// takeState sets what holds for all of the adaptor's work, in a context that may be in any state.
func (a *Adaptor) takeState() {
	if a.guest != nil {
		a.guest.arrive()
	}
	a.forgetState()
	a.gl.Reset()
	a.gl.UnpackAlignment(1) // rows have no padding
	a.gl.Disable(glapi.Dither)
	a.gl.Enable(glapi.ScissorTest)
	a.gl.BindVertexArray(a.vertexArray)
}

// releaseState leaves the context as New documents.
func (a *Adaptor) releaseState() {
	for unit := firstSlotUnit; unit < a.state.unitsUsed; unit++ {
		a.bindSampler(unit, 0)
	}
	a.state.unitsUsed = 0
	a.selectUnit(0)
	a.useProgram(0)
	a.setBlend(adaptor.BlendNone)
	a.setStencil(adaptor.StencilOff, 0)
	a.readFrom(0)
	a.gl.BindFramebuffer(glapi.DrawFramebuffer, 0)
	a.gl.BindVertexArray(0)
	a.gl.Disable(glapi.ScissorTest)
	a.gl.UnpackAlignment(4)
}

func (a *Adaptor) useProgram(p glapi.Object) {
	if a.state.program.change(p) {
		a.gl.UseProgram(p)
	}
}

func (a *Adaptor) selectUnit(unit int) {
	if a.state.unit.change(unit) {
		a.gl.ActiveTexture(unit)
	}
}

func (a *Adaptor) bindBuffer(b *glapi.Buffer) {
	if b.Kind == adaptor.Indices {
		if a.state.indices.change(b.Name) {
			a.gl.BindIndices(b.Name)
		}
	} else if a.state.records.change(b.Name) {
		a.selectUnit(recordsUnit)
		a.gl.BindTexture(glapi.RecordsTarget, b.Name)
	}
}

func (a *Adaptor) bindTexture(unit int, t glapi.Object) {
	if a.state.textures[unit].change(t) {
		a.selectUnit(unit)
		a.gl.BindTexture(glapi.Texture2DArray, t)
	}
}

func (a *Adaptor) bindSampler(unit int, s glapi.Object) {
	if a.state.samplers[unit].change(s) {
		a.gl.BindSampler(unit, s)
		a.state.unitsUsed = max(a.state.unitsUsed, unit+1)
	}
}

// editBuffer and editTexture make their argument the one that calls which name none act on.
func (a *Adaptor) editBuffer(b *glapi.Buffer) {
	a.bindBuffer(b)
	a.selectUnit(recordsUnit)
}

func (a *Adaptor) editTexture(t *texture) {
	a.bindTexture(editUnit, t.name)
	a.selectUnit(editUnit)
}

// drawTo aims draws, clears and blits at the whole of a framebuffer.
func (a *Adaptor) drawTo(framebuffer glapi.Object, size image.Point) {
	a.bindTarget(framebuffer)
	a.setScissor(image.Rectangle{Max: size})
	a.setColorMask(true, true)
}

func (a *Adaptor) bindTarget(framebuffer glapi.Object) {
	if a.state.draw.change(framebuffer) {
		a.gl.BindFramebuffer(glapi.DrawFramebuffer, framebuffer)
	}
}

func (a *Adaptor) readFrom(framebuffer glapi.Object) {
	if a.state.read.change(framebuffer) {
		a.gl.BindFramebuffer(glapi.ReadFramebuffer, framebuffer)
	}
}

func (a *Adaptor) clear(bits glapi.Enum, color [4]float32) {
	if bits&glapi.ColorBit != 0 && a.state.clearColor.change(color) {
		a.gl.ClearColor(color)
	}
	a.gl.Clear(bits)
}

func (a *Adaptor) setScissor(r image.Rectangle) {
	if a.state.scissor.change(r) {
		a.gl.Scissor(r)
	}
}

func (a *Adaptor) setColorMask(color, alpha bool) {
	if a.state.colorMask.change([2]bool{color, alpha}) {
		a.gl.ColorMask(color, alpha)
	}
}

// toggle turns a feature on or off, and returns on.
func (a *Adaptor) toggle(known *cached[bool], feature glapi.Enum, on bool) bool {
	switch {
	case !known.change(on):
	case on:
		a.gl.Enable(feature)
	default:
		a.gl.Disable(feature)
	}
	return on
}

var (
	factors = [...]glapi.Enum{
		adaptor.Zero: glapi.Zero, adaptor.One: glapi.One, adaptor.DstColor: glapi.DstColor,
		adaptor.OneMinusSrcAlpha: glapi.OneMinusSrcAlpha, adaptor.OneMinusSrcColor: glapi.OneMinusSrcColor,
		adaptor.OneMinusDstAlpha: glapi.OneMinusDstAlpha,
	}
	operations = [...]glapi.Enum{
		adaptor.OpAdd: glapi.FuncAdd, adaptor.OpMin: glapi.Min, adaptor.OpMax: glapi.Max, adaptor.OpReverseSubtract: glapi.FuncReverseSubtract,
	}
)

func (a *Adaptor) setBlend(b adaptor.Blend) {
	if !a.toggle(&a.state.blending, glapi.Blend, b != adaptor.BlendNone) || !a.state.blend.change(b) {
		return
	}
	e := b.Equation()
	a.gl.BlendFuncSeparate(factors[e.SrcColor], factors[e.DstColor], factors[e.SrcAlpha], factors[e.DstAlpha])
	if a.state.blendOp.change(operations[e.Op]) {
		a.gl.BlendEquation(operations[e.Op])
	}
}

var stencilModes = [...]struct{ compare, pass glapi.Enum }{
	adaptor.StencilOff:          {glapi.Always, glapi.Keep},
	adaptor.StencilTest:         {glapi.Equal, glapi.Keep},
	adaptor.StencilIncrement:    {glapi.Equal, glapi.IncrWrap},
	adaptor.StencilDecrement:    {glapi.Equal, glapi.DecrWrap},
	adaptor.StencilIncrementAll: {glapi.Always, glapi.IncrWrap},
	adaptor.StencilDecrementAll: {glapi.Always, glapi.DecrWrap},
}

func (a *Adaptor) setStencil(s adaptor.Stencil, ref uint8) {
	mode := stencilModes[s]
	a.setColorMask(mode.pass == glapi.Keep, mode.pass == glapi.Keep)
	if !a.toggle(&a.state.stencilling, glapi.StencilTest, s != adaptor.StencilOff) {
		return
	}
	if a.state.stencilTest.change(stencilTest{mode.compare, ref}) {
		a.gl.StencilFunc(mode.compare, ref)
	}
	if a.state.stencilOp.change(mode.pass) {
		a.gl.StencilOp(mode.pass)
	}
}
