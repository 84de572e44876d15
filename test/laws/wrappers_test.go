package laws

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// wrapper is a change to a node that should not show.
type wrapper struct {
	suits   func(scene.Node) bool
	prepare func(*trial, *sample, scene.Node) // takes out of the scene what the law excepts; may be nil
	wrap    func(*scene.Container)
}

func wrapped(w wrapper) func(*trial) error {
	return func(t *trial) error {
		s := t.sample()
		defer s.Destroy()
		n := t.pick(s, w.suits)
		if n == nil {
			return nil
		}
		if w.prepare != nil {
			w.prepare(t, s, n)
		}
		var root scene.Node = s.Stage
		if t.oneIn(2) {
			root = zoomed(root, geom.R(0, 0, side, side), oneOf(t, 0.75, 1.3, 2))
		}
		r := t.renderer(setup{round: t.oneIn(6)})
		want := t.frame(r, root)
		w.wrap(n.Base())
		for _, other := range s.nodes {
			other.Base().UpdateCache()
		}
		if err := t.same(t.frame(r, root), want); err != nil {
			return fmt.Errorf("around a %T with blend mode %v: %w", n, n.Base().BlendMode(), err)
		}
		return nil
	}
}

func settingsOf(f shaders.Filter) *shaders.FilterSettings {
	return reflect.ValueOf(f).Elem().FieldByName("FilterSettings").Addr().Interface().(*shaders.FilterSettings)
}

// isolate gives a node a blend mode, and takes its descendants' away: they would see only its picture.
func isolate(t *trial, s *sample, n scene.Node) {
	inside := under(n, nil)
	// The members of a layer inherit from their own parents, wherever those are.
	layered := slices.ContainsFunc(inside, func(n scene.Node) bool { return n.Base().Layer() != nil })
	if layered {
		inside = s.nodes
	}
	for _, other := range inside {
		other.Base().SetBlendMode(blend.Inherit)
		for _, f := range other.Base().Filters() {
			settingsOf(f).Blend = blend.Inherit
		}
	}
	if layered {
		return
	}
	n.Base().SetBlendMode(oneOf(t, blend.Inherit, blend.Inherit, blend.Add, blend.Multiply, blend.Screen, blend.Erase, blend.Max))
	tiles, isTiles := n.(*scene.TileLayer)
	if len(inside) > 1 || isTiles && tiles.SortedWith() != nil { // whose rows become its children
		s.withoutAdvanced()
	} else if t.oneIn(3) {
		n.Base().SetBlendMode(oneOf(t, blend.Difference, blend.Overlay))
	}
}

var inFilter = wrapper{
	suits:   func(n scene.Node) bool { return len(n.Base().Filters()) == 0 && n.Base().FilterArea() == geom.Rect{} },
	prepare: isolate,
	wrap:    func(c *scene.Container) { c.SetFilters(filters.NewAlpha(1)) },
}

var inMask = wrapper{
	suits:   func(n scene.Node) bool { return n.Base().Mask() == nil },
	prepare: isolate,
	wrap: func(c *scene.Container) {
		white := scene.NewSprite(texture.White())
		white.SetAnchor(0.5, 0.5)
		white.SetScale(1e5, 1e5)
		c.SetMask(white)
		c.SetMaskOptions(scene.MaskOptions{})
	},
}

var inCache = wrapper{
	suits: func(n scene.Node) bool { return !n.Base().IsCached() },
	prepare: func(t *trial, s *sample, n scene.Node) {
		isolate(t, s, n)
		// The picture must not be turned or resized, nor faded or tinted as one, nor seen twice.
		straighten := func(c *scene.Container) {
			c.SetRotation(0)
			c.SetScale(1, 1)
			c.SetSkew(0, 0)
			c.SetAlpha(1)
			c.SetTint(nil)
			c.SetOnRender(nil)
			c.SetParallax(1, 1)
			c.Uncache()
		}
		for above := n.Base(); above != nil; above = above.Parent() {
			straighten(above)
		}
		straighten(s.Stage)
		cameras := 0
		for _, other := range s.nodes {
			if layer, ok := other.(*scene.RenderLayer); ok {
				straighten(layer.Base())
			}
			camera, ok := other.(*scene.Camera)
			if !ok {
				continue
			}
			cameras++
			camera.SetRoll(0)
			straighten(camera.Base())
			if cameras > 1 || camera.Parent() != s.Stage {
				camera.SetWorld(nil)
			}
		}
		for _, other := range s.nodes {
			for _, f := range other.Base().Filters() {
				settingsOf(f).Resolution = 0 // a coarser picture around it would resize it
			}
		}
	},
	wrap: func(c *scene.Container) { c.CacheAsTexture(0) },
}

var identity = sync.OnceValue(func() *shaders.Shader {
	program, err := shaders.Parse(shaders.Source{Name: "identity", GLSL: `vec4 shade(Fragment f) { return sampleTexture(f.uv) * f.color; }`})
	if err != nil {
		panic(err)
	}
	return program.NewShader()
})

var inShader = wrapper{
	suits: func(n scene.Node) bool { return n.Base().Shader() == nil && n.Base().ChildCount() == 0 },
	prepare: func(t *trial, _ *sample, n scene.Node) {
		if sprite, ok := n.(interface{ SetFlashRGB(uint32) }); ok && t.oneIn(2) {
			sprite.SetFlashRGB(t.Uint32() >> 8)
		}
	},
	wrap: func(c *scene.Container) { c.SetShader(identity()) },
}

var inGroup = wrapper{
	suits: func(n scene.Node) bool { return !n.Base().IsRenderGroup() },
	prepare: func(_ *trial, _ *sample, n scene.Node) {
		for _, inner := range under(n, nil) {
			shader := (*shading.Shader)(inner.Base().Shader())
			if shader != nil && shader.Program().Places() {
				inner.Base().SetShader(nil) // by its contract, it works in its render group's space
			}
		}
	},
	wrap: func(c *scene.Container) { c.SetRenderGroup(true) },
}

// throughTexture draws a scene into a texture of the screen's size, and shows that.
func throughTexture(t *trial) error {
	s := t.sample()
	defer s.Destroy()
	options := &warren.DrawOptions{Background: backdrop}
	if t.oneIn(2) {
		isolate(t, s, s.Stage)
		s.Stage.SetBlendMode(blend.Inherit)
		options = nil
	}
	antialias := options != nil && t.oneIn(4)
	r := t.renderer(setup{antialias: antialias})
	want := t.frame(r, s.Stage)
	target, err := texture.NewTarget(side, side, &texture.Options{Resolution: t.resolution, Antialias: antialias})
	t.must(err)
	defer target.Source().Destroy()
	t.must(r.RenderTo(target, s.Stage, options))
	return t.same(t.frame(r, scene.NewSprite(target)), want)
}
