package main

import "math"

// hash returns a number from 0 to 1 that depends only on its arguments.
func hash(values ...int) float64 {
	h := uint32(0x9e3779b9)
	for _, v := range values {
		h = (h ^ uint32(v)) * 0x85ebca6b
		h = (h ^ h>>15) * 0xc2b2ae35
		h ^= h >> 13
	}
	return float64(h) / (1 << 32)
}

// pick returns a whole number below n that depends only on its arguments.
func pick(n int, values ...int) int { return int(hash(values...) * float64(n)) }

func wrap(v, period int) int { return (v%period + period) % period }

// swell is smooth noise from 0 to 1. It has a new value every step pixels, and repeats after period.
func swell(x, step, period, seed int) float64 {
	x = wrap(x, period)
	t := float64(x%step) / float64(step)
	t = t * t * (3 - 2*t)
	return hash(x/step, seed)*(1-t) + hash((x/step+1)%(period/step), seed)*t
}

// pattern is the period of the ground's textures. It keeps the number of different tiles small.
const pattern = 64

// pebble is a cell of a Voronoi pattern, as one of its pixels sees it.
type pebble struct {
	x, y int     // of its centre
	id   int     // the same wherever the pattern repeats
	rim  float64 // how far the pixel is from the next pebble
}

// pebbleAt returns the pebble at a pixel. Pebbles are about w by h, which must divide pattern.
func pebbleAt(x, y, w, h int) pebble {
	var nearest pebble
	first, second := math.Inf(1), math.Inf(1)
	for row := floor(float64(y)/float64(h)) - 1; row <= y/h+1; row++ {
		for column := floor(float64(x)/float64(w)) - 2; column <= x/w+1; column++ {
			id := wrap(row, pattern/h)*pattern + wrap(column, pattern/w)
			cx := column*w + row&1*w/2 + pick(w*3/4, id, 1)
			cy := row*h + pick(h*3/4+1, id, 2)
			distance := math.Hypot(float64(x-cx)*float64(h)/float64(w)*1.2, float64(y-cy))
			if distance < first {
				first, second, nearest = distance, first, pebble{x: cx, y: cy, id: id}
			} else {
				second = min(second, distance)
			}
		}
	}
	nearest.rim = second - first
	return nearest
}
