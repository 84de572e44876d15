//go:build !js

package main

import (
	"archive/zip"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// payload is empty in the source tree. ./pack builds the program with these folders in it:
//
//	cases, assets, expected   the conformance data
//	wgpu                      wgpu-native
//	loaders                   on Linux, the libraries that find a machine's EGL and Vulkan drivers
//
//go:embed payload.zip
var payload string

// carried returns a folder of the payload.
func carried(folder string) (fs.FS, error) {
	if payload == "" {
		return nil, errors.New("this program was built without its data: use `make hardware`")
	}
	archive, err := zip.NewReader(strings.NewReader(payload), int64(len(payload)))
	if err != nil {
		return nil, err
	}
	return fs.Sub(archive, folder)
}

// unpackLibraries writes the libraries into a folder, and returns the settings by which a process finds them.
func unpackLibraries(folder string) (environment []string, err error) {
	files, err := carried("wgpu")
	if err != nil {
		return nil, err
	}
	if os.Getenv("WARREN_WGPU") == "" {
		if err := os.CopyFS(folder, files); err != nil {
			return nil, err
		}
		environment = append(environment, "WARREN_WGPU="+folder)
	}
	files, err = carried("loaders")
	if err != nil {
		return nil, err
	}
	loaders, err := unpackLoaders(files, filepath.Join(folder, "loaders"))
	return append(environment, loaders...), err
}
