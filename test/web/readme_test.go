//go:build !js

package web_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

// sampleFrom returns the first block of code in a language from a page of the manual.
func sampleFrom(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("../..", page))
	rt.Must(t, err)
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(string(text))[1]
}

// The program is published from a module of its own, by the command in the manual.
func TestTheFirstProgramFitsAnyWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a site and starts a browser")
	}
	warren, err := filepath.Abs("../..")
	rt.Must(t, err)
	module := t.TempDir()
	rt.Must(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(sampleFrom(t, "README.md", "go")), 0o666))
	for _, args := range [][]string{
		{"mod", "init", "hello"},
		{"mod", "edit", "-replace", "github.com/warren2d/warren=" + warren, "-require", "github.com/warren2d/warren@v0.0.0"},
		{"list", "-mod=mod", "-deps", "."}, // fills go.sum, as go mod tidy would with a network
		{"run", "github.com/warren2d/warren/cmd/web", "-out", "site", "."},
	} {
		command := exec.Command("go", args...)
		command.Dir = module
		command.Env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
		log, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, log)
		}
	}
	v := visit(t, filepath.Join(module, "site"), browsertest.Config{})
	v.play(t, "/hello/")
	for _, window := range []image.Point{desktop, portrait, landscape} {
		v.resize(window)
		rt.Must(t, centred(v.Screenshot(), image.Rectangle{Max: window}))
	}
}
