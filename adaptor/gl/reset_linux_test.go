package gl_test

import (
	"errors"
	"runtime"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
	raw "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/internal/testkit/failingvulkan"
)

// A software driver is never reset, so the test answers for it. As with ARB_robustness, glGetError says
// nothing, and the status is given once.
func TestEveryCallNoticesAReset(t *testing.T) {
	var status uintptr
	callback := purego.NewCallback(func() uintptr {
		answer := status
		status = raw.NO_ERROR
		return answer
	})
	a := gl.NewHeadlessWith(map[string]unsafe.Pointer{"glGetGraphicsResetStatusARB": *(*unsafe.Pointer)(unsafe.Pointer(&callback))})
	calls := map[string]func() error{
		"Submit":        a.Submit,
		"Present":       func() error { return a.Present(1, false) },
		"ReadTexture":   func() error { return a.ReadTexture(allOfOne, make([]byte, 16)) },
		"CreateBuffer":  func() error { return a.CreateBuffer(1, adaptor.BufferDesc{Size: 32}) },
		"CreateTexture": func() error { return a.CreateTexture(2, small) },
		"CreateProgram": func() error { return a.CreateProgram(1, adaptor.ProgramDesc{Slots: 1}) },
	}
	for first, call := range calls {
		open(t, a)
		a.WriteTexture(allOfOne, opaque)
		expectPixels(t, a, opaque)
		status = raw.INNOCENT_CONTEXT_RESET
		if err := call(); !errors.Is(err, adaptor.ErrDeviceLost) {
			t.Errorf("%s gave %v", first, err)
		}
		for later, call := range calls {
			if err := call(); !errors.Is(err, adaptor.ErrDeviceLost) {
				t.Errorf("after %s, %s gave %v", first, later, err)
			}
		}
	}
}

// Zink is OpenGL on Vulkan, so a lost Vulkan device is a real reset as Mesa reports one.
func TestAResetUnderZinkIsNoticed(t *testing.T) {
	t.Setenv("MESA_LOADER_DRIVER_OVERRIDE", "zink")
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	if !inChild(t, "GALLIUM_DRIVER", "zink") {
		return
	}
	driver := failingvulkan.Install(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	a := gl.NewHeadless() // never closed: Mesa 22's zink crashes when a lost context is destroyed
	_, err := a.Init()
	must(t, err)
	must(t, a.CreateTexture(1, small))
	driver.Fail("vkQueueSubmit", failingvulkan.DeviceLost)
	for frame := 0; frame < 100 && err == nil; frame++ {
		a.BeginPass(&adaptor.Pass{Target: 1, Clear: true})
		a.EndPass()
		err = errors.Join(a.Submit(), a.Present(1, false))
	}
	if !errors.Is(err, adaptor.ErrDeviceLost) {
		t.Errorf("frames gave %v", err)
	}
}
