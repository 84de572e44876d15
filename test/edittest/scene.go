// Package edittest is the chief property test: whatever edits a scene has been through, its frame is that of
// the same scene built fresh. Its random scenes serve other tests too: see [New].
//
// A setter of a node's content goes into the table of edits in the file of its family, such as text.go. One
// of Container goes into nodeedits.go, and its getter into fresh.go.
package edittest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warren2d/warren/scene"
)

// Config chooses a scene and its edits.
type Config struct {
	Seed    uint64
	Burst   int      // the most random edits in a frame; 0 means 60
	Kinds   []string // besides those that the layout is built of; nil means all
	Without []string // leaves out the edits whose names contain one of these
}

// Scene is a scene that edits itself at random.
type Scene struct {
	Edits int // so far

	dice
	world  *world
	config Config
	script []step // all that was played

	layout  layout
	effects bool
	kinds   []*kind
	muted   map[string]bool // each seed leaves some edits out, so that the others meet more often
	views   []view

	nextID  int
	loose   []*entry // the nodes that random edits may pick, with some that are destroyed
	recent  []*entry
	movers  []*entry // what the layout moves in most frames
	layers  []*entry
	cameras []*entry
}

// New returns a scene. The seed chooses its layout and its views, and an odd one gives it effects.
func New(c Config) *Scene {
	s := &Scene{dice: newDice(c.Seed, nil), world: newWorld(), config: c, nextID: rootID + 1, muted: map[string]bool{}}
	s.layout, s.effects = layouts[c.Seed%uint64(len(layouts))], c.Seed%2 == 1
	for _, k := range kinds {
		if c.Kinds == nil || slices.Contains(c.Kinds, k.name) || k == containerKind || k == spriteKind {
			s.kinds = append(s.kinds, k)
		}
	}
	return s
}

// String names the scene's seed and layout.
func (s *Scene) String() string { return fmt.Sprintf("seed %d (%s)", s.config.Seed, s.layout.name) }

// Step makes a frame's edits, and returns what to render. The first step builds the layout.
func (s *Scene) Step() scene.Node {
	s.world.screen.draw = nil
	if len(s.script) == 0 {
		s.build()
	} else {
		s.editFrame()
	}
	s.endFrame()
	return s.world.stage()
}

func (s *Scene) endFrame() {
	s.do(step{name: "render", node: noNode, other: noNode, viewOnly: true, endsFrame: true, play: func(t turn) { t.endFrame() }})
}

func (s *Scene) advance() {
	s.on(s.world.entries[stageID], "Advance", func(t turn) { t.advance(t.node, t.seconds()) })
}

// Nodes returns the nodes that are not destroyed, oldest first. Not all are in the stage's tree.
func (s *Scene) Nodes() []scene.Node {
	var nodes []scene.Node
	for _, e := range s.world.order {
		if e.live() {
			nodes = append(nodes, e.node)
		}
	}
	return nodes
}

// Fresh builds the scene again as it is now. A test may change the copy in any way, but not the scene.
func (s *Scene) Fresh() *Copy { return s.world.fresh() }

// editFrame often makes one edit or none. Among many, the mark that one setter forgets is made by another.
func (s *Scene) editFrame() {
	if s.oneIn(2) {
		s.moveView()
	}
	if s.oneIn(8) {
		s.editScreen()
	}
	switch s.IntN(8) {
	case 0:
		return
	case 1, 2, 3:
		s.edit()
		return
	case 4:
		s.edit()
	default:
		for range 1 + s.IntN(1+s.IntN(cmp.Or(s.config.Burst, 60))) {
			s.edit()
		}
	}
	if !s.oneIn(3) {
		s.layout.move(s)
	}
	if !s.oneIn(3) {
		s.advance()
	}
}

// edit makes one random edit, or a few that belong together.
func (s *Scene) edit() {
	switch roll := s.IntN(100); {
	case roll < 10:
		s.addAnywhere(oneOf(s.dice, s.kinds...))
	case roll < 38:
		s.editContent(s.pickContent())
	case roll < 40:
		s.editAs(s.pick(), oneOf(s.dice, pointerEdits...))
	case roll < 46:
		s.editShared()
	case roll < 48:
		s.editChildren(s.pickParent())
	case roll < 50:
		s.place(s.pick())
	case roll < 72:
		s.editNode(lookEdits)
	case roll < 88 || !s.effects:
		s.editNode(treeEdits)
	default:
		s.editNode(effectEdits)
	}
}

func (s *Scene) editContent(e *entry) {
	if e != nil && len(e.kind.edits) > 0 {
		s.editAs(e, oneOf(s.dice, e.kind.edits...))
	}
}

func (s *Scene) editAs(e *entry, edit contentEdit) {
	s.on(e, edit.name, func(t turn) { t.editContent(edit.apply) })
}

func (s *Scene) editShared() {
	topic := oneOf(s.dice, "texture", "texture", "")
	if s.effects {
		topic = oneOf(s.dice, topic, "filter")
	}
	edit := oneOf(s.dice, sharedEdits...)
	for !strings.HasPrefix(edit.name, topic) {
		edit = oneOf(s.dice, sharedEdits...)
	}
	if !s.isMuted(edit.name) {
		s.editSharedAs(edit)
	}
}

func (s *Scene) editSharedAs(edit sharedEdit) {
	s.do(step{name: edit.name, node: noNode, other: noNode, play: func(t turn) { t.editShared(edit.apply) }})
}

func (s *Scene) editNode(table []nodeEdit) {
	const heaviest = 4
	edit := oneOf(s.dice, table...)
	for s.IntN(heaviest) >= edit.weight {
		edit = oneOf(s.dice, table...)
	}
	if !s.isMuted(edit.name) {
		s.editNodeAs(s.pick(), edit)
	}
}

func (s *Scene) editNodeAs(e *entry, edit nodeEdit) {
	play := func(t turn) { edit.play(t, t.node.base()) }
	if edit.other == nil {
		s.on(e, edit.name, play)
	} else {
		s.onPair(e, edit.other(s), edit.name, play)
	}
}

func (s *Scene) isMuted(name string) bool {
	if _, decided := s.muted[name]; !decided {
		s.muted[name] = s.oneIn(6)
	}
	return s.muted[name]
}

// on plays a step on a node, if there is one.
func (s *Scene) on(e *entry, name string, play func(turn)) {
	if e.live() {
		s.do(step{name: name, node: e.id, other: noNode, play: play})
	}
}

func (s *Scene) onPair(e, other *entry, name string, play func(turn)) {
	if e.live() && other.live() {
		s.do(step{name: name, node: e.id, other: other.id, play: play})
	}
}

// do adds a step to the script and plays it. A step must reach nodes only through its turn.
func (s *Scene) do(st step) {
	st.seed = s.Uint64()
	if slices.ContainsFunc(s.config.Without, func(part string) bool { return strings.Contains(st.name, part) }) {
		return
	}
	s.script = append(s.script, st)
	s.world.play(st, nil)
	s.Edits++
}
