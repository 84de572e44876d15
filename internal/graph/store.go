// Package graph stores scene nodes and tracks what changed in them. Package scene is its public
// face, and the renderer reads it.
//
// A Node is a 16-byte handle. Its fields lie in the flat arrays of a Store: its render group's if
// it is in one, or else a store of its own. A group's root is slot 0 of that group, so attaching a
// group moves nothing.
package graph

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/particles"
	"github.com/warren2d/warren/internal/tiles"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Store holds nodes' fields by slot, 100 bytes each. They are split by who reads them, so that
// moving a node touches 8 bytes and sorting touches 4.
type Store struct {
	Position []mgl32.Vec2
	Pose     []Pose
	Anchor   []mgl32.Vec2 // a sprite's
	Z        []float32
	Links    []Links
	Moved    bitset.Set // slots that changed since the last Flush
	Shifted  bitset.Set // those of which perhaps only the position did
	Changed  bool       // whether any did
	Group    *Group     // nil for a node that is in none

	playbacks []*Playback // as far as the last slot that has one
}

// Pose is a node's transform and colour, apart from its position. It is 32 bytes, as loops over a size
// that is no multiple of 16 compile to far more instructions.
type Pose struct {
	ScaleX, ScaleY, Rotation, Alpha float32
	Tint                            uint32
	Parent                          uint32 // the branch that the node hangs from
	Branch                          uint32 // its own, or 0 for a leaf or a group's root
	Flags                           Flags
	Blend                           blend.Mode
	Kind                            Kind
}

// Kind says what a node draws.
type Kind uint8

// The kinds.
const (
	Container Kind = iota
	Sprite
	View // drawn by a pipe
	Camera
	Layer
)

// Flags are a node's switches. Pose has no room for more than 16, so one that no hot loop reads goes in Rare.
type Flags uint16

// The flags.
const (
	Hidden Flags = 1 << iota
	Unrenderable
	Masking    // in use as a mask
	Layered    // drawn in a render layer, not under its parent
	HasEffects // has a mask or filters
	Offscreen  // has filters or a sprite mask
	Rounded
	Pivoted // has a pivot, origin or skew
	Flashes // has been given a flash colour
	HasShader
	Adopted   // its Self is a value of the game's own
	HasArea   // it has a hit area
	Bounded   // see SetBounded
	standsIn  // it is no node, but holds the place of a nested group
	misplaced // waits to be sorted among its siblings

	// Unseen are the flags that keep a node and its descendants from being drawn.
	Unseen = Hidden | Unrenderable | Masking
)

// Links are a node's pointers: 48 bytes.
type Links struct {
	Self     Self   // what the tree gives back
	Block    *Block // where it is among its parent's children
	Children *List
	Texture  *texture.Texture
	Rare     *Rare
}

// Rare holds the fields that most nodes never set.
type Rare struct {
	Label               string
	Pivot, Origin, Skew mgl32.Vec2
	Size                mgl32.Vec2 // a sprite's width and height, where they outlast its texture
	Flash               uint32
	Shader              *shaders.Shader
	Attributes          *Attributes
	OnRender            func()
	RenderHooks         Hooks[func()] // called after OnRender
	Timing              *Timing
	OnDestroy           Hooks[func()]
	Inner               Self      // see Node.Inner
	HitRect             geom.Rect // a hit area that is one
	IsWorld             bool      // it has been a camera's
	IsStage             bool      // it has been an app's
	HitShape            bool      // it has any other hit area
	Data                any       // the game's
	Particles           *particles.Set
	Tiles               *tiles.Layer
	PerCamera           *PerCamera
	TileRow             *tiles.Row
	Pointer             interface{ Listens() bool } // listeners, cursor and hit area
	Effects             *Effects
	SortedLayers        uint8  // how many tile layers have sorted with its children
	Masks               int32  // how many nodes it masks
	LayerBlock          *Block // where it is among a layer's members
	Members             *List  // a layer's
	World               *Node  // what a camera shows
	StandsFor           *Node  // for a stand-in, its group's root

	rendering        bool // OnRender is running
	misplacedInLayer bool // waits to be sorted among its layer's members
}

// Effects are the masks, filters and lighting of a node.
type Effects struct {
	Mask         *Node
	Inverse      bool
	AlphaChannel bool
	Filters      []shaders.Filter
	FilterArea   geom.Rect
	Lighter      Lighter
	LightPart    Self // a light or an occluder, which the lighting of an ancestor looks for
}

// single is the store of a node outside any group, in one allocation.
type single struct {
	Store
	position [1]mgl32.Vec2
	pose     [1]Pose
	anchor   [1]mgl32.Vec2
	z        [1]float32
	links    [1]Links
	moved    [1]uint64
	shifted  [1]uint64
	playback [1]*Playback
}

// singles recycles those stores, so that taking a node out of a group and putting it back
// allocates nothing. What is in it is blank and belongs to no tree.
var singles = sync.Pool{New: func() any {
	s := new(single)
	s.Position, s.Pose, s.Z, s.Links, s.Moved = s.position[:], s.pose[:], s.z[:], s.links[:], s.moved[:]
	s.Anchor, s.Shifted, s.playbacks = s.anchor[:], s.shifted[:], s.playback[:]
	return &s.Store
}}

// Pose returns the node's pose. Like all pointers into a store, it lasts until the tree changes.
func (n *Node) Pose() *Pose { return &n.Store.Pose[n.Slot] }

// Anchor returns the point of a sprite's texture that is its origin.
func (n *Node) Anchor() *mgl32.Vec2 { return &n.Store.Anchor[n.Slot] }

// Links returns the node's pointers.
func (n *Node) Links() *Links { return &n.Store.Links[n.Slot] }

// Has reports whether any of the flags is set.
func (n *Node) Has(flags Flags) bool { return n.Pose().Flags&flags != 0 }

// Set turns flags on or off, and reports whether that changed them.
func (n *Node) Set(flags Flags, on bool) bool {
	p := n.Pose()
	old := p.Flags
	p.Flags &^= flags
	if on {
		p.Flags |= flags
	}
	if g := n.Store.Group; g != nil && (p.Flags^old)&(Unseen|Layered|HasEffects) != 0 {
		g.classify(n.Slot)
	}
	return p.Flags != old
}

var noRare Rare

// Rare returns the node's rare fields for reading.
func (n *Node) Rare() *Rare {
	if r := n.Links().Rare; r != nil {
		return r
	}
	return &noRare
}

// EditRare returns the node's rare fields for writing.
func (n *Node) EditRare() *Rare {
	links := n.Links()
	if links.Rare == nil {
		links.Rare = new(Rare)
	}
	return links.Rare
}

// Parent returns the node's parent, or nil.
func (n *Node) Parent() *Node {
	if b := n.Links().Block; b != nil {
		return b.List.Owner
	}
	return nil
}

// Rooted returns the group that the node is the root of, or nil.
func (n *Node) Rooted() *Group {
	if n.Slot == 0 {
		return n.Store.Group
	}
	return nil
}

// Restyle marks what the node draws as changed.
func (n *Node) Restyle() {
	if g := n.Store.Group; g != nil {
		g.Restyle(n.Slot)
	}
}

// Invalidate has a node's pipe called again.
func (n *Node) Invalidate() {
	if n.Slot == 0 {
		n.Restyle() // a root that only moved is not packed
	} else {
		n.Store.Move(n.Slot)
	}
}
