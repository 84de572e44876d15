//go:build !js

package glapi

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// The least that OpenGL 4.1 promises, and all that HostState keeps.
const (
	drawBuffers   = 8
	clipDistances = 8
)

// hostUnits is the number of texture units that the adaptor may bind.
const hostUnits = 33

// hostSwitches are the features that the adaptor turns on or off, apart from blending.
var hostSwitches = append([]Enum{gl.MULTISAMPLE, Dither, ScissorTest, StencilTest}, disturbingFeatures[:]...)

// hostLayouts are the settings of the pixel store that it changes.
var hostLayouts = append([]Enum{gl.PACK_ALIGNMENT, gl.UNPACK_ALIGNMENT}, pixelLayouts[:]...)

// hostBuffers are the buffer bindings that it changes, each with the name by which it is asked for.
var hostBuffers = [...]struct{ target, query Enum }{
	{gl.UNIFORM_BUFFER, gl.UNIFORM_BUFFER_BINDING},
	{gl.COPY_READ_BUFFER, gl.COPY_READ_BUFFER},
	{gl.COPY_WRITE_BUFFER, gl.COPY_WRITE_BUFFER},
	{gl.PIXEL_PACK_BUFFER, gl.PIXEL_PACK_BUFFER_BINDING},
	{gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING},
}

// HostState is all of a context's state that the adaptor changes. Keep it on the heap, as C writes to it.
type HostState struct {
	switches [32]bool  // as hostSwitches
	layouts  [16]int32 // as hostLayouts
	clipping [clipDistances]bool

	drawFramebuffer, readFramebuffer, renderbuffer int32
	program, vertexArray, activeUnit               int32
	buffers                                        [len(hostBuffers)]int32
	blocks                                         [2]struct{ buffer, start, size int64 }
	units                                          [hostUnits]struct{ array, sampler int32 }
	records, flat                                  int32 // unit 0's buffer texture and 2D texture

	viewport, scissor    [4]int32
	outputs              [drawBuffers]outputState
	stencils             [2]stencilState
	clearColor           [4]float32
	clearStencil         int32
	polygonMode          [2]int32
	provokingVertex      int32
	lineWidth, pointSize float32
}

type outputState struct {
	blending bool
	mask     [4]bool
	blend    [6]int32 // as blendQueries
}

var blendQueries = [6]Enum{
	gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA,
}

type stencilState [7]int32 // as stencilFaces' queries

var stencilFaces = [2]struct {
	face    Enum
	queries [7]Enum
}{
	{gl.FRONT, [7]Enum{
		gl.STENCIL_FUNC, gl.STENCIL_REF, gl.STENCIL_VALUE_MASK,
		gl.STENCIL_FAIL, gl.STENCIL_PASS_DEPTH_FAIL, gl.STENCIL_PASS_DEPTH_PASS, gl.STENCIL_WRITEMASK,
	}},
	{gl.BACK, [7]Enum{
		gl.STENCIL_BACK_FUNC, gl.STENCIL_BACK_REF, gl.STENCIL_BACK_VALUE_MASK,
		gl.STENCIL_BACK_FAIL, gl.STENCIL_BACK_PASS_DEPTH_FAIL, gl.STENCIL_BACK_PASS_DEPTH_PASS, gl.STENCIL_BACK_WRITEMASK,
	}},
}

// Framebuffer returns the one that the host was drawing to.
func (s *HostState) Framebuffer() Object { return Object(s.drawFramebuffer) }

// Viewport returns the host's.
func (s *HostState) Viewport() image.Rectangle {
	v := s.viewport
	return image.Rect(int(v[0]), int(v[1]), int(v[0]+v[2]), int(v[1]+v[3]))
}

// Save reads the state from the current context, and undoes the parts of it that Reset leaves alone.
func (s *HostState) Save() {
	s.saveBindings()
	s.saveSettings()
	for i := range s.clipping {
		gl.Disable(gl.CLIP_DISTANCE0 + Enum(i))
	}
	gl.ProvokingVertex(gl.LAST_VERTEX_CONVENTION)
}

// Restore puts back what Save read.
func (s *HostState) Restore() {
	s.restoreBindings()
	s.restoreSettings()
}

func (s *HostState) saveBindings() {
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, &s.drawFramebuffer)
	gl.GetIntegerv(gl.READ_FRAMEBUFFER_BINDING, &s.readFramebuffer)
	gl.GetIntegerv(gl.RENDERBUFFER_BINDING, &s.renderbuffer)
	gl.GetIntegerv(gl.CURRENT_PROGRAM, &s.program)
	gl.GetIntegerv(gl.VERTEX_ARRAY_BINDING, &s.vertexArray)
	gl.GetIntegerv(gl.ACTIVE_TEXTURE, &s.activeUnit)
	for i, b := range hostBuffers {
		gl.GetIntegerv(b.query, &s.buffers[i])
	}
	for i := range s.blocks {
		gl.GetInteger64i_v(gl.UNIFORM_BUFFER_BINDING, uint32(i), &s.blocks[i].buffer)
		gl.GetInteger64i_v(gl.UNIFORM_BUFFER_START, uint32(i), &s.blocks[i].start)
		gl.GetInteger64i_v(gl.UNIFORM_BUFFER_SIZE, uint32(i), &s.blocks[i].size)
	}
	for i := range s.units {
		gl.ActiveTexture(gl.TEXTURE0 + Enum(i))
		gl.GetIntegerv(gl.TEXTURE_BINDING_2D_ARRAY, &s.units[i].array)
		gl.GetIntegerv(gl.SAMPLER_BINDING, &s.units[i].sampler)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.GetIntegerv(gl.TEXTURE_BINDING_BUFFER, &s.records)
	gl.GetIntegerv(gl.TEXTURE_BINDING_2D, &s.flat)
}

func (s *HostState) restoreBindings() {
	gl.BindFramebuffer(DrawFramebuffer, Object(s.drawFramebuffer))
	gl.BindFramebuffer(ReadFramebuffer, Object(s.readFramebuffer))
	gl.BindRenderbuffer(gl.RENDERBUFFER, Object(s.renderbuffer))
	if !gl.IsProgram(Object(s.program)) { // one that was deleted while in use went when it was replaced
		s.program = 0
	}
	gl.UseProgram(Object(s.program))
	gl.BindVertexArray(Object(s.vertexArray))
	for i, b := range s.blocks {
		if b.buffer == 0 || b.size <= 0 {
			gl.BindBufferBase(gl.UNIFORM_BUFFER, uint32(i), Object(b.buffer))
		} else {
			gl.BindBufferRange(gl.UNIFORM_BUFFER, uint32(i), Object(b.buffer), int(b.start), int(b.size))
		}
	}
	for i, b := range hostBuffers { // after the blocks, which set the first of these too
		gl.BindBuffer(b.target, Object(s.buffers[i]))
	}
	for i, unit := range s.units {
		gl.ActiveTexture(gl.TEXTURE0 + Enum(i))
		gl.BindTexture(Texture2DArray, Object(unit.array))
		gl.BindSampler(uint32(i), Object(unit.sampler))
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindTexture(gl.TEXTURE_BUFFER, Object(s.records))
	gl.BindTexture(Texture2D, Object(s.flat))
	gl.ActiveTexture(Enum(s.activeUnit))
}

func (s *HostState) saveSettings() {
	for i, feature := range hostSwitches {
		s.switches[i] = gl.IsEnabled(feature)
	}
	for i := range s.clipping {
		s.clipping[i] = gl.IsEnabled(gl.CLIP_DISTANCE0 + Enum(i))
	}
	for i, name := range hostLayouts {
		gl.GetIntegerv(name, &s.layouts[i])
	}
	for i := range s.outputs {
		o := &s.outputs[i]
		o.blending = gl.IsEnabledi(Blend, uint32(i))
		gl.GetBooleani_v(gl.COLOR_WRITEMASK, uint32(i), &o.mask[0])
		for j, name := range blendQueries {
			gl.GetIntegeri_v(name, uint32(i), &o.blend[j])
		}
	}
	for i, face := range stencilFaces {
		for j, name := range face.queries {
			gl.GetIntegerv(name, &s.stencils[i][j])
		}
	}
	gl.GetIntegerv(gl.VIEWPORT, &s.viewport[0])
	gl.GetIntegerv(gl.SCISSOR_BOX, &s.scissor[0])
	gl.GetFloatv(gl.COLOR_CLEAR_VALUE, &s.clearColor[0])
	gl.GetIntegerv(gl.STENCIL_CLEAR_VALUE, &s.clearStencil)
	gl.GetIntegerv(gl.POLYGON_MODE, &s.polygonMode[0])
	gl.GetIntegerv(gl.PROVOKING_VERTEX, &s.provokingVertex)
	gl.GetFloatv(gl.LINE_WIDTH, &s.lineWidth)
	gl.GetFloatv(gl.POINT_SIZE, &s.pointSize)
}

func (s *HostState) restoreSettings() {
	for i, feature := range hostSwitches {
		setEnabled(feature, s.switches[i])
	}
	for i, on := range s.clipping {
		setEnabled(gl.CLIP_DISTANCE0+Enum(i), on)
	}
	for i, name := range hostLayouts {
		gl.PixelStorei(name, s.layouts[i])
	}
	gl.Disable(Blend)
	for i, o := range s.outputs {
		if o.blending {
			gl.Enablei(Blend, uint32(i))
		}
		gl.ColorMaski(uint32(i), o.mask[0], o.mask[1], o.mask[2], o.mask[3])
		gl.BlendFuncSeparatei(uint32(i), Enum(o.blend[0]), Enum(o.blend[1]), Enum(o.blend[2]), Enum(o.blend[3]))
		gl.BlendEquationSeparatei(uint32(i), Enum(o.blend[4]), Enum(o.blend[5]))
	}
	for i, v := range s.stencils {
		face := stencilFaces[i].face
		gl.StencilFuncSeparate(face, Enum(v[0]), v[1], uint32(v[2]))
		gl.StencilOpSeparate(face, Enum(v[3]), Enum(v[4]), Enum(v[5]))
		gl.StencilMaskSeparate(face, uint32(v[6]))
	}
	gl.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	gl.Scissor(s.scissor[0], s.scissor[1], s.scissor[2], s.scissor[3])
	gl.ClearColor(s.clearColor[0], s.clearColor[1], s.clearColor[2], s.clearColor[3])
	gl.ClearStencil(s.clearStencil)
	gl.PolygonMode(gl.FRONT_AND_BACK, Enum(s.polygonMode[0]))
	gl.ProvokingVertex(Enum(s.provokingVertex))
	gl.LineWidth(s.lineWidth)
	gl.PointSize(s.pointSize)
}

func setEnabled(feature Enum, on bool) {
	if on {
		gl.Enable(feature)
	} else {
		gl.Disable(feature)
	}
}
