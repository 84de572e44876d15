package pipes

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/texture"
)

// Editor changes what was packed, in place, which costs far less than packing it again. Quads and
// vertices are numbered together, in the order in which they were packed. It is not for those of a
// batcher.Custom, and is valid until Pack returns.
//
// Editors of separate parts may be used on separate goroutines, apart from their Texture.
type Editor struct {
	store   *packing.Store
	part    *packing.Part
	setting *packing.Setting
	edits   *packing.Edits
}

// stride is no field, as the compiler keeps a struct of over four in memory.
func (e Editor) stride() int { return packing.Stride(e.setting.Shader) }

func newEditor(store *packing.Store, part *packing.Part, setting *packing.Setting, edits *packing.Edits, first, end int) Editor {
	stride, records := packing.Stride(setting.Shader), len(store.RecordsOf(part))
	if first < 0 || end < first || end > records || end*stride > records {
		panic(fmt.Sprintf("pipes: %d to %d is outside the %d quads or vertices that were packed", first, end, records/stride))
	}
	return Editor{store, part, setting, edits}
}

// Quad moves a quad onto a rectangle. An empty one hides it.
func (e Editor) Quad(i int, r geom.Rect) { e.reshape(i, gpulayout.QuadShape(e.setting.Transform, r)) }

// Parallelogram moves a quad onto the unit square under a transform.
func (e Editor) Parallelogram(i int, shape geom.Affine) { e.reshape(i, e.setting.Transform.Mul(shape)) }

func (e Editor) reshape(i int, shape geom.Affine) {
	if !shape.Finite() {
		shape = geom.Affine{}
	}
	e.store.RecordsOf(e.part)[i*e.stride()].Reshape(shape, &e.setting.Transform)
	e.store.Reshaped(e.part, i*e.stride(), e.edits)
}

// Color changes the colour of a quad or a vertex.
func (e Editor) Color(i int, color batcher.Color) {
	e.store.RecordsOf(e.part)[i*e.stride()].Color = rgba.Mul(uint32(color), e.setting.Color)
}

// Move puts the first corners of quads, from one on, at positions, each plus its offset. One offset
// serves them all. A position that is not finite hides its quad, as it leaves it no area.
// Like Vertices, it sees to their upload itself.
func (e Editor) Move(first int, positions, offsets []mgl32.Vec2) {
	stride := e.stride()
	e.edits.Positions(first*stride, (first+len(positions))*stride)
	records, apart, m := e.store.RecordsOf(e.part)[first*stride:], e.store.Positions(e.part), &e.setting.Transform
	if apart != nil && len(offsets) == 1 && *m == geom.Identity() { // as for most particles
		packing.Offset(apart[first:], positions, offsets[0][0], offsets[0][1])
		return
	}
	for i := range positions {
		offset := &offsets[min(i, len(offsets)-1)]
		x, y := positions[i][0]+offset[0], positions[i][1]+offset[1]
		x, y = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
		if apart != nil {
			apart[first+i][0], apart[first+i][1] = x, y
		} else {
			records[i*stride].SetPosition(x, y)
		}
	}
}

// Vertices moves vertices of a mesh that was packed with a paint, from one on, and changes their
// coordinates unless uvs is nil. It sees to their upload itself: where many vertices only move, that
// takes a quarter of the bytes. It reports false if the mesh must be packed again, because a vertex is
// or was not finite.
func (e Editor) Vertices(first int, paint batcher.Paint, positions, uvs []mgl32.Vec2) bool {
	stride := e.stride()
	from, to := first*stride, (first+len(positions))*stride
	e.edits.Positions(from, to)
	if uvs != nil {
		e.edits.Records(from, to)
		if !packing.MapVertices(e.store.RecordsOf(e.part)[from:to], stride, packing.Paint(paint), uvs) {
			return false
		}
	}
	return e.store.MoveVertices(e.part, first, stride, &e.setting.Transform, positions)
}

// Texture changes the texture of a quad. It reports false if the quad must be packed again, because
// the texture is of another source, or very many have been shown.
func (e Editor) Texture(i int, t *texture.Texture) bool {
	return e.store.Repaint(e.part, i*e.stride(), packing.Paint{Texture: t})
}
