//go:build !js

package gl

import (
	"time"

	"github.com/warren2d/warren/adaptor"
)

var _ adaptor.Profiler = (*Adaptor)(nil)

// Driver implements adaptor.Profiler.
func (a *Adaptor) Driver() adaptor.Driver {
	if !a.enter() {
		return adaptor.Driver{}
	}
	driver := a.gl.Driver()
	a.fail(a.finish("describing the driver", nil))
	return driver
}

// StartTimer implements adaptor.Profiler.
func (a *Adaptor) StartTimer() error {
	if !a.enter() {
		return a.failure()
	}
	return a.finish("starting a timer", a.gl.StartTimer())
}

// StopTimer implements adaptor.Profiler.
func (a *Adaptor) StopTimer() {
	if a.enter() {
		a.gl.StopTimer()
	}
}

// ReadTimers implements adaptor.Profiler.
func (a *Adaptor) ReadTimers() ([]time.Duration, error) {
	if !a.enter() {
		return nil, a.failure()
	}
	times := a.gl.ReadTimers()
	return times, a.finish("reading timers", a.gl.Error())
}
