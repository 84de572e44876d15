// Package scene is the tree that a game edits and a renderer draws. It knows no GPU.
//
// Names, defaults and behaviour are PixiJS's. A setter stores its value and marks the node, and
// the next frame pays only for what was marked and is near a view.
//
// A tree belongs to one goroutine at a time; separate trees may be used on separate goroutines.
// Misuse, such as a cycle or a call on a destroyed node, panics and leaves the scene as it was.
// A node that is dropped needs no clean-up.
package scene

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// Node is anything that can be in a scene: a *Container, or a type that embeds one. A tree gives
// back the value that it was given, so a game that adds a struct of its own gets that struct.
type Node interface {
	// Base returns the node's Container, which has the methods that all nodes share.
	Base() *Container
	Destroyed() bool
}

// Container is a node that draws nothing and groups its children. Every other node embeds it.
// The zero value is ready to use. A node must not be copied: embed a pointer to it, or its zero value.
type Container struct{ storage }

type storage = graph.Handle

// NewContainer returns a container with the given children.
func NewContainer(children ...Node) *Container {
	c := new(Container)
	c.AddChild(children...)
	return c
}

// Base returns c.
func (c *Container) Base() *Container { return c }

// Self returns the node as its tree gives it back: the game's own struct, if that is what was added
// to a parent. Use it on what Parent and Base return.
func (c *Container) Self() Node { return outer(c.node()) }

// Data returns what SetData attached, or nil.
func (c *Container) Data() any { return c.node().Rare().Data }

// SetData attaches a value of the game's to the node. Warren does not look at it.
func (c *Container) SetData(data any) { c.node().EditRare().Data = data }

// node returns the handle of a live node.
func (c *Container) node() *graph.Node {
	if graph.Idle(&c.storage) {
		c.initPlain()
	}
	return graph.In(&c.storage)
}

// initPlain is a call of its own so that node is small enough to be inlined into every setter.
//
//go:noinline
func (c *Container) initPlain() { c.init(c, graph.Container) }

// init sets a zero node up, and panics for any other that is not live.
func (c *Container) init(self graph.Self, kind graph.Kind) {
	n := graph.In(&c.storage)
	if n.Destroyed() {
		panic("scene: the node has been destroyed")
	}
	if n.Store != nil {
		panic("scene: the node is a copy; embed a pointer to a node, such as *scene.Sprite, and not what it points at")
	}
	n.Init(self, kind)
}

func handle(n Node) *graph.Node {
	if n == nil || n.Base() == nil {
		panic("scene: the node is nil")
	}
	return n.Base().node()
}

// adopt is handle for a node that is being put somewhere. If the value is a game's own, the tree gives
// it back from now on.
func adopt(node Node) *graph.Node {
	n := handle(node)
	switch node.(type) {
	case *Container, *Sprite, *AnimatedSprite, *Mesh: // Warren's own, which may be part of the node's value
		return n
	}
	if self, ok := node.(graph.Self); ok && (n.Has(graph.Adopted) && n.Rare().Inner == nil || self != n.Inner()) {
		n.Adopt(self)
	}
	return n
}

// outer returns the value that the tree gives back for a node, or nil.
func outer(n *graph.Node) Node {
	if n == nil {
		return nil
	}
	return n.Links().Self.(Node)
}

// become makes the node a kind other than a plain container. self embeds c.
func (c *Container) become(self graph.Self, kind graph.Kind) *graph.Node {
	n := graph.In(&c.storage)
	if !n.Live() {
		c.init(self, kind)
	} else if n.Pose().Kind != kind {
		n.Become(self, kind)
		nameSpriteForPipe(n)
	}
	return n
}

// View is a node with content of its own, which the pipe registered for its type draws.
// See package pipes.
//
// A View may also have the method DrawnBounds() geom.Rect, which returns the bounds of all that it may
// draw. It is then culled by those, and never packed while it is far from view. Any other is packed once
// wherever it is, and is culled only while what it last packed lies inside its ContentBounds.
type View interface {
	Node
	// ContentBounds returns the bounds of the content in the node's own space, children left out.
	ContentBounds() geom.Rect
}

// InitView is called by the constructor of a node type that embeds Container and has a pipe.
func InitView(v View) { v.Base().become(v.(graph.Self), graph.View) }

// Invalidate tells the renderer that a View's content changed, so that its pipe packs it again.
func Invalidate(v View) { handle(v).Invalidate() }

// OnRender has f called at the start of each Render that reaches a node, visible or not, until off is
// called. It leaves the node's other hooks in place, and comes after every node's SetOnRender. f may change
// the scene.
func OnRender(n Node, f func()) (off func()) {
	if f == nil {
		panic("scene: the hook is nil")
	}
	h := handle(n)
	hooks := &h.EditRare().RenderHooks
	hook := hooks.Add(f)
	h.Rewatch()
	return func() {
		hooks.Remove(hook)
		if !h.Destroyed() {
			h.Rewatch()
		}
	}
}

// OnDestroy has f called when a node is destroyed, after any earlier hooks, until off is called.
// f must not change the tree.
func OnDestroy(n Node, f func()) (off func()) {
	if f == nil {
		panic("scene: the hook is nil")
	}
	hooks := &handle(n).EditRare().OnDestroy
	hook := hooks.Add(f)
	return func() { hooks.Remove(hook) }
}

// Label returns the node's label.
func (c *Container) Label() string { return c.node().Rare().Label }

// SetLabel names the node, for Find and for reports.
func (c *Container) SetLabel(label string) { c.node().EditRare().Label = label }

// IsRenderGroup reports whether SetRenderGroup turned that on.
func (c *Container) IsRenderGroup() bool {
	g := c.node().Rooted()
	return g != nil && g.Asked
}

// SetRenderGroup makes the node a render group, or not. A group has buffers of its own and is
// recorded beside other groups, and a batch ends at each edge of it. A container needs none to be
// cheap to move. Switching takes time in proportion to the descendants.
func (c *Container) SetRenderGroup(on bool) {
	if n := c.node(); on {
		n.MakeGroup().Asked = true
	} else if g := n.Rooted(); g != nil {
		g.Asked = false
		g.Dissolve()
	}
}

// SetOnRender has f called at the start of each Render that reaches the node, visible or not.
// It may change the scene. Nil removes it.
func (c *Container) SetOnRender(f func()) {
	n := c.node()
	n.EditRare().OnRender = f
	n.Rewatch()
}

// Destroy removes the node from its parent and ends it and its descendants, but not their
// textures. Any later use panics, except Destroy and Destroyed.
func (c *Container) Destroy() {
	if !c.Destroyed() {
		c.node().Destroy()
	}
}

// Destroyed reports whether the node was destroyed.
func (c *Container) Destroyed() bool { return graph.In(&c.storage).Destroyed() }
