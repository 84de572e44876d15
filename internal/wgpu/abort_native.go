//go:build !js

package wgpu

import (
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// wgpu-native has no way to report a failure to submit, wait, acquire, present or make a swapchain. It
// prints the error and calls abort, after its core has returned and let go of its locks.
//
// Where redirectAbort works, that call comes to Go instead and panics with errAborted. Go drops the library's
// stack frames as longjmp would, and catch recovers. A frame in which nothing fails pays nothing for this.

var errAborted = errors.New("wgpu-native aborted")

// catch is deferred by every call into the library.
func (c *caller) catch() {
	cause := recover()
	if cause == nil {
		return
	}
	if err, ok := cause.(error); !ok || !errors.Is(err, errAborted) {
		panic(cause)
	}
	hasAborted.Store(true)
	c.aborted = true
	if !c.trying {
		c.abandon()
	}
}

// maxAbandoned is how many devices a process may abandon. An abort that every new device meets is a fault
// that would otherwise leak without end.
const maxAbandoned = 3

var abandoned atomic.Int32

// abandon follows an abort from inside the core, which may hold locks. The device counts as lost, and
// nothing of it is called again, not even to free it. The next has its own instance, and shares no lock.
func (c *caller) abandon() {
	if abandoned.Add(1) > maxAbandoned {
		go panic(errAborted) // a panic here would run deferred calls, which would wait for those locks
		select {}
	}
	c.abandoned = true
	c.faults.lose(errAborted.Error())
}

// try is call, for a function that aborts when the driver fails.
func (c *caller) try(function uintptr, args ...uintptr) (result uintptr, aborted bool) {
	c.trying, c.aborted = true, false
	result = c.call(function, args...)
	c.trying = false
	return result, c.aborted
}

// callUnlessLost is call, for a function that aborts if it meets the loss of the device.
func (d *Device) callUnlessLost(function uintptr, args ...uintptr) uintptr {
	result, aborted := d.try(function, args...)
	if aborted && !d.askIfLost() {
		d.abandon()
	}
	return result
}

// askIfLost makes an object, which is how wgpu-native comes to report a loss.
func (d *Device) askIfLost() bool {
	d.free(lib.CommandEncoderRelease, d.call(lib.DeviceCreateCommandEncoder, d.device, 0))
	return d.faults.loss() != nil
}

// Rust takes a thread that has aborted to be panicking ever after, and there wgpu-native frees nothing. So
// from the first abort on, objects are released on a thread that does nothing else.
var (
	hasAborted atomic.Bool
	toFree     = make(chan freeing)
	freed      = make(chan struct{})
)

type freeing struct {
	caller           *caller
	function, handle uintptr
}

// startFreeing returns once that thread is set aside.
func startFreeing() {
	go func() {
		runtime.LockOSThread()
		freed <- struct{}{}
		for job := range toFree {
			job.caller.call(job.function, job.handle)
			freed <- struct{}{}
		}
	}()
	<-freed
}

// free calls one of the library's Release functions.
func (c *caller) free(function, handle uintptr) {
	if !hasAborted.Load() || c.abandoned {
		c.call(function, handle)
		return
	}
	toFree <- freeing{c, function, handle}
	<-freed
}

// surviveAborts is called once, with the library's handle.
func surviveAborts(library uintptr) {
	if redirectAbort(library, purego.NewCallback(func() uintptr { panic(errAborted) })) {
		startFreeing()
	}
}
