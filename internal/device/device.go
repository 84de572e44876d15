// Package device is what every back end needs, written once: a bounded command queue to the thread
// that owns the adaptor, handles issued without waiting, validation, counters, and carrying on
// after failure.
package device

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
)

// Counters are totals since they were last reset, or for the live ones, now.
type Counters struct {
	Passes, Draws                                       int
	RecordBytes, IndexBytes, TextureBytes, UniformBytes int
}

// Device queues commands for an adaptor. One goroutine at a time records; the driver thread runs
// one list while the next is filled.
//
// Its handles carry a generation, and the adaptor's do not. A call that breaks the adaptor's contract,
// as one with a destroyed handle does, is dropped, and comes back from Failure.
type Device struct {
	Info       adaptor.Info
	Counters   Counters
	Opened     int           // times, so more than 1 after a loss
	Frame      uint64        // named in errors
	DriverTime time.Duration // of the last list that finished, up to its submit

	driver   driver
	post     func(task func())
	stop     func()
	filling  *list
	flying   *list // submitted, and perhaps finished
	failure  error // from a finished list, not yet reported
	geometry adaptor.Geometry

	buffers  handles[adaptor.Buffer]
	textures handles[adaptor.Texture]
	programs handles[adaptor.Program]

	check  contract.Checker
	copier adaptor.Program // of DrawPixels; 0 until it is needed
	later  []attachments   // for markDiscards
}

// Open initialises the adaptor. post runs tasks in order on the adaptor's thread; if it is nil,
// the device locks a thread of its own, unless it is to run commands inline.
func Open(a adaptor.Adaptor, post func(task func()), inline bool) (*Device, error) {
	d := &Device{Frame: 1, driver: driver{adaptor: a}, post: post, stop: func() {}}
	switch {
	case post == nil && a.CallerBound():
		d.post = func(task func()) { task() }
	case post == nil:
		d.post, d.stop = lockThread()
	}
	if inline {
		queue := d.post
		done := make(chan struct{}, 1)
		signal := func() { done <- struct{}{} }
		d.post = func(task func()) {
			queue(task)
			queue(signal)
			<-done
		}
	}
	d.filling, d.flying = d.newList(), d.newList()
	if err := d.Reopen(); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func lockThread() (post func(func()), stop func()) {
	tasks := make(chan func(), 4)
	go func() {
		runtime.LockOSThread() // never unlocked: the thread, and any context on it, ends with the goroutine
		for task := range tasks {
			task()
		}
	}()
	return func(task func()) { tasks <- task }, func() { close(tasks) }
}

// call runs f on the driver thread, after all that was submitted, and waits for it.
func (d *Device) call(f func() error) error {
	result := make(chan error, 1)
	d.post(func() { result <- f() })
	return <-result
}

// Reopen starts again after the device was lost. Every handle is then dead, and should be destroyed.
// A driver may say anything while it restarts, so a failure to open again always counts as a loss.
func (d *Device) Reopen() error {
	d.Wait()
	d.failure = nil
	if d.copier != 0 {
		d.DestroyProgram(d.copier)
		d.copier = 0
	}
	d.Opened++
	return d.call(func() error {
		info, err := d.driver.init()
		if err == nil {
			d.Info, d.check.Info = info, info
		} else if d.Opened > 1 && !errors.Is(err, adaptor.ErrDeviceLost) {
			err = fmt.Errorf("%w: %w", adaptor.ErrDeviceLost, err)
		}
		return err
	})
}

// Close waits for the queue and frees the device.
func (d *Device) Close() error {
	d.Wait()
	defer d.stop()
	return d.call(d.driver.adaptor.Close)
}

// Submit hands the commands so far to the driver thread. It waits only for the list before them.
// A texture to present may be 0.
func (d *Device) Submit(present adaptor.Texture, vsync bool) {
	l := d.filling
	if !d.valid("Submit", d.check.Submit()) {
		l.add(endPass, 0, 0)
	}
	if present != 0 && !d.valid("Present", d.check.Present(present)) {
		present = 0
	}
	if d.Info.Features.Discard {
		d.markDiscards(l, present)
	}
	l.frame, l.present, l.vsync, l.busy = d.Frame, contract.Slot(present), vsync, true
	d.post(l.task)
	d.finish(d.flying)
	d.filling, d.flying = d.flying, l
}

// Wait returns once all that was submitted has been run.
func (d *Device) Wait() { d.finish(d.flying) }

// Reclaim returns once the driver has read the slices that were lent to it.
func (d *Device) Reclaim() { d.flying.reclaim() }

func (d *Device) finish(l *list) {
	if !l.busy {
		return
	}
	l.reclaim()
	<-l.done
	d.DriverTime = l.elapsed
	if l.err != nil {
		d.fail(l.frame, l.err)
	}
	l.reset()
}

// fail keeps the first error for Failure. The loss of the device takes the place of any other.
func (d *Device) fail(frame uint64, err error) {
	if d.failure == nil || errors.Is(err, adaptor.ErrDeviceLost) && !errors.Is(d.failure, adaptor.ErrDeviceLost) {
		d.failure = fmt.Errorf("frame %d: %w", frame, err)
	}
}

// valid reports whether a call keeps the contract, and otherwise keeps the breach for Failure.
func (d *Device) valid(call string, breach error) bool {
	if breach != nil {
		d.fail(d.Frame, fmt.Errorf("invalid %s: %w", call, breach))
	}
	return breach == nil
}

// Failure returns, once, the first error of the lists that have finished. It does not wait unless
// there is one: then the queue is empty afterwards.
func (d *Device) Failure() error {
	if d.flying.busy && len(d.flying.done) > 0 || d.failure != nil {
		d.Wait()
	}
	err := d.failure
	d.failure = nil
	return err
}

// Alive reports whether a texture exists on the device. The queue must be empty.
func (d *Device) Alive(t adaptor.Texture) bool {
	return d.check.Texture(t) != nil && d.driver.textures.has(contract.Slot(t))
}

// Live returns the number of buffers, textures and programs, and the bytes of the first two.
func (d *Device) Live() (buffers, textures, programs, bytes int) {
	buffers, textures, programs = d.check.Live()
	bufferBytes, textureBytes := d.check.Bytes()
	return buffers, textures, programs, bufferBytes + textureBytes
}
