package edittest

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
)

// size is the logical side of the screen, until it is resized.
const size = 96

// The nodes that every world begins with. The stage is rendered; it holds the root, or cameras that show it.
const (
	stageID = iota
	rootID
	noNode = -1
)

// entry is a node of a world, and what the node has no getter for.
type entry struct {
	id              int
	node            scene.Node
	kind            *kind
	cacheResolution float32
	wasWorld        bool // of a camera, which made it a render group
}

func (e *entry) base() *scene.Container { return e.node.Base() }

func (e *entry) live() bool { return e != nil && !e.node.Destroyed() }

// screen is the state of a renderer, as edits ask for it.
type screen struct {
	pixels     image.Point
	resolution float32
	background color.Color
	now        time.Duration
	draw       *draw // into the canvas, before the next frame; or nil
}

// draw asks for a node to be drawn into the scratch texture, and that into the canvas.
type draw struct {
	node      int
	toScratch warren.DrawOptions
	keep      bool
}

// world is a scene that steps are played on.
type world struct {
	shared  *shared
	entries map[int]*entry
	order   []*entry // by age, with those that are destroyed
	byNode  map[*scene.Container]*entry
	screen  screen
	events  *scene.EventSystem

	// history makes the nodes and their content again in a copy. All else is copied through getters.
	history []func(*Copy)
	// version counts the frames before which more than the view changed.
	version int
	changed bool
}

func newWorld() *world {
	w := &world{shared: newShared(), entries: map[int]*entry{}, byNode: map[*scene.Container]*entry{}}
	w.screen = screen{pixels: image.Pt(size, size), resolution: 1, background: color.Gray{Y: 60}}
	w.add(stageID, containerKind, 0, nil)
	w.add(rootID, containerKind, 0, nil)
	w.events = scene.NewEventSystem(w.stage())
	return w
}

func (w *world) stage() *scene.Container { return w.entries[stageID].base() }

// step is one edit. It names its nodes by number and has a seed of its own, so it does the same when other
// steps are left out.
type step struct {
	name        string
	node, other int // or noNode
	seed        uint64
	viewOnly    bool // nothing that a cache holds changes
	adds        bool // a child to its node
	endsFrame   bool
	play        func(turn)
}

// turn is a step as it is played.
type turn struct {
	dice
	*world
	node, other *entry
}

// play plays a step, unless one of its nodes is gone.
func (w *world) play(s step, trace *[]string) bool {
	t := turn{dice: newDice(s.seed, w.shared), world: w, node: w.entries[s.node], other: w.entries[s.other]}
	if s.node != noNode && !t.node.live() || s.other != noNode && !t.other.live() {
		return false
	}
	t.trace = trace
	w.changed = w.changed || !s.viewOnly
	refusingCycles(func() { s.play(t) })
	return true
}

// refusingCycles runs an edit that may make a cycle, in which case it must panic and change nothing.
func refusingCycles(edit func()) {
	defer func() {
		cause := recover()
		message, _ := cause.(string)
		if cause != nil && !strings.Contains(message, "cycle") {
			panic(cause)
		}
	}()
	edit()
}

func (w *world) add(id int, k *kind, seed uint64, trace *[]string) *entry {
	d := newDice(seed, w.shared)
	d.trace = trace
	e := &entry{id: id, kind: k, node: k.make(d)}
	w.entries[id], w.byNode[e.base()] = e, e
	w.order = append(w.order, e)
	w.history = append(w.history, func(c *Copy) { c.nodes[id] = k.make(newDice(seed, c.shared)) })
	return e
}

// editContent edits the turn's node, and has copies do the same.
func (t turn) editContent(edit func(dice, scene.Node)) {
	id, seed := t.node.id, t.Uint64()
	d := newDice(seed, t.world.shared)
	d.trace = t.trace
	edit(d, t.node.node)
	t.history = append(t.history, func(c *Copy) { edit(newDice(seed, c.shared), c.nodes[id]) })
}

// editShared is editContent for what nodes have in common.
func (t turn) editShared(edit func(dice)) {
	seed := t.Uint64()
	d := newDice(seed, t.world.shared)
	d.trace = t.trace
	edit(d)
	t.history = append(t.history, func(c *Copy) { edit(newDice(seed, c.shared)) })
}

// advance calls scene.Advance, and has copies move on each node that it should reach, one by one.
func (w *world) advance(from *entry, dt float32) {
	type move struct {
		*entry
		dt float32
	}
	var moves []move
	rates := w.rates(from.base())
	for _, e := range w.order {
		if rate := rates[e.base()]; rate > 0 && e.kind.advance != nil {
			moves = append(moves, move{e, dt * rate})
		}
	}
	scene.Advance(from.node, dt)
	w.history = append(w.history, func(c *Copy) {
		for _, m := range moves {
			m.kind.advance(c.nodes[m.id], m.dt)
		}
	})
}

// rates returns the factor on time of each node that Advance reaches from a root. A world that is under
// the root or under another world has its time from there, and any other from its fastest camera.
func (w *world) rates(root *scene.Container) map[*scene.Container]float32 {
	reached := map[*scene.Container]bool{}
	var cameras []*scene.Camera
	w.reach(root, reached, func(e *entry) {
		if camera, ok := e.node.(*scene.Camera); ok && camera.World() != nil {
			cameras = append(cameras, camera)
		}
	})
	rates := map[*scene.Container]float32{}
	var rateOf func(c *scene.Container) float32
	rateOf = func(c *scene.Container) (rate float32) {
		if known, ok := rates[c]; ok {
			return known
		}
		switch {
		case reached[c.Parent()]:
			rate = rateOf(c.Parent())
		case c == root:
			rate = 1
		default:
			for _, camera := range cameras {
				if camera.World().Base() == c {
					rate = max(rate, rateOf(camera.Base()))
				}
			}
		}
		rates[c] = rate * c.TimeScale()
		if c.Paused() {
			rates[c] = 0
		}
		return rates[c]
	}
	for c := range reached {
		rateOf(c)
	}
	return rates
}

// reach visits a node, its descendants and the worlds of the cameras among them, once each.
func (w *world) reach(c *scene.Container, seen map[*scene.Container]bool, visit func(*entry)) {
	if seen[c] {
		return
	}
	seen[c] = true
	e := w.byNode[c]
	visit(e)
	if camera, ok := e.node.(*scene.Camera); ok && camera.World() != nil {
		w.reach(camera.World().Base(), seen, visit)
	}
	for child := range c.Children() {
		if !isRow(child) {
			w.reach(child.Base(), seen, visit)
		}
	}
}

// endFrame has the caches drawn again. One that the view has moved by part of a pixel is resampled,
// and so would differ from a fresh one.
func (w *world) endFrame() {
	if w.changed {
		w.version++
	}
	w.updateCaches()
	w.changed = false
}

func (w *world) updateCaches() {
	for _, e := range w.order {
		if !e.live() || !e.base().IsCached() {
			continue
		}
		e.base().UpdateCache()
		// A cache that has grown huge would spend the test's time on clearing it.
		if bounds := e.base().LocalBounds(); max(bounds.W, bounds.H) > 600 {
			e.base().Uncache()
		}
	}
}
