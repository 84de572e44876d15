package packed

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

// readXML reads Starling's and Sparrow's XML and TexturePacker's generic XML, which share their root.
func (f *File) readXML(root *doc.Node) {
	if root.Name != "TextureAtlas" {
		root.Fail("not a sprite sheet: the root element is <%s>, not <TextureAtlas>", root.Name)
	}
	page := &Page{At: root, Image: root.String("imagePath"), Size: declaredSize(root, "width", "height")}
	f.Pages = append(f.Pages, page)
	f.readStarling(root, page)
	f.readGeneric(root, page)
}

// turnIf sizes a region whose Rect is set. Unlike in JSON, that is the rectangle on the page.
func (r *Region) turnIf(rotated bool) {
	r.Size = mgl32.Vec2{r.Rect.W, r.Rect.H}
	if rotated {
		r.Rotation = texture.Clockwise
		r.Size = mgl32.Vec2{r.Rect.H, r.Rect.W}
	}
}

// untrim places the region's pixels in a picture of the given size, if that is not empty.
func (r *Region) untrim(x, y, width, height float32) {
	if width > 0 && height > 0 {
		r.Trim = geom.R(x, y, r.Size[0], r.Size[1])
		r.Size = mgl32.Vec2{width, height}
	}
}

func (f *File) readStarling(root *doc.Node, page *Page) {
	pivots := map[string]mgl32.Vec2{}
	for n := range root.List("", "SubTexture") {
		n.Require("name", "x", "y", "width", "height")
		r := Region{At: n, Page: page, Name: n.String("name")}
		r.Rect = geom.R(n.Float("x"), n.Float("y"), n.Float("width"), n.Float("height"))
		r.turnIf(n.Bool("rotated", false))
		r.untrim(0-n.Float("frameX"), 0-n.Float("frameY"), n.Float("frameWidth"), n.Float("frameHeight"))
		// Adobe Animate writes a pivot only where it changes within a numbered run.
		run := strings.TrimRight(r.Name, digits)
		if n.Has("pivotX") || n.Has("pivotY") {
			pivots[run] = mgl32.Vec2{n.Float("pivotX"), n.Float("pivotY")}
		}
		if r.Size[0] >= 1 && r.Size[1] >= 1 {
			r.Anchor = mgl32.Vec2{pivots[run][0] / r.Size[0], pivots[run][1] / r.Size[1]}
		}
		f.add(r)
	}
}

func (f *File) readGeneric(root *doc.Node, page *Page) {
	for n := range root.List("", "sprite") {
		n.Require("n", "x", "y", "w", "h")
		r := Region{At: n, Page: page, Name: n.String("n")}
		r.Rect = geom.R(n.Float("x"), n.Float("y"), n.Float("w"), n.Float("h"))
		r.turnIf(n.Choice("r", "n", "y") == 1)
		r.untrim(n.Float("oX"), n.Float("oY"), n.Float("oW"), n.Float("oH"))
		r.Anchor = mgl32.Vec2{n.Float("pX"), n.Float("pY")}
		f.add(r)
	}
}
