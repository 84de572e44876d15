package bmfont

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
)

// file is a parsed font, in pixels and without its page textures.
type file struct {
	*doc.Document
	bitmap.FontData
	pages []page
	chars []*doc.Node // one for each glyph
}

type page struct {
	at    *doc.Node
	image string
}

func parse(l *assets.Loader, name string) (*file, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return nil, err
	}
	f := &file{Document: doc.New(name, data)}
	switch {
	case strings.HasPrefix(f.Text, "BMF"):
		f.FailAt(0, "binary BMFont is not supported; export as text, XML or JSON")
	case f.Structured():
		f.read(f.Parse())
	default:
		f.read(parseText(f.Document))
	}
	return f, f.Err()
}

// parseText reads lines like `page id=0 file="a b.png"` into the tree that XML would give. The
// text need not be UTF-8: the original tool writes the face's name in the system's code page.
func parseText(d *doc.Document) *doc.Node {
	root := d.Root()
	root.Form = doc.Element
	d.AdmitLines("=")
	word := func(s string) (word, rest string) {
		if end := strings.IndexAny(s, " \t"); end >= 0 {
			return s[:end], s[end:]
		}
		return s, ""
	}
	for at, line := range d.Lines {
		if line == "" {
			continue
		}
		tag, rest := word(line)
		n := root.Add(doc.Element, tag, "", at)
		for rest = strings.TrimLeft(rest, " \t"); rest != ""; rest = strings.TrimLeft(rest, " \t") {
			field, after := word(rest)
			key, value, isField := strings.Cut(field, "=")
			if strings.HasPrefix(value, `"`) {
				value, after = unquote(rest[len(key)+2:])
			}
			if isField {
				n.Add(doc.Value, key, value, at+len(line)-len(rest))
			}
			rest = after
		}
	}
	return root
}

// unquote reads up to a quote that ends a word. There are no escapes: letter=""" is a quote.
func unquote(s string) (value, rest string) {
	for i := range len(s) {
		if s[i] == '"' && (i+1 == len(s) || s[i+1] == ' ' || s[i+1] == '\t') {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

func (f *file) read(root *doc.Node) {
	if root.Form == doc.Object {
		root = cmp.Or(root.Child("font"), root)
	}
	info, common := root.Child("info"), root.Child("common")
	if common == nil {
		root.Fail(`not a BMFont file: "common" is missing`)
	}
	common.Require("lineHeight")
	f.Face, f.LineHeight, f.Base = strings.ToValidUTF8(info.String("face"), "\uFFFD"), common.Float("lineHeight"), common.Float("base")
	if f.Size = cmp.Or(mgl32.Abs(info.Float("size")), f.LineHeight); common != nil && (f.Size == 0 || f.LineHeight < 0) {
		common.Fail("the size is %v and the line height is %v", f.Size, f.LineHeight)
	}
	if field := root.Child("distanceField"); field != nil {
		f.Field = [...]bitmap.Field{bitmap.NoField, bitmap.SDF, bitmap.SDF, bitmap.MSDF, bitmap.MSDF}[field.Choice("fieldType", "none", "sdf", "psdf", "msdf", "mtsdf")]
		f.Range = max(field.Float("distanceRange"), 0)
	}
	pageAt := map[int]int{}
	for n := range root.List("pages", "page") {
		id, image := len(f.pages), n.Text
		if n.Form != doc.Value {
			id, image = int(n.Number("id", float64(id))), n.String("file")
		}
		pageAt[id], f.pages = len(f.pages), append(f.pages, page{n, image})
	}
	for n := range root.List("chars", "char") {
		f.readGlyph(n, pageAt)
	}
	if len(f.Glyphs) == 0 {
		root.Fail("the font has no characters")
	}
	for n := range root.List("kernings", "kerning") {
		n.Require("first", "second", "amount")
		f.Kernings = append(f.Kernings, bitmap.Kerning{First: rune(n.Int("first")), Second: rune(n.Int("second")), Amount: n.Float("amount")})
	}
}

func (f *file) readGlyph(n *doc.Node, pageAt map[int]int) {
	n.Require("id", "x", "y", "width", "height", "xadvance")
	g := bitmap.Glyph{
		Rune:    rune(n.Int("id")),
		Rect:    geom.R(n.Float("x"), n.Float("y"), n.Float("width"), n.Float("height")),
		Offset:  mgl32.Vec2{n.Float("xoffset"), n.Float("yoffset")},
		Advance: n.Float("xadvance"),
	}
	if g.Rune == -1 { // the picture for characters that the font lacks
		g.Rune = '\uFFFD'
	}
	var listed bool
	switch g.Page, listed = pageAt[n.Int("page")]; {
	case g.Rect.W < 0 || g.Rect.H < 0:
		n.Fail("character %d has a negative size", g.Rune)
	case !listed && !g.Rect.Empty() && (n.Has("page") || len(f.pages) == 0):
		n.Fail("character %d is on page %d, which the font does not list", g.Rune, n.Int("page"))
	}
	f.Glyphs, f.chars = append(f.Glyphs, g), append(f.chars, n)
}

// settleBaseline corrects fonts from early MSDF generators. They measure offsets from the baseline
// and not from the top of the line, and to the ink and not to the padding around it.
func (f *file) settleBaseline() {
	var tops, bottoms []float32
	for _, g := range f.Glyphs {
		if !g.Rect.Empty() {
			tops, bottoms = append(tops, g.Offset[1]), append(bottoms, g.Offset[1]+g.Rect.H)
		}
	}
	if len(tops) == 0 || f.Base <= 0 || median(tops) > -f.Base/3 || math.Abs(float64(median(bottoms))) > float64(f.Base/2) {
		return
	}
	padding := max(median(bottoms), 0) / 2 // most glyphs stand on the baseline
	for i := range f.Glyphs {
		f.Glyphs[i].Offset = f.Glyphs[i].Offset.Add(mgl32.Vec2{-padding, f.Base - padding})
	}
}

func median(values []float32) float32 {
	slices.Sort(values)
	return values[len(values)/2]
}

func (f *file) scale(by float32) {
	f.Size, f.LineHeight, f.Base, f.Range = f.Size*by, f.LineHeight*by, f.Base*by, f.Range*by
	for i := range f.Glyphs {
		g := &f.Glyphs[i]
		g.Rect, g.Offset, g.Advance = geom.Scale(by, by).ApplyRect(g.Rect), g.Offset.Mul(by), g.Advance*by
	}
	for i := range f.Kernings {
		f.Kernings[i].Amount *= by
	}
}
