// Package bitset has the dense set of small integers that marks what changed.
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds one bit for each integer below 64 times its length.
type Set []uint64

// Grow makes room for the integers below n.
//
// Inlined, it would add to a download for each of its many callers.
//
//go:noinline
func (s *Set) Grow(n int) {
	if missing := (n+63)/64 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
}

// Add puts i in the set.
func (s Set) Add(i uint32) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i uint32) { s[i>>6] &^= 1 << (i & 63) }

// Put adds i or removes it.
func (s Set) Put(i uint32, on bool) {
	if on {
		s.Add(i)
	} else {
		s.Remove(i)
	}
}

// Has reports whether i is in the set.
func (s Set) Has(i uint32) bool { return s[i>>6]>>(i&63)&1 != 0 }

// AddRange puts the integers from first up to end in the set.
func (s Set) AddRange(first, end uint32) {
	for first < end {
		n := min(64-first&63, end-first)
		s[first>>6] |= ^uint64(0) >> (64 - n) << (first & 63)
		first += n
	}
}

// Count returns the size of the set.
func (s Set) Count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// CountShared returns how many members are also in a set that is at least as long.
func (s Set) CountShared(other Set) int {
	n := 0
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// AddAll puts in the members of a set that is at least as long.
func (s Set) AddAll(other Set) {
	for i := range s {
		s[i] |= other[i]
	}
}

// RemoveAll takes out the members of a set that is at least as long.
func (s Set) RemoveAll(other Set) {
	for i := range s {
		s[i] &^= other[i]
	}
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[uint32] { return s.Shared(s) }

// Shared yields the members that are also in a set that is at least as long, in ascending order.
func (s Set) Shared(other Set) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range s {
			for word &= other[i]; word != 0; word &= word - 1 {
				if !yield(uint32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Runs yields the first and the end of each run of consecutive members, in ascending order.
func (s Set) Runs() iter.Seq2[uint32, uint32] {
	return func(yield func(first, end uint32) bool) {
		var first uint32
		var inside uint64 // the last bit of the word before
		for i, word := range s {
			for edges := word ^ (word<<1 | inside); edges != 0; edges &= edges - 1 {
				bit := bits.TrailingZeros64(edges)
				if at := uint32(i<<6 + bit); word>>bit&1 != 0 {
					first = at
				} else if !yield(first, at) {
					return
				}
			}
			inside = word >> 63
		}
		if inside != 0 {
			yield(first, uint32(len(s)<<6))
		}
	}
}

// Expand puts the members in the i-th word of a set into a list from a place on, and returns where they end.
func Expand(list *[64]uint32, at, i int, word uint64) int {
	base := uint32(i << 6)
	for ; word != 0; word &= word - 1 {
		list[at&63] = base + uint32(bits.TrailingZeros64(word))
		at++
	}
	return at
}
