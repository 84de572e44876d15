package main

import (
	"flag"
	"fmt"
	"image/color"
	"math"
	"path"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

const windowWidth, windowHeight = 1200, 800

// viewer shows one file through a camera that the user moves.
type viewer struct {
	loader *assets.Loader
	name   string
	camera *scene.Camera
	shown  exhibit
	fitted bool // the user has not moved the view, so it follows the window's size
	report func(error)
}

func view(flags *flag.FlagSet, args []string) error {
	common := appflags.Register(flags)
	file, err := parseFile(flags, args)
	if err != nil {
		return err
	}
	v := &viewer{camera: scene.NewCamera(nil, geom.Rect{}), fitted: true}
	v.report = func(err error) { fmt.Fprintln(flags.Output(), "warren:", withFullPath(err)) }
	v.loader, v.name, err = open(file)
	if err != nil {
		return err
	}
	if err := v.show(); err != nil { // before a window flashes up
		return withFullPath(err)
	}
	config := app.Config{Title: path.Base(v.name) + " - Warren", Width: windowWidth, Height: windowHeight, Background: color.Gray{0x30}}
	if v.shown.background.A != 0 {
		config.Background = v.shown.background
	}
	return common.Run(config, app.Game{
		Setup: func(a *app.App) error {
			a.Stage.AddChild(v.camera)
			return nil
		},
		Update: v.update,
	})
}

func (v *viewer) show() error {
	e, err := newExhibit(v.loader, v.name, v.camera)
	if err != nil {
		return err
	}
	if e.warning != nil {
		v.report(e.warning)
	}
	v.camera.SetWorld(e.node)
	if v.shown.node != nil {
		v.shown.node.Base().Destroy()
	}
	v.shown = e
	return nil
}

func (v *viewer) update(a *app.App, dt float32) error {
	changed, err := v.loader.Reload()
	if err == nil && len(changed) > 0 {
		err = v.show()
	}
	if err != nil {
		v.report(err)
	}
	width, height := a.Size()
	v.camera.SetViewport(geom.R(0, 0, width, height))
	if a.Input.JustPressed(input.KeyEscape) {
		a.Quit()
	}
	v.steer(a.Input, dt)
	if v.fitted {
		v.fit()
	}
	return nil
}

func (v *viewer) steer(in *input.State, dt float32) {
	const panSpeed, keyZoomSpeed, wheelStep = 800, 2, 0.25 // in units or doublings, a second or a notch
	pan := mgl32.Vec2{in.Direction(input.KeyLeft, input.KeyRight), in.Direction(input.KeyUp, input.KeyDown)}.Mul(panSpeed * dt)
	if in.Down(input.MouseLeft, input.MouseMiddle) && !in.JustPressed(input.MouseLeft, input.MouseMiddle) {
		pan = pan.Sub(in.MouseDelta())
	}
	doublings, about := in.Direction(input.KeyMinus, input.KeyEqual)*keyZoomSpeed*dt, v.camera.Viewport()
	fixed := mgl32.Vec2{about.W / 2, about.H / 2}
	notches := in.Wheel().Y()
	if notches != 0 {
		doublings, fixed = -notches*wheelStep, in.Mouse()
	}
	v.fitted = in.JustPressed(input.Key0) || v.fitted && doublings == 0 && pan == mgl32.Vec2{}

	before := v.camera.ToWorld(fixed)
	v.camera.SetZoom(min(max(v.camera.Zoom()*math.Exp2(float64(doublings)), 1.0/4096), 256))
	move := before.Sub(v.camera.ToWorld(fixed.Sub(pan)))
	v.camera.Pan(float64(move.X()), float64(move.Y()))
}

func (v *viewer) fit() {
	const margin, maxZoom = 0.96, 16
	box, window := v.shown.bounds, v.camera.Viewport()
	zoom := float64(min(margin*window.W/max(box.W, 1), margin*window.H/max(box.H, 1), maxZoom))
	if zoom > 1 {
		zoom = math.Floor(zoom) // pixels stay square
	}
	v.camera.SetZoom(zoom)
	v.camera.LookAt(float64(box.X+box.W/2), float64(box.Y+box.H/2))
}
