//go:build linux

package manual_test

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

func programs(t *testing.T, name string) []sample {
	t.Helper()
	whole := slices.DeleteFunc(readPage(t, name).samples, func(s sample) bool { return !packageClause.MatchString(s.code) })
	if len(whole) == 0 {
		t.Fatalf("%s has no whole program", name)
	}
	return whole
}

func checkout(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds a program and starts an X server")
	}
	dir, err := filepath.Abs(root)
	must(t, err)
	return dir
}

// newModule puts a program in a new module in dir, which uses the Warren in another directory.
// All else comes from the module cache.
func newModule(t *testing.T, dir string, program sample, warren string) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOWORK", "off")
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(program.code), 0o644))
	run(t, dir, "go", "mod", "init", "hello")
	run(t, dir, "go", "mod", "edit", "-replace", module+"="+warren, "-require", module+"@v0.0.0")
}

func buildOutside(t *testing.T, dir string, program sample, warren string) string {
	newModule(t, dir, program, warren)
	run(t, dir, "go", "build", "-mod=mod", ".")
	return filepath.Join(dir, "hello")
}

// fetchByGit commits the working tree to a new repository, and has the go command fetch Warren from
// there, into a module cache of the test's own. It returns where the module was unpacked.
func fetchByGit(t *testing.T) string {
	tree, repository, consumer := checkout(t), t.TempDir(), t.TempDir()
	config := filepath.Join(t.TempDir(), "gitconfig")
	must(t, os.WriteFile(config, []byte("[user]\nname = Test\nemail = test@example.com\n"), 0o644))
	t.Setenv("GIT_CONFIG_GLOBAL", config)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	for _, name := range []string{"GIT_DIR", "GIT_INDEX_FILE"} { // a hook has them point at the checkout
		t.Setenv(name, "")
		must(t, os.Unsetenv(name))
	}
	run(t, repository, "git", "init")
	run(t, repository, "git", "--work-tree", tree, "add", "--all")
	run(t, repository, "git", "commit", "--quiet", "--message", "Copy the working tree")
	run(t, repository, "git", "config", "--global", "url.file://"+repository+".insteadOf", "https://"+module)

	t.Setenv("GOPRIVATE", module)
	defer t.Setenv("GOMODCACHE", os.Getenv("GOMODCACHE"))
	t.Setenv("GOMODCACHE", t.TempDir())
	run(t, consumer, "go", "mod", "download", "-modcacherw", module+"@latest")
	return run(t, consumer, "go", "list", "-m", "-f", "{{.Dir}}", module+"@latest")
}

// find returns the box around the pixels of one colour.
func find(picture *image.RGBA, want color.RGBA) (box image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == want {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestTheFirstProgramRuns(t *testing.T) {
	for way, warren := range map[string]func(*testing.T) string{"replace": checkout, "git": fetchByGit} {
		t.Run(way, func(t *testing.T) {
			program := buildOutside(t, t.TempDir(), programs(t, "README.md")[0], warren(t))
			for _, backend := range []string{"gl", "gpu"} {
				t.Run(backend, func(t *testing.T) {
					t.Setenv("WARREN_BACKEND", backend)
					w := windowtest.NewDisplay(t, 800, 600).Start(program)
					w.Await("a turned, orange square in the middle", func() bool {
						box := find(w.Screenshot(), color.RGBA{0xff, 0x80, 0x40, 0xff})
						return box.Dx() > 220 && box.In(image.Rect(250, 150, 550, 450))
					})
				})
			}
		})
	}
}

func TestTheTutorialsCharacterWalks(t *testing.T) {
	warren, dir, steps := checkout(t), t.TempDir(), programs(t, "docs/tutorial.md")
	must(t, os.Mkdir(filepath.Join(dir, "art"), 0o755))
	for _, name := range []string{"sprites.json", "sprites.png"} {
		run(t, dir, "cp", filepath.Join(warren, "examples/swarm/art", name), "art")
	}
	w := windowtest.NewDisplay(t, 800, 600).Start(buildOutside(t, dir, steps[len(steps)-1], warren))
	robe := func() image.Rectangle { return find(w.Screenshot(), color.RGBA{0xe8, 0x45, 0x3c, 0xff}) }
	var start image.Rectangle
	w.Await("the wizard", func() bool { start = robe(); return !start.Empty() })
	w.Await("its animation", func() bool { now := robe(); return !now.Empty() && now.Max.Y != start.Max.Y })
	w.KeyDown("Right")
	w.Await("a walk to the right", func() bool { return robe().Min.X > start.Max.X })
	w.Key("Escape")
	w.Wait()
}
