// Package need decides what becomes of a test that lacks a driver, a browser, a font or a tool.
package need

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
)

// Missing ends a test that lacks something. It fails the test on Linux, where `make setup` installs
// everything, in a browser, and wherever CI is true. Elsewhere no driver is promised, and it skips.
func Missing(t testing.TB, cause error) {
	t.Helper()
	if runtime.GOOS == "linux" || runtime.GOOS == "js" || os.Getenv("CI") == "true" {
		t.Fatalf("%v\n(`make setup` installs what the tests need)", cause)
	}
	t.Skip(cause)
}

// Present calls Missing if looking for something gave an error.
func Present(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		Missing(t, err)
	}
}

// Program returns the path of a program that the test needs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	Present(t, err)
	return path
}
