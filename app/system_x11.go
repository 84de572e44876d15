//go:build (linux || freebsd || netbsd || openbsd) && !wayland

package app

import (
	"errors"
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor/gpu"
)

const (
	sizesArePixels      = true // and the scale comes from the Xft.dpi resource
	presentMayWait      = true
	onWayland           = false
	fullscreenIsTopmost = false // the window manager lowers it when it loses the focus
)

func prepareSystem() error {
	if os.Getenv("DISPLAY") == "" {
		return errors.New("app: there is no display to open a window on (DISPLAY is not set): run headless instead")
	}
	return nil
}

func covered(*glfw.Window) bool { return false }

func nativeSurface(w *glfw.Window) gpu.Surface {
	return gpu.X11Surface(unsafe.Pointer(glfw.GetX11Display()), uintptr(w.GetX11Window()))
}
