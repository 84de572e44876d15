package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// Go's linker cuts a module's data at every short run of zeros, into tens of thousands of segments. Their
// addresses do not compress and the zeros do, so joining them again takes about 7% off the download.

const (
	wasmHeader  = 8  // bytes
	dataSection = 11 // its id
	opI32Const  = 0x41
	opEnd       = 0x0b
	// longestGap is the most zeros that are written out. A host that does not compress sends them all.
	longestGap = 256
)

var errSegments = errors.New("the compiled module is not laid out as Go's linker is known to")

type segment struct {
	address uint64
	data    []byte
}

// joinSegments returns a module that fills its memory in the same way, from fewer segments.
func joinSegments(wasm []byte) ([]byte, error) {
	if len(wasm) < wasmHeader {
		return nil, errSegments
	}
	r := wasmReader{rest: wasm[wasmHeader:]}
	for len(r.rest) > 0 && !r.broken {
		before := wasm[:len(wasm)-len(r.rest)]
		id, body := r.number(), r.vector()
		if id != dataSection {
			continue
		}
		segments, err := readSegments(body)
		if err != nil {
			return nil, err
		}
		return slices.Concat(before, []byte{dataSection}, appendVector(nil, writeSegments(joined(segments))), r.rest), nil
	}
	return nil, errSegments
}

func readSegments(section []byte) (segments []segment, err error) {
	r := wasmReader{rest: section}
	for count := r.number(); count > 0 && !r.broken; count-- {
		r.expect(0, opI32Const) // it is active, in the one memory
		address := r.number()   // signed, but never negative
		r.expect(opEnd)
		segments = append(segments, segment{address, r.vector()})
	}
	if r.broken {
		return nil, errSegments
	}
	return segments, nil
}

func joined(segments []segment) (fewer []segment) {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var end uint64
	for _, s := range segments {
		if len(fewer) == 0 || s.address-end > longestGap {
			fewer, end = append(fewer, segment{address: s.address}), s.address
		}
		last := &fewer[len(fewer)-1]
		last.data = append(append(last.data, make([]byte, s.address-end)...), s.data...)
		end = s.address + uint64(len(s.data))
	}
	return fewer
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, 0, opI32Const), s.address)
		if last := len(section) - 1; section[last]&0x40 != 0 { // which would be read as the sign
			section[last] |= 0x80
			section = append(section, 0)
		}
		section = appendVector(append(section, opEnd), s.data)
	}
	return section
}

func appendVector(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// wasmReader gives zero values once it is broken.
type wasmReader struct {
	rest   []byte
	broken bool
}

func (r *wasmReader) number() uint64 {
	value, size := binary.Uvarint(r.rest)
	r.broken = r.broken || size <= 0
	r.rest = r.rest[max(size, 0):]
	return value
}

func (r *wasmReader) vector() (data []byte) {
	size := r.number()
	r.broken = r.broken || size > uint64(len(r.rest))
	if !r.broken {
		data, r.rest = r.rest[:size], r.rest[size:]
	}
	return data
}

func (r *wasmReader) expect(want ...byte) {
	rest, found := bytes.CutPrefix(r.rest, want)
	r.rest, r.broken = rest, r.broken || !found
}
