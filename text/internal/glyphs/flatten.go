package glyphs

import (
	"cmp"
	"hash/maphash"
	"image"
	"image/draw"
	"slices"
)

// Layer is one of the coats that text is painted in.
type Layer uint8

// The layers, from the back.
const (
	Shadows Layer = iota
	Strokes
	Fills
	Layers // their number
)

// tileSide makes tiles 64 pixels wide with their borders. Small tiles keep down what a typewriter
// or a fading letter makes anew.
const tileSide = 62

// Stamp is a picture, placed and coloured.
type Stamp struct {
	Picture *Picture
	At      image.Point
	Layer   Layer
	Color   uint32 // packed as in package rgba
	Alpha   uint8  // fades the character
}

func (s *Stamp) bounds() image.Rectangle { return s.Picture.Bounds.Add(s.At) }

// Tile is a part of flattened text. Its picture reaches one pixel past Area on every side, so that
// filtering is seamless where tiles meet.
type Tile struct {
	Picture *Picture
	Area    image.Rectangle
}

// flattener paints stamps into tiles that cover each pixel once. Quads that overlap would show
// through each other when they are translucent, and no choice of their pictures avoids that both
// for any alpha and under filtering.
type flattener struct {
	stamps  []Stamp
	visits  []visit
	shadows []uint8
}

// visit says that a stamp reaches into the tile at a place in the grid.
type visit struct {
	cell  image.Point
	stamp int
}

// Stamp adds to what Flatten paints. Stamps come back to front, and are not blank.
func (l *Lease) Stamp(s Stamp) {
	f := &l.atlas.flattener
	area := s.bounds().Inset(-1)
	first, last := cellOf(area.Min), cellOf(area.Max)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			f.visits = append(f.visits, visit{image.Pt(x, y), len(f.stamps)})
		}
	}
	f.stamps = append(f.stamps, s)
}

// gridOrigin leaves room for the borders of glyphs, so that a small label is one row of tiles.
var gridOrigin = image.Pt(-8, -8)

func cellOf(p image.Point) image.Point {
	p = p.Sub(gridOrigin)
	return p.Sub(p.Mod(image.Rect(0, 0, tileSide, tileSide))).Div(tileSide)
}

// Flatten paints the stamps into tiles, holds those, and appends them. Tiles with the same content
// are shared, within a text and between texts.
func (l *Lease) Flatten(tiles []Tile) []Tile {
	f := &l.atlas.flattener
	slices.SortFunc(f.visits, func(a, b visit) int {
		return cmp.Or(cmp.Compare(a.cell.Y, b.cell.Y), cmp.Compare(a.cell.X, b.cell.X), cmp.Compare(a.stamp, b.stamp))
	})
	for rest := f.visits; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].cell == rest[0].cell {
			n++
		}
		area := f.areaOf(rest[:n])
		if !area.Empty() {
			p := l.atlas.tile(rest[:n], area.Inset(-1))
			l.Hold(p)
			tiles = append(tiles, Tile{p, area})
		}
		rest = rest[n:]
	}
	clear(f.stamps)
	f.stamps, f.visits = f.stamps[:0], f.visits[:0]
	return tiles
}

// areaOf returns the part of a cell that its stamps cover.
func (f *flattener) areaOf(visits []visit) image.Rectangle {
	var ink image.Rectangle
	for _, v := range visits {
		ink = ink.Union(f.stamps[v.stamp].bounds())
	}
	corner := visits[0].cell.Mul(tileSide).Add(gridOrigin)
	return ink.Intersect(image.Rect(0, 0, tileSide, tileSide).Add(corner))
}

func (a *Atlas) tile(visits []visit, area image.Rectangle) *Picture {
	f := &a.flattener
	key := Key{tile: maphash.Comparable(seed, area.Size())}
	for _, v := range visits {
		s := &f.stamps[v.stamp]
		at := s.At.Sub(area.Min)
		key.tile = maphash.Comparable(seed, [...]uint64{
			key.tile, s.Picture.name, uint64(at.X), uint64(at.Y), uint64(s.Color)<<16 | uint64(s.Alpha)<<8 | uint64(s.Layer),
		})
	}
	p := a.find(key)
	if p != nil {
		return p
	}
	body := a.blank(area)
	f.shadows = zeroed(f.shadows, len(body.Pix))
	shadows := image.RGBA{Pix: f.shadows, Stride: body.Stride, Rect: area}
	for _, v := range visits {
		s := &f.stamps[v.stamp]
		if s.Layer == Shadows {
			s.paint(&shadows)
		} else {
			s.paint(body)
		}
	}
	draw.Draw(&shadows, area, body, area.Min, draw.Over)
	copy(body.Pix, shadows.Pix)
	p = &Picture{Bounds: area}
	a.add(key, p)
	a.store(p, body)
	return p
}

// paint replaces what is under the stamp, as far as it covers each pixel. So a translucent colour
// does not add up where glyphs overlap, and a stroke does not show through a translucent fill.
func (s *Stamp) paint(dst *image.RGBA) {
	alpha, strength := s.Color>>24, uint32(s.Alpha)
	if s.Layer == Fills { // a faint letter must still hide its own stroke
		alpha, strength = scale(alpha, strength), 255
	}
	tint := [4]uint32{scale(s.Color&0xff, alpha), scale(s.Color>>8&0xff, alpha), scale(s.Color>>16&0xff, alpha), alpha}
	area := s.bounds().Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x := range area.Dx() {
			texel := s.Picture.at(area.Min.X+x-s.At.X, y-s.At.Y)
			if texel[3] == 0 {
				continue
			}
			left := 255 - scale(uint32(texel[3]), strength)
			for i, under := range row[4*x:][:4] {
				over := scale(uint32(texel[i]), strength)
				row[4*x+i] = uint8(min((over*tint[i]+uint32(under)*left+127)/255, 255))
			}
		}
	}
}

func (p *Picture) at(x, y int) [4]uint8 {
	if p.colors != nil {
		return [4]uint8(p.colors.Pix[p.colors.PixOffset(x, y):])
	}
	cover := p.mask.Pix[p.mask.PixOffset(x, y)]
	return [4]uint8{cover, cover, cover, cover}
}

// scale multiplies two fractions of 255.
func scale(a, b uint32) uint32 { return (a*b + 127) / 255 }
