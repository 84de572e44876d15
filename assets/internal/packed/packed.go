// Package packed parses the files that sprite packers write into one plain description, in
// pixels. It opens no images.
package packed

import (
	"errors"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// File is one sheet file.
type File struct {
	*doc.Document
	Pages     []*Page
	Regions   []Region
	Sequences []Sequence
	Tags      []Tag
	Slices    []Slice
	Linked    []*doc.Node // each names another file of the same pack
}

// Page is one image of a sheet.
type Page struct {
	At        *doc.Node
	Image     string          // as the file names it; may be stale or empty
	NormalMap string          // the same, for the image of its normals
	Size      image.Point     // as the file declares it, or zero
	Options   texture.Options // what the file asks for; the sheet's scale is the resolution

	// Paint is set for a file that holds its own pixels.
	Paint func() (image.Image, error)
	// PaintLayer, which goes with it, paints only the layers or groups of a name in any case, or gives nil if there are none.
	PaintLayer func(name string) (image.Image, error)
}

// Region is one picture on a page.
type Region struct {
	texture.Frame
	At       *doc.Node
	Name     string
	Page     *Page
	Duration time.Duration
	Padding  texture.Borders

	LogicalBorders bool // Borders are not in pixels
}

// Sequence is an animation that lists its frames by name.
type Sequence struct {
	At     *doc.Node
	Name   string
	Frames []string
}

// Tag is an animation over a range of a sprite's frames.
type Tag struct {
	At         *doc.Node
	Name, Data string
	From, To   int
	Direction  scene.Direction
	Repeat     int

	frames []numbered // nil if the range is simply one of the file's regions
}

// Regions returns the indices of the regions that the tag plays.
func (t Tag) Regions() (regions []int) {
	for _, f := range t.frames {
		regions = append(regions, f.region)
	}
	for i := t.From; t.frames == nil && i <= t.To; i++ {
		regions = append(regions, i)
	}
	return regions
}

// Slice is a named area of an Aseprite sprite.
type Slice struct {
	Name, Data string
	Keys       []SliceKey
}

// SliceKey is a slice from one region onwards. Center and Pivot are relative to Bounds.
type SliceKey struct {
	At             *doc.Node
	Frame          int
	Bounds, Center geom.Rect
	Pivot          mgl32.Vec2
}

// ReadAseprite reads Aseprite's own files, with only the named layers if any are named. It is nil
// unless package aseprite is linked.
var ReadAseprite func(name string, data []byte, layers []string) (*File, error)

// Parse reads a sheet of any format.
func Parse(name string, data []byte, layers ...string) (*File, error) {
	if picture.Sniff(data) == "aseprite" {
		if ReadAseprite == nil {
			return nil, picture.MissingImport("aseprite")
		}
		return ReadAseprite(name, data, layers)
	}
	if len(layers) > 0 {
		return nil, errors.New("only an .aseprite file has layers to choose from")
	}
	f := &File{Document: doc.New(name, data)}
	if !f.Structured() {
		f.readAtlas()
		return f, f.Err()
	}
	root := f.Parse()
	if root.Form == doc.Element {
		f.readXML(root)
	} else {
		f.readJSON(root)
	}
	return f, f.Err()
}

// declaredSize reads the size of an image. Only the search for a stale one needs it, so a bad one is no fault.
func declaredSize(n *doc.Node, width, height string) image.Point {
	if !n.Has(width) || !n.Has(height) {
		return image.Point{}
	}
	return parseSize(n.Child(width).Text, n.Child(height).Text)
}

func parseSize(width, height string) (size image.Point) {
	size.X, _ = strconv.Atoi(strings.TrimSpace(width))
	size.Y, _ = strconv.Atoi(strings.TrimSpace(height))
	return size
}

func (f *File) add(r Region) {
	if min(r.Rect.X, r.Rect.Y, r.Rect.W, r.Rect.H, r.Size[0], r.Size[1]) < 0 {
		r.At.Fail("frame %q has a negative position or size", r.Name)
	}
	f.Regions = append(f.Regions, r)
}

// Around returns the borders that lie between center and the edges of a picture.
func Around(center geom.Rect, size mgl32.Vec2) texture.Borders {
	if center == (geom.Rect{}) {
		return texture.Borders{}
	}
	return texture.Borders{Left: center.X, Top: center.Y, Right: size[0] - center.Right(), Bottom: size[1] - center.Bottom()}
}
