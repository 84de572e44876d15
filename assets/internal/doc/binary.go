package doc

import "encoding/binary"

// Cursor reads the little-endian fields of a binary file. Past its end it gives zeros and records
// a fault, so a reader need only check the document once.
type Cursor struct {
	doc    *Document
	rest   []byte
	offset int
	what   string
}

// Cursor returns a cursor at the start of the file's bytes.
func (d *Document) Cursor(data []byte) *Cursor { return &Cursor{doc: d, rest: data, what: "the file"} }

// Offset returns the place in the file.
func (c *Cursor) Offset() int { return c.offset }

// Len returns the number of bytes left, which is 0 after a fault.
func (c *Cursor) Len() int {
	if c.Failed() {
		return 0
	}
	return len(c.rest)
}

// Fail records a fault at the cursor.
func (c *Cursor) Fail(format string, args ...any) { c.doc.FailAt(c.offset, format, args...) }

// Failed reports whether the file has a fault.
func (c *Cursor) Failed() bool { return c.doc.err != nil }

// Bytes returns the next bytes without copying them, or nil if there are too few.
func (c *Cursor) Bytes(count int64) []byte {
	if count < 0 || count > int64(len(c.rest)) {
		c.Fail("%s is cut short", c.what)
		c.rest = nil
		return nil
	}
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	c.offset += len(taken)
	return taken
}

// Rest returns all the bytes that are left.
func (c *Cursor) Rest() []byte { return c.Bytes(int64(len(c.rest))) }

// Part returns a cursor over the next bytes, whose faults call them what.
func (c *Cursor) Part(what string, count int64) Cursor {
	part := Cursor{doc: c.doc, offset: c.offset, what: what}
	part.rest = c.Bytes(count)
	return part
}

// Uint returns an unsigned number of up to eight bytes.
func (c *Cursor) Uint(size int) uint64 {
	var padded [8]byte
	copy(padded[:], c.Bytes(int64(size)))
	return binary.LittleEndian.Uint64(padded[:])
}

// Int returns a signed number of up to eight bytes.
func (c *Cursor) Int(size int) int64 {
	unused := 64 - 8*size
	return int64(c.Uint(size)<<unused) >> unused
}

// Byte returns an unsigned number of one byte.
func (c *Cursor) Byte() uint8 { return uint8(c.Uint(1)) }

// Word returns an unsigned number of two bytes.
func (c *Cursor) Word() int { return int(c.Uint(2)) }

// Short returns a signed number of two bytes.
func (c *Cursor) Short() int { return int(c.Int(2)) }

// Dword returns an unsigned number of four bytes.
func (c *Cursor) Dword() int64 { return int64(c.Uint(4)) }
