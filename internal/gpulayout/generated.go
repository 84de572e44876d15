package gpulayout

import "unsafe"

// Generated content is consecutive records: a header, a table of two rows a record, a record for each
// paint, and one for each quad. The header has the node's transform and colour. From these
// internal/glsl/generator.glsl makes an ordinary record for each quad, in the vertex stage.

// Row is half a record, as the shader fetches it.
type Row = [4]uint32

// RowsPerRecord is how many rows a record holds.
const RowsPerRecord = 2

// Rows returns records as the rows that they hold.
func Rows(records []Record) []Row {
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(records))), RowsPerRecord*len(records))
}

// SetGeneratedPaint makes a record the entry for a paint, which only the quads of one pass show. A pass
// is all the quads once, for the paints that are sure to be in one texture.
func (r *Record) SetGeneratedPaint(pass int, ref Ref) {
	*(*[2]Row)(unsafe.Pointer(r)) = [2]Row{1: {0: uint32(pass), 3: uint32(ref)}}
}

// GeneratedQuad is what stands for a generated quad.
type GeneratedQuad struct {
	Index              uint32 // that its generator is given
	ToHeader, ToPaints uint32 // how many records back those are
	Paints             uint32
	Pass               uint32
}

// Generated is the Ref of such a record: two flags that no other has together.
const Generated = IsVertex | Playing

// SetGenerated makes a record stand for a generated quad.
func (r *Record) SetGenerated(q GeneratedQuad) {
	*r = Record{Ref: Generated}
	*(*GeneratedQuad)(unsafe.Pointer(r)) = q
}
