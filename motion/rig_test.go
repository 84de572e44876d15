package motion_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// film is a game whose camera follows a hero.
type film struct {
	*motion.Rig
	t        *testing.T
	renderer *warren.Renderer
	camera   *scene.Camera
	world    *scene.Container
	hero     *scene.Sprite
}

func newFilm(t *testing.T, viewport geom.Rect) *film {
	f := &film{t: t, hero: scene.NewSprite(texture.White())}
	f.renderer, _ = rt.Record(t, warren.Options{})
	f.world = scene.NewContainer(f.hero)
	f.camera = scene.NewCamera(f.world, viewport)
	f.Rig = motion.Follow(f.camera, f.hero)
	scene.Advance(f.camera, 0)
	return f
}

// frame goes in the order of app.Run: time, the game's update, the picture.
func (f *film) frame(rate int, x, y float64) (cameraX, cameraY float64) {
	scene.Advance(f.camera, 1/float32(rate))
	f.hero.SetPosition(float32(x), float32(y))
	rt.Render(f.t, f.renderer, f.camera)
	return f.camera.Center()
}

func TestARigIsTheSameAtAnyFrameRate(t *testing.T) {
	// The hero runs into the right bound, stands, and runs back, while it falls.
	path := func(s float64) (x, y float64) { return 300*min(s, 1.5) - 400*max(s-2, 0), 35 * s }
	var want [][2]float64
	for _, rate := range frameRates {
		f := newFilm(t, geom.R(0, 0, 320, 180))
		f.DeadZone, f.Lag, f.Bounds = mgl32.Vec2{47, 30}, 200*ms, geom.R(-500, -500, 1000, 1000)
		for frame := 1; frame <= 3*rate; frame++ {
			heroX, heroY := path(float64(frame) / float64(rate))
			x, y := f.frame(rate, heroX, heroY)
			if frame == rate {
				f.Shake(8, second)
			}
			if frame%(rate/6) != 0 {
				continue
			}
			if rate == frameRates[0] {
				want = append(want, [2]float64{x, y})
			}
			sixth := frame/(rate/6) - 1
			near(t, fmt.Sprintf("at %d Hz, in sixth %d, x", rate, sixth), x, want[sixth][0])
			near(t, fmt.Sprintf("at %d Hz, in sixth %d, y", rate, sixth), y, want[sixth][1])
		}
	}
	moving := 1 - 23.5/300 // seconds since the hero left the dead zone
	near(t, "after a second, x", want[5][0], 300*(moving-0.2*(1-math.Exp(-moving/0.2))))
	near(t, "in the dead zone, y", want[1][1], 0)
}

func TestARigIsNeverAFrameBehindAndKeepsItsBounds(t *testing.T) {
	f := newFilm(t, geom.R(10, 10, 200, 100))
	f.Offset = mgl32.Vec2{5, 0}
	f.world.SetScale(2, 2)
	if x, y := f.frame(60, 30, 40); x != 65 || y != 80 {
		t.Errorf("the camera is at %v, %v", x, y)
	}
	f.Bounds, f.Lag = geom.R(0, 0, 900, 700), 100*ms
	for i := range 200 {
		f.camera.SetZoom(1 + math.Sin(float64(i)/9)/2)
		f.camera.SetRoll(float64(i) / 50)
		f.frame(60, 900*math.Sin(float64(i)/20), 700*math.Cos(float64(i)/15))
		if shown := f.camera.Shown(); !f.Bounds.Pad(0.01, 0.01).Covers(shown) {
			t.Fatalf("frame %d shows %v", i, shown)
		}
	}
	f.Bounds = geom.R(0, 0, 20, 10)
	if x, y := f.frame(60, 500, 500); x != 10 || y != 5 {
		t.Errorf("in a small room the camera is at %v, %v", x, y)
	}
	f.Bounds = geom.Rect{}
	f.Snap()
	f.hero.Destroy()
	scene.Advance(f.camera, 1)
	if x, y := f.camera.Center(); x != 1005 || y != 1000 {
		t.Errorf("after a snap the camera is at %v, %v", x, y)
	}
}

func TestAShakeEndsWhereTheGamePutTheCamera(t *testing.T) {
	f := newFilm(t, geom.R(0, 0, 320, 180))
	f.Target = nil
	f.camera.LookAt(70, 50)
	f.Shake(6, 500*ms)
	f.Shake(6, 500*ms)
	most := 0.0
	for range 40 {
		f.camera.Pan(1, 0)
		_, y := f.frame(60, 0, 0)
		most = max(most, math.Abs(y-50))
	}
	x, y := f.camera.Center()
	near(t, "x", x, 110)
	near(t, "y", y, 50)
	if most < 2 || most > 6 {
		t.Errorf("the view shook by %v", most)
	}
	rt.NoAllocs(t, func() {
		f.Shake(3, 10*ms)
		f.frame(60, 0, 0)
	})
}

func TestPixelArtIsSteady(t *testing.T) {
	for _, rate := range frameRates {
		for _, speed := range []float64{17, 50.3, -83, 131.7} {
			for _, zoom := range []float64{1, 3} {
				f := newFilm(t, geom.R(0, 0, 321, 180))
				f.PixelArt, f.Lag, f.DeadZone = true, 130*ms, mgl32.Vec2{21, 0}
				f.camera.SetZoom(zoom)
				var lastOrigin, lastHero float64
				for frame := range 4 * rate {
					seconds := float64(frame) / float64(rate)
					f.frame(rate, speed*min(seconds, 3), 0)
					origin := f.camera.View()[4]
					near(t, "the view's origin", origin, math.Round(origin))
					hero := math.Round(origin) + math.Floor(float64(f.hero.X())*zoom+0.5)
					if frame > 0 && (origin-lastOrigin)*speed > 1e-6 {
						t.Fatalf("at %d Hz and speed %v, the world steps back in frame %d", rate, speed, frame)
					}
					if seconds > 2 && seconds <= 3 && hero != lastHero {
						t.Fatalf("at %d Hz, speed %v and zoom %v, the hero flickers in frame %d", rate, speed, zoom, frame)
					}
					lastOrigin, lastHero = origin, hero
				}
			}
		}
	}
}

func TestARigGoesOnWhenTheGameTakesTheCamerasHooksOff(t *testing.T) {
	hero := scene.NewContainer()
	camera := scene.NewCamera(scene.NewContainer(hero), geom.R(0, 0, 100, 100))
	stage := scene.NewContainer(camera)
	motion.Follow(camera, hero)
	scene.OnAdvance(camera, nil)
	hero.SetX(50)
	scene.Advance(stage, 0.1)
	x, _ := camera.Center()
	near(t, "the camera", x, 50)
}
