package field_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/text/field"
	"github.com/warren2d/warren/texture"
)

const (
	shift   = input.KeyShiftLeft
	control = input.KeyControlRight
)

var (
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{255, 0, 0, 255}
)

func start(t *testing.T, backend app.Backend) *apptest.Game {
	return apptest.Start(t, app.Config{Width: 200, Height: 60, Background: white, Backend: backend}, app.Game{})
}

// blocks is a label whose characters are all black, 8 by 10 units and 10 apart.
func blocks(t *testing.T, content string) *bitmap.Text {
	page := image.NewRGBA(image.Rect(0, 0, 8, 10))
	for i := 3; i < len(page.Pix); i += 4 {
		page.Pix[i] = 255
	}
	tex, err := texture.New(page, nil)
	if err != nil {
		t.Fatal(err)
	}
	data := bitmap.FontData{Size: 10, LineHeight: 10, Pages: []*texture.Texture{tex}}
	data.Glyphs = append(data.Glyphs, bitmap.Glyph{Rune: ' ', Advance: 10})
	for r := '!'; r <= '~'; r++ {
		data.Glyphs = append(data.Glyphs, bitmap.Glyph{Rune: r, Rect: geom.R(0, 0, 8, 10), Advance: 10})
	}
	font, err := bitmap.NewFont(data)
	if err != nil {
		t.Fatal(err)
	}
	return bitmap.NewText(content, bitmap.Style{Font: font})
}

func add(g *apptest.Game, l field.Label, options field.Options) *field.Field {
	f := field.New(g.App, l, options)
	g.App.Stage.AddChild(f)
	f.Focus()
	return f
}

// expect plays a frame, and compares the text with its selection in brackets.
func expect(t *testing.T, g *apptest.Game, f *field.Field, want string) {
	t.Helper()
	g.Skip(1)
	from, to := f.Selection()
	got := f.Text()[:from] + "[" + f.Text()[from:to] + "]" + f.Text()[to:]
	if got != want {
		t.Fatalf("the field has %q, want %q", got, want)
	}
}

func TestThreeBackspacesAndTwoLettersInOneFrame(t *testing.T) {
	g := start(t, app.Auto)
	f := add(g, text.NewText("Ada", text.Style{}), field.Options{})
	for range 3 {
		g.Tap(input.KeyBackspace)
	}
	g.Type("Ro")
	expect(t, g, f, "Ro[]")
}

// model is an editor over whole characters.
type model struct {
	chars, copied []string
	anchor, caret int
}

func (m *model) selection() (from, to int) { return min(m.anchor, m.caret), max(m.anchor, m.caret) }

func (m *model) put(limit int, chars ...string) {
	from, to := m.selection()
	chars = chars[:min(len(chars), limit-len(m.chars)+to-from)]
	m.chars = slices.Replace(m.chars, from, to, chars...)
	m.anchor, m.caret = from+len(chars), from+len(chars)
}

func (m *model) step(by int) { m.caret = min(max(m.caret+by, 0), len(m.chars)) }

func (m *model) String() string {
	from, to := m.selection()
	return strings.Join(slices.Concat(m.chars[:from], []string{"["}, m.chars[from:to], []string{"]"}, m.chars[to:]), "")
}

func TestAnyTypingEqualsAModelWhateverTheFrames(t *testing.T) {
	const limit = 12
	g := start(t, app.Auto)
	random.Check(t, 60, func(rng random.Source) {
		labels := []field.Label{text.NewText("", text.Style{}), blocks(t, "")}
		f, m := add(g, labels[rng.Between(0, 1)], field.Options{MaxLength: limit, Width: 60}), new(model)
		defer f.Destroy()
		g.Paste("")
		for range 80 {
			from, to := m.selection()
			by, arrow, eraser := -1, input.KeyLeft, input.KeyBackspace
			if rng.Between(0, 2) == 0 {
				by, arrow, eraser = 1, input.KeyRight, input.KeyDelete
			}
			switch rng.Between(0, 9) {
			case 0:
				g.Tap(eraser)
				if from == to {
					m.step(by)
				}
				m.put(limit)
			case 1:
				g.Tap(arrow)
				switch {
				case from == to:
					m.step(by)
				case by < 0:
					m.caret = from
				default:
					m.caret = to
				}
				m.anchor = m.caret
			case 2, 3:
				g.Tap(shift, arrow)
				m.step(by)
			case 4:
				g.Tap(control, input.KeyX)
				if from < to {
					m.copied = slices.Clone(m.chars[from:to])
					m.put(limit)
				}
			case 5:
				g.Tap(control, input.KeyV)
				if len(m.copied) > 0 {
					m.put(limit, m.copied...)
				}
			default:
				char := random.Picks(rng, 1, "a", "f", "i", " ", "é", "語", "😀")[0]
				g.Type(char)
				m.put(limit, char)
			}
			if rng.Between(0, 20) == 0 {
				expect(t, g, f, m.String())
			}
		}
		expect(t, g, f, m.String())
	})
}

func TestAccentsAndEmojiStayWhole(t *testing.T) {
	const family, accented = "👨\u200d👩\u200d👧", "e\u0301"
	g := start(t, app.Auto)
	f := add(g, text.NewText("", text.Style{}), field.Options{MaxLength: 3})
	g.Type("a" + family + accented + "z")
	g.Tap(shift, input.KeyLeft)
	expect(t, g, f, "a"+family+"["+accented+"]")
	g.Tap(input.KeyLeft)
	g.Tap(input.KeyBackspace)
	expect(t, g, f, "a[]"+accented)
	g.Paste(family + family)
	expect(t, g, f, "a"+family+"[]"+accented)
}

func TestWordsEndsAndRightToLeft(t *testing.T) {
	g := start(t, app.Auto)
	f := add(g, text.NewText("Ada, of Ockham", text.Style{}), field.Options{})
	g.Tap(control, input.KeyBackspace)
	g.Tap(input.KeyAltLeft, shift, input.KeyLeft)
	expect(t, g, f, "Ada, [of ]")
	g.Tap(input.KeyHome)
	g.Tap(control, input.KeyRight)
	g.Tap(input.KeyMetaLeft, shift, input.KeyRight)
	expect(t, g, f, "Ada[, of ]")
	g.Tap(shift, input.KeyDelete)
	g.Tap(input.KeyHome)
	g.Tap(shift, input.KeyInsert)
	expect(t, g, f, ", of []Ada")

	// On a French keyboard the A is where a US one has Q.
	g.Send(input.Event{Kind: input.Press, Button: input.KeyQ, Rune: 'a', Modifiers: input.Control})
	g.Type("אבג")
	g.Tap(input.KeyRight)
	expect(t, g, f, "אב[]ג")
}

func TestWhatIsPastedIsMadeToFit(t *testing.T) {
	g := start(t, app.Auto)
	f := add(g, blocks(t, ""), field.Options{MaxLength: 7, Accept: func(r rune) bool { return !unicode.IsDigit(r) }})
	g.Paste("a1\r\nb\x07\tc\n")
	expect(t, g, f, "a b c[]")
	g.Tap(control, input.KeyA)
	g.Type("7")
	expect(t, g, f, "[a b c]")
	g.Paste(strings.Repeat("long", 1<<18))
	expect(t, g, f, "longlon[]")
}

func TestComposition(t *testing.T) {
	g := start(t, app.Auto)
	var changes []string
	l := text.NewText("a-b", text.Style{})
	f := add(g, l, field.Options{OnChange: func(s string) { changes = append(changes, s) }})
	g.Tap(input.KeyLeft)
	g.Tap(shift, input.KeyLeft)
	g.Compose("ni")
	g.Compose("にほ")
	expect(t, g, f, "a[]b")
	if l.Text() != "aにほb" {
		t.Errorf("the label shows %q", l.Text())
	}
	g.Compose("")
	g.Type("日")
	g.Compose("go")
	expect(t, g, f, "a日[]b")
	f.Blur()
	if l.Text() != "a日b" || !slices.Equal(changes, []string{"ab", "a日b"}) {
		t.Errorf("the label shows %q, after the changes %q", l.Text(), changes)
	}
}

func TestThePointerSelects(t *testing.T) {
	g := start(t, app.Auto)
	f := add(g, blocks(t, "one two six"), field.Options{})
	f.SetPosition(20, 20)
	at := func(char float32) mgl32.Vec2 { return mgl32.Vec2{20 + 10*char, 25} }
	g.Drag(at(1.2), at(5.8))
	expect(t, g, f, "o[ne tw]o six")
	g.Press(shift)
	g.Click(at(15))
	g.Release(shift)
	expect(t, g, f, "o[ne two six]")
	g.Click(at(5))
	g.Click(at(5))
	expect(t, g, f, "one [two] six")
	g.Click(at(5))
	expect(t, g, f, "[one two six]")
	g.Skip(30)
	g.Touch(at(5))
	expect(t, g, f, "one t[]wo six")
	if g.App.Input.JustPressed(input.MouseLeft) {
		t.Error("the game saw a touch on the field")
	}
}

func TestTypingGoesWhereTheFocusWasAtThatMoment(t *testing.T) {
	g := start(t, app.Auto)
	second := add(g, blocks(t, ""), field.Options{})
	second.SetY(20)
	first := add(g, blocks(t, ""), field.Options{OnSubmit: func(string) { second.Focus() }})
	g.Type("a")
	g.Tap(input.KeyEnter)
	g.Type("b")
	g.Click(mgl32.Vec2{100, 5})
	g.Type("c")
	g.Click(mgl32.Vec2{100, 50})
	g.Type("d")
	g.Step(1)
	got := []string{first.Text(), second.Text(), g.App.Input.Text()}
	if !slices.Equal(got, []string{"ac", "b", "d"}) || g.App.TextInputNode() != nil {
		t.Errorf("the fields and the game got %q, and %v has the keyboard", got, g.App.TextInputNode())
	}
}

func TestTheGameHearsKeysOnlyWhenTheFieldLetsGo(t *testing.T) {
	for name, leave := range map[string]func(a *app.App, dialog *scene.Container){
		"hidden":    func(_ *app.App, dialog *scene.Container) { dialog.SetVisible(false) },
		"removed":   func(_ *app.App, dialog *scene.Container) { dialog.RemoveFromParent() },
		"destroyed": func(_ *app.App, dialog *scene.Container) { dialog.Destroy() },
		"new stage": func(a *app.App, _ *scene.Container) { a.Stage = scene.NewContainer() },
	} {
		t.Run(name, func(t *testing.T) {
			g := apptest.Start(t, app.Config{Width: 64, Height: 64, Scaling: app.Letterbox}, app.Game{})
			f := field.New(g.App, blocks(t, ""), field.Options{})
			f.Focus()
			dialog := scene.NewContainer(f)
			g.App.Stage.AddChild(dialog)
			g.Tap(input.KeyW)
			g.Tap(input.KeyEscape)
			g.Tap(control, input.KeyS)
			g.Step(1)
			in := g.App.Input
			if in.JustPressed(input.KeyW) || !in.JustPressed(input.KeyEscape) || !in.JustPressed(input.KeyS) {
				t.Errorf("with the focus, the game heard %v", in.Events())
			}
			leave(g.App, dialog)
			g.Tap(input.KeyW)
			g.Step(1)
			if !in.JustPressed(input.KeyW) || g.App.TextInputNode() != nil {
				t.Error("the field kept the keyboard")
			}
		})
	}
}

// row describes a row of pixels: # is a glyph, | the caret, = the selection between glyphs, and . nothing.
func row(picture *image.RGBA, y, from, to int) string {
	var described strings.Builder
	for x := from; x < to; x++ {
		c := picture.RGBAAt(x, y)
		switch {
		case c == white:
			described.WriteByte('.')
		case c == red:
			described.WriteByte('|')
		case c.R == 255:
			described.WriteByte('=')
		default:
			described.WriteByte('#')
		}
	}
	return described.String()
}

func TestWhatIsDrawn(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		g := start(t, backend)
		f := add(g, blocks(t, "a "), field.Options{Width: 35, Color: red})
		f.SetPosition(20, 20)
		shows := func(y int, want string) {
			t.Helper()
			g.Step(1)
			got := row(g.Screenshot(), y, 18, 58)
			if got != want {
				t.Errorf("row %d is\n%s, want\n%s", y, got, want)
			}
		}
		shows(25, "..########............|.................")
		g.Skip(35)
		shows(25, "..########..............................") // it blinks
		g.Type("b")
		g.Tap(shift, input.KeyLeft)
		g.Tap(shift, input.KeyLeft)
		shows(25, "..########..|=========########==........")
		g.Compose("c")
		shows(29, "..########..########|||.................")
		g.Compose("")
		g.Type("cdef")
		shows(25, "..##..########..########..########..|...") // scrolled and clipped
		g.Tap(input.KeyHome)
		shows(25, "..|#######..########..########..#####...")
		f.SetText("a")
		f.Blur()
		shows(25, "..########..............................")
	})
}

func TestAFieldAtRestAllocatesNothing(t *testing.T) {
	g := start(t, app.Auto)
	add(g, text.NewText("Ada", text.Style{}), field.Options{})
	g.Step(70)
	allocations := testing.AllocsPerRun(70, func() { g.Skip(1) })
	if allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestAFieldThatIsRemovedAsItGetsTheFocusLetsGo(t *testing.T) {
	for _, scaling := range []app.Scaling{app.NoScaling, app.Letterbox} {
		g := apptest.Start(t, app.Config{Width: 64, Height: 64, Scaling: scaling}, app.Game{})
		f := field.New(g.App, blocks(t, ""), field.Options{})
		dialog := scene.NewContainer(f)
		g.App.Stage.AddChild(dialog)
		f.Focus()
		dialog.RemoveFromParent()
		g.Tap(input.KeyW)
		g.Step(1)
		if !g.App.Input.JustPressed(input.KeyW) {
			t.Errorf("scaling %v: the field kept the keyboard", scaling)
		}
	}
}
