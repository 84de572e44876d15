package main

import (
	"debug/elf"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/warren2d/warren/internal/testkit/need"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

// runAlone runs the program in an empty folder, with no display, path or home, and returns its report.
func runAlone(t *testing.T, program, setting string, args ...string) (r report, markdown string, status error) {
	t.Helper()
	process := exec.Command(program, append(args, "-quick")...)
	process.Dir = t.TempDir()
	temporary := t.TempDir()
	process.Env = []string{"TMPDIR=" + temporary, setting}
	output, status := process.CombinedOutput()
	data, err := os.ReadFile(filepath.Join(process.Dir, jsonName))
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	rt.Must(t, json.Unmarshal(data, &r))
	data, err = os.ReadFile(filepath.Join(process.Dir, markdownName))
	rt.Must(t, err)
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("it leaves %v behind", left)
	}
	return r, string(data), status
}

// badLibrary returns a setting that makes the back end gpu run a C statement as it loads.
func badLibrary(t *testing.T, statement string) string {
	library := filepath.Join(t.TempDir(), "bad.so")
	compiler := exec.Command(need.Program(t, "cc"), "-shared", "-fPIC", "-o", library, "-x", "c", "-")
	compiler.Stdin = strings.NewReader("#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) void load(void) {" + statement + "}")
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return "WARREN_WGPU=" + library
}

func checkMeasured(t *testing.T, b backendReport, markdown string) {
	t.Helper()
	if b.Driver.Device == "" || !strings.Contains(markdown, escape(b.Driver.Version)) {
		t.Fatalf("%s: the driver is %+v", b.Backend, b.Driver)
	}
	if core := b.Conformance[0]; core.Passed != 5 || core.Cases != 5 {
		t.Errorf("%s: conformance is %+v", b.Backend, core)
	}
	for _, w := range b.Workloads {
		if w.Frames == 0 || w.DrawCalls == 0 || w.NoGPUTime != "" || !strings.Contains(markdown, "| "+w.Workload+" | 20 of ") {
			t.Errorf("%s: %+v", b.Backend, w)
		}
	}
	// Each edit must really upload what it is named for.
	uploads := b.Uploads.Uploads
	for i, least := range []int{0, 32 * uploadSprites, 32 * uploadSprites / 100, 24, 0, 4 * 64 * 64, 4 * uploadTexture * uploadTexture} {
		if uploads[i].Bytes < uploads[0].Bytes+least {
			t.Errorf("%s: %+v", b.Backend, uploads[i])
		}
	}
	if b.Sprites.Held+b.Sprites.Missed != firstSprites {
		t.Errorf("%s: sprites are %+v", b.Backend, b.Sprites)
	}
}

func TestTheProgram(t *testing.T) {
	program := filepath.Join(t.TempDir(), "hardware")
	pack := exec.Command("go", "run", "./cmd/hardware/pack", program)
	pack.Dir = "../.."
	if output, err := pack.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	t.Run("links only the C library", func(t *testing.T) {
		file, err := elf.Open(program)
		rt.Must(t, err)
		defer file.Close()
		libraries, err := file.ImportedLibraries()
		rt.Must(t, err)
		for _, library := range libraries {
			name, _, _ := strings.Cut(library, ".")
			if !slices.Contains([]string{"libc", "libdl", "libpthread", "libresolv"}, name) {
				t.Errorf("it needs %s to start", library)
			}
		}
	})
	t.Run("measures both back ends", func(t *testing.T) {
		r, markdown, status := runAlone(t, program, "LANG=C")
		if status != nil || len(r.Backends) != 2 {
			t.Fatalf("%v\n%s", status, markdown)
		}
		for _, b := range r.Backends {
			checkMeasured(t, b, markdown)
		}
		if steps := r.Recording[0].Steps; steps[len(steps)-1].Workers != r.Machine.Cores {
			t.Errorf("recording is %+v", steps)
		}
	})
	t.Run("goes on after an abort", func(t *testing.T) {
		r, markdown, status := runAlone(t, program, badLibrary(t, "abort();"), "-backends", "gpu,gl")
		if status == nil || len(r.problems()) != 1 || !strings.Contains(r.Backends[0].Driver.Error, "SIGABRT") {
			t.Fatalf("%v\n%s", status, markdown)
		}
		checkMeasured(t, r.Backends[1], markdown)
	})
	t.Run("stops a hang", func(t *testing.T) {
		r, markdown, status := runAlone(t, program, badLibrary(t, "for (;;) pause();"), "-backends", "gpu", "-limit", "1s")
		if status == nil || !strings.Contains(r.Backends[0].Driver.Error, "hung") {
			t.Errorf("%v\n%s", status, markdown)
		}
	})
}

func TestOnlyMissingLoadersAreSupplied(t *testing.T) {
	t.Setenv("LD_LIBRARY_PATH", "/opt/driver")
	folder := filepath.Join(t.TempDir(), "loaders")
	environment, err := unpackLoaders(fstest.MapFS{"libEGL.so.1": {}, "libmissing.so.1": {}}, folder)
	rt.Must(t, err)
	files, err := os.ReadDir(folder)
	rt.Must(t, err)
	if len(files) != 1 || files[0].Name() != "libmissing.so.1" || !slices.Equal(environment, []string{"LD_LIBRARY_PATH=" + folder + ":/opt/driver"}) {
		t.Errorf("it supplies %v, with %q", files, environment)
	}
}
