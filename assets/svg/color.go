package svg

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/image/colornames"
)

// paint is the value of fill, stroke or stop-color. With a server, the rest is its fallback.
type paint struct {
	server  string // what is inside url()
	visible bool
	current bool // the colour is that of the property color
	color   color.NRGBA
}

func parsePaint(text string) (paint, bool) {
	var p paint
	if len(text) > 4 && strings.EqualFold(text[:4], "url(") {
		server, fallback, closed := strings.Cut(text[4:], ")")
		p.server, text = strings.Trim(server, ` "'`), strings.TrimSpace(fallback)
		if !closed || text == "" {
			return p, closed
		}
	}
	text, _, _ = strings.Cut(strings.ToLower(text), "icc-color") // the colour before it is the same in sRGB
	text = strings.TrimSpace(text)
	ok := true
	switch text {
	case "none":
	case "currentcolor":
		p.visible, p.current = true, true
	default:
		p.color, ok = parseColor(text)
		p.visible = true
	}
	return p, ok
}

// parseColor reads a colour in lower case.
func parseColor(text string) (color.NRGBA, bool) {
	switch {
	case text == "transparent":
		return color.NRGBA{}, true
	case text == "rebeccapurple":
		return color.NRGBA{0x66, 0x33, 0x99, 0xff}, true
	case strings.HasPrefix(text, "#"):
		return parseHex(text[1:])
	case strings.HasSuffix(text, ")"):
		return parseColorFunction(scan(text))
	}
	named, ok := colornames.Map[text]
	return color.NRGBA(named), ok
}

func parseHex(digits string) (color.NRGBA, bool) {
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	c, err := hex.DecodeString(digits)
	if err != nil || len(c) != 3 && len(c) != 4 {
		return color.NRGBA{}, false
	}
	c = append(c, 0xff)
	return color.NRGBA{c[0], c[1], c[2], c[3]}, true
}

var (
	channelIn = map[string]float64{"": 1.0 / 255, "%": 0.01}
	percentIn = map[string]float64{"": 0.01, "%": 0.01}
)

func parseColorFunction(s *scanner) (color.NRGBA, bool) {
	name := strings.TrimSuffix(s.word(), "a")
	s.failed = !s.take('(')
	var r, g, b float64
	switch name {
	case "rgb":
		r, g, b = s.quantity(channelIn), s.quantity(channelIn), s.quantity(channelIn)
	case "hsl":
		turns := s.quantity(degreesIn) / 360
		r, g, b = css.HSL2RGB(turns-math.Floor(turns), unit(s.quantity(percentIn)), unit(s.quantity(percentIn)))
	default:
		return color.NRGBA{}, false
	}
	alpha := 1.0
	if !s.take(')') {
		s.take('/')
		alpha = s.quantity(shareIn)
		s.failed = !s.take(')')
	}
	return color.NRGBA{toByte(r), toByte(g), toByte(b), toByte(alpha)}, s.done()
}

func unit(x float64) float64 { return max(0, min(x, 1)) }

func toByte(x float64) uint8 { return uint8(unit(x)*255 + 0.5) }

func faded(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A)*opacity + 0.5)
	return c
}
