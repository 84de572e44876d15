package batcher

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/spans"
)

// mirror is a batcher, the quads of each of its spans, and its index buffer as the GPU would have it.
type mirror struct {
	Batcher
	layout   spans.Layout
	order    []*spans.Span
	elements map[*spans.Span][]spans.Element
	buffer   []uint32
	set      instructions.Set
	next     uint32
}

func (m *mirror) fill(s *spans.Span, quads int, style func(*spans.Element)) {
	s.Reset(quads)
	m.elements[s] = m.elements[s][:0]
	for range quads {
		m.next++
		e := spans.Element{Key: 1, First: m.next, Quads: 1, State: spans.State{Blend: blend.Normal}}
		style(&e)
		s.Add(&e)
		m.elements[s] = append(m.elements[s], e)
	}
}

// build returns the number of bytes uploaded.
func (m *mirror) build() int {
	m.layout.Reset()
	for _, s := range m.order {
		m.layout.Append(s)
	}
	m.layout.Place()
	m.Break(m.layout.Spans(), &m.set, 4, true)
	grown := m.layout.IndexBytes() > 4*len(m.buffer)
	if grown {
		m.buffer = slices.Repeat([]uint32{0xdead}, m.layout.IndexBytes()/2)
	}
	m.layout.Stage(jobs.New(1).Root(), grown)
	ranges, data := m.layout.TakeIndices()
	uploaded := len(data)
	for _, r := range ranges {
		copy(gpulayout.Bytes(m.buffer)[r.Offset:][:r.Size], data)
		data = data[r.Size:]
	}
	return uploaded
}

// drawn returns the records of each batch's quads, in order.
func (m *mirror) drawn() (batches [][]uint32) {
	for _, in := range m.set.List() {
		var quads []uint32
		b := m.Batches[in.Batch]
		for indices := range slices.Chunk(m.buffer[b.First:][:b.Count], spans.Cell) {
			if slices.Max(indices) != slices.Min(indices) {
				quads = append(quads, indices[0]/4)
			}
		}
		batches = append(batches, quads)
	}
	return batches
}

func TestEditedSpansDrawWhatOneSpanWould(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		style := func(e *spans.Element) {
			e.Key = gpulayout.Key(1 + random.IntN(3+random.IntN(60)/59*3))
			e.Blend = []blend.Mode{blend.Normal, blend.Add, blend.Screen}[random.IntN(2)+random.IntN(300)/299]
		}
		m := &mirror{elements: map[*spans.Span][]spans.Element{}}
		for step := range 200 {
			for range 1 + random.IntN(4) {
				switch i := random.IntN(len(m.order) + 1); {
				case i == len(m.order) || random.IntN(200) > step:
					m.order = slices.Insert(m.order, i, new(spans.Span))
					fallthrough
				case random.IntN(2) == 0:
					m.fill(m.order[i], random.IntN(40), style)
				case random.IntN(6) == 0:
					m.order[0], m.order[i] = m.order[i], m.order[0]
				default:
					m.order = slices.Delete(m.order, i, i+1)
				}
			}
			m.build()
			whole := &mirror{order: []*spans.Span{{}}}
			for _, s := range m.order {
				for _, e := range m.elements[s] {
					whole.order[0].Add(&e)
				}
			}
			whole.build()
			if !slices.EqualFunc(m.drawn(), whole.drawn(), slices.Equal) {
				t.Fatalf("seed %d, step %d: the batches differ", seed, step)
			}
		}
	}
}

func TestEditsCostLittleAndLeaveLittleSpace(t *testing.T) {
	const count, size, steps = 800, 128, 3000
	plain := func(*spans.Element) {}
	for name, edit := range map[string]func(m *mirror, step int){
		"growing at the front": func(m *mirror, step int) {
			if step%size == 0 {
				m.order = slices.Insert(m.order, 0, new(spans.Span))
			}
			m.fill(m.order[0], 1+step%size, plain)
		},
		"growing all over": func(m *mirror, step int) {
			s := m.order[step*37%count]
			m.fill(s, int(s.End().Cell)+1, plain)
		},
		"as a queue": func(m *mirror, _ int) {
			m.order = append(m.order[1:], new(spans.Span))
			m.fill(m.order[count-1], size, plain)
		},
	} {
		m := &mirror{elements: map[*spans.Span][]spans.Element{}}
		for range count {
			m.order = append(m.order, new(spans.Span))
			m.fill(m.order[len(m.order)-1], size, plain)
		}
		m.build()
		total := 0
		for step := range steps {
			edit(m, step)
			total += m.build()
		}
		if total/steps > 48<<10 || m.layout.IndexBytes() > 2*4*spans.Cell*count*size {
			t.Errorf("%s: an edit uploads %d bytes on average, and the buffer has grown to %d", name, total/steps, m.layout.IndexBytes())
		}
	}
}

func TestBlanksDoNotWidenADrawsRangeUnlessTheyWouldShow(t *testing.T) {
	m := &mirror{elements: map[*spans.Span][]spans.Element{}, next: 1000}
	for range 3 {
		m.order = append(m.order, new(spans.Span))
		m.fill(m.order[len(m.order)-1], 64, func(*spans.Element) {})
	}
	drawn := func() []uint32 {
		m.build()
		return m.buffer[:m.layout.IndexBytes()/4]
	}
	triangle := spans.Element{Key: 1, First: 1200, Indices: []uint32{0, 4, 8, spans.Padding, spans.Padding, spans.Padding}}
	m.order[2].Add(&triangle)
	indices := drawn()
	if len(indices) <= spans.Cell*(3*64+1) || slices.Min(indices) != 4*1001 {
		t.Errorf("%d indices, from %d up; want gaps, and none below the first quad's", len(indices), slices.Min(indices))
	}

	points := triangle
	points.Topology = adaptor.Points
	m.fill(m.order[2], 0, nil)
	m.order[2].Add(&points)
	indices = drawn()
	visible := len(slices.DeleteFunc(slices.Clone(indices), func(index uint32) bool { return index == 0 }))
	if visible != spans.Cell*2*64+3 {
		t.Errorf("beside points, %d indices are not 0", visible)
	}
}
