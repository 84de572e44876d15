package graph_test

import (
	"math"
	"testing"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/testkit/random"
)

// The sizes and shares reach each way of sorting: moving a few, comparing, and the radix sort.
func TestEveryWayOfSortingIsAStableSort(t *testing.T) {
	negativeZero, infinity := float32(math.Copysign(0, -1)), float32(math.Inf(1))
	random.Check(t, 60, func(rng random.Source) {
		f := newForest(rng)
		root := f.items[0]
		for range random.Pick(rng, 3, 200, 2000) {
			f.insert(root, f.newItem(graph.Sprite))
		}
		root.node().Links().Children.SetSortable(true)
		for range 12 {
			for range random.Pick(rng, 1, 4, 40, len(root.children)) {
				z := random.Pick(rng, float32(rng.Between(-2, 2)), rng.Float(-1e4, 1e4), negativeZero, infinity, -infinity)
				f.setZ(random.Pick(rng, root.children...), z)
			}
			if rng.OneIn(2) {
				f.insert(root, f.newItem(graph.Sprite))
				f.insert(root, random.Pick(rng, root.children...))
				f.destroy(random.Pick(rng, root.children...))
			}
			root.node().Rooted().Sort(&f.sorter)
			sortByZ(root.children)
			checkList(t, root.node().Links().Children, root.children)
		}
	})
}

// shown reports whether nothing hides the item below its group's root.
func (it *item) shown() bool { return it.isGroup || !it.hidden && it.parent.shown() }

// A list that waits to be sorted must be found again after it has changed groups or been hidden.
func TestAGroupSortsEveryListThatItShows(t *testing.T) {
	random.Check(t, 40, func(rng random.Source) {
		f := newForest(rng)
		for range 40 {
			for range 10 {
				f.edit()
			}
			for _, it := range f.items {
				if it.isGroup {
					it.node().Rooted().Sort(&f.sorter)
				}
				if it.sortable && it.groupRoot() != nil && it.shown() {
					sortByZ(it.children)
				}
			}
			f.check(t)
		}
	})
}
