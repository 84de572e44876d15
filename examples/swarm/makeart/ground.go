package main

import "slices"

const tileSize, waterFrames = 16, 4

// terrain is a kind of ground. A later one lies above an earlier, and shades it.
type terrain int

const (
	water terrain = iota
	dirt
	paving
	grass
	moss
	terrains
)

var terrainShades = [terrains]struct{ dark, base, light uint32 }{
	water:  {0x14295a, 0x1d437f, 0x4f93cf},
	dirt:   {0x40344a, 0x5a4854, 0x6d5860},
	paving: {0x353655, 0x4f5373, 0x616789},
	grass:  {0x23504d, 0x2b5f52, 0x3a7659},
	moss:   {0x1a3b44, 0x214a4a, 0x2d5f52},
}

// groundTile is a tile by the terrains at its corners, in reading order.
type groundTile struct {
	corners [4]terrain
	variant int
}

func (t groundTile) count(kind terrain) (n int) {
	for _, corner := range t.corners {
		if corner == kind {
			n++
		}
	}
	return n
}

// at returns the terrain of a pixel. Its noise repeats with the tile, so borders meet at the edges.
func (t groundTile) at(x, y int) terrain {
	u, v := (float64(x)+0.5)/tileSize, (float64(y)+0.5)/tileSize
	var weights [terrains]float64
	for i, weight := range [4]float64{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v} {
		weights[t.corners[i]] += weight
	}
	for kind := range weights {
		weights[kind] *= 0.7 + 0.6*noise(4*u, 4*v, 4, kind)
	}
	return terrain(slices.Index(weights[:], slices.Max(weights[:])))
}

func (t groundTile) paint(frame int) canvas {
	c := newCanvas(tileSize, tileSize)
	c.each(func(x, y int) {
		kind := t.at(x, y)
		shades := terrainShades[kind]
		switch {
		case kind == water && t.at(x, y-2) != water:
			c.dot(x, y, terrainShades[dirt].dark) // the bank
		case kind == water && (t.at(x, y+1+frame/2) != water || t.at(x-1, y) != water || t.at(x+1, y) != water):
			c.dot(x, y, shades.light)
		case t.at(x, y-1) > kind, kind == water && t.at(x, y-5) != water:
			c.dot(x, y, shades.dark)
		case t.at(x, y-1) < kind:
			c.dot(x, y, shades.light)
		default:
			c.dot(x, y, t.grain(kind, x, y, frame))
		}
	})
	if kind := t.corners[0]; kind >= grass && t.count(kind) == 4 {
		t.plant(c, kind)
	}
	return c
}

// grain returns the colour of a pixel that is on no border.
func (t groundTile) grain(kind terrain, x, y, frame int) uint32 {
	shades, speck := terrainShades[kind], random(x/2, y, t.variant+9)
	switch kind {
	case water:
		if random((x+[waterFrames]int{0, 1, 2, 1}[frame])/4, y, t.variant) < 0.035 {
			return 0x3569ab
		}
		return shades.base
	case paving:
		x += y / 8 * 4
		if y%8 == 7 || x%8 == 7 {
			return shades.dark
		} else if y%8 == 0 || random(x/8, y/8, t.variant) < 0.15 {
			return shades.light
		}
	}
	switch {
	case speck < 0.035:
		return shades.dark
	case speck > 0.975:
		return shades.light
	}
	return shades.base
}

const groundVariants = 14

// plant gives some variants a tuft or flowers.
func (t groundTile) plant(c canvas, kind terrain) {
	plants := []string{
		"l...l .l.l. .ldl.", "..l.. l.l.l .ldl.", "l.l dld", ".l..l l.dl. dl.d.",
		".p. pyp .p. .d.", "w... d..w ...d .w.. .d..",
	}
	if t.variant < len(plants) {
		shades := terrainShades[kind]
		colors := palette{'l': shades.light + 0x0a1204, 'd': shades.dark, 'p': 0xa9679f, 'y': 0xd9bd6a, 'w': 0x8fb5c4}
		c.stamp(plants[t.variant], colors, 4+int(8*random(t.variant, 0, 1)), 7+int(8*random(t.variant, 1, 1)))
	}
}
