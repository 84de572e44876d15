package record

import (
	"math/bits"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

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

// spritePacker is the hottest loop in Warren. It reads the group's flat
// arrays and writes each moved sprite's record in place. Ranges of slots run in parallel.
type spritePacker Recorder

// Run packs the slots in a range of the stale set's words. The arithmetic is spelled out in
// scalars because the compiler keeps a six-field struct in memory.
func (r *spritePacker) Run(_ *jobs.Worker, first, end int) {
	g := r.group
	poses, positions, branches := g.Pose, g.Position[:len(g.Pose)], g.Branches
	items, frames, records := r.items[:len(poses)], r.store.Frames, r.store.Records
	var dirtyAt uint32 // a word of the dirty records, which other ranges may share
	var dirty uint64
	for i := first; i < end; i++ {
		for word := g.Stale[i] & g.Due[i] & r.sprites[i]; word != 0; word &= word - 1 {
			slot := i<<6 + bits.TrailingZeros64(word)
			pose, it := &poses[slot], &items[slot]
			frame, record := &frames[it.frame], &records[it.index]
			left, top := frame.Trim.X-pose.Anchor[0]*frame.Size[0], frame.Trim.Y-pose.Anchor[1]*frame.Size[1]

			a, b, c, d, x, y := pose.ScaleX, float32(0), float32(0), pose.ScaleY, positions[slot][0], positions[slot][1]
			tint, alpha := pose.Tint, pose.Alpha
			if slot == 0 { // the root's own are the group's uniforms
				a, d, x, y, tint, alpha = 1, 1, 0, 0, rgba.White, 1
			} else if !pose.Upright() {
				a, b, c, d, x, y = g.Axes(uint32(slot))
			}
			originX, originY := x, y
			x, y = x+a*left+c*top, y+b*left+d*top
			a, b, c, d = a*frame.Trim.W, b*frame.Trim.W, c*frame.Trim.H, d*frame.Trim.H
			if parent := &branches[pose.Parent]; !parent.Plain {
				m := &parent.World
				a, b, c, d = x+a, y+b, x+c, y+d // corners, not edges: see gpulayout.QuadShape
				x, y = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
				a, b, c, d = m.A*a+m.C*b+m.TX-x, m.B*a+m.D*b+m.TY-y, m.A*c+m.C*d+m.TX-x, m.B*c+m.D*d+m.TY-y
				tint, alpha = rgba.Mul(tint, parent.Tint), alpha*parent.Alpha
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
			} else if pose.Flags&graph.Flashes != 0 && g.Links[slot].Rare.Flash != 0 {
				record.SetFlash(g.Links[slot].Rare.Flash)
			}

			if it.index>>6 != dirtyAt {
				atomic.OrUint64(&r.store.Dirty[dirtyAt], dirty)
				dirtyAt, dirty = it.index>>6, 0
			}
			dirty |= 1 << (it.index & 63)
		}
	}
	if dirty != 0 {
		atomic.OrUint64(&r.store.Dirty[dirtyAt], dirty)
	}
}
