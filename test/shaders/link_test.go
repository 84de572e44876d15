//go:build !js

package shaders_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const compiler = "github.com/warren2d/warren/internal/glsl."

func TestOnlyAGameWithAShaderLinksTheCompiler(t *testing.T) {
	for _, c := range []struct {
		program, tags string
		want          bool
	}{{"../../examples/hello", "", false}, {"testdata/filtered", "", false}, {"testdata/filtered", "own", true}} {
		// The linker lists each symbol that it keeps, after the one that needs it.
		build := exec.Command("go", "build", "-tags", c.tags, "-ldflags=-dumpdep", "-o", filepath.Join(t.TempDir(), "game.wasm"), ".")
		build.Dir = c.program
		build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		out, err := build.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %.2000s", err, out)
		}
		var kept []string
		for line := range strings.Lines(string(out)) {
			// Two dots mark data, which may be one copy for all the packages that have the same bytes.
			if strings.HasPrefix(line, compiler) && !strings.HasPrefix(line, compiler+".") {
				kept = append(kept, line)
			}
		}
		if (len(kept) > 0) != c.want {
			t.Errorf("%s links %d of the compiler's symbols: %q", c.program, len(kept), kept[:min(len(kept), 5)])
		}
	}
}
