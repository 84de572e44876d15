package doc

import (
	"image/color"
	"math"
	"path"
	"strconv"
	"strings"
)

// Color returns a child that is #RRGGBB or #AARRGGBB, or fallback if there is none.
func (n *Node) Color(name string, fallback color.NRGBA) color.NRGBA {
	text := strings.TrimSpace(n.String(name))
	if text == "" {
		return fallback
	}
	c, ok := ParseColor(text)
	if !ok {
		n.Child(name).Fail("%s is %.40q, which is neither #RRGGBB nor #AARRGGBB", name, text)
	}
	return c
}

// ParseColor reads #RRGGBB or #AARRGGBB, with the mark or without.
func ParseColor(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(text, "#")
	v, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 6 && len(text) != 8 {
		return color.NRGBA{}, false
	}
	if len(text) == 6 {
		v |= 0xff << 24
	}
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: uint8(v >> 24)}, true
}

// ParseWhole reads a whole number within a range, also as scripts write it: 9.0 or 2.147483657e9.
func ParseWhole(text string, least, most int64) (int64, bool) {
	whole, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return whole, whole >= least && whole <= most
	}
	v, err := strconv.ParseFloat(text, 64)
	return int64(v), err == nil && v >= float64(least) && v <= float64(most) && v == math.Trunc(v)
}

// Path returns a path that the file gives, as a name for the loader. An absolute one stays as it is.
func (d *Document) Path(written string) string {
	if written == "" || path.IsAbs(written) || strings.Contains(written, ":") {
		return written
	}
	return path.Join(path.Dir(d.Name), written)
}
