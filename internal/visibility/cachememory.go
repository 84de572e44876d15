package visibility

import (
	"cmp"
	"slices"
	"time"
	"weak"

	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/texture"
)

// unseenBytes is the most that the caches which are hidden or far from view may hold, in all.
const unseenBytes = 32 << 20

// cacheMemory lists the textures of caches. It frees those that are not seen without visiting their
// groups, and keeps no scene alive.
type cacheMemory struct{ held []*heldCache }

type heldCache struct {
	source weak.Pointer[texture.Source]
	bytes  int // 0 once it is freed
	frame  uint64
	seen   time.Duration
}

// touch notes that a group's cache is seen in this frame.
func (m *cacheMemory) touch(gpu *residency.Manager, g *Group) {
	source := g.Cache.Source()
	if source == nil {
		return
	}
	held := g.cache.held
	if held == nil || held.source.Value() != source {
		if held != nil {
			held.bytes = 0
		}
		held = &heldCache{source: weak.Make(source), bytes: 4 * source.Size().X * source.Size().Y}
		g.cache.held, m.held = held, append(m.held, held)
	}
	held.frame, held.seen = gpu.Device.Frame, gpu.Now
}

// collect frees the caches that have fallen idle, and the longest unseen of the rest down to unseenBytes.
func (m *cacheMemory) collect(gpu *residency.Manager) {
	unseen := func(h *heldCache) bool { return h.frame+1 < gpu.Device.Frame }
	total := 0
	for _, h := range m.held {
		if gpu.Now-h.seen > gpu.IdleTime && h.frame+1 != gpu.Device.Frame {
			h.free()
		} else if unseen(h) {
			total += h.bytes
		}
	}
	if total > unseenBytes {
		slices.SortFunc(m.held, func(a, b *heldCache) int { return cmp.Compare(a.frame, b.frame) })
		for i := 0; total > unseenBytes; i++ {
			total -= m.held[i].bytes
			m.held[i].free()
		}
	}
	m.held = slices.DeleteFunc(m.held, func(h *heldCache) bool { return h.bytes == 0 })
}

func (h *heldCache) free() {
	source := h.source.Value()
	if source != nil && h.bytes > 0 {
		source.Destroy()
	}
	h.bytes = 0
}
