//go:build linux

package manual_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withoutTests copies the engine's own Go files, and returns the folder.
func withoutTests(t *testing.T, warren string) string {
	dir := t.TempDir()
	names := strings.Split(run(t, warren, "git", "ls-files", "--cached", "--others", "--exclude-standard", "*.go", "go.mod", "go.sum", ":!*_test.go", ":!test"), "\n")
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(warren, name))
		if os.IsNotExist(err) {
			continue // deleted, and not yet committed
		}
		must(t, err)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), text, 0o644))
	}
	return dir
}

// go mod tidy also records what the tests of a game's imports need, so those of warren, app and scene must
// not import text or assets.
func TestAGamesSumsGainNothingFromTests(t *testing.T) {
	warren := checkout(t)
	run(t, warren, "go", "mod", "download")
	sums := func(warren string) []string {
		dir := t.TempDir()
		newModule(t, dir, programs(t, "README.md")[0], warren)
		run(t, dir, "go", "mod", "tidy")
		text, err := os.ReadFile(filepath.Join(dir, "go.sum"))
		must(t, err)
		return strings.Split(string(text), "\n")
	}
	got, want := sums(warren), sums(withoutTests(t, warren))
	if len(want) < 2 {
		t.Fatalf("the first program's go.sum is only %q", want)
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("only tests put this in the first program's go.sum: %s", line)
		}
	}
}

func TestTheEngineRequiresNothingForTestsAlone(t *testing.T) {
	packages := slices.DeleteFunc(strings.Fields(run(t, root, "go", "list", "./...")), func(p string) bool {
		return within(p, module+"/internal/testkit")
	})
	used := strings.Fields(run(t, root, "go", append([]string{"list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}"}, packages...)...))
	for _, required := range strings.Fields(run(t, root, "go", "list", "-m", "-f", "{{if not .Indirect}}{{.Path}}{{end}}", "all")) {
		if !slices.Contains(used, required) {
			t.Errorf("go.mod requires %s, which only tests use: they belong in test/", required)
		}
	}
}
