package scene_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Long lists are kept in blocks and sorted in two ways. A plain slice is the model of both.
func TestChildrenBehaveLikeASlice(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		parent := scene.NewContainer()
		parent.SetRenderGroup(rng.OneIn(2))
		parent.SetSortableChildren(true)
		var model []scene.Node
		add := func(at int) {
			child := scene.NewSprite(nil)
			child.SetZIndex(float32(len(model) * 7 % 5))
			parent.AddChildAt(child, at)
			model = slices.Insert(model, at, scene.Node(child))
		}
		for range random.Pick(rng, 1, 130, 700) {
			add(len(model))
		}
		index := func() int { return rng.Between(0, len(model)-1) }
		edits := []func(){
			func() { // add
				for at, n := index(), rng.Between(1, 80); n > 0; n-- {
					add(at)
				}
			},
			func() { // remove
				at := index()
				end := min(at+rng.Between(1, 150), len(model)-1)
				parent.RemoveChild(model[at:end]...)
				model = slices.Delete(model, at, end)
			},
			func() { // move
				from, to := index(), index()
				child := model[from]
				parent.AddChildAt(child, to)
				model = slices.Insert(slices.Delete(model, from, from+1), to, child)
			},
			func() { // swap
				a, b := index(), index()
				parent.SwapChildren(model[a], model[b])
				model[a], model[b] = model[b], model[a]
			},
			func() { // z
				model[index()].Base().SetZIndex(float32(rng.Between(-3, 6)))
			},
			func() { // sort
				parent.SortChildren()
				slices.SortStableFunc(model, func(a, b scene.Node) int { return cmp.Compare(a.Base().ZIndex(), b.Base().ZIndex()) })
			},
		}
		for range 40 {
			random.Pick(rng, edits...)()
			if !slices.Equal(slices.Collect(parent.Children()), model) {
				t.Fatal("the children differ from the model")
			}
			if i := index(); parent.ChildAt(i) != model[i] || parent.ChildIndex(model[i]) != i {
				t.Fatalf("child %d is not where it says", i)
			}
		}
	})
}

func TestMisusePanicsAndChangesNothing(t *testing.T) {
	leaf, spare, dead, layer := scene.NewContainer(), scene.NewContainer(), scene.NewContainer(), scene.NewRenderLayer()
	middle := scene.NewContainer(leaf, layer)
	root := scene.NewContainer(middle)
	dead.Destroy()
	for name, c := range map[string]struct {
		misuse func()
		says   string
	}{
		"own child":        {func() { root.AddChild(root) }, "cycle"},
		"ancestor":         {func() { leaf.AddChild(spare, root) }, "cycle"},
		"reparent":         {func() { leaf.ReparentChild(middle) }, "cycle"},
		"layer":            {func() { layer.Attach(middle) }, "cycle"},
		"mask":             {func() { leaf.SetMask(middle) }, "cycle"},
		"into its mask":    {func() { c := scene.NewContainer(); c.SetMask(middle); leaf.AddChild(c) }, "cycle"},
		"into its world":   {func() { leaf.AddChild(scene.NewCamera(root, geom.Rect{})) }, "cycle"},
		"camera":           {func() { c := scene.NewCamera(nil, geom.Rect{}); spare.AddChild(c); c.SetWorld(spare) }, "cycle"},
		"destroyed child":  {func() { leaf.AddChild(dead) }, "destroyed"},
		"destroyed parent": {func() { dead.AddChild(leaf) }, "destroyed"},
		"destroyed setter": {func() { dead.SetPosition(1, 2) }, "destroyed"},
		"nil":              {func() { leaf.AddChild(nil) }, "nil"},
		"index":            {func() { root.AddChildAt(leaf, 3) }, "outside 0..1"},
		"no children":      {func() { leaf.ChildAt(0) }, "empty container"},
		"cache":            {func() { leaf.CacheAsTexture(-1) }, "resolution of -1"},
		"stranger":         {func() { root.SwapChildren(middle, leaf) }, "not a child"},
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, c.says) {
					t.Errorf("%s: the panic is %q, want one that says %q", name, message, c.says)
				}
			}()
			c.misuse()
		}()
		if leaf.Parent() != middle || middle.Parent() != root || root.Parent() != nil || leaf.ChildCount() != 0 || leaf.Mask() != nil {
			t.Fatalf("%s changed the scene", name)
		}
	}
}

func TestZeroValuesWork(t *testing.T) {
	var c scene.Container
	var s scene.Sprite
	c.AddChild(&s)
	s.SetPosition(3, 4)
	s.SetTexture(texture.White())
	if c.ChildAt(0) != &s || c.Bounds() != geom.R(3, 4, 1, 1) || c.Alpha() != 1 {
		t.Errorf("the child is %T and the bounds are %v", c.ChildAt(0), c.Bounds())
	}
}

func TestFind(t *testing.T) {
	deep, near := scene.NewSprite(nil), scene.NewSprite(nil)
	deep.SetLabel("coin")
	near.SetLabel("coin")
	root := scene.NewContainer(scene.NewContainer(deep), near)
	if got := slices.Collect(root.FindAll("coin")); root.Find("coin") != near || len(got) != 2 || root.Find("gem") != nil {
		t.Errorf("found %v", got)
	}
}

func TestReparentingKeepsThePlace(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		number := func(low, high float32) float32 { return rng.Float(low, high) }
		posed := func() *scene.Container {
			c := scene.NewContainer()
			c.SetPosition(number(-50, 50), number(-50, 50))
			c.SetScale(number(0.5, 2), -number(0.5, 2))
			c.SetRotation(number(-4, 4))
			c.SetSkew(number(-0.4, 0.4), number(-0.4, 0.4))
			c.SetPivot(number(-9, 9), number(-9, 9))
			c.SetOrigin(number(-9, 9), number(-9, 9))
			return c
		}
		from, to, child, p := posed(), posed(), posed(), mgl32.Vec2{7, -3}
		scene.NewContainer(from, to)
		from.AddChild(child)
		before := child.ToGlobal(p)
		to.ReparentChild(child)
		if after := child.ToGlobal(p); after.Sub(before).Len() > 0.01 || child.ToLocal(after).Sub(p).Len() > 0.01 {
			t.Fatalf("the point went from %v to %v", before, after)
		}
	})
}

func TestCameraConversion(t *testing.T) {
	camera := scene.NewCamera(scene.NewContainer(), geom.R(100, 0, 200, 100))
	camera.LookAt(1000, 500)
	camera.SetZoom(2)
	camera.SetRoll(math.Pi / 2)
	below := mgl32.Vec2{1000, 510}
	if got := camera.ToScreen(below); !got.ApproxEqual(mgl32.Vec2{220, 50}) || !camera.ToWorld(got).ApproxEqual(below) {
		t.Errorf("the point is shown at %v", got)
	}
}
