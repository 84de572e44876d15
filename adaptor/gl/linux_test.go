//go:build linux

package gl_test

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	raw "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/internal/testkit/need"
)

// inChild reports whether this is a process started for the test. If not, it runs one with a
// setting that drivers read only once.
func inChild(t *testing.T, name, value string) bool {
	if os.Getenv(name) == value {
		return true
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), name+"="+value)
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

func TestNoDriver(t *testing.T) {
	if inChild(t, "__EGL_VENDOR_LIBRARY_FILENAMES", os.DevNull) {
		a := gl.NewHeadless()
		_, err := a.Init()
		expectError(t, err, "no OpenGL 4.1 driver")
		must(t, a.Close())
	}
}

func TestOutOfMemory(t *testing.T) {
	a := open(t, gl.NewHeadless())
	terabytes := adaptor.TextureDesc{Width: 16384, Height: 16384, Layers: 2048, Levels: 1}
	expectError(t, a.CreateTexture(2, terabytes), "out of memory")
	must(t, a.CreateTexture(2, small))
	a.WriteTexture(allOfOne, opaque)
	expectPixels(t, a, opaque)
}

func TestFramesOnNoopDriver(t *testing.T) {
	if inChild(t, "GALLIUM_NOOP", "1") {
		a := open(t, gl.NewHeadless())
		must(t, a.CreateBuffer(1, adaptor.BufferDesc{Size: 64}))
		for range 10 {
			a.WriteBuffer(1, []adaptor.Range{{Size: 64}}, make([]byte, 64))
			a.BeginPass(&adaptor.Pass{Target: 1, Clear: true})
			a.EndPass()
			must(t, a.Submit())
			must(t, a.Present(1, false))
		}
	}
}

// spiedWindow keeps what each swap would show, top row first.
type spiedWindow struct {
	*glfw.Window
	shown     []byte
	intervals []int
}

func (*spiedWindow) GetProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }
func (w *spiedWindow) SwapInterval(n int)                      { w.intervals = append(w.intervals, n) }

func (w *spiedWindow) SwapBuffers() {
	var bound int32
	raw.GetIntegerv(raw.READ_FRAMEBUFFER_BINDING, &bound)
	raw.BindFramebuffer(raw.READ_FRAMEBUFFER, 0)
	rows := make([]byte, 16)
	raw.ReadPixels(0, 0, 2, 2, raw.RGBA, raw.UNSIGNED_BYTE, raw.Ptr(rows))
	raw.BindFramebuffer(raw.READ_FRAMEBUFFER, uint32(bound))
	w.shown = slices.Concat(rows[8:], rows[:8])
	w.Window.SwapBuffers()
}

func startDisplay(t *testing.T) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "64x64x24")
	output, err := server.StdoutPipe()
	must(t, err)
	need.Present(t, server.Start())
	t.Cleanup(func() {
		must(t, server.Process.Signal(os.Interrupt))
		must(t, server.Wait())
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

func TestWindow(t *testing.T) {
	if !inChild(t, "WARREN_TEST_WINDOW", "1") { // Xlib ends a process whose display goes away
		return
	}
	startDisplay(t)
	t.Setenv("WARREN_DEBUG", "1")
	runtime.LockOSThread()
	must(t, glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)

	for _, options := range [][]gl.Option{nil, {gl.Exclusive}} {
		native, err := glfw.CreateWindow(2, 2, "", nil, nil)
		must(t, err)
		w, shared := &spiedWindow{Window: native}, options == nil
		a := open(t, gl.New(w, options...))
		if a.CallerBound() != shared {
			t.Errorf("CallerBound is %v with options %v", a.CallerBound(), options)
		}
		for _, vsync := range []bool{true, true, false} {
			if shared { // the caller's own work, and its own mistake
				raw.PixelStorei(raw.UNPACK_SKIP_PIXELS, 1)
				raw.Enable(raw.RASTERIZER_DISCARD)
				raw.Scissor(0, 0, 1, 1)
				raw.Enable(raw.TEXTURE)
			}
			a.WriteTexture(allOfOne, translucent)
			must(t, a.Submit())
			must(t, a.Present(1, vsync))
			if !bytes.Equal(w.shown, opaque) {
				t.Errorf("the window shows %v, want %v", w.shown, opaque)
			}
		}
		if !slices.Equal(w.intervals, []int{1, 0}) {
			t.Errorf("swap intervals %v, want one for each change", w.intervals)
		}
		for _, name := range []uint32{raw.READ_FRAMEBUFFER_BINDING, raw.VERTEX_ARRAY_BINDING, raw.SCISSOR_TEST} {
			var value int32
			raw.GetIntegerv(name, &value)
			if shared && value != 0 {
				t.Errorf("state %#x is left at %d", name, value)
			}
		}
		t.Run("beside a headless context", func(t *testing.T) { expectPixels(t, open(t, gl.NewHeadless()), make([]byte, 16)) })
		expectPixels(t, a, translucent)
		must(t, a.Close())
	}
}
