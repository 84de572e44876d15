package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

// Trouble is a compiler that has crashed or timed out on each of its latest jobs.
type Trouble struct {
	Compiler compile.Compiler
	Jobs     int
	Output   string // of the last
}

// health follows an agent's compilers. Any goroutine may use it.
type health struct {
	mutex   sync.Mutex
	failing map[compile.Compiler]Trouble
}

func (h *health) observe(c compile.Compiler, r compile.Result) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if r.ExitCode != compile.NoVerdict {
		delete(h.failing, c)
		return
	}
	if h.failing == nil {
		h.failing = map[compile.Compiler]Trouble{}
	}
	h.failing[c] = Trouble{Compiler: c, Jobs: h.failing[c].Jobs + 1, Output: r.Output}
}

func (h *health) troubles() []Trouble {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.SortedFunc(maps.Values(h.failing), func(a, b Trouble) int { return cmp.Compare(a.Compiler, b.Compiler) })
}
