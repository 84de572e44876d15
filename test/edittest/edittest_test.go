package edittest

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/rendertest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed")
	seeds     = flag.Uint64("seeds", 18, "how many seeds to try")
	frames    = flag.Int("frames", 40, "frames for each seed")
	burst     = flag.Int("burst", 0, "the most edits in a frame")
	only      = flag.String("kinds", "", "node kinds to use besides containers, sprites and layers, separated by commas")
)

func TestEditsEqualAFreshScene(t *testing.T) {
	backends, edits := []rendertest.Backend{rendertest.GL, rendertest.GPU}, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		c := Config{Seed: seed, Frames: *frames, Burst: *burst}
		if *only != "" {
			c.Kinds = strings.Split(*only, ",")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { edits += Run(t, backends[seed%7/5], backends[seed%11/8], c) })
	}
	t.Logf("%d edits", edits)
}
