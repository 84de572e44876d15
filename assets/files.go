package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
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
	f := l.first.take(name)
	if f == nil {
		f = &file{name: name}
		f.data, f.stamp, f.err = l.read(name)
		l.first.offer(f)
	}
	if l.parent != nil {
		c := l.cache
		c.mu.Lock()
		defer c.mu.Unlock()
		l.parent.files[name] = f.stamp
		if c.touched != nil {
			c.touched[name] = f.stamp
		}
	}
	err = f.err
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the name is about to be added again
	}
	return f.data, doc.In(name, err)
}

// file is the outcome of a read.
type file struct {
	name  string
	data  []byte
	stamp stamp
	err   error
}

// firstRead hands the file that was read to tell its kind on to the code that loads it. It is
// used on one goroutine, and a nil one holds nothing.
type firstRead struct {
	file  *file
	spent bool
}

// readingOnce returns a loader for one call to Identify and one to load the same file.
func (l *Loader) readingOnce() *Loader {
	view := *l
	view.first = new(firstRead)
	return &view
}

func (r *firstRead) offer(f *file) {
	if r != nil && !r.spent {
		r.file, r.spent = f, true
	}
}

func (r *firstRead) take(name string) *file {
	if r == nil || r.file == nil || r.file.name != name {
		return nil
	}
	f := r.file
	r.file = nil
	return f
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
		info, err := fsys.Stat(name)
		if err == nil && !info.Mode().IsRegular() {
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
