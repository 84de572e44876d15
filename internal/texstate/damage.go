package texstate

import (
	"image"
	"slices"

	"github.com/warren2d/warren/internal/bitset"
)

// maxListed bounds the comparisons that one update costs.
const maxListed = 32

// damage is an exact set of pixels. It must never grow past what was added, because the rest of a
// texture that was drawn into exists only on the GPU.
//
// A few separate rectangles are a list. When they are many, or overlap, they move to a bit for each pixel.
type damage struct {
	list []image.Rectangle // no two overlap

	mask   bitset.Set      // rows of whole words; made on first use, and kept
	stride int             // bits in a row
	masked image.Rectangle // bounds the bits that are set
	open   [2][]int        // for take
}

// add includes an area of a picture of the given size.
func (d *damage) add(area image.Rectangle, size image.Point) {
	if area.Empty() || slices.ContainsFunc(d.list, area.In) {
		return
	}
	d.list = slices.DeleteFunc(d.list, func(r image.Rectangle) bool { return r.In(area) })
	fits := d.masked.Empty() && len(d.list) < maxListed && !slices.ContainsFunc(d.list, area.Overlaps)
	d.list = append(d.list, area)
	if fits {
		return
	}
	d.stride = (size.X + 63) &^ 63
	d.mask.Grow(d.stride * size.Y)
	for _, r := range d.list {
		d.masked = d.masked.Union(r)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			d.mask.AddRange(uint32(y*d.stride+r.Min.X), uint32(y*d.stride+r.Max.X))
		}
	}
	d.list = d.list[:0]
}

// take empties the set, and returns it as rectangles that do not overlap. They last until the next add.
func (d *damage) take() []image.Rectangle {
	areas := d.list
	// A run of pixels extends the rectangle above it if that has the same ends. above and here index
	// the rectangles that reach the previous row and this one, from left to right.
	above, here := d.open[0][:0], d.open[1][:0]
	firstWord, endWord := d.masked.Min.X/64, (d.masked.Max.X+63)/64
	for y := d.masked.Min.Y; y < d.masked.Max.Y; y++ {
		row := d.mask[y*d.stride/64:][firstWord:endWord]
		next := 0
		for first, end := range row.Runs() {
			run := image.Rect(int(first), y, int(end), y+1).Add(image.Pt(64*firstWord, 0))
			for next < len(above) && areas[above[next]].Min.X < run.Min.X {
				next++
			}
			if next < len(above) && areas[above[next]].Min.X == run.Min.X && areas[above[next]].Max.X == run.Max.X {
				areas[above[next]].Max.Y++
				here = append(here, above[next])
			} else {
				here = append(here, len(areas))
				areas = append(areas, run)
			}
		}
		clear(row)
		above, here = here, above[:0]
	}
	d.list, d.masked, d.open = areas[:0], image.Rectangle{}, [2][]int{above, here}
	return areas
}
