package ldtk

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

// definitions is what the levels of a project share, by UID.
type definitions struct {
	tilesets     map[int]*Tileset
	layerStyles  map[int]layerStyle
	entityStyles map[int]*entityStyle
}

type layerStyle struct {
	parallax, pivot  mgl32.Vec2
	scaled, hasRules bool
	legend           map[int]Value
	tileset          *Tileset
}

type entityStyle struct {
	size, pivot mgl32.Vec2
	color       color.NRGBA
	fit         fit
	opacity     float32
	borders     texture.Borders
}

// fit says how an entity's picture fills its box.
type fit uint8

// The fits, in the order of fitNames.
const (
	fitInside fit = iota
	cover
	repeat
	stretch
	cropped
	uncropped
	nineSlice
	croppedInOldFiles
)

var fitNames = []string{"FitInside", "Cover", "Repeat", "Stretch", "FullSizeCropped", "FullSizeUncropped", "NineSlice", "Crop"}

func readPoint(n *doc.Node, x, y string) mgl32.Vec2 { return mgl32.Vec2{n.Float(x), n.Float(y)} }

func readPair(n *doc.Node, name string) mgl32.Vec2 {
	v := n.Numbers(name, 2)
	return mgl32.Vec2{v[0], v[1]}
}

func readOpacity(n *doc.Node, name string) float32 {
	return mgl32.Clamp(float32(n.Number(name, 1)), 0, 1)
}

func (r *reader) readDefinitions(defs *doc.Node) {
	r.definitions = definitions{map[int]*Tileset{}, map[int]layerStyle{}, map[int]*entityStyle{}}
	for n := range defs.Child("tilesets").Items {
		set := r.readTileset(n)
		r.tilesets[set.uid] = set
		r.project.Tilesets = append(r.project.Tilesets, set)
	}
	for n := range defs.Child("layers").Items {
		r.layerStyles[n.Int("uid")] = r.readLayerStyle(n)
	}
	for n := range defs.Child("entities").Items {
		r.entityStyles[n.Int("uid")] = readEntityStyle(n)
	}
}

func (r *reader) readTileset(n *doc.Node) *Tileset {
	n.Require("uid", "tileGridSize")
	s := &Tileset{
		Name: n.String("identifier"), TileSize: n.Count("tileGridSize"), Spacing: n.Count("spacing"), Padding: n.Count("padding"),
		Data: map[int]string{}, Tags: map[int][]string{}, uid: n.Int("uid"), parts: map[image.Rectangle]*texture.Texture{},
	}
	if s.TileSize == 0 {
		n.Fail("tileset %q has tiles of no size", s.Name)
	}
	for entry := range n.Child("customData").Items {
		s.Data[entry.Int("tileId")] = entry.String("data")
	}
	for entry := range n.Child("enumTags").Items {
		tag := entry.String("enumValueId")
		for text := range entry.Child("tileIds").Scalars {
			id, ok := doc.ParseWhole(text, 0, doc.MaxNumber)
			if !ok {
				entry.Fail("%.40q is not a tile's ID", text)
			}
			if !r.spend(&r.things, maxThings, entry, 1, thingsInError) {
				break
			}
			s.Tags[int(id)] = append(s.Tags[int(id)], tag)
		}
	}
	if n.String("relPath") == "" || !r.withImages || n.Failed() {
		return s
	}
	link := assets.ImageLink{From: r.root.Name, Path: n.String("relPath"), Size: image.Pt(n.Count("pxWid"), n.Count("pxHei"))}
	s.Image, s.lost = r.loader.LinkedTexture(link)
	if s.lost != nil && !errors.Is(s.lost, fs.ErrNotExist) { // projects often list art that they no longer use
		n.Child("relPath").Fail("%w", s.lost)
	}
	return s
}

// tilesetOf returns the tileset with the UID in a member of n, or nil.
func (r *reader) tilesetOf(n *doc.Node, name string) *Tileset {
	if !n.Has(name) {
		return nil
	}
	return r.tilesets[n.Int(name)]
}

func (r *reader) readLayerStyle(n *doc.Node) layerStyle {
	s := layerStyle{
		parallax: readPoint(n, "parallaxFactorX", "parallaxFactorY"), scaled: n.Bool("parallaxScaling", true),
		pivot:   readPoint(n, "tilePivotX", "tilePivotY"),
		tileset: cmp.Or(r.tilesetOf(n, "tilesetDefUid"), r.tilesetOf(n, "autoTilesetDefUid")),
	}
	s.hasRules = s.tileset != nil
	for value := range n.Child("intGridValues").Items {
		if s.legend == nil {
			s.legend = map[int]Value{}
		}
		number := int(value.Number("value", float64(len(s.legend)+1))) // old files only list them in order
		s.legend[number] = Value{value.String("identifier"), value.Color("color", color.NRGBA{})}
	}
	return s
}

func readEntityStyle(n *doc.Node) *entityStyle {
	s := &entityStyle{
		size: readPoint(n, "width", "height"), pivot: readPoint(n, "pivotX", "pivotY"), color: n.Color("color", color.NRGBA{}),
		fit: fit(n.Choice("tileRenderMode", fitNames...)), opacity: readOpacity(n, "tileOpacity"),
	}
	if s.fit == nineSlice && n.Has("nineSliceBorders") && n.Child("nineSliceBorders").Text != "" {
		b := n.Numbers("nineSliceBorders", 4)
		s.borders = texture.Borders{Top: max(b[0], 0), Right: max(b[1], 0), Bottom: max(b[2], 0), Left: max(b[3], 0)}
	}
	return s
}

func (r *reader) readPicture(n *doc.Node) Picture {
	set := r.tilesetOf(n, "tilesetUid")
	if set == nil {
		return Picture{}
	}
	box := [4]float32{n.Float("x"), n.Float("y"), n.Float("w"), n.Float("h")}
	if n.Has("srcRect") { // before LDtk 1.0
		box = n.Numbers("srcRect", 4)
	}
	p := Picture{set, image.Rect(0, 0, int(box[2]), int(box[3])).Add(image.Pt(int(box[0]), int(box[1])))}
	p.cut(n)
	return p
}

// cut makes the picture's texture, unless there is one. A picture that the image no longer
// reaches has none.
func (p Picture) cut(at *doc.Node) {
	s := p.Tileset
	if s.lost != nil {
		at.Fail("tileset %q: %w", s.Name, s.lost)
	}
	_, made := s.parts[p.Rect]
	if made || s.Image == nil {
		return
	}
	size := p.Rect.Size()
	s.parts[p.Rect], _ = s.Image.Crop(geom.R(float32(p.Rect.Min.X), float32(p.Rect.Min.Y), float32(size.X), float32(size.Y)))
}
