package graph

import (
	"math"
	"slices"
)

// Under reports whether drawing other involves drawing the node, so that putting other below the
// node would make a cycle. Unless other is small it climbs from the node, and searches down only for
// masks and worlds.
func (n *Node) Under(other *Node) bool {
	if other.Links().Children.Len() == 0 && other.Pose().Kind != Layer && other.Pose().Kind != Camera && !other.Has(HasEffects) {
		return n == other
	}
	if other.search(n, 16) >= 0 {
		return false
	}
	var layers []*Node // each is climbed from once
	for next := 0; ; next++ {
		for ; n != nil; n = n.Parent() {
			if n == other || (n.Has(Masking) || n.Rare().IsWorld) && other.Needs(n) {
				return true
			}
			if n.Has(Layered) && !slices.Contains(layers, n.Layer()) {
				layers = append(layers, n.Layer())
			}
		}
		if next == len(layers) {
			return false
		}
		n = layers[next]
	}
}

// Needs reports whether drawing the node involves drawing other, through children, masks, layers
// or cameras.
func (n *Node) Needs(other *Node) bool { return n.search(other, math.MaxInt) < 0 }

// search is Needs with a budget of nodes to visit. It returns what is left, which is negative if it
// found other or ran out.
func (n *Node) search(other *Node, budget int) int {
	if n == other {
		return -1
	}
	budget--
	for _, needed := range [...]*Node{n.Mask(), n.World()} {
		if needed != nil && budget >= 0 {
			budget = needed.search(other, budget)
		}
	}
	for _, list := range [...]*List{n.Links().Children, n.Rare().Members} {
		for child := range list.All() {
			if budget < 0 {
				return budget
			}
			budget = child.search(other, budget)
		}
	}
	return budget
}
