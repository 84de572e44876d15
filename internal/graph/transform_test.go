package graph_test

import (
	"math"
	"testing"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/testkit/random"
)

// placement is a position, an angle and an alpha, worked out with no matrix.
type placement struct{ x, y, angle, alpha float64 }

// placedIn returns the item's placement relative to an ancestor, or to what is above its root for nil.
func (it *item) placedIn(ancestor *item) placement {
	if it == ancestor {
		return placement{alpha: 1}
	}
	p := it.parent.placedIn(ancestor)
	sin, cos := math.Sincos(p.angle)
	x, y := float64(it.position.X()), float64(it.position.Y())
	return placement{p.x + cos*x - sin*y, p.y + sin*x + cos*y, p.angle + float64(it.rotation), p.alpha * float64(it.alpha)}
}

func (p placement) matches(m graph.Matrix, alpha float32) bool {
	sin, cos := math.Sincos(p.angle)
	return max(math.Abs(m.A-cos), math.Abs(m.B-sin), math.Abs(m.C+sin), math.Abs(m.D-cos),
		math.Abs(m.TX-p.x), math.Abs(m.TY-p.y), math.Abs(float64(alpha)-p.alpha)) < 1e-3
}

// showAndUpdate does what a frame that has all of a group in view does.
func showAndUpdate(g *graph.Group, w *jobs.Worker) {
	g.Flush()
	for branch, space := range g.Spaces {
		if space == nil {
			continue
		}
		if branch != 0 {
			g.UpdateSpace(uint32(branch))
		}
		for slot := range g.Children(space).Slots() {
			if !g.Shown.Has(slot) {
				g.Show(slot)
			}
		}
		if space.Shown != g.Children(space).Len() {
			panic("a space has miscounted its shown children")
		}
	}
	g.Due.AddAll(g.Shown)
	g.Update(w)
	clear(g.Stale)
	clear(g.Displaced)
}

// What a group keeps from frame to frame must equal what is worked out anew.
func TestUpdateKeepsBranchesCurrent(t *testing.T) {
	system := jobs.New(1)
	random.Check(t, 40, func(rng random.Source) {
		f := newForest(rng)
		for range 100 {
			for range random.Pick(rng, 1, 1, 10) {
				f.edit()
			}
			for _, it := range f.items {
				if g := it.node().Rooted(); g != nil {
					showAndUpdate(g, system.Root())
				}
			}
			for _, it := range f.items {
				g := groupOf(it)
				if g == nil {
					continue
				}
				var got graph.Branch
				g.Resolve(it.node().Slot, &got)
				space := g.Spaces[got.Space]
				if want := it.placedIn(it.groupRoot()); !want.matches(graph.Widen(space.ToGroup.World.Mul(got.World)), space.Fade*got.Alpha) {
					t.Fatalf("node %d is at %+v, want %+v", it.id, got, want)
				}
			}
		}
	})
}

func TestContextsDownADeepTree(t *testing.T) {
	random.Check(t, 20, func(rng random.Source) {
		f := newForest(rng)
		for range 60 {
			parent := f.items[max(len(f.items)-rng.Between(1, 2), 0)]
			it := f.newItem(graph.Container)
			f.move(it)
			f.setGroup(it, rng.OneIn(8))
			f.insert(parent, it)
		}
		var descents graph.Descents
		for range 200 {
			it, ancestor := random.Pick(rng, f.items...), f.pick()
			got, found := descents.Descend(graph.Plain(graph.Identity), ancestor.node(), it.node())
			if found != ancestor.contains(it) {
				t.Fatalf("node %d is wrongly thought to be, or not to be, under node %d", it.id, ancestor.id)
			}
			if !found {
				continue
			}
			want := it.placedIn(ancestor)
			if !want.matches(got.Matrix, got.Alpha) || !want.matches(it.node().To(ancestor.node()), got.Alpha) {
				t.Fatalf("node %d is at %+v in node %d, want %+v", it.id, got, ancestor.id, want)
			}
		}
	})
}
