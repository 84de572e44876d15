package edittest

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// layout is the shape that a scene starts with, and what a game would do to that in most frames.
type layout struct {
	name  string
	reach float32 // how far from the first view nodes are put
	build func(*Scene)
	move  func(*Scene)
}

// Their number is odd, so that each comes with effects and without.
var layouts = []layout{
	{"room", size / 2, (*Scene).buildRoom, (*Scene).animateContainers},
	{"islands", 450, (*Scene).buildIslands, (*Scene).animateContainers},
	{"limbs", size, (*Scene).buildLimbs, (*Scene).animateContainers},
	{"army", 220, (*Scene).buildArmy, (*Scene).march},
	{"lists", size / 2, (*Scene).buildLists, (*Scene).scroll},
}

func (s *Scene) build() {
	if s.lit() {
		s.lightRoot()
	}
	s.buildViews()
	s.layout.build(s)
	if s.lit() {
		s.addLights()
	}
	s.addAnywhere(layerKind)
	for range 10 {
		s.addAnywhere(oneOf(s.dice, s.kinds...))
	}
}

// many returns about n, or for a few seeds enough to wake the workers.
func (s *Scene) many(n int) int {
	if s.config.Seed%21 == 13 {
		return 10 * n
	}
	return n/2 + s.IntN(n)
}

// addFixed adds a node that random edits leave alone. It returns nil if the parent is gone.
func (s *Scene) addFixed(k *kind, parent *entry, at mgl32.Vec2) *entry {
	if !parent.live() {
		return nil
	}
	id := s.nextID
	s.nextID++
	name := fmt.Sprintf("add #%d, a new %s, at %v", id, k.name, at)
	s.do(step{name: name, node: parent.id, other: noNode, adds: true, play: func(t turn) {
		c := t.add(id, k, t.Uint64(), t.trace).base()
		c.SetPosition(at.Elem())
		t.node.base().AddChildAt(c, t.index(t.node))
	}})
	return s.world.entries[id]
}

func (s *Scene) add(k *kind, parent *entry, at mgl32.Vec2) *entry {
	e := s.addFixed(k, parent, at)
	if e == nil {
		return nil
	}
	s.loose = append(s.loose, e)
	switch k {
	case layerKind:
		s.layers = append(s.layers, e)
	case cameraKind:
		s.cameras = append(s.cameras, e)
	}
	if s.oneIn(5) {
		s.on(e, "listen", func(t turn) { t.editContent(listen) })
	}
	return e
}

func listen(_ dice, n scene.Node) { n.Base().On(scene.Click, func(*scene.Event) {}) }

func (s *Scene) addAnywhere(k *kind) {
	parent := s.pickParent()
	e := s.add(k, parent, s.placeIn(parent))
	if e != nil {
		s.recent = append(s.recent, e)
	}
}

// within returns a point no further than reach from the origin on each axis.
func (d dice) within(reach float32) mgl32.Vec2 {
	return mgl32.Vec2{d.between(-reach, reach), d.between(-reach, reach)}
}

// anywhere returns a point of the root, most often out of view if the layout is large.
func (s *Scene) anywhere() mgl32.Vec2 {
	return s.within(s.layout.reach).Add(mgl32.Vec2{size / 2, size / 2})
}

// placeIn returns a position for a child, most often in view.
func (s *Scene) placeIn(parent *entry) mgl32.Vec2 {
	switch {
	case s.oneIn(6):
		return s.anywhere()
	case parent == s.root():
		return oneOf(s.dice, s.views...).center.Add(s.within(size / 2))
	}
	return s.within(20)
}

func (s *Scene) place(e *entry) {
	if e == nil {
		return
	}
	parent := s.looseParent(e)
	if parent == nil {
		parent = s.root()
	}
	at := s.placeIn(parent)
	s.on(e, fmt.Sprint("SetPosition", at), func(t turn) { t.node.base().SetPosition(at.Elem()) })
}

// leaf returns the kind for a node of a layout: a sprite, or now and then anything that has content.
func (s *Scene) leaf() *kind {
	k := oneOf(s.dice, s.kinds...)
	if s.oneIn(12) && k != layerKind && k != cameraKind {
		return k
	}
	return oneOf(s.dice, spriteKind, spriteKind, spriteKind, animationKind)
}

func (s *Scene) addMover(parent *entry, at mgl32.Vec2) *entry {
	e := s.add(containerKind, parent, at)
	s.movers = append(s.movers, e)
	return e
}

func (s *Scene) buildRoom() {
	for range 5 {
		parent := s.pickParent()
		s.add(s.leaf(), s.addMover(parent, s.placeIn(parent)), s.within(10))
	}
}

// buildIslands scatters clusters of all sizes, some of them groups, and lone nodes, some of them huge.
func (s *Scene) buildIslands() {
	for range s.many(40) {
		island := s.addMover(s.root(), s.anywhere())
		for range oneOf(s.dice, 1, 3, 8, 20, 45) {
			s.add(s.leaf(), island, s.within(35))
		}
		if s.oneIn(4) {
			s.on(island, "SetRenderGroup(true)", func(t turn) { t.node.base().SetRenderGroup(true) })
		}
	}
	for range s.many(200) {
		lone := s.add(s.leaf(), s.root(), s.anywhere())
		if s.oneIn(60) {
			s.on(lone, "stretch", func(t turn) { t.node.base().SetScale(t.between(10, 40), t.between(0.5, 3)) })
		}
	}
}

// buildLimbs nests containers deeply, as skeletons and interfaces do.
func (s *Scene) buildLimbs() {
	for range s.many(5) {
		joints := []*entry{s.addMover(s.root(), s.anywhere())}
		for range 4 + s.IntN(24) {
			parent := joints[max(len(joints)-1-s.IntN(2), 0)]
			joints = append(joints, s.addMover(parent, s.within(9)))
			for range s.IntN(3) {
				s.add(s.leaf(), parent, s.within(6))
			}
		}
	}
}

// animateContainers moves, turns, tints or fades a few containers or all, and nothing in them.
func (s *Scene) animateContainers() {
	share := oneOf(s.dice, 1, 3, 10)
	name, change := "move", func(t turn, c *scene.Container) { c.SetPosition(c.Position().Add(t.within(4)).Elem()) }
	switch s.IntN(5) {
	case 0:
		name, change = "turn", func(t turn, c *scene.Container) { c.SetRotation(c.Rotation() + t.between(-0.3, 0.3)) }
	case 1:
		name, change = "tint", func(t turn, c *scene.Container) { c.SetTintRGB(t.Uint32() | 0xe0e0e0) }
	case 2:
		name, change = "fade", func(t turn, c *scene.Container) { c.SetAlpha(t.between(0.85, 1)) }
	}
	for _, e := range s.movers {
		if s.oneIn(share) {
			s.on(e, name, func(t turn) { change(t, t.node.base()) })
		}
	}
}

// buildArmy makes units of a few sprites each, sorted by y. Some have a bar in a layer above all.
func (s *Scene) buildArmy() {
	field := s.root()
	if s.oneIn(2) {
		field = s.add(containerKind, field, mgl32.Vec2{})
	}
	var bars *entry
	if s.oneIn(2) {
		bars = s.add(layerKind, s.root(), mgl32.Vec2{})
		s.on(bars, "SetZIndex(1e6)", func(t turn) { t.node.base().SetZIndex(1e6) })
	}
	parts := oneOf(s.dice, 1, 3, 5)
	for range s.many(250) {
		unit := s.addMover(field, s.anywhere())
		var part *entry
		for range parts + s.IntN(2) {
			part = s.add(s.leaf(), unit, s.within(6))
		}
		if s.oneIn(2) {
			s.onPair(part, bars, "Attach, to", attach)
		}
		s.on(unit, "walk", walk)
	}
}

func attach(t turn) { t.other.node.(*scene.RenderLayer).Attach(t.node.node) }

// walk moves a unit and sorts it by its row, so that there are ties.
func walk(t turn) {
	c := t.node.base()
	c.SetPosition(c.Position().Add(t.within(7)).Elem())
	c.SetZIndex(float32(int(c.Y())))
}

func (s *Scene) march() {
	share := oneOf(s.dice, 1, 4, 40)
	for _, e := range s.movers {
		if s.oneIn(share) {
			s.on(e, "walk", walk)
		}
	}
}

const rowHeight = 11

// buildLists makes long lists behind rectangle masks, one of them perhaps in a row of another.
func (s *Scene) buildLists() {
	parent := s.root()
	for i := range 3 {
		at := s.within(6)
		if parent == s.root() {
			at = at.Add(mgl32.Vec2{float32(i) * 26, float32(i%2) * 44})
		}
		panel := s.add(containerKind, parent, at)
		window := s.add(windowKind, panel, mgl32.Vec2{})
		rows := s.addMover(panel, mgl32.Vec2{})
		s.onPair(oneOf(s.dice, panel, rows), window, "SetMask, to", func(t turn) { t.node.base().SetMask(t.other.node) })
		parent = s.root()
		for j := range s.many(70) {
			row := s.add(containerKind, rows, mgl32.Vec2{0, float32(j * rowHeight)})
			for column := range 3 {
				s.add(s.leaf(), row, mgl32.Vec2{float32(column * 13), 0})
			}
			if j == 1 && s.oneIn(3) {
				parent = row
			}
		}
	}
}

func (s *Scene) scroll() {
	for _, e := range s.movers {
		s.on(e, "scroll", func(t turn) {
			c := t.node.base()
			c.SetY(oneOf(t.dice, min(c.Y()+t.between(-20, 12), 10), c.Y(), -t.between(0, 35*rowHeight)))
		})
	}
}

// editChildren changes a container's children by the block.
func (s *Scene) editChildren(parent *entry) {
	roll := s.IntN(6)
	if roll < 2 && s.nextID < 3000 {
		for range s.IntN(300) {
			s.add(spriteKind, parent, oneOf(s.dice, s.anywhere(), s.within(200)))
		}
		return
	}
	for child := range parent.base().Children() {
		e := s.world.byNode[child.Base()]
		switch {
		case isRow(child):
		case roll == 2 && e.base().ChildCount() == 0 && s.oneIn(2):
			s.on(e, "Destroy", func(t turn) { t.node.base().Destroy() })
		case roll == 3:
			s.on(e, "walk", walk)
		case roll == 4 && s.oneIn(3):
			s.editNodeAs(e, lookEdits[0])
		case roll == 5 && s.oneIn(3):
			s.editContent(e)
		}
	}
}
