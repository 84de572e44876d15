package edittest

import (
	"slices"
	"strings"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// entry is a node, and the seeds that made and edited its content.
type entry struct {
	node  scene.Node
	kind  *kind
	seeds []uint64
}

// world is a scene under edit. The stage shows the first node directly, or through cameras.
type world struct {
	dice
	kinds   []kind
	effects bool
	reach   float32 // how far from the screen nodes are put
	entries []*entry
	byNode  map[*scene.Container]*entry
	cameras []geom.Rect // where each looks
	stage   *scene.Container
}

func (w *world) root() *scene.Container { return w.entries[0].node.Base() }

func (w *world) add(k *kind, parent *scene.Container) *scene.Container {
	e := &entry{kind: k, seeds: []uint64{w.Uint64()}}
	e.node = k.make(w.seeded(e.seeds[0]))
	c := e.node.Base()
	w.entries, w.byNode[c] = append(w.entries, e), e
	if parent != nil {
		w.place(c)
		parent.AddChildAt(c, w.index(parent))
	}
	return c
}

func (w *world) place(c *scene.Container) {
	if parent := c.Parent(); parent != nil && parent != w.root() && w.oneIn(2) {
		c.SetPosition(w.between(-16, 16), w.between(-16, 16))
	} else {
		c.SetPosition(w.between(-w.reach, size+w.reach), w.between(-w.reach, size+w.reach))
	}
}

func (w *world) index(parent *scene.Container) int {
	if w.oneIn(2) {
		return parent.ChildCount()
	}
	return w.IntN(parent.ChildCount() + 1)
}

// pick favours the oldest nodes, which so become large and deep.
func (w *world) pick() *entry {
	for {
		i := w.IntN(len(w.entries))
		if w.oneIn(3) {
			i = w.IntN(min(len(w.entries), 8))
		}
		if e := w.entries[i]; !e.node.Destroyed() {
			return e
		}
		w.entries = slices.Delete(w.entries, i, i+1)
	}
}

func (w *world) pickParent() *scene.Container {
	for {
		if e := w.pick(); e.kind.name != "layer" && (e.kind.name == "container" || w.oneIn(8)) {
			return e.node.Base()
		}
	}
}

// refusing runs an edit that may be a cycle, which must panic and change nothing.
func refusing(edit func()) {
	defer func() {
		if p := recover(); p != nil {
			if message, _ := p.(string); !strings.Contains(message, "cycle") {
				panic(p)
			}
		}
	}()
	edit()
}

func (w *world) edit() {
	e := w.pick()
	c, isRoot := e.node.Base(), e == w.entries[0]
	switch roll := w.IntN(100); {
	case roll < 18:
		w.add(&w.kinds[w.IntN(len(w.kinds))], w.pickParent())
	case roll < 34:
		e.seeds = append(e.seeds, w.Uint64())
		e.kind.edit(w.seeded(e.seeds[len(e.seeds)-1]), e.node)
	case roll < 36 && len(w.cameras) > 0:
		w.cameras[w.IntN(len(w.cameras))] = geom.R(w.between(-w.reach, w.reach), w.between(-w.reach, w.reach), w.between(0.7, 1.5), 0)
	case roll < 38:
		w.editMany(w.pickParent())
	case isRoot:
	case roll < 66:
		w.editLook(c)
	case roll < 92:
		refusing(func() { w.editTree(c) })
	case w.effects:
		refusing(func() { w.editEffects(c) })
	}
}

func (w *world) editLook(c *scene.Container) {
	switch w.IntN(12) {
	case 0:
		c.SetRotation(w.between(-3, 3))
	case 1:
		c.SetScale(w.between(0.6, 1.5)*float32(1-2*w.IntN(2)), w.between(0.6, 1.5))
	case 2:
		c.SetPivot(w.between(0, 8), w.between(0, 8))
		c.SetSkew(w.between(-0.3, 0.3), 0)
	case 3:
		c.SetAlpha(w.between(0.4, 1))
	case 4:
		c.SetTintRGB(w.Uint32() | 0x808080)
	case 5:
		c.SetBlendMode([]blend.Mode{blend.Inherit, blend.Inherit, blend.Normal, blend.Add, blend.Add, blend.Multiply, blend.Screen}[w.IntN(7)])
	case 6:
		c.SetVisible(!c.Visible() || w.oneIn(2))
	case 7, 8:
		c.SetZIndex(float32(w.IntN(5)))
	default:
		w.place(c)
	}
}

func (w *world) editTree(c *scene.Container) {
	switch parent := c.Parent(); w.IntN(14) {
	case 0:
		c.RemoveFromParent()
	case 1:
		if c.ChildCount() < 10 || w.oneIn(10) {
			c.Destroy()
		}
	case 2, 3:
		c.SetRenderGroup(!c.IsRenderGroup() && (c.ChildCount() > 0 || w.oneIn(4)))
	case 4, 5:
		if parent != nil {
			parent.SwapChildren(c, parent.ChildAt(w.IntN(parent.ChildCount())))
		}
	case 6:
		c.SetSortableChildren(!c.SortableChildren())
	case 7, 8:
		for range 8 {
			if layer, ok := w.pick().node.(*scene.RenderLayer); ok {
				layer.Attach(c)
			}
		}
	case 9:
		if layer := c.Layer(); layer != nil {
			layer.Detach(c)
		}
	default:
		to := w.pickParent()
		to.AddChildAt(c, w.index(to))
	}
}

// editMany changes a container's children by the block.
func (w *world) editMany(parent *scene.Container) {
	switch roll := w.IntN(8); {
	case roll < 3 && len(w.entries) < 2000:
		for range w.IntN(300) {
			w.add(&kinds[1], parent)
		}
	case roll == 3 && parent != w.root() && w.oneIn(3):
		parent.RemoveChildren()
	default:
		for child := range parent.Children() {
			if c := child.Base(); roll == 4 && c.ChildCount() == 0 && w.oneIn(2) {
				c.Destroy()
			} else if roll == 5 {
				c.SetZIndex(c.Position().Y())
			} else if roll > 5 && w.oneIn(3) {
				w.place(c)
			}
		}
	}
}

func (w *world) editEffects(c *scene.Container) {
	switch w.IntN(6) {
	case 0:
		c.SetMask(nil)
		c.SetFilters()
	case 1, 2:
		if mask := w.pick(); mask != w.entries[0] && mask.node.Base().ChildCount() < 10 {
			c.SetMask(mask.node)
			c.SetMaskOptions(scene.MaskOptions{Inverse: w.oneIn(2)})
		}
	case 3:
		if len(filterKinds) > 0 {
			c.SetFilters(append(c.Filters()[:min(len(c.Filters()), 1)], filterKinds[w.IntN(len(filterKinds))](w.dice))...)
		}
	case 4:
		c.CacheAsTexture(0)
	case 5:
		c.Uncache()
	}
}

// show returns what to render, given the world's root or its copy.
func (w *world) show(stage, root *scene.Container) *scene.Container {
	if len(w.cameras) == 0 {
		return root
	}
	for i, look := range w.cameras {
		if i == stage.ChildCount() {
			width := float32(size / len(w.cameras))
			stage.AddChild(scene.NewCamera(root, geom.R(float32(i)*width, 0, width, size)))
		}
		camera := stage.ChildAt(i).(*scene.Camera)
		camera.LookAt(float64(look.X+size/2), float64(look.Y+size/2))
		camera.SetZoom(float64(look.W))
	}
	return stage
}

// fresh builds the scene again, through the public getters, and returns its root.
func (w *world) fresh() *scene.Container {
	copies := map[*scene.Container]scene.Node{}
	var live []*scene.Container
	for _, e := range w.entries {
		if e.node.Destroyed() {
			continue
		}
		node := e.kind.make(w.seeded(e.seeds[0]))
		for _, seed := range e.seeds[1:] {
			e.kind.edit(w.seeded(seed), node)
		}
		copies[e.node.Base()], live = node, append(live, e.node.Base())
		copyLook(node.Base(), e.node.Base())
	}
	for _, from := range live {
		for child := range from.Children() {
			copies[from].Base().AddChild(copies[child.Base()])
		}
	}
	for _, from := range live {
		to := copies[from].Base()
		if layer, ok := w.byNode[from].node.(*scene.RenderLayer); ok {
			for member := range layer.Members() {
				copies[from].(*scene.RenderLayer).Attach(copies[member.Base()])
			}
		}
		if mask := from.Mask(); mask != nil {
			to.SetMask(copies[mask.Base()])
			to.SetMaskOptions(from.MaskOptions())
		}
		if from.ChildCount() > 0 || w.byNode[from].kind.name == "layer" {
			to.SetSortableChildren(from.SortableChildren())
		}
		if to.SetRenderGroup(from.IsRenderGroup()); from.IsCached() {
			to.CacheAsTexture(0)
		}
	}
	return copies[w.root()].Base()
}

func copyLook(to, from *scene.Container) {
	to.SetPosition(from.Position().Elem())
	to.SetScale(from.Scale().Elem())
	to.SetRotation(from.Rotation())
	if from.Pivot().Len() > 0 {
		to.SetPivot(from.Pivot().Elem())
		to.SetSkew(from.Skew().Elem())
	}
	to.SetAlpha(from.Alpha())
	to.SetTint(from.Tint())
	to.SetBlendMode(from.BlendMode())
	to.SetVisible(from.Visible())
	to.SetZIndex(from.ZIndex())
	if filters := from.Filters(); len(filters) > 0 {
		to.SetFilters(filters...)
	}
}
