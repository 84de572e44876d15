package texstate

import (
	"sync"
	"sync/atomic"
)

// journalLength is how far a reader can fall behind and still learn exactly what it missed.
const journalLength = 1 << 14

// Journal is a list of IDs that keeps its latest entries, so that any number of readers can each
// catch up at the cost of what they missed. It may be used from any goroutine.
type Journal struct {
	count atomic.Uint64
	mu    sync.Mutex
	ring  []uint32
}

// Add appends an entry.
func (j *Journal) Add(id uint32) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.ring) < journalLength {
		j.ring = append(j.ring, id)
	} else {
		j.ring[j.count.Load()%journalLength] = id
	}
	j.count.Add(1)
}

// Count returns the number of entries ever added. It takes no lock.
func (j *Journal) Count() uint64 { return j.count.Load() }

// Since appends to ids the entries after the first count, and returns the new count. If some have
// been forgotten, it appends none and complete is false: the reader must then look at all it holds.
func (j *Journal) Since(count uint64, ids []uint32) (_ []uint32, now uint64, complete bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	now = j.count.Load()
	if now-count > journalLength {
		return ids, now, false
	}
	for ; count < now; count++ {
		ids = append(ids, j.ring[count%journalLength])
	}
	return ids, now, true
}
