package tiled

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
)

// Shape says what an object is.
type Shape uint8

// The shapes.
const (
	RectangleShape Shape = iota
	EllipseShape
	CapsuleShape
	PointShape
	PolygonShape
	PolylineShape
	TextShape
	TileShape
)

// Object is a shape, a text or a freely placed tile, with its template already applied.
type Object struct {
	ID          int
	Name, Class string // a tile object without a class has its tile's
	Shape       Shape
	Position    mgl32.Vec2 // as Tiled stores it; see Map.Project
	Size        mgl32.Vec2
	Rotation    float32 // clockwise about Position, in radians
	Visible     bool
	Opacity     float32
	Points      []mgl32.Vec2 // of a polygon or polyline, relative to Position
	Tile        *Tile        // of a tile object; nil if no tileset has it
	Flags       GID          // of a tile object: scene.FlipX, scene.FlipY, scene.FlipDiagonal and scene.Turn120
	Text        *Text
	Properties  Properties // its own over its template's; its tile has more
}

// Text is the content and style of a text object.
type Text struct {
	Text, FontFamily                         string
	PixelSize                                int
	Color                                    color.NRGBA
	Wrap, Bold, Italic, Underline, Strikeout bool
	HAlign, VAlign                           string // as Tiled names them, such as "left" and "top"
}

func (r *reader) readObjects(group *doc.Node, sets []MapTileset) (objects []*Object) {
	for n := range group.List("objects", "object") {
		objects = append(objects, r.readObject(n, sets))
	}
	return objects
}

func (r *reader) readTemplate(root *doc.Node) *Object {
	expect(root, "template")
	root.Require("object")
	if root.Failed() {
		return nil
	}
	var sets []MapTileset
	if root.Has("tileset") {
		sets = append(sets, r.readMapTileset(root.Child("tileset")))
	}
	return r.readObject(root.Child("object"), sets)
}

func (r *reader) readObject(n *doc.Node, sets []MapTileset) *Object {
	o := &Object{Visible: true, Opacity: 1}
	if n.Has("template") {
		*o = *cmp.Or(follow(r, n.Child("template"), n.String("template"), r.templates, r.readTemplate), o)
	}
	o.ID, o.Position = n.Int("id"), readPoint(n, "x", "y", 0)
	o.Size = mgl32.Vec2{float32(n.Number("width", float64(o.Size[0]))), float32(n.Number("height", float64(o.Size[1])))}
	o.Visible, o.Opacity = n.Bool("visible", o.Visible), mgl32.Clamp(float32(n.Number("opacity", float64(o.Opacity))), 0, 1)
	if n.Has("name") {
		o.Name = n.String("name")
	}
	if n.Has("rotation") {
		o.Rotation = mgl32.DegToRad(n.Float("rotation"))
	}
	o.readShape(n)
	gid := readGID(n)
	if gid != 0 {
		o.Shape, o.Tile, o.Flags = TileShape, tileOf(sets, gid), gid^gid.Tile()
	}
	o.Class = cmp.Or(n.String("class"), n.String("type"), o.Class)
	if o.Tile != nil {
		o.Class = cmp.Or(o.Class, o.Tile.Class)
		t := o.Tile.Texture
		if t != nil {
			o.Size = mgl32.Vec2{cmp.Or(o.Size[0], t.Width()), cmp.Or(o.Size[1], t.Height())}
		}
	}
	own := readProperties(n)
	if own != nil {
		o.Properties = r.inherit(n, o.Properties, own)
	}
	return o
}

// inherit returns own, with what it lacks filled in from a template's properties.
func (r *reader) inherit(at *doc.Node, base, own Properties) Properties {
	r.inherited += len(base)
	if r.inherited > assets.MaxValues {
		at.Fail("the properties taken from templates are over the limit of %d", assets.MaxValues)
	}
	if len(base) == 0 || at.Failed() {
		return own
	}
	merged := maps.Clone(base)
	for name, p := range own {
		if p.Members != nil {
			p.Members = r.inherit(at, base[name].Members, p.Members)
		}
		merged[name] = p
	}
	return merged
}

func (o *Object) readShape(n *doc.Node) {
	marked := func(name string) bool { return n.Has(name) && n.Bool(name, true) } // XML's is an empty element
	switch {
	case marked("ellipse"):
		o.Shape = EllipseShape
	case marked("capsule"):
		o.Shape = CapsuleShape
	case marked("point"):
		o.Shape = PointShape
	case n.Has("polygon"):
		o.Shape, o.Points = PolygonShape, readPoints(n.Child("polygon"))
	case n.Has("polyline"):
		o.Shape, o.Points = PolylineShape, readPoints(n.Child("polyline"))
	case n.Has("text"):
		t := n.Child("text")
		o.Shape, o.Text = TextShape, &Text{
			Text: cmp.Or(t.String("text"), t.Text), FontFamily: cmp.Or(t.String("fontfamily"), "sans-serif"),
			PixelSize: cmp.Or(t.Count("pixelsize"), 16), Color: t.Color("color", color.NRGBA{A: 255}),
			Wrap: t.Bool("wrap", false), Bold: t.Bool("bold", false), Italic: t.Bool("italic", false),
			Underline: t.Bool("underline", false), Strikeout: t.Bool("strikeout", false),
			HAlign: cmp.Or(t.String("halign"), "left"), VAlign: cmp.Or(t.String("valign"), "top"),
		}
	}
}

func readPoints(n *doc.Node) (points []mgl32.Vec2) {
	if n.Form != doc.Element {
		for p := range n.Items {
			points = append(points, readPoint(p, "x", "y", 0))
		}
		return points
	}
	for pair := range strings.FieldsSeq(n.String("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 32)
		y, errY := strconv.ParseFloat(second, 32)
		if errX != nil || errY != nil || !(max(math.Abs(x), math.Abs(y)) <= doc.MaxNumber) {
			n.Fail("%.40q is not a point", pair)
			return nil
		}
		points = append(points, mgl32.Vec2{float32(x), float32(y)})
	}
	return points
}
