package bitmap

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/label"
)

// corners returns the x and y of each glyph's picture, in units of the font.
func corners(text string, s Style) []float32 {
	t := NewText(text, s)
	l, size := t.label.Layout(), t.label.Style().Size
	var out []float32
	for _, g := range l.Glyphs {
		paint, area := g.Face.(*face).Sprite(g.ID, size)
		line, toFont := l.Lines[l.Chars[g.Char].Line], s.Font.size/size
		if paint.Texture != nil {
			out = append(out, label.Round(100*(line.X+g.X+area.X)*toFont)/100, label.Round(100*(line.Baseline+area.Y)*toFont)/100)
		}
	}
	return out
}

func TestLayoutEqualsPixiJS(t *testing.T) {
	aligns := map[string]Align{"left": Left, "center": Center, "right": Right, "justify": Justify}
	fonts := map[float32]*Font{15: testFont(15), 19: testFont(19)}
	for line := range bytes.Lines(must(os.ReadFile("testdata/layouts.jsonl"))) {
		var c struct {
			Style
			Base        float32
			Text, Align string
			Size        mgl32.Vec2
			Corners     []float32
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		c.Font, c.Style.Align = fonts[c.Base], aligns[c.Align]
		if got := corners(c.Text, c.Style); !slices.Equal(got, c.Corners) {
			t.Errorf("corners are %v in %s", got, line)
		}
		m := c.Measure(c.Text)
		if mgl32.Abs(m.Height-c.Size[1]) > 1e-3 || c.LetterSpacing == 0 && mgl32.Abs(m.Width-c.Size[0]) > 1e-3 {
			t.Errorf("metrics are %+v in %s", m, line)
		}
	}
}

// fontWith returns the test font with more glyphs, each with an advance of its own.
func fontWith(runes ...rune) *Font {
	data := testData(15)
	for _, r := range runes {
		g := data.Glyphs[1]
		g.Rune, g.Advance = r, float32(5+(r+50)%50)
		data.Glyphs = append(data.Glyphs, g)
	}
	return must(NewFont(data))
}

func TestOddTextIsLaidOutLike(t *testing.T) {
	with := func(runes ...rune) Style { return Style{Font: fontWith(runes...)} }
	wrapped := Style{Font: fontWith('\u00ad'), WordWrap: true, WordWrapWidth: 30}
	hebrew := with('א', 'ב', '(', ')')
	for _, c := range []struct {
		style      Style
		text, like string
	}{
		{with(), "A\r\nV", "A\nV"},
		{with('?'), "T\xffo", "T?o"},
		{with('?', '\ufffd'), "T\xffo", "T\ufffdo"},
		{with(), "A\u00a0o", "A o"},
		{with(), "A\u200b\u2060\ufeff\x07V", "AV"},
		{with(), "Te\u0301", "Té"},
		{with(), "A\u2011o", "A-o"},
		{with(-1), "A👩‍🚀o", "A#o"},
		{wrapped, "A\u00adV", "AV"},
		{wrapped, "AoA\u00adoAo", "AoA-\noAo"},
		{wrapped, "oo\u200booo", "oo\nooo"},
		{wrapped, "A oo\u00a0oo", "A\noo\u00a0oo"},
		{hebrew, "A א(ב) o", "\u202dA (ב)א o"},
	} {
		got, want := corners(c.text, c.style), corners(c.like, c.style)
		slices.Sort(got) // glyphs come in the order of reading
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%+q is at %v, and %+q at %v", c.text, got, c.like, want)
		}
	}
}

func TestTabsAndScriptsWithoutSpaces(t *testing.T) {
	s := Style{Font: fontWith('金', '。', 'ก', 'เ', 'า')}
	if short, long := s.Measure("A\to").Width, s.Measure("AAo\to").Width; short != 40 || long != 40 {
		t.Errorf("rows end at %v and %v, want 8 past a stop at 32", short, long)
	}
	s.WordWrap, s.WordWrapWidth = true, 150
	for _, text := range []string{strings.Repeat("金金。", 9), strings.Repeat("เกา", 9)} {
		if m := s.Measure(text); m.Width > 150 || m.Lines < 2 {
			t.Errorf("%s wraps as %+v", text, m)
		}
	}
}

func TestFallbacks(t *testing.T) {
	data := testData(15)
	data.Size, data.LineHeight, data.Base = 8, 16, 12
	data.Glyphs[1].Rune, data.Glyphs[1].Advance = 'ë', 7
	s := Style{Font: testFont(15), Fallbacks: []*Font{must(NewFont(data))}}
	if m := s.Measure("oë"); m.Width != 8+14 || m.LineHeight != 32 {
		t.Errorf("a fallback of half the size gives %+v", m)
	}
	s.LineHeight = 22
	if with, without := s.Measure("oë"), s.Measure("o"); with.Baseline != without.Baseline || with.Height != 22 {
		t.Errorf("a fixed line is %+v with the fallback, and %+v without", with, without)
	}
}

func TestPlainTextMeasuresAsItsLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		fast, slow := plainPair(random)
		if !fast.isPlain() || slow.isPlain() {
			t.Fatalf("%q takes the wrong path", fast.Text())
		}
		a, b := fast.Metrics(), slow.Metrics()
		off := mgl32.Vec4{a.Width - b.Width, a.Height - b.Height, a.Baseline - b.Baseline, a.LineHeight - b.LineHeight}
		same := func(a, b geom.Rect) bool { return a.Pad(0.01, 0.01).Covers(b) }
		if off.Len() > 0.01 || !same(fast.ContentBounds(), slow.ContentBounds()) || !same(fast.DrawnBounds(), slow.DrawnBounds()) {
			t.Fatalf("%q in %+v is %+v, and laid out %+v", fast.Text(), fast.Style(), a, b)
		}
	}
}

// plainPair returns two equal labels, of which the second has been laid out.
func plainPair(random *rand.Rand) (fast, slow *Text) {
	pick := func(values ...float32) float32 { return values[random.IntN(len(values))] }
	style := Style{Font: testFont(pick(15, 19)), FontSize: pick(0, 8, 32), LetterSpacing: pick(0, 0, 2, -1, 0.75), LineHeight: pick(0, 14, 31), Align: Align(random.IntN(4))}
	var text []byte
	for range random.IntN(6) {
		text = append(text, " AVTo-"[random.IntN(6)])
	}
	text = append(text, 'o')
	x, y := pick(0, 0.5, 1), pick(0, 0.5, 1)
	fast, slow = NewText(string(text), style), NewText(string(text), style)
	for _, t := range []*Text{fast, slow} {
		t.SetAnchor(x, y)
		t.SetPosition(32, 32)
	}
	slow.CharCount()
	return fast, slow
}
