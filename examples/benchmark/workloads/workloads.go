// Package workloads has the scenes that examples/benchmark and cmd/hardware time. They use only the
// public API, and need no window. docs/performance.md describes each.
package workloads

import (
	"maps"
	"slices"

	"github.com/warren2d/warren/scene"
)

// The size of the screen that every workload fills.
const Width, Height = width, height

const width, height = 1280, 720

// Workload is a scene, and what changes it in each frame.
type Workload struct {
	N      int  // how many sprites, or things of its own, it has by default
	Warmup int  // frames that are not timed
	Steady bool // it plays animations, so each frame must last 1/60 s of game time

	build func(*setting) (step func(t int), err error)
}

// Options varies a workload.
type Options struct {
	N       int  // sprites, or the workload's own things
	Size    int  // a sprite's edge in pixels; the figures in the manual are for DefaultSize
	Shuffle bool // add the sprites of "world" in random order
	Scatter bool // first churn the scene until its nodes are scattered in memory
}

// DefaultSize is the usual Options.Size.
const DefaultSize = 8

// Names returns the name of every workload, sorted.
func Names() []string { return slices.Sorted(maps.Keys(all)) }

// Find returns the workload of that name, if there is one.
func Find(name string) (Workload, bool) {
	w, ok := all[name]
	return w, ok
}

// Build adds the scene to a stage, and returns what changes it in frame t.
func (w Workload) Build(stage *scene.Container, o Options) (step func(t int), err error) {
	return w.build(&setting{n: o.N, size: o.Size, shuffle: o.Shuffle, scatter: o.Scatter, stage: stage, random: 1})
}

func flat(n int, build func(*setting) (func(int), error)) Workload {
	return Workload{N: n, build: build, Warmup: 20}
}

func game(n int, build func(*setting) (func(int), error)) Workload {
	return Workload{N: n, build: build, Warmup: 40}
}

func (w Workload) atSteadyPace() Workload {
	w.Steady = true
	return w
}

var all = map[string]Workload{
	"bunnies":   flat(100000, moving(1)),
	"textures":  flat(100000, moving(256)),
	"spin":      flat(100000, spinning(1)),
	"groups":    flat(100000, spinning(100)),
	"static":    flat(100000, static),
	"churn":     flat(100000, churn),
	"ysort":     flat(100000, ysort),
	"rigs":      flat(100000, rigs),
	"world":     flat(100000, world),
	"particles": flat(100000, particles),
	"labels":    flat(2000, labels),
	"shapes":    flat(2000, shapes),
	"hud":       flat(100000, hud),
	"masks":     flat(500, masks),
	"filters":   flat(200, filtered),
	"lights":    flat(100000, lit),
	"shadows":   flat(2000, shadowed),

	"army":     game(20000, army(1)),
	"bigmap":   game(20000, army(10)),
	"animated": game(100000, animated).atSteadyPace(),
	"list":     game(3000, list),
	"sheets":   game(50000, sheets),
	"skins":    game(5000, skins),
	"flyover":  game(200000, flyover),
	"crowd":    game(50000, crowd).atSteadyPace(),
	"parallax": game(100000, parallax),
	"ropes":    game(3000, ropes),
	"charts":   game(40, charts),
	"bullets":  game(20000, bullets),
	"tweens":   game(100000, tweens).atSteadyPace(),
	"damage":   game(2000, damage),

	"blizzard": game(1000000, blizzard).atSteadyPace(),
	"trails":   {N: 1000, build: trails, Warmup: 150, Steady: true},
}
