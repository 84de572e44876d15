package record

import (
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/spatial"
)

// vet follows a call of a node's pipe, and lists the node if its flag Bounded is to change.
func (r *Recorder) vet(c *content) {
	if !c.vouches && r.withinBounds(c) != r.group.Node(c.slot).Has(graph.Bounded) {
		r.contents.vetted = append(r.contents.vetted, c)
	}
}

// withinBounds reports whether a node can be culled by its ContentBounds, going by what it has just
// packed. Empty bounds prove nothing, as they may stay so when the node has more to draw.
func (r *Recorder) withinBounds(c *content) bool {
	own := c.node.ContentBounds()
	if own.Empty() || c.Part.Unbounded() || c.Watches&packing.WatchFrames != 0 || c.Drawing != nil {
		return false
	}
	box := spatial.BoxOf(own).Under(&c.Setting.Transform)
	lost := max(-box.Left, -box.Top, box.Right, box.Bottom) / (1 << 16) // to float32, and to a flash's bits
	return box.Pad(lost).Covers(r.store.Box(&c.Part))
}
