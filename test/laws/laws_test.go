package laws

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

var (
	firstSeed = flag.Uint64("seed", 0, "of the first scene")
	scenes    = flag.Uint64("scenes", 1300, "how many to try")
	only      = flag.String("law", "", "try only the laws whose names contain this")
)

// law checks one scene, and says what is wrong with it.
type law struct {
	name  string
	check func(*trial) error
}

// laws has an odd length, so that each meets both back ends.
var laws = []law{
	{"filter", wrapped(inFilter)},
	{"mask", wrapped(inMask)},
	{"cache", wrapped(inCache)},
	{"shader", wrapped(inShader)},
	{"group", wrapped(inGroup)},
	{"texture", throughTexture},
	{"view", viewMagnifies},
	{"optimisations", optimisationsAreInvisible},
	{"rounding", roundingHoldsStill},
	{"half pixels", halfPixelsKeepRows},
	{"frames", framesKeepToThemselves},
	{"hits", hitsAreDrawn},
	{"drags", dragsHold},
}

// A scene that fails is tried again a little to one side, and counts only if it still does.
const (
	// slightNudge moves it off the edge between two roundings, where the errors of float32 decide, but
	// not off a tie at half a pixel.
	slightNudge = 1.0 / 4000
	// largeNudge is only for slanted edges. A rasteriser moves those by up to 1/256 of a pixel when it
	// clips them to a target of another size.
	largeNudge = 0.0371
	// wholeNudge is the same for a scene that is rounded, and so not moved by those. It is whole pixels at each resolution.
	wholeNudge = 4
)

func TestLaws(t *testing.T) {
	rigs := [2]*rig{{t: t, backend: rt.GL, name: "gl"}, {t: t, backend: rt.GPU, name: "gpu"}}
	failures, began := 0, time.Now()
	for seed := *firstSeed; seed < *firstSeed+*scenes && failures < 10; seed++ {
		l, r := laws[seed%uint64(len(laws))], rigs[seed%2]
		if !strings.Contains(l.name, *only) {
			continue
		}
		if (seed-*firstSeed)%1000 == 0 {
			t.Log("at seed", seed, "after", time.Since(began).Round(time.Second), "with", r.memory())
		}
		first := newTrial(r, seed, 0)
		err := l.check(first)
		passesAt := func(nudge float32) bool { return l.check(newTrial(r, seed, nudge)) == nil }
		onlyClipped := func() bool { return first.onlyEdges && (passesAt(largeNudge) || first.rounded && passesAt(wholeNudge)) }
		if err != nil && !passesAt(slightNudge) && !onlyClipped() {
			failures++
			if *shrink {
				first = shrunk(l, first)
			}
			t.Errorf("seed %d, %s, on %s at resolution %v: %v%s%s", seed, l.name, r.name, first.resolution, err, first.save(), first.outline)
		}
	}
}

// rig has a back end's renderers, which last so that their shaders are compiled once.
type rig struct {
	t         *testing.T
	backend   rt.Backend
	name      string
	renderers map[setup]*warren.Renderer
	now       time.Duration
}

// memory describes what the process holds, and the rig's renderers on the GPU.
func (r *rig) memory() string {
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	var gpu warren.Stats
	for _, renderer := range r.renderers {
		s := renderer.Stats()
		gpu.GPUBytes, gpu.Textures, gpu.Buffers, gpu.Programs = gpu.GPUBytes+s.GPUBytes, gpu.Textures+s.Textures, gpu.Buffers+s.Buffers, gpu.Programs+s.Programs
	}
	return fmt.Sprintf("%d MB of heap, and %d MB in %d textures and %d buffers; %d programs", heap.HeapAlloc>>20, gpu.GPUBytes>>20, gpu.Textures, gpu.Buffers, gpu.Programs)
}

// setup is the options that cannot change once a renderer is open.
type setup struct{ round, plain, antialias bool }

// trial is one scene's dice and screen.
type trial struct {
	*rand.Rand
	rig        *rig
	seed       uint64
	nudge      float32
	resolution float32
	got, want  *image.RGBA // the last pictures that were compared
	rounded    bool        // its renderer rounds to pixels
	onlyEdges  bool        // they differ in no more than three pixels together in a row

	// For shrinking.
	sampled *sample
	cuts    []cut
	drawn   bool
	outline string
}

// side is the logical size of the screen, which edittest's scenes fill.
const side = 96

var backdrop = color.RGBA{70, 90, 110, 255}

func newTrial(r *rig, seed uint64, nudge float32) *trial {
	t := &trial{Rand: rand.New(rand.NewPCG(seed, 14)), rig: r, seed: seed, nudge: nudge}
	t.resolution = oneOf[float32](t, 1, 1.25, 1.5, 2)
	r.now += time.Second / 8 // so that what earlier scenes left is collected
	return t
}

func oneOf[T any](t *trial, choices ...T) T { return choices[t.IntN(len(choices))] }

func (t *trial) oneIn(n int) bool { return t.IntN(n) == 0 }

func (t *trial) between(low, high float32) float32 { return low + (high-low)*t.Float32() }

// renderer returns one whose screen is the trial's.
func (t *trial) renderer(s setup) *warren.Renderer {
	rig := t.rig
	t.rounded = s.round
	r := rig.renderers[s]
	if r == nil {
		options := warren.Options{
			RoundPixels: s.round, Antialias: s.antialias, Workers: 1, Inline: true, MaxTextures: 2, // few variants to compile
			IdleTime: 2 * time.Second, Clock: func() time.Duration { return rig.now },
		}
		if s.plain {
			options.NoAtlas, options.NoCulling, options.MaxTextures = true, true, 1
		}
		r = rig.backend.Open(rig.t, options)
		if rig.renderers == nil {
			rig.renderers = map[setup]*warren.Renderer{}
		}
		rig.renderers[s] = r
	}
	r.Resize(t.pixels(), t.pixels(), t.resolution)
	r.SetBackground(backdrop)
	return r
}

func (t *trial) pixels() int { return int(math.Round(side * float64(t.resolution))) }

func (t *trial) frame(r *warren.Renderer, root scene.Node) *image.RGBA {
	t.applyCuts()
	t.must(r.Render(root))
	img, err := r.Screenshot()
	t.must(err)
	return img
}

func (t *trial) must(err error) {
	if err != nil {
		t.rig.t.Fatalf("seed %d: %v", t.seed, err)
	}
}

func (t *trial) save() string {
	if t.got == nil {
		return ""
	}
	name := fmt.Sprint(t.seed)
	return fmt.Sprintf(" (see %s and %s)", rt.Save(t.rig.t, name+"-got", t.got), rt.Save(t.rig.t, name+"-want", t.want))
}

func distance(a, b color.RGBA) int {
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}

// same compares pictures within rounding. Each picture that is stored on the way adds an error of 8
// bits, and a rasteriser may put stray pixels of a slanted edge on either side. Faults come in lines.
func (t *trial) same(got, want *image.RGBA) error {
	const levels, strays, line = 6, 24, 4
	off, worst, where := 0, 0, image.Point{}
	longestRow, longestColumn, columns := 0, 0, make([]int, want.Rect.Dx())
	for y := range want.Rect.Dy() {
		row := 0
		for x := range want.Rect.Dx() {
			d := distance(got.RGBAAt(got.Rect.Min.X+x, got.Rect.Min.Y+y), want.RGBAAt(x, y))
			if d <= levels {
				row, columns[x] = 0, 0
				continue
			}
			off, row, columns[x] = off+1, row+1, columns[x]+1
			longestRow, longestColumn = max(longestRow, row), max(longestColumn, columns[x])
			if d > worst {
				worst, where = d, image.Pt(x, y)
			}
		}
	}
	t.got, t.want, t.onlyEdges = got, want, longestRow < line
	if off > strays || max(longestRow, longestColumn) >= line {
		return fmt.Errorf("%d pixels differ, by up to %d at %v", off, worst, where)
	}
	return nil
}
