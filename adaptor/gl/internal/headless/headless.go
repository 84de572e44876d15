//go:build !js

// Package headless makes OpenGL 4.1 core contexts that need no window: with EGL, with CGL on macOS,
// and with WGL on Windows. It uses no cgo, and loads nothing until Open.
//
// On each system, Open makes a Context that is current on the calling thread, MakeCurrent makes it
// so again if another has taken its place, and ProcAddress finds a GL function.
package headless

import (
	"slices"
	"strings"
	"unsafe"
)

// IsSoftware reports whether GL_RENDERER names a driver that draws on the CPU.
func IsSoftware(renderer string) bool {
	names := []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render Driver"}
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(renderer, name) })
}

// cPointer converts an address that C returned, which the collector does not track.
func cPointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }
