package main

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestJoinedSegmentsFillTheSameMemory(t *testing.T) {
	rng, address := rand.New(rand.NewPCG(1, 1)), uint64(60)
	var segments []segment
	for range 500 {
		data := bytes.Repeat([]byte{byte(1 + rng.IntN(255))}, 1+rng.IntN(20))
		segments = append(segments, segment{address, data})
		address += uint64(len(data) + rng.IntN(longestGap+30))
	}
	memory := func(segments []segment) []byte {
		filled := make([]byte, address)
		for _, s := range segments {
			copy(filled[s.address:], s.data)
		}
		return filled
	}
	rng.Shuffle(len(segments), func(i, j int) { segments[i], segments[j] = segments[j], segments[i] })
	before, after := []byte("\x00asm\x01\x00\x00\x00\x01\x01\x00"), []byte{0, 2, 1, 'x'}
	module := slices.Concat(before, appendVector([]byte{dataSection}, writeSegments(segments)), after)
	got, err := joinSegments(module)
	if err != nil || !bytes.HasPrefix(got, before) || !bytes.HasSuffix(got, after) {
		t.Fatal("the other sections changed", err)
	}
	r := wasmReader{rest: got[len(before)+1:]}
	fewer, err := readSegments(r.vector())
	if err != nil || len(fewer) > len(segments)/4 || !bytes.Equal(memory(fewer), memory(segments)) {
		t.Errorf("%d segments became %d, or fill another memory: %v", len(segments), len(fewer), err)
	}
	for _, size := range []int{3, len(before), len(module) / 2} {
		if _, err := joinSegments(module[:size]); err == nil {
			t.Errorf("the first %d bytes were taken for a module", size)
		}
	}
}
