// Text types out a dialogue box in English, Arabic and Japanese, each of them one node of rich text,
// under a title with a stroke and a shadow and a bitmap counter. All of it is one draw call.
//
// Point at a link to mark it, click to start again, and resize the window to wrap the lines anew.
package main

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
)

var (
	gold  = color.RGBA{0xff, 0xd1, 0x54, 0xff}
	brown = color.RGBA{0x5a, 0x2a, 0x10, 0xff}
	sky   = color.RGBA{0x8c, 0xd4, 0xff, 0xff}
	rust  = color.RGBA{0xff, 0x94, 0x70, 0xff}
)

type game struct {
	page      *scene.Container
	title     *text.Text
	counter   *bitmap.Text
	dialogues []*dialogue
	size      mgl32.Vec2 // that the page was fitted to
	start     float64    // of the typing
}

func main() {
	var g game
	config := app.Config{Title: "Text", Width: 800, Height: 600, Background: color.RGBA{0x3a, 0x56, 0x78, 0xff}}
	appflags.Run(config, app.Game{Setup: g.setup, Update: g.update})
}

func (g *game) setup(a *app.App) error {
	g.title = text.NewText("Warren", text.Style{
		FontSize: 72, Fill: gold, LetterSpacing: 4,
		Stroke:     text.Stroke{Color: brown, Width: 10},
		DropShadow: text.DropShadow{Color: color.NRGBA{A: 0x90}, Offset: mgl32.Vec2{4, 6}, Blur: 8},
	})
	g.title.SetAnchor(0.5, 0.5)

	digits, err := digitFont()
	if err != nil {
		return err
	}
	g.counter = bitmap.NewText("", bitmap.Style{Font: digits, FontSize: 20, Fill: gold})
	g.counter.SetAnchor(0.5, 0)
	g.page = scene.NewContainer(g.title, g.counter)
	g.page.On(scene.Click, func(*scene.Event) { g.start = a.Time() })
	a.Stage.AddChild(g.page)

	fallbacks, err := loadFallbacks()
	if err != nil {
		return err
	}
	markup, err := newMarkup()
	if err != nil {
		return err
	}
	for _, l := range script {
		d, err := newDialogue(l, markup, fallbacks)
		if err != nil {
			return err
		}
		g.page.AddChild(d)
		g.dialogues = append(g.dialogues, d)
	}
	return nil
}

func (g *game) update(a *app.App, _ float32) error {
	size := mgl32.Vec2{}
	size[0], size[1] = a.Size()
	if size != g.size {
		g.size = size
		g.fit()
	}
	pulse := float32(1 - 0.06*math.Cos(2*a.Time()))
	g.title.SetScale(pulse, pulse)
	g.counter.SetNumber(a.Frame())
	for _, d := range g.dialogues {
		d.play(a.Time() - g.start)
	}
	return nil
}

// fit takes the largest scale at which the page fits the window.
func (g *game) fit() {
	const narrowest, widest, margin, smallest = 340, 680, 12, 1.0 / 8
	for scale := float32(3); scale >= smallest; scale -= smallest {
		room := g.size.Mul(1 / scale)
		width := min(room[0]-2*margin, widest)
		if scale > smallest && (width < narrowest || scale > 1 && width < widest) {
			continue
		}
		height := g.stack(width)
		g.page.SetScale(scale, scale)
		g.page.SetPosition(float32(int((g.size[0]-width*scale)/2)), float32(int((g.size[1]-height*scale)/2)))
		if height+2*margin <= room[1] {
			return
		}
	}
}

// stack puts the parts of the page one under another, and returns its height.
func (g *game) stack(width float32) float32 {
	const gap = 16
	g.title.SetPosition(width/2, 48)
	y := float32(104)
	for _, d := range g.dialogues {
		d.fit(width)
		d.SetPosition(0, y)
		y += float32(int(d.height)) + gap
	}
	g.counter.SetPosition(float32(int(width/2)), y)
	return y + g.counter.Metrics().Height
}
