//go:build !js

package conformance_test

import (
	"flag"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/conformance"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

var groups = flag.String("groups", "core", "the groups of cases to run in a browser, as a `regexp`")

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the tests again and starts a browser")
	}
	match, err := regexp.Compile("^(" + *groups + ")[^/]*/")
	rt.Must(t, err)
	names, err := conformance.Names(testdata(t, "cases"), match)
	rt.Must(t, err)
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			result := browsertest.Pass(t, browsertest.Config{
				Test: true, WebGPU: backend == "gpu", Timeout: 30 * time.Minute,
				Args: []string{"-test.v", "-test.run", "^TestEveryCaseMatchesPixiJS$/^" + backend + "$/./^(" + *groups + ")"},
			})
			for _, name := range names {
				if passes := strings.Count(result.Output, "/"+name+" ("); passes != 2 {
					t.Errorf("%s ran %d times, want once with the atlas and once without", name, passes)
				}
			}
			if t.Logf("%d cases", len(names)); len(names) == 0 {
				t.Errorf("no group matches %q", *groups)
			}
		})
	}
}
