package record

import "github.com/warren2d/warren/internal/graph"

// groupedMember is a layer's member that is a group of its own. Its real ancestors may be in any
// group, and do not tell the layer when they hide it, so the layer asks in each frame.
type groupedMember struct {
	root  *graph.Node
	shown bool
}

// shownBeside reports whether a node is shown whenever a group of the same tree is.
func shownBeside(n *graph.Node, g *graph.Group) bool {
	for ; g != nil; g = g.Outer() {
		if n.ShownIn(g) {
			return true
		}
	}
	return false
}

// members walks a block of a layer. Members that are not in its tree are not drawn.
func (w *walker) members(nodes []*graph.Node) {
	b, g := w.built, w.r.group
	clear(b.groups)
	b.groups = b.groups[:0]
	for _, n := range nodes {
		shown := n.Store == &g.Store && n.ShownIn(g)
		if n.Rooted() != nil {
			shown = shownBeside(n, g)
			b.groups = append(b.groups, groupedMember{n, shown})
		}
		if shown {
			w.node(n)
		}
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
