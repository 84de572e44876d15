package lights

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	clusterEdges = 8
	edgeVectors  = 2  // in the data
	runLength    = 16 // clusters that a light passes over at once, if it is far from them all
	gridSide     = 32 // cells, by which edges are sorted
)

// clusters groups a view's edges with their neighbours, whichever occluders they belong to.
type clusters struct {
	edges  []looseEdge
	starts [gridSide*gridSide + 1]int32 // of each cell's edges, once they are sorted
	boxes  []box
	runs   []box
	first  int // where the edges are in the data
}

type looseEdge struct {
	ends, look mgl32.Vec4
	cell       uint32
}

func (c *clusters) reset() { c.edges, c.boxes, c.runs = c.edges[:0], c.boxes[:0], c.runs[:0] }

func (c *clusters) add(x0, y0, x1, y1 float32, look *mgl32.Vec4) {
	c.edges = append(c.edges, looseEdge{ends: edge{x0, y0, x1, y1}, look: *look})
}

// appendTo appends the edges in the order of a Z curve, and then blank ones to fill the last cluster.
func (c *clusters) appendTo(data []mgl32.Vec4) []mgl32.Vec4 {
	count := (len(c.edges) + clusterEdges - 1) / clusterEdges
	c.first = len(data)
	data = append(data, make([]mgl32.Vec4, count*clusterEdges*edgeVectors)...)
	c.boxes = slices.Grow(c.boxes, count)[:count]
	for i := range c.boxes {
		c.boxes[i] = nowhere
	}
	c.sort()
	for i := range c.edges {
		e := &c.edges[i]
		place := int(c.starts[e.cell])
		c.starts[e.cell]++
		to := data[c.first+edgeVectors*place:]
		to[0], to[1] = e.ends, e.look
		bounds := &c.boxes[place/clusterEdges]
		bounds.include(e.ends[0], e.ends[1])
		bounds.include(e.ends[2], e.ends[3])
	}
	for run := range slices.Chunk(c.boxes, runLength) {
		bounds := nowhere
		for _, b := range run {
			bounds = bounds.union(b)
		}
		c.runs = append(c.runs, bounds)
	}
	return data
}

// sort gives each edge a cell by its first end, and fills starts.
func (c *clusters) sort() {
	all := nowhere
	for i := range c.edges {
		all.include(c.edges[i].ends[0], c.edges[i].ends[1])
	}
	scale := (gridSide - 0.5) / min(max(all.right-all.left, all.bottom-all.top, 1), math.MaxFloat32)
	clear(c.starts[:])
	for i := range c.edges {
		e := &c.edges[i]
		e.cell = spread(uint32((e.ends[0]-all.left)*scale)) | spread(uint32((e.ends[1]-all.top)*scale))<<1
		c.starts[e.cell+1]++
	}
	for cell := 1; cell < len(c.starts); cell++ {
		c.starts[cell] += c.starts[cell-1]
	}
}

// spread puts a 0 between each two of a column's or a row's bits.
func spread(index uint32) uint32 {
	index %= gridSide
	index = (index | index<<4) & 0x0f0f
	index = (index | index<<2) & 0x3333
	return (index | index<<1) & 0x5555
}

// near yields where in the data each cluster is that overlaps a box.
func (c *clusters) near(b *box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for run := range c.runs {
			if !c.runs[run].overlaps(b) {
				continue
			}
			for i := run * runLength; i < min((run+1)*runLength, len(c.boxes)); i++ {
				if c.boxes[i].overlaps(b) && !yield(c.first+i*clusterEdges*edgeVectors) {
					return
				}
			}
		}
	}
}
