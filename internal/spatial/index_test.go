package spatial

import (
	"math/rand/v2"
	"testing"
)

func TestAQueryGivesAllThatOverlapAndLittleElse(t *testing.T) {
	for seed := range uint64(8) {
		dice := rand.New(rand.NewPCG(seed, 0))
		side, size := float32(100)*float32(1+seed*seed*seed), float32(1+seed)
		var x Index
		boxes := []Box{Everywhere, Nowhere, {-1e10, 0, -1e10, 1}}
		for range 20000 {
			left, top := side*dice.Float32(), side*dice.Float32()
			boxes = append(boxes, Box{left, top, left + size*dice.Float32(), top + size*dice.Float32()})
		}
		for id := range boxes {
			x.Loose = append(x.Loose, uint32(id))
		}
		for _, count := range []int{1, 5000, len(boxes) - 5011} {
			x.Pack(count, func(id uint32) (Box, bool) { return boxes[id], true })
		}
		view, given := Box{side / 3, side / 2, side/3 + side/10, side/2 + side/10}, map[uint32]bool{}
		x.Query(view, func(ids []uint32) {
			for _, id := range ids {
				given[id] = true
			}
		})
		for id, b := range boxes {
			if b.Overlaps(view) && !given[uint32(id)] {
				t.Fatalf("seed %d: %v is missing", seed, b)
			}
		}
		if len(given) > len(boxes)/20 {
			t.Errorf("seed %d: a hundredth of the area gave %d of %d", seed, len(given), len(boxes))
		}
	}
}
