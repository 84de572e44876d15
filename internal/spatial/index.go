package spatial

import (
	"slices"

	"github.com/warren2d/warren/internal/radix"
)

// Index finds numbered things by their boxes, at about 5 bytes each, whatever their sizes. The zero
// value is empty.
//
// Things are packed in batches, each into a tree of its own that never changes, so no step costs more
// than its batch. One that moves is added to Loose and leaves a stale entry behind. A query therefore
// gives candidates, perhaps twice, which the caller must check.
type Index struct {
	Loose []uint32 // those that every query gives

	trees   []tree // oldest first
	entries int
}

// tree is a packed R-tree: things in Z order, and level upon level of boxes around runs of them.
type tree struct {
	ids    []uint32
	levels [][]Box // from the leaves up
}

const fanOut = 16

// Entries returns the size of the trees, stale entries included.
func (x *Index) Entries() int { return x.entries }

type entry struct {
	box Box
	id  uint32
}

// Pack moves the last count of the loose things into a tree. box reports false for one that is gone.
func (x *Index) Pack(count int, box func(id uint32) (Box, bool)) {
	keep := len(x.Loose) - count
	entries := make([]entry, 0, count)
	for _, id := range x.Loose[keep:] {
		if b, ok := box(id); ok && !b.Empty() {
			entries = append(entries, entry{box: b, id: id})
		}
	}
	x.Loose = x.Loose[:keep]
	if cap(x.Loose) > 4*keep+4096 {
		x.Loose = slices.Clone(x.Loose)
	}
	if len(entries) > 0 {
		x.trees = append(x.trees, newTree(entries))
		x.entries += len(entries)
	}
}

func newTree(entries []entry) tree {
	order := zOrder(entries)
	t := tree{ids: make([]uint32, len(entries))}
	for i := range entries {
		t.ids[i] = entries[uint32(order[i])].id
	}
	level := around(len(entries), func(i int) Box { return entries[uint32(order[i])].box })
	for t.levels = append(t.levels, level); len(level) > 1; t.levels = append(t.levels, level) {
		below := level
		level = around(len(below), func(i int) Box { return below[i] })
	}
	return t
}

// around returns a box for each run of fanOut boxes.
func around(count int, box func(int) Box) []Box {
	boxes := slices.Repeat([]Box{Nowhere}, (count+fanOut-1)/fanOut)
	for i := range count {
		boxes[i/fanOut] = boxes[i/fanOut].Union(box(i))
	}
	return boxes
}

// zOrder orders entries along a curve that keeps neighbours together.
func zOrder(entries []entry) []uint64 {
	const cells = 1<<16 - 1
	bulk := bulkOf(entries)
	scale := cells / max(bulk.Side(), 1e-6)
	cell := func(low, high, from float32) uint32 { return uint32(max(min(((low+high)/2-from)*scale, cells), 0)) }
	return new(radix.Sorter).Order(len(entries), func(i int) uint32 {
		b := &entries[i].box
		return interleave(cell(b.Left, b.Right, bulk.Left)) | interleave(cell(b.Top, b.Bottom, bulk.Top))<<1
	})
}

// bulkOf returns a box around the centres of nearly all entries, so that a few far away do not crowd
// the rest into one cell.
func bulkOf(entries []entry) Box {
	const samples, outliers = 128, 8
	var xs, ys [samples]float32
	for i := range samples {
		b := &entries[int(uint64(uint32(i)*0x9e3779b9)*uint64(len(entries))>>32)].box // spread by the golden ratio
		xs[i], ys[i] = (b.Left+b.Right)/2, (b.Top+b.Bottom)/2
	}
	var sorter radix.Sorter
	ends := func(values *[samples]float32) (low, high float32) {
		order := sorter.Order(samples, func(i int) uint32 { return radix.Key(values[i]) })
		return values[uint32(order[outliers])], values[uint32(order[samples-1-outliers])]
	}
	var bulk Box
	bulk.Left, bulk.Right = ends(&xs)
	bulk.Top, bulk.Bottom = ends(&ys)
	return bulk.Pad(4 * bulk.Side())
}

// interleave moves each of 16 bits to twice its place.
func interleave(v uint32) uint32 {
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// DropOldest ends the oldest tree, which has the most stale entries, and returns its things. The
// caller makes loose those that it still wants.
func (x *Index) DropOldest() []uint32 {
	ids := x.trees[0].ids
	x.trees = slices.Delete(x.trees, 0, 1)
	x.entries -= len(ids)
	return ids
}

// Query gives runs of things, among which are all that overlap a box.
func (x *Index) Query(b Box, visit func(ids []uint32)) {
	for i := range x.trees {
		t := &x.trees[i]
		t.query(len(t.levels)-1, 0, b, visit)
	}
	visit(x.Loose)
}

func (t *tree) query(level, at int, b Box, visit func([]uint32)) {
	switch first := at * fanOut; {
	case !t.levels[level][at].Overlaps(b):
	case level == 0:
		visit(t.ids[first:min(first+fanOut, len(t.ids))])
	default:
		for i := first; i < min(first+fanOut, len(t.levels[level-1])); i++ {
			t.query(level-1, i, b, visit)
		}
	}
}
