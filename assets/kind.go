package assets

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/picture"
)

// Kind says what a file holds, and so which call loads it.
type Kind string

// The kinds.
const (
	KindImage      Kind = "image"       // Loader.Texture
	KindAnimation  Kind = "animation"   // Loader.Animation
	KindSheet      Kind = "sheet"       // Loader.Sheet
	KindFont       Kind = "font"        // font.Load
	KindBitmapFont Kind = "bitmap-font" // bmfont.Load
	KindMap        Kind = "map"         // tiled.Load
	KindTileset    Kind = "tileset"     // tiled.LoadTileset
	KindWorld      Kind = "world"       // tiled.LoadWorld
	KindLDtk       Kind = "ldtk"        // ldtk.Load
	KindVector     Kind = "vector"      // svg.Load
)

var packageOf = map[Kind]string{
	KindFont: "font", KindBitmapFont: "bmfont", KindMap: "tiled", KindTileset: "tiled", KindWorld: "tiled", KindLDtk: "ldtk",
	KindVector: "svg",
}

// Info describes a file. The fields that do not fit its kind are zero.
type Info struct {
	Kind          Kind // a Tiled world and an LDtk project are described as one KindMap
	Width, Height int  // in pixels for an image or a drawing, and in cells for a map
	Frames        int  // the frames, regions or tiles that this file lists, without linked packs
	Glyphs        int
	Cells         int // the tiles in all tile layers
	Levels        int // the maps of a Tiled world, or the levels of an LDtk project
}

// Inspect checks and describes a file of any kind. It loads none of the images that the file
// refers to, and caches nothing.
func (l *Loader) Inspect(name string) (Info, error) {
	l = l.readingOnce()
	kind, err := l.identifyOnce(name)
	if err != nil {
		return Info{}, err
	}
	f, err := formatOf(kind, name)
	if err != nil {
		return Info{}, err
	}
	info, err := f.inspect(l, path.Clean(name))
	if err != nil {
		return Info{}, doc.In(name, err)
	}
	info.Kind = cmp.Or(info.Kind, kind)
	return info, nil
}

// identifyOnce is Identify for a loader from readingOnce. Later reads are not kept.
func (l *Loader) identifyOnce(name string) (Kind, error) {
	if l.cache.choice.Load().mayReplace(name) {
		l.first.spent = true
		return KindImage, nil // the file itself may never be needed
	}
	kind, err := l.Identify(name)
	l.first.spent = true
	return kind, err
}

func formatOf(kind Kind, name string) (*format, error) {
	f, ok := formats.Load(kind)
	if !ok {
		return nil, doc.In(name, picture.MissingImport(packageOf[kind]))
	}
	return f.(*format), nil
}

var kindOfExtension = map[string]Kind{
	".jpg": KindImage, ".jpeg": KindImage, ".ktx2": KindImage, ".dds": KindImage,
	".gif":   KindAnimation,
	".atlas": KindSheet, ".aseprite": KindSheet, ".ase": KindSheet,
	".ttf": KindFont, ".otf": KindFont, ".ttc": KindFont, ".otc": KindFont,
	".fnt": KindBitmapFont,
	".tmx": KindMap, ".tmj": KindMap,
	".tsx": KindTileset, ".tsj": KindTileset,
	".world": KindWorld,
	".ldtk":  KindLDtk, ".ldtkl": KindLDtk,
	".svg": KindVector, ".svgz": KindVector,
}

var kindOfMagic = map[string]Kind{"\x00\x01\x00\x00": KindFont, "OTTO": KindFont, "BMF": KindBitmapFont}

// Identify tells the kind of a file from its extension or, where that is not enough, its contents.
func (l *Loader) Identify(name string) (Kind, error) {
	ext := strings.ToLower(path.Ext(name))
	if kind, ok := kindOfExtension[ext]; ok {
		return kind, nil
	}
	data, err := l.ReadFile(name)
	if err != nil {
		return "", err
	}
	format := picture.Sniff(data)
	if format == "aseprite" {
		return KindSheet, nil
	}
	if format != "" || ext == ".png" || picture.Foreign(data) != "" {
		header, _ := picture.ReadHeader(data) // a broken image is still one, and loading it gives the error
		if header.Frames > 1 || format == "gif" {
			return KindAnimation, nil
		}
		return KindImage, nil
	}
	for magic, kind := range kindOfMagic {
		if bytes.HasPrefix(data, []byte(magic)) {
			return kind, nil
		}
	}
	d := doc.New(name, data)
	if d.Structured() || ext == ".json" || ext == ".xml" {
		return kindOfTree(d)
	}
	return kindOfLines(d)
}

func kindOfLines(d *doc.Document) (Kind, error) {
	switch {
	case strings.Contains(d.Text, "lineHeight="):
		return KindBitmapFont, nil
	case strings.Contains(d.Text, "xy:") || strings.Contains(d.Text, "bounds:"):
		return KindSheet, nil
	case strings.TrimSpace(d.Text) == "":
		return "", doc.In(d.Name, errors.New("the file is empty"))
	}
	return "", doc.In(d.Name, errUnknownKind)
}

func kindOfTree(d *doc.Document) (Kind, error) {
	root := d.Outline()
	switch {
	case d.Err() != nil:
		return "", d.Err()
	case root.Name == "svg":
		return KindVector, nil
	case root.Name == "TextureAtlas" || root.Has("frames") || root.Has("textures"):
		return KindSheet, nil
	case root.Name == "font" || root.Has("chars") || root.Has("glyphs") || root.Has("font") || root.Has("atlas") && root.Has("variants"):
		return KindBitmapFont, nil
	case root.Name == "map" || root.Has("layers") && root.Has("tilewidth"):
		return KindMap, nil
	case root.Name == "tileset" || root.Has("tilewidth"):
		return KindTileset, nil
	case root.Has("defs") && root.Has("jsonVersion") || root.Has("layerInstances"):
		return KindLDtk, nil
	case root.Has("maps") || root.Has("patterns"):
		return KindWorld, nil
	}
	return "", doc.In(d.Name, errUnknownKind)
}

var errUnknownKind = errors.New("not an image, sprite sheet, font, map or tileset of a known format")
