package tiled

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// outlines returns the tile's collision shapes in the pixels of its picture.
func (t *Tile) outlines() (shapes []scene.TileShape) {
	for _, o := range t.Shapes {
		shape := o.outline()
		place := t.shapeSpace().Mul(geom.Translate(o.Position.Elem())).Mul(turn(o.Rotation))
		for i, p := range shape.Points {
			shape.Points[i] = place.Apply(p)
		}
		shape.Data = o
		shapes = append(shapes, shape)
	}
	return shapes
}

// turn is geom.Rotate, and exact for right angles, so that a turned rectangle is still a box.
func turn(radians float32) geom.Affine {
	sin, cos := math.Sincos(float64(radians))
	if math.Abs(sin*cos) < 1e-6 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return geom.Affine{A: float32(cos), B: float32(sin), C: float32(-sin), D: float32(cos)}
}

// shapeSpace returns the transform from the space of the tile's shapes to its picture. In an isometric
// tileset they are measured along the sides of a diamond in the picture's bottom left corner.
func (t *Tile) shapeSpace() geom.Affine {
	w, h := t.Tileset.diamond.Elem()
	if w <= 0 || h <= 0 || t.Texture == nil {
		return geom.Identity()
	}
	return geom.Affine{A: w / h / 2, B: 0.5, C: -w / h / 2, D: 0.5, TX: w / 2, TY: t.Texture.Height() - h}
}

// outline returns new points for an object, from its position and before its rotation.
func (o *Object) outline() scene.TileShape {
	w, h := o.Size.Elem()
	switch o.Shape {
	case PointShape:
		return scene.TileShape{Points: []mgl32.Vec2{{}}, Open: true}
	case PolygonShape, PolylineShape:
		return scene.TileShape{Points: append([]mgl32.Vec2(nil), o.Points...), Open: o.Shape == PolylineShape}
	case EllipseShape:
		return rounded(o.Size, o.Size.Mul(0.5))
	case CapsuleShape:
		return rounded(o.Size, mgl32.Vec2{min(w, h) / 2, min(w, h) / 2})
	case TileShape:
		return scene.BoxShape(geom.R(0, -h, w, h))
	}
	return scene.BoxShape(geom.R(0, 0, w, h))
}

// rounded returns a box whose corners are quarters of an ellipse, each of four edges.
func rounded(size, radius mgl32.Vec2) (shape scene.TileShape) {
	const edges = 4
	far := size.Sub(radius)
	for quarter, center := range [...]mgl32.Vec2{far, {radius[0], far[1]}, radius, {far[0], radius[1]}} {
		for edge := range edges + 1 {
			way := turn(float32(quarter*edges+edge) * math.Pi / 2 / edges)
			p := center.Add(times(radius, mgl32.Vec2{way.A, way.B}))
			if n := len(shape.Points); n == 0 || p != shape.Points[n-1] && p != shape.Points[0] {
				shape.Points = append(shape.Points, p)
			}
		}
	}
	return shape
}
