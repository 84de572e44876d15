package shaders_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/random"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

var programs = flag.Int("programs", 6, "how many random programs to run")

// A random program is made with a Go function that does the same, from left to right.
func TestRandomProgramsDoAsGoDoes(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		random.Check(t, *programs, func(rng random.Source) {
			m := &maker{Source: rng}
			body := m.block(8, 3, false, false)
			body.run()
			source := fmt.Sprintf(`int cells[4]; ivec4 lanes;
				int mixIn(inout int a, int b) { a += b; lanes.x ^= a; return a - 1; }
				void test() {
					cells[0] = I(0); lanes.y = I(0);
					%s
					CHECK(cells == int[](%s) && lanes == ivec4(%s));
				}`, body.text, commas(m.cells), commas(m.lanes))
			runChecks(t, r, zeroParams, source, struct{ Zero int32 }{})
			if t.Failed() {
				t.Log(source)
			}
		})
	})
}

func commas(v [4]int32) string { return fmt.Sprintf("%d, %d, %d, %d", v[0], v[1], v[2], v[3]) }

// code is GLSL, and what running it does.
type code[T any] struct {
	text string
	run  func() T
}

type jump int

const (
	goesOn jump = iota
	breaks
	continues
)

type maker struct {
	random.Source
	cells, lanes [4]int32
	loops        int
}

func (m *maker) place(depth int) code[*int32] {
	if depth <= 0 || m.OneIn(2) {
		i := m.IntN(4)
		return code[*int32]{"lanes." + "xyzw"[i:i+1], func() *int32 { return &m.lanes[i] }}
	}
	index := m.value(depth - 1)
	return code[*int32]{"cells[" + index.text + " & 3]", func() *int32 { return &m.cells[index.run()&3] }}
}

func (m *maker) value(depth int) code[int32] {
	made := func(run func() int32, format string, args ...any) code[int32] {
		return code[int32]{"(" + fmt.Sprintf(format, args...) + ")", run}
	}
	if depth <= 0 {
		n := int32(m.Between(-9, 9))
		return made(func() int32 { return n }, "%d", n)
	}
	p, a, b := m.place(depth-1), m.value(m.IntN(depth)), m.value(depth-1)
	switch m.IntN(9) {
	case 0:
		return made(func() int32 { return a.run()*3 - b.run() }, "%s * 3 - %s", a.text, b.text)
	case 1:
		return made(func() int32 {
			left := *p.run()
			return left + b.run()
		}, "%s + %s", p.text, b.text)
	case 2:
		return made(func() int32 {
			at := p.run()
			*at++
			return *at - 1
		}, "%s++", p.text)
	case 3:
		return made(func() int32 {
			at := p.run()
			*at = b.run()
			return *at
		}, "%s = %s", p.text, b.text)
	case 4:
		return made(func() int32 {
			at, by := p.run(), b.run()
			*at -= by
			return *at
		}, "%s -= %s", p.text, b.text)
	case 5:
		return made(func() int32 {
			a.run()
			return b.run()
		}, "%s, %s", a.text, b.text)
	case 6:
		return made(func() int32 {
			at := p.run()
			copied := *at
			copied += b.run()
			m.lanes[0] ^= copied
			*at = copied
			return copied - 1
		}, "mixIn(%s, %s)", p.text, b.text)
	case 7:
		return made(func() int32 {
			m.lanes[3], m.lanes[1] = a.run(), b.run()
			return m.lanes[3]
		}, "(lanes.wy = ivec2(%s, %s)).x", a.text, b.text)
	}
	c := m.condition(depth - 1)
	return made(func() int32 {
		if c.run() {
			return a.run()
		}
		return b.run()
	}, "%s ? %s : %s", c.text, a.text, b.text)
}

func (m *maker) condition(depth int) code[bool] {
	if depth <= 0 || m.OneIn(2) {
		a, b := m.value(depth), m.value(depth)
		return code[bool]{"(" + a.text + " < " + b.text + ")", func() bool { return a.run() < b.run() }}
	}
	a, b := m.condition(depth-1), m.condition(depth)
	if m.OneIn(2) {
		return code[bool]{"(" + a.text + " && " + b.text + ")", func() bool { return a.run() && b.run() }}
	}
	return code[bool]{"(" + a.text + " || " + b.text + ")", func() bool { return a.run() || b.run() }}
}

func (m *maker) block(length, depth int, canBreak, canContinue bool) code[jump] {
	var list []code[jump]
	var text strings.Builder
	for range length {
		s := m.statement(depth, canBreak, canContinue)
		list = append(list, s)
		text.WriteString(s.text + "\n")
	}
	return code[jump]{"{\n" + text.String() + "}", func() jump {
		for _, s := range list {
			if j := s.run(); j != goesOn {
				return j
			}
		}
		return goesOn
	}}
}

func (m *maker) statement(depth int, canBreak, canContinue bool) code[jump] {
	switch choice := m.IntN(7); {
	case choice == 0 && canBreak:
		return code[jump]{"break;", func() jump { return breaks }}
	case choice == 1 && canContinue:
		return code[jump]{"continue;", func() jump { return continues }}
	case choice == 2 && depth > 0:
		return m.loop(depth)
	case choice == 3 && depth > 0:
		return m.switchStatement(depth, canContinue)
	case choice == 4 && depth > 0:
		c, yes, no := m.condition(2), m.block(2, depth-1, canBreak, canContinue), m.statement(depth-1, canBreak, canContinue)
		return code[jump]{"if " + c.text + yes.text + " else " + no.text, func() jump {
			if c.run() {
				return yes.run()
			}
			return no.run()
		}}
	}
	v := m.value(3)
	return code[jump]{"lanes.z += " + v.text + ";", func() jump {
		by := v.run()
		m.lanes[2] += by
		return goesOn
	}}
}

func (m *maker) loop(depth int) code[jump] {
	m.loops++
	name := fmt.Sprint("i", m.loops)
	c, step, body := m.condition(1), m.value(m.IntN(3)), m.block(2, depth-1, true, true)
	if m.OneIn(2) {
		text := fmt.Sprintf("{ int %s = 0; do %s while (++%[1]s < 3 && %[3]s); }", name, body.text, c.text)
		return code[jump]{text, func() jump {
			for i := 1; body.run() != breaks && i < 3 && c.run(); {
				i++
			}
			return goesOn
		}}
	}
	text := fmt.Sprintf("for (int %s = 0; %s || %[1]s < 2; %[1]s++, %[3]s) { if (%[1]s > 2) break; %[4]s }", name, c.text, step.text, body.text)
	return code[jump]{text, func() jump {
		for i := 0; (c.run() || i < 2) && i <= 2 && body.run() != breaks; i++ {
			step.run()
		}
		return goesOn
	}}
}

func (m *maker) switchStatement(depth int, canContinue bool) code[jump] {
	selector, labels := m.value(2), m.Perm(4)[:3] // 3 stands for default
	text := "switch (" + selector.text + " & 3) {\n"
	var cases []code[jump]
	for _, label := range labels {
		cases = append(cases, m.block(m.Between(1, 2), depth-1, true, canContinue))
		text += []string{"case 0", "case 1", "case 2", "default"}[label] + ": " + cases[len(cases)-1].text + "\n"
	}
	return code[jump]{text + "}", func() jump {
		value, start := int(selector.run()&3), len(cases)
		for i, label := range labels {
			if label == value || label == 3 && start == len(cases) {
				start = i
			}
		}
		for _, c := range cases[start:] {
			switch c.run() {
			case breaks:
				return goesOn
			case continues:
				return continues
			}
		}
		return goesOn
	}}
}
