package glapi

import "github.com/warren2d/warren/adaptor"

const (
	rowBytes = 16 * adaptor.RecordRowLength
	// mergeGap is the most unchanged bytes that are sent again to save a call, each of which is a
	// separate transfer in the GPU process.
	mergeGap = 4096
)

var (
	opWriteIndices    = define("writeIndices")
	opAllocateRecords = define("allocateRecords")
	opWriteRecords    = define("writeRecords")
)

// Buffer holds records, in a texture, or indices. Its methods are described in opengl_buffer.go.
type Buffer struct {
	Name     Object
	Kind     adaptor.BufferKind
	contents []byte // supplies the bytes between ranges that are merged
	written  int    // no byte from here on has been written
}

func (*Buffer) NoteDrawn() {}

func (b *Buffer) objectKind() Kind {
	if b.Kind == adaptor.Records {
		return KindTexture
	}
	return KindBuffer
}

func (c *Context) NewBuffer(kind adaptor.BufferKind) Buffer {
	b := Buffer{Kind: kind}
	b.Name = c.New(b.objectKind())
	return b
}

func (c *Context) AllocateBuffer(b *Buffer, size int) {
	b.contents = make([]byte, size)
	if b.Kind == adaptor.Indices {
		return // WriteBuffer gives it storage
	}
	// Less than a row needs no more width than it fills.
	c.put(opAllocateRecords, uint32(min(size, rowBytes)/16), uint32((size+rowBytes-1)/rowBytes))
}

func (c *Context) WriteBuffer(b *Buffer, ranges []adaptor.Range, data []byte) {
	for _, r := range ranges {
		data = data[copy(b.contents[r.Offset:][:r.Size], data):]
		b.written = max(b.written, r.Offset+r.Size)
	}
	if b.Kind == adaptor.Indices {
		// On Metal a partial write to indices in use waits for the GPU, and new storage does not.
		c.put(opWriteIndices, c.attach(b.contents[:b.written]), uint32(b.written))
		return
	}
	start, end := ranges[0].Offset, ranges[0].Offset
	for _, r := range ranges {
		if r.Offset-end > mergeGap {
			c.upload(b, start, end)
			start = r.Offset
		}
		end = r.Offset + r.Size
	}
	c.upload(b, start, end)
}

// upload sends a run of records, as up to three rectangles: the end of a
// row, whole rows, and the start of one.
func (c *Context) upload(b *Buffer, start, end int) {
	for start < end {
		x := start % rowBytes
		width, rows := min(end-start, rowBytes-x), 1
		if width == rowBytes {
			rows = (end - start) / rowBytes
		}
		c.put(opWriteRecords, uint32(x/16), uint32(start/rowBytes), uint32(width/16), uint32(rows), c.attach(b.contents[start:][:width*rows]))
		start += width * rows
	}
}

func (c *Context) DeleteBuffer(b *Buffer) {
	c.Delete(b.objectKind(), b.Name)
	*b = Buffer{}
}
