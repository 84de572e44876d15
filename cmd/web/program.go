package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// goPackage is a package as go list describes it.
type goPackage struct {
	ImportPath, Name, Doc, Dir   string
	GoFiles, EmbedFiles, Imports []string
}

// program is a main package, and what its author says about it.
type program struct {
	goPackage
	settings
}

// settings are the contents of a web.json.
type settings struct {
	Title     string    `json:"title"`
	About     string    `json:"about"`
	Controls  []control `json:"controls"`
	Flags     []string  `json:"flags"`     // those that the address may set
	Source    bool      `json:"source"`    // publish the package's source
	Thumbnail string    `json:"thumbnail"` // a picture for the gallery
	Section   string    `json:"section"`   // of the gallery
	Order     int       `json:"order"`     // in the gallery, lowest first
}

type control struct {
	Action string `json:"action"`
	Input  string `json:"input"`
}

// Folder is the program's place in the site.
func (p program) Folder() string { return path.Base(p.ImportPath) }

// Heading names the program for visitors.
func (p program) Heading() string { return cmp.Or(p.Title, p.Folder()) }

// Summary describes the program in the gallery.
func (p program) Summary() string { return cmp.Or(p.About, p.Doc) }

// Framed reports whether the page has more to show than the program.
func (p program) Framed() bool { return p.About != "" || len(p.Controls) > 0 || p.Source }

// ThumbnailFile is the thumbnail's name in the program's folder.
func (p program) ThumbnailFile() string { return "thumbnail" + filepath.Ext(p.Thumbnail) }

func runGo(args ...string) ([]byte, error) {
	var diagnostics bytes.Buffer
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s", command, err, &diagnostics)
	}
	return output, nil
}

func goList(args ...string) ([]goPackage, error) {
	output, err := runGo(append([]string{"list", "-json=ImportPath,Name,Doc,Dir,GoFiles,EmbedFiles,Imports"}, args...)...)
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	decoder := json.NewDecoder(bytes.NewReader(output))
	for decoder.More() {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// list returns the main packages that match.
func list(patterns []string) ([]program, error) {
	packages, err := goList(append([]string{"--"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	var programs []program
	owners := map[string]string{}
	for _, found := range packages {
		if found.Name != "main" {
			continue
		}
		p := program{goPackage: found}
		if owner, ok := owners[p.Folder()]; ok {
			return nil, fmt.Errorf("%s and %s would share the folder %s", owner, p.ImportPath, p.Folder())
		}
		owners[p.Folder()] = p.ImportPath
		p.settings, err = readSettings(filepath.Join(p.Dir, "web.json"))
		if err != nil {
			return nil, err
		}
		programs = append(programs, p)
	}
	if len(programs) == 0 {
		return nil, errors.New("no main package matches " + strings.Join(patterns, " "))
	}
	return programs, nil
}

func readSettings(name string) (settings, error) {
	var s settings
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err != nil {
		return s, err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s); err != nil {
		return s, fmt.Errorf("reading %s as JSON in UTF-8: %w", name, err)
	}
	for i, flag := range s.Flags {
		s.Flags[i] = strings.TrimLeft(flag, "-")
	}
	return s, nil
}
