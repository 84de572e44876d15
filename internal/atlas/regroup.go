package atlas

import (
	"image"
	"slices"
)

// The memory that layers larger than their sources may waste, as the divisor of what the sources need.
const (
	littleWaste = 8 // is worth any slot
	muchWaste   = 2 // is worth it only when the slots would run out
)

const (
	// maxCompared bounds the groups among which the best pair is sought, as that takes their square.
	maxCompared = 32
	// An array that is on the GPU is rebuilt only for a quarter more, unless slots run out. So sources
	// that arrive one by one are each copied a few times, and not once for every later arrival.
	worthCopying = 4
	// In comparing pairs, a pixel that is wasted counts as this many that are copied.
	copiesPerWaste = 16
)

func area(size image.Point) int { return size.X * size.Y }

func larger(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

func wasteful(taken, needed, divisor int) bool { return taken-needed > needed/divisor }

// group is a plan to make one array of several.
type group struct {
	parts          []*array
	size           image.Point
	layers, needed int // needed is the pixels of the sources
	settled        int // the same if it is one array on the GPU, which joining it would copy; else 0
	nearest, exact bool
}

func groupOf(in *array) group {
	g := group{parts: []*array{in}, size: in.size, nearest: in.nearest, exact: in.exact}
	for _, e := range in.members {
		if e != nil {
			g.layers++
			g.needed += area(e.size)
		}
	}
	if in.texture != 0 {
		g.settled = g.needed
	}
	return g
}

// regroup joins the arrays of a pool, the cheapest pair first, and builds those that were waiting.
func (a *Atlas) regroup(p pool) {
	var groups, done []group
	for _, in := range a.pools[p] {
		groups = append(groups, groupOf(in))
		if len(groups) > maxCompared && !a.joinBest(&groups, true) {
			done, groups = append(done, groups[0]), groups[1:]
		}
	}
	// A quarter of the slots is left for the pages, targets and other pools.
	for a.joinBest(&groups, len(groups)+len(done) > a.Slots*3/4) {
	}
	for _, g := range append(done, groups...) {
		switch {
		case len(g.parts) > 1:
			a.merge(g.parts)
		case g.parts[0].texture == 0:
			a.build(g.parts[0])
		}
	}
}

// joinBest joins the pair of groups that costs least, and reports whether any may be joined.
func (a *Atlas) joinBest(list *[]group, crowded bool) bool {
	groups := *list
	first, second, least := 0, 0, 0
	for j := range groups {
		for i := range j {
			cost, ok := a.joiningCost(&groups[i], &groups[j], crowded)
			if ok && (second == 0 || cost < least) {
				first, second, least = i, j, cost
			}
		}
	}
	if second == 0 {
		return false
	}
	g, h := &groups[first], &groups[second]
	if h.settled > g.settled {
		g.parts, h.parts = h.parts, g.parts // the first part's keys last, which spares the most batches
	}
	*g = group{
		parts: append(g.parts, h.parts...), size: larger(g.size, h.size), layers: g.layers + h.layers,
		needed: g.needed + h.needed, nearest: g.nearest, exact: g.exact || h.exact,
	}
	*list = slices.Delete(groups, second, second+1)
	return true
}

func (a *Atlas) joiningCost(g, h *group, crowded bool) (cost int, ok bool) {
	size, layers := larger(g.size, h.size), g.layers+h.layers
	planes := planeCount(g.parts[0].maps)
	taken, needed := layers*area(size), g.needed+h.needed
	switch {
	case g.nearest != h.nearest, g.exact && g.size != size, h.exact && h.size != size:
		return 0, false
	case layers*planes > a.maxLayers(), layers*planes*g.parts[0].desc.Format.Bytes(size) > a.maxBytes:
		return 0, false
	case wasteful(taken, needed, muchWaste):
		return 0, false
	case !crowded && (wasteful(taken, needed, littleWaste) || g.settled > worthCopying*h.needed || h.settled > worthCopying*g.needed):
		return 0, false
	}
	wasted := taken - g.layers*area(g.size) - h.layers*area(h.size)
	return wasted + (g.settled+h.settled)/copiesPerWaste, true
}
