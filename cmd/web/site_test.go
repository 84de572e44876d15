package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

func TestTheGalleryEscapesText(t *testing.T) {
	out := t.TempDir()
	rt.Must(t, writePages(out, []program{{ImportPath: "games/pong", Doc: "Pong <script>& more"}}))
	page, err := os.ReadFile(filepath.Join(out, "index.html"))
	rt.Must(t, err)
	for _, want := range []string{"Pong &lt;script&gt;&amp; more", `href="./pong/"`} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the gallery lacks %s:\n%s", want, page)
		}
	}
}

func TestOnlyProgramsAreBuilt(t *testing.T) {
	for pattern, want := range map[string]string{"../../geom": "no main package", "./missing": "missing"} {
		if err := run(t.TempDir(), false, "", []string{pattern}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error that says %q", pattern, err, want)
		}
	}
}
