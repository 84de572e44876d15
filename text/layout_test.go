package text

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/text/internal/typeset"
)

// newFont returns Go Regular with an atlas of its own.
func newFont() *Font {
	f, err := ParseFont(goregular.TTF)
	must(err)
	return f
}

var notoFonts = sync.OnceValues(func() (fonts []*Font, err error) {
	for _, name := range []string{
		"truetype/noto/NotoSansArabic-Regular.ttf", "truetype/noto/NotoSansDevanagari-Regular.ttf",
		"truetype/noto/NotoSansHebrew-Regular.ttf", "opentype/noto/NotoSansCJK-Regular.ttc", "truetype/noto/NotoColorEmoji.ttf",
		"truetype/noto/NotoSansThai-Regular.ttf",
	} {
		data, err := os.ReadFile("/usr/share/fonts/" + name)
		if err != nil {
			return nil, err
		}
		f, err := ParseFont(data)
		must(err)
		fonts = append(fonts, f)
	}
	return fonts, nil
})

func notoStyle(t *testing.T) Style {
	fonts, err := notoFonts()
	if err != nil {
		need.Missing(t, fmt.Errorf("install fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji: %w", err))
	}
	return Style{Fallbacks: fonts}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// placed is a glyph, at its place in the text's box.
type placed struct {
	font *Font
	id   font.GID
	x    float32
	line int32
}

// placedOf returns the glyphs from left to right, line by line.
func placedOf(t *Text) []placed {
	l := t.core().Layout()
	var all []placed
	for _, g := range l.Glyphs {
		line := l.Chars[g.Char].Line
		all = append(all, placed{g.Face.(*face).font(), font.GID(g.ID), l.Lines[line].X + g.X, line})
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.x, b.x)) })
	return all
}

func arranged(text string, s Style) []placed { return placedOf(NewText(text, s)) }

// seen spells out the glyphs. A glyph that is not the plain form of one of the text's runes, a
// hyphen or an ellipsis is a star.
func seen(text string, s Style) string {
	lines := make([]string, s.Measure(text).Lines)
	for _, g := range arranged(text, s) {
		shown := '*'
		for _, r := range text + "-…" {
			if id, ok := g.font.tables.NominalGlyph(r); ok && id == g.id {
				shown = r
			}
		}
		lines[g.line] += string(shown)
	}
	return strings.Join(lines, "|")
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }

func TestOrderOnScreen(t *testing.T) {
	const alef, bet, gimel = "\u05d0", "\u05d1", "\u05d2"
	s := notoStyle(t)
	for _, c := range []struct {
		direction  Direction
		text, want string
	}{
		{Auto, "a " + alef + bet + " c", "a" + bet + alef + "c"},
		{Auto, alef + " ab " + bet + "!", "!" + bet + "ab" + alef},
		{LeftToRight, alef + " ab " + bet + "!", alef + "ab" + bet + "!"},
		{RightToLeft, "ab!", "!ab"},
		{Auto, "a " + alef + " 12 " + bet + " c", "a" + bet + "12" + alef + "c"},
		{Auto, "a " + alef + bet + " 12 cd", "a12" + bet + alef + "cd"},
		{Auto, alef + " (" + bet + gimel + ")", "(" + gimel + bet + ")" + alef},
		{Auto, "a!\n" + alef + "!", "a!|!" + alef},
		{Auto, "a\xffb\x00\r\nc", "a\ufffdb|c"},
	} {
		s.Direction = c.direction
		if got := seen(c.text, s); got != c.want {
			t.Errorf("%+q is seen as %+q, want %+q", c.text, got, c.want)
		}
	}
}

func TestShaping(t *testing.T) {
	s := notoStyle(t)
	for text, want := range map[string][]string{
		"\u0633\u0633\u0633": {"uniFEB2", "uniFEB4", "uniFEB3"}, // Arabic final, medial and initial forms
		"\u0915\u093f":       {"ivowelsign", "kadeva"},          // the Devanagari vowel goes before its consonant
		"\u0915\u094d\u0937": {"kassadeva"},                     // a conjunct
	} {
		var got []string
		for _, g := range arranged(text, s) {
			got = append(got, g.font.tables.GlyphName(g.id))
		}
		if !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s has glyphs %v, want %v", text, got, want)
		}
	}
	han := func(language string) font.GID {
		s.Language = language
		return arranged("直", s)[0].id
	}
	if han("ja") == han("zh-Hans") {
		t.Error("Japanese and Chinese have the same form of 直")
	}
}

func TestLineBreaks(t *testing.T) {
	s := notoStyle(t)
	s.WordWrap = true
	for _, c := range []struct {
		text, room, want string // room is what just fits on a line
		breakWords       bool
	}{
		{"nn nn nn", "nn nn", "nnnn|nn", false},
		{"nn   nn  ", "nn", "nn|nn", false},
		{"n nn\u00a0nn", "n nn", "n|nnnn", false},
		{"nn-nn", "nn-n", "nn-|nn", false},
		{"n nnnnn n", "nn", "n|nnnnn|n", false},
		{"n nnnnn n", "nn", "n|nn|nn|n|n", true},
		{"nn", "", "n|n", true},
		{"nn\u00adnn", "nnnn", "nnnn", false},
		{"nn\u00adnn", "nn-", "nn-|nn", false},
		{"n\u00adn\u00adnn", "nn", "n-|n-|nn", false},
		{"nn\u200bnn", "nnn", "nn|nn", false},
		{"n nn\u2011n", "n nn-", "n|nn\u2011n", false},
		{"i\u2003n\u202fn", "i\u2003n", "i|n*n", false},
		{"\tnn", "nn", "|nn", false},
		{"  nnn n", "nn", "nnn|n", false},
		{"日本語。です", "日本語", "日本|語。で|す", false},
		{"\u05d0\u05d1 \u05d2", "\u05d0\u05d1", "\u05d1\u05d0|\u05d2", false},
	} {
		s.WordWrapWidth, s.BreakWords = Style{Fallbacks: s.Fallbacks}.Measure(c.room).Width+0.1, c.breakWords
		if got := seen(c.text, s); got != c.want {
			t.Errorf("%q wraps as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSpacingAndAlignment(t *testing.T) {
	plain := Style{}.Measure("nnn")
	n := plain.Width / 3
	if m := (Style{LetterSpacing: 5}).Measure("nnn"); !near(m.Width, plain.Width+10) {
		t.Errorf("two gaps of 5 widen %v to %v", plain.Width, m.Width)
	}
	if m := (Style{FontSize: 52, Stroke: Stroke{Width: 4}}).Measure("nnn"); !near(m.Width, 2*plain.Width+4) || !near(m.Height, 2*plain.Height+4) {
		t.Errorf("twice %+v with a stroke of 4 is %+v", plain, m)
	}
	if m := (Style{LineHeight: 50}).Measure("n\n\nn"); m.Height != 150 || m.Lines != 3 {
		t.Errorf("three lines of 50 are %+v", m)
	}
	for align, want := range map[Align]float32{Left: 0, Center: n, Right: 2 * n, Justify: 0} {
		if x := arranged("n\nnnn", Style{Align: align})[0].x; !near(x, want) {
			t.Errorf("alignment %d starts at %v, want %v", align, x, want)
		}
	}
	l := arranged("n n nnnnn n n", Style{Align: Justify, WordWrap: true, WordWrapWidth: 5*n + 1})
	if first, last := l[1].x, l[len(l)-1].x; !near(first, 4*n) || last > 2*n {
		t.Errorf("justified lines end with glyphs at %v and %v; the longest at %v", first, last, 4*n)
	}
	s := notoStyle(t)
	joined := s.Measure("مرحبا").Width
	s.LetterSpacing = 5
	if s.Measure("مرحبا").Width != joined {
		t.Error("letter spacing tears Arabic apart")
	}
}

func TestWrappingKeepsEveryGlyphWithinTheWidth(t *testing.T) {
	s := notoStyle(t)
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"n", "W", " ", " ", "-", "\n", "日", "。", "\u05d0", "\u05d1", "7", "(", "\xff", "\u202e", "\u2067", "😀", "\t", "\u200b", "A", "V", "\u00a0"}
	for range 500 {
		var text string
		for range random.IntN(40) {
			text += pieces[random.IntN(len(pieces))]
		}
		s.WordWrap, s.Align, s.Direction = false, Align(random.IntN(4)), Direction(random.IntN(3))
		ink := func() int {
			return len(slices.DeleteFunc(arranged(text, s), func(g placed) bool {
				space, _ := g.font.tables.NominalGlyph(' ')
				return g.id == space
			}))
		}
		want := ink()
		s.WordWrap, s.BreakWords, s.WordWrapWidth = true, true, 50+200*random.Float32()
		s.Stroke.Width, s.LetterSpacing = float32(random.IntN(3)*4), float32(random.IntN(3))
		if got, width := ink(), s.Measure(text).Width; got != want || width > s.WordWrapWidth {
			t.Fatalf("%+q in %v: %d of %d glyphs, %v wide", text, s.WordWrapWidth, got, want, width)
		}
		first := s.Measure(text)
		s.WordWrapWidth = first.Width
		if again := s.Measure(text); again != first {
			t.Fatalf("%+q is %+v, and in its own width %+v", text, first, again)
		}
	}
}

func TestTabStops(t *testing.T) {
	s := notoStyle(t)
	s.TabWidth = 100
	n := s.Measure("n").Width
	for text, want := range map[string]float32{"\tn": 100, "nn\tn": 100, "nnnnnnnn\tn": 200, "n\t\tn": 200} {
		if got := s.Measure(text).Width; !near(got, want+n) {
			t.Errorf("%q is %v wide, want %v", text, got, want+n)
		}
	}
	hebrew := NewText("\u05d0\t\u05d1", s)
	if got := hebrew.Metrics().Width - hebrew.Char(2).Bounds.Right(); !near(got, 100) {
		t.Errorf("from the right, the stop is at %v", got)
	}
}

func TestThaiBreaksBetweenClusters(t *testing.T) {
	s := notoStyle(t)
	s.WordWrap = true
	for s.WordWrapWidth = 70; s.WordWrapWidth < 200; s.WordWrapWidth += 7 {
		label := NewText("ผู้เล่นเก็บเหรียญทองได้ที่นี่แล้วเดินต่อไปยังปราสาท", s)
		if width := label.Metrics().Width; width > s.WordWrapWidth {
			t.Errorf("%v wide in %v", width, s.WordWrapWidth)
		}
		for i := 1; i < label.CharCount(); i++ {
			before, after := label.Char(i-1), label.Char(i)
			last, first := label.Text()[before.Start:before.End], label.Text()[after.Start:after.End]
			if before.Line != after.Line && (strings.Contains("เแไ", last) || first == "า") {
				t.Errorf("a line ends with %s before %s", last, first)
			}
		}
	}
}

func TestFixedLineHeightHoldsTheBaseline(t *testing.T) {
	s := notoStyle(t)
	for _, s.LineHeight = range []float32{20, 40} {
		want := s.Measure("a\na")
		got := s.MeasureSpans(Span{Text: "a سيف 😀\n剣"}, Span{Text: "a", FontSize: 60})
		if got.Baseline != want.Baseline || got.Height != want.Height {
			t.Errorf("fallbacks and a large span make %+v of %+v", got, want)
		}
	}
}

func TestEmojiSequences(t *testing.T) {
	s := notoStyle(t)
	emoji := s.Fallbacks[4]
	s.LetterSpacing = 3
	for _, sequence := range []string{"👩\u200d🚀", "👋🏾", "🇳🇴", "👨\u200d👩\u200d👧", "♥\ufe0f", "☺\ufe0f", "7\ufe0f\u20e3", "❤\ufe0f\u200d🔥"} {
		label := NewText("😀"+sequence+sequence, s)
		got := placedOf(label)
		got = slices.DeleteFunc(got, func(g placed) bool { return g.font.info(g.id).ink.Empty() })
		if label.CharCount() != 3 || len(got) != 3 || got[1].font != emoji || got[2].font != emoji {
			t.Errorf("%+q twice after another emoji is %d characters and the glyphs %v", sequence, label.CharCount(), got)
		}
	}
	s.Font = emoji
	if arranged("♥\ufe0e", s)[0].font == emoji || arranged("♥", Style{Fallbacks: s.Fallbacks})[0].font == emoji {
		t.Error("a heart is in colour, although it asks to be text or the main font has it")
	}
}

func TestMaxLines(t *testing.T) {
	s := notoStyle(t)
	s.WordWrap, s.MaxLines, s.WordWrapWidth = true, 2, s.Measure("nnn…").Width+0.1
	for text, want := range map[string]string{
		"nn nnn":                 "nn|nnn",
		"nn nnn\n ":              "nn|nnn",
		"nn nnn nnn":             "nn|nnn…",
		"n\nn\nn":                "n|n…",
		"n\n\nn":                 "n|…",
		"n nnnnnnnnnn":           "n|nnn…",
		"\u05d0\n\u05d1\n\u05d2": "\u05d0|…\u05d1",
	} {
		if got, m := seen(text, s), s.Measure(text); got != want || m.Truncated != strings.Contains(want, "…") || m.Width > s.WordWrapWidth {
			t.Errorf("%q is cut to %q, %+v, want %q", text, got, m, want)
		}
	}
	s.WordWrap, s.MaxLines, s.Ellipsis = false, 1, "--"
	if got := seen("nn\nn", s); got != "nn--" {
		t.Errorf("an ellipsis of two hyphens gives %q", got)
	}
}

func TestBrokenFonts(t *testing.T) {
	good := goregular.TTF
	for _, data := range [][]byte{nil, []byte("ttcf"), []byte("<html>not found</html>"), good[:200], good[:len(good)/2]} {
		if _, err := ParseFont(data); err == nil || !strings.HasPrefix(err.Error(), "text: ") {
			t.Errorf("a file of %d bytes gives %v", len(data), err)
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	var refused, drawn int
	r, _ := rendertest.Record(t, warren.Options{})
	for range 150 {
		data := slices.Clone(good)
		for range 40 {
			data[random.IntN(1<<random.IntN(11)*len(data)>>10)] = byte(random.Uint32())
			if random.IntN(10) == 0 {
				break
			}
		}
		f, err := ParseFont(data)
		if err != nil {
			refused++
			continue
		}
		label := NewText("The quick brown fox, 0123!", Style{Font: f, Stroke: Stroke{Width: 2}})
		if rendertest.Render(t, r, label).Quads > 0 {
			drawn++
		}
	}
	if refused == 0 || drawn == 0 {
		t.Errorf("of the damaged fonts %d were refused and %d drawn; want some of each", refused, drawn)
	}
}

func TestCollection(t *testing.T) {
	notoStyle(t)
	data, err := os.ReadFile("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
	must(err)
	fonts, err := ParseCollection(data)
	must(err)
	if !slices.ContainsFunc(fonts[1:], func(f *Font) bool { return f.Family() == "Noto Sans CJK KR" && f.Has('한') }) {
		t.Errorf("none of the %d fonts is the Korean one", len(fonts))
	}
}

// The work must not grow with the square of the length.
func TestAwkwardTextIsShapedAFewTimes(t *testing.T) {
	for _, piece := range []string{"\u00ad", "\u200b", " ", "\t", "W", "W\u200b", "e\u0301", "\u0301", "\u2068", "\n"} {
		for _, s := range []Style{{WordWrap: true, WordWrapWidth: 5}, {WordWrap: true, BreakWords: true}, {WordWrap: true, WordWrapWidth: 5, MaxLines: 1}} {
			const repeats = 2000
			var l typeset.Layout
			counter := &countingFace{Face: faceOf(DefaultFont())}
			options := s.resolve().Options
			options.Face = counter
			l.Arrange([]byte("W"+strings.Repeat(piece, repeats)+"W W"), nil, &options)
			if counter.runes > 100*repeats {
				t.Errorf("%d of %+q in %+v has %d runes shaped", repeats, piece, s, counter.runes)
			}
		}
	}
}

type countingFace struct {
	typeset.Face
	runes int
}

func (f *countingFace) Shape(glyphs []typeset.Shaped, run *typeset.Run) []typeset.Shaped {
	f.runes += run.End - run.Start
	return f.Face.Shape(glyphs, run)
}
