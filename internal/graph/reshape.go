package graph

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// textureUsers finds the slots of a group that a texture's shape may matter to. Only a game that
// replaces textures by others of another size pays for it.
type textureUsers struct {
	byTexture map[uint32][]uint32 // an entry may be repeated, or of a slot that now shows another
	views     bitset.Set          // whose textures only their pipes know
	restyled  bitset.Set          // yet to be listed
	room      int                 // slots that may be listed again, before starting anew is cheaper
}

func (u *textureUsers) note(i int, word uint64) {
	if word != 0 {
		u.restyled.Grow(64 * (i + 1))
		u.restyled[i] |= word
	}
}

// followTextures marks what may have changed its size with a texture that was replaced, as when art
// is reloaded, here and in nested groups.
func (g *Group) followTextures() {
	ids, now, complete := texstate.Reshaped.Since(g.reshapes, nil)
	slices.Sort(ids)
	g.reshapeAll(ids, complete, g.reshapes, now)
}

// reshapeAll is given the textures that the journal lists between two counts, in order.
func (g *Group) reshapeAll(ids []uint32, complete bool, from, to uint64) {
	if g.reshapes != from {
		g.followTextures() // it has come from another tree
		return
	}
	g.reshapes = to
	if complete && g.Len() >= indexAbove {
		g.reshapeUsers(ids)
	} else {
		for slot := range uint32(len(g.Pose)) {
			if !complete || g.shows(slot, ids) || g.viewMayShow(slot, ids) {
				g.reshape(slot)
			}
		}
	}
	for _, nested := range g.Nested {
		nested.reshapeAll(ids, complete, from, to)
	}
}

func (g *Group) reshapeUsers(ids []uint32) {
	g.listUsers()
	for _, id := range ids {
		for _, slot := range g.users.byTexture[id] {
			if g.shows(slot, ids) {
				g.reshape(slot)
			}
		}
		delete(g.users.byTexture, id) // those that still show it have been restyled
	}
	for slot := range g.users.views.All() {
		if g.viewMayShow(slot, ids) {
			g.reshape(slot)
		}
	}
}

// listUsers brings the group's textureUsers up to date.
func (g *Group) listUsers() {
	if g.users == nil || g.users.room < 0 {
		g.users = &textureUsers{byTexture: map[uint32][]uint32{}, room: 3 * len(g.Pose)}
		g.users.restyled.Grow(len(g.Pose))
		g.users.restyled.AddRange(0, uint32(len(g.Pose)))
	}
	u := g.users
	u.views.Grow(len(g.Pose))
	for i, word := range g.Moved {
		u.note(i, word&g.Restyled[i])
	}
	for i, word := range u.restyled {
		for u.restyled[i] = 0; word != 0; word &= word - 1 {
			slot := uint32(i<<6 + bits.TrailingZeros64(word))
			u.room--
			u.views.Put(slot, g.Pose[slot].Kind == View)
			for id := range g.texturesOf(slot) {
				u.byTexture[id] = append(u.byTexture[id], slot)
			}
		}
	}
}

// texturesOf yields the IDs of a sprite's texture, or of all that the GPU chooses from for it.
func (g *Group) texturesOf(slot uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if p := g.Playback(slot); p != nil && p.Cycle != nil {
			for _, t := range p.Cycle.Steps {
				if !yield(texstate.ID(t)) {
					return
				}
			}
		} else if t := g.Links[slot].Texture; t != nil {
			yield(texstate.ID(t))
		}
	}
}

// shows reports whether a sprite has any of some textures, given in order.
func (g *Group) shows(slot uint32, ids []uint32) bool {
	for id := range g.texturesOf(slot) {
		if _, found := slices.BinarySearch(ids, id); found {
			return true
		}
	}
	return false
}

// viewMayShow is shows for a View. One that names no single texture may have any.
func (g *Group) viewMayShow(slot uint32, ids []uint32) bool {
	if g.Pose[slot].Kind != View {
		return false
	}
	view, ok := g.Node(slot).Content().(interface{ Texture() *texture.Texture })
	if !ok || view.Texture() == nil {
		return !ok
	}
	_, found := slices.BinarySearch(ids, texstate.ID(view.Texture()))
	return found
}

func (g *Group) reshape(slot uint32) {
	if playback := g.Playback(slot); playback != nil {
		playback.Player.Retime(g.Node(slot).Clock()) // its frames may no longer be alike
	}
	switch pose := &g.Pose[slot]; {
	case pose.Kind == View:
		if particles := g.Node(slot).Rare().Particles; particles != nil {
			particles.Remeasure()
		}
		g.Move(slot)
	case g.Links[slot].Texture != nil && pose.Flags&standsIn == 0:
		g.Restyle(slot)
		g.Node(slot).KeepSize()
	}
}

// KeepSize scales a sprite so that its texture has the width and height that were set, if any were.
func (n *Node) KeepSize() {
	size, t, pose := n.Rare().Size, n.Links().Texture, n.Pose()
	if t == nil {
		return
	}
	if size[0] != 0 {
		pose.ScaleX = FitScale(size[0], t.Width(), pose.ScaleX)
	}
	if size[1] != 0 {
		pose.ScaleY = FitScale(size[1], t.Height(), pose.ScaleY)
	}
}

// FitScale returns the scale, with the sign of the old one, that makes a length the wanted one.
func FitScale(wanted, length, old float32) float32 {
	scale := float32(1)
	if length != 0 {
		scale = wanted / length
	}
	if old < 0 {
		return -scale
	}
	return scale
}
