// Package gpulayout defines every bit that the CPU and the batch shader agree on: records, frames
// and a draw's uniforms. The shader takes its masks and shifts from Constants.
package gpulayout

import (
	"math"
	"unsafe"

	"github.com/warren2d/warren/geom"
)

// Record is the 32 bytes that the GPU gets for a quad or a vertex. The zero Record draws nothing.
//
// A quad is the unit square under Shape. A vertex is written by SetPosition, SetUV and SetMargins.
//
// A record does not say which slot its texture is in: the shader finds that from the frame and the
// batch. So a record never changes because a batch did.
type Record struct {
	Shape geom.Affine
	Color uint32 // as package rgba packs it
	Ref   Ref
}

// Ref holds the index of the record's Frame in its low bits, and flags above them.
type Ref uint32

// The parts of a Ref.
const (
	IndexMask Ref = 1<<RefFlagShift - 1

	IsVertex  Ref = 1 << (RefFlagShift + 0)
	Rounded   Ref = 1 << (RefFlagShift + 1) // it snaps to pixels
	Additive  Ref = 1 << (RefFlagShift + 2) // writes no alpha when it shares a draw with normal blending
	Flashing  Ref = 1 << (RefFlagShift + 3) // see SetFlash
	Playing   Ref = 1 << (RefFlagShift + 4) // the index is of a Playback
	Deformed  Ref = 1 << (RefFlagShift + 5) // see Deform
	HasOrigin Ref = 1 << (RefFlagShift + 6) // see SetOrigin
	Whole     Ref = 1 << (RefFlagShift + 7) // a rounded quad is a picture of its own, whose size is rounded up
)

// RefFlagShift is where a Ref's flags start.
const RefFlagShift = 24

// Index returns the index of the frame's record.
func (r Ref) Index() uint32 { return uint32(r & IndexMask) }

// An entry of the index buffer is a record's index and, in the low bits, a corner of its quad.
const (
	CornerBits  = 2
	QuadIndices = 6
)

// QuadCorners returns the index buffer's entries for a quad's two triangles.
func QuadCorners(record uint32) [QuadIndices]uint32 {
	first := record << CornerBits
	return [...]uint32{first, first + 1, first + 3, first, first + 3, first + 2}
}

const (
	flashBits = 6
	flashMask = 1<<flashBits - 1
)

// SetFlash makes a quad add a colour to its pixels. The 24 bits take the place of the lowest six of
// each of the four edge values, which moves a corner by at most 1/100,000 of the quad's size.
func (r *Record) SetFlash(rgb uint32) {
	for _, value := range [...]*float32{&r.Shape.A, &r.Shape.B, &r.Shape.C, &r.Shape.D} {
		*value = math.Float32frombits(math.Float32bits(*value)&^flashMask | rgb&flashMask)
		rgb >>= flashBits
	}
	r.Ref |= Flashing
}

// Reshape changes a quad's shape, and keeps its flash. A rounded one takes the origin of a transform.
func (r *Record) Reshape(shape geom.Affine, node *geom.Affine) {
	if r.Ref&(Flashing|Rounded) == 0 {
		r.Shape = shape
		return
	}
	var rgb uint32
	for i, value := range [...]float32{r.Shape.A, r.Shape.B, r.Shape.C, r.Shape.D} {
		rgb |= math.Float32bits(value) & flashMask << (flashBits * i)
	}
	r.Shape = shape
	if r.Ref&Rounded != 0 {
		r.SetOrigin(node.TX, node.TY)
	}
	if r.Ref&Flashing != 0 {
		r.SetFlash(rgb)
	}
}

// SetPosition moves a vertex, or a quad's first corner.
func (r *Record) SetPosition(x, y float32) { r.Shape.TX, r.Shape.TY = x, y }

// SetUV sets a vertex's coordinates in its frame.
func (r *Record) SetUV(u, v float32) { r.Shape.A, r.Shape.B = u, v }

// UV returns what SetUV set.
func (r *Record) UV() (u, v float32) { return r.Shape.A, r.Shape.B }

// SetMargins gives a vertex the size, in frames, of a picture that was trimmed to its frame. The
// shader draws the margins clear.
func (r *Record) SetMargins(width, height float32) {
	r.Shape.C, r.Shape.D = width, height
	r.Ref &^= HasOrigin
}

// Position returns what SetPosition set.
func (r *Record) Position() (x, y float32) { return r.Shape.TX, r.Shape.TY }

// Same reports whether two records have the same bits, which need not be those of numbers.
func (r *Record) Same(other *Record) bool {
	return *(*[4]uint64)(unsafe.Pointer(r)) == *(*[4]uint64)(unsafe.Pointer(other))
}

// SameVertex reports whether two records are vertices that differ at most in their positions.
func (r *Record) SameVertex(other *Record) bool {
	a, b := &r.Shape, &other.Shape
	return r.Ref&IsVertex != 0 && (r.Ref^other.Ref)&^Deformed == 0 && r.Color == other.Color && a.A == b.A && a.B == b.B && a.C == b.C && a.D == b.D
}

// QuadShape returns the transform that takes the unit square to a rectangle under m. Its edges are
// the differences of transformed corners, so that rectangles which touch round alike and leave no seam.
func QuadShape(m geom.Affine, r geom.Rect) geom.Affine {
	right, bottom := r.Right(), r.Bottom()
	x, y := m.A*r.X+m.C*r.Y+m.TX, m.B*r.X+m.D*r.Y+m.TY
	return geom.Affine{
		A: m.A*right + m.C*r.Y + m.TX - x, B: m.B*right + m.D*r.Y + m.TY - y,
		C: m.A*r.X + m.C*bottom + m.TX - x, D: m.B*r.X + m.D*bottom + m.TY - y, TX: x, TY: y,
	}
}

// Bytes returns records, indices or uniforms as the GPU reads them, without a copy.
func Bytes[T Record | Uniforms | uint32](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(items[0])))
}
