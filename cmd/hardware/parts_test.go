//go:build !js

package main

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/examples/benchmark/workloads"
)

func TestEveryWorkloadPlaysWithNoApp(t *testing.T) {
	for _, name := range workloads.Names() {
		a := record.New()
		frames, err := task{Quick: true}.run(a, trial{workload: name})
		if err != nil || a.Err() != nil || len(frames) != fewestFrames || a.Total().Presents != fillFrames+fewestFrames {
			t.Errorf("%s: %d frames, %v, %v", name, len(frames), err, a.Err())
		}
	}
}

func TestTheSearchBracketsAnyLimit(t *testing.T) {
	for _, limit := range []int{0, 1, 2, 9, 1000, firstSprites, 123_456, mostSprites - 1, mostSprites, 1 << 30} {
		var s spritesResult
		trials := 0
		for n := s.next(); n > 0 && trials < 100; n = s.next() {
			s.note(n, n <= limit)
			trials++
		}
		reachable := min(limit, mostSprites)
		if s.Held > limit || closeEnough*float64(s.Held) < float64(reachable) || s.Missed != 0 && s.Missed <= limit || trials > 12 {
			t.Errorf("a limit of %d gave %+v in %d trials", limit, s, trials)
		}
	}
}

func TestAWorkloadShrinksOnlyOnASlowDriver(t *testing.T) {
	for probe, want := range map[milliseconds]int{0.1: 1, 8: 1, 10: 2, 50: 8, 5000: probeDivisor} {
		if got := divisorFor(probe, time.Second); got != want {
			t.Errorf("a probe of %v ms gives a divisor of %d, want %d", probe, got, want)
		}
	}
}

func TestWhatCountsAsAStall(t *testing.T) {
	quiet, waiting := uploadResult{IdleCalls: 1, BusyCalls: 1.2}, uploadResult{IdleCalls: 1, BusyCalls: 12}
	for name, c := range map[string]struct {
		upload, nothing uploadResult
		want            bool
	}{
		"slow, busy or not":            {uploadResult{IdleUploads: 9, BusyUploads: 10, IdleCalls: 10, BusyCalls: 11}, quiet, false},
		"waits in the upload":          {uploadResult{BusyUploads: 10, IdleCalls: 1, BusyCalls: 11}, quiet, true},
		"waits in the draw":            {uploadResult{IdleCalls: 1, BusyCalls: 11}, quiet, true},
		"waits as every frame does":    {uploadResult{IdleCalls: 1, BusyCalls: 20}, waiting, false},
		"waits in the upload, as well": {uploadResult{BusyUploads: 10, IdleCalls: 1, BusyCalls: 12}, waiting, true},
	} {
		if got := c.upload.stalls(c.nothing, 12); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestRecordingReachesAllTheCores(t *testing.T) {
	for cores, want := range map[int][]int{1: {1}, 4: {1, 2, 4}, 12: {1, 2, 4, 8, 12}} {
		if got := workerCounts(cores); !slices.Equal(got, want) {
			t.Errorf("%d cores: %v", cores, got)
		}
	}
}

func TestNothingStartsAfterTheDeadline(t *testing.T) {
	s, plan := &supervisor{interrupted: context.Background()}, &schedule{time.Now().Add(-time.Hour), 1}
	if problem := supervise(s, task{}, plan, 1, new(driverResult)); !strings.Contains(problem, "no time") {
		t.Errorf("the problem is %q", problem)
	}
}

func TestADriversWordsStayText(t *testing.T) {
	const words, shown = "a|b\n# <img src=x> [c](d) `e` *f* &amp; \\\x1b\u202e", `a\|b # \<img src=x\> \[c\](d) \` + "`e\\`" + ` \*f\* \&amp; \\`
	r := report{Backends: []backendReport{
		{Backend: "gl", Driver: driverResult{Device: words}, Uploads: new(uploadsResult), Sprites: new(spritesResult)},
		{Backend: "gpu", Driver: driverResult{Error: words}},
	}}
	text := r.markdown()
	for _, line := range []string{"| Device | " + shown + " |", "- gpu, opening the driver: " + shown} {
		if !slices.Contains(strings.Split(text, "\n"), line) {
			t.Errorf("there is no line %s in\n%s", line, text)
		}
	}
}
