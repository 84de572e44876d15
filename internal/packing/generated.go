package packing

import (
	"slices"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Generated has the fields of pipes.Generated, which explains them.
type Generated struct {
	Generator   *shaders.Generator
	Quads, Rows int
	Textures    []*texture.Texture
}

// Become makes g a copy of another, and reports whether it already was.
func (g *Generated) Become(other *Generated) (same bool) {
	if g.Generator == other.Generator && g.Quads == other.Quads && g.Rows == other.Rows && slices.Equal(g.Textures, other.Textures) {
		return true
	}
	clear(g.Textures)
	g.Generator, g.Quads, g.Rows, g.Textures = other.Generator, other.Quads, other.Rows, append(g.Textures[:0], other.Textures...)
	return false
}

// Generate makes generated content all that the draft has, with a table of zeros. The quads are there
// once for each group of textures that share a key, as a batch is sure to hold only one.
func (d *Draft) Generate(g *Generated) {
	shader, stride := d.setting.Shader, Stride(d.setting.Shader)
	firstPaint := 1 + (g.Rows+gpulayout.RowsPerRecord-1)/gpulayout.RowsPerRecord
	d.records = append(d.records, make([]gpulayout.Record, firstPaint+len(g.Textures))...)
	d.records[0] = header(&d.setting)
	d.part.unbounded, d.part.custom, d.part.strided, d.part.hasQuads = true, true, true, true

	passes, frames := make([]Paint, 0, 8), make([]uint32, 0, 8) // the first paint of each, and its frame
	for i, t := range g.Textures {
		paint := Paint{Texture: t}
		d.use(paint, shader != nil)
		pass := slices.IndexFunc(frames, func(f uint32) bool { return sharesKey(&d.store.Frames[f], &d.store.Frames[d.frame]) })
		if pass < 0 {
			pass, passes, frames = len(passes), append(passes, paint), append(frames, d.frame)
		}
		d.records[firstPaint+i].SetGeneratedPaint(pass, d.ref(shader))
	}
	d.records = slices.Grow(d.records, len(passes)*g.Quads*stride)
	for pass, paint := range slices.Backward(passes) {
		piece := d.piece(paint, spans.State{Shader: shader, Blend: d.setting.Blend, Generator: g.Generator}, stride > 1)
		quad := gpulayout.GeneratedQuad{Paints: uint32(len(g.Textures)), Pass: uint32(pass)}
		for i := range g.Quads {
			at := len(d.records)
			quad.Index, quad.ToHeader, quad.ToPaints = uint32(i), uint32(at), uint32(at-firstPaint)
			d.records = append(d.records, gpulayout.Record{})
			d.records[at].SetGenerated(quad)
			d.finishQuad(piece, stride, d.setting.Attributes)
		}
	}
}

// Shrink lets go of the memory that a large draft took, which generated content will not need again.
func (d *Draft) Shrink() { d.records, d.part.indices = nil, nil }

func header(setting *Setting) gpulayout.Record {
	return gpulayout.Record{Shape: setting.Transform, Color: setting.Color}
}

// Generates reports whether a part is generated content.
func (p *Part) Generates() bool { return len(p.pieces) > 0 && p.pieces[0].Generator != nil }

// MoveGenerated gives generated content a setting's transform and colour.
func (s *Store) MoveGenerated(part *Part, setting *Setting) {
	moved := header(setting)
	if !moved.Same(&s.Records[part.first]) {
		s.Records[part.first] = moved
		s.Touch(part.first, 1)
	}
}

// SetRows writes rows of generated content's table, and has those that changed uploaded.
func (s *Store) SetRows(part *Part, first int, rows []gpulayout.Row) {
	table := gpulayout.Rows(s.Records[part.first+1:])
	for i, row := range rows {
		if at := first + i; table[at] != row {
			table[at] = row
			s.Dirty.Add(part.first + 1 + uint32(at)/gpulayout.RowsPerRecord)
			s.Changed = true
		}
	}
}
