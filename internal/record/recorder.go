// Package record keeps each render group's records and draw order in step with those of its nodes
// that are shown. It packs what changed, walks the blocks of siblings that changed, and feeds the
// group's BatcherPipe.
package record

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/pipes"
)

// Recorder is what one renderer has recorded of one render group. While a Stage runs it belongs to
// one job, and shares nothing that is written with any other.
type Recorder struct {
	Pipe   pipes.BatcherPipe
	Opaque bool // all of this frame's views are on opaque targets

	group *graph.Group
	stage *Stage
	store packing.Store

	items                 []item     // by slot
	sprites               bitset.Set // slots whose records are written in place
	shiftable             bitset.Set // those of them whose corners are their positions plus their offsets
	unusual               bitset.Set // those of them that are playing, rounded or not finite
	offsets               []mgl32.Vec2
	anyToPack, anyToShift bool     // in this frame
	playing               playing  // the sprites that have a cycle
	contents              contents // the nodes that pipes draw
	transforms            []uint32 // by branch: a space's record, or 0 until it is needed

	generation uint64 // spans and excerpts from before it are stale
	excerpts   []excerpt
	dense      bool // many of those are shown
	dirty      []*graph.Block

	cost int // of its job, roughly in sprites
}

// item is what a slot draws: 12 bytes.
type item struct {
	index uint32 // a sprite's record, or a content's place in the list
	frame uint32 // a sprite's
	kind  itemKind
	blend blend.Mode
	flags uint8 // those of a sprite's Ref, and fullShaderItem
}

type itemKind uint8

const (
	noItem itemKind = iota
	spriteItem
	contentItem
)

const (
	playingItem    = uint8(gpulayout.Playing >> gpulayout.RefFlagShift)
	roundedItem    = uint8(gpulayout.Rounded >> gpulayout.RefFlagShift)
	fullShaderItem = 0x80
)

// NewRecorder returns a recorder that has yet to record all of a group.
func (s *Stage) NewRecorder(g *graph.Group) *Recorder {
	r := &Recorder{group: g, stage: s, generation: 1}
	r.Pipe.Store = &r.store
	r.contents.pipes = map[reflect.Type]*packing.Pipe{}
	g.Pending, g.Reordered = true, true
	g.Restyled.AddRange(0, uint32(len(g.Pose)))
	g.Due.AddRange(0, uint32(len(g.Pose)))
	g.StaleSpaces.AddRange(0, uint32(len(g.Branches)))
	return r
}

// Release gives the group's GPU memory back in the next frame.
func (r *Recorder) Release() {
	release(&r.Pipe)
	for slot := range r.contents.withDrawing.All() {
		release(&r.DrawingAt(slot).Pipe)
	}
}

func release(p *pipes.BatcherPipe) {
	if p.Buffers != nil {
		p.Buffers.Release()
	}
}

// Wasteful reports whether most of the recorder's memory is left over from a peak.
func (r *Recorder) Wasteful() bool { return r.store.Wasteful() }

// pack is the first half of recording: it brings the records of what is shown up to date.
func (r *Recorder) pack(w *jobs.Worker) {
	g := r.group
	r.followVacancies()
	r.followTextures()
	r.markWatchers()
	r.markUnclocked()
	if !g.Pending {
		return
	}
	g.Due.AddAll(g.Shown)
	g.Update(w)
	r.writeTransforms()
	for slot := range g.Restyled.Shared(g.Due) {
		r.reconcile(slot)
	}
	r.packSprites(w)
	r.store.Changed = true
	r.packContents(w)
	g.Packed()
}

// followVacancies makes room for new slots, and frees what those that were vacated drew.
func (r *Recorder) followVacancies() {
	g, slots := r.group, len(r.group.Pose)
	if len(r.items) == 0 {
		r.store.Reserve(slots - len(g.Branches) + 16)
	}
	if slots > len(r.items) {
		r.items = append(r.items, make([]item, slots-len(r.items))...)
		r.offsets = append(r.offsets, make([]mgl32.Vec2, slots-len(r.offsets))...)
		r.sprites.Grow(slots)
		r.shiftable.Grow(slots)
		r.unusual.Grow(slots)
		r.contents.grow(slots)
	}
	if g.HasVacated {
		g.HasVacated = false
		for slot := range g.Vacated.All() {
			r.vacate(slot)
		}
		clear(g.Vacated)
	}
}

// followTextures has what was packed with a texture that has been replaced packed again.
func (r *Recorder) followTextures() {
	replaced := r.store.Refresh()
	if replaced.Sprites {
		for slot := range r.sprites.All() {
			if r.store.Frames[r.items[slot].frame].Outdated {
				r.group.Repack(slot, true)
			}
		}
	}
	if replaced.Parts {
		for slot := range r.contents.slots.All() {
			if r.store.Outdated(&r.contentAt(slot).Part) {
				r.forgetContent(slot)
			}
		}
	}
	if r.contents.empty() {
		return
	}
	for slot := range r.contents.withDrawing.Shared(r.group.Shown) {
		if r.DrawingAt(slot).parts.Store.Refresh().Parts {
			r.forgetContent(slot)
		}
	}
}

// reconcile makes a slot's item match its node.
func (r *Recorder) reconcile(slot uint32) {
	g := r.group
	switch pose := &g.Pose[slot]; {
	case pose.Kind == graph.View || pose.Kind == graph.Sprite && pose.Flags&graph.HasShader != 0:
		if !g.Shown.Has(slot) {
			g.Due.Remove(slot) // a pipe may be slow, so it waits
			return
		}
		r.makeContent(slot)
	case pose.Kind == graph.Sprite && g.Links[slot].Texture != nil:
		r.makeSprite(slot)
	default:
		r.vacate(slot)
	}
	g.Stale.Add(slot)
}

// occupy gives a slot that has no item one.
func (r *Recorder) occupy(slot uint32, it item) {
	r.items[slot] = it
	r.group.TouchSlot(slot)
}

func (r *Recorder) vacate(slot uint32) {
	switch it := r.items[slot]; it.kind {
	case noItem:
		return
	case spriteItem:
		r.store.Free(it.index, 1)
		r.store.Release(it.frame)
		r.stopPlaying(slot)
		r.sprites.Remove(slot)
		r.shiftable.Remove(slot)
	case contentItem:
		r.dropContent(it.index)
	}
	r.items[slot] = item{}
	r.group.TouchSlot(slot)
}

// transformOf returns the record of a space's transform, or 0 for the group's own space.
func (r *Recorder) transformOf(space uint32) uint32 {
	if space == 0 {
		return 0
	}
	if missing := int(space) + 1 - len(r.transforms); missing > 0 {
		r.transforms = append(r.transforms, make([]uint32, missing)...)
	}
	if r.transforms[space] == 0 {
		r.transforms[space] = r.store.Allocate(1)
	}
	return r.transforms[space]
}

// writeTransforms writes those of the shown spaces that have changed.
func (r *Recorder) writeTransforms() {
	g := r.group
	for branch := range g.StaleSpaces.Shared(g.ShownSpaces) {
		if at, to := r.transformOf(branch), &g.Spaces[branch].ToGroup; at != 0 {
			r.store.Records[at] = gpulayout.Transform{Matrix: to.World, Tint: to.Tint, Alpha: g.Spaces[branch].Fade}.Record()
			if !to.World.Finite() {
				r.store.Records[at] = gpulayout.Record{} // all that is in it has no area
			}
			r.store.Touch(at, 1)
			g.Visited++
		}
	}
	g.StaleSpaces.RemoveAll(g.ShownSpaces)
}

// resolve is the part of recording that runs on the goroutine that renders, one group at a time.
func (r *Recorder) resolve(w *jobs.Worker) {
	gpu := r.stage.gpu
	rekeyed := r.Pipe.Resolve(gpu)
	if r.store.CycleSplit {
		r.store.CycleSplit = false
		r.restyleClocked()
		r.pack(w)
		r.packSerial(w)
		r.Pipe.Resolve(gpu)
	}
	if rekeyed {
		r.generation++
		r.group.Reordered = true
	}
	for d := range r.shownDrawings {
		d.resolve(gpu)
	}
}

// build is the second half of recording: it brings the indices and the batches up to date.
func (r *Recorder) build(w *jobs.Worker) {
	g, slots := r.group, r.stage.config.MaxTextures
	if g.Reordered {
		g.Reordered = false
		r.forgetExcerpts()
		r.Pipe.BuildStart()
		r.buildBlocks(w, []*graph.Block{&g.Top})
	}
	r.Pipe.Order.Expected = 0
	for branch := range g.ShownSpaces.All() {
		r.Pipe.Order.Expected += g.Spaces[branch].Seen.Expected
	}
	r.Pipe.BuildEnd(w)
	r.Pipe.Break(slots, r.Opaque)
	r.chooseVariant()
	for d := range r.shownDrawings {
		d.build(w)
		d.Pipe.Break(slots, r.Opaque)
	}
}

// chooseVariant spares a group the indirect shader if nothing in it needs that.
func (r *Recorder) chooseVariant() {
	g := r.group
	r.Pipe.Indirect, r.Pipe.Clock = false, 0
	if r.playing.clocked > 0 {
		r.Pipe.Indirect, r.Pipe.Clock = true, g.Clock.Now()
		return
	}
	for branch := range g.ShownSpaces.All() {
		if !g.Spaces[branch].ToGroup.Plain {
			r.Pipe.Indirect = true
			return
		}
	}
}
