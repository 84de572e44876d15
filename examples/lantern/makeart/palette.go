package main

import (
	"image/color"
	"math"
)

// rgb is an opaque colour, or clear if it is 0.
type rgb uint32

func (c rgb) nrgba() color.NRGBA {
	if c == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255}
}

// ramp is the tones of one material, darkest first. Shadows lean to violet, and lights to yellow.
type ramp []rgb

const ink rgb = 0x0f0c20

var (
	night  = ramp{0x100f2a, 0x171a3e, 0x1f2652, 0x2a3668, 0x384c80, 0x4f6a9c, 0x7c98c4, 0xb4cce8, 0xeaf4fc}
	dawn   = ramp{0x2c2450, 0x46336c, 0x6a4484, 0x98568c, 0xc86c88, 0xf08c7c, 0xffb47c, 0xffdc9c, 0xfff8dc}
	stone  = ramp{0x19152e, 0x2c2848, 0x464264, 0x666284, 0x8e88a4, 0xbcb4c4, 0xe6dedc}
	earth  = ramp{0x19152e, 0x35243e, 0x583846, 0x80524c, 0xac7854, 0xd8a86c}
	leaf   = ramp{0x122838, 0x1a464c, 0x266c5c, 0x429862, 0x80c464, 0xcce884}
	fire   = ramp{0x4a1530, 0x8a2338, 0xd23c3c, 0xf47840, 0xffb450, 0xffe48c, 0xfffbe0}
	ice    = ramp{0x1c3468, 0x2864a8, 0x38a8d8, 0x7ce4ec, 0xdcfff8}
	violet = ramp{0x38205c, 0x6a3498, 0xac58cc, 0xf0a0ec}
	fur    = ramp{0xa08ca8, 0xdcc8c8, 0xfff6e8}
)

// legend gives the colours of the letters in drawings. Any other letter is clear.
var legend = map[rune]rgb{
	'k': ink, 'p': 0xf4949c,
	'v': fur[0], 'w': fur[1], 'W': fur[2],
	'a': stone[1], 'b': stone[2], 'c': stone[3], 'd': stone[4], 'e': stone[5], 'f': stone[6],
	'l': earth[1], 'm': earth[2], 'n': earth[3], 'N': earth[4], 'M': earth[5],
	'g': leaf[1], 'h': leaf[2], 'G': leaf[3], 'H': leaf[4],
	'q': fire[0], 'r': fire[1], 'R': fire[2], 'o': fire[3], 'y': fire[4], 'Y': fire[5], 'F': fire[6],
	'i': ice[1], 'j': ice[2], 'J': ice[3], 'I': ice[4],
	't': violet[0], 'u': violet[1], 'U': violet[2], 'V': violet[3],
}

// tone returns a tone, or the nearest that the ramp has.
func (r ramp) tone(i int) rgb { return r[min(max(i, 0), len(r)-1)] }

// dithered returns one of the two tones around a level, in a pattern that averages to it.
func (r ramp) dithered(level float64, x, y int) rgb {
	return r.tone(floor(level + threshold(x, y)))
}

// threshold is Bayer's ordered dither, from 0 to 1.
func threshold(x, y int) float64 {
	order := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	return (order[y&3][x&3] + 0.5) / 16
}

func floor(v float64) int { return int(math.Floor(v)) }
