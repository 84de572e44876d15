package main

import (
	"image"
	"image/color"
	"iter"
	"math"
	"strings"
)

// pixel is a colour, and how it answers to light.
type pixel struct {
	color        rgb
	glows        bool
	tiltX, tiltY float64 // how far its surface faces right and down
}

// canvas is a picture. Drawing outside it does nothing.
type canvas struct {
	w, h   int
	pixels []pixel
}

func newCanvas(w, h int) *canvas { return &canvas{w, h, make([]pixel, w*h)} }

func (c *canvas) all() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for i := range c.pixels {
			if !yield(i%c.w, i/c.w) {
				return
			}
		}
	}
}

func (c *canvas) has(x, y int) bool { return x >= 0 && y >= 0 && x < c.w && y < c.h }

func (c *canvas) at(x, y int) pixel {
	if !c.has(x, y) {
		return pixel{}
	}
	return c.pixels[y*c.w+x]
}

func (c *canvas) filled(x, y int) bool { return c.at(x, y).color != 0 }

func (c *canvas) put(x, y int, p pixel) {
	if c.has(x, y) && p.color != 0 {
		c.pixels[y*c.w+x] = p
	}
}

func (c *canvas) dot(x, y int, color rgb) { c.put(x, y, pixel{color: color}) }

func (c *canvas) fill(left, top, w, h int, color rgb) {
	for i := range w * h {
		c.dot(left+i%w, top+i/w, color)
	}
}

func (c *canvas) paste(other *canvas, left, top int) {
	for x, y := range other.all() {
		c.put(left+x, top+y, other.at(x, y))
	}
}

func (c *canvas) cut(left, top, w, h int) *canvas {
	part := newCanvas(w, h)
	for x, y := range part.all() {
		part.put(x, y, c.at(left+x, top+y))
	}
	return part
}

// draw reads a drawing: a word for each row, and a letter of the legend for each pixel.
func draw(drawing string) *canvas {
	rows := strings.Fields(drawing)
	c := newCanvas(len(rows[0]), len(rows))
	for y, row := range rows {
		if len(row) != c.w {
			panic("makeart: this row is not as long as the first: " + row)
		}
		for x, letter := range row {
			c.dot(x, y, legend[letter])
		}
	}
	return c
}

// strip reads drawings that lie side by side, with spaces between them.
func strip(drawings string) []*canvas {
	var columns []string
	for line := range strings.Lines(drawings) {
		for i, row := range strings.Fields(line) {
			if i == len(columns) {
				columns = append(columns, "")
			}
			columns[i] += row + " "
		}
	}
	var all []*canvas
	for _, drawing := range columns {
		all = append(all, draw(drawing))
	}
	return all
}

// glowing makes the pixels of some letters shine in the dark.
func (c *canvas) glowing(letters string) *canvas {
	for _, letter := range letters {
		for i := range c.pixels {
			if c.pixels[i].color == legend[letter] {
				c.pixels[i].glows = true
			}
		}
	}
	return c
}

// rounded tilts the pixels near the edges outwards, as on a cushion.
func (c *canvas) rounded() *canvas {
	for x, y := range c.all() {
		if c.filled(x, y) {
			p := &c.pixels[y*c.w+x]
			outX, outY := outwards(x, y, 2, c.filled)
			p.tiltX += outX
			p.tiltY += outY
		}
	}
	return c
}

// outwards points from a pixel to the space around its shape, and is longer near the edge.
func outwards(x, y, reach int, inside func(x, y int) bool) (outX, outY float64) {
	var sumX, sumY int
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if !inside(x+dx, y+dy) {
				sumX += dx
				sumY += dy
			}
		}
	}
	most := float64((2*reach + 1) * reach * (reach + 1) / 2)
	return float64(sumX) / most, float64(sumY) / most
}

// outlined returns a copy that has a line around it, and so is two pixels larger.
func (c *canvas) outlined(color rgb) *canvas {
	out := newCanvas(c.w+2, c.h+2)
	for x, y := range c.all() {
		if c.filled(x, y) {
			out.fill(x, y+1, 3, 1, color)
			out.fill(x+1, y, 1, 3, color)
		}
	}
	out.paste(c, 1, 1)
	return out
}

func (c *canvas) image(paint func(pixel) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, c.w, c.h))
	for x, y := range c.all() {
		if c.filled(x, y) {
			picture.SetNRGBA(x, y, paint(c.at(x, y)))
		}
	}
	return picture
}

func (c *canvas) colors() *image.NRGBA {
	return c.image(func(p pixel) color.NRGBA { return p.color.nrgba() })
}

// normals returns a normal map in which green points up.
func (c *canvas) normals() *image.NRGBA {
	return c.image(func(p pixel) color.NRGBA {
		length := math.Sqrt(p.tiltX*p.tiltX + p.tiltY*p.tiltY + 1)
		channel := func(v float64) uint8 { return uint8(128 + 127*v/length) }
		return color.NRGBA{channel(p.tiltX), channel(-p.tiltY), channel(1), 255}
	})
}

// glows returns a glow map. It has half of each glowing colour, and the light around it gives the rest.
func (c *canvas) glows() *image.NRGBA {
	return c.image(func(p pixel) color.NRGBA {
		if !p.glows {
			return color.NRGBA{A: 255}
		}
		full := p.color.nrgba()
		return color.NRGBA{full.R / 2, full.G / 2, full.B / 2, 255}
	})
}
