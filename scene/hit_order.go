package scene

import "github.com/warren2d/warren/internal/graph"

// lifted reports whether a node of a camera's world is drawn by a layer outside it.
func lifted(n *graph.Node) bool { return n.Has(graph.Layered) && n.Layer().Root() != n.Root() }

// drawnIn returns the layer of its own tree that draws a node, or else its parent.
func drawnIn(n *graph.Node) *graph.Node {
	if n.Has(graph.Layered) && !lifted(n) {
		return n.Layer()
	}
	return n.Parent()
}

// drawnAfter reports whether a is drawn over b. Both are drawn under the root being searched.
func (k *picker) drawnAfter(a, b *graph.Node) bool {
	depth := func(n *graph.Node) (d int, onTop bool) {
		for root := k.worlds[len(k.worlds)-1]; n != root; n = drawnIn(n) {
			d, onTop = d+1, onTop || lifted(n)
		}
		return d, onTop
	}
	depthA, topA := depth(a)
	depthB, topB := depth(b)
	if topA != topB {
		return topA
	}
	deeper := depthA - depthB
	for range deeper {
		a = drawnIn(a)
	}
	for range -deeper {
		b = drawnIn(b)
	}
	if a == b {
		return deeper > 0
	}
	for drawnIn(a) != drawnIn(b) {
		a, b = drawnIn(a), drawnIn(b)
	}
	siblings := drawnIn(a).Rare().Members
	if siblings == nil {
		siblings = drawnIn(a).Links().Children
	}
	siblings.Sort(&k.sorter) // a z-index may have changed since the last frame
	return siblings.Index(a) > siblings.Index(b)
}
