package atlas

import (
	"image"

	"github.com/warren2d/warren/texture/pixel"
)

// mipChain is RGBA8 levels, from the source's own pixels down to one.
type mipChain []pixel.Image

func newMipChain(base pixel.Image) mipChain {
	chain := mipChain{base}
	for level := 1; level < pixel.Levels(base.Size); level++ {
		next := pixel.NewImage(pixel.RGBA8, pixel.LevelSize(base.Size, level))
		reduce(next, image.Rectangle{Max: next.Size}, chain[level-1])
		chain = append(chain, next)
	}
	return chain
}

// reach returns the texels of the next level that depend on an area of a level.
func reach(area image.Rectangle, from, to image.Point) image.Rectangle {
	return image.Rect(
		area.Min.X*to.X/from.X, area.Min.Y*to.Y/from.Y,
		(area.Max.X*to.X+from.X-1)/from.X, (area.Max.Y*to.Y+from.Y-1)/from.Y,
	)
}

// footprint says how much of each of the texels from 2i on, along an axis of some length, lies under
// texel i of the next level. An odd length gives each texel a little more than two, so that no row or
// column is left out and the picture stays centred.
func footprint(i, length int) (weights [3]int, count, total int) {
	half := length / 2
	switch {
	case length == 1:
		return [3]int{1}, 1, 1
	case length%2 == 0:
		return [3]int{1, 1}, 2, 2
	default:
		return [3]int{half - i, half, i + 1}, 3, length
	}
}

// reduce fills an area of a level with averages of the level before.
func reduce(to pixel.Image, area image.Rectangle, from pixel.Image) {
	if from.Size == to.Size.Mul(2) {
		halve(to, area, from)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		down, rows, height := footprint(y, from.Size.Y)
		for x := area.Min.X; x < area.Max.X; x++ {
			across, columns, width := footprint(x, from.Size.X)
			var sum [4]int
			for row := range rows {
				texels := from.Pix[4*((2*y+row)*from.Size.X+2*x):]
				for i, value := range texels[:4*columns] {
					sum[i%4] += down[row] * across[i/4] * int(value)
				}
			}
			total, out := width*height, to.Pix[4*(y*to.Size.X+x):]
			for channel := range sum {
				out[channel] = uint8((sum[channel] + total/2) / total)
			}
		}
	}
}

// halve is reduce for even sizes, which most are, with no weights or divisions.
func halve(to pixel.Image, area image.Rectangle, from pixel.Image) {
	stride := 4 * from.Size.X
	for y := area.Min.Y; y < area.Max.Y; y++ {
		upper, lower, out := from.Pix[2*y*stride:], from.Pix[(2*y+1)*stride:], to.Pix[4*y*to.Size.X:]
		for i := 4 * area.Min.X; i < 4*area.Max.X; i++ {
			left := 2*i - i%4
			out[i] = uint8((uint(upper[left]) + uint(upper[left+4]) + uint(lower[left]) + uint(lower[left+4]) + 2) / 4)
		}
	}
}
