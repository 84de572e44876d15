package compile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/wgpu"
	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
	"github.com/warren2d/warren/shaders"
)

func runGLSL(t *testing.T, d adaptor.Dialect, timeout time.Duration, sources ...string) []Result {
	t.Helper()
	tools := Toolbox{Timeout: timeout}
	toolchain, err := tools.Find(t.Context(), Glslang)
	tooltest.Need(t, err)
	batch := Batch{Toolchain: toolchain}
	for _, source := range sources {
		header := "#version 410 core\n"
		if d == adaptor.GLSLES300 {
			header = "#version 300 es\nprecision highp float;\n"
		}
		batch.Jobs = append(batch.Jobs, Job{Vertex: []byte(header + mainOnly), Fragment: []byte(header + source), Slots: 1})
	}
	results, err := tools.Run(t.Context(), batch)
	tooltest.Must(t, err)
	return results
}

const mainOnly = "void main() {}\n"

func TestIncludeReadsNoFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "private.h")
	tooltest.Must(t, os.WriteFile(file, []byte("#error private words\n"), 0o600))
	const enable = "#extension GL_GOOGLE_include_directive : require\n"
	rest := ` "` + filepath.Join(strings.Repeat("../", 16), file) + "\"\n" + mainOnly
	results := runGLSL(t, adaptor.GLSLES300, time.Minute,
		enable+"#include"+rest,
		strings.Replace(enable+"#include", "include", "inc\\\nlude", 2)+rest,
		"float include = 1.0;\n"+mainOnly)
	for _, r := range results[:2] {
		if r.ExitCode == 0 || strings.Contains(r.Output, "private words") || !strings.Contains(r.Output, "Could not process include") {
			t.Errorf("got %+v, want the directive rejected", r)
		}
	}
	if results[2].ExitCode != 0 {
		t.Errorf("a variable named include: %+v", results[2])
	}
}

func TestGLSLIsLinked(t *testing.T) {
	for _, d := range []adaptor.Dialect{adaptor.GLSL410, adaptor.GLSLES300} {
		r := runGLSL(t, d, time.Minute, "void absent();\nvoid main() { absent(); }")[0]
		if r.ExitCode != glslangLinkFailed || !strings.Contains(r.Output, "absent") {
			t.Errorf("%v: got %+v", d, r)
		}
	}
}

func TestModuleWithoutPipeline(t *testing.T) {
	_, err := wgpu.Version()
	tooltest.Need(t, err)
	desc, err := (*shading.Program)(nil).Expand(adaptor.WGSL, shaders.Variant{Slots: shading.MaxSlots})
	tooltest.Must(t, err)
	tooltest.Must(t, compileModule(desc))
	desc.Module += "fn wrong() -> f32 { return vec2f(); }"
	if _, ok := errors.AsType[*adaptor.CompileError](compileModule(desc)); !ok {
		t.Error("no complaint about a wrong type")
	}
}

func TestMisbehavingCompiler(t *testing.T) {
	for script, want := range map[string]string{
		"exec sleep 60":                 "time limit",
		"kill -SEGV $$":                 "glslang failed",
		"yes | head -c 1000000; exit 1": "y\ny\n",
	} {
		t.Run(want, func(t *testing.T) {
			t.Setenv("PATH", tooltest.WrapGlslang(t, script))
			timeout := time.Minute
			if want == "time limit" {
				timeout = 100 * time.Millisecond
			}
			if r := runGLSL(t, adaptor.GLSL410, timeout, mainOnly)[0]; r.ExitCode != NoVerdict || !strings.Contains(r.Output, want) || len(r.Output) > MaxOutputBytes {
				t.Errorf("exit code %d, %d bytes: %.200s", r.ExitCode, len(r.Output), r.Output)
			}
		})
	}
}

func TestKeyCoversEveryInput(t *testing.T) {
	a, toolchain := []byte("a"), Toolchain{Glslang, "1"}
	keys := map[string]bool{Job{}.Key(Toolchain{Glslang, "2"}): true, Job{}.Key(Toolchain{WGPU, "1"}): true}
	for _, job := range []Job{{}, {Label: "is no input"}, {Vertex: a}, {Fragment: a}, {Module: a}, {Slots: 1}} {
		keys[job.Key(toolchain)] = true
	}
	if len(keys) != 7 {
		t.Errorf("%d different keys, want 7", len(keys))
	}
}

// JSON would change anything else on its way from an agent.
func TestOutputIsValidText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		padding := strings.Repeat("x", rapid.SampledFrom([]int{0, MaxOutputBytes - 1}).Draw(t, "padding"))
		text := Printable(padding + string(rapid.SliceOf(rapid.Byte()).Draw(t, "output")))
		if !utf8.ValidString(text) || len(text) > MaxOutputBytes || strings.ContainsAny(text, "\x00\x1b\r") {
			t.Fatalf("got %q", text[len(padding):])
		}
	})
}
