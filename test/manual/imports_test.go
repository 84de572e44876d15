package manual_test

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func within(p, tree string) bool { return p == tree || strings.HasPrefix(p, tree+"/") }

func TestGamesLinkOnlyWhatTheyUse(t *testing.T) {
	for program, unwanted := range map[string][]string{
		"./examples/hello": {
			module + "/text", module + "/assets", module + "/filters", "github.com/go-text", "github.com/klauspost",
			"golang.org/x/text", "golang.org/x/image", "image/jpeg", "image/gif", "encoding/xml", "net/http",
		},
		"./examples/swarm": { // it has bitmap text, which takes only Unicode's rules from go-text
			"github.com/go-text/typesetting/harfbuzz", "github.com/go-text/typesetting/font",
			"golang.org/x/image/webp", "image/jpeg", "image/gif", "net/http",
		},
	} {
		linked := strings.Fields(run(t, root, "go", "list", "-deps", program))
		if !slices.Contains(linked, module+"/scene") {
			t.Fatalf("%s links only %q", program, linked)
		}
		for _, p := range linked {
			if slices.ContainsFunc(unwanted, func(tree string) bool { return within(p, tree) }) {
				t.Errorf("%s links %s", program, p)
			}
		}
	}
}

// layers gives the row, from the top, of each package that the architecture's table names.
type layers map[string]int

// readLayers reads the names in the table's first column. A name stands for its subpackages too, with or
// without "/" or "/..." after it, unless they have rows of their own.
func readLayers(t *testing.T, architecture page) layers {
	lines, rows := architecture.prose, layers{}
	header := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "| Package |") })
	if header < 0 {
		t.Fatal("docs/architecture.md has no table of packages")
	}
	for row, line := range lines[header+2:] {
		if !strings.HasPrefix(line, "|") {
			break
		}
		for _, name := range codeSpan.FindAllString(strings.Split(line, "|")[1], -1) {
			rows[strings.TrimRight(strings.Trim(name, "`"), "/.*")] = row
		}
	}
	return rows
}

// row returns the row of a package, or else of the nearest folder above it that has one.
func (l layers) row(p string) (row int, listed bool) {
	for ; p != "." && !listed; p = path.Dir(p) {
		row, listed = l[p]
	}
	return row, listed
}

// ownName returns the table's name for one of Warren's packages.
func ownName(p string) string {
	if p == module {
		return "warren"
	}
	return strings.TrimPrefix(p, module+"/")
}

// Indirect imports count, so an internal package that the table leaves out is no way round it.
func TestImportsPointDown(t *testing.T) {
	rows := readLayers(t, readPage(t, "docs/architecture.md"))
	for name := range rows {
		if _, err := os.Stat(filepath.Join(root, name)); err != nil && name != "warren" {
			t.Errorf("the table names %s, which is no folder", name)
		}
	}
	for _, target := range []struct{ os, arch string }{{"linux", "amd64"}, {"js", "wasm"}} {
		t.Setenv("GOOS", target.os)
		t.Setenv("GOARCH", target.arch)
		for line := range strings.Lines(run(t, root, "go", "list", "-e", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")) {
			packages := strings.Fields(line)
			from := ownName(packages[0])
			row, listed := rows.row(from)
			if !listed && !within(from, "internal") {
				t.Errorf("%s is not in the table", from)
			}
			for _, p := range packages[1:] {
				if above, found := rows.row(ownName(p)); listed && found && within(p, module) && above < row {
					t.Errorf("on %s, %s depends on %s, which is above it", target.os, from, ownName(p))
				}
			}
		}
	}
}

func TestSubpackagesFallUnderTheirParentsRow(t *testing.T) {
	const table = "| Package | Job |\n|---|---|\n| `a/`, `b/...` | `c` |\n| `a/low` | |\nText, and `d` |\n"
	rows := readLayers(t, parsePage("table.md", table))
	for p, want := range map[string]int{"a": 0, "a/x/y": 0, "b/x": 0, "a/low": 1, "a/low/x": 1, "a/lower": 0, "ab": -1, "c": -1, "d": -1} {
		row, listed := rows.row(p)
		if listed != (want >= 0) || listed && row != want {
			t.Errorf("%s is in row %d (listed: %v), want %d", p, row, listed, want)
		}
	}
}

func TestExamplesUseOnlyThePublicAPI(t *testing.T) {
	for line := range strings.Lines(run(t, root, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./examples/...")) {
		packages := strings.Fields(line)
		for _, p := range packages[1:] {
			if strings.Contains(p, "/internal/") && !within(p, module+"/examples") {
				t.Errorf("%s imports %s", packages[0], p)
			}
		}
	}
}
