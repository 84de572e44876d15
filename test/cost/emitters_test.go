package cost

import (
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/examples/benchmark/workloads"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// playWorkload warms one of the benchmark's workloads up, and returns its stage and what makes a frame of it.
func playWorkload(t *testing.T, name string) (g *game, frame func(int)) {
	w, _ := workloads.Find(name)
	stage := scene.NewContainer()
	step, err := w.Build(stage, workloads.Options{N: w.N, Size: workloads.DefaultSize})
	rt.Must(t, err)
	r, _ := rt.Record(t, warren.Options{Width: workloads.Width, Height: workloads.Height, Workers: 2})
	g = &game{t: t, renderer: r, root: stage}
	frame = func(i int) {
		scene.Advance(stage, tick)
		step(i)
	}
	g.worst(w.Warmup, frame)
	return g, frame
}

func TestAMillionParticlesFromAStillEmitterCostNothing(t *testing.T) {
	g, frame := playWorkload(t, "blizzard")
	within(t, "a million", g.worst(150, frame), cost{Nodes: 4, Groups: 1, Draws: 1, Quads: 1_100_000})
	alive := g.root.Base().ChildAt(0).(*emitter.Emitter).Count()
	if stats := g.renderer.Stats(); alive != 1_000_000 || stats.Quads < alive || stats.UploadBytes() > 1024 {
		t.Errorf("%d particles are alive, in %d quads and for %d bytes", alive, stats.Quads, stats.UploadBytes())
	}
	g.noAllocs(frame)
}

func TestAThousandMovingEmittersShareADraw(t *testing.T) {
	g, frame := playWorkload(t, "trails")
	within(t, "a thousand", g.worst(100, frame), cost{Nodes: 2000, Groups: 1, Bytes: 1000 * 128, Draws: 1, Quads: 90_000})
	g.noAllocs(frame)
}

func torch(t *testing.T, space emitter.Space) func() *emitter.Emitter {
	return func() *emitter.Emitter {
		e, err := emitter.New(emitter.Settings{Rate: 30, Speed: emitter.Range{5, 10}, Space: space})
		rt.Must(t, err)
		return e
	}
}

func TestStillEmittersCostNothing(t *testing.T) {
	for _, space := range []emitter.Space{emitter.Local, emitter.World} {
		world, _ := spread(10_000, 64, torch(t, space))
		g := start(t, watch(world))
		advance := func(int) { scene.Advance(g.root, tick) }
		within(t, "torches", g.worst(200, advance), cost{Nodes: sweep, Groups: 2, Draws: 1, Quads: 36 * 32})
		g.noAllocs(advance)
	}
}

func TestAnEmitterThatMovesOutOfViewSendsNothing(t *testing.T) {
	e := at(torch(t, emitter.World)(), -500, 0)
	g := start(t, scene.NewContainer(e))
	move := func(frame int) {
		scene.Advance(g.root, tick)
		e.SetPosition(-500+10*wobble(frame), float32(frame%200))
	}
	within(t, "unseen", g.worst(200, move), cost{Nodes: 8, Groups: 1})
	g.noAllocs(move)
}

func TestBurstsAndAChangingRateAllocateNothing(t *testing.T) {
	e := at(torch(t, emitter.World)(), 100, 100)
	g, settings := start(t, scene.NewContainer(e)), e.Settings()
	edit := func(frame int) {
		scene.Advance(g.root, tick)
		settings.Rate = 30 + 10*wobble(frame)
		rt.Must(t, e.SetSettings(settings))
		e.BurstAt(5, float32(frame%50), 0)
	}
	g.worst(200, edit)
	g.noAllocs(edit)
}

func TestALargeEmitterSendsLittleWhenItMovesOrChanges(t *testing.T) {
	settings := emitter.Settings{Rate: 100_000, WarmUp: 1, Space: emitter.World}
	e, err := emitter.New(settings)
	rt.Must(t, err)
	g := start(t, scene.NewContainer(e))
	move := func(frame int) {
		scene.Advance(g.root, tick)
		e.SetPosition(100+wobble(frame), 100)
	}
	within(t, "moving", g.worst(100, move), cost{Nodes: 8, Groups: 1, Bytes: 512, Draws: 1, Quads: 125_000})
	change := func(frame int) {
		move(frame)
		settings.Rate = 100_000 + 1000*wobble(frame)
		rt.Must(t, e.SetSettings(settings))
	}
	g.worst(4, change)
	within(t, "changing", g.worst(100, change), cost{Nodes: 8, Groups: 1, Bytes: 8192, Draws: 1, Quads: 250_000})
}
