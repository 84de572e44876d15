package assets

import (
	"bytes"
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
)

var packageOf = map[Kind]string{KindFont: "font", KindBitmapFont: "bmfont", KindMap: "tiled", KindTileset: "tiled"}

// Info describes a file. The fields that do not fit its kind are zero.
type Info struct {
	Kind          Kind
	Width, Height int // in pixels for an image, and in cells for a map
	Frames        int // the frames, regions or tiles that this file lists, without linked packs
	Glyphs        int
	Cells         int // the filled cells of all tile layers
}

// Inspect checks and describes a file of any kind. It loads none of the images that the file
// refers to, and caches nothing.
func (l *Loader) Inspect(name string) (Info, error) {
	kind, f, err := l.formatOf(name)
	if err != nil {
		return Info{}, err
	}
	info, err := f.inspect(l, path.Clean(name))
	if err != nil {
		return Info{}, doc.In(name, err)
	}
	info.Kind = kind
	return info, nil
}

func (l *Loader) formatOf(name string) (Kind, *format, error) {
	kind, err := l.Identify(name)
	if err != nil {
		return "", nil, err
	}
	f, ok := formats.Load(kind)
	if !ok {
		return "", nil, doc.In(name, picture.MissingImport(packageOf[kind]))
	}
	return kind, f.(*format), nil
}

// Identify tells the kind of a file from its extension or, where that is not enough, its contents.
func (l *Loader) Identify(name string) (Kind, error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".ktx2", ".dds":
		return KindImage, nil
	case ".gif":
		return KindAnimation, nil
	case ".atlas":
		return KindSheet, nil
	case ".ttf", ".otf", ".ttc", ".otc":
		return KindFont, nil
	case ".fnt":
		return KindBitmapFont, nil
	case ".tmx", ".tmj":
		return KindMap, nil
	case ".tsx", ".tsj":
		return KindTileset, nil
	}
	data, err := l.ReadFile(name)
	if err != nil {
		return "", err
	}
	if format := picture.Sniff(data); format != "" {
		// A broken image is still an image, and loading it gives the error.
		if header, _ := picture.ReadHeader(data); header.Frames > 1 || format == "gif" {
			return KindAnimation, nil
		}
		return KindImage, nil
	}
	for magic, kind := range kindOfMagic {
		if bytes.HasPrefix(data, []byte(magic)) {
			return kind, nil
		}
	}
	return kindOfText(doc.New(name, data))
}

var kindOfMagic = map[string]Kind{"\x00\x01\x00\x00": KindFont, "OTTO": KindFont, "BMF\x03": KindBitmapFont}

func kindOfText(d *doc.Document) (Kind, error) {
	if ext := strings.ToLower(path.Ext(d.Name)); !d.Structured() && ext != ".json" && ext != ".xml" {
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
	switch root := d.Parse(); {
	case d.Err() != nil:
		return "", d.Err()
	case root.Name == "TextureAtlas" || root.Has("frames") || root.Has("textures"):
		return KindSheet, nil
	case root.Name == "font" || root.Has("chars") || root.Has("glyphs") || root.Has("font"):
		return KindBitmapFont, nil
	case root.Name == "map" || root.Has("layers") && root.Has("tilewidth"):
		return KindMap, nil
	case root.Name == "tileset" || root.Has("tilewidth"):
		return KindTileset, nil
	}
	return "", doc.In(d.Name, errUnknownKind)
}

var errUnknownKind = errors.New("not an image, sprite sheet, font, map or tileset of a known format")
