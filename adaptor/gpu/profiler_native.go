//go:build !js

package gpu

import (
	"time"

	"github.com/warren2d/warren/adaptor"
)

var _ adaptor.Profiler = (*Adaptor)(nil)

// Driver describes the open device's driver.
func (a *Adaptor) Driver() adaptor.Driver { return adaptor.Driver(a.device.Driver) }

// StartTimer has the GPU read its clock.
func (a *Adaptor) StartTimer() error {
	switch d := a.device; {
	case !d.HasClock():
		return adaptor.ErrNoTimers
	case d.Timestamps() >= 2*adaptor.MaxTimers:
		return adaptor.ErrTooManyTimers
	}
	a.countPass()
	return wrap(a.device.Timestamp())
}

// StopTimer has the GPU read its clock again.
func (a *Adaptor) StopTimer() {
	a.countPass()
	a.ok(a.device.Timestamp())
}

// ReadTimers waits for the GPU, and returns the time of each timer since it was last called.
func (a *Adaptor) ReadTimers() ([]time.Duration, error) {
	readings, err := a.device.ReadTimestamps()
	if err != nil {
		return nil, wrap(err)
	}
	times := make([]time.Duration, len(readings)/2)
	for i := range times {
		times[i] = readings[2*i+1] - readings[2*i]
	}
	return times, nil
}
