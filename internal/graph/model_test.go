package graph_test

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/testkit/random"
)

// item is a node, with a plain copy of all that its store should hold.
type item struct {
	graph.Handle
	id int

	parent, layer     *item
	children, members []*item
	position          mgl32.Vec2
	z, rotation       float32
	alpha             float32
	label             string

	isLayer, isGroup, sortable, hidden, watched, destroyed bool
}

func (it *item) node() *graph.Node { return graph.Of(it) }

func itemOf(n *graph.Node) *item { return n.Links().Self.(*item) }

func (it *item) contains(other *item) bool {
	return other != nil && (other == it || it.contains(other.parent))
}

// draws is contains that also follows layers.
func (it *item) draws(other *item) bool {
	return other != nil && (other == it || it.draws(other.parent) || it.draws(other.layer))
}

// groupRoot returns the nearest group's root at or above the item, or nil.
func (it *item) groupRoot() *item {
	if it == nil || it.isGroup {
		return it
	}
	return it.parent.groupRoot()
}

func (it *item) leaveLayer() {
	if it.layer != nil {
		it.layer.members = without(it.layer.members, it)
		it.layer = nil
	}
}

func (it *item) leaveParent() {
	if it.parent != nil {
		it.parent.children = without(it.parent.children, it)
		it.parent = nil
	}
}

func (it *item) markDestroyed() {
	it.destroyed = true
	it.leaveLayer()
	for _, member := range it.members {
		member.layer = nil
	}
	it.members = nil
	for _, child := range it.children {
		child.markDestroyed()
	}
}

func without(list []*item, it *item) []*item {
	return slices.DeleteFunc(list, func(other *item) bool { return other == it })
}

func sortByZ(list []*item) {
	slices.SortStableFunc(list, func(a, b *item) int { return cmp.Compare(a.z, b.z) })
}

// forest is some trees under random edits, each of which is made to the nodes and to their copies.
type forest struct {
	rng    random.Source
	items  []*item // those that are not destroyed
	made   int
	sorter graph.Sorter
}

func newForest(rng random.Source) *forest {
	f := &forest{rng: rng}
	f.setGroup(f.newItem(graph.Container), true)
	return f
}

func (f *forest) newItem(kind graph.Kind) *item {
	it := &item{id: f.made, alpha: 1, isLayer: kind == graph.Layer}
	f.made++
	it.node().Init(it, kind)
	if it.isLayer {
		it.node().EditRare().Members = graph.NewList(it.node(), true)
	}
	f.items = append(f.items, it)
	return it
}

// pick favours the oldest items, which so become large and deep.
func (f *forest) pick() *item {
	if f.rng.OneIn(3) {
		return f.items[f.rng.IntN(min(len(f.items), 6))]
	}
	return random.Pick(f.rng, f.items...)
}

func (f *forest) insert(parent, child *item) {
	if parent.isLayer || child.draws(parent) || child == f.items[0] {
		return
	}
	if child.parent != nil && child.parent != parent {
		child.leaveLayer()
	}
	child.leaveParent()
	index := min(f.rng.Between(0, 2*len(parent.children)), len(parent.children))
	parent.node().Insert(index, child.node())
	child.parent, parent.children = parent, slices.Insert(parent.children, index, child)
}

func (f *forest) setGroup(it *item, on bool) {
	if on {
		it.node().MakeGroup().Asked = true
	} else if it.isGroup {
		it.node().Rooted().Asked = false
		it.node().Rooted().Dissolve()
	}
	it.isGroup = on
}

func (f *forest) setZ(it *item, z float32) {
	it.node().SetZ(z)
	if z != it.z && it.parent != nil {
		it.parent.sortable = true
	}
	it.z = z
}

func (f *forest) move(it *item) {
	it.position = mgl32.Vec2{f.rng.Float(-9, 9), f.rng.Float(-9, 9)}
	it.rotation, it.alpha = random.Pick(f.rng, 0, f.rng.Float(-3, 3)), random.Pick(f.rng, 1, f.rng.Float(0.5, 1))
	n := it.node()
	n.Store.Position[n.Slot] = it.position
	n.Pose().Rotation, n.Pose().Alpha = it.rotation, it.alpha
	n.Store.Move(n.Slot)
}

func (f *forest) destroy(it *item) {
	it.node().Destroy()
	it.leaveParent()
	it.markDestroyed()
	f.items = slices.DeleteFunc(f.items, func(other *item) bool { return other.destroyed })
}

// edit makes one random edit. The first item stays a group with no parent.
func (f *forest) edit() {
	it := f.pick()
	switch roll := f.rng.IntN(20); {
	case roll < 4:
		child := f.newItem(random.Pick(f.rng, graph.Container, graph.Sprite, graph.Sprite, graph.Layer))
		f.move(child)
		f.insert(it, child)
	case roll < 5 && f.made < 1500:
		for range random.Pick(f.rng, 5, 40, 300) { // past the sizes of a span and of a block
			f.insert(it, f.newItem(graph.Sprite))
		}
	case roll < 9:
		f.editFields(it)
	case roll < 11:
		f.editChildren(it)
	case it != f.items[0]:
		f.editPlace(it)
	}
}

func (f *forest) editFields(it *item) {
	n := it.node()
	switch f.rng.IntN(7) {
	case 0:
		it.label = random.Pick(f.rng, "", "a", "b")
		n.EditRare().Label = it.label
	case 1:
		it.hidden = !it.hidden && it != f.items[0]
		n.SetUnseen(graph.Hidden, it.hidden)
	case 2:
		it.watched = !it.watched
		n.EditRare().OnRender = nil
		if it.watched {
			n.EditRare().OnRender = func() {}
		}
		n.Rewatch()
	case 3, 4:
		f.setZ(it, float32(f.rng.Between(-2, 3)))
	default:
		f.move(it)
	}
}

func (f *forest) editChildren(it *item) {
	if len(it.children) == 0 {
		return
	}
	list := it.node().Links().Children
	switch f.rng.IntN(6) {
	case 0:
		it.node().DetachChildren()
		for _, child := range it.children {
			child.parent = nil
			child.leaveLayer()
		}
		it.children = nil
	case 1:
		a, b := f.rng.IntN(len(it.children)), f.rng.IntN(len(it.children))
		list.Swap(it.children[a].node(), it.children[b].node())
		it.children[a], it.children[b] = it.children[b], it.children[a]
	case 2:
		it.sortable = !it.sortable
		list.SetSortable(it.sortable)
	case 3:
		list.Sort(&f.sorter)
		if it.sortable {
			sortByZ(it.children)
		}
	default:
		for _, child := range slices.Clone(it.children) {
			if !f.rng.OneIn(4) {
				f.destroy(child)
			}
		}
	}
}

func (f *forest) editPlace(it *item) {
	n := it.node()
	switch f.rng.IntN(10) {
	case 0:
		n.Detach()
		if it.parent != nil {
			it.leaveLayer()
		}
		it.leaveParent()
	case 1:
		f.destroy(it)
	case 2, 3:
		f.setGroup(it, !it.isGroup)
	case 4:
		if it.isGroup {
			n.Rooted().Compact()
		}
	case 5, 6:
		f.attach(it)
	case 7:
		n.LeaveLayer()
		it.leaveLayer()
	default:
		f.insert(f.pick(), it)
	}
}

func (f *forest) attach(it *item) {
	first := slices.IndexFunc(f.items, func(layer *item) bool { return layer.isLayer && f.rng.OneIn(2) })
	if first < 0 {
		return
	}
	layer := f.items[first]
	switch {
	case f.rng.OneIn(8):
		layer.node().DetachMembers()
		for _, member := range layer.members {
			member.layer = nil
		}
		layer.members = nil
	case it.layer != layer && !it.draws(layer):
		layer.node().Attach(it.node())
		it.leaveLayer()
		it.layer, layer.members = layer, append(layer.members, it)
	}
}
