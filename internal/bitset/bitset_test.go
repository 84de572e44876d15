package bitset_test

import (
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/testkit/random"
)

// model is a set as one bool for each integer.
type model []bool

func (m model) members() (members []uint32) {
	for i, has := range m {
		if has {
			members = append(members, uint32(i))
		}
	}
	return members
}

func (m model) runs() (runs [][2]uint32) {
	for _, i := range m.members() {
		if i > 0 && m[i-1] {
			runs[len(runs)-1][1]++
		} else {
			runs = append(runs, [2]uint32{i, i + 1})
		}
	}
	return runs
}

// upTo returns a number from 0 to most, often at the edge of a word.
func upTo(rng random.Source, most int) int {
	n := rng.Between(0, most)
	if rng.OneIn(2) {
		n = n&^63 + rng.Between(-1, 1)
	}
	return min(max(n, 0), most)
}

func TestASetFollowsAModel(t *testing.T) {
	random.Check(t, 200, func(rng random.Source) {
		var s bitset.Set
		var want model
		for range 30 {
			room := upTo(rng, 300) + 1
			s.Grow(room)
			for len(want) < room || len(want)%64 != 0 {
				want = append(want, false)
			}
			at := upTo(rng, len(want)-1)
			switch rng.IntN(4) {
			case 0:
				s.Add(uint32(at))
				want[at] = true
			case 1:
				end := upTo(rng, len(want))
				s.AddRange(uint32(at), uint32(end))
				for i := at; i < end; i++ {
					want[i] = true
				}
			default:
				for i := at; i < min(at+rng.Between(1, 200), len(want)); i++ {
					s.Remove(uint32(i))
					want[i] = false
				}
			}
			compare(t, s, want)
		}
	})
}

func compare(t *testing.T, s bitset.Set, want model) {
	t.Helper()
	if 64*len(s) != len(want) {
		t.Fatalf("%d words for %d integers", len(s), len(want))
	}
	for i, has := range want {
		if s.Has(uint32(i)) != has {
			t.Fatalf("Has(%d) is %v", i, !has)
		}
	}
	if got := slices.Collect(s.All()); !slices.Equal(got, want.members()) || s.Count() != len(got) {
		t.Fatalf("the %d members are %v, want %v", s.Count(), got, want.members())
	}
	var runs [][2]uint32
	for first, end := range s.Runs() {
		runs = append(runs, [2]uint32{first, end})
	}
	if !slices.Equal(runs, want.runs()) {
		t.Fatalf("the runs are %v, want %v", runs, want.runs())
	}
}

func TestShared(t *testing.T) {
	a, b := make(bitset.Set, 3), make(bitset.Set, 3)
	a.AddRange(60, 130)
	for _, i := range []uint32{0, 59, 63, 64, 129, 130} {
		b.Add(i)
	}
	if got := slices.Collect(a.Shared(b)); !slices.Equal(got, []uint32{63, 64, 129}) {
		t.Errorf("they share %v", got)
	}
}

// Go panics if an iterator goes on after its loop has ended.
func TestLoopsMayEndEarly(t *testing.T) {
	s := bitset.Set{0b110110, 1 << 63}
	for i := range s.All() {
		if i != 1 {
			t.Errorf("the first member is %d", i)
		}
		break
	}
	for first, end := range s.Runs() {
		if first != 1 || end != 3 {
			t.Errorf("the first run is from %d to %d", first, end)
		}
		break
	}
}
