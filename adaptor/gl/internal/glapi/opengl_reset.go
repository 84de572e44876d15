//go:build !js

package glapi

/*
#include <stdint.h>

static unsigned resetStatus(uintptr_t function) { return ((unsigned (*)(void))function)(); }
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// watchForResets finds the function that tells of a GPU reset, if the context was made to be lost on one.
// glGetError is not enough: with ARB_robustness it never tells, and in Mesa only after this has been asked.
func (c *Context) watchForResets(procAddress func(string) unsafe.Pointer) {
	var name string
	switch {
	case c.extensions["GL_ARB_robustness"]:
		name = "glGetGraphicsResetStatusARB"
	case c.extensions["GL_KHR_robustness"]:
		name = "glGetGraphicsResetStatus"
	default:
		return
	}
	if c.Integer(gl.RESET_NOTIFICATION_STRATEGY) == gl.LOSE_CONTEXT_ON_RESET {
		c.resetStatus = uintptr(procAddress(name))
	}
}

// wasReset reports whether the GPU has been reset. The driver says so only while the reset lasts, and the
// context stays dead after it.
func (c *Context) wasReset() bool {
	if !c.reset && c.resetStatus != 0 {
		c.reset = C.resetStatus(C.uintptr_t(c.resetStatus)) != gl.NO_ERROR
	}
	return c.reset
}
