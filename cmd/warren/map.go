package main

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
)

func showMap(m *tiled.Map, camera *scene.Camera) exhibit {
	view := tiled.NewView(m)
	view.Follow(camera)
	markObjects(m, view)
	return exhibit{node: view, bounds: cmp.Or(filledPart(m), view.LocalBounds()), background: m.Background}
}

func showWorld(w *tiled.World, camera *scene.Camera) exhibit {
	view := tiled.NewWorldView(w)
	view.Follow(camera)
	e := exhibit{node: view}
	for i, m := range w.Maps {
		markObjects(m.Map, view.Views[i])
		e.bounds = e.bounds.Union(geom.Translate(m.Position.Elem()).ApplyRect(filledPart(m.Map)))
	}
	return e
}

func filledPart(m *tiled.Map) (filled geom.Rect) {
	if !m.Infinite {
		return m.Bounds()
	}
	for l := range m.AllLayers() {
		for at := range l.Cells() {
			filled = filled.Union(m.CellRect(at.X, at.Y))
		}
	}
	return filled
}

func markObjects(m *tiled.Map, view *tiled.View) {
	for l := range m.AllLayers() {
		for _, o := range l.Objects {
			if o.Visible && o.Shape != tiled.TileShape {
				node := marker(m, o)
				node.Base().SetPosition(m.Project(o.Position).Elem())
				node.Base().SetRotation(o.Rotation)
				node.Base().SetZIndex(math.MaxFloat32)
				view.Layer(l).AddChild(node)
			}
		}
	}
}

// marker shows an object that a game would not draw.
func marker(m *tiled.Map, o *tiled.Object) scene.Node {
	if o.Shape == tiled.TextShape {
		t := o.Text
		const largest = 1024
		return text.NewText(t.Text, text.Style{FontSize: float32(min(t.PixelSize, largest)), Fill: t.Color, WordWrap: t.Wrap, WordWrapWidth: max(o.Size[0], 0)})
	}
	g, stroke := scene.NewGraphics(), min(m.Grid.Width, m.Grid.Height)/16
	points := outline(o)
	if len(points) > 1 {
		projected := make([]mgl32.Vec2, len(points))
		for i, p := range points {
			projected[i] = m.Project(p).Sub(m.Project(mgl32.Vec2{}))
		}
		g.Poly(projected, o.Shape != tiled.PolylineShape)
	} else {
		g.Circle(0, 0, 3*stroke)
	}
	return g.StrokeRGB(0xffe040, 0.9, stroke)
}

func outline(o *tiled.Object) (points []mgl32.Vec2) {
	w, h := o.Size.Elem()
	switch {
	case o.Points != nil || w == 0 && h == 0:
		return o.Points
	case o.Shape == tiled.RectangleShape:
		return []mgl32.Vec2{{0, 0}, {w, 0}, {w, h}, {0, h}}
	}
	// An ellipse is a capsule with nothing straight between its rounded ends.
	const steps = 32
	rx, ry := w/2, h/2
	if o.Shape == tiled.CapsuleShape {
		rx, ry = min(rx, ry), min(rx, ry)
	}
	for i := range steps {
		sin, cos := geom.Sincos((float32(i) + 0.5) * 2 * math.Pi / steps)
		points = append(points, mgl32.Vec2{w/2 + rx*cos + (w/2-rx)*cos/mgl32.Abs(cos), h/2 + ry*sin + (h/2-ry)*sin/mgl32.Abs(sin)})
	}
	return points
}
