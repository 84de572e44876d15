// Package radix sorts 64-bit keys by their high halves. Ties keep their order.
package radix

import (
	"math"
	"slices"

	"github.com/warren2d/warren/internal/jobs"
)

const (
	digitBits = 11
	digitMask = 1<<digitBits - 1
	passes    = 3

	radixAbove = 128     // keys, below which clearing the counts costs more than inserting each
	shareAbove = 1 << 16 // keys for each worker, below which waking one costs more than it saves
)

// Sorter is scratch memory. The zero value is ready.
type Sorter struct {
	from, to []uint64
	spare    []uint64
	own      []uint64                // the keys of Order
	starts   [][digitMask + 1]uint32 // by share of the keys: the count of each digit, and then where it goes
	shift    uint
}

// Sort returns the keys in order, in their own memory or the sorter's, and whether they were out of
// it. With a worker, many keys are shared among all workers.
func (s *Sorter) Sort(w *jobs.Worker, keys []uint64) (sorted []uint64, changed bool) {
	inOrder := 1
	for inOrder < len(keys) && keys[inOrder-1]>>32 <= keys[inOrder]>>32 {
		inOrder++
	}
	if inOrder >= len(keys) {
		return keys, false
	}
	if len(keys) < radixAbove {
		insert(keys, inOrder)
		return keys, true
	}
	shares := 1
	if w != nil {
		shares = max(min(w.Count(), len(keys)/shareAbove), 1)
	}
	s.spare = slices.Grow(s.spare[:0], len(keys))[:len(keys)]
	s.starts = slices.Grow(s.starts[:0], shares)[:shares]
	s.from, s.to = keys, s.spare
	for pass := range uint(passes) {
		s.shift = 32 + digitBits*pass
		s.run(w, (*counter)(s))
		if s.place() {
			s.run(w, (*scatterer)(s))
			s.from, s.to = s.to, s.from
		}
	}
	return s.from, true
}

// insert moves each key, from one on, back to its place.
func insert(keys []uint64, first int) {
	for i := first; i < len(keys); i++ {
		key, at := keys[i], i
		for ; at > 0 && keys[at-1]>>32 > key>>32; at-- {
			keys[at] = keys[at-1]
		}
		keys[at] = key
	}
}

// Order returns the numbers below count, in the low halves of the result, in order of their keys.
// The result is valid until the next sort.
func (s *Sorter) Order(count int, key func(i int) uint32) []uint64 {
	s.own = slices.Grow(s.own[:0], count)[:count]
	for i := range s.own {
		s.own[i] = uint64(key(i))<<32 | uint64(i)
	}
	sorted, _ := s.Sort(nil, s.own)
	return sorted
}

// Key maps floats to integers in the same order. Both zeros are equal.
func Key(v float32) uint32 {
	bits := math.Float32bits(v + 0)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

func (s *Sorter) run(w *jobs.Worker, task jobs.Task) {
	if len(s.starts) == 1 {
		task.Run(w, 0, 1)
	} else {
		w.For(len(s.starts), 1, task)
	}
}

func (s *Sorter) share(i int) []uint64 {
	return s.from[len(s.from)*i/len(s.starts) : len(s.from)*(i+1)/len(s.starts)]
}

// place turns counts into starts. It reports false if all keys have the same digit.
func (s *Sorter) place() bool {
	sum := uint32(0)
	for digit := range digitMask + 1 {
		before := sum
		for i := range s.starts {
			start := &s.starts[i][digit]
			*start, sum = sum, sum+*start
		}
		if int(sum-before) == len(s.from) {
			return false
		}
	}
	return true
}

type (
	counter   Sorter
	scatterer Sorter
)

func (c *counter) Run(_ *jobs.Worker, first, end int) {
	for i := first; i < end; i++ {
		counts, shift := &c.starts[i], c.shift&63
		clear(counts[:])
		for _, key := range (*Sorter)(c).share(i) {
			counts[key>>shift&digitMask]++
		}
	}
}

func (s *scatterer) Run(_ *jobs.Worker, first, end int) {
	for i := first; i < end; i++ {
		starts, shift, to := &s.starts[i], s.shift&63, s.to
		for _, key := range (*Sorter)(s).share(i) {
			at := &starts[key>>shift&digitMask]
			to[*at] = key
			*at++
		}
	}
}
