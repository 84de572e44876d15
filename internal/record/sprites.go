package record

import (
	"math/bits"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
)

func (r *Recorder) makeSprite(slot uint32) {
	g, it, store := r.group, &r.items[slot], &r.store
	pose := &g.Pose[slot]
	parent := &g.Branches[pose.Parent]
	space := r.transformOf(parent.Space)
	if it.kind == contentItem {
		r.vacate(slot)
	}
	t, clocked := r.follow(slot, space)
	frame := store.Acquire(packing.Paint{Texture: t}, space)
	now := item{frame: frame, kind: spriteItem, blend: parent.Blend}
	if slot != 0 {
		now.blend = pose.Blend.Under(now.blend)
	}
	now.flags = uint8(packing.Flags(now.blend, pose.Flags&graph.Rounded != 0 || r.stage.config.RoundPixels) >> gpulayout.RefFlagShift)
	if store.Frames[frame].FullShader || pose.Flags&graph.Flashes != 0 {
		now.flags |= fullShaderItem
	}
	if clocked {
		now.flags |= playingItem
	}
	if it.kind == noItem {
		now.index = store.Allocate(1)
		r.sprites.Add(slot)
		r.occupy(slot, now)
		return
	}
	// Another frame of the same sheet or atlas, as in an animation, leaves the draw order alone.
	key := store.Frames[frame].Key
	if frame != it.frame && (key == 0 || key != store.Frames[it.frame].Key) || now.blend != it.blend || (now.flags^it.flags)&fullShaderItem != 0 {
		g.TouchSlot(slot)
	}
	store.Release(it.frame)
	now.index = it.index
	*it = now
}

// shiftsPerPack is about how many sprites can be shifted in the time that it takes to pack one.
const shiftsPerPack = 4

// packSprites writes the records of the sprites that are due and have changed. What else has been
// displaced is left stale.
func (r *Recorder) packSprites(w *jobs.Worker) {
	g, stale, shifted := r.group, 0, 0
	for i, due := range g.Due {
		if displaced := g.Displaced[i] & due; displaced|g.Stale[i]&due != 0 {
			g.Stale[i] |= displaced &^ r.shiftable[i]
			stale += bits.OnesCount64(g.Stale[i] & due)
			shifted += bits.OnesCount64(displaced &^ g.Stale[i])
		}
	}
	g.Visited += stale + shifted
	w.For(len(g.Stale), grain(len(g.Stale), stale+shifted/shiftsPerPack, w), (*spritePacker)(r))
}

// spritePacker has the hottest loops in Warren. They read the group's flat arrays and write each
// sprite's record in place. Ranges of slots run in parallel.
type spritePacker Recorder

// dirtyWord gathers marks for one word of a store's dirty records, which other ranges may share.
type dirtyWord struct {
	at   uint32
	bits uint64
}

func (d dirtyWord) flush(store *packing.Store) {
	if d.bits != 0 {
		atomic.OrUint64(&store.Dirty[d.at], d.bits)
	}
}

// Run packs the slots in a range of the sets' words.
func (r *spritePacker) Run(_ *jobs.Worker, first, end int) {
	r.shift(first, end)
	r.pack(first, end)
}

// shift moves the sprites of which only the position has changed, and reads no pose.
func (r *spritePacker) shift(first, end int) {
	g, records := r.group, r.store.Records
	positions := g.Position
	items, offsets := r.items[:len(positions)], r.offsets[:len(positions)]
	var dirty dirtyWord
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
				dirty.flush(&r.store)
				dirty = dirtyWord{at: index >> 6}
			}
			dirty.bits |= 1 << (index & 63)
		}
		if sum*0 != 0 { // some position is not finite
			g.Stale[i] |= displaced
		}
	}
	dirty.flush(&r.store)
}

// pack writes whole records. The arithmetic is spelled out in scalars because the compiler keeps a
// six-field struct in memory.
func (r *spritePacker) pack(first, end int) {
	g := r.group
	poses, positions, branches := g.Pose, g.Position[:len(g.Pose)], g.Branches
	items, offsets, frames, records := r.items[:len(poses)], r.offsets[:len(poses)], r.store.Frames, r.store.Records
	var dirty dirtyWord
	for i := first; i < end; i++ {
		stale := g.Stale[i] & g.Due[i] & r.sprites[i]
		shiftable := r.shiftable[i] &^ stale
		for word := stale; word != 0; word &= word - 1 {
			slot := i<<6 + bits.TrailingZeros64(word)
			pose, it := &poses[slot], &items[slot]
			frame, record := &frames[it.frame], &records[it.index]
			left, top := frame.Trim.X-pose.Anchor[0]*frame.Size[0], frame.Trim.Y-pose.Anchor[1]*frame.Size[1]

			a, b, c, d, x, y := pose.ScaleX, float32(0), float32(0), pose.ScaleY, positions[slot][0], positions[slot][1]
			tint, alpha := pose.Tint, pose.Alpha
			if slot == 0 { // the root's own are the group's uniforms
				a, d, x, y, tint, alpha = 1, 1, 0, 0, rgba.White, 1
			} else if pose.Flags&graph.Pivoted != 0 {
				a, b, c, d, x, y = g.Axes(uint32(slot))
			} else if pose.Rotation != 0 {
				sin, cos := geom.Sincos(pose.Rotation)
				a, b, c, d = cos*a, sin*a, -sin*d, cos*d
			}
			originX, originY := x, y
			offsetX, offsetY := float32(a*left+c*top), float32(b*left+d*top) // rounded here, so that shift gets the same sums
			x, y = x+offsetX, y+offsetY
			a, b, c, d = a*frame.Trim.W, b*frame.Trim.W, c*frame.Trim.H, d*frame.Trim.H
			if parent := &branches[pose.Parent]; !parent.Plain {
				m := &parent.World
				a, b, c, d = x+a, y+b, x+c, y+d // corners, not edges: see gpulayout.QuadShape
				x, y = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
				a, b, c, d = m.A*a+m.C*b+m.TX-x, m.B*a+m.D*b+m.TY-y, m.A*c+m.C*d+m.TX-x, m.B*c+m.D*d+m.TY-y
				tint, alpha = rgba.Mul(tint, parent.Tint), alpha*parent.Alpha
			} else if pose.Flags&graph.Pivoted == 0 && it.flags&roundedItem == 0 {
				offsets[slot][0], offsets[slot][1] = offsetX, offsetY
				shiftable |= word & -word
			}

			record.Shape.A, record.Shape.B, record.Shape.C, record.Shape.D, record.Shape.TX, record.Shape.TY = a, b, c, d, x, y
			record.Color = rgba.WithAlpha(tint, rgba.Clamp(alpha))
			record.Ref = frame.Ref | gpulayout.Ref(it.flags&^fullShaderItem)<<gpulayout.RefFlagShift
			if it.flags&playingItem != 0 {
				record.Ref = record.Ref&^gpulayout.IndexMask | gpulayout.Ref(r.playing.bySlot[slot].record)
			}
			if record.Ref&gpulayout.Rounded != 0 {
				record.Ref |= gpulayout.Whole
				record.SetOrigin(branches[pose.Parent].World.Apply(mgl32.Vec2{originX, originY}).Elem())
			}
			if (a+b+c+d+x+y)*0 != 0 {
				*record = gpulayout.Record{}
				shiftable &^= word & -word
			} else if pose.Flags&graph.Flashes != 0 && g.Links[slot].Rare.Flash != 0 {
				record.SetFlash(g.Links[slot].Rare.Flash)
			}

			if it.index>>6 != dirty.at {
				dirty.flush(&r.store)
				dirty = dirtyWord{at: it.index >> 6}
			}
			dirty.bits |= 1 << (it.index & 63)
		}
		r.shiftable[i] = shiftable
	}
	dirty.flush(&r.store)
}
