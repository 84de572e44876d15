package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
)

var (
	//go:embed pages/*.html
	templateFiles embed.FS
	//go:embed pages/warren.css
	styleSheet []byte
	//go:embed pages/warren.svg
	icon []byte

	templates = template.Must(template.ParseFS(templateFiles, "pages/*.html"))
)

// render adds a page to the files, and what it links to.
func render[T program | sourcePage | []section](to files, name, templateName string, data T) error {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, templateName, data); err != nil {
		return err
	}
	to[name] = file{data: page.Bytes()}
	to["warren.css"] = file{data: styleSheet}
	to["warren.svg"] = file{data: icon}
	return nil
}

// pageFiles returns all of a program's folder but its code. ownPage, if set, names its index.html.
func pageFiles(p program, ownPage string) (files, error) {
	all := files{}
	if p.Thumbnail != "" {
		picture, err := os.ReadFile(filepath.Join(p.Dir, p.Thumbnail))
		if err != nil {
			return nil, fmt.Errorf("the thumbnail of %s: %w", p.Folder(), err)
		}
		all[p.ThumbnailFile()] = file{data: picture}
	}
	if p.Source {
		if err := renderSource(all, p); err != nil {
			return nil, err
		}
	}
	if ownPage == "" {
		return all, render(all, "index.html", "program.html", p)
	}
	page, err := os.ReadFile(ownPage)
	if err != nil {
		return nil, fmt.Errorf("-page: %w", err)
	}
	all["index.html"] = file{data: page}
	return all, nil
}

type sourcePage struct {
	Heading string
	Files   []sourceFile
}

type sourceFile struct{ Name, Text string }

// renderSource shows main.go, then the other Go files, then the shaders.
func renderSource(to files, p program) error {
	names := slices.Clone(p.GoFiles)
	if slices.Contains(names, "main.go") {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "main.go" })
		names = slices.Insert(names, 0, "main.go")
	}
	for _, name := range p.EmbedFiles {
		if filepath.Ext(name) == ".glsl" {
			names = append(names, name)
		}
	}
	page := sourcePage{Heading: p.Heading()}
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		page.Files = append(page.Files, sourceFile{name, string(text)})
	}
	return render(to, "source.html", "source.html", page)
}

type section struct {
	Name     string
	Programs []program
}

// galleryFiles puts each section where its first program would be.
func galleryFiles(programs []program) (files, error) {
	programs = slices.Clone(programs)
	slices.SortStableFunc(programs, func(a, b program) int { return cmp.Compare(a.Order, b.Order) })
	var sections []section
	for _, p := range programs {
		i := slices.IndexFunc(sections, func(s section) bool { return s.Name == p.Section })
		if i < 0 {
			i = len(sections)
			sections = append(sections, section{Name: p.Section})
		}
		sections[i].Programs = append(sections[i].Programs, p)
	}
	all := files{}
	return all, render(all, "index.html", "gallery.html", sections)
}
