package assets

import (
	"io/fs"
	"path"
	"strings"
	"sync"
)

// folderIndex finds names whose letters are in another case. It lists each folder once, so that
// the search for many files of one folder is linear.
type folderIndex struct {
	mu       sync.Mutex
	listings map[string]*listing
}

type listing struct {
	once  sync.Once
	stamp stamp
	names map[string]string // by themselves and by their lower case; nil if it cannot be listed
}

func (x *folderIndex) list(fsys fs.FS, dir string) *listing {
	x.mu.Lock()
	if x.listings == nil {
		x.listings = map[string]*listing{}
	}
	l := x.listings[dir]
	if l == nil {
		l = new(listing)
		x.listings[dir] = l
	}
	x.mu.Unlock()
	l.once.Do(func() { l.read(fsys, dir) })
	return l
}

func (l *listing) read(fsys fs.FS, dir string) {
	l.stamp = stampOf(fs.Stat(fsys, dir))
	files, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return // it is missing, or the file system cannot list
	}
	l.names = make(map[string]string, len(files))
	for _, file := range files {
		l.names[strings.ToLower(file.Name())] = file.Name()
	}
	for _, file := range files {
		l.names[file.Name()] = file.Name()
	}
}

// actualName returns a name with each of its parts spelt as the file system has it. Parts that
// are not there in any case stay as they are.
func (x *folderIndex) actualName(fsys fs.FS, name string) string {
	const deepest = 256 // no real folder is, and each level costs a look at the file system
	if strings.Count(name, "/") > deepest {
		return name
	}
	dir, base := path.Dir(name), path.Base(name)
	names := x.list(fsys, dir).names
	if names == nil && dir != "." {
		dir = x.actualName(fsys, dir)
		names = x.list(fsys, dir).names
	}
	for _, spelling := range [...]string{base, strings.ToLower(base)} {
		if actual, ok := names[spelling]; ok {
			return path.Join(dir, actual)
		}
	}
	return path.Join(dir, base)
}

// forgetChanged empties the index if a folder around one of the names has changed since it was
// listed, and reports whether it did.
func (x *folderIndex) forgetChanged(fsys fs.FS, names []string) bool {
	seen := map[string]bool{}
	for _, name := range names {
		for dir := path.Dir(x.actualName(fsys, name)); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			l := x.list(fsys, dir)
			if l.names == nil {
				continue
			}
			if l.stamp != stampOf(fs.Stat(fsys, dir)) {
				x.mu.Lock()
				x.listings = nil
				x.mu.Unlock()
				return true
			}
			break // the folders above one that exists do not matter
		}
	}
	return false
}
