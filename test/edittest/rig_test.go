package edittest

import (
	"fmt"
	"image"
	"runtime/debug"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// rig draws an edited world on one renderer, and compares it with fresh copies on others.
type rig struct {
	setup     setup
	edited    *warren.Renderer
	reference *warren.Renderer // with one worker and one slot
	counter   *warren.Renderer // like the edited one, but with no GPU and no culling
	start     time.Duration    // on the edited renderer's clock, of the world that it draws now
	now       time.Duration
}

// setup is the renderers that a seed is run on.
type setup struct {
	edited, fresh      string // back ends
	noCulling, noAtlas bool
	workers, slots     int
}

var backends = map[string]rt.Backend{"gl": rt.GL, "gpu": rt.GPU}

// setupFor gives batches few slots, so that they overflow often, and as a software driver compiles a shader for
// each mix of samplers that it meets. The fresh scene has culling and the atlas the other way, so both are
// shown to change no pixel.
func setupFor(seed uint64) setup {
	d := newDice(seed+1000, nil)
	return setup{
		edited: oneOf(d, "gl", "gl", "gpu"), fresh: oneOf(d, "gl", "gl", "gl", "gpu"),
		noCulling: d.oneIn(6), noAtlas: d.oneIn(5), workers: 1 + d.IntN(4), slots: oneOf(d, 2, 4),
	}
}

// references are kept from seed to seed, as they hold compiled shaders. Each scene that they draw is new.
type references struct {
	t    *testing.T
	open map[setup]*warren.Renderer
}

func newReferences(t *testing.T) references { return references{t, map[setup]*warren.Renderer{}} }

func (all references) get(s setup) *warren.Renderer {
	key := setup{fresh: s.fresh, noCulling: !s.noCulling, noAtlas: !s.noAtlas}
	if all.open[key] == nil {
		all.open[key] = backends[s.fresh].Open(all.t, warren.Options{Workers: 1, MaxTextures: 1, NoCulling: key.noCulling, NoAtlas: key.noAtlas})
	}
	return all.open[key]
}

func newRig(t *testing.T, s setup, all references) *rig {
	r := &rig{setup: s, reference: all.get(s)}
	options := warren.Options{
		Workers: s.workers, MaxTextures: s.slots, NoAtlas: s.noAtlas, NoCulling: s.noCulling, Clock: func() time.Duration { return r.now },
	}
	r.edited = backends[s.edited].Open(t, options)
	r.counter, _ = rt.Record(t, warren.Options{Workers: 1, MaxTextures: s.slots, NoAtlas: s.noAtlas, NoCulling: true})
	return r
}

// fault is a way in which an edited scene differs from a fresh one.
type fault struct {
	sort      string // shrinking keeps to faults of one sort
	detail    string
	got, want *image.RGBA // may be nil
}

// catch turns a panic or an error into a fault.
func catch(run func() *fault) (found *fault) {
	defer func() {
		if cause := recover(); cause != nil {
			found = &fault{sort: "panic", detail: fmt.Sprintf("%v\n%s", cause, debug.Stack())}
		}
	}()
	return run()
}

func (s *screen) applyTo(r *warren.Renderer) {
	r.Resize(s.pixels.X, s.pixels.Y, s.resolution)
	r.SetBackground(s.background)
}

// drawInto draws a node into the scratch texture, and that into the canvas.
func (s *shared) drawInto(r *warren.Renderer, node scene.Node, d draw) {
	must(r.RenderTo(s.scratch, node, &d.toScratch))
	must(r.RenderTo(s.canvas, scene.NewSprite(s.scratch), &warren.DrawOptions{Keep: d.keep}))
}

// drawIntoCanvas does the draw that was asked for and returns it, or nil.
func (w *world) drawIntoCanvas(r *warren.Renderer) *draw {
	d := w.screen.draw
	w.screen.draw = nil
	if d == nil || !w.entries[d.node].live() {
		return nil
	}
	c := w.entries[d.node].base()
	wasGroup := c.IsRenderGroup()
	w.shared.drawInto(r, c, *d)
	c.SetRenderGroup(wasGroup) // RenderTo may make it one, which would cost a draw that a fresh scene saves
	return d
}

func pixels(img *image.RGBA, err error) *image.RGBA {
	must(err)
	return img
}

// frame renders the world, and if asked compares it with a fresh copy. Few frames should compare getters
// too, because one may bring up to date what the renderer forgot.
func (r *rig) frame(w *world, compare, getters bool) *fault {
	r.now = r.start + w.screen.now
	w.screen.applyTo(r.edited)
	drawn := w.drawIntoCanvas(r.edited)
	if drawn != nil {
		if found := r.checkCanvas(w, *drawn, compare); found != nil {
			return found
		}
		w.updateCaches()
	}
	must(r.edited.Render(w.stage()))
	if !compare {
		return nil
	}
	fresh := w.fresh()
	defer fresh.Destroy()
	checks := []func(*world, *Copy) *fault{r.checkPicture}
	if getters {
		checks = append(checks, checkStates, checkHits)
	}
	if drawn == nil { // or else its draws are counted with the frame's
		checks = append(checks, r.checkDraws)
	}
	for _, check := range checks {
		if found := check(w, fresh); found != nil {
			return found
		}
	}
	return nil
}

// checkCanvas compares what was drawn into the canvas. Later copies begin with those pixels in theirs.
func (r *rig) checkCanvas(w *world, d draw, compare bool) *fault {
	got := pixels(r.edited.ReadTexture(w.shared.canvas))
	if compare {
		fresh := w.fresh()
		defer fresh.Destroy()
		w.screen.applyTo(r.reference)
		fresh.shared.drawInto(r.reference, fresh.nodes[d.node], d)
		found := comparePictures("canvas", got, pixels(r.reference.ReadTexture(fresh.shared.canvas)))
		if found != nil {
			return found
		}
	}
	w.history = append(w.history, func(c *Copy) { must(c.shared.canvas.Source().Update(got, image.Point{})) })
	return nil
}

func (r *rig) checkPicture(w *world, fresh *Copy) *fault {
	w.screen.applyTo(r.reference)
	must(r.reference.Render(fresh.Stage))
	return comparePictures("picture", pixels(r.edited.Screenshot()), pixels(r.reference.Screenshot()))
}

// comparePictures allows four pixels to be off: an edge may fall a hair to the other side of a pixel's centre
// where float32 rounds differently.
func comparePictures(sort string, got, want *image.RGBA) *fault {
	off := rt.Off(got, want, 4)
	if off <= 4 {
		return nil
	}
	return &fault{sort, fmt.Sprintf("%d pixels differ from a fresh scene's", off), got, want}
}

// checkDraws takes as its bound the count without culling, as what is culled depends on the frames before.
func (r *rig) checkDraws(w *world, fresh *Copy) *fault {
	for _, e := range w.order {
		if e.wasWorld && e.live() {
			fresh.nodes[e.id].Base().SetRenderGroup(true) // as it stays for a while after a camera last showed it
		}
	}
	w.screen.applyTo(r.counter)
	must(r.counter.Render(fresh.Stage))
	draws, most := r.edited.Stats().DrawCalls, r.counter.Stats().DrawCalls
	if draws > most {
		return &fault{sort: "draws", detail: fmt.Sprintf("%d draw calls, and a fresh scene takes %d", draws, most)}
	}
	return nil
}

func checkStates(w *world, fresh *Copy) *fault {
	for _, e := range w.order {
		if !e.live() || e.kind.state == nil {
			continue
		}
		got, want := e.kind.state(e.node), e.kind.state(fresh.nodes[e.id])
		if got != want {
			return &fault{sort: "state", detail: fmt.Sprintf("#%d is at %s; want %s", e.id, got, want)}
		}
	}
	got, want := w.entries[rootID].base().LocalBounds(), fresh.nodes[rootID].Base().LocalBounds()
	slack := 0.01 + 1e-5*(want.W+want.H)
	if !got.Pad(slack, slack).Covers(want) || !want.Pad(slack, slack).Covers(got) {
		return &fault{sort: "bounds", detail: fmt.Sprintf("the root's bounds are %v; want %v", got, want)}
	}
	return nil
}

func checkHits(w *world, fresh *Copy) *fault {
	reference := scene.NewEventSystem(fresh.Stage)
	for i := range 16 {
		at := mgl32.Vec2{float32(i%4)*23.3 + 11.7, float32(i/4)*23.3 + 12.1}
		got, want := noNode, noNode
		if n := w.events.HitTest(at); n != nil {
			got = w.byNode[n.Base()].id
		}
		if n := reference.HitTest(at); n != nil {
			want = fresh.idOf(n)
		}
		if got != want {
			return &fault{sort: "hit", detail: fmt.Sprintf("the pointer at %v hits #%d; want #%d", at, got, want)}
		}
	}
	return nil
}

func (c *Copy) idOf(n scene.Node) int {
	for id, other := range c.nodes {
		if other.Base() == n.Base() {
			return id
		}
	}
	panic("the node is not of this copy")
}
