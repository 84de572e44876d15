package graph

import (
	"unsafe"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
)

// Node is a 16-byte handle. With no Store it is either not yet initialised (Slot 0) or destroyed.
type Node struct {
	Store *Store
	Slot  uint32
	home  uint32 // see address; 0 unless the node is live
}

// address returns the low bits of where the handle lies, which a copy of it does not share. They fit
// in the handle's padding, where a pointer would make every node half as large again. A live node is
// on the heap, so it never moves.
func (n *Node) address() uint32 { return uint32(uintptr(unsafe.Pointer(n))) | 1 }

// Handle is what scene.Container embeds. It has no exported member, so a game sees nothing of it.
type Handle struct {
	_    noCopy
	node Node
}

// noCopy has go vet report copies of a node.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

func (h *Handle) handle() *Node { return &h.node }

// Self is a scene node: a value that embeds a Handle.
type Self interface{ handle() *Node }

// Of returns the node in a scene node, live or not.
func Of(self Self) *Node { return self.handle() }

// In is Of with no call through an interface.
func In(h *Handle) *Node { return &h.node }

// Live reports whether the node is initialised, not destroyed, and not a copy.
func (n *Node) Live() bool { return n.home == n.address() }

// Idle is the opposite of Live. It is spelled out, as every setter inlines it and has no room for more.
func Idle(h *Handle) bool { return h.node.home != uint32(uintptr(unsafe.Pointer(h)))|1 }

// Destroyed reports whether the node was destroyed.
func (n *Node) Destroyed() bool { return n.Store == nil && n.Slot != 0 }

// Init gives a zero handle its default fields.
func (n *Node) Init(self Self, kind Kind) {
	s := singles.Get().(*Store)
	s.Position[0], s.Anchor[0], s.Z[0] = [2]float32{}, [2]float32{}, 0
	s.Pose[0] = Pose{ScaleX: 1, ScaleY: 1, Alpha: 1, Tint: rgba.White, Kind: kind}
	s.Links[0].Self = self
	n.Store, n.home = s, n.address()
}

// Node returns the node in a slot, or nil if that is free. For a stand-in it is its group's root.
func (s *Store) Node(slot uint32) *Node {
	if self := s.Links[slot].Self; self != nil {
		return self.handle()
	}
	return nil
}

// Content is the value of a node that has content of its own.
type Content interface{ ContentBounds() geom.Rect }

// Inner returns the value that set the node up, which a game's own may embed.
func (n *Node) Inner() Self {
	links := n.Links()
	if links.Rare != nil && links.Rare.Inner != nil {
		return links.Rare.Inner
	}
	return links.Self
}

// Content returns the value that a pipe draws or a camera is, or nil for a node that is neither.
func (n *Node) Content() Content {
	if p := n.Pose(); p.Kind == View || p.Kind == Camera || p.Kind == Sprite && p.Flags&HasShader != 0 {
		return n.Inner().(Content)
	}
	return nil
}

// Adopt makes a game's value, which embeds the node's, the one that the tree gives back.
func (n *Node) Adopt(self Self) {
	// Containers and sprites need no inner value, and so stay free of rare fields.
	if kind := n.Pose().Kind; kind != Container && kind != Sprite {
		n.EditRare().Inner = n.Inner()
	}
	n.Links().Self = self
	n.Set(Adopted, true)
}

// Become gives the node a kind, and the value that goes with it.
func (n *Node) Become(inner Self, kind Kind) {
	n.Pose().Kind = kind
	if n.Has(Adopted) || n.Rare().Inner != nil {
		n.EditRare().Inner = inner
	}
	if !n.Has(Adopted) {
		n.Links().Self = inner
	}
	n.Restyle()
	if g := n.Store.Group; g != nil {
		g.classify(n.Slot)
		n.TouchContent()
	}
}
