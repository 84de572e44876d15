// Effects shows masks, filters, blend modes, render textures, caching, shaders and a lighting pass.
// Space, a click or a tap turns the lights off and on.
package main

import (
	"image/color"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
)

const cellWidth, cellHeight = 140, 168

var config = app.Config{
	Title: "Effects", Width: 7 * cellWidth, Height: 4 * cellHeight, Background: color.RGBA{0x28, 0x31, 0x44, 0xff},
	Options: warren.Options{Antialias: true},
}

func main() { appflags.Run(config, new(gallery).callbacks()) }

// gallery is a grid of labelled exhibits.
type gallery struct {
	app        *app.App
	art        art
	cells      []*scene.Container
	animations []func(seconds float32) error
	dark       bool
}

func (g *gallery) callbacks() app.Game {
	return app.Game{Setup: g.setup, Resize: g.arrange, Update: g.update}
}

func (g *gallery) update(a *app.App, _ float32) error {
	if a.Input.JustPressed(input.KeySpace, input.MouseLeft) {
		g.dark = !g.dark
	}
	for _, animate := range g.animations {
		if err := animate(float32(a.Time())); err != nil {
			return err
		}
	}
	return nil
}

func (g *gallery) setup(a *app.App) (err error) {
	g.app = a
	g.art, err = drawArt(a.Renderer)
	if err != nil {
		return err
	}
	g.showFilters()
	g.showMasks()
	g.showBlending()
	g.showCache()
	for _, show := range []func() error{g.showTrail, g.showShaders} {
		if err := show(); err != nil {
			return err
		}
	}
	g.showLighting()
	return nil
}

// show puts nodes around the centre of the next cell, and returns that cell.
func (g *gallery) show(name string, nodes ...scene.Node) *scene.Container {
	label := text.NewText(name, text.Style{FontSize: 18, Fill: color.White, Align: text.Center, WordWrap: true, WordWrapWidth: cellWidth})
	label.SetAnchor(0.5, 0)
	label.SetPosition(0, 56)
	cell := scene.NewContainer(append(nodes, label)...)
	g.app.Stage.AddChild(cell)
	g.cells = append(g.cells, cell)
	return cell
}

// arrange fills the window with the cells, in the number of columns that makes them largest.
func (g *gallery) arrange(a *app.App) error {
	width, height := a.Size()
	var columns, rows int
	var scale float32
	for across := 1; across <= len(g.cells); across++ {
		down := (len(g.cells) + across - 1) / across
		fits := min(width/float32(across*cellWidth), height/float32(down*cellHeight))
		if fits > scale {
			columns, rows, scale = across, down, fits
		}
	}
	for i, cell := range g.cells {
		const aboveLabel = 18 // the exhibit's centre is this far above the cell's
		x := (float32(i%columns) + 0.5) * width / float32(columns)
		y := (float32(i/columns) + 0.5) * height / float32(rows)
		cell.SetPosition(x, y-aboveLabel*scale)
		cell.SetScale(scale, scale)
	}
	return nil
}

func (g *gallery) animate(f func(seconds float32)) {
	g.animations = append(g.animations, func(seconds float32) error {
		f(seconds)
		return nil
	})
}
