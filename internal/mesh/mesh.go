// Package mesh stores a mesh's vertices, and tracks which of them have changed since when.
package mesh

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/watch"
)

// Geometry is what scene.MeshGeometry is defined on, so it has no exported fields.
type Geometry struct{ data Data }

// Data returns the geometry's fields.
func (g *Geometry) Data() *Data { return &g.data }

// Data is vertices and indices. Each change has a version, from 1 up.
type Data struct {
	Positions, UVs []mgl32.Vec2
	List, Spare    []uint32
	Topology       uint8 // a scene.Topology

	Version  uint64
	Reshaped uint64   // the version that last changed the indices or the number of vertices
	Remapped uint64   // the one that last changed any UVs
	Edited   []uint64 // the one that last changed each block of vertices
	Users    watch.List
}

// Block is the number of vertices whose edits are tracked together.
const Block = 64

// Touch starts a version, in which the vertices from first up to end have changed.
func (d *Data) Touch(first, end int) {
	d.Version++
	for block := first / Block; block*Block < end; block++ {
		d.Edited[block] = d.Version
	}
	d.Users.Notify()
}

// EditedSince yields ranges, first and end, that hold all vertices that changed after a version.
func (d *Data) EditedSince(version uint64) iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		for block := 0; version < d.Version && block < len(d.Edited); block++ {
			first := block
			for block < len(d.Edited) && d.Edited[block] > version {
				block++
			}
			if block > first && !yield(first*Block, min(block*Block, len(d.Positions))) {
				return
			}
		}
	}
}
