package scene

import (
	"iter"

	"github.com/warren2d/warren/internal/graph"
)

// RenderLayer draws nodes at its own place in the tree, while they keep the transform, colour and
// visibility of their real parents. A health bar can follow its owner and still be drawn above
// everything. SetSortableChildren orders the members by z-index.
type RenderLayer struct{ Container }

// NewRenderLayer returns an empty layer.
func NewRenderLayer() *RenderLayer {
	l := new(RenderLayer)
	l.layer()
	return l
}

func (l *RenderLayer) layer() *graph.Node {
	n := l.become(l, graph.Layer)
	if r := n.EditRare(); r.Members == nil {
		r.Members = graph.NewList(n, true)
		n.Rewatch()
	}
	return n
}

// Attach has the layer draw nodes, after its other members. A node leaves its layer when it leaves
// its parent. One that lies in another render group than the layer takes a draw of its own.
func (l *RenderLayer) Attach(nodes ...Node) {
	layer := l.layer()
	for _, node := range nodes {
		if layer.Under(handle(node)) {
			panic("scene: attaching a node to a layer inside it would make a cycle")
		}
	}
	for _, node := range nodes {
		layer.Attach(adopt(node))
	}
}

// Detach has members drawn by their parents again, and passes over other nodes.
func (l *RenderLayer) Detach(nodes ...Node) {
	for _, node := range nodes {
		if n := handle(node); n.Layer() == l.layer() {
			n.LeaveLayer()
		}
	}
}

// DetachAll empties the layer.
func (l *RenderLayer) DetachAll() { l.layer().DetachMembers() }

// Members yields the attached nodes as they are now, back to front.
func (l *RenderLayer) Members() iter.Seq[Node] {
	return func(yield func(Node) bool) { each(l.layer().Rare().Members, yield) }
}

// Layer returns the layer that the node is attached to, or nil.
func (c *Container) Layer() *RenderLayer {
	if layer := c.node().Layer(); layer != nil {
		return layer.Inner().(*RenderLayer)
	}
	return nil
}
