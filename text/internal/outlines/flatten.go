// Package outlines draws the vector glyphs of OpenType fonts: plain outlines, and the graphs of
// paints in a COLR table.
package outlines

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/glyphs"
)

// Flatten appends an outline as closed loops of straight edges.
func Flatten(edges []glyphs.Edge, outline font.GlyphOutline, toPixels geom.Affine) []glyphs.Edge {
	var pen, start mgl32.Vec2
	lineTo := func(p mgl32.Vec2) {
		if p != pen {
			edges = append(edges, glyphs.Edge{pen, p})
			pen = p
		}
	}
	for _, segment := range outline.Segments {
		points := [4]mgl32.Vec2{pen}
		args := segment.ArgsSlice()
		for i, p := range args {
			points[i+1] = toPixels.Apply(mgl32.Vec2{p.X, p.Y})
		}
		if segment.Op == opentype.SegmentOpMoveTo {
			lineTo(start)
			pen, start = points[1], points[1]
			continue
		}
		degree := len(args)
		var bend float32
		for i := range degree - 1 {
			bend = max(bend, points[i].Add(points[i+2]).Sub(points[i+1].Mul(2)).Len())
		}
		// Enough steps to stay within a twentieth of a pixel of the curve.
		steps := min(1+int(math.Sqrt(float64(bend)*2.5*float64(degree*(degree-1)))), 128)
		for step := 1; step < steps; step++ {
			lineTo(onCurve(points, degree, float32(step)/float32(steps)))
		}
		lineTo(points[degree])
	}
	lineTo(start)
	return edges
}

func onCurve(p [4]mgl32.Vec2, degree int, t float32) mgl32.Vec2 {
	for ; degree > 0; degree-- {
		for i := range degree {
			p[i] = p[i].Add(p[i+1].Sub(p[i]).Mul(t))
		}
	}
	return p[0]
}

// Bounds returns the bounds of an outline's control points under a transform.
func Bounds(outline font.GlyphOutline, m geom.Affine) geom.Rect {
	var points []mgl32.Vec2
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			points = append(points, m.Apply(mgl32.Vec2{p.X, p.Y}))
		}
	}
	if len(points) == 0 {
		return geom.Rect{}
	}
	return geom.Around(points...)
}
