package bmfont

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// file is a parsed font, in pixels.
type file struct {
	*doc.Document
	bitmap.FontData
	pages     []page
	pageIndex map[int]int // by ID
	pageSize  image.Point // as declared
	chars     []char      // one for each glyph
	channels  channels
	exact     bool    // the format leaves nothing to be corrected
	edgeShift float32 // what to add to a distance field, so that its outlines are at one half

	owned       []*texture.Texture // the pages that were converted
	ownedPixels int64
}

type page struct {
	offset int
	image  string
}

// char is what a file says of a glyph beside its shape.
type char struct {
	offset  int
	hasPage bool
	channel channel
}

func parse(l *assets.Loader, name string) (*file, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return nil, err
	}
	f := &file{Document: doc.New(name, data), pageIndex: map[int]int{}}
	switch {
	case strings.HasPrefix(f.Text, binaryMagic):
		f.Document = doc.NewBinary(name)
		f.readBinary(data)
	case f.Structured():
		f.read(f.Parse())
	default:
		f.read(parseText(f.Document))
	}
	if len(f.Glyphs) == 0 {
		f.FailAt(0, "the font has no characters")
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
		end := strings.IndexAny(s, " \t")
		if end < 0 {
			return s, ""
		}
		return s[:end], s[end:]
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
	if root.Has("atlas") && !root.Has("common") {
		f.readAtlasGen(root)
		return
	}
	info, common := root.Child("info"), root.Child("common")
	if common == nil {
		root.Fail(`not a BMFont file: "common" is missing`)
		return
	}
	common.Require("lineHeight")
	f.Face = strings.ToValidUTF8(info.String("face"), "\uFFFD")
	f.Size = info.Float("size")
	f.LineHeight = common.Float("lineHeight")
	f.Base = common.Float("base")
	f.checkMetrics(common.Offset)
	f.pageSize = image.Pt(hint(common, "scaleW"), hint(common, "scaleH"))
	f.channels = channels{
		packed: hint(common, "packed") != 0, outlined: hint(info, "outline") > 0,
		red: content(hint(common, "redChnl")), green: content(hint(common, "greenChnl")),
		blue: content(hint(common, "blueChnl")), alpha: content(hint(common, "alphaChnl")),
	}
	field := root.Child("distanceField")
	f.Field = readFieldType(field, "fieldType")
	f.Range = max(field.Float("distanceRange"), 0)
	for n := range root.List("pages", "page") {
		id, image := len(f.pages), n.Text
		if n.Form != doc.Value {
			id, image = int(n.Number("id", float64(id))), n.String("file")
		}
		f.addPage(n.Offset, id, image)
	}
	for n := range root.List("chars", "char") {
		n.Require("id", "x", "y", "width", "height", "xadvance")
		g := bitmap.Glyph{
			Rune:    rune(n.Int("id")),
			Rect:    geom.R(n.Float("x"), n.Float("y"), n.Float("width"), n.Float("height")),
			Offset:  mgl32.Vec2{n.Float("xoffset"), n.Float("yoffset")},
			Advance: n.Float("xadvance"),
			Page:    n.Int("page"),
		}
		f.addGlyph(g, char{n.Offset, n.Has("page"), channel(hint(n, "chnl"))})
	}
	for n := range root.List("kernings", "kerning") {
		n.Require("first", "second", "amount")
		f.Kernings = append(f.Kernings, bitmap.Kerning{First: rune(n.Int("first")), Second: rune(n.Int("second")), Amount: n.Float("amount")})
	}
}

// hint returns a whole number that a font can do without, and that many tools fill with anything.
// It is 0 if it is missing or no number.
func hint(n *doc.Node, name string) int {
	if !n.Has(name) {
		return 0
	}
	v, _ := strconv.Atoi(strings.TrimSpace(n.Child(name).Text))
	return v
}

func readFieldType(n *doc.Node, name string) bitmap.Field {
	return [...]bitmap.Field{
		bitmap.NoField, bitmap.NoField, bitmap.NoField, bitmap.SDF, bitmap.SDF, bitmap.MSDF, bitmap.MSDF,
	}[n.Choice(name, "none", "hardmask", "softmask", "sdf", "psdf", "msdf", "mtsdf")]
}

func (f *file) checkMetrics(offset int) {
	f.Size = cmp.Or(mgl32.Abs(f.Size), f.LineHeight)
	if f.Size == 0 || f.LineHeight < 0 {
		f.FailAt(offset, "the size is %v and the line height is %v", f.Size, f.LineHeight)
	}
}

func (f *file) addPage(offset, id int, image string) {
	f.pageIndex[id] = len(f.pages)
	f.pages = append(f.pages, page{offset, image})
}

// addGlyph takes a glyph whose Page is the ID that the file gives.
func (f *file) addGlyph(g bitmap.Glyph, c char) {
	if g.Rune == -1 { // the picture for characters that the font lacks
		g.Rune = '\uFFFD'
	}
	index, listed := f.pageIndex[g.Page]
	switch {
	case g.Rect.W < 0 || g.Rect.H < 0:
		f.FailAt(c.offset, "character %d has a negative size", g.Rune)
	case !listed && !g.Rect.Empty() && (c.hasPage || len(f.pages) == 0):
		f.FailAt(c.offset, "character %d is on page %d, which the font does not list", g.Rune, g.Page)
	}
	g.Page = index
	f.Glyphs = append(f.Glyphs, g)
	f.chars = append(f.chars, c)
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
	if f.exact || len(tops) == 0 || f.Base <= 0 || median(tops) > -f.Base/3 || math.Abs(float64(median(bottoms))) > float64(f.Base/2) {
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
