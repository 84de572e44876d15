//go:build !js

// Package lights_test runs package lights' tests of pictures in browsers.
package lights_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/warren2d/warren/test/browsertest"
)

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the tests again and starts browsers")
	}
	tests := []string{"StatedAmounts", "NormalsFollow", "DepthLength", "ManyLights"}
	for _, c := range []struct {
		browser browsertest.Browser
		backend string
	}{{browsertest.Chromium, "gl"}, {browsertest.Chromium, "gpu"}, {browsertest.Firefox, "gl"}} {
		t.Run(string(c.browser)+"/"+c.backend, func(t *testing.T) {
			result := browsertest.Pass(t, browsertest.Config{
				Browser: c.browser, Package: "../../lights", Test: true, WebGPU: c.backend == "gpu",
				Args: []string{"-test.v", "-test.run", "(" + strings.Join(tests, "|") + ")/^" + c.backend + "$"},
			})
			for _, test := range tests {
				if !regexp.MustCompile(`PASS: \w*` + test + `\w*/` + c.backend).MatchString(result.Output) {
					t.Errorf("%s did not pass on this back end", test)
				}
			}
		})
	}
}
