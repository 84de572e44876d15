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

var (
	groups   = flag.String("groups", "core", "the groups of cases to run in a browser, as a `regexp`")
	browsers = flag.String("browsers", "chromium,firefox", "a `list` of chromium, firefox and webkit")
)

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the tests again and starts a browser")
	}
	match, err := regexp.Compile("^(" + *groups + ")[^/]*/")
	rt.Must(t, err)
	names, err := conformance.Names(testdata(t, "cases"), match)
	rt.Must(t, err)
	if len(names) == 0 {
		t.Fatalf("no group matches %q", *groups)
	}
	for name := range strings.SplitSeq(*browsers, ",") {
		browser := browsertest.Browser(name)
		for _, backend := range []string{"gl", "gpu"} {
			if browser != browsertest.WebKit || backend == "gl" {
				t.Run(name+"/"+backend, func(t *testing.T) { runCases(t, browser, backend, names) })
			}
		}
	}
}

func runCases(t *testing.T, browser browsertest.Browser, backend string, names []string) {
	result := browsertest.Pass(t, browsertest.Config{
		Browser: browser, Test: true, WebGPU: backend == "gpu", Timeout: 30 * time.Minute,
		Args: []string{"-test.v", "-test.run", "^TestEveryCaseMatchesPixiJS$/^" + backend + "$/./^(" + *groups + ")"},
	})
	for _, name := range names {
		passes := strings.Count(result.Output, "/"+name+" (")
		if passes != 2 {
			t.Errorf("%s ran %d times, want once with the atlas and once without", name, passes)
		}
	}
	t.Logf("%d cases", len(names))
}
