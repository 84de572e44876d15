package warren

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/warren2d/warren/scene"
)

// guard runs a root's callbacks and then some drawing, with the checks that all drawing needs. With
// Options.AwaitDevice, it draws again if the device is lost.
func (r *Renderer) guard(root scene.Node, draw func() error) error {
	if err := r.checkIdle(); err != nil {
		return err
	}
	if root != nil {
		began := time.Now()
		nodeOf(root).RunCallbacks()
		r.stages.Cost.Prepare += time.Since(began)
	}
	return r.outlastLoss(func() error { return r.attempt(draw) })
}

// guardRead is guard for reading pixels. If they went with the device it says so, once there is another.
func (r *Renderer) guardRead(read func() error) error {
	err := r.attempt(read)
	if r.lost && r.options.AwaitDevice != nil && errors.Is(err, ErrDeviceLost) {
		return cmp.Or(r.outlastLoss(r.recover), err)
	}
	return err
}

// checkIdle returns an error for a renderer that is closed, and panics for one that is drawing.
func (r *Renderer) checkIdle() error {
	if r.closed {
		return ErrClosed
	}
	if r.busy {
		panic("warren: the renderer was called while it was drawing")
	}
	return nil
}

// maxLosses is how many new devices one call may use up. Past that, its own drawing is the likely cause.
const maxLosses = 3

// outlastLoss repeats a call until it has not lost the device, if the options ask for that.
func (r *Renderer) outlastLoss(call func() error) error {
	for losses := 0; ; {
		err := call()
		if r.options.AwaitDevice == nil || !errors.Is(err, ErrDeviceLost) {
			return err
		}
		if !r.lost {
			losses++
		}
		if losses > maxLosses || r.lost && !r.options.AwaitDevice() {
			return err
		}
	}
}

// attempt runs some drawing once, on a device that is ready, and leaves it ready if it can.
func (r *Renderer) attempt(draw func() error) error {
	if err := r.checkIdle(); err != nil {
		return err
	}
	if err := r.recover(); err != nil {
		return err
	}
	r.busy = true
	defer func() { r.busy = false }()
	r.stages.GPU.Begin(r.options.Clock())
	err := draw()
	r.stages.Collect()
	r.lost = errors.Is(err, ErrDeviceLost) // as a call that waits finds out first
	r.busy = false                         // OnTargetsLost may draw
	failure := r.recover()
	if failure != nil {
		return failure
	}
	if err != nil {
		return fmt.Errorf("warren: %w", err)
	}
	return nil
}

// recover returns the driver's failure, if it has had one, after making ready to go on. While no
// device can be opened, lost stays set.
func (r *Renderer) recover() error {
	failure := r.device.Failure()
	if failure == nil && !r.lost {
		return nil
	}
	lost := r.lost || errors.Is(failure, ErrDeviceLost)
	if lost {
		err := r.device.Reopen()
		r.lost = err != nil
		if r.lost {
			failure = cmp.Or(failure, fmt.Errorf("opening the device again: %w", err))
		}
	}
	if r.screen.Texture != 0 && !r.device.Alive(r.screen.Texture) {
		r.device.DestroyTexture(r.screen.Texture)
		r.screen.Texture, r.painted = 0, false
	}
	r.blank = append(r.blank, r.stages.Recover(lost)...)
	if !r.lost {
		r.reportBlank()
	}
	if failure == nil {
		return nil
	}
	return fmt.Errorf("warren: %w", failure)
}

func (r *Renderer) reportBlank() {
	blank := r.blank
	r.blank = nil
	if len(blank) > 0 && r.options.OnTargetsLost != nil {
		r.options.OnTargetsLost(blank)
	}
}
