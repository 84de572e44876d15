package record

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/warren2d/warren/geom"
)

// grid finds still items by position, at about 4.5 bytes each. Its cells wrap around a square of
// buckets, so a world of any size or shape fits.
type grid struct {
	cell   float32  // 0 until it is filled
	side   uint32   // buckets, a power of two
	starts []uint32 // of each bucket in slots; the last holds the items larger than a cell
	slots  []uint32
}

func cellFor(regions []geom.Rect) (cell float32) {
	for _, r := range regions {
		cell = max(cell, r.W/12, r.H/12)
	}
	return cell
}

func (g *grid) forget() { g.cell = 0 }

// suits reports whether the grid was made for regions of about this size.
func (g *grid) suits(regions []geom.Rect) bool {
	cell := cellFor(regions)
	return g.cell > 0 && cell < 4*g.cell && cell > g.cell/4
}

func (g *grid) coordinate(v float32) int64 {
	return int64(math.Floor(max(min(float64(v)/float64(g.cell), 1e15), -1e15)))
}

func (g *grid) bucket(x, y int64) uint32 { return uint32(y)&(g.side-1)*g.side + uint32(x)&(g.side-1) }

// fill sorts the items into buckets by their top left corners.
func (g *grid) fill(regions []geom.Rect, slots int, bounds func(slot uint32) (geom.Rect, bool)) {
	if g.cell = cellFor(regions); !(g.cell > 0) {
		return
	}
	g.side = 1 << (bits.Len(uint(slots/8)) / 2)
	large := g.side * g.side
	g.starts = append(g.starts[:0], make([]uint32, large+3)...)
	each := func(put func(bucket, slot uint32)) {
		for slot := range uint32(slots) {
			if r, ok := bounds(slot); ok && r.W <= g.cell && r.H <= g.cell {
				put(g.bucket(g.coordinate(r.X), g.coordinate(r.Y)), slot)
			} else if ok {
				put(large, slot)
			}
		}
	}
	each(func(bucket, _ uint32) { g.starts[bucket+2]++ })
	for i := range g.starts[1:] {
		g.starts[i+1] += g.starts[i]
	}
	g.slots = slices.Grow(g.slots[:0], slots)[:slots]
	each(func(bucket, slot uint32) {
		g.slots[g.starts[bucket+1]] = slot
		g.starts[bucket+1]++
	})
}

// around yields every item that may touch the regions, and some others.
func (g *grid) around(regions []geom.Rect) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		visit := func(bucket uint32) bool {
			for _, slot := range g.slots[g.starts[bucket]:g.starts[bucket+1]] {
				if !yield(slot) {
					return false
				}
			}
			return true
		}
		for _, r := range regions {
			left, top, side := g.coordinate(r.X)-1, g.coordinate(r.Y)-1, int64(g.side)
			for y := top; y <= min(g.coordinate(r.Bottom()), top+side-1); y++ {
				for x := left; x <= min(g.coordinate(r.Right()), left+side-1); x++ {
					if !visit(g.bucket(x, y)) {
						return
					}
				}
			}
		}
		visit(g.side * g.side)
	}
}
