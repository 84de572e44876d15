package graph_test

import (
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/testkit/random"
)

// Fields move between stores whenever a node changes groups. None may be lost, and no slot shared or leaked.
func TestStorageFollowsAModel(t *testing.T) {
	random.Check(t, 40, func(rng random.Source) {
		f := newForest(rng)
		for range 250 {
			f.edit()
			f.check(t)
		}
	})
}

func (f *forest) check(t *testing.T) {
	t.Helper()
	held, nested, watched := map[*item]int{}, map[*item]int{}, map[*item]int{}
	for _, it := range f.items {
		it.checkFields(t)
		it.checkGroup(t)
		checkList(t, it.node().Links().Children, it.children)
		checkList(t, it.node().Rare().Members, it.members)
		held[it.groupRoot()]++
		if it.isGroup {
			nested[it.parent.groupRoot()]++
		}
		if it.watched {
			watched[it.groupRoot()]++
		}
	}
	for _, it := range f.items {
		g := it.node().Rooted()
		if g != nil && (g.Len() != held[it]+nested[it] || len(g.Nested) != nested[it] || g.Callbacks.Len != watched[it]) {
			t.Fatalf("group %d has %d nodes, %d groups and %d callbacks; want %d, %d and %d",
				it.id, g.Len(), len(g.Nested), g.Callbacks.Len, held[it], nested[it], watched[it])
		}
	}
}

func nodeOrNil(it *item) *graph.Node {
	if it == nil {
		return nil
	}
	return it.node()
}

func (it *item) checkFields(t *testing.T) {
	n := it.node()
	if !n.Live() || n.Store.Node(n.Slot) != n {
		t.Fatalf("the slot of node %d is not its own", it.id)
	}
	if n.Store.Position[n.Slot] != it.position || n.Store.Z[n.Slot] != it.z || n.Pose().Rotation != it.rotation ||
		n.Pose().Alpha != it.alpha || n.Rare().Label != it.label || n.Has(graph.Hidden) != it.hidden {
		t.Fatalf("node %d has lost a field: its pose is %+v", it.id, *n.Pose())
	}
	if n.Parent() != nodeOrNil(it.parent) || n.Layer() != nodeOrNil(it.layer) || n.Has(graph.Layered) != (it.layer != nil) {
		t.Fatalf("node %d has the wrong parent or layer", it.id)
	}
}

func groupOf(it *item) *graph.Group {
	root := it.groupRoot()
	if root == nil {
		return nil
	}
	return root.node().Rooted()
}

func (it *item) checkGroup(t *testing.T) {
	n, g := it.node(), groupOf(it)
	if n.Store.Group != g || (n.Rooted() != nil) != it.isGroup {
		t.Fatalf("node %d is stored in the wrong group", it.id)
	}
	if g == nil {
		return
	}
	if g.Callbacks.Contains(n.Slot) != it.watched || g.Layers.Contains(n.Slot) != it.isLayer {
		t.Fatalf("the group watches node %d wrongly", it.id)
	}
	outer := groupOf(it.parent)
	if it.isGroup && (g.Outer() != outer || outer != nil && !slices.Contains(outer.Nested, g)) {
		t.Fatalf("group %d is nested in the wrong one", it.id)
	}
}

func checkList(t *testing.T, list *graph.List, want []*item) {
	if list.Len() != len(want) {
		t.Fatalf("a list has %d nodes, want %d", list.Len(), len(want))
	}
	i := 0
	for n := range list.All() {
		if n != want[i].node() {
			t.Fatalf("node %d is at %d, want node %d", itemOf(n).id, i, want[i].id)
		}
		i++
	}
	if i != len(want) {
		t.Fatalf("a list of %d nodes yields %d", len(want), i)
	}
	// Not every place is asked for, so that blocks are numbered in all states.
	for i := len(want) / 3; i < len(want); i += 1 + len(want)/3 {
		if list.Index(want[i].node()) != i || list.At(i) != want[i].node() {
			t.Fatalf("node %d is not found at %d", want[i].id, i)
		}
	}
}

func TestGatherFindsTheWatchedNodesOfASubtree(t *testing.T) {
	random.Check(t, 40, func(rng random.Source) {
		f := newForest(rng)
		for range 300 {
			f.edit()
			top := f.pick()
			if top.groupRoot() == nil {
				continue
			}
			found := map[*graph.Rare]int{}
			var v graph.Visit
			v.Gather(top.node(), graph.HasCallbacks)
			for _, part := range v.Parts {
				for _, rare := range part.AppendRare(nil, &part.Group.Callbacks) {
					found[rare]++
				}
			}
			want := 0
			for _, it := range f.items {
				if it.watched && top.contains(it) {
					want++
					if found[it.node().Rare()] != 1 {
						t.Fatalf("node %d is found %d times", it.id, found[it.node().Rare()])
					}
				}
			}
			if len(found) != want {
				t.Fatalf("%d nodes are found, want %d", len(found), want)
			}
		}
		f.check(t)
	})
}

func TestUnderFindsEveryCycle(t *testing.T) {
	random.Check(t, 40, func(rng random.Source) {
		f := newForest(rng)
		for range 400 {
			f.edit()
			a, b := f.pick(), f.pick()
			if a.layer != nil && rng.OneIn(2) {
				b = a.layer
			}
			if a.node().Under(b.node()) != b.draws(a) || b.node().Contains(a.node()) != b.contains(a) {
				t.Fatalf("node %d is wrongly thought to be, or not to be, under node %d", a.id, b.id)
			}
		}
	})
}

func TestDestroyEndsEachNodeOnce(t *testing.T) {
	f := newForest(random.New(1))
	root, ended := f.items[0], map[*item]int{}
	for range 200 {
		it := f.newItem(graph.Container)
		it.node().EditRare().OnDestroy.Add(func() { ended[it]++ })
		f.setGroup(it, f.rng.OneIn(5))
		f.insert(f.items[f.rng.IntN(len(f.items)-1)], it)
	}
	all := slices.Clone(f.items[1:])
	for len(root.children) > 0 {
		f.destroy(root.children[0])
	}
	for _, it := range all {
		if ended[it] != 1 || !it.node().Destroyed() || it.node().Live() {
			t.Fatalf("node %d was ended %d times", it.id, ended[it])
		}
	}
	f.check(t)
}

func TestChurnLeavesNoWaste(t *testing.T) {
	f := newForest(random.New(1))
	root := f.items[0]
	for range 10000 {
		f.insert(root, f.newItem(graph.Sprite))
	}
	g := root.node().Rooted()
	slots := len(g.Pose)
	for range 3000 {
		f.destroy(random.Pick(f.rng, root.children...))
		f.insert(root, f.newItem(graph.Sprite))
	}
	if len(g.Pose) != slots || g.Wasteful() {
		t.Errorf("steady churn took the group from %d slots to %d", slots, len(g.Pose))
	}

	for _, it := range root.children {
		if it.id%20 != 0 {
			it.node().Destroy()
			it.destroyed = true
		}
	}
	isDestroyed := func(it *item) bool { return it.destroyed }
	root.children, f.items = slices.DeleteFunc(root.children, isDestroyed), slices.DeleteFunc(f.items, isDestroyed)
	if blocks := len(root.node().Links().Children.Blocks()); blocks > len(root.children)/16 {
		t.Errorf("%d children are left in %d blocks", len(root.children), blocks)
	}
	if !g.Wasteful() {
		t.Fatal("a group that is nearly empty is not wasteful")
	}
	g = g.Compact()
	if len(g.Pose) != len(f.items) {
		t.Errorf("%d nodes were compacted into %d slots", len(f.items), len(g.Pose))
	}
	f.check(t)
}
