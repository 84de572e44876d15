package atlas

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/texture/pixel"
)

func noise(rng random.Source) pixel.Image {
	m := pixel.NewImage(pixel.RGBA8, image.Pt(rng.Between(1, 45), rng.Between(1, 45)))
	for i := range m.Pix {
		m.Pix[i] = uint8(rng.Uint32())
	}
	return m
}

func TestMipmapsOfAnySizeAreCentredAndKeepTheirBrightness(t *testing.T) {
	mean := func(m pixel.Image) (sum float64) {
		for _, v := range m.Pix {
			sum += float64(v)
		}
		return sum / float64(len(m.Pix))
	}
	// Reversing the bytes turns a picture by a half, and swaps channels that are all treated alike.
	turned := func(m pixel.Image) pixel.Image {
		m.Pix = slices.Clone(m.Pix)
		slices.Reverse(m.Pix)
		return m
	}
	random.Check(t, 200, func(rng random.Source) {
		base := noise(rng)
		chain, ofTurned := newMipChain(base), newMipChain(turned(base))
		for level := 1; level < len(chain); level++ {
			drift := mean(chain[level]) - mean(chain[level-1])
			if !bytes.Equal(turned(chain[level]).Pix, ofTurned[level].Pix) || max(drift, -drift) > 0.5 {
				t.Fatalf("level %d of %v is off centre, or %.2f brighter", level, base.Size, drift)
			}
		}
	})
}

func TestAnUpdateReachesEveryTexelThatDependsOnIt(t *testing.T) {
	random.Check(t, 200, func(rng random.Source) {
		base := noise(rng)
		chain := newMipChain(base)
		at := image.Pt(rng.IntN(base.Size.X), rng.IntN(base.Size.Y))
		base.Pix[base.Offset(at)] ^= 0x80
		area := image.Rectangle{at, at.Add(image.Pt(1, 1))}
		for level, want := range newMipChain(base)[1:] {
			area = reach(area, chain[level].Size, want.Size)
			reduce(chain[level+1], area, chain[level])
			if !bytes.Equal(chain[level+1].Pix, want.Pix) {
				t.Fatalf("after a change at %v of %v, level %d is stale", at, base.Size, level+1)
			}
		}
	})
}
