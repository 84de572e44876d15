package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebitengine/purego"
)

// unpackLoaders supplies the loaders that this machine lacks. A container often has a driver and none of them.
func unpackLoaders(files fs.FS, folder string) (environment []string, err error) {
	names, err := fs.Glob(files, "*")
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return nil, err
	}
	for _, name := range names {
		if _, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL); err == nil {
			continue
		}
		library, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(folder, name), library, 0o777); err != nil {
			return nil, err
		}
	}
	return []string{"LD_LIBRARY_PATH=" + strings.TrimSuffix(folder+":"+os.Getenv("LD_LIBRARY_PATH"), ":")}, nil
}
