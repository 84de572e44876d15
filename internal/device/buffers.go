package device

import (
	"fmt"

	"github.com/warren2d/warren/adaptor"
)

// CreateBuffer queues a new buffer, or returns an error if the device allows none so large.
func (d *Device) CreateBuffer(desc adaptor.BufferDesc) (adaptor.Buffer, error) {
	limit := d.BufferLimit(desc.Kind)
	if desc.Size > limit {
		return 0, fmt.Errorf("%s needs a buffer of %d bytes, and the device's limit is %d: split it into render groups", desc.Label, desc.Size, limit)
	}
	b := d.buffers.issue()
	if err := d.check.CreateBuffer(b, desc); err != nil {
		d.buffers.revoke(b)
		return 0, err
	}
	l := d.filling
	l.add(createBuffer, uint32(b), len(l.bufferDescs))
	l.bufferDescs = append(l.bufferDescs, desc)
	return b, nil
}

// BufferLimit returns the size of the largest buffer of a kind.
func (d *Device) BufferLimit(kind adaptor.BufferKind) int {
	if kind == adaptor.Records {
		return min(d.Info.MaxRecordBytes, adaptor.RecordSize<<24) // a record names another in 24 bits
	}
	return d.Info.MaxIndexBytes
}

// lendAbove is the size of a write above which copying it costs more than waiting for it.
const lendAbove = 16 << 10

// WriteRecords queues ranges of from for the same places in a buffer. Large ranges are lent to the
// driver, and must not change until Reclaim; the rest are copied.
func (d *Device) WriteRecords(b adaptor.Buffer, ranges []adaptor.Range, from []byte) {
	l := d.filling
	w := l.openWrite()
	for _, r := range ranges {
		data := from[r.Offset:][:r.Size]
		d.Counters.RecordBytes += r.Size
		if r.Size <= lendAbove {
			l.ranges, l.bytes = append(l.ranges, r), append(l.bytes, data...)
			continue
		}
		d.closeWrite(b, w)
		w = l.openWrite()
		l.ranges, w.lent = append(l.ranges, r), data
		d.closeWrite(b, w)
		w = l.openWrite()
	}
	d.closeWrite(b, w)
}

// WriteIndices queues ranges whose bytes lie end to end in data, and lends or copies as WriteRecords.
func (d *Device) WriteIndices(b adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	l := d.filling
	w := l.openWrite()
	l.ranges = append(l.ranges, ranges...)
	if len(data) > lendAbove {
		w.lent = data
	} else {
		l.bytes = append(l.bytes, data...)
	}
	d.closeWrite(b, w)
	d.Counters.IndexBytes += len(data)
}

func (l *list) openWrite() bufferWrite {
	return bufferWrite{ranges: extent{first: len(l.ranges)}, owned: extent{first: len(l.bytes)}}
}

// closeWrite queues the ranges and bytes that were appended since openWrite, if there are any.
func (d *Device) closeWrite(b adaptor.Buffer, w bufferWrite) {
	l := d.filling
	w.ranges.end, w.owned.end = len(l.ranges), len(l.bytes)
	ranges, size := l.ranges[w.ranges.first:], len(w.lent)+w.owned.end-w.owned.first
	if len(ranges) == 0 || !d.valid("WriteBuffer", d.check.WriteBuffer(b, ranges, size)) {
		return
	}
	l.add(writeBuffer, uint32(b), len(l.bufferWrites))
	l.bufferWrites = append(l.bufferWrites, w)
	if w.lent != nil {
		l.lentUntil = len(l.commands)
	}
}

// DestroyBuffer queues the end of a buffer. Like DestroyTexture it accepts 0.
func (d *Device) DestroyBuffer(b adaptor.Buffer) {
	if b != 0 && d.valid("DestroyBuffer", d.check.DestroyBuffer(b)) {
		d.buffers.revoke(b)
		d.filling.add(destroyBuffer, uint32(b), 0)
	}
}
