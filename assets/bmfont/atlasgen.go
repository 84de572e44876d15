package bmfont

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
)

// readAtlasGen reads msdf-atlas-gen's own JSON, whose lengths are in ems and whose y may point up.
// It does not name its image, which is therefore the one with the file's own base name.
func (f *file) readAtlasGen(root *doc.Node) {
	atlas := root.Child("atlas")
	atlas.Require("type", "size", "width", "height")
	font := root
	for variant := range root.Child("variants").Items {
		font = variant // an atlas of several fonts gives its first, as a collection does
		break
	}
	font.Require("metrics", "glyphs")
	metrics := font.Child("metrics")
	metrics.Require("lineHeight", "ascender")

	scale := atlas.Float("size")
	yUp := atlas.Choice("yOrigin", "bottom", "top") == 0
	f.Face = font.String("name")
	f.Size = scale * float32(metrics.Number("emSize", 1))
	f.LineHeight = scale * mgl32.Abs(metrics.Float("lineHeight"))
	f.Base = scale * mgl32.Abs(metrics.Float("ascender"))
	f.exact = true
	f.checkMetrics(atlas.Offset)

	f.Field = readFieldType(atlas, "type")
	if f.Field != bitmap.NoField {
		atlas.Require("distanceRange")
		f.Range = max(atlas.Float("distanceRange"), 0)
		f.edgeShift = atlas.Float("distanceRangeMiddle") / cmp.Or(f.Range, 1)
	}
	f.pageSize = image.Pt(atlas.Count("width"), atlas.Count("height"))
	f.addPage(atlas.Offset, 0, "")

	for n := range font.Child("glyphs").Items {
		if !n.Has("unicode") && n.Has("index") {
			n.Fail("the glyphs are listed by index, so their characters are unknown; generate the atlas with -charset")
		}
		n.Require("unicode", "advance")
		g := bitmap.Glyph{Rune: rune(n.Int("unicode")), Advance: scale * n.Float("advance")}
		if n.Has("atlasBounds") {
			n.Require("planeBounds")
			g.Rect = readBounds(n.Child("atlasBounds"), yUp)
			if yUp {
				g.Rect.Y += float32(f.pageSize.Y)
			}
			plane := readBounds(n.Child("planeBounds"), yUp)
			g.Offset = mgl32.Vec2{scale * plane.X, f.Base + scale*plane.Y}
		}
		f.addGlyph(g, char{offset: n.Offset})
	}
	for n := range font.Child("kerning").Items {
		n.Require("unicode1", "unicode2", "advance")
		f.Kernings = append(f.Kernings, bitmap.Kerning{First: rune(n.Int("unicode1")), Second: rune(n.Int("unicode2")), Amount: scale * n.Float("advance")})
	}
}

// readBounds returns a box with y pointing down.
func readBounds(n *doc.Node, yUp bool) geom.Rect {
	n.Require("left", "top", "right", "bottom")
	top, bottom := n.Float("top"), n.Float("bottom")
	if yUp {
		top, bottom = -top, -bottom
	}
	return geom.Around(mgl32.Vec2{n.Float("left"), top}, mgl32.Vec2{n.Float("right"), bottom})
}
