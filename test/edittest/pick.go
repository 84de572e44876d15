package edittest

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// pick returns a node to edit, or nil. It favours those that were edited lately, so that edits meet and are
// undone, those in view, so that a fault shows, and their ancestors.
func (s *Scene) pick() *entry {
	e := s.pickFrom(&s.loose)
	switch roll := s.IntN(8); {
	case roll < 3:
		e = cmp.Or(s.pickFrom(&s.recent), e)
	case roll < 7:
		for try := 0; try < 60 && e != nil && !s.inView(e); try++ {
			e = s.pickFrom(&s.loose)
		}
	}
	for e != nil && s.oneIn(4) && s.looseParent(e) != nil {
		e = s.looseParent(e)
	}
	if e != nil && !slices.Contains(s.recent, e) {
		s.recent = append(s.recent[max(len(s.recent)-5, 0):], e)
	}
	return e
}

// pickFrom returns a live entry of a list, or nil, and drops the dead ones that it meets.
func (s *Scene) pickFrom(list *[]*entry) *entry {
	for len(*list) > 0 {
		i := s.IntN(len(*list))
		if (*list)[i].live() {
			return (*list)[i]
		}
		*list = slices.Delete(*list, i, i+1)
	}
	return nil
}

// looseParent returns the parent, unless it is the root or there is none.
func (s *Scene) looseParent(e *entry) *entry {
	parent := e.base().Parent()
	if parent == nil || parent.Base() == s.root().base() {
		return nil
	}
	return s.world.byNode[parent.Base()]
}

// pickWhere returns a node that suits, or nil.
func (s *Scene) pickWhere(suits func(*entry) bool) *entry {
	for range 8 {
		if e := s.pick(); e != nil && suits(e) {
			return e
		}
	}
	return nil
}

// pickContent favours the rarer kinds, as most nodes are sprites.
func (s *Scene) pickContent() *entry {
	sprite := s.oneIn(4)
	return s.pickWhere(func(e *entry) bool { return len(e.kind.edits) > 0 && (sprite || e.kind != spriteKind) })
}

func (s *Scene) pickParent() *entry {
	parent := s.pickWhere(func(e *entry) bool {
		return e.kind == containerKind || e.kind == litKind || e.kind != layerKind && s.oneIn(8)
	})
	if parent == nil || s.oneIn(5) {
		return s.root()
	}
	return parent
}

func (s *Scene) pickMask() *entry {
	return s.pickWhere(func(e *entry) bool { return e.base().ChildCount() < 10 })
}

func (s *Scene) pickLayer() *entry { return s.pickFrom(&s.layers) }

func (s *Scene) pickCamera() *entry { return s.pickFrom(&s.cameras) }

func (s *Scene) root() *entry { return s.world.entries[rootID] }

// whereIs returns a node's place in the root, and whether it is shown there.
func (s *Scene) whereIs(e *entry) (at mgl32.Vec2, shown bool) {
	var c *scene.Container
	for c = e.base(); c != s.root().base(); c = c.Parent().Base() {
		if c.Parent() == nil || !c.Visible() {
			return at, false
		}
		at = c.Transform().Apply(at)
	}
	return at, true
}

func (s *Scene) inView(e *entry) bool {
	at, shown := s.whereIs(e)
	return shown && slices.ContainsFunc(s.views, func(v view) bool { return at.Sub(v.center).Len()*v.zoom < 0.6*size })
}
