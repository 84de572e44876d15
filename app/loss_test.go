package app

import (
	"errors"
	"image"
	"sync/atomic"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// slowToReturn is a device that cannot be opened for some attempts after each loss.
type slowToReturn struct {
	*adaptortest.Faulty
	away, refusals int
	opened, gone   atomic.Bool
	refused        func()
}

func (s *slowToReturn) Init() (adaptor.Info, error) {
	if s.opened.Load() && s.refusals < s.away {
		s.refusals++
		s.gone.Store(true)
		if s.refused != nil {
			s.refused()
		}
		return adaptor.Info{}, adaptor.ErrDeviceLost
	}
	s.opened.Store(true)
	s.gone.Store(false)
	return s.Faulty.Init()
}

// playThroughLoss plays a game that returns every error of every call that draws or reads, and loses
// the device at one call of the adaptor. It returns the last frame, or nil if the game made fewer calls.
func playThroughLoss(t *testing.T, inner adaptor.Adaptor, call, away int) (last *image.RGBA) {
	const frames = 3
	device := &slowToReturn{Faulty: adaptortest.NewFaulty(inner), away: away}
	once, err := texture.NewTarget(4, 4, nil)
	rt.Must(t, err)
	often, err := texture.NewTarget(4, 4, nil)
	rt.Must(t, err)
	var app *App
	paint := func(target *texture.Texture) error {
		return app.Renderer.RenderTo(target, square(0, 0, 4, 0x00ff00), nil)
	}
	config := Config{Width: 12, Height: 4, Adaptor: device}
	config.Options.OnTargetsLost = func([]*texture.Source) {
		if err := paint(once); err != nil {
			t.Errorf("drawing a lost target again: %v", err)
		}
	}
	updates := 0
	err = Run(config, Game{
		Setup: func(a *App) error {
			app = a
			device.FailAt(call, adaptor.ErrDeviceLost)
			_, shaderErr := a.Renderer.NewShader(shaders.Source{GLSL: `vec4 shade(Fragment f) { return f.color; }`})
			picture, snapshotErr := a.Renderer.Snapshot(scene.NewContainer(square(0, 0, 4, 0x00ff00)))
			if err := errors.Join(shaderErr, snapshotErr, paint(once)); err != nil {
				return err
			}
			snapshot, err := texture.New(picture, nil)
			if err != nil {
				return err
			}
			_, err = a.Renderer.ReadTexture(snapshot)
			for i, tex := range []*texture.Texture{once, often, snapshot} {
				s := scene.NewSprite(tex)
				s.SetPosition(float32(4*i), 0)
				a.Stage.AddChild(s)
			}
			return err
		},
		Update: func(a *App, _ float32) error {
			updates++
			if device.gone.Load() {
				t.Errorf("after a loss at call %d, the game was updated with no device", call)
			}
			return paint(often)
		},
		AfterRender: func(a *App) (err error) {
			if a.Frame() < frames {
				_, err = a.Renderer.Screenshot()
				return err
			}
			a.Quit()
			if device.Failed() != "" {
				last, err = a.Screenshot()
			}
			return err
		},
	})
	if device.Failed() != "Close" && (err != nil || updates != frames) {
		t.Fatalf("a loss at call %d, %s, ended the game after %d updates: %v", call, device.Failed(), updates, err)
	}
	return last
}

func TestALossAtAnyCallEndsNoGame(t *testing.T) {
	call := 1
	for playThroughLoss(t, record.New(), call, call%4/3*3) != nil {
		call++
	}
	if call < 40 {
		t.Errorf("the game made only %d calls", call)
	}
}

func TestThePictureIsWholeAfterALoss(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		for _, call := range []int{1, 9, 16, 25, 40} {
			last := playThroughLoss(t, b(), call, 2)
			for x := 2; x < 12; x += 4 {
				rt.Pixel(t, last, x, 2, rt.RGB(0x00ff00))
			}
		}
	})
}

func TestTheTimeWithNoDeviceDoesNotCount(t *testing.T) {
	f := fake{elapsed: 0.09}
	device := &slowToReturn{Faulty: adaptortest.NewFaulty(record.New()), away: 3}
	config := Config{NewAdaptor: func(Window) (adaptor.Adaptor, error) { return device, nil }, Options: warren.Options{Inline: true}}
	var deltas []float32
	f.mustRun(t, config, Game{Update: func(a *App, dt float32) error {
		deltas = append(deltas, dt)
		if a.Frame() == 1 {
			device.FailAt(1, adaptor.ErrDeviceLost)
		}
		return nil
	}}, 4)
	if deltas[1] != 0.09 || deltas[2] != nominalDelta || deltas[3] != 0.09 || device.refusals != 3 {
		t.Errorf("frames took %v around %d attempts", deltas, device.refusals)
	}
}

func TestAGameCanQuitWhileItHasNoDevice(t *testing.T) {
	device := &slowToReturn{Faulty: adaptortest.NewFaulty(record.New()), away: 1 << 30}
	rt.Must(t, Run(Config{Adaptor: device}, Game{Setup: func(a *App) error {
		device.refused = a.Quit
		device.FailAt(1, adaptor.ErrDeviceLost)
		return nil
	}}))
}

func TestAHeadlessGameDoesNotWaitForEver(t *testing.T) {
	device := &slowToReturn{Faulty: adaptortest.NewFaulty(record.New()), away: 1 << 30}
	err := Run(Config{Adaptor: device}, Game{Setup: func(a *App) error {
		device.refused = func() { a.waited += headlessReopens / 4 } // while the game's goroutine waits for Init
		device.FailAt(1, adaptor.ErrDeviceLost)
		return nil
	}})
	if !errors.Is(err, warren.ErrDeviceLost) {
		t.Errorf("the game ended with %v", err)
	}
}
