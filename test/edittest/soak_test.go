package edittest

import (
	"flag"
	"fmt"
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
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
		now, options := time.Second, Options(3)
		options.Clock = func() time.Duration { return now }
		r, empty := b.Open(t, options), scene.NewContainer()
		play := func(level uint64, frames int) {
			s := New(t, Config{Seed: level * 5})
			for frame := range frames {
				now += time.Second / 4
				switch roll := s.IntN(40); roll {
				case 0:
					r.Resize(48+s.IntN(64), 48+s.IntN(64), float32(1+s.IntN(2)))
				case 1, 2:
					i := s.IntN(len(s.art))
					if roll == 2 {
						s.art[i].Source().Destroy()
					}
					var err error
					s.art[i], err = texture.New(image.NewGray(image.Rect(0, 0, 8+s.IntN(60), 8+frame%60)), nil)
					rendertest.Must(t, err)
				}
				rendertest.Render(t, r, s.Step())
			}
			if level%2 == 0 {
				s.root().Destroy()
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
