package main

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/warren2d/warren/texture"
)

// spot is what a surface is like at one point. Colours are from 0 to 1.
type spot struct {
	color, glow mgl64.Vec3
	height      float64 // in pixels
	alpha       float64
}

// carve makes a square texture from a surface, with the normal map of its heights and its glow map.
func carve(side int, at func(x, y float64) spot) (*texture.Texture, error) {
	const resolution = 2
	bounds := image.Rect(0, 0, side*resolution, side*resolution)
	layers := [...]*image.NRGBA{image.NewNRGBA(bounds), image.NewNRGBA(bounds), image.NewNRGBA(bounds)}
	for i := range bounds.Dx() * bounds.Dy() {
		column, row := i%bounds.Dx(), i/bounds.Dx()
		x, y := (float64(column)+0.5)/resolution, (float64(row)+0.5)/resolution
		s := at(x, y)
		normal := mgl64.Vec3{at(x-0.5, y).height - at(x+0.5, y).height, at(x, y+0.5).height - at(x, y-0.5).height, 1}.Normalize()
		layers[0].SetNRGBA(column, row, pixel(s.color, s.alpha))
		layers[1].SetNRGBA(column, row, pixel(normal.Add(mgl64.Vec3{1, 1, 1}).Mul(0.5), 1))
		layers[2].SetNRGBA(column, row, pixel(s.glow, 1))
	}
	var textures [len(layers)]*texture.Texture
	for i, img := range layers {
		var err error
		textures[i], err = texture.New(img, &texture.Options{Resolution: resolution})
		if err != nil {
			return nil, err
		}
	}
	source := textures[0].Source()
	return textures[0], errors.Join(source.SetNormalMap(textures[1].Source()), source.SetGlowMap(textures[2].Source()))
}

func pixel(c mgl64.Vec3, alpha float64) color.NRGBA {
	level := func(v float64) uint8 { return uint8(255*clamp(v) + 0.5) }
	return color.NRGBA{level(c[0]), level(c[1]), level(c[2]), level(alpha)}
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

// bevel rises from 0 to 1 as a distance does from 0 to a width, steeply at first.
func bevel(distance, width float64) float64 { return math.Sin(clamp(distance/width) * math.Pi / 2) }

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(x, y, seed int) float64 {
	h := uint32(x*73856093 ^ y*19349663 ^ seed*83492791)
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// grain is smooth noise from -1 to 1.
func grain(x, y float64) float64 {
	column, row := int(math.Floor(x)), int(math.Floor(y))
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	u, v := ease(x-float64(column)), ease(y-float64(row))
	across := func(row int) float64 { return chance(column, row, 0)*(1-u) + chance(column+1, row, 0)*u }
	return 2*(across(row)*(1-v)+across(row+1)*v) - 1
}

const cobblesSide = 256

// cobbles are the cells around scattered points, and repeat.
func cobbles(x, y float64) spot {
	const size, count = 32, cobblesSide / 32
	nearest, second, shade := math.Inf(1), math.Inf(1), 0.0
	for i := range 9 {
		column, row := int(x/size)+i%3-1, int(y/size)+i/3-1
		dice := func(seed int) float64 { return chance((column+count)%count, (row+count)%count, seed) }
		distance := math.Hypot((float64(column)+0.15+0.7*dice(1))*size-x, (float64(row)+0.15+0.7*dice(2))*size-y)
		if distance < nearest {
			nearest, second, shade = distance, nearest, dice(3)
		} else {
			second = min(second, distance)
		}
	}
	rise := bevel(second-nearest-1, 9)
	stone := mgl64.Vec3{0.34 + 0.1*shade, 0.35 + 0.06*shade, 0.4}
	return spot{color: stone.Mul(0.55 + 0.45*rise + 0.04*grain(x/2, y/2)), height: 2.6*rise + 0.3*grain(x/4, y/4), alpha: 1}
}

const blockSide = 40

func block(x, y float64) spot {
	rise := bevel(min(x, y, blockSide-x, blockSide-y), 5)
	sand := mgl64.Vec3{0.85, 0.76, 0.64}
	return spot{color: sand.Mul(0.5 + 0.5*rise + 0.05*grain(x/3, y/3)), height: 3.5*rise + 0.45*grain(x/5, y/5), alpha: 1}
}

const pillarRadius = 22

// pillar is a dome with a ring of runes.
func pillar(x, y float64) spot {
	x, y = x-pillarRadius, y-pillarRadius
	r := math.Hypot(x, y)
	mark := clamp(1.7-math.Abs(r-11)) * clamp(2.5*math.Sin(6*math.Atan2(y, x))+1.5)
	mark = max(mark, clamp(3.5-r))
	return spot{
		color: mgl64.Vec3{0.5, 0.5, 0.56}.Mul(1 - 0.8*mark), glow: mgl64.Vec3{0.2, 0.9, 1}.Mul(mark),
		height: 10*bevel(pillarRadius-r, 16) - mark, alpha: 2 * (pillarRadius - r),
	}
}

const sparkSide = 48

func spark(x, y float64) spot {
	r := math.Hypot(x-sparkSide/2, y-sparkSide/2)
	return spot{color: mgl64.Vec3{1, 1, 1}, alpha: clamp(1-r/(sparkSide/2)) * 2 / (1 + r*r/16)}
}
