package gpulayout

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// The indirect variant of the shader follows three more kinds of reference, each of which lets the
// CPU change many records' pictures by writing little or nothing.

// Transform is what a large container does to all that is packed in its space. Frames refer to it.
type Transform struct {
	Matrix geom.Affine
	Tint   uint32
	Alpha  float32
}

// Record returns the transform as it lies among the records.
func (t Transform) Record() Record {
	return Record{Shape: t.Matrix, Color: t.Tint, Ref: Ref(math.Float32bits(t.Alpha))}
}

// Playback is what a Playing quad refers to in place of a frame. It picks one of consecutive frames by
// the clock in the uniforms, as graph.Playback.Step does. In those frames Link is where the step ends.
type Playback struct {
	Phase             uint32
	RateLow, RateHigh uint32
	First             uint32 // the record of the first step's frame
	Steps             uint32
	Transform         uint32 // as a frame's Link is
	Uneven            uint32 // 1 if the steps differ in length, and their ends must be searched
}

// Record returns the playback as it lies among the records.
func (p Playback) Record() Record {
	word := math.Float32frombits
	return Record{
		Shape: geom.Affine{A: word(p.Phase), B: word(p.RateLow), C: word(p.RateHigh), D: word(p.First), TX: word(p.Steps), TY: word(p.Transform)},
		Color: p.Uneven,
	}
}

// PositionsPerRecord is how many positions of Deformed vertices a record holds.
const PositionsPerRecord = 4

// Positions returns records as the positions that they hold.
func Positions(records []Record) []mgl32.Vec2 {
	return unsafe.Slice((*mgl32.Vec2)(unsafe.Pointer(unsafe.SliceData(records))), PositionsPerRecord*len(records))
}

// Deform has a vertex or a quad take its position from among the Positions of the whole store, where
// a change costs 8 bytes and not 32.
func (r *Record) Deform(position uint32) {
	r.SetPosition(math.Float32frombits(position), 0)
	r.Ref |= Deformed
}

// LocalBounds returns the bounds of a quad or the position of a vertex, in the space that it was packed
// in. It does not read the frame, which may not have been written yet.
func LocalBounds(records []Record, index uint32) geom.Rect {
	r := &records[index]
	shape := r.Shape
	if r.Ref&Deformed != 0 {
		shape.TX, shape.TY = Positions(records)[math.Float32bits(shape.TX)].Elem()
	}
	bounds := geom.R(shape.TX, shape.TY, 0, 0)
	if r.Ref&IsVertex == 0 {
		bounds = shape.ApplyRect(geom.R(0, 0, 1, 1))
	}
	return bounds
}

// Bounds is LocalBounds in the group's space, as the shader finds them.
func Bounds(records []Record, index uint32) geom.Rect {
	r, bounds := &records[index], LocalBounds(records, index)
	// A frame's Link and a playback's Transform lie in the same place.
	if transform := math.Float32bits(records[r.Ref.Index()].Shape.TY); transform != 0 {
		return records[transform].Shape.ApplyRect(bounds)
	}
	return bounds
}
