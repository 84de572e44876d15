package main

import "math"

// Each stroke of the title is a chain of quadratic curves: a point, then a control and a point for each.
var logoStrokes = [][]float64{
	{2, 9, 6, 2, 12, 3, 9, 14, 9, 26, 9, 31, 4, 33}, {5, 32, 11, 30, 17, 33, 22, 35, 25, 31}, // L
	{29, 18, 35, 13, 39, 17, 39, 24, 39, 30, 40, 34, 43, 31}, {38, 22, 27, 24, 28, 30, 31, 35, 38, 29}, // a
	{46, 17, 49, 14, 49, 19, 49, 25, 49, 32}, {50, 20, 58, 12, 60, 19, 60, 25, 60, 30, 61, 34, 64, 31}, // n
	{71, 8, 70, 18, 70, 28, 71, 35, 78, 30}, {66, 16, 72, 16, 78, 16}, // t
	{84, 25, 94, 23, 93, 18, 90, 13, 85, 18, 81, 23, 83, 29, 87, 35, 95, 29},  // e
	{98, 17, 101, 14, 101, 19, 101, 25, 101, 32}, {102, 21, 107, 13, 111, 17}, // r
	{115, 17, 118, 14, 118, 19, 118, 25, 118, 32}, {119, 20, 127, 12, 129, 19, 129, 26, 129, 31, 130, 38, 137, 34}, // n
}

// logo is the game's name, written in gold with a broad nib.
func logo() *canvas {
	letters := newCanvas(142, 40)
	for _, s := range logoStrokes {
		for i := 0; i+5 < len(s); i += 4 {
			for step := range 41 {
				t := float64(step) / 40
				x := (1-t)*(1-t)*s[i] + 2*t*(1-t)*s[i+2] + t*t*s[i+4]
				y := (1-t)*(1-t)*s[i+1] + 2*t*(1-t)*s[i+3] + t*t*s[i+5]
				for nib := -1.0; nib <= 1; nib++ {
					letters.fill(int(math.Round(x+nib)), int(math.Round(y-nib)), 2, 1, fire[4])
				}
			}
		}
	}
	c := newCanvas(letters.w, letters.h)
	for x, y := range letters.all() {
		if letters.filled(x, y) {
			c.fill(x, y+1, 1, 2, fire[1])
			c.dot(x, y, fire.dithered(banded(min(5.2, 7.3-float64(y)/8)), x, y))
			if !letters.filled(x, y-1) {
				c.dot(x, y, fire.tone(6-y/27))
			}
		}
	}
	return c.outlined(ink)
}
