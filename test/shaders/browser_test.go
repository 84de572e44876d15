//go:build !js

package shaders_test

import (
	"encoding/base64"
	"flag"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

var inBrowser = flag.String("in-browser", "Language|Params|Pictures|Clock|Place|TheMost", "the tests to run in a browser, as a `regexp`")

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the tests again and starts browsers")
	}
	want := openGLPictures(t)
	names := strings.Join(slices.Collect(maps.Keys(want)), ",")
	for _, c := range []struct {
		browser browsertest.Browser
		backend string
	}{{browsertest.Firefox, "gpu"}, {browsertest.Chromium, "gl"}, {browsertest.Chromium, "gpu"}} {
		t.Run(string(c.browser)+"/"+c.backend, func(t *testing.T) {
			result := browsertest.Pass(t, browsertest.Config{
				Browser: c.browser, Test: true, WebGPU: c.backend == "gpu", Dirs: map[string]string{"pictures": *pictures},
				Args: []string{"-test.run", "(" + *inBrowser + ")/^" + c.backend + "$", "-print", names},
			})
			found := regexp.MustCompile(`picture (\S+) (\S+)`).FindAllStringSubmatch(result.Output, -1)
			if len(found) != len(want) {
				t.Fatalf("%d pictures, want %d", len(found), len(want))
			}
			for _, match := range found {
				got, err := base64.StdEncoding.DecodeString(match[2])
				rt.Must(t, err)
				comparePictures(t, match[1], got, want[match[1]].Pix)
				// Chromium has a driver of its own, so its WebGPU is held to its WebGL: a shader that
				// differs only by the driver then fails there, and not as a fault of its WGSL.
				if c.backend == "gl" {
					want[match[1]].Pix = got
				}
			}
		})
	}
}
