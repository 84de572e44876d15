package text

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren/internal/testkit/rendertest"
)

// table writes big-endian values one after another. An int takes two bytes.
func table(values ...any) (data []byte) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = uint16(n)
		}
		var err error
		data, err = binary.Append(data, binary.BigEndian, v)
		must(err)
	}
	return data
}

// goRegularWith returns the file of Go Regular with tables added or replaced.
func goRegularWith(changed map[string][]byte) []byte {
	loader, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	must(err)
	var tables []opentype.Table
	for tag, content := range changed {
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(tag), Content: content})
	}
	for _, tag := range loader.Tables() {
		if _, ok := changed[tag.String()]; !ok {
			content, err := loader.RawTable(tag)
			must(err)
			tables = append(tables, opentype.Table{Tag: tag, Content: content})
		}
	}
	slices.SortFunc(tables, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return opentype.WriteTTF(tables)
}

func fontWith(changed map[string][]byte) *Font {
	f, err := ParseFont(goRegularWith(changed))
	must(err)
	return f
}

func glyphOf(r rune) int {
	id, _ := DefaultFont().tables.NominalGlyph(r)
	return int(id)
}

// noOutlines makes every glyph blank.
var noOutlines = make([]byte, 4*1000)

// The palette is red and then blue.
var palette = table(0, 2, 1, 2, uint32(14), 0, []byte{0, 0, 255, 255, 255, 0, 0, 255})

// paint returns a COLR paint whose first field leads to child, which is put after it.
func paint(format uint8, child []byte, fields ...any) []byte {
	rest := table(fields...)
	return table(format, uint8(0), 4+len(rest), rest, child)
}

func solidPaint(index int) []byte { return table(uint8(2), index, 1<<14) }

// colr1 returns a table in which A has a paint.
func colr1(root []byte) []byte {
	return table(1, 0, uint32(0), uint32(0), 0, uint32(34), [4]uint32{}, uint32(1), glyphOf('A'), uint32(10), root)
}

func TestColourGlyphs(t *testing.T) {
	blue, purple := rendertest.RGB(0x0000ff), rendertest.RGB(0x800080)
	inBlock := func(fill []byte) []byte { return paint(10, fill, glyphOf('█')) }
	redToBlue := table(uint8(0), 2, 0, 0, 1<<14, 1<<14, 1, 1<<14)
	source, backdrop := inBlock(table(uint8(2), 1, 1<<13)), inBlock(solidPaint(0))
	// The em is 2,048 units and 64 pixels, so pixel 16 is at 528 units and 32 at 1,040.
	cases := map[string]struct {
		colr []byte
		want map[int]color.RGBA // by x, 16 pixels above the baseline
	}{
		"layers":        {table(0, 1, uint32(14), uint32(20), 2, glyphOf('A'), 0, 2, glyphOf('█'), 0, glyphOf('▌'), 1), map[int]color.RGBA{8: blue, 32: red}},
		"text's colour": {colr1(inBlock(solidPaint(0xffff))), map[int]color.RGBA{16: green}},
		"linear":        {colr1(inBlock(paint(4, redToBlue, 328, 0, 728, 0, 328, 100))), map[int]color.RGBA{4: red, 16: purple, 32: blue}},
		"radial":        {colr1(inBlock(paint(6, redToBlue, 16, 496, 256, 16, 496, 768))), map[int]color.RGBA{4: red, 16: purple, 32: blue}},
		"sweep":         {colr1(inBlock(paint(8, redToBlue, 528, 0, -1<<14, 0))), map[int]color.RGBA{16: purple}},
		"moved":         {colr1(paint(14, backdrop, 1024, 0)), map[int]color.RGBA{16: black, 60: red}},
		"halved":        {colr1(paint(16, backdrop, 1<<13, 1<<14)), map[int]color.RGBA{16: red, 32: black}},
		"composite":     {colr1(table(uint8(32), uint8(0), 8, uint8(3), uint8(0), 8+len(source), source, backdrop)), map[int]color.RGBA{16: purple}},
		"multiplied":    {colr1(table(uint8(32), uint8(0), 8, uint8(23), uint8(0), 8+len(source), source, backdrop)), map[int]color.RGBA{16: rendertest.RGB(0x800000)}},
		"cycle":         {colr1(inBlock(table(uint8(11), glyphOf('A')))), map[int]color.RGBA{16: black}},
	}
	r := rendertest.GL.Open(t, wide)
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			label := NewText("A", Style{Font: fontWith(map[string][]byte{"COLR": c.colr, "CPAL": palette}), FontSize: 64, Fill: green})
			img := rendertest.Frame(t, r, label)
			for x, want := range c.want {
				rendertest.Pixel(t, img, x, int(label.Metrics().Baseline+0.5)-16, want)
			}
		})
	}
}

func TestAFontThatWouldDrawNothingIsRefused(t *testing.T) {
	const document = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	svg := table(0, uint32(10), uint32(0), 1, glyphOf('A'), glyphOf('A'), uint32(14), uint32(len(document)), []byte(document))
	for want, tables := range map[string]map[string][]byte{
		"SVG pictures":               {"loca": noOutlines, "SVG ": svg},
		"kind that is not supported": {"loca": noOutlines, "EBDT": {1, 2, 3, 4}},
		"glyph that draws anything":  {"loca": noOutlines},
	} {
		if _, err := ParseFont(goRegularWith(tables)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEmbeddedBitmaps(t *testing.T) {
	// One strike of 8 pixels to the em, in which A is 3 by 2 and stands on the baseline.
	a := glyphOf('A')
	f := fontWith(map[string][]byte{
		"loca": noOutlines,
		"EBDT": table(2, 0, []byte{2, 3, 1, 2, 5, 0b10100000, 0b01000000}),
		"EBLC": table(2, 0, uint32(1), uint32(56), uint32(24), uint32(1), uint32(0), [24]byte{}, a, a, []byte{8, 8, 1, 1},
			a, a, uint32(8), 1, 1, uint32(4), uint32(0), uint32(7)),
	})
	r := rendertest.GL.Open(t, wide)
	label := NewText("A", Style{Font: f, FontSize: 8, Fill: white})
	baseline := int(label.Metrics().Baseline + 0.5)
	n, box := find(rendertest.Frame(t, r, label), func(c color.RGBA) bool { return c == white })
	if n != 3 || box != image.Rect(1, baseline-2, 4, baseline) {
		t.Errorf("%d pixels are drawn in %v", n, box)
	}
	label.SetText("\u0e01")
	if n, _ := find(rendertest.Frame(t, r, label), isInk); n == 0 {
		t.Error("a missing character has no box in a font whose own is blank")
	}
}

func TestAxes(t *testing.T) {
	// At the greatest weight, all points of the block move right by half an em.
	id := glyphOf('█')
	loader, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	must(err)
	profile, err := loader.RawTable(opentype.MustNewTag("maxp"))
	must(err)
	count := int(binary.BigEndian.Uint16(profile[4:]))
	deltas := table([]byte{1, 0, 0}, uint8(0x40), 1024, uint8(0x80)) // of the first point, which the others follow
	variation := table(1, 10, len(deltas), 0xa000, 1<<14, deltas, uint8(0))
	offsets := make([]uint32, count+1)
	for i := id + 1; i <= count; i++ {
		offsets[i] = uint32(len(variation))
	}
	f := fontWith(map[string][]byte{
		"fvar": table(1, 0, 16, 2, 1, 20, 0, 8, []byte("wght"), []uint32{100 << 16, 400 << 16, 900 << 16}, 0, 256),
		"gvar": table(1, 0, 1, 0, uint32(20), count, 1, uint32(20+4*len(offsets)), offsets, variation),
	})
	if got := f.Axes(); !slices.Equal(got, []Axis{{"wght", 100, 400, 900, 400}}) {
		t.Fatalf("the axes are %v", got)
	}
	r := rendertest.GL.Open(t, wide)
	for weight, want := range map[float32]float32{400: 0, 650: 16, 900: 32, 5000: 32} {
		varied, err := f.WithAxes(map[string]float32{"wght": weight})
		must(err)
		_, box := find(rendertest.Frame(t, r, NewText(block, Style{Font: varied, FontSize: 64, Fill: white})), isInk)
		if mgl32.Abs(float32(box.Min.X)-want) > 1 {
			t.Errorf("at weight %v the block starts at %d, want %v", weight, box.Min.X, want)
		}
	}
	if _, err := f.WithAxes(map[string]float32{"wdth": 1}); err == nil || !strings.Contains(err.Error(), `no axis "wdth"; it has ["wght"]`) {
		t.Errorf("an unknown axis gives %v", err)
	}
}
