package app

import (
	"cmp"
	"errors"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
)

// nominalDelta is the length of a frame that no clock measures.
const nominalDelta = 1.0 / 60

const (
	reopenInterval  = 20 * time.Millisecond // between attempts to open a device that was lost
	headlessReopens = 500                   // attempts in one frame, after which a headless game ends
)

func (a *App) loop() error {
	a.resumed = true
	for !a.inbox.quitting() {
		if a.vsync {
			// Input that was read while the last frame still waited for the display would be a frame old.
			a.Renderer.Wait()
		}
		dt := a.platform.awaitFrame(a.vsync)
		w, playing := a.checkWindow()
		if !playing {
			a.inbox.sleep()
			a.resumed = true
			continue
		}
		if a.resumed {
			dt, a.resumed = nominalDelta, false
		}
		if err := a.advance(w, dt); err != nil {
			return err
		}
		if err := a.render(); err != nil {
			return err
		}
	}
	return nil
}

// checkWindow passes on the window's news, and returns its state and whether a frame is to be played in it.
func (a *App) checkWindow() (w window, playing bool) {
	a.hearWindow()
	w = a.inbox.currentWindow()
	return w, w.drawable() && !a.inbox.quitting()
}

// awaitDevice pauses the game, inside whichever call of the renderer has found the device gone. It
// reports whether to try again.
func (a *App) awaitDevice() bool {
	time.Sleep(reopenInterval)
	a.checkWindow() // the player can still close it
	a.resumed = true
	a.waited++
	return !a.inbox.quitting() && !a.gaveUp()
}

// gaveUp reports whether a headless game, which no player can close, has waited too long for a device.
func (a *App) gaveUp() bool { return a.config.Headless && a.waited > headlessReopens }

// unlessLost drops the error of a lost device, which the renderer has dealt with. A callback can still
// get one, from reading back a picture that went with the device.
func (a *App) unlessLost(err error) error {
	if errors.Is(err, warren.ErrDeviceLost) && !a.gaveUp() {
		return nil
	}
	return err
}

// advance is the first half of a frame: input and the game's logic.
func (a *App) advance(w window, dt float64) error {
	dt, a.waited = min(dt, float64(a.config.MaxDelta)), 0
	a.window.fullscreen = w.fullscreen
	resized := w != a.window || a.frame == 0
	if resized {
		a.fit(w)
		if err := a.unlessLost(a.call(a.game.Resize)); err != nil {
			return err
		}
	}
	a.view.show(a.Stage)
	a.readInput(resized, dt)
	return a.update(dt)
}

// render is the second half.
func (a *App) render() error {
	if err := a.unlessLost(a.call(a.game.BeforeRender)); err != nil {
		return err
	}
	a.view.show(a.Stage)
	a.pointers.FollowDrags()
	if a.config.Rendering != nil {
		a.config.Rendering.prepare(a)
	}
	if err := a.unlessLost(a.Renderer.Render(a.view.root)); err != nil {
		return err
	}
	a.frame++
	return a.unlessLost(a.call(a.game.AfterRender))
}

func (a *App) update(dt float64) error {
	a.time += dt
	scene.Advance(a.view.root, float32(dt))
	if err := a.tick(dt); err != nil {
		return err
	}
	if a.game.Update != nil {
		if err := a.unlessLost(a.game.Update(a, float32(dt))); err != nil {
			return err
		}
	}
	for hook := range a.hooks.all {
		if hook != nil {
			hook(float32(dt))
		}
	}
	cursor := cmp.Or(a.pointers.Cursor(), a.ownCursor)
	if cursor != a.windowCursor {
		a.windowCursor = cursor
		a.platform.setCursor(cursor)
	}
	return nil
}
