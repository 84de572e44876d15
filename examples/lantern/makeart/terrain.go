package main

import (
	"math"
	"strings"
)

const tileSize = 16

// letterAt returns the plan's letter under a pixel.
func letterAt(x, y int) byte { return cellAt(x>>4, y>>4) }

func isOneOf(letter byte, letters string) bool { return strings.IndexByte(letters, letter) >= 0 }

func inGround(x, y int) bool { return isOneOf(letterAt(x, y), "#%B") }

func newLayer() *canvas { return newCanvas(len(rows[0])*tileSize, len(rows)*tileSize) }

// cobble returns a pixel of a wall of rounded stones, whose faces have the given tone.
func cobble(x, y, w, h int, tones ramp, tone int) pixel {
	p := pebbleAt(x, y, w, h)
	same := func(x, y int) bool { return pebbleAt(x, y, w, h).id == p.id }
	switch {
	case !same(x, y+1) || !same(x-1, y):
		return pixel{color: tones.tone(tone - 2 + h/16)}
	case !same(x, y+2) && h > 4:
		tone--
	case !same(x, y-1) && x >= p.x-w/4:
		tone++
	}
	steep := 1.6 / (1 + p.rim/2)
	return pixel{color: tones.tone(tone), tiltX: steep * float64(x-p.x) / float64(w) * 2, tiltY: steep * float64(y-p.y) / float64(h) * 2}
}

// brickAt returns the top left corner of the brick at a pixel.
func brickAt(x, y, w, h int) (left, top int) {
	return x - wrap(x+y/h*w/2, w), y - y%h
}

func brick(x, y, w, h, tone int) pixel {
	left, top := brickAt(x, y, w, h)
	dx, dy := x-left, y-top
	var p pixel
	switch {
	case dy == h-1 || dx == 0:
		tone -= 1 + h/8
	case h < 8:
	case dy == 0:
		tone++
		p.tiltY = -1
	case dx == w-1:
		p.tiltX = 1
	case dx == 1:
		p.tiltX = -1
	case dy == h-2:
		p.tiltY = 1
		tone -= pick(2, x/3%pattern, top%pattern)
	case hash(x/2%(pattern/2), y%pattern) < 0.06:
		tone--
	}
	p.color = stone.tone(tone)
	return p
}

// depth returns how far a pixel is from the open air, up to 24.
func depth(x, y int) float64 {
	nearest := 24.0
	for row := y>>4 - 2; row <= y>>4+2; row++ {
		for column := x>>4 - 2; column <= x>>4+2; column++ {
			if !inGround(column*tileSize, row*tileSize) {
				dx := max(column*tileSize-x, x-column*tileSize-15, 0)
				dy := max(row*tileSize-y, y-row*tileSize-15, 0)
				nearest = min(nearest, math.Hypot(float64(dx), float64(dy)))
			}
		}
	}
	return nearest
}

// solid is inGround with worn corners, and with rough sides and ceilings.
func solid(x, y int) bool {
	if !inGround(x, y) {
		return false
	}
	if letterAt(x, y) == 'B' {
		return true
	}
	side, under := floor(2.6*swell(y, 4, pattern, 1)), floor(3.5*swell(x, 4, pattern, 2))
	worn := func(dx, dy int) bool { return !inGround(x+dx, y) && !inGround(x, y+dy) }
	if worn(-2, -1) || worn(2, -1) || worn(-5, 5) || worn(5, 5) {
		return false
	}
	return !inGround(x, y-6) || inGround(x-side, y) && inGround(x+side, y) && inGround(x, y+under)
}

// ground paints stones that fade into the dark, under a coat of grass or moss.
func ground() *canvas {
	c := newLayer()
	for x, y := range c.all() {
		if !solid(x, y) {
			continue
		}
		p := stonework(x, y)
		if depth(x, y) < 10 {
			p = overgrown(x, y, p)
			outX, outY := outwards(x, y, 5, inGround)
			p.tiltX += outX
			p.tiltY += outY
		}
		c.put(x, y, p)
	}
	return c
}

func stonework(x, y int) pixel {
	if letterAt(x, y) == 'B' {
		left, top := brickAt(x, y, 16, 8)
		tone := 4 - floor(depth(left+8, top+4)/9+0.6*hash(left%pattern, top%pattern))
		return brick(x, y, 16, 8, tone)
	}
	p := pebbleAt(x, y, 16, 8)
	tone := 3 - floor(depth(p.x, p.y)/10+0.7*hash(p.id))
	if (depth(p.x, p.y) == 24 || tone < 1) && hash(p.x, p.y) > 0.1 {
		return pixel{color: stone[0]}
	}
	tones := earth
	if letterAt(p.x, p.y) == '%' || letterAt(x, y) == '%' && letterAt(p.x, p.y) != '#' {
		tones = ramp{stone[0], stone[1], stone[3], stone[4], stone[5]}
	}
	if tone <= 1 {
		return cobble(x, y, 16, 8, tones[:2], 1)
	}
	return cobble(x, y, 16, 8, tones, tone)
}

// overgrown covers the top of the ground.
func overgrown(x, y int, bare pixel) pixel {
	down := y % tileSize
	above := letterAt(x, y-down-1)
	if isOneOf(above, "#%B~^") {
		return bare
	}
	fringe := []int{0, 1, 2, 1, 0, 1, 3, 2}[x%8]
	thick, bright := 3+fringe+floor(3*swell(x, 8, pattern, 3)), 4
	if letterAt(x, y) != '#' {
		thick, bright = floor(7*swell(x, 8, pattern, 4))+fringe/2-2, 3
	}
	switch {
	case thick <= 0 || down > thick:
		return bare
	case down == thick:
		return pixel{color: leaf[0]}
	case down == 0 || down == 1 && fringe > 1:
		return pixel{color: leaf[bright]}
	case down >= thick-2:
		return pixel{color: leaf[bright-2], tiltY: 0.3}
	}
	return pixel{color: leaf[bright-1]}
}

// backing returns the wall behind a pixel: that of its cell, or for a filled cell that of the air beside it.
func backing(x, y int) byte {
	if isOneOf(letterAt(x, y), ".:;") {
		return letterAt(x, y)
	}
	for _, step := range [][2]int{{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, -2}, {-1, -1}, {1, -1}} {
		letter := letterAt(x+step[0]*tileSize, y+step[1]*tileSize)
		if isOneOf(letter, ".:;") {
			return letter
		}
	}
	return '.'
}

// backWall ends at whole stones, so that it meets the sky raggedly.
func backWall() *canvas {
	c := newLayer()
	for x, y := range c.all() {
		if depth(x, y) > 8 {
			continue
		}
		p := pebbleAt(x, y, 32, 16)
		left, top := brickAt(x, y, 16, 8)
		switch {
		case backing(x, y) == ':' && (backing(p.x, p.y) != '.' || backing(x, y-tileSize) != '.'):
			c.put(x, y, cobble(x, y, 32, 16, ramp{stone[0], stone[1], 0x3a3854, stone[2]}, 2-floor(1.3*hash(p.id))))
		case backing(left+8, top+4) == ';' && !inArch(x, y) || backing(x, y) == ';' && backing(left+8, top+4) == ':':
			c.put(x, y, brick(x, y, 16, 8, 2))
		case isOneOf(letterAt(x, y), "~^") || isOneOf(letterAt(x-4, y), "~") || isOneOf(letterAt(x+4, y), "~") || letterAt(x, y-4) == '~':
			if y%tileSize > 6 || letterAt(x, y-tileSize) != '.' {
				c.put(x, y, cobble(x, y, 16, 8, stone[:3], 1))
			}
		}
	}
	c.addStilts()
	return c
}

// addStilts puts a post under each end of a row of planks.
func (c *canvas) addStilts() {
	for row, line := range rows {
		for column := range line {
			if line[column] != '=' || cellAt(column-1, row) == '=' && cellAt(column+1, row) == '=' {
				continue
			}
			x := column*tileSize + 6
			for y := row * tileSize; !inGround(x, y-2); y++ {
				for dx, tone := range []int{1, 2, 3} {
					c.put(x+dx, y, pixel{color: earth[tone+y%32/30], tiltX: float64(dx - 1)})
				}
			}
		}
	}
}

// inArch reports whether a pixel is in one of the ruin's two windows.
func inArch(x, y int) bool {
	const spring, sill, radius = 11*tileSize + 8, 13 * tileSize, 11
	for _, middle := range []int{41*tileSize + 8, 44*tileSize + 8} {
		if y < sill && math.Hypot(float64(x-middle)+0.5, float64(min(y-spring, 0))) < radius {
			return true
		}
	}
	return false
}

// plants paints what grows up from floors and hangs from ceilings.
func plants() *canvas {
	tufts := strip(`
		................ ................ ................ ................ ................
		................ ................ ..........W..... ................ ................
		................ .....H.......... .........WYW.... ................ ...J............
		................ ..H..G.......... ..........W..... ................ ..JIJ......J....
		................ ..G.HG..H....... ...p......G..... ............H... ...J......JIJ...
		..........H..... ...GGh.G........ ..pYp....HG..... .H.........HG... ...h.......h....
		...H......G.H... ...GGhG.....H... ...G......GH.... .G.H....H..GG.H. ..Gh...H...hG...
		.H.G.H...HGHG..H H.HGGGGH..H.G.H. H..GH..H..G...H. HGHG..H.GH.GGHG. H..hG.HG..Gh..H.`)
	sprouts := strip(`
		................ ................ ................
		....JJJ......... ................ ................
		...JIJJj........ ................ ...........d....
		...jjjji..JJ.... ................ ...........dc...
		.....e...JIjj... ................ ..........cdb...
		.....d....d..... ...dc........... ....d.....dcb...
		....Gd.G..dG.... ..dccb...dc..... ...dcb...cdcbb..`)
	c := newLayer()
	for row, line := range rows {
		for column := range line {
			x, y := column*tileSize, row*tileSize
			if !isOneOf(line[column], ".:;") {
				continue
			}
			switch cellAt(column, row+1) {
			case '#':
				c.paste(tufts[pick(len(tufts), column, row)].glowing("JI"), x, y+8)
			case '%':
				c.paste(sprouts[pick(len(sprouts), column, row)].glowing("JIj"), x, y+9)
			}
			if inGround(x, y-1) {
				c.hang(x, y, cellAt(column, row-1) == '%' && pick(3, column) > 0, pick(6, column, row))
			}
		}
	}
	return c
}

// hang paints a stalactite or two vines under a ceiling.
func (c *canvas) hang(left, top int, stony bool, variant int) {
	if stony {
		length, middle := 6+3*variant, left+5+variant
		for down := -3; down < length; down++ {
			half := min((length-down)*4/length, 3)
			for dx := -half; dx <= half; dx++ {
				c.put(middle+dx, top+down, pixel{color: stone[2+min(max(dx+1, 0), 2)], tiltX: float64(dx) / 2, tiltY: 0.5})
			}
		}
		return
	}
	for vine := range 2 {
		x, length := left+3+8*vine, 3+pick(26, variant, vine)>>vine
		c.fill(x, top-2, 1, length, leaf[2])
		for down := 1; down < length; down += 3 {
			c.paste(draw("hG gh"), x-1+down%2*2, top+down-2)
		}
	}
}
