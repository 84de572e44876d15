//go:build !js

package glapi

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
)

const (
	// copies is one for each frame that may be unfinished, and one to write to.
	copies = 3
	// pageBytes is the grain at which changes are remembered.
	pageBytes = 1024
)

// rotation keeps a buffer as several copies, for drivers that wait for the GPU before they write to a
// buffer that it still reads. Apple's does, and cannot copy between buffers on the GPU either. A write that
// follows a draw goes to the copy that has rested longest, along with what that copy has missed.
//
// It costs the buffer's size in main memory, and twice that on the GPU once the buffer has changed twice.
type rotation struct {
	contents []byte
	changed  []uint64 // for each page, the last write to it
	writes   uint64

	copies  [copies]bufferCopy // made when first needed
	current int
	drawn   bool // the current copy has been drawn from
}

type bufferCopy struct {
	name, storage Object
	writes        uint64 // it has all up to this one
}

func newRotation(b *Buffer, size int) *rotation {
	r := &rotation{contents: make([]byte, size), changed: make([]uint64, (size+pageBytes-1)/pageBytes)}
	r.copies[0] = bufferCopy{name: b.Name, storage: b.storage}
	return r
}

// note takes a write into the contents.
func (r *rotation) note(ranges []adaptor.Range, data []byte) {
	r.writes++
	for _, part := range ranges {
		data = data[copy(r.contents[part.Offset:][:part.Size], data):]
		for page := part.Offset / pageBytes; page*pageBytes < part.Offset+part.Size; page++ {
			r.changed[page] = r.writes
		}
	}
}

// missed appends the runs of pages that have changed since a write.
func (r *rotation) missed(runs []adaptor.Range, since uint64) []adaptor.Range {
	for page, write := range r.changed {
		if write <= since {
			continue
		}
		offset := page * pageBytes
		if page == 0 || r.changed[page-1] <= since {
			runs = append(runs, adaptor.Range{Offset: offset})
		}
		runs[len(runs)-1].Size += min(pageBytes, len(r.contents)-offset)
	}
	return runs
}

// writeRotated is WriteBuffer for a buffer with a rotation. It may change b.Name, and leaves what is bound
// for drawing as it was.
func (c *Context) writeRotated(b *Buffer, ranges []adaptor.Range, data []byte) {
	r := b.rotation
	r.note(ranges, data)
	if r.drawn {
		c.rotate(b)
	}
	current := &r.copies[r.current]
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, current.storage)
	c.runs = r.missed(c.runs[:0], current.writes)
	for _, run := range c.runs {
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, run.Offset, run.Size, pointer(r.contents[run.Offset:]))
	}
	current.writes = r.writes
}

// rotate makes the next copy the buffer's own.
func (c *Context) rotate(b *Buffer) {
	r := b.rotation
	r.current, r.drawn = (r.current+1)%copies, false
	next := &r.copies[r.current]
	if next.storage == 0 {
		fresh := c.NewBuffer(b.Kind)
		if b.Kind == adaptor.Records {
			gl.BindTexture(RecordsTarget, fresh.Name)
			defer gl.BindTexture(RecordsTarget, b.Name)
		}
		allocate(&fresh, len(r.contents))
		next.name, next.storage = fresh.Name, fresh.storage
	}
	b.Name, b.storage = next.name, next.storage
}
