package record

import "github.com/warren2d/warren/internal/graph"

// groupedMember is a layer's member that is a group of its own. Its real ancestors may be in any
// group, and do not tell the layer when they hide it, so the layer asks in each frame while it is in view.
type groupedMember struct {
	root  *graph.Node
	shown bool
}

// shownBeside reports whether a group's root is drawn whenever another group is. For one in another
// tree that is up to the cameras which show it.
func shownBeside(n *graph.Node, g *graph.Group) bool {
	if !n.Rooted().InView() {
		return false
	}
	if n.Parent() != nil && n.Root() != g.Root.Root() {
		return inWorld(n)
	}
	for ; g != nil; g = g.Outer() {
		if n.ShownIn(g) {
			return true
		}
	}
	return false
}

// inWorld reports whether a camera may show a node.
func inWorld(n *graph.Node) bool {
	for n != nil && !n.Rare().IsWorld {
		n = n.Parent()
	}
	return n != nil
}

// members walks a block of a layer.
func (w *walker) members(nodes []*graph.Node, sorted bool) {
	b, g := w.built, w.r.group
	clear(b.groups)
	b.groups = b.groups[:0]
	for _, n := range nodes {
		if own := n.Rooted(); own != nil {
			if !own.InView() {
				continue // the layer will be told
			}
			shown := shownBeside(n, g)
			b.groups = append(b.groups, groupedMember{n, shown})
			if shown {
				w.nested(own)
			}
		} else if n.Store == &g.Store && g.Shown.Has(n.Slot) && n.ShownIn(g) {
			w.member(n.Slot, sorted)
		}
	}
}

func (w *walker) member(slot uint32, sorted bool) {
	if branch := w.r.group.Pose[slot].Branch; sorted && branch != 0 {
		w.unit(slot, &w.r.excerpts[branch])
	} else {
		w.node(slot)
	}
}

// CheckLayers marks the blocks of layers in which a member that is a group was shown or hidden. It
// reads other groups, so it runs before any is recorded.
func (r *Recorder) CheckLayers() {
	g := r.group
	for slot := range g.Layers.All() {
		for _, block := range g.Links[slot].Rare.Members.Blocks() {
			b, ok := block.Built.(*built)
			for i := 0; ok && !block.Dirty && i < len(b.groups); i++ {
				if member := b.groups[i]; member.shown != shownBeside(member.root, g) {
					block.Dirty, g.Reordered = true, true
				}
			}
		}
	}
}
