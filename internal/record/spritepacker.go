package record

import (
	"math/bits"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/rgba"
)

// shiftsPerPack is about how many sprites can be shifted in the time that it takes to pack one.
const shiftsPerPack = 3

// packSprites writes the records of the sprites that are due and have changed. What else has been
// displaced is left stale.
func (r *Recorder) packSprites(w *jobs.Worker) {
	g, packs, shifts := r.group, 0, 0
	due := g.Due
	stale, displaced, shiftable := g.Stale[:len(due)], g.Displaced[:len(due)], r.shiftable[:len(due)]
	for i, word := range due {
		if (stale[i]|displaced[i])&word != 0 {
			stale[i] |= displaced[i] & word &^ shiftable[i]
			packs += bits.OnesCount64(stale[i] & word)
			shifts += bits.OnesCount64(displaced[i] & word &^ stale[i])
		}
	}
	g.Visited += packs + shifts
	r.anyToPack, r.anyToShift = packs > 0, shifts > 0
	w.For(len(due), grain(len(due), packs+shifts/shiftsPerPack, w), (*spritePacker)(r))
}

// spritePacker has the hottest loops in Warren. They read the group's flat arrays and write each
// sprite's record in place. Ranges of slots run in parallel.
type spritePacker Recorder

// dirtyMarks gathers marks for one word of a store's dirty records.
type dirtyMarks struct {
	at   uint32
	bits uint64
}

// flush is told whether other ranges are running, which may share the word.
func (d dirtyMarks) flush(dirty []uint64, shared bool) {
	if !shared {
		dirty[d.at] |= d.bits
	} else if d.bits != 0 {
		atomic.OrUint64(&dirty[d.at], d.bits)
	}
}

// Run packs the slots in a range of the sets' words.
func (r *spritePacker) Run(_ *jobs.Worker, first, end int) {
	g := r.group
	if len(r.store.Dirty) == 0 {
		return // there has never been a sprite
	}
	shared := end-first < len(g.Due)
	allFinite := !r.anyToShift || r.shift(first, end, shared)
	if allFinite && !r.anyToPack {
		return
	}
	var lot [graph.Lot]uint32
	count, unusual := 0, false
	for i := first; i < end; i++ {
		word := g.Stale[i] & g.Due[i] & r.sprites[i]
		if count+bits.OnesCount64(word) > len(lot) {
			r.pack(lot[:count], unusual, shared)
			count, unusual = 0, false
		}
		unusual = unusual || word&r.unusual[i] != 0
		r.shiftable[i] |= word
		count = bitset.Expand(&lot, count, i, word)
	}
	if count > 0 {
		r.pack(lot[:count], unusual, shared)
	}
}

// shift moves the sprites of which only the position has changed, and reads no pose. It leaves stale
// those near one whose position is not finite, and reports whether there was none.
func (r *spritePacker) shift(first, end int, shared bool) (allFinite bool) {
	g, records := r.group, r.store.Records
	positions := g.Position
	items, offsets := r.items[:len(positions)], r.offsets[:len(positions)]
	var dirty dirtyMarks
	allFinite = true
	for i := first; i < end; i++ {
		displaced := g.Displaced[i] & g.Due[i] &^ g.Stale[i]
		var sum float32
		for word := displaced; word != 0; word &= word - 1 {
			slot := i<<6 + bits.TrailingZeros64(word)
			x, y, index := positions[slot][0]+offsets[slot][0], positions[slot][1]+offsets[slot][1], items[slot].index
			shape := &records[index].Shape
			shape.TX, shape.TY = x, y
			sum += x + y
			if index>>6 != dirty.at {
				dirty.flush(r.store.Dirty, shared)
				dirty = dirtyMarks{at: index >> 6}
			}
			dirty.bits |= 1 << (index & 63)
		}
		if sum*0 != 0 {
			g.Stale[i] |= displaced
			allFinite = false
		}
	}
	dirty.flush(r.store.Dirty, shared)
	return allFinite
}

// pack writes the records of a lot of sprites, which are all marked as shiftable.
func (r *spritePacker) pack(slots []uint32, unusual, shared bool) {
	var locals [graph.Lot]graph.Local
	flags := r.group.Locals(slots, locals[:])
	if slots[0] == 0 { // the root's own transform and colour are the group's uniforms
		locals[0].Affine, unusual = geom.Identity(), true
	}
	var records [graph.Lot]uint32
	if !r.writeQuads(slots, &locals, &records) || unusual || flags&(graph.Pivoted|graph.Flashes) != 0 {
		for i, slot := range slots {
			r.finish(slot, &locals[i])
		}
	}
	var dirty dirtyMarks
	for _, index := range records[:len(slots)] {
		if index>>6 != dirty.at {
			dirty.flush(r.store.Dirty, shared)
			dirty = dirtyMarks{at: index >> 6}
		}
		dirty.bits |= 1 << (index & 63)
	}
	dirty.flush(r.store.Dirty, shared)
}

// writeQuads writes the sprites' shapes and colours, and lists their records. It reports false if one
// is not finite, or is under a tint.
func (r *spritePacker) writeQuads(slots []uint32, locals *[graph.Lot]graph.Local, records *[graph.Lot]uint32) (done bool) {
	poses := r.group.Pose
	items, anchors, offsets := r.items[:len(poses)], r.group.Anchor[:len(poses)], r.offsets[:len(poses)]
	var sum float32
	done = true
	for i, slot := range slots[:min(len(slots), graph.Lot)] {
		pose, local, index := &poses[slot], &locals[i], items[slot].index
		frame := &r.store.Frames[items[slot].frame]
		records[i] = index
		left, top := frame.Trim.X-anchors[slot][0]*frame.Size[0], frame.Trim.Y-anchors[slot][1]*frame.Size[1]
		// These are rounded here, so that shift gets the same sums.
		offsetX, offsetY := float32(local.A*left+local.C*top), float32(local.B*left+local.D*top)
		x, y := local.TX+offsetX, local.TY+offsetY
		a, b, c, d := local.A*frame.Trim.W, local.B*frame.Trim.W, local.C*frame.Trim.H, local.D*frame.Trim.H
		alpha, tint := pose.Alpha, pose.Tint
		if parent := &r.group.Branches[pose.Parent]; parent.Plain {
			offsets[slot][0], offsets[slot][1] = offsetX, offsetY
		} else {
			m := &parent.World
			a, b, c, d = x+a, y+b, x+c, y+d // corners, not edges: see gpulayout.QuadShape
			x, y = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
			a, b, c, d = m.A*a+m.C*b+m.TX-x, m.B*a+m.D*b+m.TY-y, m.A*c+m.C*d+m.TX-x, m.B*c+m.D*d+m.TY-y
			alpha *= parent.Alpha
			if parent.Tint != rgba.White {
				done = false
			}
			r.shiftable.Remove(slot)
		}
		record := &r.store.Records[index]
		shape := &record.Shape
		shape.A, shape.B, shape.C, shape.D, shape.TX, shape.TY = a, b, c, d, x, y
		record.Color = rgba.WithAlpha(tint, rgba.Clamp(alpha))
		sum += (a + b) + (c + d) + (x + y)
	}
	return done && sum*0 == 0
}

// finish adds what only some sprites' records have, given the sprite's own transform.
func (r *spritePacker) finish(slot uint32, local *graph.Local) {
	g, it := r.group, &r.items[slot]
	pose, record := &g.Pose[slot], &r.store.Records[it.index]
	parent := &g.Branches[pose.Parent]
	if slot == 0 {
		record.Color = rgba.WithAlpha(parent.Tint, parent.Alpha)
	} else {
		record.Color = rgba.Mul(record.Color, parent.Tint)
	}
	record.Ref = it.ref(&r.store)
	if it.flags&playingItem != 0 {
		record.Ref = record.Ref&^gpulayout.IndexMask | gpulayout.Ref(r.playing.bySlot[slot].record)
	}
	if it.flags&roundedItem != 0 {
		record.Ref |= gpulayout.Whole
		record.SetOrigin(parent.World.Apply(mgl32.Vec2{local.TX, local.TY}).Elem())
	}
	shape := &record.Shape
	finite := (shape.A+shape.B+shape.C+shape.D+shape.TX+shape.TY)*0 == 0
	if !finite {
		*record = gpulayout.Record{}
	} else if pose.Flags&graph.Flashes != 0 && g.Links[slot].Rare.Flash != 0 {
		record.SetFlash(g.Links[slot].Rare.Flash)
	}
	r.unusual.Put(slot, !finite || it.flags&(playingItem|roundedItem) != 0)
	if !finite || pose.Flags&graph.Pivoted != 0 || it.flags&roundedItem != 0 {
		r.shiftable.Remove(slot)
	}
}
