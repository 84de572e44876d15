package scene_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// filmStrip returns n frames of one source. Frame i has the anchor (i, 0).
func filmStrip(n int) []*texture.Texture {
	sheet, _ := texture.New(image.NewRGBA(image.Rect(0, 0, n, 1)), nil)
	frames := make([]*texture.Texture, n)
	for i := range frames {
		frames[i], _ = sheet.Source().Cut(texture.Frame{Rect: geom.R(float32(i), 0, 1, 1), Anchor: mgl32.Vec2{float32(i), 0}})
	}
	return frames
}

// refuses checks that each call panics with a message that holds its key.
func refuses(t *testing.T, calls map[string]func()) {
	t.Helper()
	for want, call := range calls {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "scene: ") || !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want one about %q", got, want)
				}
			}()
			call()
		}()
	}
}

func ExampleAnimatedSprite() {
	door := scene.NewAnimatedSprite(filmStrip(3), 100*time.Millisecond)
	door.SetDirection(scene.PingPong)
	door.SetRepeat(2)
	door.OnFrameChange = func(frame int) { fmt.Println("frame", frame) }
	door.OnComplete = func() { fmt.Println("shut") }
	door.Play()

	stage := scene.NewContainer(door)
	for range 10 {
		scene.Advance(stage, 0.1) // app.Run does this
	}
	// Output:
	// frame 1
	// frame 2
	// frame 1
	// frame 0
	// shut
}

func TestAnimationOrder(t *testing.T) {
	// Each digit is the frame after a tick; L is OnLoop and C is OnComplete.
	for _, c := range []struct {
		frames, repeat int
		direction      scene.Direction
		speed          float32
		want           string
	}{
		{3, 0, scene.Forward, 1, "012L012L0"},
		{3, 1, scene.Forward, 1, "012C222"},
		{3, 2, scene.Forward, 1, "012L012C22"},
		{3, 0, scene.Reverse, 1, "210L210L2"},
		{3, 1, scene.Reverse, 1, "210C00"},
		{3, 0, scene.PingPong, 1, "0121L0121L0"},
		{3, 1, scene.PingPong, 1, "012C22"},
		{3, 2, scene.PingPong, 1, "01210C00"},
		{3, 3, scene.PingPong, 1, "0121L012C22"},
		{3, 2, scene.PingPongReverse, 1, "21012C22"},
		{2, 0, scene.PingPong, 1, "01L01L0"},
		{1, 0, scene.PingPong, 1, "0L0L0"},
		{1, 1, scene.Forward, 1, "0C00"},
		{3, 0, scene.Forward, 0.5, "001122L00"},
		{3, 0, scene.Forward, 2, "02L1L02"},
		{3, 0, scene.Forward, -1, "0L210L2"},
		{3, 1, scene.Forward, -1, "0C00"},
		{3, 0, scene.Forward, 0, "000"},
	} {
		frames, got := filmStrip(c.frames), ""
		s := scene.NewAnimatedSprite(frames)
		s.SetDirection(c.direction)
		s.SetRepeat(c.repeat)
		s.SetSpeed(c.speed)
		s.OnLoop, s.OnComplete = func() { got += "L" }, func() { got += "C" }
		for s.Play(); len(got) < len(c.want); s.Update(1.0 / 60) {
			got += fmt.Sprint(slices.Index(frames, s.Texture()))
		}
		if !strings.HasPrefix(got, c.want) || s.Playing() != (c.repeat == 0) {
			t.Errorf("%+v: got %s, playing %v", c, got, s.Playing())
		}
	}
}

// The model lists the frame of each millisecond.
func TestAnimationFollowsItsDurationsOverAnyJump(t *testing.T) {
	for seed := range uint64(300) {
		d := rand.New(rand.NewPCG(seed, 0))
		n, repeat, direction := 2+d.IntN(4), d.IntN(2)*d.IntN(40), scene.Direction(d.IntN(4))
		durations, pass := make([]time.Duration, n), make([]int, n)
		for i := range n {
			durations[i], pass[i] = time.Duration(1+d.IntN(9))*time.Millisecond, i
		}
		if direction == scene.Reverse || direction == scene.PingPongReverse {
			slices.Reverse(pass)
		}
		var model []int
		for p := 0; p < repeat || repeat == 0 && len(model) < 9000; p++ {
			for i, frame := range pass {
				if i > 0 || p == 0 || direction < scene.PingPong {
					model = append(model, slices.Repeat([]int{frame}, int(durations[frame].Milliseconds()))...)
				}
			}
			if direction >= scene.PingPong {
				slices.Reverse(pass)
			}
		}
		s := scene.NewAnimatedSprite(filmStrip(n), durations...)
		s.SetDirection(direction)
		s.SetRepeat(repeat)
		s.Restart()
		s.Update(0.0005)
		for now, tick := 0, 0; tick < 30 && s.Playing(); tick++ {
			jump := max(d.IntN(400)-150, -now)
			now += jump
			s.Update(float32(jump) / 1000)
			if want := model[min(now, len(model)-1)]; s.CurrentFrame() != want || s.Playing() != (now < len(model)) {
				t.Fatalf("seed %d at %d ms of %d: frame %d, want %d; playing %v", seed, now, len(model), s.CurrentFrame(), want, s.Playing())
			}
		}
	}
}

func TestAnimationKeepsStepWithTheDisplay(t *testing.T) {
	s := scene.NewAnimatedSprite(filmStrip(7))
	s.Play()
	for tick := range 100_000 {
		if s.CurrentFrame() != tick%7 {
			t.Fatalf("tick %d shows frame %d", tick, s.CurrentFrame())
		}
		s.Update(1.0 / 60)
	}
}

func TestAnimationSurvivesWildTimes(t *testing.T) {
	for _, repeat := range []int{0, scene.MaxRepeat} {
		s := scene.NewAnimatedSprite(filmStrip(3), time.Nanosecond, 0, -1)
		s.SetRepeat(repeat)
		s.GotoAndPlay(1)
		s.Update(float32(math.NaN()))
		s.Update(float32(math.Inf(1)))
		if s.CurrentFrame() != 1 || !s.Playing() {
			t.Error("a time that is not finite moved the animation")
		}
		s.Update(math.MaxFloat32)
		if s.Playing() != (repeat == 0) {
			t.Errorf("repeat %d: playing is %v at the end of time", repeat, s.Playing())
		}
		s.Play()
		s.Update(-math.MaxFloat32)
		if s.Playing() != (repeat == 0) {
			t.Errorf("repeat %d: playing is %v at the start of time", repeat, s.Playing())
		}
	}
}

func TestAdvanceDrivesOnlyPlayingAutomaticSprites(t *testing.T) {
	frames := filmStrip(4)
	var playing, stopped, manual, removed scene.AnimatedSprite
	stage := scene.NewContainer()
	for _, s := range []*scene.AnimatedSprite{&playing, &stopped, &manual, &removed} {
		s.SetFrames(frames, time.Second)
		s.SetUpdateAnchor(true)
		s.Play()
		stage.AddChild(s)
	}
	stopped.Stop()
	manual.SetAutoUpdate(false)
	stage.RemoveChild(&removed)
	scene.Advance(stage, 1)
	manual.Update(2)
	got := []int{playing.CurrentFrame(), stopped.CurrentFrame(), manual.CurrentFrame(), removed.CurrentFrame()}
	if !slices.Equal(got, []int{1, 0, 2, 0}) || manual.Anchor()[0] != 2 {
		t.Errorf("frames are %v, and the third anchor %v", got, manual.Anchor())
	}
	if allocs := testing.AllocsPerRun(10, func() { stopped.Play(); scene.Advance(stage, 1); stopped.Stop() }); allocs > 0 {
		t.Errorf("playing makes %v allocations", allocs)
	}
}

func TestAnimationCallbacksMayChangeTheScene(t *testing.T) {
	frames, idle := filmStrip(3), filmStrip(2)
	attack, doomed, victim := scene.NewAnimatedSprite(frames), scene.NewAnimatedSprite(frames), scene.NewAnimatedSprite(frames)
	attack.OnComplete = func() { attack.SetFrames(idle); attack.SetLoop(true); attack.Play() }
	doomed.OnFrameChange = func(int) { doomed.Destroy(); victim.Destroy() }
	doomed.OnComplete = func() { t.Error("a destroyed sprite completed") }
	stage := scene.NewContainer(attack, doomed, victim)
	for _, s := range []*scene.AnimatedSprite{attack, doomed, victim} {
		s.SetLoop(false)
		s.Play()
	}
	scene.Advance(stage, 1)
	scene.Advance(stage, 1.0/60)
	if attack.Texture() != idle[1] || !victim.Destroyed() {
		t.Errorf("the next animation is at frame %d", attack.CurrentFrame())
	}
}

func TestChangingHowAnAnimationPlaysKeepsItsFrame(t *testing.T) {
	d := rand.New(rand.NewPCG(1, 2))
	frames := filmStrip(5)
	s := scene.NewAnimatedSprite(frames)
	for range 2000 {
		s.Restart()
		s.Update(d.Float32() / 6)
		s.Play()
		before := s.CurrentFrame()
		if d.IntN(2) == 0 {
			s.SetDirection(scene.Direction(d.IntN(4)))
		} else {
			s.SetRepeat(d.IntN(4))
		}
		if s.CurrentFrame() != before || s.Texture() != frames[before] {
			t.Fatalf("frame %d became %d", before, s.CurrentFrame())
		}
	}
}

func TestSpritesRefuseBadInput(t *testing.T) {
	s, empty := scene.NewAnimatedSprite(filmStrip(3)), scene.NewAnimatedSprite(nil)
	empty.Restart()
	empty.Play()
	empty.Update(1)
	refuses(t, map[string]func(){
		"3 frames and 2 durations": func() { s.SetFrames(s.Frames(), 1, 2) },
		"no frame 3":               func() { s.GotoAndPlay(3) },
		"no frame -1":              func() { s.SetCurrentFrame(-1) },
		"of 0 frames":              func() { empty.GotoAndStop(0) },
		"repeat -1 times":          func() { s.SetRepeat(-1) },
		"direction 4":              func() { s.SetDirection(4) },
		"borders":                  func() { scene.NewNineSliceSprite(nil).SetBorders(texture.Borders{Top: float32(math.NaN())}) },
	})
	if s.Playing() || s.TotalFrames() != 3 {
		t.Error("a refused call changed the sprite")
	}
}
