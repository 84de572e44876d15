//go:build !js

package wgpu

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/need"
)

func TestSearchOrder(t *testing.T) {
	name, folder := libraryName()
	executable, _ := os.Executable()
	cache, _ := os.UserCacheDir()
	rest := []string{filepath.Join(filepath.Dir(executable), name), filepath.Join(cache, "warren", "wgpu-native", folder, name), name}
	chosen := t.TempDir()
	for value, first := range map[string][]string{
		"":                              nil,
		filepath.Join(chosen, "own.so"): {filepath.Join(chosen, "own.so")},
		chosen:                          {filepath.Join(chosen, name), filepath.Join(chosen, folder, name)},
	} {
		t.Setenv("WARREN_WGPU", value)
		if got, want := searchPaths(), slices.Concat(first, rest); !slices.Equal(got, want) {
			t.Errorf("with %q: got %q, want %q", value, got, want)
		}
	}
}

func TestUnusableLibraries(t *testing.T) {
	shared := func(source string) string { return compile(t, "library.so", source, "-shared", "-fPIC") }
	absent := filepath.Join(t.TempDir(), "absent.so")
	for mentions, path := range map[string]string{
		"was not found":          absent,
		"this is wgpu-native 25": shared("unsigned wgpuGetVersion(void) { return 0x19000201; }"),
		"not wgpu-native":        shared("int unrelated;"),
		"types.go: ":             "./types.go",
	} {
		_, err := find([]string{absent, path})
		for _, want := range []string{mentions, path, "version 27", "WARREN_WGPU"} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want it to mention %q", err, want)
			}
		}
	}
}

func open(t *testing.T, config Config) *Device {
	d, err := Open(config)
	if err != nil {
		need.Missing(t, err)
	}
	t.Cleanup(d.Close)
	return d
}

func TestValidationMessagesComeFromSubmit(t *testing.T) {
	debugged, other := open(t, Config{Debug: true}), open(t, Config{})
	logged("some other warning")
	logged("VALIDATION [a rule]")
	if err := debugged.Submit(); err == nil || err.Error() != "VALIDATION [a rule]" {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(debugged.Submit(), other.Submit()); err != nil {
		t.Error(err)
	}
}

// The driver itself reports this loss, and would abort at the submit.
func TestADestroyedDeviceIsLost(t *testing.T) {
	d := open(t, Config{})
	if err := d.Submit(); err != nil {
		t.Fatal(err)
	}
	for _, path := range searchPaths() {
		if library, err := openLibrary(path); err == nil {
			destroy, _ := lookUp(library, "wgpuDeviceDestroy")
			d.call(destroy, d.device)
			break
		}
	}
	if err := d.Submit(); !errors.Is(err, ErrLost) {
		t.Errorf("got %v", err)
	}
}
