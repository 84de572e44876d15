package pixelart_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/test/edittest"
	"github.com/warren2d/warren/texture"
)

var seeds = flag.Int("seeds", 6, "the number of random scenes")

const side, scale = 96, 2

// pair is a plain game at the stage's size, and a pixel-art game that is enlarged.
type pair struct{ plain, enlarged *apptest.Game }

func newPair(t *testing.T, backend app.Backend) pair {
	config := app.Config{Backend: backend, Width: side, Height: side, Background: rt.RGB(0x406080)}
	config.Options.RoundPixels = true
	p := pair{plain: apptest.Start(t, config, app.Game{})}
	config.Rendering = app.PixelArt
	p.enlarged = apptest.Start(t, config, app.Game{})
	p.enlarged.Resize(side*scale, side*scale, 1)
	return p
}

// compare draws a stage in both, and fails unless the one is the other enlarged and moved left by some pixels.
func (p pair) compare(t *testing.T, what any, build func() (*scene.Container, *scene.Camera), moved int) {
	p.plain.App.Stage, _ = build()
	stage, smooth := build()
	p.enlarged.App.Stage = stage
	p.enlarged.App.SetSmoothCamera(smooth)
	p.plain.StepBy(0)
	p.enlarged.StepBy(0)
	small, got := p.plain.Screenshot(), p.enlarged.Screenshot()
	want := image.NewRGBA(got.Rect)
	for y := range side * scale {
		for x := range side * scale {
			want.SetRGBA(x, y, small.RGBAAt((x+moved)/scale, y/scale))
			if x+moved >= side*scale { // which the plain game does not show
				want.SetRGBA(x, y, got.RGBAAt(x, y))
			}
		}
	}
	same(t, what, got, want)
}

func same(t *testing.T, what any, got, want *image.RGBA) {
	t.Helper()
	// Each slice rounds its translucent colours to 8 bits once more.
	if off := rt.Off(got, want, 4); off > 0 {
		t.Errorf("%v: %d pixels differ (see %s and %s)", what, off, rt.Save(t, fmt.Sprint(what, "-got"), got), rt.Save(t, fmt.Sprint(what, "-want"), want))
	}
}

func randomScene(seed uint64) *edittest.Scene {
	s := edittest.New(edittest.Config{Seed: seed, Burst: 40})
	for range 4 {
		s.Step()
	}
	return s
}

func TestAnySceneIsItsSmallPictureEnlarged(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		p := newPair(t, backend)
		for seed := range uint64(*seeds) {
			s := randomScene(10*seed + 5*(seed%2))
			p.compare(t, s, func() (*scene.Container, *scene.Camera) { return s.Fresh().Stage, nil }, 0)
		}
	})
}

// On whole pixels nothing slides, so however the stage is cut into slices, they must add up to the picture
// that it gives uncut. A last node that multiplies by white changes no colour, and allows no cut.
func TestSlicesChangeNoColour(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		g := newPair(t, backend).enlarged
		for seed := range uint64(*seeds) {
			behind, world, front := randomScene(10*seed+5), randomScene(10*seed+1000+5*(seed%2)), randomScene(10*seed+2000+5*(seed/2%2))
			camera, white := scene.NewCamera(scene.NewContainer(world.Fresh().Stage), geom.R(0, 0, side, side)), scene.NewSprite(texture.White())
			white.SetBlendMode(blend.Multiply)
			g.App.Stage = scene.NewContainer(behind.Fresh().Stage, camera, front.Fresh().Stage)
			g.App.SetSmoothCamera(camera)
			g.StepBy(0)
			got := g.Screenshot()
			g.App.Stage.AddChild(white)
			g.StepBy(0)
			same(t, seed, got, g.Screenshot())
		}
	})
}

// At a scale of 1, to draw the members of Crisp apart from the stage makes no difference.
func TestAnyNodeCanBeCrisp(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		p := newPair(t, backend)
		p.enlarged.Resize(side, side, 1)
		for seed := range uint64(*seeds) {
			s := randomScene(10*seed + 5*(seed%2))
			var pictures []*image.RGBA
			for _, g := range []*apptest.Game{p.enlarged, p.plain} {
				fresh := s.Fresh()
				g.App.Stage = scene.NewContainer(fresh.Stage)
				g.App.Crisp().DetachAll()
				for i, node := range s.Nodes() {
					if n := fresh.Node(node); i%7 == 3 && n.Base().ChildCount() == 0 && n.Base().Parent() != nil {
						g.App.Crisp().Attach(n)
					}
				}
				g.StepBy(0)
				pictures = append(pictures, g.Screenshot())
			}
			same(t, seed, pictures[0], pictures[1])
		}
	})
}

func TestLightsAndShadowsLieOnTheGrid(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		p := newPair(t, backend)
		for _, aroundCamera := range []bool{false, true} {
			p.compare(t, aroundCamera, func() (*scene.Container, *scene.Camera) {
				ground := scene.NewSprite(texture.White())
				ground.SetPosition(-20, -20)
				ground.SetScale(200, 200)
				lamp := lights.NewPoint(70, rt.RGB(0xffc080))
				lamp.SetPosition(60, 40)
				lamp.SetShadows(true)
				wall := lights.NewOccluder([2]float32{40, 50}, [2]float32{50, 50}, [2]float32{45, 60})
				content := []scene.Node{ground, wall, lamp, lights.NewAmbient(color.Gray{Y: 40})}
				camera := scene.NewCamera(lights.NewLit(content...), geom.R(0, 0, side, side))
				stage := scene.NewContainer(camera)
				if aroundCamera {
					camera.SetWorld(scene.NewContainer(content...))
					stage.AddChild(lights.NewLit(camera))
				}
				camera.Pan(0.3, 0)
				return stage, camera
			}, 1)
		}
	})
}
