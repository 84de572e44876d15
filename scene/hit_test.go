package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
)

func listening[N scene.Node](n N) N {
	n.Base().On(scene.Click, func(*scene.Event) {})
	return n
}

func expectHit(t *testing.T, root scene.Node, x, y float32, want string) {
	t.Helper()
	got := ""
	if n := scene.NewEventSystem(root).HitTest(mgl32.Vec2{x, y}); n != nil {
		got = n.Base().Label()
	}
	if got != want {
		t.Errorf("(%v, %v) hits %q, want %q", x, y, got, want)
	}
}

func TestHitsRespectMasksAndLayers(t *testing.T) {
	item, mask := listening(hitBox("item", 0, 0, 100, 100)), hitBox("", 0, 0, 10, 10)
	list, layer := scene.NewContainer(item), scene.NewRenderLayer()
	root := scene.NewContainer(listening(hitBox("back", 0, 0, 100, 100)), list, mask, layer)
	list.SetMask(mask)
	expectHit(t, root, 5, 5, "item")
	expectHit(t, root, 50, 5, "back")
	list.SetMaskOptions(scene.MaskOptions{Inverse: true})
	expectHit(t, root, 5, 5, "back")
	expectHit(t, root, 50, 5, "item")
	layer.Attach(item) // and so out from under the mask
	expectHit(t, root, 5, 5, "item")
	layer.RemoveFromParent()
	expectHit(t, root, 50, 5, "back")
}

func TestHitAreas(t *testing.T) {
	panel := listening(scene.NewContainer(listening(hitBox("child", 0, 0, 100, 5))))
	panel.SetLabel("panel")
	panel.SetHitArea(scene.HitFunc(func(p mgl32.Vec2) bool { return p.Len() < 20 }))
	expectHit(t, panel, -10, 0, "panel")
	expectHit(t, panel, 10, 1, "child")
	expectHit(t, panel, 50, 1, "")
	panel.SetScale(0, 1)
	expectHit(t, panel, 0, 1, "")
}

func TestHitsThroughCameras(t *testing.T) {
	world := scene.NewContainer(listening(hitBox("tree", 1000, 0, 500, 10)))
	camera := scene.NewCamera(world, geom.R(0, 0, 100, 100))
	camera.SetLabel("camera")
	camera.LookAt(1000, 0)
	root := scene.NewContainer(listening(hitBox("back", 0, 0, 200, 200)), camera, listening(hitBox("hud", 90, 0, 10, 100)))
	expectHit(t, root, 55, 55, "tree")
	expectHit(t, root, 45, 55, "back")
	expectHit(t, root, 95, 55, "hud")
	expectHit(t, root, 105, 55, "back")
	listening(camera)
	expectHit(t, root, 55, 55, "tree")
	expectHit(t, root, 45, 55, "camera")
}

// countedView counts the times that it is measured.
type countedView struct {
	scene.Container
	visits *int
}

func (v *countedView) ContentBounds() geom.Rect { *v.visits++; return geom.R(0, 0, 10, 10) }

func TestNodesThatDoNotListenAreNotVisited(t *testing.T) {
	root, visits := scene.NewContainer(listening(hitBox("button", 0, 0, 10, 10))), 0
	for range 100 {
		v := &countedView{visits: &visits}
		scene.InitView(v)
		root.AddChild(v)
	}
	expectHit(t, root, 5, 5, "button")
	listening(root).SetHitArea(geom.R(0, 0, 800, 600))
	expectHit(t, root, 5, 5, "button")
	if visits != 0 {
		t.Errorf("%d visits", visits)
	}
	root.SetHitArea(nil)
	expectHit(t, root, 5, 5, "")
	if visits != 100 {
		t.Errorf("%d visits to the content of a listening node", visits)
	}
}

func TestHitsEqualAWalkInDrawOrder(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		root, layer := scene.NewContainer(), scene.NewRenderLayer()
		root.AddChild(layer)
		layer.SetZIndex(float32(rng.Between(0, 2)))
		nodes, listens := []*scene.Container{root}, map[*scene.Container]bool{}
		for i := range rng.Between(1, 20) {
			n := hitBox(fmt.Sprint(i), float32(rng.Between(-1, 1))/2, 0, 1, 1).Base()
			random.Pick(rng, nodes...).AddChild(n)
			nodes = append(nodes, n)
			n.SetZIndex(float32(rng.Between(0, 2)))
			n.SetVisible(!rng.OneIn(12))
			n.SetPointerEvents(!rng.OneIn(12))
			n.SetRenderGroup(rng.OneIn(5))
			listens[n] = rng.OneIn(2)
			if listens[n] {
				listening(n)
			}
			if rng.OneIn(5) {
				layer.Attach(n)
			}
		}
		at := mgl32.Vec2{0.25, 0.5}
		got := scene.NewEventSystem(root).HitTest(at)

		var want *scene.Container
		var draw func(n *scene.Container)
		draw = func(n *scene.Container) {
			var owner *scene.Container
			for up := n; up != nil; up = up.Parent() {
				if !up.Visible() || !up.PointerEvents() {
					return
				}
				if owner == nil && listens[up] {
					owner = up
				}
			}
			if owner != nil && geom.R(0, 0, 1, 1).Contains(n.ToLocal(at)) {
				want = owner
			}
			n.SortChildren()
			inside := slices.DeleteFunc(slices.Collect(n.Children()), func(c scene.Node) bool { return c.Base().Layer() != nil })
			if n == layer.Base() {
				inside = slices.Collect(layer.Members())
			}
			for _, child := range inside {
				draw(child.Base())
			}
		}
		draw(root)
		if (got == nil) != (want == nil) || got != nil && got.Base() != want {
			t.Fatalf("hit %v, want %v", got, want)
		}
	})
}

func BenchmarkHitTest(b *testing.B) {
	root := scene.NewContainer()
	for i := range 100_000 {
		s := hitBox("", float32(i%800), float32(i/800), 8, 8)
		root.AddChild(s)
		if i%1000 == 0 {
			listening(s)
		}
	}
	events := scene.NewEventSystem(root)
	events.HitTest(mgl32.Vec2{}) // makes the root a group, as a first frame would
	for b.Loop() {
		events.HitTest(mgl32.Vec2{4, 4})
	}
}
