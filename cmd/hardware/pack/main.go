//go:build !js

// Command pack builds cmd/hardware as one file that carries all that it reads. Run it in Warren's root.
//
//	go run ./cmd/hardware/pack OUTPUT
package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/warren2d/warren/internal/wgpu"
)

// loaders find a Linux machine's drivers, and need nothing but the C library and each other.
var loaders = []string{"libEGL.so.1", "libGLdispatch.so.0", "libvulkan.so.1"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/hardware/pack OUTPUT")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal("pack: ", err)
	}
}

func build(output string) error {
	payload, err := makePayload()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "warren-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	// The compiler is shown the payload in place of the empty one, so the source tree stays as it is.
	archive, overlay := filepath.Join(folder, "payload.zip"), filepath.Join(folder, "overlay.json")
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {"cmd/hardware/payload.zip": archive}})
	if err != nil {
		return err
	}
	if err := errors.Join(os.WriteFile(archive, payload, 0o666), os.WriteFile(overlay, replacements, 0o666)); err != nil {
		return err
	}
	revision, _ := exec.Command("git", "describe", "--always", "--dirty").Output() // a download has none
	linking := "-s -w -X main.revision=" + strings.TrimSpace(string(revision))
	if runtime.GOOS == "linux" {
		// go-gl links libGL, and through it X11, for one function that a headless context never calls.
		linking += ` -extld "cc -Wl,--as-needed -Wl,--defsym=glXGetProcAddress=0"`
	}
	compiler := exec.Command("go", "build", "-overlay", overlay, "-ldflags", linking, "-o", output, "./cmd/hardware")
	compiler.Stdout, compiler.Stderr = os.Stdout, os.Stderr
	return compiler.Run()
}

// makePayload returns the archive that cmd/hardware/payload.go describes.
func makePayload() ([]byte, error) {
	library, err := wgpu.Path()
	if err != nil {
		return nil, err
	}
	var payload bytes.Buffer
	archive := zip.NewWriter(&payload)
	err = errors.Join(archive.AddFS(os.DirFS("test/conformance/testdata")), addLibrary(archive, "wgpu", library))
	if runtime.GOOS == "linux" {
		for _, name := range loaders {
			err = errors.Join(err, addLibrary(archive, "loaders", name))
		}
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return nil, err
	}
	return payload.Bytes(), nil
}

// addLibrary adds a file, or for a bare name, the one that the C compiler would link.
func addLibrary(archive *zip.Writer, folder, file string) error {
	name := filepath.Base(file)
	if file == name {
		found, err := exec.Command("cc", "-print-file-name="+name).Output()
		if err != nil {
			return err
		}
		file = strings.TrimSpace(string(found))
	}
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not installed: `make hardware` installs it", name)
	}
	if err != nil {
		return err
	}
	entry, err := archive.Create(path.Join(folder, name))
	if err != nil {
		return err
	}
	_, err = entry.Write(data)
	return err
}
