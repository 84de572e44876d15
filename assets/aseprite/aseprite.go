// Package aseprite lets an assets.Loader read Aseprite's own files, with no export step. Import it
// for that effect:
//
//	import _ "github.com/warren2d/warren/assets/aseprite"
//
// Loader.Sheet then gives the frames, tags and slices, and Loader.SheetOfLayers the same for chosen
// layers. Where an image is wanted, as by Loader.Texture or a tileset, the file is its first frame.
// Load gives what a sheet has no place for: the layers, the cels and all user data.
package aseprite

import (
	"image"
	"image/color"
	"strconv"
	"time"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/packed"
	"github.com/warren2d/warren/assets/internal/picture"
)

// The limits on one file, beside those on any image. Each is checked before the memory is taken.
const (
	maxChunks  = 1 << 20
	maxEntries = 1 << 20 // tags, keys of slices and properties
	maxNesting = 128     // of groups, and of properties
	maxBlended = 1 << 31 // pixels of cels and groups, over all frames
)

func init() {
	picture.Codecs["aseprite"] = picture.Codec{Header: readPictureHeader, Decode: decodeFrames}
	packed.ReadAseprite = readSheet
}

// Load returns the structure of a file, and makes no textures. Reload changes it in place.
func Load(l *assets.Loader, name string) (*Sprite, error) { return getSprite(l, name) }

var getSprite = assets.Register(assets.Format[*Sprite]{
	Load: func(l *assets.Loader, name string) (*Sprite, error) {
		data, err := l.ReadFile(name)
		if err != nil {
			return nil, err
		}
		f, err := parse(data)
		if err != nil {
			return nil, err
		}
		return f.describe(), nil
	},
	Replace:    func(old, fresh *Sprite) { *old = *fresh },
	NoTextures: true,
})

// Sprite describes a file. It is shared by all who load it, so treat it as read-only.
type Sprite struct {
	Width, Height int
	Layers        []*Layer // bottom first, and each group before the layers in it
	Frames        []Frame  // in the order of a sheet's Frames
	Tags          []Tag
	Slices        []Slice // a sheet has their shapes
	Data          UserData
}

// Layer is a layer or a group.
type Layer struct {
	Name    string
	Parent  *Layer // the group that it is in, or nil
	Group   bool
	Visible bool // its own setting, whatever its parent's
	Data    UserData
}

// Frame is one moment of the animation.
type Frame struct {
	Duration time.Duration
	Cels     []Cel // of hidden layers too
}

// Cel is what one layer shows in one frame.
type Cel struct {
	Layer  *Layer
	Bounds image.Rectangle // in the sprite's pixels
	Data   UserData
}

// Tag names a range of frames, with both ends in it.
type Tag struct {
	Name     string
	From, To int
	Data     UserData
}

// Slice is the name and user data of a slice.
type Slice struct {
	Name string
	Data UserData
}

// UserData is what the artist or a script attached to a part of the sprite.
type UserData struct {
	Text       string
	Color      color.NRGBA
	Properties Properties // the user's, without those of extensions
}

// Properties are values by name. The methods give zero for one that is missing or of another type.
type Properties map[string]Property

// Property is one value.
type Property struct {
	Value   string     // a string, a number in decimal, "true" or "false", or a UUID in hexadecimal
	Items   []Property // of a list, or the numbers of a point, size or rectangle
	Members Properties // of a table
}

// String returns the text of a single value of any type.
func (p Properties) String(name string) string { return p[name].Value }

// Float returns a number.
func (p Properties) Float(name string) float64 {
	v, _ := strconv.ParseFloat(p[name].Value, 64)
	return v
}

// Int returns a number without its fraction.
func (p Properties) Int(name string) int { return int(p.Float(name)) }

// Bool returns a flag.
func (p Properties) Bool(name string) bool { return p[name].Value == "true" }

// describe returns the public part of a file, which holds on to none of its bytes.
func (f *file) describe() *Sprite {
	s := &Sprite{Width: f.size.X, Height: f.size.Y, Data: f.data}
	for _, l := range f.layers {
		s.Layers = append(s.Layers, l.Layer)
	}
	for _, frame := range f.frames {
		described := Frame{Duration: frame.duration}
		for _, c := range frame.cels {
			described.Cels = append(described.Cels, Cel{c.layer.Layer, c.bounds(), c.content.data})
		}
		s.Frames = append(s.Frames, described)
	}
	for _, t := range f.tags {
		s.Tags = append(s.Tags, t.Tag)
	}
	for _, slice := range f.slices {
		s.Slices = append(s.Slices, slice.Slice)
	}
	return s
}
