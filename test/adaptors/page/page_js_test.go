package page

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/app"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func script(body string, args ...any) js.Value {
	return js.Global().Get("Function").New(body).Invoke(args...)
}

// spy replaces a method of a class until the test ends. The replacement is the body of a function
// that has the arguments as args, the real method as real, and the list that spy returns as seen.
func spy(t *testing.T, class, method, body string) js.Value {
	made := script(`const [name, method] = arguments, proto = globalThis[name].prototype, original = proto[method], seen = [];
		proto[method] = function (...args) { const real = () => original.apply(this, args); `+body+` };
		return {seen, undo() { proto[method] = original; }};`, class, method)
	t.Cleanup(func() { made.Call("undo") })
	return made.Get("seen")
}

// take empties a list, and returns it as text.
func take(seen js.Value) string { return seen.Call("splice", 0).Call("join", " ").String() }

func newCanvas() js.Value { return js.Global().Get("document").Call("createElement", "canvas") }

func box(x, y, side float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(side, side)
	s.SetTintRGB(rgb)
	return s
}

// masked returns a green disc, which takes a stencil.
func masked() *scene.Container {
	disc, green := scene.NewGraphics().Circle(32, 32, 20).FillRGB(0xffffff, 1), box(0, 0, 64, 0x00ff00)
	green.SetMask(disc)
	return scene.NewContainer(disc, green)
}

func wantDisc(t *testing.T, r *warren.Renderer, root scene.Node) {
	t.Helper()
	img := rt.Frame(t, r, root)
	rt.Pixel(t, img, 32, 32, rt.RGB(0x00ff00))
	rt.Pixel(t, img, 14, 14, rt.RGB(0))
}

func TestWebGLTakesFlatVaryingsFromTheFirstVertex(t *testing.T) {
	// Browsers offer the extension only on some drivers.
	seen := spy(t, "WebGL2RenderingContext", "getExtension", `
		const found = real();
		if (args[0] !== "WEBGL_provoking_vertex") return found;
		return {FIRST_VERTEX_CONVENTION_WEBGL: 0x8E4D, provokingVertexWEBGL(mode) { seen.push(mode); found?.provokingVertexWEBGL(mode); }};`)
	wantDisc(t, rt.GL.Open(t, warren.Options{}), masked())
	got := take(seen)
	if got != "36429" {
		t.Errorf("the conventions set are %q", got)
	}
}

func TestWebGLReplacesIndicesInOneCall(t *testing.T) {
	const onIndices = `if (args[0] === this.ELEMENT_ARRAY_BUFFER) seen.push(args[4]); return real();`
	partial, whole := spy(t, "WebGL2RenderingContext", "bufferSubData", onIndices), spy(t, "WebGL2RenderingContext", "bufferData", onIndices)
	r, root := rt.GL.Open(t, warren.Options{}), scene.NewContainer()
	var boxes []*scene.Sprite
	for i := range 4096 {
		boxes = append(boxes, box(float32(i%64), float32(i/64), 1, 0xff0000))
		root.AddChild(boxes[i])
	}
	rt.Frame(t, r, root)
	take(whole)
	root.RemoveChild(boxes[5])
	root.RemoveChild(boxes[4000])
	img := rt.Frame(t, r, root)
	if partial.Length() != 0 || whole.Length() != 1 || whole.Index(0).Int() > 4096*24*5/4 {
		t.Errorf("partial writes of [%s] bytes, and whole ones of [%s]", take(partial), take(whole))
	}
	rt.Pixel(t, img, 5, 0, rt.RGB(0))
	rt.Pixel(t, img, 32, 62, rt.RGB(0))
	rt.Pixel(t, img, 63, 63, rt.RGB(0xff0000))
}

func TestWebGLDiscardsSamplesAndStencil(t *testing.T) {
	seen := spy(t, "WebGL2RenderingContext", "invalidateFramebuffer",
		`seen.push(args[1][0] === this.COLOR_ATTACHMENT0 ? "samples" : "stencil"); return real();`)
	r, root := rt.GL.Open(t, warren.Options{Antialias: true}), masked()
	for range 2 {
		wantDisc(t, r, root)
		got := take(seen)
		if got != "stencil samples" {
			t.Errorf("discarded %q", got)
		}
	}
}

func TestWebGLNeedsNoEmulatedCanvas(t *testing.T) {
	canvas := newCanvas()
	r := rt.Backend(func() adaptor.Adaptor { return gl.NewCanvas(canvas) }).Open(t, warren.Options{Background: color.NRGBA{A: 9}})
	rt.Render(t, r, masked())
	got := script(`const gl = arguments[0].getContext("webgl2"), pixel = new Uint8Array(4);
		gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
		gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
		return gl.getContextAttributes().alpha + " " + pixel;`, canvas).String()
	if got != "true 0,0,0,255" {
		t.Errorf("the canvas's alpha attribute and first pixel are %s", got)
	}
}

func TestWebGLIsHeadlessWithoutAnOffscreenCanvas(t *testing.T) {
	if js.Global().Get("OffscreenCanvas").Truthy() {
		spy(t, "OffscreenCanvas", "getContext", "return null;")
	}
	wantDisc(t, rt.GL.Open(t, warren.Options{}), masked())
}

func updateAntialiased(t *testing.T, b rt.Backend) {
	r := b.Open(t, warren.Options{})
	target, err := texture.NewTarget(16, 16, &texture.Options{Antialias: true})
	rt.Must(t, err)
	rt.Must(t, r.RenderTo(target, box(0, 0, 16, 0xff0000), nil))
	rt.Must(t, target.Source().Update(&image.Gray{Pix: []byte{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, image.Pt(9, 3)))
	rt.Must(t, r.RenderTo(target, box(0, 0, 2, 0x00ff00), &warren.DrawOptions{Keep: true}))
	img, err := r.ReadTexture(target)
	rt.Must(t, err)
	rt.Pixel(t, img, 9, 3, rt.RGB(0xffffff))
	rt.Pixel(t, img, 9, 4, rt.RGB(0xff0000))
	rt.Pixel(t, img, 1, 1, rt.RGB(0x00ff00))
}

func TestWebGLKeepsAnAntialiasedTarget(t *testing.T)  { updateAntialiased(t, rt.GL) }
func TestWebGPUKeepsAnAntialiasedTarget(t *testing.T) { updateAntialiased(t, rt.GPU) }

func TestWebGLFromAUsersAdaptorHasThePagesCanvas(t *testing.T) {
	var canvas js.Value
	err := app.Run(app.Config{Backend: app.GL, NewAdaptor: func(w app.Window) (adaptor.Adaptor, error) {
		canvas = w.Canvas
		return gl.NewCanvas(w.Canvas), nil
	}}, app.Game{AfterRender: func(a *app.App) error {
		if !canvas.Get("isConnected").Bool() || a.Renderer.Stats().Passes == 0 {
			t.Error("nothing was drawn on the page")
		}
		a.Quit()
		return nil
	}})
	rt.Must(t, err)
}

func TestWebGPUDiscardsSamplesAndStencil(t *testing.T) {
	seen := spy(t, "GPUCommandEncoder", "beginRenderPass",
		`seen.push(args[0].colorAttachments[0].storeOp, args[0].depthStencilAttachment?.stencilStoreOp); return real();`)
	r, root := rt.GPU.Open(t, warren.Options{Antialias: true}), masked()
	for range 2 {
		wantDisc(t, r, root)
		got := take(seen)
		if got != "discard discard" {
			t.Errorf("the passes end with %q", got)
		}
	}
}

func TestWebGPUErrorsAreHeardWithoutOnuncapturederror(t *testing.T) {
	restore := script(`const proto = GPUDevice.prototype, property = Object.getOwnPropertyDescriptor(proto, "onuncapturederror");
		delete proto.onuncapturederror; // as in Safari
		return () => Object.defineProperty(proto, "onuncapturederror", property);`)
	defer restore.Invoke()
	devices := spy(t, "GPUAdapter", "requestDevice", "return real().then((device) => (seen.push(device), device));")
	r, root := rt.GPU.Open(t, warren.Options{}), masked()
	wantDisc(t, r, root)
	devices.Index(0).Call("createBuffer", map[string]any{"size": 4, "usage": 0})
	var err error
	for i := 0; i < 500 && err == nil; i++ {
		time.Sleep(10 * time.Millisecond)
		err = r.Render(root)
	}
	if err == nil || !strings.Contains(strings.ToLower(err.Error()), "usage") {
		t.Errorf("the error is %v", err)
	}
}

func TestWebGPUShaderErrorsHaveALine(t *testing.T) {
	_, err := rt.GPU.Open(t, warren.Options{}).NewShader(shaders.Source{
		Name: "wave", WGSL: "// one\n// two\nfn shade(f: Fragment) -> vec4f {\n\treturn missing;\n}",
	})
	fault, ok := errors.AsType[*shaders.Error](err)
	if !ok || fault.Line != 4 || !strings.Contains(fault.Log, "missing") {
		t.Errorf("the error is %v", err)
	}
}
