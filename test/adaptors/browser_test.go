//go:build !js

// Package adaptors_test runs the back ends where their own packages' tests cannot: in a browser and a window.
package adaptors_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/warren2d/warren/test/browsertest"
)

var browsers = flag.String("browsers", "chromium,firefox", "a `list` of chromium, firefox and webkit")

// suite is some of a package's tests, as a -run pattern, and those of them that must be seen to pass.
type suite struct {
	pkg, run string
	passes   []string
}

// inBrowsers runs all in Chromium, and some in the others.
func inBrowsers(t *testing.T, webGPU bool, all, some suite) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	for name := range strings.SplitSeq(*browsers, ",") {
		browser, s := browsertest.Browser(name), some
		if browser == browsertest.Chromium {
			s = all
		}
		if browser == browsertest.WebKit && webGPU {
			continue // it has none
		}
		t.Run(name, func(t *testing.T) {
			result := browsertest.Pass(t, browsertest.Config{
				Browser: browser, Package: s.pkg, Test: true, WebGPU: webGPU, Args: []string{"-test.v", "-test.run=" + s.run},
			})
			for _, test := range s.passes {
				if !strings.Contains(result.Output, "--- PASS: "+test+" ") {
					t.Errorf("%s did not run:\n%s", test, result.Output)
				}
			}
		})
	}
}

func contract(pkg string) suite {
	return suite{pkg, "^TestContract$/(Formats|Discard)", []string{"TestContract/Formats", "TestContract/Discard"}}
}

func TestWebGLInABrowser(t *testing.T) {
	const pkg = "../../adaptor/gl"
	inBrowsers(t, false, suite{pkg, "^Test", []string{"TestContract", "TestCanvas"}}, contract(pkg))
}

func TestWebGPUInABrowser(t *testing.T) {
	const pkg = "../../adaptor/gpu"
	inBrowsers(t, true, suite{pkg, "^Test", []string{"TestContract", "TestPresentingToACanvas"}}, contract(pkg))
}

func TestWhatABrowserIsAsked(t *testing.T) {
	for _, api := range []string{"WebGL", "WebGPU"} {
		s := suite{"./page", "^Test" + api, []string{"Test" + api + "DiscardsSamplesAndStencil"}}
		t.Run(api, func(t *testing.T) { inBrowsers(t, api == "WebGPU", s, s) })
	}
}

func TestCompressedTexturesInABrowser(t *testing.T) {
	for _, backend := range []string{"gl", "gpu"} {
		s := suite{"../../assets/compressed", "^TestDrawing$/^" + backend + "$", []string{"TestDrawing/" + backend + "/BC7"}}
		t.Run(backend, func(t *testing.T) { inBrowsers(t, backend == "gpu", s, s) })
	}
}
