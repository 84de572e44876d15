package main

import (
	"fmt"
	"image"
	"math"
	"strings"
)

const sheetW, sheetH = 512, 256

// sheet packs pictures in rows, and describes them as TexturePacker does.
type sheet struct {
	page               *canvas
	x, y, rowHeight    int
	places             map[string]image.Rectangle
	frames, animations []string
}

// addSheet writes all the sprites but the hero, and returns where each lies.
func (f files) addSheet() map[string]image.Rectangle {
	s := &sheet{page: newCanvas(sheetW, sheetH), places: map[string]image.Rectangle{}}
	s.addScenery()
	s.addFigures()
	s.addInterface()
	f.addLit("sprites", s.page)
	f["sprites.json"] = fmt.Appendf(nil, `{
"frames": {
%s
},
"animations": {
%s
},
"meta": {"image": "sprites.png", "size": {"w": %d, "h": %d}, "scale": "1"}
}
`, strings.Join(s.frames, ",\n"), strings.Join(s.animations, ",\n"), sheetW, sheetH)
	return s.places
}

func (s *sheet) addScenery() {
	s.stand("oak", tree(112, 116, 1))
	s.stand("tower", tower(false))
	s.stand("tower-lit", tower(true))
	s.stand("elm", tree(76, 88, 20))
	s.stand("burrow", burrow())
	s.stand("column", column(52))
	s.stand("column-short", column(28))
	s.stand("crystal", crystals(ice, 24))
	s.stand("amethyst", crystals(violet, 18))
	s.centre("logo", logo())
	s.centre("halo", halo())
	s.add("beam", beam(), `"anchor": {"x": 0, "y": 0.5}`)
	s.stand("bush", bush())
	s.stand("stump", stump().rounded())
	s.stand("altar", altar().rounded())
}

func (s *sheet) addFigures() {
	figure := func(name string, frames []*canvas, glowing string, order ...int) {
		for i, frame := range frames {
			s.stand(fmt.Sprint(name, "-", i), frame.glowing(glowing).rounded().outlined(ink))
		}
		s.animate(name, order...)
	}
	figure("owl", owl(), "Y", 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 1, 0, 0, 0, 2, 2, 2, 2, 2, 2)
	figure("gloom", gloom(), "IU", 0, 1, 2, 3)
	figure("toadstool", toadstool(), "IVU", 1, 0)
	figure("post", lampPost(), "oyYF", 0, 1)
	for i, frame := range spark() {
		s.centre(fmt.Sprint("spark-", i), frame.cut(0, -2, 9, lineHeight))
	}
	s.animate("spark", 0, 0, 1, 2, 2, 3)
	for i, frame := range specks() {
		s.centre(fmt.Sprint("speck-", i), frame)
	}
	s.animate("speck", 0, 1, 2, 3)
	for i, icon := range itemIcons() {
		s.centre(itemNames[i], icon.outlined(ink))
	}
}

func (s *sheet) addInterface() {
	for i, sign := range signs() {
		s.centre(signNames[i], sign.outlined(ink).cut(0, -1, 11, lineHeight)) // as high as an icon in a text
	}
	for i, frame := range frames() {
		s.add(frameNames[i], frame, `"borders": {"left": 4, "top": 4, "right": 4, "bottom": 4}`)
	}
	s.centre("pad", pad())
}

// haze is the tones of light in the air, which is added to what is behind it.
var haze = ramp{0, 0x0c0c0c, 0x181818, 0x282828, 0x3c3c3c, 0x545454}

func halo() *canvas {
	const radius = 28
	c := newCanvas(2*radius, 2*radius)
	for x, y := range c.all() {
		near := max(1-math.Hypot(float64(x-radius)+0.5, float64(y-radius)+0.5)/radius, 0)
		c.dot(x, y, haze.dithered(banded(5.4*math.Pow(near, 1.2)), x, y))
	}
	return c
}

func beam() *canvas {
	c := newCanvas(200, 56)
	for x, y := range c.all() {
		across := math.Abs(float64(y-c.h/2)+0.5) / (5 + float64(x)*0.115)
		c.dot(x, y, haze.dithered(banded(6*(1-float64(x)/float64(c.w))*min(max(2.4*(1-across), 0), 1)), x, y))
	}
	return c
}

// pad is a round button for a thumb.
func pad() *canvas {
	const radius = 15.5
	c := newCanvas(31, 31)
	for x, y := range c.all() {
		away := math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
		if away < radius-1.2 {
			c.dot(x, y, night[2])
		} else if away < radius {
			c.dot(x, y, night[7])
		}
	}
	return c
}

// stand adds a picture that is anchored at its foot, and centre one that is anchored in its middle.
// Both anchors lie between pixels, so that a sprite at a whole position is on the grid.
func (s *sheet) stand(name string, c *canvas)  { s.add(name, c, anchor(c, c.h)) }
func (s *sheet) centre(name string, c *canvas) { s.add(name, c, anchor(c, c.h/2)) }

func anchor(c *canvas, y int) string {
	return fmt.Sprintf(`"anchor": {"x": %.7g, "y": %.7g}`, float64(c.w/2)/float64(c.w), float64(y)/float64(c.h))
}

func (s *sheet) add(name string, c *canvas, members string) {
	if s.x+c.w > sheetW {
		s.x, s.y, s.rowHeight = 0, s.y+s.rowHeight, 0
	}
	if s.y+c.h > sheetH {
		panic("makeart: the sheet has no room for " + name)
	}
	s.page.paste(c, s.x, s.y)
	s.places[name] = image.Rect(s.x, s.y, s.x+c.w, s.y+c.h)
	s.frames = append(s.frames, fmt.Sprintf(`  %q: {"frame": {"x": %d, "y": %d, "w": %d, "h": %d}, %s}`, name, s.x, s.y, c.w, c.h, members))
	s.x, s.rowHeight = s.x+c.w, max(s.rowHeight, c.h)
}

func (s *sheet) animate(name string, order ...int) {
	var names []string
	for _, i := range order {
		names = append(names, fmt.Sprintf(`"%s-%d"`, name, i))
	}
	s.animations = append(s.animations, fmt.Sprintf(`  %q: [%s]`, name, strings.Join(names, ", ")))
}
