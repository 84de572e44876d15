package conformance

import (
	"image"
	"image/color"
	"testing"
)

func TestTheRuleOfComparison(t *testing.T) {
	scattered := func(n int) (areas []image.Rectangle) {
		for i := range n {
			areas = append(areas, image.Rect(2*i, 5, 2*i+1, 6))
		}
		return areas
	}
	for name, c := range map[string]struct {
		by    uint8
		areas []image.Rectangle
		fails bool
	}{
		"all within the threshold": {6, []image.Rectangle{image.Rect(0, 0, 128, 128)}, false},
		"49 scattered":             {7, scattered(49), false},
		"50 scattered":             {7, scattered(50), true},
		"a block":                  {7, []image.Rectangle{image.Rect(0, 3, 2, 5)}, true},
		"a corner":                 {7, []image.Rectangle{image.Rect(3, 4, 5, 5), image.Rect(4, 3, 5, 4)}, false},
		"11 across and down":       {7, []image.Rectangle{image.Rect(117, 0, 128, 1), image.Rect(0, 1, 1, 12)}, false},
		"12 across":                {7, []image.Rectangle{image.Rect(3, 3, 15, 4)}, true},
		"12 down":                  {7, []image.Rectangle{image.Rect(3, 3, 4, 15)}, true},
	} {
		got, want := image.NewRGBA(image.Rect(0, 0, 128, 128)), image.NewRGBA(image.Rect(0, 0, 128, 128))
		for _, area := range c.areas {
			for i := range area.Dx() * area.Dy() {
				got.SetRGBA(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), color.RGBA{G: c.by, A: 0xff})
			}
		}
		if err := compare(got, want, coreThreshold); (err != nil) != c.fails {
			t.Errorf("%s: %v", name, err)
		}
	}
}
