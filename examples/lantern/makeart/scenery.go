package main

import "math"

// The large things, which are painted by rule.

// foliage paints a clump of leaves. Each leaf has one tone, from its place on the clump.
func (c *canvas) foliage(cx, cy, rx, ry, brightness int) {
	inside := func(x, y int) (u, v float64, ok bool) {
		p := pebbleAt(x+cx, y+cy, 4, 4)
		u, v = float64(p.x-2*cx)/float64(rx), float64(p.y-2*cy)/float64(ry)
		return u, v, u*u+v*v < 1 && v < 0.7
	}
	for x, y := range c.all() {
		if math.Abs(float64(x-cx)) > float64(rx+4) || math.Abs(float64(y-cy)) > float64(ry+4) {
			continue
		}
		u, v, ok := inside(x, y)
		if !ok {
			continue
		}
		tone := brightness + floor(0.55+0.5*u-1.15*v+0.7*hash(pebbleAt(x+cx, y+cy, 4, 4).id))
		if _, _, below := inside(x, y+1); !below {
			tone = min(tone, brightness) - 1
		}
		c.put(x, y, pixel{color: leaf.tone(tone), tiltX: u * 0.8, tiltY: v * 0.8})
	}
}

// limb paints a bent, tapering piece of wood, which grows upwards from x0, y0.
func (c *canvas) limb(x0, y0, x1, y1 int, from, to float64) {
	for y := y0; y >= y1; y-- {
		t := float64(y0-y) / float64(y0-y1)
		middle := float64(x0) + float64(x1-x0)*t*t + 1.5*math.Sin(t*6)
		half := to + (from-to)*(1-t)*(1-t)*(1-t)
		for x := floor(middle - half); x <= floor(middle+half); x++ {
			across := (float64(x) + 0.5 - middle) / half
			tone := floor(2.6 + 1.1*across)
			if swell(y+13*floor(across*4), 5, 200, floor(across*4)) > 0.68 {
				tone--
			}
			if t > 0.8 {
				tone-- // in the shade of the leaves
			}
			c.put(x, y, pixel{color: earth.tone(max(tone, 1)), tiltX: across})
		}
	}
}

func tree(w, h, seed int) *canvas {
	c := newCanvas(w, h)
	clump := func(x, y, size float64, brightness int) {
		seed++
		radius := size * float64(w)
		c.foliage(floor(x*float64(w))+pick(5, seed)-2, floor(y*float64(h))+pick(5, seed, 1)-2, floor(radius), floor(radius*0.68), brightness)
	}
	clump(0.3, 0.42, 0.2, 0)
	clump(0.68, 0.4, 0.2, 0)
	clump(0.5, 0.3, 0.28, 0)
	thick := float64(w) / 22
	c.limb(w/2, h*3/4, w/4, h*2/5, thick*0.6, 2)
	c.limb(w/2, h*2/3, w*3/4, h/3, thick*0.6, 2)
	c.limb(w/2, h-1, w/2-2, h/3, thick*2.4, thick*0.75)
	clump(0.18, 0.44, 0.13, 1)
	clump(0.8, 0.41, 0.12, 2)
	clump(0.27, 0.3, 0.17, 2)
	clump(0.73, 0.27, 0.17, 2)
	clump(0.48, 0.18, 0.21, 2)
	clump(0.48, 0.39, 0.14, 2)
	return c
}

func bush() *canvas {
	c := newCanvas(40, 18)
	c.foliage(23, 13, 13, 9, 1)
	c.foliage(12, 14, 9, 7, 2)
	c.foliage(29, 16, 8, 6, 2)
	return c
}

// burrow is the hero's home: a mound with a round door and a lit window.
func burrow() *canvas {
	c := newCanvas(88, 54)
	for x, y := range c.all() {
		u, v := float64(x-44)/40, float64(y-54)/38
		if u*u+v*v < 1 {
			p := cobble(x, y, 8, 4, earth, 3)
			p.tiltX += u
			c.put(x, y, p)
		}
	}
	for y := 2; y < 20; y++ {
		for x := 22; x < 29; x++ {
			c.put(x, y, brick(x, y, 4, 3, 3))
		}
	}
	c.fill(21, 1, 9, 2, stone[4])
	for i, at := range [][2]int{{44, 19}, {29, 22}, {59, 22}, {17, 30}, {71, 30}, {10, 41}, {78, 41}} {
		c.foliage(at[0], at[1], 13-i, 8, 2)
	}
	c.porthole(35, 44, 12, func(dx, _ int) pixel {
		if wrap(dx, 4) == 2 {
			return pixel{color: ice[0]}
		}
		return pixel{color: ice[1]}
	})
	c.paste(draw("Yy yo"), 39, 44)
	c.porthole(60, 40, 7, func(dx, dy int) pixel {
		if dx == 0 || dy == 0 {
			return pixel{color: earth[2]}
		}
		return pixel{color: fire.tone(5 - (dy+4)/5), glows: true}
	})
	return c
}

// porthole paints a round wooden frame, and what is in it.
func (c *canvas) porthole(cx, cy int, radius float64, within func(dx, dy int) pixel) {
	for x, y := range c.all() {
		away := math.Hypot(float64(x-cx), float64(y-cy))
		switch {
		case away < radius-2.4:
			c.put(x, y, within(x-cx, y-cy))
		case away < radius-0.6 && y < cy:
			c.dot(x, y, earth[5])
		case away < radius-0.6:
			c.dot(x, y, earth[4])
		case away < radius+0.4:
			c.dot(x, y, earth[1])
		}
	}
}

// tower is the beacon. Its lamp is 16 pixels below the top of the roof.
func tower(lit bool) *canvas {
	const w, h, middle = 44, 104, 22
	c := newCanvas(w, h)
	row := func(y, half int, paint func(x int, across float64) pixel) {
		for x := middle - half; x < middle+half; x++ {
			across := (float64(x-middle) + 0.5) / float64(half)
			p := paint(x, across)
			p.tiltX += across
			c.put(x, y, p)
		}
	}
	shaded := func(tones ramp, level float64) func(int, float64) pixel {
		return func(_ int, across float64) pixel { return pixel{color: tones.tone(floor(level + across))} }
	}
	for y := 32; y < h; y++ {
		row(y, 11+(y-32)/11, func(x int, across float64) pixel {
			p := brick(x, y, 8, 4, floor(4.7+1.3*across))
			if (y-32)/12%2 == 1 && y < 84 {
				p.color = fire.tone(floor(2.1 + 0.9*across - 0.8*float64(y%4/3)))
			}
			return p
		})
	}
	for y := 13; y < 28; y++ {
		row(y, 9, func(x int, across float64) pixel {
			switch {
			case x == middle-9 || x == middle+8 || x == middle-5 || x == middle+4:
				return pixel{color: stone[1]}
			case lit:
				return pixel{color: fire.tone(floor(7 - 2*math.Abs(across) - math.Abs(float64(y-20))/5)), glows: true}
			case wrap(x+y, 13) < 2:
				return pixel{color: night[5]}
			}
			return pixel{color: night[3]}
		})
	}
	for y := range 10 {
		row(3+y, 1+y*y/11+y/2, shaded(fire[:3], 2))
	}
	row(13, 12, shaded(fire[:2], 1))
	c.fill(middle-1, 0, 2, 3, earth[5])
	row(24, 15, shaded(stone, 3))
	for x := middle - 15; x < middle+15; x += 4 {
		c.fill(x+x/middle, 25, 1, 4, stone[2])
	}
	row(29, 16, shaded(stone, 5))
	row(30, 16, shaded(stone, 3.5))
	row(31, 14, shaded(stone, 2))
	window := draw(".aa. aooa ayya aYYa ayya dddd")
	if lit {
		window.glowing("oyY")
	} else {
		window.fill(1, 1, 2, 4, night[2])
	}
	c.paste(window, middle+1, 46)
	c.paste(window, middle-6, 66)
	c.paste(draw(`
		....eeee.... ..eebbbbee.. .ebmnmnmnbe. .bmnNmNnmnb. ebmnNmNnmnbe dbmnNmNnmnbd dbaaaaaaaabd ebmnNmNnmnbe
		dbmnNmNnmnbd dbmnNmNnYnbd ebmnNmNnynbe dbmnNmNnmnbd dbaaaaaaaabd ebmnNmNnmnbe dbmnNmNnmnbd dbmmnmnmmmbd`), middle-6, h-16)
	c.foliage(8, h-2, 6, 6, 2)
	c.foliage(35, h-1, 6, 5, 2)
	return c
}

// column is a fluted pillar with a broken top.
func column(h int) *canvas {
	c := newCanvas(16, h)
	for x, y := range c.all() {
		across := (float64(x) - 7.5) / 6
		tone := floor(3.8 + 1.2*across)
		switch {
		case y >= h-4:
			c.put(x, y, pixel{color: stone[min(tone+(h-y)/4, 5)], tiltX: across})
		case math.Abs(across) < 1 && float64(y) > 8*swell(x, 3, 48, h):
			if x%3 == 0 || (h-y)%14 == 5 {
				tone--
			}
			c.put(x, y, pixel{color: stone[tone], tiltX: across})
		}
	}
	for y := h / 3; y < h-2; y += 3 {
		c.paste(draw(".H. GGh .h."), 6+floor(5*math.Sin(float64(y)/4)), y)
	}
	return c
}

// crystals is a cluster of leaning, glowing prisms.
func crystals(tones ramp, size int) *canvas {
	c := newCanvas(size*3/2, size)
	for _, prism := range []struct{ foot, lean, height float64 }{{0.36, -0.55, 0.6}, {0.64, 0.6, 0.68}, {0.5, 0.08, 1}, {0.4, -0.2, 0.36}} {
		tall := prism.height * float64(size)
		for up := range floor(tall) {
			middle := prism.foot*float64(c.w) + prism.lean*float64(up)
			half := min(float64(size)/8+0.4, (tall-float64(up))*0.6)
			for x := floor(middle - half + 0.5); x < floor(middle+half+0.5); x++ {
				facet := floor(1.5 + 1.45*(float64(x)+0.5-middle)/half)
				tone := len(tones) - 4 + facet + floor(1.6*float64(up)/tall)
				c.put(x, size-1-up, pixel{color: tones.tone(tone), glows: true, tiltX: float64(facet - 1)})
			}
		}
	}
	return c
}
