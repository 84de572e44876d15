package record

import (
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/packing"
)

func (r *Recorder) makeSprite(slot uint32) {
	g, it, store := r.group, &r.items[slot], &r.store
	pose := &g.Pose[slot]
	parent := &g.Branches[pose.Parent]
	space := r.transformOf(parent.Space)
	if it.kind == contentItem {
		r.vacate(slot)
	}
	unlit := pose.Flags&graph.HasEffects != 0 && g.Node(slot).Unlit()
	t, clocked := r.follow(slot, space, unlit)
	frame := store.Acquire(packing.Paint{Texture: t, Unlit: unlit}, space)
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
	} else {
		r.replace(slot, now)
	}
	store.Records[it.index].Ref = it.ref(store)
	r.unusual.Put(slot, it.flags&(playingItem|roundedItem) != 0)
}

// replace gives a sprite's record another item.
func (r *Recorder) replace(slot uint32, now item) {
	g, it, store, frame := r.group, &r.items[slot], &r.store, now.frame
	// Another frame of the same sheet or atlas, as in an animation, leaves the draw order alone.
	key := store.Frames[frame].Key
	if frame != it.frame && (key == 0 || key != store.Frames[it.frame].Key) || now.blend != it.blend || (now.flags^it.flags)&fullShaderItem != 0 {
		g.TouchSlot(slot)
	}
	store.Release(it.frame)
	now.index = it.index
	*it = now
}

// ref returns the reference in a sprite's record, before anything unusual is added.
func (it *item) ref(store *packing.Store) gpulayout.Ref {
	return store.Frames[it.frame].Ref | gpulayout.Ref(it.flags&^fullShaderItem)<<gpulayout.RefFlagShift
}
