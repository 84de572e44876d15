package graph

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/spatial"
	"github.com/warren2d/warren/texture"
)

// ShowProxy makes a cached group's stand-in a sprite of its texture, which mirrors the root. It is
// for the renderer, after Flush.
func (g *Group) ShowProxy(t *texture.Texture, anchor mgl32.Vec2) {
	outer, slot := g.outer, g.standIn
	was, links, root := &outer.Pose[slot], &outer.Links[slot], g.Root.Rare()
	if was.Kind != Sprite {
		g.Root.TouchPlace()
	}
	pose, own := g.Pose[0], links.Rare
	pose.Kind, pose.Parent, pose.Flags = Sprite, was.Parent, pose.Flags&(Pivoted|Rounded)|standsIn
	if *was == pose && outer.Position[slot] == g.Position[0] && outer.Anchor[slot] == anchor && links.Texture == t &&
		own.Pivot == root.Pivot && own.Origin == root.Origin && own.Skew == root.Skew {
		return
	}
	*was, outer.Position[slot], outer.Anchor[slot], links.Texture = pose, g.Position[0], anchor, t
	own.Pivot, own.Origin, own.Skew = root.Pivot, root.Origin, root.Skew
	outer.NoteAlpha(pose.Alpha)
	outer.Repack(slot, true)
	if drawn := outer.spriteBox(slot); drawn != g.Cache.drawn {
		g.Cache.drawn = drawn
		outer.Move(slot)
	}
}

// DropProxy undoes ShowProxy, so that the group is drawn itself.
func (g *Group) DropProxy() {
	if g.outer == nil || g.outer.Pose[g.standIn].Kind != Sprite {
		return
	}
	outer, slot := g.outer, g.standIn
	outer.Pose[slot].Kind, outer.Links[slot].Texture, g.Cache.drawn = Container, nil, spatial.Nowhere
	outer.Repack(slot, true)
	g.Root.TouchPlace()
}

// ProxyIn returns the slot of the sprite that stands for the group, if another group has one.
func (g *Group) ProxyIn(outer *Group) (slot uint32, ok bool) {
	return g.standIn, g.outer == outer && outer.Pose[g.standIn].Kind == Sprite
}
