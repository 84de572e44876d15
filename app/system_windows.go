package app

import (
	"syscall"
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

// prepareSystem keeps XInput loaded after GLFW lets go of it. Wine 8's has a thread that would go on
// running in the freed code, and crash the game as it ends.
func prepareSystem() error {
	_, _ = syscall.LoadLibrary("xinput1_4.dll") // GLFW manages without
	return nil
}

func covered(*glfw.Window) bool { return false }

func nativeSurface(w *glfw.Window) gpu.Surface {
	return gpu.Win32Surface(unsafe.Pointer(w.GetWin32Window()))
}
