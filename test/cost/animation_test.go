package cost

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var frameColours = []uint32{0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff}

func walkCycle(t *testing.T) (frames []*texture.Texture) {
	for _, rgb := range frameColours {
		frames = append(frames, rt.Solid(t, 8, 8, rt.RGB(rgb)))
	}
	return frames
}

func playing(frames []*texture.Texture, durations ...time.Duration) *scene.AnimatedSprite {
	s := scene.NewAnimatedSprite(frames, durations...)
	s.Play()
	return s
}

func TestPlayingAnimationsCostNothing(t *testing.T) {
	for name, step := range map[string]float32{"in view": 2, "in a wide world": 64} {
		t.Run(name, func(t *testing.T) {
			for _, n := range []int{few, many} {
				frames := walkCycle(t)
				world, crowd := spread(n, step, func() *scene.AnimatedSprite { return playing(frames, 50*time.Millisecond) })
				for i, s := range crowd {
					s.SetSpeed(1 + float32(i%7)/10)
					s.OnComplete = func() { t.Error("a loop has ended") }
				}
				g := start(t, watch(world))
				advance := func(int) { scene.Advance(g.root, tick) }
				within(t, "playing", g.worst(60, advance), cost{Nodes: sweep, Groups: 2, Draws: 1, Quads: n})
				g.noAllocs(advance)
			}
		})
	}
}

func TestAnimationsThatNeedTheGameSendOnlyWhatIsInView(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		frames := append(walkCycle(t), solid(t, 12))
		world, _ := spread(n, 64, func() *scene.AnimatedSprite { return playing(frames, 50*time.Millisecond) })
		g := start(t, watch(world))
		g.worst(30, func(int) { scene.Advance(g.root, tick) })
		c := g.steady(func(int) { scene.Advance(g.root, tick) })
		c.Nodes -= min(c.Nodes, 2*n) // each change of frame is a setter's, and its box is looked at
		return c
	})
}

// Each sprite has a twin that the game steps by hand, with a callback from the start.
func TestFramesAndCallbacksAreExactInViewOrNot(t *testing.T) {
	type event struct {
		tick, frame int
		what        string
	}
	for _, x := range []float32{0, 1e5} {
		for _, passes := range []int{0, 1, 7} {
			for _, direction := range []scene.Direction{scene.Forward, scene.PingPong} {
				for _, listenAt := range []int{0, 37, 1000} {
					now, frames := 0, walkCycle(t)
					var events [2][]event
					var pair [2]*scene.AnimatedSprite
					for i := range pair {
						pair[i] = at(playing(frames, 31*time.Millisecond, 47*time.Millisecond, 101*time.Millisecond, 23*time.Millisecond, 59*time.Millisecond), x, 0)
						pair[i].SetRepeat(passes)
						pair[i].SetDirection(direction)
						pair[i].OnComplete = func() { events[i] = append(events[i], event{now, pair[i].CurrentFrame(), "complete"}) }
					}
					pair[1].SetAutoUpdate(false)
					g := start(t, scene.NewContainer(pair[0], pair[1]))
					for ; now < 150; now++ {
						for i, s := range pair {
							if now == listenAt {
								s.OnFrameChange = func(frame int) { events[i] = append(events[i], event{now, frame, "frame"}) }
								s.OnLoop = func() { events[i] = append(events[i], event{now, s.CurrentFrame(), "loop"}) }
							}
						}
						scene.Advance(g.root, tick)
						pair[1].Update(tick)
						g.frame(still)
						if got, want := pair[0].CurrentFrame(), pair[1].CurrentFrame(); got != want || pair[0].Texture() != frames[want] {
							t.Fatalf("at x %v, with %d passes, tick %d shows frame %d, want %d", x, passes, now, got, want)
						}
					}
					if !slices.Equal(events[0], events[1]) || len(events[0]) == 0 && (passes > 0 || listenAt < now) {
						t.Errorf("at x %v, with %d passes, listening from tick %d:\n got %v\nwant %v", x, passes, listenAt, events[0], events[1])
					}
				}
			}
		}
	}
}

func TestTheGPUShowsTheCurrentFrame(t *testing.T) {
	const ms = time.Millisecond
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, frames := b.Open(t, warren.Options{}), walkCycle(t)
		even, uneven := playing(frames, 125*ms), at(playing(frames, 31*ms, 47*ms, 101*ms, 23*ms, 59*ms), 8, 0)
		bouncing, away := at(playing(frames, 40*ms), 16, 0), at(playing(frames, 70*ms), 24, 1e4)
		bouncing.SetDirection(scene.PingPong)
		bouncing.SetSpeed(1.7)
		inner, _ := spread(40, 0, func() *scene.AnimatedSprite { return playing(frames, 90*ms) })
		stage := scene.NewContainer(even, uneven, bouncing, away, at(inner, 32, 0))
		rt.Render(t, r, stage) // which finds that the frames share a batch
		rt.Render(t, r, stage)
		seconds := 0.0
		for _, jump := range []float32{0, 3600, 5 * 3600, 200 * 3600} {
			scene.Advance(stage, jump)
			seconds += float64(jump)
			for i := range 24 {
				const dt = 1.0 / 32
				scene.Advance(stage, dt)
				seconds += dt
				away.SetY(float32(i%2) * 1e4)
				img := rt.Frame(t, r, stage)
				for x, s := range []*scene.AnimatedSprite{even, uneven, bouncing, away, inner.ChildAt(39).(*scene.AnimatedSprite)} {
					if s.Y() == 0 {
						rt.Pixel(t, img, 8*x+4, 4, rt.RGB(frameColours[s.CurrentFrame()]))
					}
				}
				// Far on, a rate's last bit may put the very start of a frame in the one before.
				if want := int(seconds*8) % len(frames); even.CurrentFrame() != want && (jump <= 3600 || math.Mod(seconds*8, 1) != 0) {
					t.Fatalf("after %v s the frame is %d, want %d", seconds, even.CurrentFrame(), want)
				}
				if bytes := r.Stats().RecordBytes; bytes > 128 {
					t.Fatalf("after %v s a frame sends %d bytes, so the GPU does not choose", seconds, bytes)
				}
			}
		}
	})
}
