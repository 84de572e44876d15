package lights_test

import (
	"errors"
	"image/color"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestLightsOutlastALostDevice(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		faulty := adaptortest.NewFaulty(b())
		r := rt.Backend(func() adaptor.Adaptor { return faulty }).Open(t, warren.Options{Background: color.Black, Inline: true})
		lit := compass(scene.NewSprite(sloped(t, side, nil)), even(4, 4, 40), lights.NewRectOccluder(geom.R(10, 10, 4, 4)))
		want := rt.Frame(t, r, lit)
		faulty.FailAt(3, adaptor.ErrDeviceLost)
		if err := errors.Join(r.Render(lit), r.Render(lit)); !errors.Is(err, adaptor.ErrDeviceLost) {
			t.Fatalf("the device was not lost: %v", err)
		}
		rt.Same(t, rt.Frame(t, r, lit), want)
	})
}

func TestParticlesAreLit(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		sparks, err := emitter.New(emitter.Settings{}, sloped(t, 16, nil))
		rt.Must(t, err)
		lit := compass(at(sparks, 32, 32))
		sparks.Burst(1)
		scene.Advance(lit, 0.1)
		rt.Pixel(t, rt.Frame(t, b.Open(t, small), lit), 33, 33, shaded(leaning))
	})
}

func TestEachCameraHasItsOwnLight(t *testing.T) {
	r := rt.GL.Open(t, small)
	near, far := even(8, 8, 4), even(8, 24, 4)
	far.SetParallax(0.5, 1)
	world := lights.NewLit(floor(), near, far)
	left, right := scene.NewCamera(world, geom.R(0, 0, 32, 32)), at(scene.NewCamera(world, geom.R(0, 0, 32, 32)), 32, 0)
	marker := box(8, 24, 1, 1, 0xff0000)
	marker.SetParallax(0.5, 1)
	world.AddChild(marker)
	right.Pan(-10, 0)
	stage := scene.NewContainer(left, right)
	img := rt.Frame(t, r, stage)
	rt.Pixel(t, img, 8, 8, gray(1))
	rt.Pixel(t, img, 40, 8, gray(0))
	rt.Pixel(t, img, 50, 8, gray(1))
	red := 0
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] > 250 && img.Pix[i+1] == 0 {
			red++
		}
	}
	if red != 2 {
		t.Errorf("a light keeps to a sprite of the same parallax in %d of 2 cameras", red)
	}
	right.Exclude(near)
	img = rt.Frame(t, r, stage)
	rt.Pixel(t, img, 8, 8, gray(1))
	rt.Pixel(t, img, 50, 8, gray(0))
}

func TestAnAntialiasedTargetKeepsItsEdges(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Background: color.Transparent, Antialias: true})
		art := rt.Solid(t, 30, 30, color.White)
		rt.Must(t, art.Source().SetNormalMap(filled(t, 30, &texture.Options{}, rt.RGB(0x8080ff)).Source()))
		sprite := at(scene.NewSprite(art), 30, 5)
		sprite.SetRotation(0.6)
		want := rt.Frame(t, r, scene.NewContainer(sprite))
		rt.Same(t, rt.Frame(t, r, lights.NewLit(sprite, even(9, 9, 200))), want)
	})
}
