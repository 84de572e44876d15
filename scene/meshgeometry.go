package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/mesh"
)

// Topology says how a mesh's indices make shapes. Lines and points are one pixel of the target wide.
type Topology uint8

// The topologies.
const (
	TriangleList Topology = iota
	TriangleStrip
	LineList
	LineStrip
	PointList
)

// corners returns the number of vertices in one shape.
func (t Topology) corners() int { return [...]int{3, 3, 2, 2, 1}[t] }

func (t Topology) strip() bool { return t == TriangleStrip || t == LineStrip }

// The limits of a MeshGeometry.
const (
	MaxMeshVertices = 1 << 22
	MaxMeshIndices  = 6 * MaxMeshVertices
)

// MeshData describes a MeshGeometry.
type MeshData struct {
	Positions []mgl32.Vec2
	UVs       []mgl32.Vec2 // 0..1 across the texture's picture, upright and untrimmed; nil means all zero
	Indices   []uint32     // nil means each vertex in turn
	Topology  Topology
}

func (d MeshData) check() error {
	vertices, indices := len(d.Positions), len(d.Indices)
	if d.Indices == nil {
		indices = vertices
	}
	switch {
	case d.Topology > PointList:
		return fmt.Errorf("scene: unknown mesh topology %d", d.Topology)
	case vertices > MaxMeshVertices || indices > MaxMeshIndices:
		return fmt.Errorf("scene: a mesh of %d vertices and %d indices is over the limits of %d and %d", vertices, indices, MaxMeshVertices, MaxMeshIndices)
	case d.UVs != nil && len(d.UVs) != vertices:
		return fmt.Errorf("scene: a mesh has %d positions and %d UVs", vertices, len(d.UVs))
	case !d.Topology.strip() && indices%d.Topology.corners() != 0:
		return fmt.Errorf("scene: a mesh's %d indices do not make whole shapes of %d", indices, d.Topology.corners())
	}
	for i, index := range d.Indices {
		if index >= uint32(vertices) {
			return fmt.Errorf("scene: index %d of a mesh is %d, but it has %d vertices", i, index, vertices)
		}
	}
	return nil
}

// MeshGeometry is the vertices of one or more meshes. An edit shows in all of them, and so belongs
// to the goroutine of their trees. The zero value is empty. It must not be copied.
type MeshGeometry mesh.Geometry

func (g *MeshGeometry) data() *mesh.Data { return (*mesh.Geometry)(g).Data() }

// NewMeshGeometry returns a geometry with a copy of data.
func NewMeshGeometry(data MeshData) (*MeshGeometry, error) {
	g := new(MeshGeometry)
	if err := g.Set(data); err != nil {
		return nil, err
	}
	return g, nil
}

// Set replaces everything with a copy of data. On an error it changes nothing.
func (g *MeshGeometry) Set(data MeshData) error {
	if err := data.check(); err != nil {
		return err
	}
	d, count := g.data(), len(data.Positions)
	d.Spare = data.appendList(d.Spare[:0])
	if count != len(d.Positions) || data.Topology != g.Topology() || !slices.Equal(d.Spare, d.List) {
		d.List, d.Spare = d.Spare, d.List
		g.reshape(count, data.Topology)
	}
	g.SetPositions(data.Positions)
	if data.UVs != nil {
		g.SetUVs(data.UVs)
	} else if slices.ContainsFunc(g.data().UVs, func(uv mgl32.Vec2) bool { return uv != mgl32.Vec2{} }) {
		clear(g.EditUVs(0, count))
	}
	return nil
}

// appendList writes strips out as lists, which can share a draw with other nodes.
func (d MeshData) appendList(list []uint32) []uint32 {
	count, corners, stride := len(d.Indices), d.Topology.corners(), d.Topology.corners()
	if d.Indices == nil {
		count = len(d.Positions)
	}
	if d.Topology.strip() {
		stride = 1
	}
	for first := 0; first+corners <= count; first += stride {
		for i := first; i < first+corners; i++ {
			if d.Indices == nil {
				list = append(list, uint32(i))
			} else {
				list = append(list, d.Indices[i])
			}
		}
	}
	return list
}

// reshape goes with a change of the list. It makes room for the vertices, which must then be written.
func (g *MeshGeometry) reshape(vertices int, topology Topology) {
	d := g.data()
	d.Positions, d.UVs = resized(d.Positions, vertices), resized(d.UVs, vertices)
	d.Edited, d.Topology = resized(d.Edited, (vertices+mesh.Block-1)/mesh.Block), uint8(topology)
	d.Touch(0, vertices)
	d.Reshaped = d.Version
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Topology returns how the indices were given.
func (g *MeshGeometry) Topology() Topology { return Topology(g.data().Topology) }

// List returns the indices of each triangle, line or point in turn, to read only.
func (g *MeshGeometry) List() []uint32 { return g.data().List }

// Positions returns the vertices' positions, to read only.
func (g *MeshGeometry) Positions() []mgl32.Vec2 {
	g.data().Users.Observe()
	return g.data().Positions
}

// UVs returns the vertices' texture coordinates, to read only.
func (g *MeshGeometry) UVs() []mgl32.Vec2 { return g.data().UVs }

// SetPositions copies positions for all vertices, and marks only those that differ, or all if given
// the geometry's own slice. It panics if their number is another: Set changes that.
func (g *MeshGeometry) SetPositions(positions []mgl32.Vec2) { g.assign(g.data().Positions, positions) }

// SetUVs is SetPositions for the texture coordinates.
func (g *MeshGeometry) SetUVs(uvs []mgl32.Vec2) {
	if g.assign(g.data().UVs, uvs) {
		g.data().Remapped = g.data().Version
	}
}

func (g *MeshGeometry) assign(to, from []mgl32.Vec2) (changed bool) {
	if len(to) != len(from) {
		panic(fmt.Sprintf("scene: %d values were given for a mesh of %d vertices", len(from), len(to)))
	}
	// The geometry's own slice was edited in place, which leaves nothing to compare with.
	own := len(to) > 0 && &to[0] == &from[0]
	for block := range g.data().Edited {
		first, end := block*mesh.Block, min((block+1)*mesh.Block, len(to))
		if own || !slices.Equal(to[first:end], from[first:end]) {
			copy(to[first:end], from[first:end])
			g.data().Edited[block], changed = g.data().Version+1, true
		}
	}
	if changed {
		g.data().Touch(0, 0)
	}
	return changed
}

// EditPositions marks the vertices from first up to end as changed, and returns their positions to
// be written at once. It panics if the range is outside the geometry.
func (g *MeshGeometry) EditPositions(first, end int) []mgl32.Vec2 {
	return g.edit(g.data().Positions, first, end)
}

// EditUVs is EditPositions for the texture coordinates.
func (g *MeshGeometry) EditUVs(first, end int) []mgl32.Vec2 {
	uvs := g.edit(g.data().UVs, first, end)
	g.data().Remapped = g.data().Version
	return uvs
}

func (g *MeshGeometry) edit(values []mgl32.Vec2, first, end int) []mgl32.Vec2 {
	if first < 0 || end < first || end > len(values) {
		panic(fmt.Sprintf("scene: a mesh of %d vertices has no range %d to %d", len(values), first, end))
	}
	g.data().Touch(first, end)
	return values[first:end:end]
}
