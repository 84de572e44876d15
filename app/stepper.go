package app

import (
	"errors"
	"fmt"
	"image"

	"github.com/warren2d/warren/texture"
)

// Stepper plays a headless game one frame at a time, on its caller's goroutine. It serves replays and
// recordings; tests use it through package apptest.
type Stepper struct {
	app    *App
	failed bool // a frame returned an error
	closed bool
}

// NewStepper opens a game as Run does with Config.Headless, and calls its Setup. Close ends it.
func NewStepper(config Config, game Game) (*Stepper, error) {
	config.Headless = true
	if err := config.complete(); err != nil {
		return nil, err
	}
	a := newApp(config, game)
	a.platform = &headless{config: &a.config, inbox: a.inbox}
	if err := a.openFirstBackend(); err != nil {
		return nil, err
	}
	s := &Stepper{app: a}
	ready := false
	defer func() {
		if !ready { // Setup may also panic, or end a test
			_ = a.close() // Setup's failure is the one to report
		}
	}()
	if err := a.setUp(); err != nil {
		return nil, err
	}
	ready = true
	return s, nil
}

// App returns the game's app. Between steps it may be used as in a callback.
func (s *Stepper) App() *App { return s.app }

// Resize gives the game a window of another size from the next frame on. One with no area pauses the
// game, as a minimised window does.
func (s *Stepper) Resize(pixelWidth, pixelHeight int, resolution float32) {
	if min(pixelWidth, pixelHeight) < 0 || !(resolution > 0 && resolution <= texture.MaxSize) {
		panic(fmt.Sprintf("app: a window cannot have %dx%d pixels at the resolution %v", pixelWidth, pixelHeight, resolution))
	}
	w := s.app.inbox.currentWindow()
	w.pixels, w.resolution = image.Pt(pixelWidth, pixelHeight), resolution
	s.app.inbox.setWindow(w)
}

// Step plays one frame that took dt seconds, of which the game gets at most Config.MaxDelta. An error
// is a callback's or the renderer's, and ends the game.
func (s *Stepper) Step(dt float64) error { return s.play(dt, true) }

// Skip is Step without the drawing: it leaves out BeforeRender, the rendering and AfterRender.
func (s *Stepper) Skip(dt float64) error { return s.play(dt, false) }

func (s *Stepper) play(dt float64, draw bool) error {
	if !(dt >= 0) {
		panic(fmt.Sprintf("app: a frame cannot take %v seconds", dt))
	}
	if s.Ended() {
		return errors.New("app: the game has ended")
	}
	a := s.app
	w, playing := a.checkWindow()
	if !playing {
		return nil
	}
	err := a.advance(w, dt)
	switch {
	case err != nil:
	case draw:
		err = a.render()
	default:
		a.frame++
	}
	s.failed = err != nil
	return err
}

// Ended reports whether the game has quit, failed or been closed.
func (s *Stepper) Ended() bool { return s.failed || s.closed || s.app.inbox.quitting() }

// Close calls the game's Cleanup and closes its renderer. Later calls do nothing.
func (s *Stepper) Close() (err error) {
	if s.closed {
		return nil
	}
	s.closed = true
	defer func() { err = join(err, s.app.close()) }()
	return s.app.call(s.app.game.Cleanup)
}
