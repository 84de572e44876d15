//go:build (linux || freebsd || netbsd || openbsd) && wayland

package app

import (
	"errors"
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor/gpu"
)

const (
	sizesArePixels = false
	// A compositor never releases a present that waits in a hidden window, and does not say that the
	// window is hidden. It never tears either, so the pacer stands in for vsync.
	presentMayWait = false
	// The compositor places, raises and focuses windows and gives them icons, and tells no position.
	onWayland           = true
	fullscreenIsTopmost = false
)

func prepareSystem() error {
	if os.Getenv("WAYLAND_DISPLAY") == "" && os.Getenv("WAYLAND_SOCKET") == "" {
		return errors.New("app: there is no display to open a window on (WAYLAND_DISPLAY is not set): run headless instead")
	}
	if lacksSeat() {
		return errors.New("app: the Wayland compositor has no seat (no keyboard or pointer), and GLFW needs one: run headless instead")
	}
	return nil
}

func covered(*glfw.Window) bool { return false }

func nativeSurface(w *glfw.Window) gpu.Surface {
	return gpu.WaylandSurface(unsafe.Pointer(glfw.GetWaylandDisplay()), unsafe.Pointer(w.GetWaylandWindow()))
}
