package texture

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Blank returns a transparent texture of a logical size, which takes no memory.
func Blank(width, height float32) *Texture {
	return blank().source.cut(Frame{Rect: geom.R(0, 0, 1, 1), Size: mgl32.Vec2{width, height}})
}

// Crop returns a part of a texture, which may be a rotated or trimmed frame. The area is in the
// logical units of the upright, untrimmed picture. It copies no pixels, and does not follow Replace.
func (t *Texture) Crop(area geom.Rect) (*Texture, error) {
	if area.Empty() || !geom.R(0, 0, t.Width(), t.Height()).Overlaps(area) {
		return nil, fmt.Errorf("texture: %v is empty, or outside a picture of %vx%v", area, t.Width(), t.Height())
	}
	part := t.frame.Crop(area)
	if part.Rect.Empty() {
		return Blank(area.W, area.H), nil
	}
	return t.source.Cut(part)
}

// Crop returns the frame of a part of the picture. Its Rect is empty if all of that was trimmed away.
// Size and Trim must be filled in, as Texture.Frame does.
func (f Frame) Crop(area geom.Rect) Frame {
	part := Frame{Rotation: f.Rotation, Size: mgl32.Vec2{area.W, area.H}}
	seen := area.Intersect(f.Trim)
	if seen.Empty() {
		return part
	}
	part.Trim = geom.R(seen.X-area.X, seen.Y-area.Y, seen.W, seen.H)
	r := geom.R(seen.X-f.Trim.X, seen.Y-f.Trim.Y, seen.W, seen.H)
	if f.Rotation.Sideways() {
		r = geom.R(r.Y, r.X, r.H, r.W)
	}
	switch f.Rotation {
	case Clockwise, HalfTurn, FlippedX, AntiTransposed:
		r.X = f.Rect.W - r.Right()
	}
	switch f.Rotation {
	case CounterClockwise, HalfTurn, FlippedY, AntiTransposed:
		r.Y = f.Rect.H - r.Bottom()
	}
	part.Rect = geom.R(f.Rect.X+r.X, f.Rect.Y+r.Y, r.W, r.H)
	return part
}
