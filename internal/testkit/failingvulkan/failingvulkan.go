// Package failingvulkan builds a Vulkan driver that is Mesa's lavapipe until a test makes a call fail. It
// works on Linux.
package failingvulkan

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/need"
)

//go:embed testdata/driver.c
var source string

// Result is a VkResult.
type Result int

// The results.
const (
	Success              Result = 0 // the call goes through
	OutOfDeviceMemory    Result = -2
	InitializationFailed Result = -3
	DeviceLost           Result = -4
)

// Driver is the only Vulkan driver of the test's process, and of the programs that it starts.
type Driver struct {
	t      testing.TB
	folder string
}

// Install builds the driver, and names it in the environment until the test ends.
func Install(t testing.TB) *Driver {
	t.Helper()
	folder := t.TempDir()
	library, manifest := filepath.Join(folder, "driver.so"), filepath.Join(folder, "driver.json")
	compiler := exec.Command(need.Program(t, "cc"), "-shared", "-fPIC", "-o", library,
		`-DREAL_DRIVER="libvulkan_lvp.so"`, fmt.Sprintf("-DCUE_FOLDER=%q", folder), "-x", "c", "-", "-ldl")
	compiler.Stdin = strings.NewReader(source)
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const description = `{"file_format_version": "1.0.0", "ICD": {"api_version": "1.1.0", "library_path": "./driver.so"}}`
	if err := os.WriteFile(manifest, []byte(description), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("VK_DRIVER_FILES", manifest)
	t.Setenv("VK_ICD_FILENAMES", manifest) // what older loaders call it
	return &Driver{t, folder}
}

// Fail makes the next calls of a function return these results. testdata/driver.c lists the functions.
func (d *Driver) Fail(function string, results ...Result) {
	d.t.Helper()
	cue := make([]byte, len(results))
	for i, result := range results {
		cue[len(cue)-1-i] = byte(-result)
	}
	if err := os.WriteFile(filepath.Join(d.folder, function), cue, 0o666); err != nil {
		d.t.Fatal(err)
	}
}

// Pending reports whether a function has yet to return some of what Fail gave it.
func (d *Driver) Pending(function string) bool {
	info, err := os.Stat(filepath.Join(d.folder, function))
	return err == nil && info.Size() > 0
}
