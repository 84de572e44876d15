package edittest

import (
	"cmp"
	"image/color"
	"slices"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// Config chooses one run.
type Config struct {
	Seed   uint64
	Frames int
	Burst  int      // the most edits in a frame; 0 means 60
	Kinds  []string // besides containers, sprites and layers; nil means all
}

// Scene is a scene that edits itself at random.
type Scene struct {
	world
	Edits int
	burst int
}

// New returns a scene. The seed also chooses whether it has effects, cameras and far-flung nodes.
func New(t testing.TB, c Config) *Scene {
	s := &Scene{burst: cmp.Or(c.Burst, 60), world: world{
		dice: dice{art: newArt(t)}.seeded(c.Seed), byNode: map[*scene.Container]*entry{}, stage: scene.NewContainer(),
		effects: c.Seed%2 == 1, reach: []float32{0, 0, 400}[c.Seed%3],
	}}
	for i, k := range kinds {
		if i < 3 || c.Kinds == nil || slices.Contains(c.Kinds, k.name) {
			s.kinds = append(s.kinds, k)
		}
	}
	s.cameras = slices.Repeat([]geom.Rect{{W: 1}}, int(c.Seed/6%3))
	s.add(&kinds[0], nil)
	for range 5 {
		s.add(&kinds[0], s.pickParent()).SetPosition(s.between(0, 8), s.between(0, 8))
	}
	return s
}

// Step makes a frame's edits, and returns what to render.
func (s *Scene) Step() scene.Node {
	for range 1 + s.IntN(1+s.IntN(s.burst)) {
		s.edit()
		s.Edits++
	}
	for _, e := range s.entries {
		if c := e.node.Base(); !c.Destroyed() && c.IsCached() {
			// A cache that has grown huge would spend the test's time on clearing it.
			if c.UpdateCache(); max(c.LocalBounds().W, c.LocalBounds().H) > 1024 {
				c.Uncache()
			}
		}
	}
	return s.show(s.stage, s.root())
}

// Options returns renderer options that vary with the seed. Batches have few slots, so that they
// overflow often, and as a software driver compiles a shader for each mix of samplers that it meets.
func Options(seed uint64) warren.Options {
	return warren.Options{
		Width: size, Height: size, Background: color.Gray{Y: 60},
		Workers: 1 + int(seed%4), NoAtlas: seed%5 == 1, MaxTextures: []int{4, 2}[seed/2%2],
	}
}

// Run edits a scene frame by frame on one back end, and compares each frame with a fresh scene's on
// another, or the same, with one worker, one slot, no culling, and the atlas the other way. It returns the
// number of edits.
func Run(t *testing.T, edited, fresh rendertest.Backend, c Config) int {
	s, options := New(t, c), Options(c.Seed)
	r := edited.Open(t, options)
	options.Workers, options.NoCulling = 1, true
	counter, _ := rendertest.Record(t, options)
	options.NoAtlas, options.MaxTextures = !options.NoAtlas, 1
	reference := fresh.Open(t, options)
	for frame := range cmp.Or(c.Frames, 40) {
		got := rendertest.Frame(t, r, s.Step())
		draws, again := r.Stats().DrawCalls, s.show(scene.NewContainer(), s.fresh())
		want := rendertest.Frame(t, reference, again)
		// An edge may fall a hair to the other side of a pixel's centre where float32 rounds differently.
		if off := rendertest.Off(got, want, 4); off > 4 {
			t.Fatalf("seed %d, frame %d: %d pixels differ from a fresh scene's (see %s and %s)",
				c.Seed, frame, off, rendertest.Save(t, "edited", got), rendertest.Save(t, "fresh", want))
		}
		// Whether a group is culled depends on the frames before, so the bound is the count without.
		if most := rendertest.Render(t, counter, again).DrawCalls; draws > most {
			t.Fatalf("seed %d, frame %d: %d draw calls, and a fresh scene takes %d", c.Seed, frame, draws, most)
		}
	}
	return s.Edits
}
