package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// files are the contents of a folder, by name.
type files map[string]file

type file struct {
	data      []byte
	essential bool // the program would not run with another file in its place
}

// ledgerName is the file in which each folder records what this command wrote there.
const ledgerName = ".warren-web.json"

type ledger struct {
	Version int               `json:"version"`
	SHA256  map[string]string `json:"sha256"` // by file name
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// folder is a folder of the site, which may also hold files of the user's.
type folder struct {
	path    string
	written ledger
}

// writeFolder brings a folder up to date. It replaces and removes only files that it wrote and that
// nobody has changed, and touches nothing if any other is in the way of an essential one.
func writeFolder(path string, wanted files, log io.Writer) error {
	f, err := openFolder(path)
	if err != nil {
		return err
	}
	var due []string
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		found, err := f.digestOf(name)
		switch {
		case err != nil:
			return err
		case found == digest(wanted[name].data):
		case found == "" || found == f.written.SHA256[name]:
			due = append(due, name)
		case wanted[name].essential:
			return fmt.Errorf("%s was not written by this command, or has been changed since: remove it, or choose another folder with -out",
				filepath.Join(path, name))
		default:
			fmt.Fprintf(log, "Keeping your %s. Remove it to have it generated.\n", filepath.Join(path, name))
		}
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	for _, name := range due {
		if err := f.write(name, wanted[name].data); err != nil {
			return err
		}
	}
	return f.removeAllBut(wanted)
}

func openFolder(path string) (*folder, error) {
	f := &folder{path: path}
	name := filepath.Join(path, ledgerName)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		f.written = ledger{Version: 1, SHA256: map[string]string{}}
		return f, nil
	}
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &f.written)
	if err != nil || f.written.Version != 1 || f.written.SHA256 == nil {
		return nil, fmt.Errorf("%s is damaged, or from a later Warren: remove it and the files that were generated beside it", name)
	}
	return f, nil
}

// digestOf returns "" for a file that is absent. What it returns for a link or a folder matches no file.
func (f *folder) digestOf(name string) (string, error) {
	name = filepath.Join(f.path, name)
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "not a file", nil
	}
	data, err := os.ReadFile(name)
	return digest(data), err
}

// write saves the ledger each time, so that a build that is cut short leaves it true.
func (f *folder) write(name string, data []byte) error {
	if err := f.replace(name, data); err != nil {
		return err
	}
	f.written.SHA256[name] = digest(data)
	return f.saveLedger()
}

// removeAllBut takes back what is no longer wanted, such as the source of a game that has stopped
// publishing it.
func (f *folder) removeAllBut(wanted files) error {
	for name, written := range f.written.SHA256 {
		_, stays := wanted[name]
		if stays || name != filepath.Base(name) {
			continue
		}
		found, err := f.digestOf(name)
		if err == nil && found == written {
			err = os.Remove(filepath.Join(f.path, name))
		}
		if err != nil {
			return err
		}
		delete(f.written.SHA256, name)
	}
	return f.saveLedger()
}

func (f *folder) saveLedger() error {
	data, err := json.MarshalIndent(f.written, "", "\t")
	if err != nil {
		return err
	}
	return f.replace(ledgerName, append(data, '\n'))
}

// replace never leaves half a file, for a server to send or for the next build to take for the user's.
func (f *folder) replace(name string, data []byte) error {
	partial, err := os.CreateTemp(f.path, ".warren-web-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = partial.Write(data)
	if err := errors.Join(err, partial.Chmod(0o644), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), filepath.Join(f.path, name))
}
