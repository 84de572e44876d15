package atlas_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/internal/atlas"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is an atlas on a recording adaptor, with the sources that its frames use.
type rig struct {
	*atlas.Atlas
	t       *testing.T
	device  *device.Device
	record  *record.Adaptor
	faulty  *adaptortest.Faulty
	sources []*texture.Source
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, record: record.New()}
	r.faulty = adaptortest.NewFaulty(r.record)
	r.device = must(device.Open(r.faulty, nil, false))
	r.Atlas = atlas.New(r.device, true)
	t.Cleanup(func() {
		if err := errors.Join(r.Err, r.device.Failure(), r.device.Close(), r.record.Err()); err != nil {
			t.Error(err)
		}
	})
	return r
}

// sheet adds a source whose pixels are never made, so that a test can have gigabytes of them.
func (r *rig) sheet(width, height int, filter texture.Filter) {
	source := must(texture.New(image.NewRGBA(image.Rect(0, 0, 1, 1)), &texture.Options{Filter: filter})).Source()
	texstate.Of(source).Init(image.Pt(width, height))
	r.sources = append(r.sources, source)
}

func (r *rig) add(width, height int, o *texture.Options) *texture.Source {
	source := must(texture.New(image.NewRGBA(image.Rect(0, 0, width, height)), o)).Source()
	r.sources = append(r.sources, source)
	return source
}

// frame places every source, and returns the slots that they take and their memory over what they need.
func (r *rig) frame() (slots int, memory float64) {
	r.t.Helper()
	r.Refresh()
	var bindings, layers map[any]bool
	r.PlaceAll(func() {
		bindings, layers = map[any]bool{}, map[any]bool{}
		for _, source := range r.sources {
			at := r.Place(source, false)
			bindings[at.Key], layers[at] = true, true
		}
	})
	r.flush()
	if len(layers) != len(r.sources) {
		r.t.Errorf("%d sources are in %d places", len(r.sources), len(layers))
	}
	needed := 0
	for _, source := range r.sources {
		needed += source.Format().Bytes(source.Size())
	}
	_, _, _, taken := r.device.Live()
	return len(bindings), float64(taken) / float64(needed)
}

func (r *rig) flush() {
	r.device.Submit(0, false)
	r.device.Wait()
}

// refresh returns the bytes that the updates so far upload, and the sources that are looked at.
func (r *rig) refresh() (bytes, visited int) {
	r.device.Counters, r.Visited = device.Counters{}, 0
	r.Refresh()
	r.flush()
	return r.device.Counters.TextureBytes, r.Visited
}

func TestLargeSheetsShareSlotsAndWasteLittle(t *testing.T) {
	rng := random.New(1)
	for name, c := range map[string]struct {
		size   func(i int) (width, height int)
		slots  int
		memory float64
	}{
		"1024":       {func(int) (int, int) { return 1024, 1024 }, 2, 1},
		"700x900":    {func(int) (int, int) { return 700, 900 }, 2, 1},
		"2048":       {func(int) (int, int) { return 2048, 2048 }, 6, 1},
		"four sizes": {func(i int) (int, int) { return []int{600, 1024, 2048, 1500}[i/2%4], []int{600, 1024, 300, 700}[i/2%4] }, 8, 1},
		"trimmed":    {func(int) (int, int) { return rng.Between(960, 1024), rng.Between(960, 1024) }, 2, 1.1},
		"any size":   {func(int) (int, int) { return rng.Between(513, 2048), rng.Between(513, 2048) }, 12, 1.4},
	} {
		for _, count := range []int{40, 80} {
			for filters := 1; filters <= 2; filters++ {
				t.Run(fmt.Sprint(count, " of ", name, " with ", filters, " filters"), func(t *testing.T) {
					r := newRig(t)
					for i := range count {
						width, height := c.size(i)
						r.sheet(width, height, texture.Filter(i%filters))
					}
					slots, memory := r.frame()
					if slots > c.slots || memory > c.memory {
						t.Errorf("%d slots, and %.2f times the memory", slots, memory)
					}
					epoch := r.Epoch
					r.frame()
					if r.Epoch != epoch {
						t.Error("a steady frame moved sources")
					}
				})
			}
		}
	}
}

func TestSheetsThatComeOneByOneAreCopiedFewTimes(t *testing.T) {
	for _, count := range []int{40, 400} {
		r := newRig(t)
		for range count {
			r.sheet(1024, 1024, texture.Linear)
			slots, memory := r.frame()
			if slots > 13 || memory != 1 {
				t.Fatalf("%d sheets take %d slots, and %.2f times the memory", len(r.sources), slots, memory)
			}
		}
		copies := r.record.Total().Copies
		if copies > 6*count {
			t.Errorf("%d sheets were copied %d times", count, copies)
		}
	}
}

func TestLayersAreUsedAgainAndThenGivenBack(t *testing.T) {
	r := newRig(t)
	for range 40 {
		r.sheet(1024, 1024, texture.Linear)
	}
	r.frame()
	created := r.record.Total().Created
	for range 50 {
		r.sources[0].Destroy()
		r.sources = r.sources[1:]
		r.sheet(1024, 1000, texture.Linear)
		r.frame()
	}
	if r.record.Total().Created != created {
		t.Errorf("swapping sheets made %d textures", r.record.Total().Created-created)
	}
	for len(r.sources) > 1 {
		r.sources[0].Destroy()
		r.sources = r.sources[1:]
		_, memory := r.frame()
		if memory > 1.37 {
			t.Fatalf("%d sheets take %.2f times the memory", len(r.sources), memory)
		}
	}
	r.Now = time.Hour
	r.Collect(time.Minute)
	r.flush()
	if r.record.Live().Textures != 0 {
		t.Errorf("idle sources keep %+v", r.record.Live())
	}
}

func TestMipmappedRepeatingAndCompressedSourcesShareToo(t *testing.T) {
	r := newRig(t)
	for range 30 {
		r.add(32, 32, &texture.Options{Mipmaps: true})
		r.add(16, 8, &texture.Options{Wrap: texture.Repeat})
		r.sources = append(r.sources, must(texture.NewRaw(pixel.BC7, image.Pt(8, 8), [][]byte{make([]byte, 64)}, nil)).Source())
	}
	r.add(16, 8, &texture.Options{Wrap: texture.Repeat, NoAtlas: true})
	slots, memory := r.frame()
	if slots != 4 || memory != 1 {
		t.Errorf("%d slots, and %.2f times the memory", slots, memory)
	}
}

func TestAnArrayThatTheDriverRefusesIsNotAskedForAgain(t *testing.T) {
	r := newRig(t)
	for range 60 {
		r.sheet(1024, 1024, texture.Linear)
	}
	r.faulty.FailAt(9, errors.New("no room")) // the first eight sheets have textures of their own
	first, _ := r.frame()
	if r.device.Failure() == nil {
		t.Fatal("nothing failed")
	}
	r.Reset()
	second, _ := r.frame()
	if first != 1 || second != 2 {
		t.Errorf("%d arrays, and then %d", first, second)
	}
}

func TestAChangeCostsTheSameAmongAnyNumberOfSources(t *testing.T) {
	for _, count := range []int{100, 5000} {
		r := newRig(t)
		for range count {
			r.add(4, 4, nil)
		}
		r.frame()
		patch := image.NewRGBA(image.Rect(0, 0, 2, 1))
		update := func() {
			if err := r.sources[count/2].Update(patch, image.Point{}); err != nil {
				t.Fatal(err)
			}
			bytes, visited := r.refresh()
			if bytes != 8 || visited != 1 {
				t.Errorf("among %d, an update uploads %d bytes and visits %d sources", count, bytes, visited)
			}
		}
		update()
		update()
		allocations := testing.AllocsPerRun(10, update)
		if allocations != 0 {
			t.Errorf("an update allocates %v times", allocations)
		}

		epoch, gone := r.Epoch, r.sources[7]
		gone.Destroy()
		_, visited := r.refresh()
		moved, _, _ := r.Moved.Since(epoch, nil)
		if visited != 1 || !slices.Equal(moved, []uint32{texstate.Of(gone).ID}) {
			t.Errorf("among %d, destroying one visits %d and moves %v", count, visited, moved)
		}

		a, b := must(r.sources[1].Cut(texture.White().Frame())), must(r.sources[2].Cut(texture.White().Frame()))
		before := texstate.Replaced.Count()
		a.Replace(b)
		replaced, _, _ := texstate.Replaced.Since(before, nil)
		_, visited = r.refresh()
		if visited != 0 || !slices.Equal(replaced, []uint32{texstate.ID(a)}) {
			t.Errorf("among %d, replacing one visits %d and reports %v", count, visited, replaced)
		}
	}
}

func TestUpdatesUploadWhatChanged(t *testing.T) {
	for _, side := range []int{512, 2047} {
		r := newRig(t)
		plain, mipmapped := r.add(side, side, nil), r.add(side, side, &texture.Options{Mipmaps: true})
		r.frame()
		upload := func(source *texture.Source, updates, patch, step int) int {
			for i := range updates {
				at := image.Pt(i%20*step, i/20*step)
				if err := source.Update(image.NewRGBA(image.Rect(0, 0, patch, patch)), at); err != nil {
					t.Fatal(err)
				}
			}
			bytes, _ := r.refresh()
			return bytes
		}
		for what, c := range map[string]struct{ got, most int }{
			"300 scattered patches":      {upload(plain, 300, 4, 25), 300 * 4 * 4 * 4},
			"one large patch 50 times":   {upload(plain, 50, 200, 0), 200 * 200 * 4},
			"a brush stroke":             {upload(plain, 20, 64, 2), 102 * 64 * 4},
			"a patch with mipmaps":       {upload(mipmapped, 1, 8, 0), 3 * 8 * 8 * 4},
			"it 20 times, with mipmaps":  {upload(mipmapped, 20, 8, 0), 3 * 8 * 8 * 4},
			"20 patches, with mipmaps":   {upload(mipmapped, 20, 8, 25), 3 * 20 * 8 * 8 * 4},
			"a frame with nothing to do": {upload(plain, 0, 0, 0), 0},
		} {
			if c.got > c.most || c.got < c.most/3 {
				t.Errorf("%s in %d pixels a side: %d bytes, want up to %d", what, side, c.got, c.most)
			}
		}
	}
}

func TestASourceThatTheDeviceCannotHoldHasNoKey(t *testing.T) {
	r := newRig(t)
	r.record.SetInfo(func(i *adaptor.Info) { i.MaxTextureSize = 2048 })
	if err := r.device.Reopen(); err != nil {
		t.Fatal(err)
	}
	r.sheet(2049, 1, texture.Linear)
	if r.Place(r.sources[0], false).Key != 0 || r.Err == nil {
		t.Error("it was placed")
	}
	r.Err = nil
}
