package main

import (
	"fmt"
	"math"
)

// tileset collects the different tiles of the level.
type tileset struct {
	tiles []*canvas
	gids  map[[tileSize * tileSize]pixel]int
}

const (
	tilesetColumns = 32
	waterFrames    = 4 // the first tiles
)

func newTileset() *tileset {
	t := &tileset{gids: map[[tileSize * tileSize]pixel]int{{}: 0}}
	for frame := range waterFrames {
		t.gid(waterTop(frame))
	}
	return t
}

// gid returns the number of a tile in the map, and adds the tile if it is new.
func (t *tileset) gid(tile *canvas) int {
	key := [tileSize * tileSize]pixel(tile.pixels)
	gid, known := t.gids[key]
	if !known {
		gid = firstTile + len(t.tiles)
		t.tiles = append(t.tiles, tile)
		t.gids[key] = gid
	}
	return gid
}

// cut turns a picture of the whole level into the cells of a layer.
func (t *tileset) cut(layer *canvas) string {
	var csv []byte
	for y := 0; y < layer.h; y += tileSize {
		csv = append(csv, '\n')
		for x := 0; x < layer.w; x += tileSize {
			csv = fmt.Append(csv, t.gid(layer.cut(x, y, tileSize, tileSize)), ",")
		}
	}
	return string(csv[:len(csv)-1])
}

func (t *tileset) page() *canvas {
	c := newCanvas(tilesetColumns*tileSize, (len(t.tiles)+tilesetColumns-1)/tilesetColumns*tileSize)
	for i, tile := range t.tiles {
		c.paste(tile, i%tilesetColumns*tileSize, i/tilesetColumns*tileSize)
	}
	return c
}

// stamped paints a tile in each cell of the plan that has a letter.
func stamped(letter byte, tile func(column, row int) *canvas) *canvas {
	c := newLayer()
	for row, line := range rows {
		for column := range line {
			if line[column] == letter {
				c.paste(tile(column, row), column*tileSize, row*tileSize)
			}
		}
	}
	return c
}

var deepWater = night[2]

func waterTop(frame int) *canvas {
	c := newCanvas(tileSize, tileSize)
	for x := range tileSize {
		wave := math.Sin(2 * math.Pi * (float64(x)/tileSize + float64(frame)/waterFrames))
		top := 5 + floor(0.5+0.7*wave)
		for y := top; y < tileSize; y++ {
			c.dot(x, y, ramp{deepWater, ice[0], ice[1]}.dithered(float64(15-y)/4.5, x, y))
		}
		c.put(x, top, pixel{color: ice[2+floor(1-wave*0.9)], glows: true, tiltY: -1})
	}
	return c
}

func water(column, row int) *canvas {
	if cellAt(column, row-1) != '~' {
		return waterTop(0)
	}
	c := newCanvas(tileSize, tileSize)
	c.fill(0, 0, tileSize, tileSize, deepWater)
	return c
}

func plank(_, _ int) *canvas {
	c := draw(`
		MMMMMMMNMMMMMMMN
		NNNNNNNmNNNNNNNm
		NnnNNNnmNNnnNNnm
		mmmmmmmlmmmmmmml
		....lnmmmmml....
		.....lmmmml.....`)
	return c.rounded()
}

func moonBridge(_, _ int) *canvas {
	return draw(`
		JIIIIIIJJIIIIIIJ
		jJJJJJJjjJJJJJJj
		ijjJJjjiijjJJjji
		.iijjii..iijjii.
		...ii......ii...
		................
		....j.......i...`).glowing("ijJI")
}

func thorns(_, _ int) *canvas {
	return draw(`
		................
		................
		...V.......V....
		...U...V...U....
		..uU...U..uU...V
		V.uUu.uU..uUu..U
		U..u..uUu..u..uU
		Uu.tu..u..ut..uU
		uu..tu.t.ut.V..u
		.tu..uutuu..U.ut
		..tuuu.uut.uUut.
		V.uut.utt.uutu..
		Uut.tuu.tuut.tuu
		ut.uuttuutt.uutt
		tuutt.tttuuutt.t
		ttt.ttt.tttt.ttt`).glowing("V").rounded()
}
