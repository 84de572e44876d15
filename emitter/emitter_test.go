package emitter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/emitter"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func expect(t *testing.T, e *emitter.Emitter, count int, emitting, finished bool) {
	t.Helper()
	if e.Count() != count || e.Emitting() != emitting || e.Finished() != finished {
		t.Fatalf("%d particles, emitting %v, finished %v; want %d, %v, %v", e.Count(), e.Emitting(), e.Finished(), count, emitting, finished)
	}
}

func TestStartingStoppingAndFinishing(t *testing.T) {
	e, finishes := newEmitter(t, emitter.Settings{Rate: 10}), 0
	e.OnFinish(func() { finishes++ })
	expect(t, e, 1, true, false)
	scene.Advance(e, 5.05)
	e.Start() // as a game may in each frame
	expect(t, e, 10, true, false)
	e.Stop()
	scene.Advance(e, 0.9)
	expect(t, e, 1, false, false)
	scene.Advance(e, 0.05)
	expect(t, e, 0, false, true)
	scene.Advance(e, 100)
	rt.Must(t, e.SetSettings(emitter.Settings{Rate: 20}))
	expect(t, e, 0, false, true)
	if finishes != 1 {
		t.Fatalf("it finished %d times", finishes)
	}

	e.Burst(7)
	expect(t, e, 7, false, false)
	e.Start()
	expect(t, e, 8, true, false)
	e.Clear()
	expect(t, e, 0, false, true)
	scene.Advance(e, 0.01)
	if finishes != 2 {
		t.Fatalf("it finished %d times", finishes)
	}
}

func TestAnExplosionCanTidyItselfAway(t *testing.T) {
	e := newEmitter(t, emitter.Settings{Rate: 10, Duration: 0.5, Space: emitter.World, Bursts: []emitter.Burst{{Count: 30}, {Count: 9, At: 0.5}}})
	e.OnFinish(e.Destroy)
	stage := scene.NewContainer(e)
	scene.Advance(stage, 0.6)
	expect(t, e, 35, false, false)
	scene.Advance(stage, 0.79)
	expect(t, e, 1, false, false)
	scene.Advance(stage, 0.02)
	if !e.Destroyed() || stage.ChildCount() != 0 {
		t.Error("it is still there")
	}
}

func TestBirthsFollowARateThatChangesInEachFrame(t *testing.T) {
	for _, fps := range []int{30, 144} {
		settings := emitter.Settings{Life: emitter.Range{9, 9}, Bursts: []emitter.Burst{{Count: 100, Every: 1, Times: 3}}}
		e := newEmitter(t, settings)
		for i := range 4 * fps {
			settings.Rate = 5 * (float32(i) + 0.5) / float32(fps) // 40 in all, and one at the start
			rt.Must(t, e.SetSettings(settings))
			scene.Advance(e, 1/float32(fps))
		}
		if count := e.Count(); count != 340 && count != 341 {
			t.Errorf("at %d frames a second, %d particles", fps, count)
		}
	}
}

func TestSettingsAreCopied(t *testing.T) {
	settings := emitter.Settings{Rate: 1, Colors: []emitter.Color{1}}
	e := newEmitter(t, settings)
	settings.Colors[0] = 2
	e.Settings().Colors[0] = 3
	rt.ErrorSays(t, e.SetSettings(emitter.Settings{Rate: -1}), "rate")
	if got := e.Settings(); got.Rate != 1 || got.Colors[0] != 1 {
		t.Errorf("they are now %+v", got)
	}
}

func TestTheSeedDecidesThePicture(t *testing.T) {
	r, frames := rt.GL.Open(t, square), blobs(t)
	e := newEmitter(t, fountain, frames...)
	e.SetPosition(64, 64)
	stage := scene.NewContainer(e)
	scene.Advance(stage, 1)
	first := rt.Frame(t, r, stage)
	for _, seed := range []uint32{fountain.Seed, fountain.Seed + 1} {
		settings := fountain
		settings.Seed = seed
		e.Clear()
		rt.Must(t, e.SetSettings(settings))
		e.Start()
		scene.Advance(stage, 1)
		if off := rt.Off(rt.Frame(t, r, stage), first, 0); off == 0 != (seed == fountain.Seed) {
			t.Errorf("with seed %d, %d pixels differ", seed, off)
		}
	}
}

// The edit test cannot tell a fresh emitter where the edited one has been. So here two get the same edits, and
// one is drawn in each frame, while the other is drawn only now and then, by a renderer that does not cull.
func TestWhatWasDrawnBeforeMakesNoDifference(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		often, seldom := b.Open(t, square), b.Open(t, warren.Options{Width: 128, Height: 128, NoCulling: true})
		for seed := range uint64(6) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				edited, fresh := newTwin(t, seed), newTwin(t, seed)
				rt.Must(t, edited.e.SetFrames(frames...))
				rt.Must(t, fresh.e.SetFrames(frames...))
				for i := range 100 {
					edited.step(t)
					fresh.step(t)
					rt.Render(t, often, edited.stage)
					if i%10 == 9 {
						fresh.holder.SetRenderGroup(!fresh.holder.IsRenderGroup()) // so that it is packed anew
						if off := rt.Off(rt.Frame(t, often, edited.stage), rt.Frame(t, seldom, fresh.stage), 3); off > 0 {
							t.Fatalf("in frame %d, %d pixels differ", i, off)
						}
					}
				}
			})
		}
	})
}

type twin struct {
	random        *rand.Rand
	e             *emitter.Emitter
	stage, holder *scene.Container
}

func newTwin(t *testing.T, seed uint64) *twin {
	w := &twin{random: rand.New(rand.NewPCG(seed, 2))}
	w.e = newEmitter(t, w.settings())
	w.holder = scene.NewContainer(w.e)
	w.stage = scene.NewContainer(w.holder)
	w.holder.SetPosition(64, 64)
	scene.Advance(w.stage, 0.01)
	return w
}

func (w *twin) settings() emitter.Settings {
	s := randomSettings(w.random)
	s.Space = emitter.Space(min(w.random.IntN(5), 1))
	return s
}

func (w *twin) step(t *testing.T) {
	r := w.random
	scene.Advance(w.stage, r.Float32()/16)
	for range r.IntN(4) {
		switch r.IntN(20) {
		case 0:
			w.e.Stop()
		case 1, 2:
			w.e.Start()
		case 3:
			w.e.BurstAt(r.IntN(9), 20*r.Float32(), 0)
		case 4:
			rt.Must(t, w.e.SetSettings(w.settings()))
		case 5:
			w.e.Jump()
		case 6, 7:
			w.holder.SetPosition(64+float32(r.IntN(2)*r.IntN(600)), 128*r.Float32())
		case 8:
			w.holder.SetRotation(6 * r.Float32())
		case 9:
			w.holder.SetScale(float32(2*r.IntN(2)-1), 0.5+r.Float32())
		case 10:
			w.holder.SetVisible(r.IntN(4) > 0)
		default:
			w.e.SetPosition(30*r.Float32(), 30*r.Float32())
		}
	}
}

func TestABadTransformSpoilsNothing(t *testing.T) {
	r, frames := rt.GL.Open(t, square), blobs(t)
	settings := fountain
	settings.Space = emitter.World
	e := newEmitter(t, settings, frames...)
	stage := scene.NewContainer(e)
	e.SetPosition(64, 64)
	scene.Advance(stage, 1)
	e.SetX(float32(math.NaN()))
	e.BurstAt(5, float32(math.Inf(1)), 0)
	if lit(rt.Frame(t, r, stage)) != 0 {
		t.Error("it is drawn at no place")
	}
	scene.Advance(stage, 0.25)
	e.SetX(64)
	alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, model{settings, frames, still(64, 64)}.sprites(1.25)))
}

func TestTooMuchIsRefused(t *testing.T) {
	apart := []*texture.Texture{rt.Solid(t, 1, 1, rt.RGB(1)), rt.Solid(t, 1, 1, rt.RGB(2)), rt.Solid(t, 1, 1, rt.RGB(3))}
	_, err := emitter.New(emitter.Settings{Rate: 1e6}, apart...)
	rt.ErrorSays(t, err, "1000000 particles times the 3 sources")
	_, err = emitter.New(emitter.Settings{}, apart[0], nil)
	rt.ErrorSays(t, err, "frame 1 is nil")

	e := newEmitter(t, emitter.Settings{Rate: 1e6}, blobs(t)...)
	rt.ErrorSays(t, e.SetFrames(apart...), "use one sheet")
	rt.ErrorSays(t, e.SetFrames(make([]*texture.Texture, 257)...), "limit of 256")
	for words, misuse := range map[string]func(){
		"2000001 particles are over the limit": func() { e.Burst(emitter.MaxParticles + 1) },
		"must be made by New":                  func() { new(emitter.Emitter).Burst(1) },
	} {
		func() {
			defer func() { rt.ErrorSays(t, fmt.Errorf("%v", recover()), words) }()
			misuse()
		}()
	}
}

func TestStrangeStepsOfTimeLeaveItWorking(t *testing.T) {
	r, frames := rt.GL.Open(t, square), blobs(t)
	settings := fountain
	settings.Space = emitter.World
	for _, dt := range []float32{0, -0.5, -100, 1e7, float32(math.NaN()), float32(math.Inf(1))} {
		e := newEmitter(t, settings, frames...)
		stage := scene.NewContainer(e)
		for i, dt := range []float32{1, dt, 0.5} {
			scene.Advance(stage, dt)
			e.SetPosition(float32(20*i), 64)
			rt.Render(t, r, stage)
		}
		e.Clear()
		e.Start()
		scene.Advance(stage, 1.5)
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, model{settings, frames, still(40, 64)}.sprites(1.5)))
	}
}

func TestATrailEndsThoughTheGameTakesTheHooksOff(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	e := newEmitter(t, emitter.Settings{Rate: 10, Space: emitter.World})
	stage := scene.NewContainer(e)
	scene.OnAdvance(e, nil)
	for i := range 1000 {
		scene.Advance(stage, 0.1)
		e.SetX(float32(i))
		rt.Render(t, r, stage)
	}
	if bounds := e.DrawnBounds(); bounds.W > 40 {
		t.Errorf("a trail of 10 units has the bounds %v", bounds)
	}
}

func TestAnEmitterFinishesThoughTheGameTakesItsHooksOff(t *testing.T) {
	e := newEmitter(t, emitter.Settings{Bursts: []emitter.Burst{{Count: 4}}})
	stage := scene.NewContainer(e)
	e.OnFinish(e.Destroy)
	scene.OnAdvance(e, func(float32) { t.Error("the game's hook is still on") })
	scene.OnAdvance(e, nil)
	scene.Advance(stage, 2)
	if !e.Destroyed() {
		t.Error("OnFinish was not called")
	}
}
