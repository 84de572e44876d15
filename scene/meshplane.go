package scene

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// grid is a mesh whose vertices lie in rows, with UVs evenly spread over the texture.
type grid struct{ columns, rows int }

func newGrid(columns, rows int) grid {
	g := grid{columns, rows}
	if x, y := g.Vertices(); x < 2 || y < 2 || x > MaxMeshVertices/y {
		panic(fmt.Sprintf("scene: a grid of %d by %d vertices must have at least 2 each way, and at most %d in all", x, y, MaxMeshVertices))
	}
	return g
}

// Vertices returns the number of vertices across and down.
func (g grid) Vertices() (x, y int) { return cmp.Or(g.columns, 10), cmp.Or(g.rows, 10) }

// lay puts each vertex of a geometry where place takes its UV.
func (g grid) lay(geometry *MeshGeometry, place func(u, v float64) (x, y float64)) {
	columns, rows := g.Vertices()
	if len(geometry.data().Positions) != columns*rows {
		g.build(geometry)
	}
	positions := geometry.EditPositions(0, columns*rows)
	for row := range rows {
		for column := range columns {
			x, y := place(float64(column)/float64(columns-1), float64(row)/float64(rows-1))
			positions[row*columns+column] = mgl32.Vec2{float32(x), float32(y)}
		}
	}
}

func (g grid) build(geometry *MeshGeometry) {
	columns, rows := g.Vertices()
	geometry.reshape(columns*rows, TriangleList)
	geometry.data().List = resized(geometry.data().List, 6*(columns-1)*(rows-1))[:0]
	for i := range geometry.data().UVs {
		column, row := i%columns, i/columns
		geometry.data().UVs[i] = mgl32.Vec2{float32(column) / float32(columns-1), float32(row) / float32(rows-1)}
		if here, below := uint32(i), uint32(i+columns); column < columns-1 && row < rows-1 {
			geometry.data().List = append(geometry.data().List, here, here+1, below, here+1, below+1, below)
		}
	}
}

// MeshPlane is a grid of vertices over a texture, row by row, to be bent through its Geometry.
// The zero value is 10 by 10 once it has a texture.
type MeshPlane struct {
	Mesh
	grid
	size mgl32.Vec2 // of the texture that the grid was laid over
}

// NewMeshPlane returns a plane of the texture's size, with so many vertices across and down.
// 0 means 10. It panics on fewer than 2, or more than MaxMeshVertices in all.
func NewMeshPlane(t *texture.Texture, verticesX, verticesY int) *MeshPlane {
	p := &MeshPlane{grid: newGrid(verticesX, verticesY)}
	p.SetTexture(t)
	return p
}

// SetTexture changes the texture. One of another size lays the grid out anew.
func (p *MeshPlane) SetTexture(t *texture.Texture) {
	InitView(p)
	p.Mesh.SetTexture(t)
	if size := cmp.Or(t, texture.White()).Frame().Size; size != p.size {
		p.size = size
		p.Reset()
	}
}

// Reset puts the vertices back in their even grid.
func (p *MeshPlane) Reset() {
	InitView(p)
	p.lay(p.Geometry(), func(u, v float64) (x, y float64) { return u * float64(p.size[0]), v * float64(p.size[1]) })
}
