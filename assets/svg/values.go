package svg

import (
	"bytes"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/strconv"

	"github.com/warren2d/warren/geom"
)

// scanner reads the numbers and words of an attribute. After a fault it returns zeros.
type scanner struct {
	rest   []byte
	failed bool
}

func scan(text string) *scanner { return &scanner{rest: []byte(text)} }

// more passes white space and commas, and reports whether anything follows.
func (s *scanner) more() bool {
	for len(s.rest) > 0 && (parse.IsWhitespace(s.rest[0]) || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
	return len(s.rest) > 0 && !s.failed
}

// done reports whether all was read with no fault.
func (s *scanner) done() bool { return !s.more() && !s.failed }

// take passes a character, if it comes next.
func (s *scanner) take(c byte) bool {
	found := s.more() && s.rest[0] == c
	if found {
		s.rest = s.rest[1:]
	}
	return found
}

func (s *scanner) number() float64 {
	s.more()
	value, n := strconv.ParseFloat(s.rest)
	if s.failed || n == 0 || !(math.Abs(value) <= math.MaxFloat32) {
		s.failed = true
		return 0
	}
	s.rest = s.rest[n:]
	return value
}

// flag reads a flag of an arc, which needs no space after it.
func (s *scanner) flag() bool {
	if s.take('1') {
		return true
	}
	s.failed = !s.take('0')
	return false
}

// word reads the letters, or the per cent sign, that come at once.
func (s *scanner) word() string {
	rest := bytes.TrimLeftFunc(s.rest, func(r rune) bool { return r == '%' || r|0x20 >= 'a' && r|0x20 <= 'z' })
	word := s.rest[:len(s.rest)-len(rest)]
	s.rest = rest
	return strings.ToLower(string(word))
}

// quantity reads a number, and multiplies it by the size of its unit.
func (s *scanner) quantity(units map[string]float64) float64 {
	value := s.number()
	size, known := units[s.word()]
	s.failed = s.failed || !known
	return value * size
}

var (
	pixelsIn  = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "rem": 16, "ex": 8}
	degreesIn = map[string]float64{"": 1, "deg": 1, "rad": 180 / math.Pi, "grad": 0.9, "turn": 360}
	shareIn   = map[string]float64{"": 1, "%": 0.01}
)

// length is a number of user units, or a share of some other length.
type length struct {
	value    float32
	relative bool
}

func (l length) of(whole float32) float32 {
	if l.relative {
		return l.value * whole
	}
	return l.value
}

func (s *scanner) length() length {
	value, unit := s.number(), s.word()
	if unit == "%" {
		return length{float32(value / 100), true}
	}
	size, known := pixelsIn[unit]
	s.failed = s.failed || !known
	return length{value: float32(value * size)}
}

func parseLength(text string) (length, bool) {
	s := scan(text)
	l := s.length()
	return l, s.done()
}

// parseShare reads a number or a percentage, and limits it to 0..1.
func parseShare(text string) (float32, bool) {
	s := scan(text)
	share := s.quantity(shareIn)
	return mgl32.Clamp(float32(share), 0, 1), s.done()
}

func parseTransform(text string) (geom.Affine, bool) {
	m, s := geom.Identity(), scan(text)
	if strings.TrimSpace(text) == "none" {
		return m, true
	}
	for s.more() {
		name := s.word()
		s.failed = !s.take('(')
		var args []float64
		for s.more() && s.rest[0] != ')' && len(args) < 6 {
			if len(args) == 0 && (name == "rotate" || strings.HasPrefix(name, "skew")) {
				args = append(args, s.quantity(degreesIn)*math.Pi/180)
			} else {
				args = append(args, s.quantity(pixelsIn))
			}
		}
		step, ok := transformStep(name, args)
		if !ok || !s.take(')') {
			return geom.Identity(), false
		}
		m = m.Mul(step)
	}
	return m, s.done()
}

func transformStep(name string, args []float64) (geom.Affine, bool) {
	var a [6]float32
	for i, arg := range args {
		a[i] = float32(arg)
	}
	n := len(args)
	if n == 0 {
		return geom.Affine{}, false
	}
	switch name {
	case "matrix":
		return geom.Affine{A: a[0], B: a[1], C: a[2], D: a[3], TX: a[4], TY: a[5]}, n == 6
	case "translate", "translatex":
		return geom.Translate(a[0], a[1]), n <= 2
	case "translatey":
		return geom.Translate(0, a[0]), n == 1
	case "scale":
		return geom.Scale(a[0], a[n-1]), n <= 2
	case "scalex":
		return geom.Scale(a[0], 1), n == 1
	case "scaley":
		return geom.Scale(1, a[0]), n == 1
	case "rotate":
		sin, cos := math.Sincos(args[0])
		turn := geom.Affine{A: float32(cos), B: float32(sin), C: float32(-sin), D: float32(cos), TX: a[1], TY: a[2]}
		return turn.Mul(geom.Translate(-a[1], -a[2])), n == 1 || n == 3
	case "skewx":
		return geom.Affine{A: 1, C: float32(math.Tan(args[0])), D: 1}, n == 1
	case "skewy":
		return geom.Affine{A: 1, B: float32(math.Tan(args[0])), D: 1}, n == 1
	}
	return geom.Affine{}, false
}
