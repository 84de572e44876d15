package emitter

import (
	"math"
	"math/bits"
	"time"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/shaders"
)

// generator is particle.glsl, as shaders.ParseGenerator would give it. That is done ahead of time, so that
// a game links no compiler.
var generator = shading.NewGenerator(translated)

// Variants lists, for Renderer.WarmUp, the builds of Warren's program that draw batches with an emitter and
// up to so many texture slots. All small textures share one.
func Variants(slots int) []shaders.Variant {
	variants := (*shading.Program)(nil).Variants(slots)
	for i := range variants {
		variants[i].Generator = generator
	}
	return variants
}

func init() { pipes.Register(func() pipes.Pipe[*Emitter] { return pipe{} }) }

// pipe fills the generator's table. It has a header, a row for each frame, the streams, their looks, and
// at the end the path's ring. A move writes the header and a key; only a change of streams writes those.
type pipe struct{}

// packed is what an emitter's table holds.
type packed struct {
	version     int
	time        time.Duration // when the streams were given their quads
	oldest      int           // the first stream that has any
	quads, rows int           // that there is room for; the rows leave the path out

	ring        int // keys that there is room for
	pathVersion int
	pathEnd     uint32
}

const (
	headerRows = 4
	// mostQuads leaves room for the largest settings to take over from others. Past it the oldest streams go.
	mostQuads = 2 * MaxParticles

	// Any change of room packs every quad again, so an emitter with so many quads takes some to spare.
	large                = 8192
	spareRows, spareKeys = 1024, 1024
)

func (pipe) Pack(e *Emitter, out *pipes.Output) {
	p := pipes.State[packed](out)
	changed := p.version != e.version
	if changed {
		p.measure(e)
	}
	if p.quads == 0 {
		return
	}
	p.ring = len(e.placing.path.keys)
	if p.quads >= large {
		p.ring = max(p.ring, spareKeys)
	}
	table, fresh := out.Generate(pipes.Generated{Generator: generator, Quads: p.quads, Rows: p.rows + keyRows*p.ring, Textures: e.frames})
	if fresh || changed {
		p.writeStreams(e, table)
	}

	// The emitter's time is an offset, and the group's clock times a rate with 32 bits after the point.
	offset, rate := e.clock.Pace()
	scaled := uint64(math.Round(min(rate, math.MaxInt32) * 0x1p32))
	table.Set(0, row{uint32(offset), uint32(offset >> 32), uint32(scaled), uint32(scaled >> 32)})
	if e.summary.inWorld {
		p.writePath(e, table, fresh || changed)
	}
}

// measure makes room for the streams.
func (p *packed) measure(e *Emitter) {
	p.version, p.time = e.version, e.now()
	quads, rows := 0, headerRows+len(e.frames)
	var last *look
	for p.oldest = len(e.streams); p.oldest > 0; p.oldest-- {
		s := &e.streams[p.oldest-1]
		more := s.count * s.held(p.time)
		if quads+more > mostQuads/e.sources {
			break
		}
		quads, rows = quads+more, rows+streamRows
		if s.look != last {
			last, rows = s.look, rows+len(s.look.rows)
		}
	}
	switch {
	case quads < large:
		p.quads, p.rows = roomFor(quads), roomFor(rows)
	case quads > p.quads || quads < p.quads/4 || rows > p.rows:
		p.quads, p.rows = roomFor(quads), roomFor(4*rows+spareRows)
	}
}

// roomFor rounds a count up, by at most a quarter unless it is small.
func roomFor(count int) int {
	step := max(16, 1<<bits.Len(uint(count))/8)
	return (count + step - 1) / step * step
}

func (p *packed) writeStreams(e *Emitter, table pipes.Table) {
	streams := e.streams[p.oldest:]
	table.Set(1, row{uint32(len(streams)), uint32(len(e.frames)), uint32(p.rows), uint32(p.ring - 1)})
	for i, t := range e.frames {
		r := quadOf(t)
		table.Set(headerRows+i, floatRow(r.X, r.Y, r.W, r.H))
	}
	firstRow := headerRows + len(e.frames)
	quad, lookRow, end := 0, 0, firstRow+streamRows*len(streams)
	for i := range streams {
		s := &streams[i]
		if i == 0 || s.look != streams[i-1].look {
			table.Set(end, s.look.rows...)
			lookRow, end = end, end+len(s.look.rows)
		}
		held := s.held(p.time)
		rows := s.rows(quad, held, lookRow)
		table.Set(firstRow+streamRows*i, rows[:]...)
		quad += s.count * held
	}
}

// writePath writes where the emitter is in its world, and the keys that are new, or all.
func (p *packed) writePath(e *Emitter, table pipes.Table, all bool) {
	path, toWorld := &e.placing.path, e.placing.toWorld
	back, place := axesOf(toWorld).Invert(), floatRow(toWorld.TX, toWorld.TY, 0, 0)
	place[2], place[3] = path.first, path.len()
	table.Set(2, floatRow(back.A, back.B, back.C, back.D), place)

	from := p.pathEnd
	if all || p.pathVersion != path.version || from-path.first > path.len() {
		from = path.first
	}
	for i := from; i != path.end; i++ {
		rows := path.key(i).rows()
		table.Set(p.rows+keyRows*int(i&uint32(p.ring-1)), rows[:]...)
	}
	p.pathVersion, p.pathEnd = path.version, path.end
}
