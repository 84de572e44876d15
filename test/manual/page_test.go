// Package manual_test checks that what the README and the manual say is so: their samples compile,
// their links lead somewhere, their first programs run, and the packages are layered as described.
package manual_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	module = "github.com/warren2d/warren"
	root   = "../.."
)

// page is a Markdown file.
type page struct {
	name    string   // from the root of the checkout
	prose   []string // every line, with those of fenced blocks left empty
	samples []sample
}

// sample is a block of Go.
type sample struct {
	page string
	line int
	code string
}

func parsePage(name, text string) page {
	p := page{name: name}
	var fenced, isGo bool
	for line := range strings.Lines(text) {
		language, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence:
			fenced = !fenced
			isGo = fenced && language == "go"
			if isGo {
				p.samples = append(p.samples, sample{page: name, line: len(p.prose) + 2})
			}
		case isGo:
			p.samples[len(p.samples)-1].code += line
		}
		if fenced || isFence {
			line = ""
		}
		p.prose = append(p.prose, strings.TrimRight(line, "\r\n"))
	}
	return p
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	must(t, err)
	return parsePage(name, string(text))
}

func readPages(t *testing.T) []page {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(root, "docs"))
	must(t, err)
	pages := []page{readPage(t, "README.md")}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".md") {
			pages = append(pages, readPage(t, "docs/"+entry.Name()))
		}
	}
	return pages
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs a command in a directory and returns what it prints.
func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}
