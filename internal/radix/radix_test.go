package radix

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/jobs"
)

func TestSortingIsStableWithAnyNumberOfWorkers(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	system := jobs.New(3)
	defer system.Close()
	var s Sorter
	for _, count := range []int{0, 1, 100, 5000, 4 * shareAbove} {
		for _, mask := range []uint32{0, 0xf, 0xff000, 0x44ffffff, 0xffffffff} {
			keys := make([]uint64, count)
			for i := range keys {
				keys[i] = uint64(dice.Uint32()&mask)<<32 | uint64(i)
			}
			want := slices.Sorted(slices.Values(keys))
			wantChange := !slices.Equal(want, keys)
			if got, changed := s.Sort(system.Root(), keys); !slices.Equal(got, want) || changed != wantChange {
				t.Errorf("%d keys under %x are out of order, or changed is wrongly %v", count, mask, changed)
			}
		}
	}
}
