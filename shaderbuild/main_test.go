package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/warren2d/warren/internal/wgpu"
	"github.com/warren2d/warren/shaderbuild/internal/compile"
	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
)

// asCommand, in the environment, makes the test program be shaderbuild.
const asCommand = "SHADERBUILD_TEST_COMMAND"

var (
	must         = tooltest.Must
	builtInCache string
	fillCache    sync.Once
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" || len(os.Args) > 1 && os.Args[1] == compile.WGSLCommand {
		main()
		return
	}
	var err error
	if builtInCache, err = os.MkdirTemp("", "shaderbuild-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(builtInCache)
	m.Run()
}

// start runs shaderbuild. Leading arguments such as "PATH=..." go to its environment.
func start(t testing.TB, args ...string) *tooltest.Process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	env := append(os.Environ(), asCommand+"=1", redisVariable+"=")
	for len(args) > 0 && regexp.MustCompile(`^[A-Z_]+=`).MatchString(args[0]) {
		env, args = append(env, args[0]), args[1:]
	}
	cmd := exec.Command(self, args...)
	cmd.Env = env
	return tooltest.Start(t, cmd)
}

func needCompilers(t testing.TB) {
	t.Helper()
	tooltest.Path(t, "glslangValidator")
	_, err := wgpu.Version()
	tooltest.Need(t, err)
}

// newCache returns a cache that has Warren's own shaders, so that a test compiles only its own.
func newCache(t testing.TB) string {
	t.Helper()
	needCompilers(t)
	fillCache.Do(func() { start(t, "-cache", builtInCache).Exit(t, 0) })
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(builtInCache)))
	return dir
}

const (
	goodGLSL = "/* A comment\n   of two lines. */\nstruct Params {\n    float gain;\n};\nvec4 shade(Fragment f) {\n    return sampleTexture(f.uv) * params.gain;\n}\n"
	goodWGSL = "// A comment.\nstruct Params {\n    gain: f32,\n}\nfn shade(f: Fragment) -> vec4f {\n    return sampleTexture(f.uv) * params.gain;\n}\n"
)

func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

// game returns a folder of different shaders, 12 jobs each. The first has a mistake in its WGSL, which only a job finds.
func game(t testing.TB, shaders int) string {
	files := map[string]string{}
	for i := range shaders {
		gain := fmt.Sprintf("params.gain * %d.0", i)
		files[fmt.Sprintf("s%d.glsl", i)] = strings.Replace(goodGLSL, "params.gain", gain, 1)
		if i == 0 {
			gain = "missing"
		}
		files[fmt.Sprintf("s%d.wgsl", i)] = strings.Replace(goodWGSL, "params.gain", gain, 1)
	}
	return folder(t, files)
}

func readTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func sameTree(t testing.TB, got, want string) {
	t.Helper()
	if a, b := readTree(t, got), readTree(t, want); len(b) == 0 || !maps.Equal(a, b) {
		t.Errorf("the %d files differ from the %d wanted", len(a), len(b))
	}
}

// compiled reads from a build's last line who compiled how many jobs.
func compiled(t testing.TB, p *tooltest.Process) (here, byAgents int) {
	t.Helper()
	match := regexp.MustCompile(`(\d+) compiled here, (\d+) by agents`).FindStringSubmatch(p.Err.String())
	if match == nil {
		t.Fatalf("no summary in:\n%s", &p.Err)
	}
	here, _ = strconv.Atoi(match[1])
	byAgents, _ = strconv.Atoi(match[2])
	return here, byAgents
}

func wantText(t testing.TB, got fmt.Stringer, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got.String(), want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
