package adaptor

import (
	"errors"
	"time"
)

// Profiler is what an adaptor may offer beside Adaptor, for tools that measure it. A renderer never
// calls it. Outside a browser, Warren's own adaptors have it.
//
// Its methods belong to the adaptor's thread, between Init and Close, and outside passes.
type Profiler interface {
	// Driver describes the open device's driver.
	Driver() Driver
	// StartTimer has the GPU read its clock when it gets to this point among the calls. Timers do not
	// nest, and at most MaxTimers may be unread.
	StartTimer() error
	// StopTimer ends the timer that was started.
	StopTimer()
	// ReadTimers waits for the GPU, and returns the time of each timer since it was last called, in
	// order. It follows a Submit.
	ReadTimers() ([]time.Duration, error)
}

// MaxTimers is how many timers a Profiler keeps until they are read.
const MaxTimers = 2048

// The errors of StartTimer.
var (
	ErrNoTimers      = errors.New("the device has no timers")
	ErrTooManyTimers = errors.New("too many timers are unread")
)

// Driver describes a driver, in its own words.
type Driver struct {
	API             string // "OpenGL", "Vulkan", "Metal" or "Direct3D 12"
	Vendor, Version string
	Software        bool // it draws on the CPU
}
