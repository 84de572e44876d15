package packed

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// readJSON reads TexturePacker's hash and array, and the forms that Phaser, free-tex-packer and
// Aseprite derive from them.
func (f *File) readJSON(root *doc.Node) {
	meta := root.Child("meta")
	switch {
	case root.Has("frames"):
		f.readPage(cmp.Or(meta, root), root.Child("frames"))
	case root.Has("textures"):
		for page := range root.Child("textures").Items {
			page.Require("frames")
			f.readPage(page, page.Child("frames"))
		}
	default:
		root.Fail(`not a sprite sheet: it has neither "frames" nor "textures"`)
	}
	for list := range root.Child("animations").Items {
		s := Sequence{At: list, Name: list.Name}
		for frame := range list.Items {
			s.Frames = append(s.Frames, frame.Text)
		}
		f.Sequences = append(f.Sequences, s)
	}
	for link := range meta.Child("related_multi_packs").Items {
		f.Linked = append(f.Linked, link)
	}
	for tag := range meta.Child("frameTags").Items {
		f.readTag(tag)
	}
	for slice := range meta.Child("slices").Items {
		f.readSlice(slice)
	}
	if len(f.Tags)+len(f.Slices) > 0 {
		layers := map[string]bool{}
		for layer := range meta.Child("layers").Items {
			layers[layer.String("name")] = true
		}
		frames := cmp.Or(root.Child("frames"), root)
		f.resolveTags(frames.Form == doc.Object, layers)
	}
}

func (f *File) readPage(meta, frames *doc.Node) {
	page := &Page{At: cmp.Or(meta.Child("image"), meta), Image: meta.String("image"), Size: declaredSize(meta.Child("size"), "w", "h")}
	page.NormalMap = meta.String("normalMap")
	page.Options.Resolution = meta.Float("scale")
	if page.Options.Resolution < 0 {
		meta.Child("scale").Fail("the scale is negative")
	}
	f.Pages = append(f.Pages, page)
	for n := range frames.Items {
		f.readFrame(page, n)
	}
}

func (f *File) readFrame(page *Page, n *doc.Node) {
	n.Require("frame")
	r := Region{At: n, Page: page, Name: cmp.Or(n.Name, n.String("filename"), n.String("name"), strconv.Itoa(len(f.Regions)))}
	r.Duration = time.Duration(max(n.Number("duration", 0), 0) * float64(time.Millisecond))
	upright := wholePixels(rect(n.Child("frame")))
	r.Rect, r.Size = upright, mgl32.Vec2{upright.W, upright.H}
	if n.Bool("rotated", false) {
		r.Rotation, r.Rect.W, r.Rect.H = texture.Clockwise, upright.H, upright.W
	}
	if n.Bool("trimmed", true) {
		size, at := n.Child("sourceSize"), n.Child("spriteSourceSize")
		if size != nil {
			size.Require("w", "h")
			r.Size = mgl32.Vec2{floor(size.Float("w")), floor(size.Float("h"))}
		}
		if at != nil {
			r.Trim = wholePixels(geom.R(at.Float("x"), at.Float("y"), upright.W, upright.H))
		}
	}
	r.Anchor = point(cmp.Or(n.Child("anchor"), n.Child("pivot")))
	b := n.Child("borders")
	if b != nil {
		r.Borders = texture.Borders{Left: b.Float("left"), Top: b.Float("top"), Right: b.Float("right"), Bottom: b.Float("bottom")}
		r.LogicalBorders = true // PixiJS does not divide them by the scale
	} else {
		r.Borders = Around(rect(n.Child("scale9Borders")), r.Size)
	}
	f.add(r)
}

// Directions are those of Aseprite's tags, in the order of their numbers in its files.
var Directions = [...]scene.Direction{scene.Forward, scene.Reverse, scene.PingPong, scene.PingPongReverse}

func (f *File) readTag(n *doc.Node) {
	n.Require("from", "to")
	t := Tag{
		At: n, Name: n.String("name"), Data: n.String("data"), From: n.Count("from"), To: n.Count("to"), Repeat: n.Count("repeat"),
		Direction: Directions[n.Choice("direction", "forward", "reverse", "pingpong", "pingpong_reverse")],
	}
	if t.From > t.To {
		n.Fail("tag %q runs backwards, from frame %d to %d", t.Name, t.From, t.To)
	}
	f.Tags = append(f.Tags, t)
}

func (f *File) readSlice(n *doc.Node) {
	s := Slice{Name: n.String("name"), Data: n.String("data")}
	for key := range n.Child("keys").Items {
		key.Require("bounds")
		s.Keys = append(s.Keys, SliceKey{key, key.Count("frame"), rect(key.Child("bounds")), rect(key.Child("center")), point(key.Child("pivot"))})
	}
	f.Slices = append(f.Slices, s)
}

func rect(n *doc.Node) geom.Rect {
	n.Require("x", "y", "w", "h")
	return geom.R(n.Float("x"), n.Float("y"), n.Float("w"), n.Float("h"))
}

func point(n *doc.Node) mgl32.Vec2 { return mgl32.Vec2{n.Float("x"), n.Float("y")} }

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }

func wholePixels(r geom.Rect) geom.Rect {
	return geom.R(floor(r.X), floor(r.Y), floor(r.W), floor(r.H))
}
