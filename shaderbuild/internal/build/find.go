package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// finder lists the shaders in and below folders, through links too.
type finder struct {
	visited map[string]bool // folders, by their real paths, so that links in a circle end
	names   []string        // without extensions, from the folder that was given
	notes   []string
}

// find returns the shaders of each folder, leaving out those that an earlier one reached.
func (b *Build) find(dirs []string) ([]shader, error) {
	var found []shader
	seen := map[string]bool{}
	for _, dir := range dirs {
		f := finder{visited: map[string]bool{}}
		if err := f.walk(dir, "."); err != nil {
			return nil, fmt.Errorf("reading the folder %s: %w", dir, err)
		}
		if f.names == nil {
			return nil, fmt.Errorf("%s has no .glsl or .wgsl file", dir)
		}
		b.Notes = append(b.Notes, f.notes...)
		root, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		base := path.Join("/", filepath.ToSlash(filepath.Base(dir))) // nothing for "." and ".."
		for _, name := range f.names {
			if !seen[filepath.Join(root, name)] {
				seen[filepath.Join(root, name)] = true
				found = append(found, load(dir, name, path.Join("user", base, name)))
			}
		}
	}
	return found, nil
}

func (f *finder) walk(root, folder string) error {
	dir := filepath.Join(root, folder)
	real, err := realPath(dir)
	if err != nil || f.visited[real] {
		return err
	}
	f.visited[real] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, expandedWGSL) {
			continue
		}
		extension := path.Ext(name)
		info, err := os.Stat(filepath.Join(root, name)) // of what a link leads to
		switch {
		case err == nil && info.IsDir():
			err = f.walk(root, name)
		case extension == ".glsl" || extension == ".wgsl": // if it cannot be read, that is its fault
			f.names = append(f.names, strings.TrimSuffix(name, extension))
			err = nil
		case errors.Is(err, fs.ErrNotExist):
			f.notes = append(f.notes, filepath.Join(root, name)+" is a link to nothing, so no shader was found there")
			err = nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func realPath(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
