// Package conformance_test compares the frames of the conformance cases with those that PixiJS draws.
package conformance_test

import (
	"embed"
	"fmt"
	"image"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/conformance"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

// The files are embedded so that the same test runs in a browser.
//
//go:embed testdata
var files embed.FS

func testdata(t *testing.T, folder string) fs.FS {
	t.Helper()
	sub, err := fs.Sub(files, "testdata/"+folder)
	rt.Must(t, err)
	return sub
}

func TestEveryCaseMatchesPixiJS(t *testing.T) {
	cases := testdata(t, "cases")
	names, err := conformance.Names(cases, regexp.MustCompile(""))
	rt.Must(t, err)
	expected, err := conformance.LoadExpected(testdata(t, "expected"))
	rt.Must(t, err)
	if len(names) != len(expected.Cases) {
		t.Fatalf("%d cases, and draw counts for %d", len(names), len(expected.Cases))
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		b.Open(t, warren.Options{}) // skips or fails if the back end is missing
		for _, atlas := range []bool{true, false} {
			t.Run(fmt.Sprint("atlas=", atlas), func(t *testing.T) {
				runner := conformance.Runner{Open: b, Assets: testdata(t, "assets"), NoAtlas: !atlas}
				defer func() { rt.Must(t, runner.Close()) }()
				ours, theirs := 0, 0
				for _, name := range names {
					t.Run(name, func(t *testing.T) {
						c, err := conformance.Load(cases, name)
						rt.Must(t, err)
						frames, err := runner.Run(c)
						rt.Must(t, err)
						rt.Must(t, expected.Check(name, frames))
						for i, frame := range frames {
							if strings.HasPrefix(name, "content/") {
								ours, theirs = ours+frame.DrawCalls, theirs+expected.Cases[name][i]
							}
						}
					})
				}
				t.Logf("content takes %d draws, and PixiJS %d", ours, theirs)
				if atlas && 3*ours > 2*theirs {
					t.Error("that is not a third fewer")
				}
			})
		}
	})
}

func TestCheckRefusesWhatDiffers(t *testing.T) {
	expected, err := conformance.LoadExpected(testdata(t, "expected"))
	rt.Must(t, err)
	for words, frames := range map[string][]conformance.Frame{
		"has 0 frames": nil,
		"the size is":  {{Image: image.NewRGBA(image.Rect(0, 0, 4, 4))}},
		"is off":       {{Image: image.NewRGBA(image.Rect(0, 0, 128, 128))}},
		"9 draw calls": {{Image: image.NewRGBA(image.Rect(0, 0, 128, 128)), DrawCalls: 9}},
	} {
		if err := expected.Check("core/position", frames); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the error is %v, want one that says %q", err, words)
		}
	}
}
