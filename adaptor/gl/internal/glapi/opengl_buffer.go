//go:build !js

package glapi

/*
#include <stdint.h>

// Makes a glBufferSubData call for each pair of offset and size, in one crossing from Go.
static void writeRanges(uintptr_t function, unsigned target, const intptr_t *ranges, intptr_t count, const char *data) {
	void (*write)(unsigned, intptr_t, intptr_t, const void *) = (void *)function;
	for (; count > 0; count--, ranges += 2) {
		write(target, ranges[0], ranges[1], data);
		data += ranges[1];
	}
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
)

var bufferSubData unsafe.Pointer

// Buffer holds records, seen through a buffer texture, or indices.
type Buffer struct {
	Name    Object // what to bind: the texture for records, the buffer for indices
	Kind    adaptor.BufferKind
	storage Object
	written int // no byte from here on has been written

	rotation *rotation // nil unless Context.Rotate
}

// NoteDrawn says that draws are about to read the buffer.
func (b *Buffer) NoteDrawn() {
	if b.rotation != nil {
		b.rotation.drawn = true
	}
}

// ForgetWrites says that what has been written need not be kept.
func (b *Buffer) ForgetWrites() { b.written = 0 }

// NewBuffer makes a buffer with no storage.
func (c *Context) NewBuffer(kind adaptor.BufferKind) Buffer {
	b := Buffer{Kind: kind, storage: c.New(KindBuffer)}
	b.Name = b.storage
	if kind == adaptor.Records {
		b.Name = c.New(KindTexture)
	}
	return b
}

// AllocateBuffer gives a bound buffer its storage.
func (c *Context) AllocateBuffer(b *Buffer, size int) {
	allocate(b, size)
	if c.Rotate {
		b.rotation = newRotation(b, size)
	}
}

func allocate(b *Buffer, size int) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.storage)
	gl.BufferData(gl.COPY_WRITE_BUFFER, size, nil, gl.DYNAMIC_DRAW)
	if b.Kind == adaptor.Records {
		gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32UI, b.storage)
	}
}

// WriteBuffer fills one or more ranges of a bound buffer. Its Name may change.
func (c *Context) WriteBuffer(b *Buffer, ranges []adaptor.Range, data []byte) {
	if b.rotation != nil {
		c.writeRotated(b, ranges, data)
		return
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.storage)
	last := ranges[len(ranges)-1]
	b.written = max(b.written, last.Offset+last.Size)
	if len(data) == b.written && orphan(data) {
		return
	}
	C.writeRanges(C.uintptr_t(uintptr(bufferSubData)), gl.COPY_WRITE_BUFFER,
		(*C.intptr_t)(unsafe.Pointer(&ranges[0])), C.intptr_t(len(ranges)), (*C.char)(pointer(data)))
}

// orphan replaces all that a buffer holds, and leaves the old storage to the frames that still read
// it. Unlike glBufferData, it lets the driver keep storage that is idle.
func orphan(data []byte) bool {
	mapped := gl.MapBufferRange(gl.COPY_WRITE_BUFFER, 0, len(data), gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if mapped == nil {
		return false
	}
	copy(unsafe.Slice((*byte)(mapped), len(data)), data)
	return gl.UnmapBuffer(gl.COPY_WRITE_BUFFER)
}

// DeleteBuffer frees a buffer, unless it is the zero Buffer.
func (c *Context) DeleteBuffer(b *Buffer) {
	all := [copies]bufferCopy{{name: b.Name, storage: b.storage}}
	if b.rotation != nil {
		all = b.rotation.copies
	}
	for _, one := range all {
		if b.Kind == adaptor.Records {
			c.Delete(KindTexture, one.name)
		}
		c.Delete(KindBuffer, one.storage)
	}
	*b = Buffer{}
}
