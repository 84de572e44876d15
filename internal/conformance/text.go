package conformance

import (
	"github.com/warren2d/warren/assets/bmfont"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

type textProps struct {
	Text  *string
	Style *textStyle
}

type textStyle struct {
	FontFamily, Align                                  *string
	FontSize, LetterSpacing, LineHeight, WordWrapWidth *float32
	Fill                                               *rgb
	WordWrap, BreakWords                               *bool
}

var aligns = map[string]bitmap.Align{"left": bitmap.Left, "center": bitmap.Center, "right": bitmap.Right, "justify": bitmap.Justify}

func init() {
	kinds["bitmapText"] = kind{
		// 26 is the size in PixiJS's default style.
		create: func(*stage, *props) scene.Node { return bitmap.NewText("", bitmap.Style{FontSize: 26}) },
		assign: func(s *stage, n scene.Node, p *props) {
			text := n.(*bitmap.Text)
			set(p.Text, text.SetText)
			if p.Style != nil {
				text.SetStyle(s.restyle(text.Style(), p.Style))
			}
		},
	}
}

func (s *stage) restyle(style bitmap.Style, p *textStyle) bitmap.Style {
	set(p.FontFamily, func(face string) { style.Font = lookup(s.fonts, "font", face) })
	set(p.Align, func(name string) { style.Align = lookup(aligns, "alignment", name) })
	set(p.Fill, func(fill rgb) { style.Fill = fill.color() })
	style.FontSize = or(p.FontSize, style.FontSize)
	style.LetterSpacing = or(p.LetterSpacing, style.LetterSpacing)
	style.LineHeight = or(p.LineHeight, style.LineHeight)
	style.WordWrap = or(p.WordWrap, style.WordWrap)
	style.WordWrapWidth = or(p.WordWrapWidth, style.WordWrapWidth)
	style.BreakWords = or(p.BreakWords, style.BreakWords)
	return style
}

func (s *stage) loadFonts(files []string) {
	for _, file := range files {
		font := must(bmfont.Load(s.loader, file))
		s.fonts[font.Face()] = font
	}
}
