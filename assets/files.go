package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/texture"
)

func cleanName(name string) (string, error) {
	clean := path.Clean(name)
	if !fs.ValidPath(clean) || strings.Contains(clean, `\`) {
		return "", doc.In(name, fmt.Errorf("%w: a name must be slash-separated and lie inside the file system", fs.ErrInvalid))
	}
	return clean, nil
}

// ReadFile returns the bytes of a file of at most MaxFileSize. They are not cached.
func (l *Loader) ReadFile(name string) ([]byte, error) {
	name, err := cleanName(name)
	if err != nil {
		return nil, err
	}
	data, s, err := l.read(name)
	if c := l.cache; l.parent != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if l.parent.files[name] = s; c.touched != nil {
			c.touched[name] = s
		}
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err // the name is about to be added again
	}
	return data, doc.In(name, err)
}

// ReadDir lists a folder, sorted by name.
func (l *Loader) ReadDir(name string) ([]fs.DirEntry, error) {
	name, err := cleanName(name)
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(l.cache.fsys, name)
}

var errTooLarge = fmt.Errorf("the file is over the limit of %d bytes", MaxFileSize)

func (l *Loader) read(name string) ([]byte, stamp, error) {
	if err := l.ctx.Err(); err != nil {
		return nil, stamp{}, err
	}
	if fsys, ok := l.cache.fsys.(fs.StatFS); ok {
		// Opening a pipe or a device could block for ever.
		if info, err := fsys.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, stampOf(info, nil), errors.New("not a regular file")
		}
	}
	f, err := l.cache.fsys.Open(name)
	if err != nil {
		return nil, stamp{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	s := stampOf(info, err)
	if s.size > MaxFileSize {
		return nil, s, errTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, max(s.size, 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, MaxFileSize+1)); err != nil {
		return nil, s, err
	}
	if data.Len() > MaxFileSize {
		return nil, s, errTooLarge
	}
	return data.Bytes(), s, nil
}

// ReadLinked reads the file that the file from refers to as ref, and returns its name too. If
// the reference is stale or absolute, the file is looked for beside from.
func (l *Loader) ReadLinked(from, ref string) (name string, data []byte, err error) {
	return firstFound(l, ref, places(from, ref), l.ReadFile)
}

// LinkedTexture loads the image that the file from refers to as ref. If the reference is stale or
// absolute, the image is looked for beside from, also with another extension. If sole says that
// from has just one image, the last resort is an image with from's own base name.
func (l *Loader) LinkedTexture(from, ref string, sole bool) (*texture.Texture, error) {
	names := places(from, ref)
	var stems []string
	if len(names) > 0 {
		stems = append(stems, stem(names[len(names)-1]))
	}
	if sole {
		stems = append(stems, stem(from), stem(stem(from))) // the latter for hero.atlas.txt
	}
	for _, s := range stems {
		for _, ext := range imageExtensions {
			if !slices.Contains(names, s+ext) {
				names = append(names, s+ext)
			}
		}
	}
	_, t, err := firstFound(l, ref, names, l.Texture)
	return t, err
}

var imageExtensions = []string{".png", ".webp", ".jpg", ".jpeg", ".gif", ".ktx2", ".dds"}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// places lists where ref may lie, best first: where it says, then ever shorter tails of it under
// from's folder. All are inside the file system.
func places(from, ref string) (names []string) {
	const longestTail = 4
	add := func(rel string) {
		if name := path.Join(path.Dir(from), rel); fs.ValidPath(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	ref, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(ref), `\`, "/"), "?") // as in a.png?v=2
	if ref == "" {
		return nil
	}
	if !path.IsAbs(ref) && !strings.Contains(ref, ":") {
		add(ref)
	}
	parts := strings.Split(path.Clean(ref), "/")
	for i := max(len(parts)-longestTail, 0); i < len(parts); i++ {
		if tail := path.Join(parts[i:]...); fs.ValidPath(tail) && tail != "." && !strings.Contains(tail, ":") {
			add(tail)
		}
	}
	return names
}

// firstFound opens the first of the names that exists, if need be with its letters in another
// case, as a file made on Windows or macOS may have them.
func firstFound[T any](l *Loader, ref string, names []string, open func(string) (T, error)) (name string, value T, err error) {
	for _, name := range names {
		if value, err := open(name); !errors.Is(err, fs.ErrNotExist) {
			return name, value, err
		}
	}
	listings := map[string][]fs.DirEntry{}
	for _, name := range names {
		dir := path.Dir(name)
		if _, ok := listings[dir]; !ok {
			listings[dir], _ = l.ReadDir(dir) // not every file system can list
		}
		for _, file := range listings[dir] {
			if strings.EqualFold(file.Name(), path.Base(name)) {
				name = path.Join(dir, file.Name())
				value, err = open(name)
				return name, value, err
			}
		}
	}
	return "", value, fmt.Errorf("cannot find %.200q inside the file system, there or beside this file: %w", ref, fs.ErrNotExist)
}
