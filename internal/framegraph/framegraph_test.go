package framegraph_test

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/testkit/random"
)

const screenTexture adaptor.Texture = 1000

var (
	small = framegraph.Desc{Size: image.Pt(16, 16)}
	descs = []framegraph.Desc{small, {Size: image.Pt(32, 16)}, {Size: image.Pt(16, 16), Antialias: true}}

	errFull = errors.New("out of memory")
)

// allocator keeps count of textures.
type allocator struct {
	t       *testing.T
	live    map[adaptor.Texture]adaptor.TextureDesc
	created int
	full    bool
}

func (a *allocator) CreateTexture(desc adaptor.TextureDesc) (adaptor.Texture, error) {
	if a.full {
		return 0, errFull
	}
	a.created++
	a.live[adaptor.Texture(a.created)] = desc
	return adaptor.Texture(a.created), nil
}

func (a *allocator) DestroyTexture(texture adaptor.Texture) {
	if _, ok := a.live[texture]; !ok {
		a.t.Errorf("texture %d is destroyed, and was not live", texture)
	}
	delete(a.live, texture)
}

func newGraph(t *testing.T) (*framegraph.Graph, *allocator) {
	a := &allocator{t: t, live: map[adaptor.Texture]adaptor.TextureDesc{}}
	return &framegraph.Graph{Pool: &framegraph.Pool{Allocator: a}}, a
}

type executor func(pass int) error

func (e executor) Execute(pass int) error { return e(pass) }

var nothing = executor(func(int) error { return nil })

// plan is a frame. Its resources are indices into descs, and 0 is the screen.
type plan struct {
	descs  []framegraph.Desc
	passes []plannedPass
}

type plannedPass struct {
	writes int
	reads  []int
}

// randomPlan reads only what was written before. Targets may be written again, before or after they are read.
func randomPlan(rng random.Source) plan {
	p := plan{descs: []framegraph.Desc{small}}
	for range rng.Between(0, 25) {
		pass := plannedPass{writes: random.Pick(rng, 0, rng.IntN(len(p.descs)), len(p.descs), len(p.descs))}
		for range rng.IntN(4) {
			if read := rng.IntN(len(p.descs)); read != pass.writes {
				pass.reads = append(pass.reads, read)
			}
		}
		if pass.writes == len(p.descs) {
			p.descs = append(p.descs, random.Pick(rng, descs...))
		}
		p.passes = append(p.passes, pass)
	}
	return p
}

// matters reports whether a pass's output reaches the screen.
func (p plan) matters(pass int) bool {
	for later := pass + 1; later < len(p.passes); later++ {
		if slices.Contains(p.passes[later].reads, p.passes[pass].writes) && p.matters(later) {
			return true
		}
	}
	return p.passes[pass].writes == 0
}

// mostLive returns the most temporary targets that are between their first use and their last at once.
func (p plan) mostLive(kept []int, counts func(framegraph.Desc) bool) int {
	uses := func(resource int, passes []int) bool {
		return slices.ContainsFunc(passes, func(i int) bool {
			return p.passes[i].writes == resource || slices.Contains(p.passes[i].reads, resource)
		})
	}
	most := 0
	for i := range kept {
		live := 0
		for resource := 1; resource < len(p.descs); resource++ {
			if counts(p.descs[resource]) && uses(resource, kept[:i+1]) && uses(resource, kept[i:]) {
				live++
			}
		}
		most = max(most, live)
	}
	return most
}

// declare sets the plan up as a new frame, and returns its resources.
func (p plan) declare(g *framegraph.Graph, run framegraph.Executor) []framegraph.Resource {
	g.Reset()
	resources := []framegraph.Resource{g.Import("screen", screenTexture, small)}
	for _, desc := range p.descs[1:] {
		resources = append(resources, g.Create("target", desc))
	}
	for _, pass := range p.passes {
		number := g.AddPass("pass", resources[pass.writes], run)
		for _, read := range pass.reads {
			g.Read(number, resources[read])
		}
	}
	return resources
}

// run executes a plan, checks that each pass finds its inputs intact, and returns the passes that ran.
func (p plan) run(t *testing.T, g *framegraph.Graph, a *allocator) (ran []int) {
	var resources []framegraph.Resource
	holds := map[adaptor.Texture]int{screenTexture: 0} // the resource that was last written to each
	written := map[int]adaptor.Texture{0: screenTexture}
	resources = p.declare(g, executor(func(number int) error {
		ran = append(ran, number)
		pass := p.passes[number]
		target, want := g.Texture(resources[pass.writes]), p.descs[pass.writes]
		if before, again := written[pass.writes]; again && (before != target || holds[target] != pass.writes) {
			t.Fatalf("pass %d adds to a picture that is lost", number)
		}
		got := a.live[target]
		if pass.writes > 0 && (image.Pt(got.Width, got.Height) != want.Size || got.Antialias != want.Antialias || !got.Target) {
			t.Fatalf("pass %d draws into %+v, want %+v", number, got, want)
		}
		holds[target], written[pass.writes] = pass.writes, target
		for _, read := range pass.reads {
			if texture := g.Texture(resources[read]); holds[texture] != read || g.Size(resources[read]) != p.descs[read].Size {
				t.Fatalf("pass %d reads resource %d from a texture that holds %d", number, read, holds[texture])
			}
		}
		return nil
	}))
	if err := g.Execute(); err != nil {
		t.Fatal(err)
	}
	return ran
}

func TestRandomFramesRunWhatMattersInTheFewestTextures(t *testing.T) {
	random.Check(t, 300, func(rng random.Source) {
		g, a := newGraph(t)
		mostOf := map[framegraph.Desc]int{}
		for range 3 {
			p := randomPlan(rng)
			var kept []int
			for pass := range p.passes {
				if p.matters(pass) {
					kept = append(kept, pass)
				}
			}
			if ran := p.run(t, g, a); !slices.Equal(ran, kept) {
				t.Fatalf("passes %v ran, want %v", ran, kept)
			}
			if want := p.mostLive(kept, func(framegraph.Desc) bool { return true }); g.Peak() != want {
				t.Fatalf("the peak is %d, want %d", g.Peak(), want)
			}
			enough := 0
			for _, desc := range descs {
				mostOf[desc] = max(mostOf[desc], p.mostLive(kept, func(other framegraph.Desc) bool { return other == desc }))
				enough += mostOf[desc]
			}
			if a.created != enough {
				t.Fatalf("%d textures were made, want %d", a.created, enough)
			}
		}
	})
}

// chain is three steps to the screen, which take two temporary targets at once.
var chain = plan{
	descs:  []framegraph.Desc{small, small, small, small},
	passes: []plannedPass{{writes: 1}, {2, []int{1}}, {3, []int{2}}, {0, []int{3}}},
}

func TestAnErrorStopsTheFrameAndLosesNoTarget(t *testing.T) {
	g, a := newGraph(t)
	a.full = true
	chain.declare(g, executor(func(pass int) error {
		t.Errorf("pass %d ran with no target", pass)
		return nil
	}))
	if err := g.Execute(); !errors.Is(err, errFull) {
		t.Errorf("with no memory the error is %v", err)
	}

	a.full = false
	for failing := range chain.passes {
		last, failure := -1, errors.New("the pass failed")
		chain.declare(g, executor(func(pass int) error {
			last = pass
			if pass == failing {
				return failure
			}
			return nil
		}))
		if err := g.Execute(); !errors.Is(err, failure) || last != failing {
			t.Errorf("pass %d failed; the last to run was %d, and the error is %v", failing, last, err)
		}
	}
	chain.run(t, g, a)
	if a.created != 2 {
		t.Errorf("%d textures were made, want 2", a.created)
	}
}

func TestTrimFreesWhatWasNotUsed(t *testing.T) {
	g, a := newGraph(t)
	short := plan{descs: []framegraph.Desc{small, small}, passes: []plannedPass{{writes: 1}, {0, []int{1}}}}
	for _, c := range []struct {
		frame plan
		all   bool
		left  int
	}{{chain, false, 2}, {short, false, 1}, {plan{descs: descs[:1]}, false, 0}, {chain, true, 0}} {
		c.frame.run(t, g, a)
		g.Pool.Trim(c.all)
		if len(a.live) != c.left {
			t.Errorf("after %d passes, Trim(%v) leaves %d textures, want %d", len(c.frame.passes), c.all, len(a.live), c.left)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g, _ := newGraph(t)
	allocs := testing.AllocsPerRun(10, func() {
		g.Reset()
		screen, between := g.Import("screen", screenTexture, small), g.Create("between", small)
		g.AddPass("first", between, nothing)
		g.Read(g.AddPass("second", screen, nothing), between)
		if err := g.Execute(); err != nil {
			t.Fatal(err)
		}
	})
	if allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestRoundHasFewClassesAndWastesLittle(t *testing.T) {
	classes := map[int]bool{}
	for length := 1; length <= 4096; length++ {
		class := framegraph.Round(length)
		classes[class] = true
		if class < length || class > max(16, min(2*length-1, length+255)) || framegraph.Round(class) != class {
			t.Fatalf("%d rounds to %d", length, class)
		}
	}
	if len(classes) > 20 {
		t.Errorf("%d classes", len(classes))
	}
}

func TestGraphvizShowsDroppedPassesAndKeepsLabelsAsText(t *testing.T) {
	g, _ := newGraph(t)
	g.Reset()
	screen, unused := g.Import("screen", screenTexture, small), g.Create("a \"b\"\\\n&", small)
	g.AddPass("shown", screen, nothing)
	g.Read(g.AddPass(`"]; evil`, unused, nothing), screen)
	var out strings.Builder
	if err := errors.Join(g.Execute(), g.WriteGraphviz(&out)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`style=filled label="0: shown"`, `style=dashed label="1: \"]; evil"`, `label="a \"b\"\\\n&amp;\n16x16`, "p0 -> r1", "r1 -> p1", "p1 -> r2",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the graph lacks %s:\n%s", want, &out)
		}
	}
}
