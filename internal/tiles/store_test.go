package tiles

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren/geom"
)

func TestBoundsFollowEdits(t *testing.T) {
	grid := &Grid{Width: 16, Height: 8}
	for seed := range uint64(40) {
		var s Store
		dice, filled := rand.New(rand.NewPCG(seed, 1)), map[image.Point]bool{}
		for range 400 {
			spot := image.Pt(dice.IntN(7)*23-60, dice.IntN(5)*23-40)
			filled[spot] = dice.IntN(3) == 0
			s.Set(spot, map[bool]uint32{true: 1}[filled[spot]])
			if dice.IntN(1+int(seed)) > 0 {
				continue
			}
			var want geom.Rect
			for spot, on := range filled {
				if on {
					want = want.Union(grid.Box(spot))
				}
			}
			if got := s.Bounds(grid); got != want {
				t.Fatalf("seed %d: the bounds are %v, want %v", seed, got, want)
			}
		}
	}
}

func TestAnEditMeasuresOneChunk(t *testing.T) {
	grid := &Grid{Width: 16, Height: 16}
	for _, length := range []int{100, 800} {
		var s Store
		for i := range length * length {
			s.Set(image.Pt(i%length, i/length), 1)
		}
		s.Bounds(grid)
		for _, spot := range []image.Point{{50, 50}, {0, 7}, {length - 1, length - 1}} {
			for _, cell := range []uint32{0, 1} {
				s.Measured = 0
				s.Set(spot, cell)
				s.Bounds(grid)
				if s.Measured != 1 {
					t.Errorf("among %d cells, setting %v to %d measured %d chunks", s.Count, spot, cell, s.Measured)
				}
			}
		}
	}
}
