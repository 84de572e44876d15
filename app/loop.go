package app

import (
	"cmp"
	"errors"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
)

// nominalDelta is the length of a frame that no clock measures.
const nominalDelta = 1.0 / 60

func (a *App) loop() error {
	resumed := true
	for !a.inbox.quitting() {
		if a.vsync {
			// Input that was read while the last frame still waited for the display would be a frame old.
			a.Renderer.Wait()
		}
		dt := a.platform.awaitFrame(a.vsync)
		w := a.inbox.currentWindow()
		if !w.drawable() || a.inbox.quitting() {
			a.inbox.sleep()
			resumed = true
			continue
		}
		if resumed {
			dt, resumed = nominalDelta, false
		}
		if err := a.step(w, min(dt, float64(a.config.MaxDelta))); err != nil {
			return err
		}
	}
	return nil
}

// step plays one frame.
func (a *App) step(w window, dt float64) error {
	a.window.fullscreen = w.fullscreen
	resized := w != a.window || a.frame == 0
	if resized {
		a.fit(w)
		if err := a.call(a.game.Resize); err != nil {
			return err
		}
	}
	a.view.show(a.Stage)
	a.readInput(resized, dt)
	if err := a.update(dt); err != nil {
		return err
	}
	if err := a.call(a.game.BeforeRender); err != nil {
		return err
	}
	a.view.show(a.Stage)
	a.pointers.FollowDrags()
	err := a.Renderer.Render(a.view.root)
	if err != nil && !errors.Is(err, warren.ErrDeviceLost) {
		return err
	}
	a.frame++
	return a.call(a.game.AfterRender)
}

func (a *App) update(dt float64) error {
	a.time += dt
	scene.Advance(a.view.root, float32(dt))
	if err := a.tick(dt); err != nil {
		return err
	}
	if a.game.Update != nil {
		if err := a.game.Update(a, float32(dt)); err != nil {
			return err
		}
	}
	for _, hook := range a.hooks {
		if *hook != nil {
			(*hook)(float32(dt))
		}
	}
	cursor := cmp.Or(a.pointers.Cursor(), a.ownCursor)
	if cursor != a.windowCursor {
		a.windowCursor = cursor
		a.platform.setCursor(cursor)
	}
	return nil
}
