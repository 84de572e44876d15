package packing

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
)

// A part of which only positions change is deformed: its positions lie together in records of their
// own, so that a change costs 8 bytes a vertex or quad, and not 32.

// deformAbove is the number of vertices below which that saves too little.
const deformAbove = 8

func (p *Part) positionRecords() int {
	return (p.count + gpulayout.PositionsPerRecord - 1) / gpulayout.PositionsPerRecord
}

func (s *Store) positionsOf(part *Part) []mgl32.Vec2 {
	return gpulayout.Positions(s.Records[part.positions:][:part.positionRecords()])[:part.count]
}

// Bend notes that only positions of a part have changed, and deforms it if that now pays.
func (s *Store) Bend(part *Part) {
	if part.strided || part.count < deformAbove {
		return
	}
	s.Bent += part.count
	if part.positions != 0 || !s.MayDeform || s.Records[part.first].Ref == 0 {
		return
	}
	part.positions = s.Allocate(part.positionRecords())
	for i := range part.count {
		s.moveOut(part, i)
	}
	s.Touch(part.first, part.count)
	s.Touch(part.positions, part.positionRecords())
	s.Deformed++
}

// Positions returns where a deformed part's vertices or quads are, or nil for any other part.
func (s *Store) Positions(part *Part) []mgl32.Vec2 {
	if part.positions == 0 {
		return nil
	}
	return s.positionsOf(part)
}

// Reshaped must follow a write of a whole shape into one of a part's records.
func (s *Store) Reshaped(part *Part, i int, e *Edits) {
	if part.positions != 0 {
		s.moveOut(part, i)
		e.Positions(i, i+1)
	}
}

// moveOut moves a record's position to the part's positions.
func (s *Store) moveOut(part *Part, i int) {
	record, position := &s.Records[int(part.first)+i], &s.positionsOf(part)[i]
	position[0], position[1] = record.Position()
	record.Deform(part.positions*gpulayout.PositionsPerRecord + uint32(i))
}

// undeform frees a part's positions, before its records are written anew.
func (s *Store) undeform(part *Part) {
	if part.positions != 0 {
		s.Free(part.positions, part.positionRecords())
		part.positions = 0
		s.Deformed--
	}
}

// onlyBent reports whether vertices are those of a part in all but their positions.
func (s *Store) onlyBent(part *Part, vertices []gpulayout.Record) bool {
	old := s.RecordsOf(part)
	if part.hasQuads || part.strided || len(old) != len(vertices) || len(old) < deformAbove {
		return false
	}
	for i := range vertices {
		if !vertices[i].SameVertex(&old[i]) {
			return false
		}
	}
	return true
}

// MoveVertices gives a part's vertices, from one on, positions under a transform. It reports whether
// they were and are finite. It writes only the part, so separate parts may be moved on separate goroutines.
func (s *Store) MoveVertices(part *Part, first, stride int, m *geom.Affine, from []mgl32.Vec2) bool {
	if part.positions == 0 {
		return placeVertices(s.RecordsOf(part)[first*stride:][:len(from)*stride], stride, m, from)
	}
	a, b, c, d, tx, ty := m.A, m.B, m.C, m.D, m.TX, m.TY
	to, sum := s.positionsOf(part)[first:][:len(from)], float32(0)
	place := func(to, from *mgl32.Vec2) float32 {
		x, y := a*from[0]+c*from[1]+tx, b*from[0]+d*from[1]+ty
		to[0], to[1] = x, y
		return x + y
	}
	i := 0
	for ; i+4 <= len(from); i += 4 { // see Offset
		t, f := (*[4]mgl32.Vec2)(to[i:]), (*[4]mgl32.Vec2)(from[i:])
		sum += (place(&t[0], &f[0]) + place(&t[1], &f[1])) + (place(&t[2], &f[2]) + place(&t[3], &f[3]))
	}
	for ; i < len(from); i++ {
		sum += place(&to[i], &from[i])
	}
	return sum*0 == 0
}

// Offset copies positions, and moves them all alike. The loop is unrolled, as a turn of it costs more
// than one position does, above all in WebAssembly.
func Offset(to, from []mgl32.Vec2, dx, dy float32) {
	for ; len(from) >= 8; to, from = to[8:], from[8:] {
		t, f := (*[8]mgl32.Vec2)(to), (*[8]mgl32.Vec2)(from)
		t[0][0], t[0][1], t[1][0], t[1][1] = f[0][0]+dx, f[0][1]+dy, f[1][0]+dx, f[1][1]+dy
		t[2][0], t[2][1], t[3][0], t[3][1] = f[2][0]+dx, f[2][1]+dy, f[3][0]+dx, f[3][1]+dy
		t[4][0], t[4][1], t[5][0], t[5][1] = f[4][0]+dx, f[4][1]+dy, f[5][0]+dx, f[5][1]+dy
		t[6][0], t[6][1], t[7][0], t[7][1] = f[6][0]+dx, f[6][1]+dy, f[7][0]+dx, f[7][1]+dy
	}
	for i := range from {
		to[i][0], to[i][1] = from[i][0]+dx, from[i][1]+dy
	}
}

// placeVertices is MoveVertices for every stride-th of some records.
func placeVertices(records []gpulayout.Record, stride int, m *geom.Affine, from []mgl32.Vec2) bool {
	var sum float32
	for i := range from {
		px, py := from[i][0], from[i][1]
		x, y := m.A*px+m.C*py+m.TX, m.B*px+m.D*py+m.TY
		records[i*stride].SetPosition(x, y)
		sum += (x + y) * 0
	}
	return sum == 0 && (len(records) == 0 || records[0].Ref != 0)
}

// MapVertices gives every stride-th record coordinates in a paint, and reports whether they are finite.
func MapVertices(records []gpulayout.Record, stride int, paint Paint, uvs []mgl32.Vec2) bool {
	var sum float32
	for i := range uvs {
		records[i*stride].SetUV(uvs[i][0], uvs[i][1])
		sum += (uvs[i][0] + uvs[i][1]) * 0
	}
	paint.untrim(records, stride)
	return sum == 0
}

// Edits are the ranges of a part that an editor has written. The zero value is none.
type Edits struct {
	records, positions stretch
}

type stretch struct{ first, end int }

func (s *stretch) add(first, end int) {
	if first == end {
		return
	}
	if s.end == 0 {
		s.first = first
	}
	s.first, s.end = min(s.first, first), max(s.end, end)
}

// Records notes a change to any fields of some records.
func (e *Edits) Records(first, end int) { e.records.add(first, end) }

// Positions notes a change to only the positions of some records.
func (e *Edits) Positions(first, end int) { e.positions.add(first, end) }

// Upload marks what was edited in a part, and forgets it.
func (s *Store) Upload(part *Part, e *Edits) {
	if *e == (Edits{}) {
		return
	}
	s.TouchPart(part, e.records.first, e.records.end)
	if first, end := e.positions.first, e.positions.end; part.positions == 0 {
		s.TouchPart(part, first, end)
	} else if end > first {
		const per = gpulayout.PositionsPerRecord
		s.Touch(part.positions+uint32(first/per), (end+per-1)/per-first/per)
	}
	if e.records.end == 0 && 2*(e.positions.end-e.positions.first) > part.count {
		s.Bend(part)
	}
	*e = Edits{}
}
