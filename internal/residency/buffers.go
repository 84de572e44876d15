package residency

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/spans"
)

// Buffers are what a render group or a drawing has on the GPU. The manager holds these and not their
// owner, so a scene that is dropped can be collected, and then gives them back.
type Buffers struct {
	Records, Indices Buffer

	used        time.Duration
	held        bool // it is in the manager's list
	released    atomic.Bool
	anyReleased *atomic.Bool
}

// Buffer is one buffer. The zero value is none.
type Buffer struct {
	Handle adaptor.Buffer
	Size   int
}

// Outgrown reports whether the buffer is too small for a size, or far too large.
func (b Buffer) Outgrown(size int) bool { return size > b.Size || b.Size > 8*size+1<<16 }

// NewBuffers returns buffers that have no memory yet.
func (m *Manager) NewBuffers() *Buffers { return &Buffers{anyReleased: m.anyReleased} }

// Release has the next frame free the buffers. It may be called on any goroutine.
func (b *Buffers) Release() {
	b.released.Store(true)
	b.anyReleased.Store(true)
}

// Hold notes that the frame in hand uses the buffers.
func (m *Manager) Hold(b *Buffers) {
	b.used = m.Now
	if !b.held {
		b.held = true
		m.held = append(m.held, b)
	}
}

func (m *Manager) freeBuffers(unwanted func(*Buffers) bool) {
	m.held = slices.DeleteFunc(m.held, func(b *Buffers) bool {
		if !unwanted(b) {
			return false
		}
		m.Free(b)
		b.held = false
		return true
	})
}

// Free gives the buffers' memory back now.
func (m *Manager) Free(b *Buffers) {
	m.Device.DestroyBuffer(b.Records.Handle)
	m.Device.DestroyBuffer(b.Indices.Handle)
	b.Records, b.Indices = Buffer{}, Buffer{}
}

// Replace gives a buffer room for a size and half as much again, so that growth is rare. On an error
// there is no buffer.
func (m *Manager) Replace(b *Buffer, kind adaptor.BufferKind, size int) error {
	m.Device.DestroyBuffer(b.Handle)
	room := max(min(size+size/2+256, m.Device.BufferLimit(kind))&^(adaptor.RecordSize-1), size)
	handle, err := m.Device.CreateBuffer(adaptor.BufferDesc{Label: "a render group", Kind: kind, Size: room})
	if err != nil {
		*b = Buffer{}
		return err
	}
	*b = Buffer{handle, room}
	return nil
}

// WriteRecords queues the records of a store that changed, in a new buffer if it has outgrown its own.
// The device may borrow their bytes until its next Reclaim.
func (m *Manager) WriteRecords(b *Buffer, store *spans.Store) (err error) {
	records := gpulayout.Bytes(store.Records)
	if b.Outgrown(len(records)) {
		err = m.Replace(b, adaptor.Records, len(records))
		store.Touch(0, len(store.Records))
	}
	m.ranges = store.TakeRanges(m.ranges[:0])
	if b.Handle != 0 && len(m.ranges) > 0 {
		m.Device.WriteRecords(b.Handle, m.ranges, records)
	}
	return err
}
