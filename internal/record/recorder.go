// Package record keeps each render group's records and draw order in step with its nodes. It packs
// what changed, walks the blocks of siblings that changed, and feeds the group's BatcherPipe.
package record

import (
	"reflect"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/pipes"
)

// Recorder is what one renderer has recorded of one render group. While a Stage runs it belongs to
// one job, and shares nothing that is written with any other.
type Recorder struct {
	Pipe     pipes.BatcherPipe
	Drawings []*Drawing
	View     View

	group *graph.Group
	stage *Stage
	store packing.Store
	culler

	items    []item     // by slot
	sprites  bitset.Set // slots whose records are written in place
	contents contents   // the nodes that pipes draw
	drawn    int        // how many items draw something

	generation uint64 // spans from before it are stale
	dirty      []*graph.Block

	moved   int // slots to pack in this frame
	cost    int // of its job, roughly in sprites
	visited int // nodes packed or walked in this frame
}

// View says how a group is seen in a frame.
type View struct {
	Regions  []geom.Rect // of the group's space, that cover all views
	Shifted  bool        // the regions changed in this frame
	Scale    float32     // target pixels per unit, in the closest view
	Faded    bool        // some view is translucent
	Rescaled bool        // Scale or Faded changed in this frame
	Opaque   bool        // all views are on opaque targets
}

// item is what a slot draws: 12 bytes.
type item struct {
	index  uint32 // a sprite's record, or a content's place in the list
	frame  uint32 // a sprite's
	kind   itemKind
	blend  blend.Mode
	flags  uint8 // those of a sprite's Ref, and fullShaderItem
	culled bool
}

type itemKind uint8

const (
	noItem itemKind = iota
	spriteItem
	contentItem
)

const fullShaderItem = 0x80

// NewRecorder returns a recorder that has yet to record all of a group.
func (s *Stage) NewRecorder(g *graph.Group) *Recorder {
	r := &Recorder{group: g, stage: s, generation: 1}
	r.Pipe.Store = &r.store
	r.contents.pipes = map[reflect.Type]*packing.Pipe{}
	g.HasRestyled, g.Reordered = true, true
	g.Restyled.AddRange(0, uint32(len(g.Pose)))
	return r
}

// Release gives the group's GPU memory back in the next frame.
func (r *Recorder) Release() {
	release(&r.Pipe)
	for _, d := range r.Drawings {
		release(&d.Pipe)
	}
}

func release(p *pipes.BatcherPipe) {
	if p.Buffers != nil {
		p.Buffers.Release()
	}
}

// Wasteful reports whether most of the recorder's memory is left over from a peak.
func (r *Recorder) Wasteful() bool { return r.store.Wasteful() }

// Outdated reports whether a texture was replaced since it was recorded.
func (r *Recorder) Outdated() bool {
	for _, d := range r.Drawings {
		if d.parts.Store.Outdated() {
			return true
		}
	}
	return r.store.Outdated()
}

// pack is the first half of recording: it brings the records up to date.
func (r *Recorder) pack(w *jobs.Worker) {
	g := r.group
	r.markWatchers()
	g.Update()
	if g.HasRestyled {
		r.reconcile()
	}
	r.moved = 0
	if !g.Changed {
		return
	}
	r.moved = g.Moved.Count()
	r.visited += r.moved
	words := len(g.Moved)
	w.For(words, grain(words, r.moved, w), (*spritePacker)(r))
	r.store.Changed = true
	r.packContents(w)
}

// reconcile makes the items of restyled slots match their nodes.
func (r *Recorder) reconcile() {
	g, slots := r.group, len(r.group.Pose)
	if len(r.items) == 0 {
		r.store.Reserve(slots - len(g.Branches) + 16)
	}
	r.items = append(r.items, make([]item, slots-len(r.items))...)
	r.contents.grow(slots)
	for _, set := range [...]*bitset.Set{&r.sprites, &r.shown, &r.loose} {
		set.Grow(slots)
	}
	for slot := range g.Restyled.All() {
		switch pose := &g.Pose[slot]; {
		case pose.Kind == graph.View || pose.Kind == graph.Sprite && pose.Flags&graph.HasShader != 0:
			r.makeContent(slot)
		case pose.Kind == graph.Sprite && g.Links[slot].Texture != nil:
			r.makeSprite(slot)
		default:
			r.vacate(slot)
		}
		g.Move(slot)
	}
	clear(g.Restyled)
	g.HasRestyled = false
}

// occupy gives a slot an item in place of its last.
func (r *Recorder) occupy(slot uint32, it item) {
	r.items[slot] = it
	r.drawn++
	r.group.TouchSlot(slot)
}

func (r *Recorder) vacate(slot uint32) {
	switch it := r.items[slot]; it.kind {
	case noItem:
		return
	case spriteItem:
		r.store.Free(it.index, 1)
		r.store.Release(it.frame)
		r.sprites.Remove(slot)
	case contentItem:
		r.dropContent(it.index)
	}
	r.items[slot] = item{}
	r.drawn--
	r.group.TouchSlot(slot)
}

// resolve is the part of recording that runs on the goroutine that renders, one group at a time.
func (r *Recorder) resolve() {
	if r.Pipe.Resolve(r.stage.gpu) {
		r.rebuildAll()
	}
	for _, d := range r.Drawings {
		d.resolve(r.stage.gpu)
	}
}

func (r *Recorder) rebuildAll() {
	r.generation++
	r.group.Reordered = true
}

// build is the second half of recording: it brings the indices and the batches up to date.
func (r *Recorder) build(w *jobs.Worker) {
	g, slots := r.group, r.stage.config.MaxTextures
	r.cull()
	if g.Changed {
		clear(g.Moved)
		g.Changed = false
	}
	if g.Reordered {
		g.Reordered = false
		r.Pipe.BuildStart()
		r.buildBlocks(w, []*graph.Block{&g.Top})
	}
	r.Pipe.BuildEnd(w)
	r.Pipe.Break(slots, r.View.Opaque)
	for _, d := range r.Drawings {
		d.build(w)
		d.Pipe.Break(slots, r.View.Opaque)
	}
}
