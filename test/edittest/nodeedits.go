package edittest

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// nodeEdit changes what every Container has. Unlike an edit of content it may depend on the whole scene,
// because a fresh scene takes the result from the getters.
type nodeEdit struct {
	name   string
	weight int
	other  func(*Scene) *entry // picks a second node; nil if it needs none
	play   func(t turn, c *scene.Container)
}

var lookEdits = []nodeEdit{
	{"SetPosition", 4, nil, func(t turn, c *scene.Container) { c.SetPosition(c.X()+t.near(), c.Y()+t.near()) }},
	{"SetX", 1, nil, func(t turn, c *scene.Container) { c.SetX(c.X() + t.near()) }},
	{"SetY", 1, nil, func(t turn, c *scene.Container) { c.SetY(c.Y() + t.near()) }},
	{"SetRotation", 3, nil, func(t turn, c *scene.Container) {
		c.SetRotation(oneOf(t.dice, 0, t.between(-3, 3), t.between(-0.5, 0.5)))
	}},
	{"SetScale", 3, nil, func(t turn, c *scene.Container) {
		c.SetScale(t.between(0.6, 1.5)*oneOf[float32](t.dice, 1, 1, 1, 1, -1, -1, 0), t.between(0.6, 1.5))
	}},
	{"SetPivot", 1, nil, func(t turn, c *scene.Container) { c.SetPivot(t.between(0, 8), t.between(0, 8)) }},
	{"SetOrigin", 1, nil, func(t turn, c *scene.Container) { c.SetOrigin(t.between(0, 8), t.between(0, 8)) }},
	{"SetSkew", 1, nil, func(t turn, c *scene.Container) { c.SetSkew(t.between(-0.3, 0.3), t.between(-0.3, 0.3)) }},
	{"SetTransform", 1, nil, func(t turn, c *scene.Container) {
		c.SetTransform(geom.Affine{A: 1, B: t.between(-0.5, 0.5), C: t.between(-0.5, 0.5), D: 1, TX: c.X(), TY: c.Y()})
	}},
	{"SetAlpha", 3, nil, func(t turn, c *scene.Container) {
		c.SetAlpha(oneOf(t.dice, 0, 1, 1.5, t.between(0.4, 1), t.between(0.4, 1)))
	}},
	{"SetTint", 1, nil, func(t turn, c *scene.Container) { c.SetTint(t.color()) }},
	{"SetTintRGB", 2, nil, func(t turn, c *scene.Container) { c.SetTintRGB(traced(t.dice, t.Uint32()|0x808080)) }},
	{"SetBlendMode", 2, nil, func(t turn, c *scene.Container) {
		c.SetBlendMode(oneOf(t.dice, blend.Inherit, blend.Inherit, blend.Normal, blend.Add, blend.Add, blend.Multiply, blend.Screen))
	}},
	{"SetVisible", 2, nil, func(_ turn, c *scene.Container) { c.SetVisible(!c.Visible()) }},
	{"SetRenderable", 1, nil, func(_ turn, c *scene.Container) { c.SetRenderable(!c.Renderable()) }},
	{"SetRoundPixels", 1, nil, func(_ turn, c *scene.Container) { c.SetRoundPixels(!c.RoundPixels()) }},
	{"SetZIndex", 4, nil, func(t turn, c *scene.Container) { c.SetZIndex(float32(t.IntN(5) - 1)) }},
	{"SetTimeScale", 2, nil, func(t turn, c *scene.Container) { c.SetTimeScale(oneOf[float32](t.dice, 1, 1, 0.5, 2, 0)) }},
	{"SetPaused", 1, nil, func(_ turn, c *scene.Container) { c.SetPaused(!c.Paused()) }},
	{"SetUnlit", 1, nil, func(t turn, _ *scene.Container) { t.editContent(setUnlit) }},
	{"SetParallax", 1, nil, func(t turn, c *scene.Container) {
		c.SetParallax(oneOf(t.dice, mgl32.Vec2{1, 1}, mgl32.Vec2{0.5, 0.75}, mgl32.Vec2{1.25, 0}).Elem())
	}},
	{"SetParallaxOrigin", 1, nil, func(t turn, c *scene.Container) { c.SetParallaxOrigin(t.between(0, size), t.between(0, size)) }},
	{"SetData", 1, nil, func(t turn, c *scene.Container) { c.SetData(t.IntN(9)) }},
	{"SetOnRender", 1, nil, func(t turn, c *scene.Container) {
		if t.oneIn(3) {
			c.SetOnRender(nil)
			return
		}
		c.SetOnRender(func() { c.SetTintRGB(uint32(t.version)*0x2b5917 | 0x808080) })
	}},
	// What only reads must leave the scene as it was.
	{"Bounds", 1, nil, func(_ turn, c *scene.Container) { c.Bounds() }},
	{"HitTest, of a subtree", 1, nil, func(_ turn, c *scene.Container) { scene.NewEventSystem(c).HitTest(c.Position()) }},
	{"Advance, of a subtree", 1, nil, func(t turn, _ *scene.Container) { t.advance(t.node, t.seconds()) }},
}

var treeEdits = []nodeEdit{
	{"AddChild, to", 2, (*Scene).pickParent, func(t turn, c *scene.Container) { t.other.base().AddChild(c) }},
	{"AddChildAt, to", 3, (*Scene).pickParent, func(t turn, c *scene.Container) { t.other.base().AddChildAt(c, t.index(t.other)) }},
	{"ReparentChild, to", 3, (*Scene).pickParent, func(t turn, c *scene.Container) { t.other.base().ReparentChild(c) }},
	{"RemoveFromParent", 1, nil, func(_ turn, c *scene.Container) { c.RemoveFromParent() }},
	{"RemoveChild", 1, nil, withParent(func(_ turn, parent, c *scene.Container) { parent.RemoveChild(c) })},
	{"RemoveChildren", 1, nil, ifSmall((*scene.Container).RemoveChildren)},
	{"Destroy", 2, nil, ifSmall((*scene.Container).Destroy)},
	{"SwapChildren", 3, nil, withParent(func(t turn, parent, c *scene.Container) {
		parent.SwapChildren(c, parent.ChildAt(t.IntN(parent.ChildCount())))
	})},
	{"SetRenderGroup", 4, nil, func(t turn, c *scene.Container) {
		c.SetRenderGroup(!c.IsRenderGroup() && (c.ChildCount() > 0 || t.oneIn(4)))
	}},
	{"SetSortableChildren", 2, nil, func(_ turn, c *scene.Container) { c.SetSortableChildren(!c.SortableChildren()) }},
	{"SortChildren, of its parent", 1, nil, withParent(func(_ turn, parent, _ *scene.Container) { parent.SortChildren() })},
	{"Attach, to", 4, (*Scene).pickLayer, func(t turn, _ *scene.Container) { attach(t) }},
	{"Detach", 2, nil, func(_ turn, c *scene.Container) {
		if c.Layer() != nil {
			c.Layer().Detach(c)
		}
	}},
	{"DetachAll, of", 1, (*Scene).pickLayer, func(t turn, _ *scene.Container) { t.other.node.(*scene.RenderLayer).DetachAll() }},
	{"Exclude, by", 1, (*Scene).pickCamera, func(t turn, c *scene.Container) { t.other.node.(*scene.Camera).Exclude(c) }},
	{"Include, by", 1, (*Scene).pickCamera, func(t turn, c *scene.Container) { t.other.node.(*scene.Camera).Include(c, t.recentlyExcluded()) }},
	{"SetWorld, of", 1, (*Scene).pickCamera, func(t turn, c *scene.Container) {
		camera := t.other.node.(*scene.Camera)
		camera.SetWorld(oneOf[scene.Node](t.dice, nil, c, c, c))
		t.node.wasWorld = true
		x, y := c.Position().Elem()
		t.node = t.other
		t.editContent(func(_ dice, n scene.Node) { n.(*scene.Camera).LookAt(float64(x), float64(y)) })
	}},
}

var effectEdits = []nodeEdit{
	{"SetMask, to", 3, (*Scene).pickMask, func(t turn, c *scene.Container) { c.SetMask(t.other.node) }},
	{"SetMask(nil)", 2, nil, func(_ turn, c *scene.Container) { c.SetMask(nil) }},
	{"SetMaskOptions", 2, nil, func(t turn, c *scene.Container) {
		c.SetMaskOptions(scene.MaskOptions{Inverse: t.oneIn(2), AlphaChannel: t.oneIn(2)})
	}},
	{"SetFilters", 3, nil, func(t turn, c *scene.Container) {
		kept := slices.Clone(c.Filters()[:min(len(c.Filters()), 1)])
		c.SetFilters(append(kept, oneOf(t.dice, t.world.shared.filters...))...)
	}},
	{"SetFilters()", 2, nil, func(_ turn, c *scene.Container) { c.SetFilters() }},
	{"SetFilterArea", 1, nil, func(t turn, c *scene.Container) { c.SetFilterArea(oneOf(t.dice, geom.Rect{}, t.area(), t.area())) }},
	{"CacheAsTexture", 2, nil, func(t turn, c *scene.Container) {
		t.node.cacheResolution = oneOf[float32](t.dice, 0, 0, 0.5, 2)
		c.CacheAsTexture(t.node.cacheResolution)
	}},
	{"Uncache", 2, nil, func(_ turn, c *scene.Container) { c.Uncache() }},
	{"SetShader", 2, nil, func(t turn, c *scene.Container) { c.SetShader(oneOf(t.dice, nil, t.shader(), t.shader())) }},
	{"SetAttributes", 2, nil, func(t turn, c *scene.Container) {
		c.SetShader(t.dice.shared.shaders[4])
		must(scene.SetAttributes(c, dimming{t.between(0, 0.8)}))
	}},
	{"SetBlendMode, advanced", 1, nil, func(t turn, c *scene.Container) { c.SetBlendMode(oneOf(t.dice, blend.Difference, blend.Lighten)) }},
}

// withParent makes an edit that leaves a node with no parent alone.
func withParent(edit func(t turn, parent, c *scene.Container)) func(turn, *scene.Container) {
	return func(t turn, c *scene.Container) {
		if c.Parent() != nil {
			edit(t, c.Parent().Base(), c)
		}
	}
}

// ifSmall makes an edit that mostly spares large containers, so that the scene stays full.
func ifSmall(edit func(*scene.Container)) func(turn, *scene.Container) {
	return func(t turn, c *scene.Container) {
		if c.ChildCount() < 10 || t.oneIn(8) {
			edit(c)
		}
	}
}

// recentlyExcluded returns the newest node that the turn's camera leaves out, or else the turn's own.
func (t turn) recentlyExcluded() scene.Node {
	for _, e := range slices.Backward(t.order) {
		if e.live() && t.other.node.(*scene.Camera).Excludes(e.node) {
			return e.node
		}
	}
	return t.node.node
}

type childIndex int

func (i childIndex) String() string { return fmt.Sprint("index", int(i)) }

// index returns a place for a new child, which is the end half of the time.
func (t turn) index(parent *entry) int {
	count := parent.base().ChildCount()
	index := min(t.Rand.IntN(2*count+1), count)
	traced(t.dice, childIndex(index))
	return index
}

// seconds returns a step of time, in whole ticks.
func (d dice) seconds() float32 { return oneOf[float32](d, 1, 1, 2, 3, 7, 200) / 64 }
