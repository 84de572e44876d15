//go:build !js

// Package adaptors_test runs the back ends where their own packages' tests cannot: in a browser and a window.
package adaptors_test

import (
	"strings"
	"testing"

	"github.com/warren2d/warren/test/browsertest"
)

func TestWebGLInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	result := browsertest.Pass(t, browsertest.Config{Package: "../../adaptor/gl", Test: true, Args: []string{"-test.v", "-test.run=^Test"}})
	for _, test := range []string{"TestContract", "TestCanvas"} {
		if !strings.Contains(result.Output, "--- PASS: "+test+" ") {
			t.Errorf("%s did not run:\n%s", test, result.Output)
		}
	}
}

func TestWebGPUInABrowser(t *testing.T) {
	result := browsertest.Pass(t, browsertest.Config{
		Package: "../../adaptor/gpu", Test: true, WebGPU: true, Args: []string{"-test.v", "-test.run=^Test"},
	})
	for _, name := range []string{"TestContract", "TestPresentingToACanvas"} {
		if !strings.Contains(result.Output, "--- PASS: "+name) {
			t.Errorf("%s did not run:\n%s", name, result.Output)
		}
	}
}
