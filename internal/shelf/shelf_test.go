package shelf_test

import (
	"image"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/shelf"
	"github.com/warren2d/warren/internal/testkit/random"
)

func TestSpotsNeverOverlapAndAllSpaceComesBack(t *testing.T) {
	type taken struct {
		shelf.Spot
		rect image.Rectangle
	}
	random.Check(t, 30, func(rng random.Source) {
		p := shelf.Packer{Size: image.Pt(rng.Between(60, 200), rng.Between(60, 200)), MaxPages: 3}
		var held []taken
		for range 400 {
			if len(held) > 0 && rng.OneIn(3) {
				i := rng.IntN(len(held))
				p.Give(held[i].Spot)
				held = slices.Delete(held, i, i+1)
				continue
			}
			size := image.Pt(rng.Between(1, 70), rng.Between(1, 70))
			spot, ok := p.Take(size)
			if !ok {
				continue
			}
			rect := image.Rectangle{Max: size}.Add(spot.At())
			overlaps := func(o taken) bool { return o.Page() == spot.Page() && o.rect.Overlaps(rect) }
			if !rect.In(image.Rectangle{Max: p.Size}) || spot.Page() >= p.MaxPages || slices.ContainsFunc(held, overlaps) {
				t.Fatalf("%v on page %d is outside, or overlaps another", rect, spot.Page())
			}
			held = append(held, taken{spot, rect})
		}
		for _, spot := range held {
			p.Give(spot.Spot)
		}
		if p.Pages() != 0 {
			t.Errorf("%d pages are left", p.Pages())
		}
		if _, ok := p.Take(p.Size); !ok {
			t.Error("a whole page does not fit")
		}
	})
}

func TestEqualSquaresFillThePages(t *testing.T) {
	p := shelf.Packer{Size: image.Pt(256, 256), MaxPages: 2}
	for i := range 2*64 + 1 {
		if _, ok := p.Take(image.Pt(32, 32)); ok != (i < 2*64) {
			t.Fatalf("square %d: %v", i, ok)
		}
	}
}
