package edittest

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

var soakFrames = flag.Int("soak", 400, "frames that TestSoak renders on each back end")

// usage is what must stay flat.
type usage struct{ heap, resident, goroutines, objects, gpuBytes int }

// residentBytes returns 0 where the system does not say.
func residentBytes() (bytes int) {
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), new(int), &bytes) // the kernel writes numbers
	}
	return bytes * os.Getpagesize()
}

// The soak plays levels of random edits, loads, unloads and resizes. Half are destroyed and half
// just dropped. The same few levels come round again, so what is left after each round must not grow.
func TestSoak(t *testing.T) {
	const rounds, levels = 4, 6
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		now := time.Second
		options := warren.Options{Workers: 4, MaxTextures: 2, Clock: func() time.Duration { return now }}
		r, empty := b.Open(t, options), scene.NewContainer()
		play := func(level uint64, frames int) {
			s := New(Config{Seed: level})
			for range frames {
				now += time.Second / 4
				stage := s.Step()
				s.world.screen.applyTo(r)
				s.world.drawIntoCanvas(r)
				rendertest.Render(t, r, stage)
			}
			if level%2 == 0 {
				s.root().base().Destroy()
				s.world.shared.destroy()
			}
		}
		var used []usage
		for range rounds {
			for left, level := *soakFrames/rounds, uint64(0); left > 0; level++ {
				frames := min(left, 50, *soakFrames/rounds/levels+1)
				play(level%levels, frames)
				left -= frames
			}
			r.Resize(size, size, 1)
			for range 4 {
				debug.FreeOSMemory()
				now += time.Hour
				rendertest.Render(t, r, empty)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			stats := r.Stats()
			used = append(used, usage{int(memory.HeapAlloc), residentBytes(), runtime.NumGoroutine(), stats.Buffers + stats.Textures + stats.Programs, stats.GPUBytes})
			t.Logf("after frame %d: %+v", stats.Frame, used[len(used)-1])
		}
		// The first round fills the drivers' shader caches.
		first, last := used[1], used[rounds-1]
		if last.heap > first.heap+1<<20 || last.resident > first.resident+first.resident/10 ||
			last.goroutines > first.goroutines || last.objects > first.objects || last.gpuBytes > first.gpuBytes {
			t.Errorf("usage grew from %+v to %+v", first, last)
		}
	})
}
