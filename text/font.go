// Package text draws TrueType and OpenType text in any script, with shaping, bidirectional order,
// fallback fonts, Unicode line breaking and spans of rich text. Glyphs are rasterised at the size
// that they have on screen, and batch with sprites.
//
// For thousands of labels that change every frame, package bitmap is faster.
package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/typeset"
)

// Font is one typeface, at every size. Any number of texts and goroutines may share one, and should:
// it caches the glyphs of the texts that name it as their Style.Font.
type Font struct {
	// These never change.
	tables    *font.Font
	em        float32 // font units
	extents   typeset.Extents
	axes      []Axis
	serial    uint64
	atlas     *glyphs.Atlas // shared with the font's other instances
	ascii     [utf8.RuneSelf]bool
	pictorial bool // it has tables for glyphs that are not plain outlines

	mu       sync.Mutex // guards the rest; no other lock is taken under it
	face     *font.Face
	strikes  *font.Face // its size chooses among embedded bitmaps
	shaper   *harfbuzz.Font
	buffer   *harfbuzz.Buffer
	features []harfbuzz.Feature
	known    map[font.GID]glyphInfo
}

// ParseFont reads a TrueType or OpenType file, or the first font of a collection.
// The font does not keep data.
func ParseFont(data []byte) (*Font, error) {
	fonts, err := parse(data, 1)
	if err != nil {
		return nil, err
	}
	return fonts[0], nil
}

// ParseCollection reads every font of a collection (.ttc or .otc), or the only one of any other file.
func ParseCollection(data []byte) ([]*Font, error) { return parse(data, len(data)) }

// DefaultFont returns Go Regular, which covers Latin, Greek and Cyrillic. It is built in.
func DefaultFont() *Font { return defaultFont() }

var defaultFont = sync.OnceValue(func() *Font {
	f, err := ParseFont(goregular.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

func parse(data []byte, limit int) (fonts []*Font, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fonts, err = nil, fmt.Errorf("text: the font is damaged: %v", cause)
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("text: not a readable TrueType or OpenType file: %w", err)
	}
	if len(loaders) == 0 {
		return nil, errors.New("text: the font collection is empty")
	}
	for i, loader := range loaders[:min(limit, len(loaders))] {
		f, err := load(loader, data, i)
		if err != nil {
			return nil, fmt.Errorf("text: cannot read font %d of the file: %w", i, err)
		}
		fonts = append(fonts, f)
	}
	return fonts, nil
}

// checkTables makes sure that the tables of a font lie inside its file. The parser would allocate
// whatever length a table claims, and turn a cut-off file into blank text.
func checkTables(data []byte, index int) error {
	directory := data
	if bytes.HasPrefix(data, []byte("ttcf")) {
		directory = data[binary.BigEndian.Uint32(data[12+4*index:]):]
	}
	switch kind := string(directory[:4]); kind {
	case "\x00\x01\x00\x00", "OTTO", "true":
	default:
		return fmt.Errorf("its format %q is neither TrueType nor OpenType", kind)
	}
	for entry := range slices.Chunk(directory[12:][:16*int(binary.BigEndian.Uint16(directory[4:]))], 16) {
		if uint64(binary.BigEndian.Uint32(entry[8:]))+uint64(binary.BigEndian.Uint32(entry[12:])) > uint64(len(data)) {
			return fmt.Errorf("table %q runs past the end of the file", entry[:4])
		}
	}
	return nil
}

func load(loader *opentype.Loader, data []byte, index int) (*Font, error) {
	if err := checkTables(data, index); err != nil {
		return nil, err
	}
	tables, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
	f := &Font{
		tables: tables, em: float32(tables.Upem()), axes: readAxes(loader), atlas: new(glyphs.Atlas),
		pictorial: slices.ContainsFunc([]string{"COLR", "SVG ", "sbix", "CBDT", "EBDT", "bdat"}, has),
	}
	f.start(font.NewFace(tables))
	for runes := tables.Cmap.Iter(); runes.Next(); {
		r, id := runes.Char()
		if id != 0 && unicode.IsGraphic(r) && !f.info(id).ink.Empty() {
			return f, nil
		}
	}
	switch {
	case has("SVG "):
		return nil, errors.New("its glyphs are SVG pictures, which are not supported; use a COLR or CBDT build of the font")
	case f.pictorial:
		return nil, errors.New("its glyphs are pictures that are damaged or of a kind that is not supported: only COLR, PNG and one-bit pictures are")
	}
	return nil, errors.New("none of its characters has a glyph that draws anything")
}

// start readies a new font for use.
func (f *Font) start(face *font.Face) {
	f.face, f.serial, f.known = face, glyphs.NextSerial(), map[font.GID]glyphInfo{}
	f.shaper, f.buffer = harfbuzz.NewFont(face), harfbuzz.NewBuffer()
	e := typeset.Extents{Ascent: 0.8, Descent: 0.2, Space: 0.25, UnderlineTop: 0.1, UnderlineHeight: 0.05}
	if line, ok := face.FontHExtents(); ok && line.Ascender > line.Descender {
		e.Ascent, e.Descent = line.Ascender/f.em, -line.Descender/f.em
	}
	if id, ok := face.NominalGlyph(' '); ok {
		e.Space = face.HorizontalAdvance(id) / f.em
	}
	top, height := -face.LineMetric(font.UnderlinePosition), face.LineMetric(font.UnderlineThickness)
	if top > 0 && height > 0 {
		e.UnderlineTop, e.UnderlineHeight = top/f.em, height/f.em
	}
	f.extents = e
	for r := range rune(len(f.ascii)) {
		f.ascii[r] = f.lookUp(r)
	}
}

// Family returns the name of the font's family, such as "Noto Sans CJK JP".
func (f *Font) Family() string { return f.tables.Describe().Family }

// Has reports whether the font has a glyph for r that Warren can draw.
func (f *Font) Has(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return f.ascii[r]
	}
	return f.lookUp(r)
}

func (f *Font) lookUp(r rune) bool {
	var id font.GID
	var ok bool
	f.use(func() { id, ok = f.face.NominalGlyph(r) })
	return ok && id != 0 && (!f.pictorial || f.info(id).form != unreadable)
}

// use runs read under the font's lock. Some tables are decoded only on use, so damage can show up
// as a panic long after parsing. It costs the glyphs that were being read, and nothing else.
func (f *Font) use(read func()) {
	f.mu.Lock()
	defer func() {
		if recover() != nil {
			f.buffer = harfbuzz.NewBuffer()
		}
		f.mu.Unlock()
	}()
	read()
}
