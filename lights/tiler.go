package lights

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// tile is where a light's shadows lie in their image: a pixel, divided by the stride, plus the offset.
type tile struct {
	offset  mgl32.Vec2
	channel int // counted from 1; 0 if it has none
}

const channels = 4

// tiler lays tiles out in rows, anew for each view.
type tiler struct {
	beams  []*beam
	pixels float64 // that they light
}

func (t *tiler) reset() { t.beams, t.pixels = t.beams[:0], 0 }

func (t *tiler) add(b *beam) {
	t.beams = append(t.beams, b)
	t.pixels += float64(b.box.right-b.box.left) * float64(b.box.bottom-b.box.top)
}

// arrange gives each light its tile, and returns the size of the image and the pixels in one of its texels. That is 1
// unless the image would be far larger than the view. Its sides are powers of two, so that it is seldom made anew.
func (t *tiler) arrange(view image.Point, maxSide int) (size image.Point, stride float32) {
	const ample = 4096 * 2048 // texels
	budget := min(max(ample, 2*powerOfTwo(view.X)*powerOfTwo(view.Y)), maxSide*maxSide)
	slices.SortStableFunc(t.beams, func(a, b *beam) int { return cmp.Compare(b.box.bottom-b.box.top, a.box.bottom-a.box.top) })
	stride = float32(math.Ceil(math.Sqrt(t.pixels / float64(channels*budget))))
	for ; stride < float32(2*max(view.X, view.Y)); stride += float32(math.Ceil(float64(stride / 4))) {
		size = t.layOut(stride)
		if size.X*size.Y <= budget && max(size.X, size.Y) <= maxSide {
			return size, stride
		}
	}
	return t.layOut(stride), stride
}

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(max(atLeast, 1)-1)) }

// texelsOf returns the texels of a light's tile, counted from the view's corner. They have a border, to be sampled at the rim.
func texelsOf(b *beam, stride float32) image.Rectangle {
	area := b.box.outward(stride)
	return image.Rect(int(area.left/stride), int(area.top/stride), int(area.right/stride), int(area.bottom/stride)).Inset(-1)
}

// layOut puts each row in the channel that has the most room, the tallest first.
func (t *tiler) layOut(stride float32) (size image.Point) {
	size.X = int(math.Sqrt(t.pixels/channels) / float64(stride))
	for _, b := range t.beams {
		size.X = max(size.X, texelsOf(b, stride).Dx())
	}
	size.X = powerOfTwo(size.X)
	var heights [channels]int
	channel, at := 0, image.Pt(size.X, 0)
	for _, b := range t.beams {
		texels := texelsOf(b, stride)
		if at.X+texels.Dx() > size.X {
			channel = slices.Index(heights[:], slices.Min(heights[:]))
			at = image.Pt(0, heights[channel])
		}
		b.tile = tile{mgl32.Vec2{float32(at.X - texels.Min.X), float32(at.Y - texels.Min.Y)}, channel + 1}
		heights[channel] = max(heights[channel], at.Y+texels.Dy())
		at.X += texels.Dx()
	}
	size.Y = powerOfTwo(slices.Max(heights[:]))
	return size
}
