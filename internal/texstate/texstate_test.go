package texstate

import (
	"image"
	"runtime"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/texture/pixel"
)

func pixelsIn(areas []image.Rectangle) map[image.Point]int {
	times := map[image.Point]int{}
	for _, r := range areas {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				times[image.Pt(x, y)]++
			}
		}
	}
	return times
}

func TestEachWatcherGetsExactlyWhatWasWrittenOnce(t *testing.T) {
	random.Check(t, 40, func(rng random.Source) {
		var s Store
		s.Init(image.Pt(rng.Between(1, 200), rng.Between(1, 40)))
		inboxes := [2]*Inbox{{}, {}}
		watches := [2]*Watch{s.Watch(inboxes[0]), s.Watch(inboxes[1])}
		var missed [2][]image.Rectangle
		for range 8 {
			for range random.Pick(rng, 1, 2, 5, 33, 100) {
				at := image.Pt(rng.IntN(s.Size.X), rng.IntN(s.Size.Y))
				side := random.Pick(rng, 1, 3, 70)
				area := image.Rect(0, 0, rng.Between(1, side), rng.Between(1, 4)).Add(at).Intersect(image.Rectangle{Max: s.Size})
				s.Edit(area, func(pixel.Image) {})
				missed[0], missed[1] = append(missed[0], area), append(missed[1], area)
			}
			i := rng.IntN(2)
			if posted := inboxes[i].Take(nil); !slices.Equal(posted, watches[i:i+1]) {
				t.Fatalf("the inbox has %d watches", len(posted))
			}
			var got map[image.Point]int
			s.ReadChanges(watches[i], func(_ pixel.Image, areas []image.Rectangle) { got = pixelsIn(areas) })
			want := pixelsIn(missed[i])
			for p := range want {
				if got[p] != 1 {
					t.Fatalf("%v is reported %d times", p, got[p])
				}
			}
			if len(got) != len(want) {
				t.Fatalf("%d pixels are reported, and %d were written", len(got), len(want))
			}
			missed[i] = nil
		}
	})
}

func TestASourceForgetsRenderersThatAreGone(t *testing.T) {
	var s Store
	s.Init(image.Pt(1, 1))
	for range 10 {
		s.Watch(new(Inbox))
	}
	runtime.GC()
	s.Watch(new(Inbox))
	if len(s.watches) != 1 {
		t.Errorf("%d watches are kept", len(s.watches))
	}
}

func TestJournalSaysWhatAReaderMissedOrThatItCannot(t *testing.T) {
	var j Journal
	const total = 2*journalLength + 7
	for id := range uint32(total) {
		j.Add(id)
	}
	for _, missed := range []uint64{0, 3, journalLength} {
		ids, now, complete := j.Since(total-missed, nil)
		if !complete || now != total || len(ids) != int(missed) || missed > 0 && (ids[0] != uint32(total-missed) || !slices.IsSorted(ids)) {
			t.Errorf("%d behind: %d entries, count %d, complete %v", missed, len(ids), now, complete)
		}
	}
	if _, now, complete := j.Since(total-journalLength-1, nil); complete || now != total {
		t.Errorf("too far behind: count %d, complete %v", now, complete)
	}
}
