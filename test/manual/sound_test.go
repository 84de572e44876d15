//go:build linux

package manual_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// buildSound builds the page's program in this module, which has the libraries that the engine's lacks.
func buildSound(t *testing.T) string {
	checkout(t)
	dir := t.TempDir()
	args := []string{"build", "-o", filepath.Join(dir, "sound")}
	for i, s := range programs(t, soundPage) {
		name := filepath.Join(dir, fmt.Sprintf("sample%d.go", i))
		must(t, os.WriteFile(name, []byte(s.code), 0o644))
		args = append(args, name)
	}
	run(t, ".", "go", args...)
	return args[2]
}

func TestSoundBuildsForTheBrowser(t *testing.T) {
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	buildSound(t)
}

// ALSA is given a device that writes to a pipe, so the test hears what a speaker would get.
func TestSoundIsHeard(t *testing.T) {
	program, dir := buildSound(t), t.TempDir()
	device, config := filepath.Join(dir, "speaker"), filepath.Join(dir, "alsa.conf")
	run(t, dir, "mkfifo", device)
	must(t, os.WriteFile(config, fmt.Appendf(nil, "pcm.default { type file; file %q; slave.pcm { type null } }\n", device), 0o644))
	t.Setenv("ALSA_CONFIG_PATH", config)
	speaker, err := os.OpenFile(device, os.O_RDWR, 0)
	must(t, err)
	defer speaker.Close()
	heard := make(chan struct{})
	go func() {
		samples := make([]float32, 1024)
		for binary.Read(speaker, binary.LittleEndian, samples) == nil {
			if slices.Max(samples) > 0.2 {
				close(heard)
				return
			}
		}
	}()

	w := windowtest.NewDisplay(t, 800, 600).Start(program)
	isHeard := func() bool {
		select {
		case <-heard:
			return true
		default:
			return false
		}
	}
	if isHeard() {
		t.Fatal("there was a sound before any key")
	}
	w.Await("a beep", func() bool {
		w.Key("space")
		return isHeard()
	})
}
