//go:build !js && !((linux || freebsd || netbsd || openbsd) && wayland)

package app

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// Off Wayland, GLFW itself tells where the cursor enters a window.

func watchEntries() (stop func())                     { return func() {} }
func takeEntry(*glfw.Window) (at mgl32.Vec2, ok bool) { return at, false }
