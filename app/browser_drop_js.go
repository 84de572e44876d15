package app

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/warren2d/warren/internal/promise"
)

// maxDroppedBytes is the largest file that opens. A program in a browser has 4 GiB for everything.
const maxDroppedBytes = 1 << 30

// droppedFS holds the files and folders of one drop, by path. A file is read when it is opened.
type droppedFS map[string]*droppedEntry

// droppedFiles takes the pairs of path and file that browser_window.js lists, each folder before its contents.
func droppedFiles(list js.Value) (files []DroppedFile) {
	root := &droppedEntry{name: ".", file: js.Null()}
	fsys := droppedFS{".": root}
	for i := range list.Length() {
		name := list.Index(i).Index(0).String()
		folder := fsys[path.Dir(name)]
		if folder == nil || fsys[name] != nil || !fs.ValidPath(name) {
			continue
		}
		fsys[name] = &droppedEntry{name: path.Base(name), file: list.Index(i).Index(1)}
		folder.children = append(folder.children, fs.FileInfoToDirEntry(fsys[name]))
	}
	for _, entry := range fsys {
		slices.SortFunc(entry.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	for _, child := range root.children {
		files = append(files, DroppedFile{FS: fsys, Name: child.Name()})
	}
	return files
}

func (fsys droppedFS) Open(name string) (fs.File, error) {
	entry := fsys[name]
	if entry == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	data, err := entry.read()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	if entry.IsDir() {
		return &droppedFolder{entry: entry, left: entry.children}, nil
	}
	return &droppedData{Reader: bytes.NewReader(data), entry: entry}, nil
}

// Stat reads no file.
func (fsys droppedFS) Stat(name string) (fs.FileInfo, error) {
	if fsys[name] == nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fsys[name], nil
}

// droppedEntry is an fs.FileInfo.
type droppedEntry struct {
	name     string
	file     js.Value // null for a folder
	children []fs.DirEntry
}

func (e *droppedEntry) read() ([]byte, error) {
	if e.IsDir() {
		return nil, nil
	}
	if e.Size() > maxDroppedBytes {
		return nil, errors.New("the file is larger than 1 GiB")
	}
	buffer, err := promise.Await(e.file.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
	return data, nil
}

func (e *droppedEntry) Name() string       { return e.name }
func (e *droppedEntry) IsDir() bool        { return e.file.IsNull() }
func (e *droppedEntry) ModTime() time.Time { return time.Time{} }
func (e *droppedEntry) Sys() any           { return nil }

func (e *droppedEntry) Size() int64 {
	if e.IsDir() {
		return 0
	}
	return int64(e.file.Get("size").Float())
}

func (e *droppedEntry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// droppedData is an open file.
type droppedData struct {
	*bytes.Reader
	entry *droppedEntry
}

func (f *droppedData) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *droppedData) Close() error               { return nil }

// droppedFolder is an open folder.
type droppedFolder struct {
	entry *droppedEntry
	left  []fs.DirEntry
}

func (f *droppedFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *droppedFolder) Close() error               { return nil }

func (f *droppedFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.entry.name, Err: errors.New("it is a folder")}
}

func (f *droppedFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.left) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.left) {
		n = len(f.left)
	}
	entries := slices.Clone(f.left[:n])
	f.left = f.left[n:]
	return entries, nil
}
