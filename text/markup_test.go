package text

import (
	"errors"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/texture"
)

var markup = Markup{
	Fonts:  map[string]*Font{"go": DefaultFont()},
	Icons:  map[string]*texture.Texture{"coin": texture.White()},
	Styles: map[string]Span{"item": {Fill: color.White, Underline: true}},
}

func TestMarkup(t *testing.T) {
	got, err := markup.Parse("a[[1] [color=#f80][size=12.5]b[/size][icon=coin][/][tag=x y][item]c[/item][/tag][font=go][stroke=2 Red][u]d[/u][/][/font]")
	orange := color.NRGBA{0xff, 0x88, 0, 0xff}
	want := []Span{
		{Text: "a[1] "}, {Text: "b", Fill: orange, FontSize: 12.5}, {Icon: texture.White(), Fill: orange},
		{Text: "c", Tag: "x y", Fill: color.White, Underline: true},
		{Text: "d", Font: DefaultFont(), Stroke: Stroke{Color: red, Width: 2}, Underline: true},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadMarkupIsPlaced(t *testing.T) {
	for source, want := range map[string]string{
		"é [b]x[/b]":               `1:3: there is no tag "b"`,
		"a\n [u]x":                 "2:2: [u] is never closed",
		"[u][size=9]x[/u]":         "1:13: [/u] comes where [size] is still open",
		"x[/u]":                    "1:2: [/u] has nothing to close",
		"a [u x [u]":               `1:3: "[" has no "]"`,
		"[color=#12345]x[/]":       `1:1: "#12345" is not a colour`,
		"[size=NaN]x[/]":           `1:1: "NaN" is not a number`,
		"[size=+2]x[/]":            `1:1: "+2" is not a number`,
		"[icon=gem]":               `1:1: there is no icon "gem"`,
		"[font=bold]x[/]":          `1:1: there is no font "bold"`,
		"[u=1]x[/]":                "1:1: [u] takes no value",
		strings.Repeat("[u]", 200): "1:301: tags are nested more than 100 deep",
	} {
		spans, err := markup.Parse(source)
		var placed *MarkupError
		if spans != nil || !errors.As(err, &placed) || !strings.Contains(err.Error(), want) || source[placed.Offset] != '[' {
			t.Errorf("%q gives %v, want %s", source, err, want)
		}
	}
}

func TestEscapedTextStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	pieces := []string{"[", "]", "[[", "[u]", "[/u]", "[/]", "[icon=coin]", "\\", "a", "\n", "\xff"}
	for range 1000 {
		said := "x"
		for range random.IntN(8) {
			said = pieces[random.IntN(len(pieces))] + said + pieces[random.IntN(len(pieces))]
		}
		got, err := markup.Parse("[u]" + Escape(said) + "[/u]!")
		if err != nil || !slices.Equal(got, []Span{{Text: said, Underline: true}, {Text: "!"}}) {
			t.Fatalf("%q gives %+v, %v", said, got, err)
		}
		_, _ = markup.Parse(said) // which must not panic
	}
}
