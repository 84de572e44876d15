package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
)

// To make the golden pictures anew: WARREN_UPDATE=1 go test ./examples/lantern -run Pictures

func drawnBy(backend app.Backend) func(*app.Config) {
	return func(c *app.Config) {
		c.Backend = backend
		c.Window.Width, c.Window.Height = stageW, stageH
	}
}

func TestPicturesOfTheAutoplay(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		s := start(t, &game{seed: 1, autoplay: true}, drawnBy(backend))
		s.Golden("title")
		for _, moment := range []struct {
			name  string
			frame int
		}{
			{"name", 165}, {"owl", 560}, {"pond", 935}, {"ruin", 1285}, {"cave", 1690}, {"bridge", 2372}, {"shaft", 2970}, {"beacon", 3350}, {"ending", 3740},
		} {
			s.Skip(moment.frame - s.App.Frame())
			s.Golden(moment.name)
		}
		s.expect("ending")
	})
}

func TestPicturesOfTheMenus(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		s := start(t, &game{seed: 1}, drawnBy(backend))
		s.click("Options")
		s.click("Jump")
		s.Golden("options")

		s.showPlay()
		s.Touch(mgl32.Vec2{stageW / 2, stageH / 2})
		s.Step(2)
		s.Golden("touch")

		s.openFullBag()
		s.MoveMouse(s.where("letter"))
		s.Scroll(0, 1)
		s.Step(1)
		s.TouchStart(0, s.where("moonstone"))
		s.Step(1)
		s.TouchMove(0, s.where("lantern").Add(mgl32.Vec2{-14, 12}))
		s.Step(2)
		s.Golden("bag")
	})
}
