package main

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
)

// site is a build's options.
type site struct {
	out  string
	page string // a file to use in place of the generated page
	log  io.Writer
}

func (s site) build(patterns []string) error {
	programs, err := list(patterns)
	if err != nil {
		return err
	}
	fmt.Fprintf(s.log, "Building into %s:\n", s.out)
	for _, p := range programs {
		fmt.Fprintln(s.log, " ", p.Folder())
		if err := s.buildProgram(p); err != nil {
			return err
		}
	}
	gallery, err := galleryFiles(programs)
	if err != nil {
		return err
	}
	return writeFolder(s.out, gallery, s.log)
}

// buildProgram writes a folder that stands alone.
func (s site) buildProgram(p program) error {
	all, err := pageFiles(p, s.page)
	if err != nil {
		return err
	}
	code, err := compile(p)
	if err != nil {
		return err
	}
	maps.Copy(all, code)
	return writeFolder(filepath.Join(s.out, p.Folder()), all, s.log)
}
