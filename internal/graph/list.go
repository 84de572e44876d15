package graph

import (
	"iter"
	"slices"
)

// blockSize bounds the work of one edit to a list, and the size of a span.
const blockSize = 128

// List is a node's children or a layer's members, in blocks. A nil *List is empty.
type List struct {
	Owner    *Node
	Sortable bool

	isLayer bool
	large   bool // see smallSize; a layer's always is
	weight  int  // of the children: see Node.weight
	layered int  // descendants that layers draw
	// scrambled means that only the blocks' slots are in order. Their nodes, and the nodes' notes of
	// their blocks, are as before the last sort: putting those right costs more than sorting does,
	// and a list that is sorted in every frame seldom needs them.
	scrambled bool
	allDirty  bool // see TakeDirty
	count     int
	blocks    []*Block
	numbered  int // how many leading blocks have their index and start right

	queuedIn  *Group // the group that will sort it
	queuedAt  int
	checked   uint32 // the group's count of sorts when shown was worked out
	shown     bool
	jumbled   bool    // any node may be out of order
	misplaced []*Node // otherwise, the only ones that may be

	short  Block // most lists have one short block, which then needs no allocation
	inline struct {
		blocks [1]*Block
		nodes  [2]*Node
		slots  [2]uint32
	}
}

// Block is a run of siblings: the unit in which the draw order is rebuilt.
type Block struct {
	List  *List
	Nodes []*Node // in order unless the list is scrambled
	Dirty bool    // what it draws, or the order, changed
	Built any     // what package record has made of it

	slots        []uint32 // of the nodes, if it has as many
	index, start int32
}

// NewList returns an empty list.
func NewList(owner *Node, isLayer bool) *List {
	l := &List{Owner: owner, isLayer: isLayer, large: isLayer || owner.Rooted() != nil}
	l.short = Block{List: l, Nodes: l.inline.nodes[:0], slots: l.inline.slots[:0], Dirty: true}
	l.blocks = append(l.inline.blocks[:0], &l.short)
	return l
}

// Len returns the number of nodes.
func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return l.count
}

// Slots yields the places of the children in their parent's group, in order.
func (l *List) Slots() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if l == nil {
			return
		}
		for _, b := range l.blocks {
			for _, slot := range b.Slots() {
				if !yield(slot) {
					return
				}
			}
		}
	}
}

// Blocks returns the blocks in order. Only a sole block can be empty.
func (l *List) Blocks() []*Block { return l.blocks }

// IsLayer reports whether the list holds a layer's members.
func (l *List) IsLayer() bool { return l.isLayer }

// TakeDirty marks every block if one was touched while the list was scrambled.
func (l *List) TakeDirty() {
	if l.allDirty {
		l.allDirty = false
		for _, b := range l.blocks {
			b.Dirty = true
		}
	}
}

// Large reports whether each block is built as a span of its own.
func (l *List) Large() bool { return l.large }

// HasLayered reports whether a layer draws any descendant of the list's owner.
func (l *List) HasLayered() bool { return l != nil && l.layered > 0 }

// Slots returns the places of a block's nodes in their parent's group, in order. Separate blocks may
// be asked on separate goroutines. It is not for a layer's.
func (b *Block) Slots() []uint32 {
	if len(b.slots) != len(b.Nodes) {
		b.findSlots()
	}
	return b.slots
}

func (b *Block) findSlots() {
	b.slots = slices.Grow(b.slots[:0], cap(b.Nodes))
	for _, n := range b.Nodes {
		_, slot := n.place()
		b.slots = append(b.slots, slot)
	}
}

func (b *Block) forgetSlots() { b.slots = b.slots[:0] }

// unscramble puts the nodes in the order of the slots.
func (l *List) unscramble() {
	if l == nil || !l.scrambled {
		return
	}
	l.scrambled = false
	for _, b := range l.blocks {
		for i, slot := range b.slots {
			n := l.Owner.Store.Node(slot)
			b.Nodes[i], n.Links().Block = n, b
		}
	}
}

// All yields the nodes in order. The list must not change meanwhile.
func (l *List) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if l == nil {
			return
		}
		l.unscramble()
		for _, b := range l.blocks {
			for _, n := range b.Nodes {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// home returns the field in which a node notes its block of this list.
func (l *List) home(n *Node) **Block {
	if l.isLayer {
		return &n.EditRare().LayerBlock
	}
	return &n.Links().Block
}

func (l *List) numberNext() *Block {
	b := l.blocks[l.numbered]
	b.index, b.start = int32(l.numbered), 0
	if l.numbered > 0 {
		b.start = l.blocks[l.numbered-1].end()
	}
	l.numbered++
	return b
}

func (b *Block) end() int32 { return b.start + int32(len(b.Nodes)) }

func (l *List) number(b *Block) {
	if int(b.index) >= l.numbered || l.blocks[b.index] != b {
		for l.numberNext() != b {
		}
	}
}

// resized notes that the blocks after b have moved.
func (l *List) resized(b *Block) {
	b.forgetSlots()
	if int(b.index) < l.numbered && l.blocks[b.index] == b {
		l.numbered = int(b.index) + 1
	}
	b.touch()
}

func (l *List) locate(i int) (*Block, int) {
	for l.numbered == 0 || int(l.blocks[l.numbered-1].end()) <= i {
		l.numberNext()
	}
	// Blocks are mostly about equally full, so the search starts from a guess.
	low, high := 0, l.numbered-1
	k := min(int(int64(i)*int64(len(l.blocks))/int64(l.count)), high)
	for probes := 0; ; probes++ {
		if b := l.blocks[k]; i < int(b.start) {
			high, k = k-1, k-1
		} else if i >= int(b.end()) {
			low, k = k+1, k+1
		} else {
			return b, i - int(b.start)
		}
		if probes >= 3 {
			k = (low + high) / 2
		}
	}
}

// At returns the node at an index.
func (l *List) At(i int) *Node {
	l.unscramble()
	b, at := l.locate(i)
	return b.Nodes[at]
}

// Index returns the place of a node that is in the list.
func (l *List) Index(n *Node) int {
	l.unscramble()
	b := *l.home(n)
	l.number(b)
	return int(b.start) + slices.Index(b.Nodes, n)
}

func (l *List) insert(i int, n *Node) {
	l.unscramble()
	b := l.blocks[len(l.blocks)-1]
	at := len(b.Nodes)
	if i < l.count {
		b, at = l.locate(i)
	}
	if len(b.Nodes) == blockSize {
		keep := blockSize / 2
		if at == blockSize {
			keep = blockSize // appending leaves blocks full
		}
		next := l.split(b, keep)
		if at >= keep {
			b, at = next, at-keep
		}
	}
	b.Nodes = slices.Insert(b.Nodes, at, n)
	*l.home(n) = b
	l.count++
	l.resized(b)
}

func (l *List) split(b *Block, keep int) *Block {
	after := len(l.blocks)
	if b != l.blocks[after-1] {
		l.number(b)
		after = int(b.index) + 1
	}
	next := &Block{List: l, Nodes: make([]*Node, 0, blockSize)}
	l.blocks = slices.Insert(l.blocks, after, next)
	l.numbered = min(l.numbered, after)
	if keep < len(b.Nodes) {
		l.pour(b, keep, next)
	}
	return next
}

// pour moves the nodes of from, after the first keep, to the end of to.
func (l *List) pour(from *Block, keep int, to *Block) {
	for _, n := range from.Nodes[keep:] {
		*l.home(n) = to
	}
	to.Nodes = append(to.Nodes, from.Nodes[keep:]...)
	from.Nodes = slices.Delete(from.Nodes, keep, len(from.Nodes))
	l.resized(from)
	l.resized(to)
}

func (l *List) remove(n *Node) {
	l.unscramble()
	b := *l.home(n)
	*l.home(n) = nil
	at := slices.Index(b.Nodes, n)
	b.Nodes = slices.Delete(b.Nodes, at, at+1)
	l.count--
	l.resized(b)
	if l.setMisplaced(n, false) {
		at = slices.Index(l.misplaced, n)
		l.misplaced = slices.Delete(l.misplaced, at, at+1)
	}
	if len(l.blocks) > 1 && len(b.Nodes) <= blockSize/4 && len(b.Nodes)%8 == 0 {
		l.merge(b)
	}
}

// merge joins a small block to a neighbour with room, so that long churn leaves no more blocks
// than the nodes need.
func (l *List) merge(b *Block) {
	l.number(b)
	for i := max(int(b.index), 1); i <= int(b.index)+1 && i < len(l.blocks); i++ {
		left, right := l.blocks[i-1], l.blocks[i]
		switch {
		case len(b.Nodes) == 0:
			i = int(b.index)
		case len(left.Nodes)+len(right.Nodes) <= blockSize*3/4:
			l.pour(right, 0, left)
		default:
			continue
		}
		l.blocks = slices.Delete(l.blocks, i, i+1)
		l.numbered = min(l.numbered, i)
		return
	}
}

// empty removes every node at once, and calls each with them in order.
func (l *List) empty(each func(*Node)) {
	l.unscramble()
	l.forgetMisplaced()
	blocks := l.blocks
	l.blocks[0].touch()
	l.count, l.numbered, l.jumbled = 0, 0, false
	for _, b := range blocks {
		for _, n := range b.Nodes {
			*l.home(n) = nil
		}
	}
	for _, b := range blocks {
		for _, n := range b.Nodes {
			each(n)
		}
		b.Nodes = slices.Delete(b.Nodes, 0, len(b.Nodes))
		b.forgetSlots()
	}
	l.blocks = slices.Delete(blocks, 1, len(blocks))
}

// Swap exchanges the places of two nodes in the list.
func (l *List) Swap(a, b *Node) {
	l.unscramble()
	homeA, homeB := l.home(a), l.home(b)
	i, j := slices.Index((*homeA).Nodes, a), slices.Index((*homeB).Nodes, b)
	(*homeA).Nodes[i], (*homeB).Nodes[j] = b, a
	*homeA, *homeB = *homeB, *homeA
	l.resized(*homeA)
	l.resized(*homeB)
	l.misplace(a)
	l.misplace(b)
}
