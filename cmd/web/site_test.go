package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

func read(t *testing.T, elem ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	rt.Must(t, err)
	return string(data)
}

func write(t *testing.T, text string, elem ...string) {
	t.Helper()
	name := filepath.Join(elem...)
	rt.Must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	rt.Must(t, os.WriteFile(name, []byte(text), 0o666))
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want one that says %q", err, words)
	}
}

// newGame makes a module with a program in it the working directory.
func newGame(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "module pong\n", "go.mod")
	write(t, "package main // my secret\n\nfunc main() {}\n", "main.go")
}

func TestAPublishersFilesAreKept(t *testing.T) {
	newGame(t)
	var log strings.Builder
	s := site{out: "site", log: &log}
	write(t, "my home page", "site/index.html")
	rt.Must(t, s.build([]string{"."}))
	write(t, "my edit", "site/pong/index.html")
	before := read(t, "site/pong/main.wasm")
	write(t, "package main\n\nfunc main() { println(2) }\n", "main.go")
	rt.Must(t, s.build([]string{"."}))
	rt.Must(t, s.build([]string{"."}))

	if read(t, "site/index.html") != "my home page" || read(t, "site/pong/index.html") != "my edit" {
		t.Error("a page was replaced")
	}
	if read(t, "site/pong/main.wasm") == before {
		t.Error("the program was not replaced")
	}
	if !strings.Contains(log.String(), "Keeping your "+filepath.Join("site", "pong", "index.html")) {
		t.Errorf("the log is silent on the page:\n%s", &log)
	}
}

func TestAPageOfOnesOwn(t *testing.T) {
	newGame(t)
	s := site{out: "site", page: "mine.html", log: io.Discard}
	wantError(t, s.build([]string{"."}), "mine.html")
	for _, page := range []string{"first {{.}}", "second"} {
		write(t, page, "mine.html")
		rt.Must(t, s.build([]string{"."}))
		if read(t, "site/pong/index.html") != page {
			t.Errorf("the page is not %q", page)
		}
	}
}

func TestSourceIsPublishedOnlyWhileAskedFor(t *testing.T) {
	newGame(t)
	for _, c := range []struct {
		settings  string
		published bool
	}{{"{}", false}, {"\uFEFF{\"source\": true}\r\n", true}, {`{"source": false}`, false}} {
		write(t, c.settings, "web.json")
		rt.Must(t, site{out: "site", log: io.Discard}.build([]string{"."}))
		page, _ := os.ReadFile("site/pong/source.html")
		if strings.Contains(string(page), "my secret") != c.published {
			t.Errorf("with %s, source.html is %q", c.settings, page)
		}
	}
}

func TestMistakesInSettings(t *testing.T) {
	name := filepath.Join(t.TempDir(), "web.json")
	for text, want := range map[string]string{`{"flag": ["n"]}`: `unknown field "flag"`, `{"flags": "n"}`: "flags", `{`: "web.json"} {
		write(t, text, name)
		_, err := readSettings(name)
		wantError(t, err, want)
	}
}

func TestWhatIsInTheWay(t *testing.T) {
	build := func(version string) files {
		return files{"main.wasm": {[]byte(version), true}, "index.html": {[]byte(version), false}}
	}
	t.Run("someone's program stops the build before anything is written", func(t *testing.T) {
		out := t.TempDir()
		write(t, "theirs", out, "main.wasm")
		wantError(t, writeFolder(out, build("1"), io.Discard), "main.wasm was not written by this command")
		entries, err := os.ReadDir(out)
		if err != nil || len(entries) != 1 || read(t, out, "main.wasm") != "theirs" {
			t.Errorf("the folder has %v, %v", entries, err)
		}
	})
	t.Run("a file that happens to be the same stays theirs", func(t *testing.T) {
		out := t.TempDir()
		write(t, "1", out, "index.html")
		rt.Must(t, writeFolder(out, build("1"), io.Discard))
		rt.Must(t, writeFolder(out, build("2"), io.Discard))
		if read(t, out, "index.html") != "1" {
			t.Error("it was replaced")
		}
	})
	t.Run("an edited file that is no longer wanted stays", func(t *testing.T) {
		out := t.TempDir()
		rt.Must(t, writeFolder(out, build("1"), io.Discard))
		write(t, "edited", out, "index.html")
		rt.Must(t, writeFolder(out, files{}, io.Discard))
		read(t, out, "index.html")
	})
	t.Run("a link is not followed", func(t *testing.T) {
		out := t.TempDir()
		rt.Must(t, os.Symlink("elsewhere", filepath.Join(out, "index.html")))
		rt.Must(t, writeFolder(out, build("1"), io.Discard))
		_, err := os.Stat(filepath.Join(out, "index.html"))
		if err == nil {
			t.Error("the link was replaced, or written through")
		}
	})
	t.Run("a damaged ledger is named", func(t *testing.T) {
		out := t.TempDir()
		write(t, "<<<<<<<", out, ledgerName)
		wantError(t, writeFolder(out, build("1"), io.Discard), ledgerName)
	})
}

func TestTextStaysText(t *testing.T) {
	const words = "</title><script>& more"
	p := program{goPackage{ImportPath: "games/pong"}, settings{
		Title: words, About: words, Section: words, Controls: []control{{words, words}}, Flags: []string{words},
	}}
	gallery, err := galleryFiles([]program{p})
	rt.Must(t, err)
	own, err := pageFiles(p, "")
	rt.Must(t, err)
	for _, page := range []string{string(gallery["index.html"].data), string(own["index.html"].data)} {
		if strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;&amp; more") {
			t.Errorf("the text is not escaped:\n%s", page)
		}
	}
}

func TestOnlyProgramsAreBuilt(t *testing.T) {
	for pattern, want := range map[string]string{"../../geom": "no main package", "./missing": "missing"} {
		wantError(t, site{out: t.TempDir(), log: io.Discard}.build([]string{pattern}), want)
	}
}
