package scene

import (
	"fmt"
	"iter"
	"slices"

	"github.com/warren2d/warren/internal/graph"
)

// Parent returns the node's parent, or nil. Its Self is the value that it was added as.
func (c *Container) Parent() *Container {
	if parent := outer(c.node().Parent()); parent != nil {
		return parent.Base()
	}
	return nil
}

// ChildCount returns the number of children.
func (c *Container) ChildCount() int { return c.node().Links().Children.Len() }

// Children yields the children as they are now, back to front. The loop may change the tree.
func (c *Container) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) { each(c.node().Links().Children, yield) }
}

func each(list *graph.List, yield func(Node) bool) {
	var few [64]*graph.Node // most lists need no allocation
	nodes := slices.Grow(few[:0], list.Len())
	for n := range list.All() {
		nodes = append(nodes, n)
	}
	for _, n := range nodes {
		if !n.Destroyed() && !yield(outer(n)) {
			return
		}
	}
}

// ChildAt returns the child at an index.
func (c *Container) ChildAt(index int) Node {
	checkIndex(index, c.ChildCount()-1)
	return outer(c.node().Links().Children.At(index))
}

// ChildIndex returns the index of a child, or -1 if it is not one.
func (c *Container) ChildIndex(child Node) int {
	if n := handle(child); n.Parent() == c.node() {
		return c.node().Links().Children.Index(n)
	}
	return -1
}

func checkIndex(index, last int) {
	if last < 0 {
		panic(fmt.Sprintf("scene: there is no child %d in an empty container", index))
	}
	if index < 0 || index > last {
		panic(fmt.Sprintf("scene: child index %d is outside 0..%d", index, last))
	}
}

func (c *Container) checkChild(child Node) *graph.Node {
	n, parent := handle(child), c.node()
	switch {
	case parent.Under(n):
		panic("scene: adding a node to itself, its descendant, its mask or its world would make a cycle")
	case parent.Pose().Kind == graph.Layer:
		panic("scene: a render layer has no children; use Attach")
	}
	return n
}

func (c *Container) ownChild(child Node) *graph.Node {
	n := handle(child)
	if n.Parent() != c.node() {
		panic("scene: the node is not a child of this container")
	}
	return n
}

// others counts the children besides n.
func (c *Container) others(n *graph.Node) int {
	if n.Parent() == c.node() {
		return c.ChildCount() - 1
	}
	return c.ChildCount()
}

// AddChild appends children, taking each from its old parent. The last is drawn on top.
func (c *Container) AddChild(children ...Node) {
	for _, child := range children {
		c.checkChild(child)
	}
	for _, child := range children {
		n := adopt(child)
		if n.Store.Z[n.Slot] != 0 && n.Parent() != c.node() {
			c.SetSortableChildren(true)
		}
		c.node().Insert(c.others(n), n)
	}
}

// AddChildAt puts a node, new or already a child, at an index.
func (c *Container) AddChildAt(child Node, index int) {
	n := c.checkChild(child)
	checkIndex(index, c.ChildCount())
	c.node().Insert(min(index, c.others(n)), adopt(child))
}

// ReparentChild appends a child, and changes its transform so that it stays where it is.
func (c *Container) ReparentChild(child Node) {
	n := c.checkChild(child)
	if n.Parent() != c.node() {
		if m := n.To(c.node()).Affine(); m.Finite() {
			child.Base().SetTransform(m)
		}
	}
	c.node().Insert(c.others(n), adopt(child))
}

// SwapChildren exchanges the places of two children.
func (c *Container) SwapChildren(a, b Node) {
	first, second := c.ownChild(a), c.ownChild(b)
	c.node().Links().Children.Swap(first, second)
}

// RemoveChild removes children, and passes over nodes that are not. They can be added again.
func (c *Container) RemoveChild(children ...Node) {
	for _, child := range children {
		if n := handle(child); n.Parent() == c.node() {
			n.Detach()
		}
	}
}

// RemoveChildren removes every child.
func (c *Container) RemoveChildren() { c.node().DetachChildren() }

// RemoveFromParent removes the node from its parent, if it has one.
func (c *Container) RemoveFromParent() { c.node().Detach() }

// Find returns the first descendant with a label, children before their descendants, or nil.
func (c *Container) Find(label string) Node {
	for n := range c.FindAll(label) {
		return n
	}
	return nil
}

// FindAll yields the descendants with a label. The loop must not add, remove or reorder nodes.
func (c *Container) FindAll(label string) iter.Seq[Node] {
	return func(yield func(Node) bool) { find(c.node(), label, yield) }
}

func find(n *graph.Node, label string, yield func(Node) bool) bool {
	children := n.Links().Children
	for child := range children.All() {
		if child.Rare().Label == label && !yield(outer(child)) {
			return false
		}
	}
	for child := range children.All() {
		if !find(child, label, yield) {
			return false
		}
	}
	return true
}

// ZIndex returns the node's z-index.
func (c *Container) ZIndex() float32 {
	n := c.node()
	return n.Store.Z[n.Slot]
}

// SetZIndex orders the node among its siblings, higher on top, and makes its parent sortable.
func (c *Container) SetZIndex(z float32) { c.node().SetZ(z) }

// sorted returns the list that the node's sorting applies to.
func (c *Container) sorted() *graph.List {
	if members := c.node().Rare().Members; members != nil {
		return members
	}
	return c.node().EditChildren()
}

// SortableChildren reports whether the children are kept in order of z-index.
func (c *Container) SortableChildren() bool { return c.sorted().Sortable }

// SetSortableChildren keeps the children, or a layer's members, in order of z-index. They are
// sorted when a frame is rendered, and ties keep their order.
func (c *Container) SetSortableChildren(on bool) { c.sorted().SetSortable(on) }

// SortChildren sorts a sortable container now, instead of at the next frame.
func (c *Container) SortChildren() { c.sorted().Sort(new(graph.Sorter)) }
