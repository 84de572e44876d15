package motion_test

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

const (
	second = time.Second
	ms     = time.Millisecond
)

var frameRates = []int{30, 60, 144}

func Example() {
	coin := scene.NewContainer()
	stage := scene.NewContainer(coin)
	motion.Play(coin,
		motion.MoveBy(0, -40, time.Second).Ease(motion.OutQuad),
		motion.FadeTo(0, time.Second),
		motion.Call(coin.Destroy))

	scene.Advance(stage, 1.5) // as app.Run does
	fmt.Println(coin.Y(), coin.Alpha())
	scene.Advance(stage, 0.5)
	fmt.Println(coin.Destroyed())
	// Output:
	// -40 0.5
	// true
}

func staged() (stage, node *scene.Container) {
	node = scene.NewContainer()
	return scene.NewContainer(node), node
}

func near[T float32 | float64](t *testing.T, what string, got, want T) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= 2e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestStepsHaveTheirValuesAtAnyFrameRate(t *testing.T) {
	x := func(to float32, d time.Duration) motion.Step { return motion.MoveXTo(to, d) }
	// Each starts at x = 10, and is read every half second.
	cases := map[string]struct {
		step motion.Step
		want [6]float32
	}{
		"to":            {x(20, second), [6]float32{15, 20, 20, 20, 20, 20}},
		"eased":         {x(20, second).Ease(motion.InQuad), [6]float32{12.5, 20, 20, 20, 20, 20}},
		"delayed":       {x(20, second).Delay(750 * ms), [6]float32{10, 12.5, 17.5, 20, 20, 20}},
		"yoyo":          {x(20, second).Ease(motion.InQuad).Yoyo(), [6]float32{12.5, 20, 12.5, 10, 10, 10}},
		"repeated":      {x(18, 800*ms).Repeat(3), [6]float32{15, 12, 17, 14, 18, 18}},
		"never":         {x(20, second).Repeat(0), [6]float32{10, 10, 10, 10, 10, 10}},
		"by, repeated":  {motion.MoveBy(1, 0, 10*ms).Repeat(120), [6]float32{60, 110, 130, 130, 130, 130}},
		"by, at once":   {motion.MoveBy(1, 0, 0).Repeat(5), [6]float32{15, 15, 15, 15, 15, 15}},
		"yoyo for ever": {x(14, 400*ms).Yoyo().Forever(), [6]float32{13, 12, 11, 14, 11, 12}},
		"a patrol":      {motion.Sequence(x(0, 100*ms), x(7, 700*ms)).Forever(), [6]float32{4, 1, 6, 3, 0, 5}},
		"together": {
			motion.Sequence(motion.Together(motion.Wait(1250*ms), x(0, 100*ms)), x(10, second)).Ease(motion.Linear),
			[6]float32{0, 0, 2.5, 7.5, 10, 10},
		},
		"taken over": {motion.Together(motion.MoveTo(40, 0, 3*second), x(0, 500*ms).Delay(second)), [6]float32{15, 20, 0, 0, 0, 0}},
	}
	for name, c := range cases {
		for _, rate := range append([]int{2}, frameRates...) {
			stage, node := staged()
			node.SetX(10)
			motion.Play(node, c.step)
			for i, want := range c.want {
				for range rate / 2 {
					scene.Advance(stage, 1/float32(rate))
				}
				near(t, fmt.Sprintf("%s, at %d Hz, after %d halves: x", name, rate, i+1), node.X(), want)
			}
		}
	}
}

func TestAnyValueCanBeChanged(t *testing.T) {
	stage, n := staged()
	other := scene.NewContainer()
	volume, score, level, word, progress := 1.0, 0, uint8(200), "", float32(0)
	typed := func(_, to string, t float32) string { return to[:int(t*float32(len(to)))] }
	tween := motion.Play(n, motion.Together(
		motion.MoveYTo(8, second), motion.ScaleTo(3, 5, second), motion.RotateBy(2, second), motion.FadeTo(0, second),
		motion.TintTo(0x01ff7f, second), motion.RotateTo(4, second).On(other), motion.Number(&volume, 0.1, second),
		motion.Number(&score, 1001, second), motion.Number(&level, 0, second).Ease(motion.OutBack),
		motion.Property(other.X, other.SetX, 6, second), motion.Mix(&word, "lamp", second, typed),
		motion.Func(second, func(t float32) { progress = t }),
	))
	state := func() string {
		return fmt.Sprintln(n.Y(), n.Scale(), n.Rotation(), n.Alpha(), n.Tint(), other.Rotation(), volume, score, level, other.X(), word, progress, tween.Done())
	}
	for _, want := range []string{
		fmt.Sprintln(4, mgl32.Vec2{2, 3}, 1, 0.5, color.NRGBA{128, 255, 191, 255}, 2, 0.55, 501, 0, 3, "la", 0.5, false),
		fmt.Sprintln(8, mgl32.Vec2{3, 5}, 2, 0, color.NRGBA{1, 255, 127, 255}, 4, 0.1, 1001, 0, 6, "lamp", 1, true),
	} {
		scene.Advance(stage, 0.5)
		if got := state(); got != want {
			t.Errorf("got %vwant %v", got, want)
		}
	}
}

func TestTimersRunInTheOrderOfTheirTimes(t *testing.T) {
	for _, rate := range append([]int{1}, frameRates...) {
		stage, node := staged()
		var log string
		note := func(s string) func() { return func() { log += s } }
		motion.After(node, second, note("z"))
		motion.Every(node, 300*ms, note("a"))
		motion.Every(stage, 450*ms, note("b"))
		motion.Play(stage, motion.Call(note("c")).Repeat(2).Delay(601*ms))
		motion.After(node, 500*ms, note("!")).Stop()
		for range rate {
			scene.Advance(stage, 1/float32(rate))
		}
		if log != "abaccbaz" {
			t.Errorf("at %d Hz the calls are %q", rate, log)
		}
	}
}

func TestTweensKeepTheirNodesTime(t *testing.T) {
	stage, enemies := staged()
	enemy, slow, world := scene.NewContainer(), scene.NewContainer(), scene.NewContainer()
	slow.SetTimeScale(0.5)
	camera := new(scene.Camera)
	camera.SetWorld(world)
	stage.AddChild(slow, camera)
	tween := motion.Play(enemy, motion.MoveXTo(100, 100*second))
	for _, c := range []struct {
		name string
		edit func()
		rate float32
	}{
		{"outside the tree", func() {}, 0},
		{"added", func() { enemies.AddChild(enemy) }, 1},
		{"paused", func() { enemies.SetPaused(true) }, 0},
		{"scaled while paused", func() { enemies.SetTimeScale(3) }, 0},
		{"resumed", func() { enemies.SetPaused(false) }, 3},
		{"in a group", func() { enemies.SetRenderGroup(true) }, 3},
		{"under two scales", func() { slow.AddChild(enemies) }, 1.5},
		{"back to normal", func() { enemies.SetTimeScale(1) }, 0.5},
		{"in a world", func() { world.AddChild(enemies) }, 1},
		{"through a slow camera", func() { slow.AddChild(camera) }, 0.5},
		{"removed", enemy.RemoveFromParent, 0},
		{"added again", func() { stage.AddChild(enemy) }, 1},
	} {
		before := enemy.X()
		c.edit()
		scene.Advance(stage, 1)
		near(t, c.name+", the speed", enemy.X()-before, c.rate)
	}
	stage.Destroy()
	if !tween.Done() {
		t.Error("the tween has outlived its node")
	}
}

// Whatever callbacks do to nodes and tweens, nothing runs after its end and all else runs on time.
func TestCallbacksMayDoAnything(t *testing.T) {
	for seed := range uint64(30) {
		d := rand.New(rand.NewPCG(seed, 1))
		stage := scene.NewContainer(scene.NewContainer(), scene.NewContainer())
		var nodes []*scene.Container
		var tweens []*motion.Tween
		var start func()
		meddle := func() {
			n, parent := nodes[d.IntN(len(nodes))], stage.ChildAt(d.IntN(2)).Base()
			switch edit := d.IntN(12); {
			case edit == 0 && len(tweens) < 200:
				start()
			case edit == 1:
				tweens[d.IntN(len(tweens))].Stop()
			case edit == 2:
				n.Destroy()
			case edit == 3:
				motion.Stop(n)
			case edit < 6 && !n.Destroyed():
				parent.AddChild(n)
			case edit == 6:
				parent.SetTimeScale(float32(1 + d.IntN(2)))
			}
		}
		start = func() {
			n := scene.NewContainer()
			stage.ChildAt(0).Base().AddChild(n)
			nodes = append(nodes, n)
			var tween *motion.Tween
			alive := func() {
				if tween.Done() || n.Destroyed() {
					t.Fatalf("seed %d: a tween runs after its end", seed)
				}
				if d.IntN(8) == 0 {
					meddle()
				}
			}
			length := time.Duration(d.IntN(90)) * ms
			tween = motion.Play(n, motion.Sequence(
				motion.Together(motion.Func(length, func(float32) { alive() }), motion.MoveBy(1, 1, 30*ms).On(nodes[d.IntN(len(nodes))])),
				motion.Call(alive)).Repeat(3))
			tweens = append(tweens, tween)
		}
		for range 40 {
			start()
		}
		for range 200 {
			scene.Advance(stage, d.Float32()/20)
		}
		if slices.ContainsFunc(tweens, func(t *motion.Tween) bool { return !t.Done() }) {
			t.Errorf("seed %d: a tween is stuck", seed)
		}
	}
}

func TestWhatACallStartsBeginsAtItsTime(t *testing.T) {
	for _, rate := range []int{1, 7, 30, 144} {
		stage, n := staged()
		calls, shot := 0, scene.NewContainer()
		var again func()
		again = func() {
			calls++
			motion.After(n, second/10, again)
		}
		motion.After(n, second/10, again)
		motion.After(n, second/4, func() {
			stage.AddChild(shot)
			motion.Play(shot, motion.MoveXTo(400, 4*second))
		})
		for range 2 * rate {
			scene.Advance(stage, 1/float32(rate))
		}
		if calls != 20 {
			t.Errorf("at %d Hz: %d calls, want 20", rate, calls)
		}
		near(t, "the shot", shot.X(), 175)
	}
}

func TestMovesAlongTheTwoAxesCombine(t *testing.T) {
	stage, n := staged()
	motion.Play(n, motion.Together(motion.MoveBy(100, 0, second), motion.MoveBy(0, -30, second/2).Yoyo()))
	scene.Advance(stage, 0.5)
	near(t, "x at the top of the jump", n.X(), 50)
	near(t, "y at the top of the jump", n.Y(), -30)
	scene.Advance(stage, 0.5)
	near(t, "x on landing", n.X(), 100)

	motion.Play(n, motion.MoveBy(0, 4, second).Yoyo().Forever())
	n.SetX(7)
	scene.Advance(stage, 0.5)
	near(t, "the x that the game gave a bobbing node", n.X(), 7)
}

func TestATimerThatStartsItselfRunsOnceAFrame(t *testing.T) {
	stage, node := staged()
	calls := 0
	var again func()
	again = func() {
		calls++
		motion.After(node, 0, again)
	}
	again()
	scene.Advance(stage, 1)
	scene.Advance(stage, 1)
	if calls != 3 {
		t.Errorf("%d calls", calls)
	}
}

var curves = map[string][3]motion.Ease{
	"Quad":    {motion.InQuad, motion.OutQuad, motion.InOutQuad},
	"Cubic":   {motion.InCubic, motion.OutCubic, motion.InOutCubic},
	"Quart":   {motion.InQuart, motion.OutQuart, motion.InOutQuart},
	"Quint":   {motion.InQuint, motion.OutQuint, motion.InOutQuint},
	"Sine":    {motion.InSine, motion.OutSine, motion.InOutSine},
	"Expo":    {motion.InExpo, motion.OutExpo, motion.InOutExpo},
	"Circ":    {motion.InCirc, motion.OutCirc, motion.InOutCirc},
	"Back":    {motion.InBack, motion.OutBack, motion.InOutBack},
	"Elastic": {motion.InElastic, motion.OutElastic, motion.InOutElastic},
	"Bounce":  {motion.InBounce, motion.OutBounce, motion.InOutBounce},
}

func TestCurvesHaveTheirUsualShapes(t *testing.T) {
	atThreeQuarters := map[string]float32{
		"Quad": 0.5625, "Cubic": 0.4219, "Quart": 0.3164, "Quint": 0.2373, "Sine": 0.6173, "Expo": 0.1768,
		"Circ": 0.3386, "Back": 0.1826, "Elastic": 0.0884, "Bounce": 0.5273,
	}
	for name, c := range curves {
		in, out, inOut := c[0], c[1], c[2]
		near(t, name+" at 0", in(0), 0)
		near(t, name+" at 1", in(1), 1)
		near(t, name+" at 0.75", in(0.75), atThreeQuarters[name])
		for at := float32(0); at <= 1; at += 1.0 / 16 {
			near(t, "Out"+name, out(at), 1-in(1-at))
			near(t, "InOut"+name, inOut(at/2), in(at)/2)
			near(t, "InOut"+name, inOut(0.5+at/2), 0.5+out(at)/2)
		}
	}
}

func TestStepsFollowTheirCurves(t *testing.T) {
	within := map[string]float64{"Circ": 0.012, "Bounce": 0.002}
	for name, c := range curves {
		for _, ease := range c {
			stage, node := staged()
			twin := scene.NewContainer()
			own := func(t float32) float32 { return ease(t) }
			step := motion.MoveXTo(1, second).Yoyo().Forever()
			motion.Play(node, motion.Together(step.Ease(ease), step.Ease(own).On(twin)))
			for tick := 1; tick < 3*4096; tick++ {
				scene.Advance(stage, 1.0/4096)
				want := ease(1 - mgl32.Abs(1-float32(tick%8192)/4096))
				if off := max(mgl32.Abs(node.X()-want), mgl32.Abs(twin.X()-want)); float64(off) > cmp.Or(within[name], 0.0003) {
					t.Fatalf("%s, tick %d: got %v and %v, want %v", name, tick, node.X(), twin.X(), want)
				}
			}
		}
	}
}

func TestMisusePanics(t *testing.T) {
	_, dead := staged()
	dead.Destroy()
	for want, misuse := range map[string]func(){
		"node is nil":      func() { motion.Play(nil) },
		"destroyed":        func() { motion.Play(dead) },
		"function is nil":  func() { motion.Call(nil) },
		"pointer":          func() { motion.Number[int](nil, 1, second) },
		"takes no time":    func() { motion.Every(scene.NewContainer(), 0, func() {}) },
		"repeat -1 times":  func() { motion.Wait(second).Repeat(-1) },
		"cannot yoyo":      func() { motion.Sequence(motion.Wait(1), motion.Wait(1)).Yoyo() },
		"camera is nil":    func() { motion.Follow(nil, nil) },
		"time scale -1 is": func() { scene.NewContainer().SetTimeScale(-1) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}

// crowds are ways to keep a node busy for ever, given a length.
var crowds = map[string]func(n *scene.Container, d time.Duration) motion.Step{
	"move": func(_ *scene.Container, d time.Duration) motion.Step {
		return motion.MoveBy(40, 20, d).Ease(motion.InOutSine).Yoyo().Forever()
	},
	"fade": func(_ *scene.Container, d time.Duration) motion.Step {
		return motion.FadeTo(0, d).Ease(motion.OutQuad).Forever()
	},
	"call": func(n *scene.Container, d time.Duration) motion.Step {
		return motion.Func(d, func(t float32) { n.SetPosition(t, t) }).Ease(motion.OutElastic).Forever()
	},
	"number": func(_ *scene.Container, d time.Duration) motion.Step {
		return motion.Number(new(float32), 1, d).Ease(motion.InOutQuad).Yoyo().Forever()
	},
	"sequence": func(_ *scene.Container, d time.Duration) motion.Step {
		return motion.Sequence(motion.MoveTo(40, 20, d), motion.MoveTo(0, 0, d), motion.Call(func() {})).Ease(motion.OutCubic).Forever()
	},
}

func crowd(n int, step func(*scene.Container, time.Duration) motion.Step) (advance func()) {
	stage, d := scene.NewContainer(), rand.New(rand.NewPCG(1, 2))
	for range n {
		node := scene.NewContainer()
		stage.AddChild(node)
		motion.Play(node, step(node, second+time.Duration(d.IntN(2000))*ms))
	}
	advance = func() { scene.Advance(stage, 1.0/60) }
	advance()
	return advance
}

func TestRunningTweensAllocateNothing(t *testing.T) {
	for name, step := range crowds {
		advance := crowd(500, step)
		allocs := testing.AllocsPerRun(1, func() {
			for range 400 {
				advance()
			}
		})
		if allocs != 0 {
			t.Errorf("%s: %v allocations", name, allocs)
		}
	}
}

// BenchmarkTweens is one Advance of 100,000 nodes that each have a tween.
func BenchmarkTweens(b *testing.B) {
	for name, step := range crowds {
		b.Run(name, func(b *testing.B) {
			advance := crowd(100000, step)
			for b.Loop() {
				advance()
			}
		})
	}
}
