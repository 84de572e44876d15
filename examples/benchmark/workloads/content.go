package workloads

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

func particles(s *setting) (func(int), error) {
	if err := s.paint(1); err != nil {
		return nil, err
	}
	container, motions := scene.NewParticleContainer(), make([]motion, s.n)
	for i := range motions {
		motions[i] = s.motion()
		p := scene.NewParticle(s.textures[0], float32(motions[i].x), float32(motions[i].y))
		p.Anchor = mgl32.Vec2{0.5, 0.5}
		container.AddParticle(p)
	}
	s.stage.AddChild(container)
	return func(int) {
		positions := container.Positions()[:len(motions)]
		for i := range motions {
			positions[i][0], positions[i][1] = motions[i].advance()
		}
	}, nil
}

// digits returns a font of ten squares, each of its own colour.
func (s *setting) digits() (bitmap.Style, error) {
	img := image.NewRGBA(image.Rect(0, 0, 10*s.size, s.size))
	for i := range 10 * s.size * s.size {
		x, y := i%(10*s.size), i/(10*s.size)
		img.SetRGBA(x, y, color.RGBA{uint8(60 + x/s.size*20), 220, uint8(40 + y*200/s.size), 255})
	}
	page, err := texture.New(img, nil)
	if err != nil {
		return bitmap.Style{}, err
	}
	size := float32(s.size)
	data := bitmap.FontData{Face: "digits", Size: size, Pages: []*texture.Texture{page}}
	for i := range rune(10) {
		data.Glyphs = append(data.Glyphs, bitmap.Glyph{Rune: '0' + i, Rect: geom.R(float32(i)*size, 0, size, size), Advance: size + 1})
	}
	font, err := bitmap.NewFont(data)
	return bitmap.Style{Font: font}, err
}

func (s *setting) place(node scene.Node) body {
	b := body{s.motion(), node.Base()}
	b.node.SetPosition(float32(b.x), float32(b.y))
	s.stage.AddChild(node)
	return b
}

func score(t, i int) int { return (t*7919 + i*104729) % 100000 }

func labels(s *setting) (func(int), error) {
	style, err := s.digits()
	all := make([]*bitmap.Text, s.n)
	for i := range all {
		all[i] = bitmap.NewText("0", style)
		s.place(all[i])
	}
	return func(t int) {
		for i, label := range all {
			label.SetNumber(score(t, i))
		}
	}, err
}

func drawBar(g *scene.Graphics, t, i int) {
	length := float32(12 + (t+i)%24)
	g.Clear().
		RoundRect(0, 0, 40, 8, 3).FillRGB(0x303048, 1).StrokeRGB(0xffffff, 1, 1).
		Rect(2, 2, length, 4).FillRGB(0x40e060, 1).
		Circle(length+2, 4, 3).FillRGB(0xffd040, 1)
}

func shapes(s *setting) (func(int), error) {
	all := make([]*scene.Graphics, s.n)
	for i := range all {
		all[i] = scene.NewGraphics()
		s.place(all[i])
	}
	return func(t int) {
		for i, g := range all {
			drawBar(g, t, i)
		}
	}, nil
}

func hud(s *setting) (func(int), error) {
	_, parent, err := s.populate(1, 1)
	if err != nil {
		return nil, err
	}
	style, err := s.digits()
	label, bar := bitmap.NewText("0", style), scene.NewGraphics()
	label.SetPosition(20, 20)
	bar.SetPosition(20, 40)
	parent.AddChild(label, bar)
	return func(t int) {
		label.SetNumber(score(t, 0))
		drawBar(bar, t, 0)
	}, err
}

// masks has panels of four sprites. Every other mask is a rectangle, and the rest have round corners.
func masks(s *setting) (func(int), error) {
	if err := s.paint(8); err != nil {
		return nil, err
	}
	bodies := make([]body, s.n)
	for i := range bodies {
		panel, mask := scene.NewContainer(), scene.NewGraphics()
		for j := range 4 {
			sprite := s.sprite(i+j, float64(j%2*3*s.size), float64(j/2*3*s.size))
			sprite.SetScale(3, 3)
			panel.AddChild(sprite)
		}
		if side := float32(4 * s.size); i%2 == 0 {
			mask.Rect(0, 0, side, side).FillRGB(0xffffff, 1)
		} else {
			mask.RoundRect(0, 0, side, side, side/4).FillRGB(0xffffff, 1)
		}
		panel.AddChild(mask)
		panel.SetMask(mask)
		bodies[i] = s.place(panel)
	}
	return func(int) { moveAll(bodies) }, nil
}

// filtered has sprites that take turns between a colour matrix and a blur.
func filtered(s *setting) (func(int), error) {
	if err := s.paint(8); err != nil {
		return nil, err
	}
	blur := filters.NewBlur(2)
	blur.Quality = 2
	kinds, bodies := []shaders.Filter{filters.NewColorMatrix(filters.Sepia()), blur}, make([]body, s.n)
	for i := range bodies {
		sprite := s.sprite(i, 0, 0)
		sprite.SetScale(4, 4)
		sprite.SetFilters(kinds[i%2])
		bodies[i] = s.place(sprite)
	}
	return func(int) { moveAll(bodies) }, nil
}
