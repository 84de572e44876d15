package app

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor/gpu"
)

const (
	sizesArePixels = true // and the scale comes from the DPI of the monitor
	presentMayWait = true
	onWayland      = false
	// GLFW keeps it above all other windows, so it has to be minimised when the player switches away.
	fullscreenIsTopmost = true
)

func checkDisplay() error { return nil }

func covered(*glfw.Window) bool { return false }

func nativeSurface(w *glfw.Window) gpu.Surface {
	return gpu.Win32Surface(unsafe.Pointer(w.GetWin32Window()))
}
