package main

import (
	"embed"
	"image"
	"image/color"
	"math"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/font"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/texture"
	"golang.org/x/image/font/gofont/gobold"
)

// line is what the hare says in one language.
type line struct {
	language string
	align    text.Align
	speaker  string
	markup   string
}

// The fonts hold only the letters of these lines: see fonts/README.md.
var script = []line{
	{"en", text.Left, "Old Hare",
		"Welcome to the [b]warren[/b]! Bring me [size=26][price]12[/price][/size]\u00a0[icon=coin] and the [link]silver key[/link] is yours. " +
			"But hush: [wave]the fox is awake[/wave] tonight."},
	{"ar", text.Right, "الأرنب العجوز",
		"مرحبًا بك في Warren! أحضر لي [size=26][price]12[/price][/size]\u00a0[icon=coin] وسيكون [link]المفتاح الفضي[/link] لك. " +
			"لكن اخفض صوتك: [danger]الثعلب مستيقظ[/danger] الليلة."},
	{"ja", text.Left, "老ウサギ",
		"巣穴へようこそ！[icon=coin]を[size=26][price]12[/price][/size]枚持ってきたら、[link]銀の鍵[/link]をあげよう。" +
			"でも静かに。今夜は[wave]キツネが起きている[/wave]よ。"},
}

//go:embed fonts/*.?tf
var files embed.FS

func loadFallbacks() ([]*text.Font, error) {
	loader := assets.New(files)
	arabic, err := font.Load(loader, "fonts/arabic.ttf")
	if err != nil {
		return nil, err
	}
	japanese, err := font.Load(loader, "fonts/japanese.otf")
	return []*text.Font{arabic, japanese}, err
}

// newMarkup returns the names that the script uses.
func newMarkup() (text.Markup, error) {
	bold, err := text.ParseFont(gobold.TTF)
	if err != nil {
		return text.Markup{}, err
	}
	coin, err := newCoin()
	return text.Markup{
		Icons: map[string]*texture.Texture{"coin": coin},
		Styles: map[string]text.Span{
			"b":      {Font: bold},
			"price":  {Font: bold, Fill: gold, Stroke: text.Stroke{Color: brown, Width: 4}},
			"link":   {Fill: sky, Underline: true, Tag: "link"},
			"danger": {Fill: rust},
			"wave":   {Fill: rust, Tag: "wave"}, // not for Arabic, whose letters would come apart
		},
	}, err
}

func newCoin() (*texture.Texture, error) {
	const side = 48
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		depth := side/2 - math.Hypot(float64(x)+0.5-side/2, float64(y)+0.5-side/2)
		c := color.NRGBA(gold)
		if depth > 5 && depth < 9 {
			c = color.NRGBA{R: 0xc8, G: 0x8a, B: 0x20}
		}
		c.A = uint8(255 * min(max(depth/2, 0), 1))
		picture.SetNRGBA(x, y, c)
	}
	return texture.New(picture, nil)
}
