package edittest

import (
	"maps"
	"slices"

	"github.com/warren2d/warren/scene"
)

// edits are ways to change a value, by the name of the setter that each calls. They must depend only on the
// dice and on the value's own content, because a fresh scene repeats them with the same dice.
type edits[T any] map[string]func(dice, T)

// contentEdit is one of a kind's edits.
type contentEdit struct {
	name  string
	apply func(dice, scene.Node)
}

// kind is a type of node.
type kind struct {
	name  string
	make  func(dice) scene.Node
	edits []contentEdit
	// advance, if not nil, does to one node what scene.Advance should.
	advance func(n scene.Node, dt float32)
	// state, if not nil, describes what must equal the fresh node's besides the picture.
	state func(scene.Node) string
}

// kinds grows by a call to addKind in the file of each family of nodes.
var kinds []*kind

// addKind adds a type of node to the test. What every Container has is edited apart.
func addKind[N scene.Node](name string, make func(dice) N, tables ...edits[N]) *kind {
	k := &kind{name: name, make: func(d dice) scene.Node { return make(d) }}
	for _, table := range tables {
		k.edits = append(k.edits, table.sorted(name, func(n scene.Node) N { return n.(N) })...)
	}
	kinds = append(kinds, k)
	return k
}

// sorted returns the edits in a fixed order, as edits of the node that holds the value.
func (table edits[T]) sorted(prefix string, part func(scene.Node) T) []contentEdit {
	var list []contentEdit
	for _, name := range slices.Sorted(maps.Keys(table)) {
		edit := table[name]
		list = append(list, contentEdit{prefix + "." + name, func(d dice, n scene.Node) { edit(d, part(n)) }})
	}
	return list
}

// through turns the edits of a part into edits of the whole that has it.
func through[Whole, Part any](table edits[Part], part func(Whole) Part) edits[Whole] {
	lifted := edits[Whole]{}
	for name, edit := range table {
		lifted[name] = func(d dice, whole Whole) { edit(d, part(whole)) }
	}
	return lifted
}

// sharedEdits change what nodes have in common. They grow by calls to addShared.
var sharedEdits []sharedEdit

type sharedEdit struct {
	name  string
	apply func(dice)
}

// addShared adds edits of things that several nodes may show, and a function that picks one such thing.
func addShared[T any](name string, pick func(dice) T, table edits[T]) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		edit := table[key]
		sharedEdits = append(sharedEdits, sharedEdit{name + "." + key, func(d dice) { edit(d, pick(d)) }})
	}
}
