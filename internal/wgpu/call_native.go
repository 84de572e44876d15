//go:build !js

package wgpu

import (
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// caller makes C calls without allocating.
type caller struct {
	args   [24]uintptr
	held   []unsafe.Pointer
	faults faults

	trying, aborted bool // see try
	abandoned       bool // every call does nothing, and returns 0
}

// ref returns p as an argument for the next call. That moves what it points to onto the heap,
// where it stays put, so frequent calls pass fields of the Device.
func ref[T any](d *Device, p *T) uintptr {
	d.held = append(d.held, unsafe.Pointer(p))
	return uintptr(unsafe.Pointer(p))
}

func (c *caller) call(function uintptr, args ...uintptr) uintptr {
	return c.invoke(function, copy(c.args[:], args))
}

func (c *caller) invoke(function uintptr, args int) uintptr {
	if c.abandoned {
		return 0
	}
	defer c.catch()
	result, _, _ := purego.SyscallN(function, c.args[:args]...)
	clear(c.held)
	c.held = c.held[:0]
	return result
}

// callWith calls a function whose last parameter is a struct of more than 16 bytes, by value.
// System V's amd64 convention copies it to the stack. Windows and arm64 pass a pointer to a copy,
// which the function may overwrite.
func callWith[T any](d *Device, function uintptr, last *T, args ...uintptr) {
	n := copy(d.args[:], args)
	if runtime.GOARCH == "amd64" && runtime.GOOS != "windows" {
		const registers = 6
		words := unsafe.Slice((*uintptr)(unsafe.Pointer(last)), unsafe.Sizeof(*last)/8)
		d.invoke(function, registers+copy(d.args[registers:], words))
		return
	}
	d.args[n] = ref(d, last)
	d.invoke(function, n+1)
}

// pointer converts an address in C's memory.
func pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// messageArgs decodes a callback's WGPUStringView and the argument after it, from the words that
// follow. Windows' amd64 convention passes the view by pointer, and the others in two registers.
func messageArgs(a, b, c uintptr) (message string, next uintptr) {
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		view := pointer[[2]uintptr](a)
		a, b, c = view[0], view[1], b
	}
	if a == 0 {
		return "", c
	}
	return strings.Clone(strings.TrimSpace(unsafe.String(pointer[byte](a), b))), c
}

// devices maps the userdata of callbacks to each open *Device.
var devices sync.Map

// callbacks are made once, because a process can have only so many and none is ever freed.
var callbacks = sync.OnceValue(func() (c struct{ answer, failure, loss, log uintptr }) {
	c.answer = deviceCallback(func(d *Device, handle uintptr, message string) {
		d.answer.handle, d.answer.message = handle, message
	})
	c.failure = deviceCallback(func(d *Device, kind uintptr, message string) {
		// Some losses and failed allocations are classed as validation errors, and only their words tell.
		if strings.HasSuffix(message, "Parent device is lost") {
			d.faults.lose(message)
			return
		}
		full := errorType(kind) == errorTypeOutOfMemory || strings.Contains(message, "Not enough memory")
		d.faults.fail(failure(message, full))
	})
	c.loss = deviceCallback(func(d *Device, _ uintptr, message string) { d.faults.lose(message) })
	c.log = purego.NewCallback(func(_, a, b uintptr) uintptr {
		message, _ := messageArgs(a, b, 0)
		logged(message)
		return 0
	})
	return c
})

// deviceCallback adapts f to the shape that these callbacks share: two words, a message, userdata.
func deviceCallback(f func(d *Device, second uintptr, message string)) uintptr {
	return purego.NewCallback(func(_, second, a, b, c uintptr) uintptr {
		message, id := messageArgs(a, b, c)
		if d, ok := devices.Load(id); ok {
			f(d.(*Device), second, message)
		}
		return 0
	})
}

// logged passes on what the validation layers say. The log is the whole process's and does not
// name the device, so each one that is being debugged hears it.
func logged(message string) {
	// Older layers do not know the number that marks debug information as WGSL.
	const unknownLanguage = "Invalid source language operand: 10"
	if !strings.HasPrefix(message, "VALIDATION") || strings.Contains(message, unknownLanguage) {
		return
	}
	for _, value := range devices.Range {
		d := value.(*Device)
		if d.debug {
			d.warnings.fail(failure(message, false))
		}
	}
}
