package edittest

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed")
	seeds     = flag.Uint64("seeds", 30, "how many seeds to try")
	frames    = flag.Int("frames", 50, "frames for each seed")
	burst     = flag.Int("burst", 0, "the most random edits in a frame")
	only      = flag.String("kinds", "", "the kinds of node to use besides the layouts' own, separated by commas")
	without   = flag.String("without", "", "leave out the edits whose names contain one of these, separated by commas")
	tries     = flag.Int("shrink", 400, "the most replays to spend on shortening a failure")
)

func list(flag string) []string {
	if flag == "" {
		return nil
	}
	return strings.Split(flag, ",")
}

func config(seed uint64) Config {
	return Config{Seed: seed, Burst: *burst, Kinds: list(*only), Without: list(*without)}
}

func TestEditsEqualAFreshScene(t *testing.T) {
	all, edits := newReferences(t), 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := config(seed)
			s, r := New(c), newRig(t, setupFor(seed), all)
			for frame := range *frames {
				found := catch(func() *fault {
					s.Step()
					return r.frame(s.world, true, frame%4 == 1)
				})
				if found != nil {
					t.Errorf("%v, frame %d, on %+v: %s", s, frame, r.setup, found.report(t, "full"))
					t.Fatalf("%s\nRepeat it with: go -C test test ./edittest -run Edits -seeds 1 -seed %d", r.explain(t, s.script, found), seed)
				}
			}
			edits += s.Edits
		})
	}
	t.Logf("%d edits", edits)
}

// explain shortens a script that fails, and describes what is left.
func (r *rig) explain(t *testing.T, script []step, found *fault) string {
	fails := func(script []step) bool {
		again := r.replay(script)
		if again == nil || again.sort != found.sort {
			return false
		}
		found = again
		return true
	}
	script = shrink(script, *tries, fails)
	if *tries > 0 && len(script) <= mostSteps {
		script = shrink(hoist(script, fails), *tries, fails)
	}
	return fmt.Sprintf("Shortened: %s\n%s", found.report(t, "short"), describe(script))
}

func (f *fault) report(t *testing.T, name string) string {
	if f.got == nil {
		return f.detail
	}
	return fmt.Sprintf("%s: %s (see %s and %s)", f.sort, f.detail, rt.Save(t, name+"-edited", f.got), rt.Save(t, name+"-fresh", f.want))
}
