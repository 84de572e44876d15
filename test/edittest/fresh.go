package edittest

import (
	"slices"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

// Copy is a scene built anew, which shares no node, texture, shader or filter with the one that it copies.
type Copy struct {
	Stage *scene.Container // what to render

	of     *world
	shared *shared
	nodes  map[int]scene.Node
}

// Node returns the copy of a node of the edited scene.
func (c *Copy) Node(original scene.Node) scene.Node { return c.nodes[c.of.byNode[original.Base()].id] }

// Destroy ends the copy's textures, so that a renderer need not wait for the garbage collector to free them.
func (c *Copy) Destroy() { c.shared.destroy() }

// fresh makes the content again from the history, and all else through the public getters.
func (w *world) fresh() *Copy {
	c := &Copy{of: w, shared: newShared(), nodes: map[int]scene.Node{}}
	for _, repeat := range w.history {
		repeat(c)
	}
	// Each stage needs the one before to be done for all nodes.
	for _, stage := range []func(*entry, *scene.Container){c.copyLook, c.copyChildren, c.copyLinks} {
		for _, e := range w.order {
			if e.live() {
				stage(e, c.nodes[e.id].Base())
			}
		}
	}
	c.Stage = c.nodes[stageID].Base()
	return c
}

// copyLook calls the rarer setters only where they are needed, as a game would.
func (c *Copy) copyLook(e *entry, to *scene.Container) {
	from := e.base()
	to.SetPosition(from.Position().Elem())
	to.SetScale(from.Scale().Elem())
	to.SetRotation(from.Rotation())
	if from.Pivot().Len()+from.Origin().Len()+from.Skew().Len() > 0 {
		to.SetPivot(from.Pivot().Elem())
		to.SetOrigin(from.Origin().Elem())
		to.SetSkew(from.Skew().Elem())
	}
	to.SetAlpha(from.Alpha())
	to.SetTint(from.Tint())
	to.SetBlendMode(from.BlendMode())
	to.SetVisible(from.Visible())
	to.SetRenderable(from.Renderable())
	to.SetRoundPixels(from.RoundPixels())
	to.SetZIndex(from.ZIndex())
	to.SetTimeScale(from.TimeScale())
	to.SetPaused(from.Paused())
	to.SetParallax(from.Parallax().Elem())
	to.SetParallaxOrigin(from.ParallaxOrigin().Elem())
	if from.Shader() != nil {
		to.SetShader(c.shared.shaders[slices.Index(c.of.shared.shaders, from.Shader())])
	}
	if from.Shader().Program() == programs()[2] {
		values, err := scene.Attributes[dimming](from)
		must(err)
		must(scene.SetAttributes(to, values))
	}
	var filters []shaders.Filter
	for _, f := range from.Filters() {
		filters = append(filters, c.shared.filters[slices.Index(c.of.shared.filters, f)])
	}
	if len(filters) > 0 {
		to.SetFilters(filters...)
	}
	if from.FilterArea() != to.FilterArea() {
		to.SetFilterArea(from.FilterArea())
	}
}

func (c *Copy) copyChildren(e *entry, to *scene.Container) {
	for child := range e.base().Children() {
		if !isRow(child) {
			to.AddChild(c.Node(child))
		}
	}
}

func (c *Copy) copyLinks(e *entry, to *scene.Container) {
	from := e.base()
	switch n := e.node.(type) {
	case *scene.RenderLayer:
		for member := range n.Members() {
			c.nodes[e.id].(*scene.RenderLayer).Attach(c.Node(member))
		}
	case *scene.Camera:
		if n.World() != nil {
			c.nodes[e.id].(*scene.Camera).SetWorld(c.Node(n.World()))
		}
		for _, other := range c.of.order {
			if other.live() && n.Excludes(other.node) {
				c.nodes[e.id].(*scene.Camera).Exclude(c.nodes[other.id])
			}
		}
	}
	if from.Mask() != nil {
		to.SetMask(c.Node(from.Mask()))
		to.SetMaskOptions(from.MaskOptions())
	}
	if from.ChildCount() > 0 || e.kind == layerKind {
		to.SetSortableChildren(from.SortableChildren())
	}
	to.SetRenderGroup(from.IsRenderGroup())
	if from.IsCached() {
		to.CacheAsTexture(e.cacheResolution)
	}
}
