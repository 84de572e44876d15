package cost

import (
	"fmt"
	"os"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func residentMB(t *testing.T) int {
	status, err := os.ReadFile("/proc/self/statm")
	rt.Must(t, err)
	var size, pages int
	_, err = fmt.Sscan(string(status), &size, &pages)
	rt.Must(t, err)
	return pages * os.Getpagesize() >> 20
}

// Lavapipe 22 leaks a copy of a shader at each draw, if the shader branches on uniforms alone.
func TestEffectsHoldNoMoreOfTheDriversMemoryOverTime(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		blurred, blended := rt.Block(4, 4, 9, 9, red), rt.Block(8, 8, 9, 9, green)
		blurred.SetFilters(filters.NewBlur(2), filters.NewOutline(1, nil))
		blended.SetBlendMode(blend.Difference)
		r, stage := b.Open(t, warren.Options{Width: 32, Height: 32}), scene.NewContainer(blurred, blended)
		draw := func(frames int) int {
			for range frames {
				rt.Frame(t, r, stage)
			}
			return residentMB(t)
		}
		before := draw(20)
		if grown := draw(200) - before; grown > 25 {
			t.Errorf("200 frames took %d MB", grown)
		}
	})
}
