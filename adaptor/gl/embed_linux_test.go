package gl_test

import (
	"fmt"
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"

	raw "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gl/internal/headless"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/internal/testkit/need"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const hostSide = 32

// host is a program with a context of its own, whose framebuffer is green.
type host struct {
	*gl.Embedded
	*testing.T
	renderer           *warren.Renderer
	framebuffer, color uint32
}

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

func hostTexture(format int32, side int32, pixels []byte) uint32 {
	name := generate(raw.GenTextures)
	raw.BindTexture(raw.TEXTURE_2D, name)
	if pixels == nil {
		pixels = make([]byte, 4*side*side)
	}
	raw.TexImage2D(raw.TEXTURE_2D, 0, format, side, side, 0, raw.RGBA, raw.UNSIGNED_BYTE, raw.Ptr(pixels))
	return name
}

func texels(name uint32, side int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	raw.BindTexture(raw.TEXTURE_2D, name)
	raw.GetTexImage(raw.TEXTURE_2D, 0, raw.RGBA, raw.UNSIGNED_BYTE, raw.Ptr(picture.Pix))
	return picture
}

func newHost(t *testing.T) *host {
	t.Setenv("WARREN_DEBUG", "1")
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	context, err := headless.Open(true)
	need.Present(t, err)
	t.Cleanup(context.Close)
	must(t, context.MakeCurrent())
	// Loads the process's GL functions, in the one way that is safe beside other tests.
	first := gl.Embed(context.ProcAddress)
	_, err = first.Init()
	must(t, err)
	must(t, first.Close())

	h := &host{Embedded: gl.Embed(context.ProcAddress), T: t, framebuffer: generate(raw.GenFramebuffers), color: hostTexture(raw.RGBA8, hostSide, nil)}
	raw.BindFramebuffer(raw.FRAMEBUFFER, h.framebuffer)
	raw.FramebufferTexture2D(raw.FRAMEBUFFER, raw.COLOR_ATTACHMENT0, raw.TEXTURE_2D, h.color, 0)
	raw.Viewport(0, 0, hostSide, hostSide)
	raw.ClearColor(0, 1, 0, 1)
	raw.Clear(raw.COLOR_BUFFER_BIT)
	return h
}

func (h *host) open(side int, background color.Color) {
	var err error
	h.renderer, err = warren.NewRenderer(h.Embedded, warren.Options{Width: side, Height: side, Background: background})
	must(h.T, err)
	h.Cleanup(func() { must(h.T, h.renderer.Close()) })
}

// hudScene is half-transparent red in the top left 8x8, by way of a filter and a stencil.
func hudScene() scene.Node {
	red, mask := scene.NewGraphics().Rect(0, 0, 8, 8).FillRGB(0xff0000, 1), scene.NewGraphics().Circle(0, 0, 20).FillRGB(0xffffff, 1)
	red.SetFilters(filters.NewAlpha(0.5))
	red.SetMask(mask)
	return scene.NewContainer(red, mask)
}

func TestAnEmbeddedFrameGoesIntoTheHostsViewport(t *testing.T) {
	h := newHost(t)
	other := hostTexture(raw.RGBA8, hostSide, nil)
	raw.FramebufferTexture2D(raw.FRAMEBUFFER, raw.COLOR_ATTACHMENT1, raw.TEXTURE_2D, other, 0)
	raw.DrawBuffers(2, &[]uint32{raw.COLOR_ATTACHMENT0, raw.COLOR_ATTACHMENT1}[0])
	raw.Viewport(10, 4, 16, 16)
	h.open(16, color.Transparent)
	stage, green := hudScene(), rt.RGB(0x00ff00)

	must(t, h.renderer.Render(stage))
	got := texels(h.color, hostSide) // bottom up
	for at, want := range map[image.Point]color.RGBA{
		{10, 19}: rt.RGB(0x808000), {17, 12}: rt.RGB(0x808000), {18, 12}: green, {17, 11}: green, {9, 19}: green, {10, 20}: green,
	} {
		rt.Pixel(t, got, at.X, at.Y, want)
	}

	h.renderer.SetBackground(rt.RGB(0x0000ff))
	must(t, h.renderer.Render(stage))
	got = texels(h.color, hostSide)
	for at, want := range map[image.Point]color.RGBA{{10, 19}: rt.RGB(0x800080), {25, 4}: rt.RGB(0x0000ff), {26, 4}: green, {25, 3}: green} {
		rt.Pixel(t, got, at.X, at.Y, want)
	}
	rt.Same(t, texels(other, hostSide), image.NewRGBA(got.Rect))
}

// unswapped is a window whose owner swaps its buffers.
type unswapped struct{ *spiedWindow }

func (unswapped) SwapBuffers() {}

func TestATranslucentFrameLiesOverASharedWindow(t *testing.T) {
	if !inChild(t, "WARREN_TEST_WINDOW", "1") {
		return
	}
	startDisplay(t)
	runtime.LockOSThread()
	must(t, glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.Samples, 4)
	window, err := glfw.CreateWindow(16, 16, "", nil, nil)
	must(t, err)
	r, err := warren.NewRenderer(gl.New(unswapped{&spiedWindow{Window: window}}), warren.Options{Width: 16, Height: 16, Background: color.Transparent})
	must(t, err)
	raw.ClearColor(0, 1, 0, 1)
	raw.Clear(raw.COLOR_BUFFER_BIT)
	must(t, r.Render(hudScene()))
	got := image.NewRGBA(image.Rect(0, 0, 16, 16))
	raw.ReadPixels(0, 0, 16, 16, raw.RGBA, raw.UNSIGNED_BYTE, raw.Ptr(got.Pix))
	rt.Pixel(t, got, 2, 14, rt.RGB(0x808000))
	rt.Pixel(t, got, 12, 2, rt.RGB(0x00ff00))
	must(t, r.Close())
}

// disturb gives all the state that it can a value which is not the default, and bad for Warren.
func disturb() {
	for _, feature := range hostFeatures {
		raw.Enable(feature)
	}
	raw.Disable(raw.MULTISAMPLE)
	raw.Disablei(raw.BLEND, 1)
	raw.BlendFuncSeparate(raw.DST_ALPHA, raw.SRC_COLOR, raw.ZERO, raw.SRC_ALPHA)
	raw.BlendEquationSeparate(raw.FUNC_SUBTRACT, raw.MAX)
	raw.ColorMask(false, true, false, false)
	raw.StencilFuncSeparate(raw.BACK, raw.NEVER, 0, 5)
	raw.StencilOp(raw.INVERT, raw.ZERO, raw.REPLACE)
	raw.StencilMask(6)
	raw.ClearStencil(7)
	raw.Scissor(1, 2, 3, 4)
	raw.PolygonMode(raw.FRONT_AND_BACK, raw.LINE)
	raw.ProvokingVertex(raw.FIRST_VERTEX_CONVENTION)
	raw.PointSize(3)
	raw.BindFramebuffer(raw.READ_FRAMEBUFFER, generate(raw.GenFramebuffers))
	raw.FramebufferTexture2D(raw.READ_FRAMEBUFFER, raw.COLOR_ATTACHMENT0, raw.TEXTURE_2D, hostTexture(raw.RGBA8, 1, nil), 0)
	raw.BindRenderbuffer(raw.RENDERBUFFER, generate(raw.GenRenderbuffers))
	raw.BindVertexArray(generate(raw.GenVertexArrays))
	text, free := raw.Strs("#version 410 core\nvoid main() { gl_Position = vec4(0.0); }\x00")
	defer free()
	raw.UseProgram(raw.CreateShaderProgramv(raw.VERTEX_SHADER, 1, text))
	for _, target := range []uint32{raw.UNIFORM_BUFFER, raw.ARRAY_BUFFER, raw.ELEMENT_ARRAY_BUFFER, raw.COPY_READ_BUFFER, raw.COPY_WRITE_BUFFER, raw.PIXEL_UNPACK_BUFFER} {
		buffer := generate(raw.GenBuffers)
		raw.BindBufferRange(raw.UNIFORM_BUFFER, 0, buffer, 256, 16)
		raw.BindBufferBase(raw.UNIFORM_BUFFER, 1, buffer)
		raw.BindBuffer(target, buffer)
	}
	raw.PixelStorei(raw.UNPACK_ALIGNMENT, 8)
	raw.PixelStorei(raw.UNPACK_ROW_LENGTH, 99)
	for unit := range uint32(4) {
		raw.ActiveTexture(raw.TEXTURE0 + unit)
		raw.BindSampler(unit, generate(raw.GenSamplers))
		for _, target := range []uint32{raw.TEXTURE_2D, raw.TEXTURE_2D_ARRAY, raw.TEXTURE_BUFFER} {
			raw.BindTexture(target, generate(raw.GenTextures))
		}
	}
}

var hostFeatures = []uint32{
	raw.BLEND, raw.DEPTH_TEST, raw.CULL_FACE, raw.SCISSOR_TEST, raw.STENCIL_TEST, raw.DITHER, raw.FRAMEBUFFER_SRGB,
	raw.RASTERIZER_DISCARD, raw.PRIMITIVE_RESTART, raw.COLOR_LOGIC_OP, raw.SAMPLE_ALPHA_TO_COVERAGE, raw.CLIP_DISTANCE2,
}

// describeState asks the context for every piece of state that has a name in OpenGL 4.1's range, so that
// it does not depend on the adaptor's own list.
func describeState() map[string][16]int32 {
	raw.Disable(raw.DEBUG_OUTPUT) // most names are not valid
	defer raw.Enable(raw.DEBUG_OUTPUT)
	state, values := map[string][16]int32{}, new([1024]int32)
	note := func(format string, args ...any) {
		if raw.GetError() == raw.NO_ERROR {
			state[fmt.Sprintf(format, args...)] = [16]int32(values[:])
		}
		clear(values[:16])
	}
	for _, names := range [][2]uint32{{0x0B00, 0x0E00}, {0x8000, 0x8F40}} {
		for name := names[0]; name < names[1]; name++ {
			if name != raw.TIMESTAMP {
				raw.GetIntegerv(name, &values[0])
				note("%#x", name)
				raw.GetIntegeri_v(name, 1, &values[0])
				note("%#x[1]", name)
			}
		}
	}
	raw.GetIntegeri_v(raw.UNIFORM_BUFFER_START, 0, &values[0])
	values[1] = int32(map[bool]int{true: 1}[raw.IsEnabled(raw.CLIP_DISTANCE2)])
	note("the first block, and clipping")
	for unit := range uint32(4) { // ends on the one that disturb left active
		raw.ActiveTexture(raw.TEXTURE0 + unit)
		for i, name := range []uint32{raw.SAMPLER_BINDING, raw.TEXTURE_BINDING_2D, raw.TEXTURE_BINDING_2D_ARRAY, raw.TEXTURE_BINDING_BUFFER} {
			raw.GetIntegerv(name, &values[i])
		}
		note("unit %d", unit)
	}
	return state
}

func TestAnEmbeddedRendererLeavesTheHostsStateAlone(t *testing.T) {
	h := newHost(t)
	shared := gl.HostTexture{Name: hostTexture(raw.RGBA8, 4, nil)}
	target, err := texture.NewTarget(4, 4, nil)
	must(t, err)
	disturb()
	want := describeState()
	if len(want) < 200 {
		t.Fatalf("found only %d pieces of state", len(want))
	}
	check := func(after string, err error) {
		must(t, err)
		for name, value := range describeState() {
			if value != want[name] {
				t.Errorf("after %s, %s is %v, and was %v", after, name, value, want[name])
			}
		}
	}
	h.open(hostSide, color.Transparent)
	check("opening", nil)
	check("a frame", h.renderer.Render(hudScene()))
	_, err = h.renderer.Screenshot()
	check("a screenshot", err)
	check("an import", h.Import(h.renderer, target, shared))
	check("an export", h.Export(h.renderer, shared, target))
	check("closing", h.renderer.Close())
	got := texels(h.color, hostSide)
	rt.Pixel(t, got, 2, hostSide-2, rt.RGB(0x808000))
	rt.Pixel(t, got, 12, hostSide-2, rt.RGB(0x00ff00))
}

func TestTexturesGoBothWays(t *testing.T) {
	h := newHost(t)
	h.open(2, color.Transparent)
	// The first row is red and grey, and the second is blue.
	rows := []byte{200, 0, 0, 255, 100, 100, 100, 128, 0, 0, 255, 255, 0, 0, 255, 255}
	for _, c := range []struct {
		format    int32
		layout    gl.HostTexture
		antialias bool
		row       int
		grey      uint8
	}{
		{raw.RGBA8, gl.HostTexture{}, false, 1, 100},
		{raw.SRGB8_ALPHA8, gl.HostTexture{TopDown: true, StraightAlpha: true}, true, 0, 50},
	} {
		from, to := c.layout, c.layout
		from.Name, to.Name = hostTexture(c.format, 2, rows), hostTexture(c.format, 2, nil)
		target, err := texture.NewTarget(2, 2, &texture.Options{Antialias: c.antialias})
		must(t, err)
		must(t, h.Import(h.renderer, target, from))
		must(t, h.renderer.RenderTo(target, scene.NewContainer(), &warren.DrawOptions{Keep: true}))
		sprite := scene.NewSprite(target)
		got := rt.Frame(t, h.renderer, sprite)
		rt.Pixel(t, got, 0, c.row, rt.RGB(0xc80000))
		rt.Pixel(t, got, 1, c.row, color.RGBA{c.grey, c.grey, c.grey, 128})
		rt.Pixel(t, got, 0, 1-c.row, rt.RGB(0x0000ff))

		must(t, h.Export(h.renderer, to, target))
		rt.Same(t, texels(to.Name, 2), texels(from.Name, 2))
		rt.NoAllocs(t, func() {
			must(t, h.Import(h.renderer, target, from))
			must(t, h.renderer.Render(sprite))
			must(t, h.Export(h.renderer, to, target))
		})
	}
}

func TestABadHostTextureIsAnError(t *testing.T) {
	h := newHost(t)
	h.open(hostSide, color.Transparent)
	target, err := texture.NewTarget(2, 2, nil)
	must(t, err)
	empty, cube := generate(raw.GenTextures), generate(raw.GenTextures)
	raw.BindTexture(raw.TEXTURE_2D, empty)
	raw.BindTexture(raw.TEXTURE_CUBE_MAP, cube)
	for name, want := range map[uint32]string{0: "no such texture", 999: "no such texture", empty: "no storage", cube: "not a GL_TEXTURE_2D"} {
		for _, err := range []error{h.Import(h.renderer, target, gl.HostTexture{Name: name}), h.Export(h.renderer, gl.HostTexture{Name: name}, target)} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), fmt.Sprint("texture ", name)) {
				t.Errorf("texture %d gave %v, want %q", name, err, want)
			}
		}
	}
	must(t, h.renderer.Render(hudScene()))
	rt.Pixel(t, texels(h.color, hostSide), 2, hostSide-2, rt.RGB(0x808000))
}
