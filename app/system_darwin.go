package app

/*
#cgo LDFLAGS: -lobjc
#include <stdbool.h>
#include <objc/message.h>
#include <objc/runtime.h>

static bool warrenOccluded(void *window) {
	const unsigned long visible = 1 << 1; // NSWindowOcclusionStateVisible
	unsigned long (*send)(void *, SEL) = (unsigned long (*)(void *, SEL))objc_msgSend;
	return (send(window, sel_registerName("occlusionState")) & visible) == 0;
}
*/
import "C"

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor/gpu"
)

const (
	sizesArePixels = false // they are points, and a Retina framebuffer has two pixels to each
	presentMayWait = true
	onWayland      = false
	// GLFW keeps it above all other windows, so it has to be minimised when the player switches away.
	fullscreenIsTopmost = true
)

func prepareSystem() error { return nil }

// covered reports whether none of a window can be seen. Metal then has no drawable for it, and would
// keep the main thread waiting for one.
func covered(w *glfw.Window) bool { return bool(C.warrenOccluded(w.GetCocoaWindow())) }

func nativeSurface(w *glfw.Window) gpu.Surface { return gpu.CocoaSurface(w.GetCocoaWindow()) }
