package edittest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/scene"
)

type drawing = *scene.Graphics

// shapes add to a drawing's path. Each is an edit too, followed by paint.
var shapes = edits[drawing]{
	"Rect": func(d dice, g drawing) { g.Rect(d.near(), d.near(), d.between(4, 30), d.between(4, 30)) },
	"RoundRect": func(d dice, g drawing) {
		g.RoundRect(d.near(), d.near(), d.between(4, 30), d.between(4, 30), d.between(0, 8))
	},
	"Circle":      func(d dice, g drawing) { g.Circle(d.near(), d.near(), d.between(2, 14)) },
	"Ellipse":     func(d dice, g drawing) { g.Ellipse(d.near(), d.near(), d.between(2, 14), d.between(2, 14)) },
	"Star":        func(d dice, g drawing) { g.Star(d.near(), d.near(), 3+d.IntN(4), d.between(6, 18), 0, d.near()) },
	"RegularPoly": func(d dice, g drawing) { g.RegularPoly(d.near(), d.near(), d.between(4, 14), 3+d.IntN(4), d.near()) },
	"Poly":        func(d dice, g drawing) { g.Poly(d.scatter(5, 24), d.oneIn(2)) },
	"Arc": func(d dice, g drawing) {
		g.BeginPath().Arc(d.near(), d.near(), d.between(4, 14), 0, d.between(1, 5), d.oneIn(2))
	},
	"ArcTo": func(d dice, g drawing) { g.MoveTo(0, 0).ArcTo(20, 0, d.near(), 20, 4).LineTo(0, 20).ClosePath() },
	"PushTransform, PopTransform": func(d dice, g drawing) {
		g.PushTransform(geom.Rotate(d.near()).Mul(geom.Scale(d.between(0.5, 2), 1))).RoundRect(0, 0, 20, 12, 4).PopTransform()
	},
	"BezierCurveTo": func(d dice, g drawing) {
		g.MoveTo(d.near(), d.near()).BezierCurveTo(d.near(), d.near(), d.near(), d.near(), d.near(), d.near())
	},
	"QuadraticCurveTo": func(d dice, g drawing) {
		g.MoveTo(d.near(), d.near()).QuadraticCurveTo(d.near(), d.near(), d.near(), d.near())
	},
}

func init() {
	painted := edits[drawing]{}
	for name, shape := range shapes {
		painted[name] = func(d dice, g drawing) {
			if d.oneIn(2) {
				g.Clear()
			}
			shape(d, g)
			d.paint(g)
		}
	}
	addKind("graphics", func(d dice) drawing { return d.draw(scene.NewGraphics()) }, painted, edits[drawing]{
		"Clear":              func(_ dice, g drawing) { g.Clear() },
		"Clear, and draw":    func(d dice, g drawing) { d.draw(g.Clear()) },
		"Cut":                func(d dice, g drawing) { g.Circle(d.near(), d.near(), d.between(2, 6)).Cut() },
		"SetContext":         func(d dice, g drawing) { g.SetContext(d.draw(scene.NewGraphics()).Context()) },
		"SetContext, shared": func(d dice, g drawing) { g.SetContext(d.sharedDrawing()) },
	})
	addShared("context", dice.sharedDrawing, edits[*graphics.Context]{
		"Clear, and draw": func(d dice, c *graphics.Context) { d.draw(scene.NewGraphicsFrom(c.Clear())) },
	})
}

func (d dice) sharedDrawing() *graphics.Context { return oneOf(d, d.shared.drawings[:]...) }

// near returns a coordinate near a node's origin.
func (d dice) near() float32 { return d.between(-16, 16) }

// draw adds a painted shape, or now and then enough of them for a draw of their own.
func (d dice) draw(g drawing) drawing {
	if d.oneIn(6) {
		for range 100 + d.IntN(60) {
			g.Circle(d.between(-20, 20), d.between(-20, 20), 2).FillRGB(d.Uint32(), 1)
		}
		return g
	}
	shapes[oneOf(d, "Rect", "Rect", "RoundRect", "Star", "BezierCurveTo")](d, g)
	d.paint(g)
	return g
}

func (d dice) paint(g drawing) {
	fill := graphics.Fill{Color: d.color(), Rule: graphics.Rule(d.IntN(3))}
	switch d.IntN(5) {
	case 0:
		fill.Texture, fill.Space = d.texture(), graphics.Space(d.IntN(2))
	case 1:
		fill.Gradient = graphics.NewLinearGradient(graphics.Linear{End: mgl32.Vec2{1, 1}, Stops: []graphics.Stop{{Color: d.color()}, {Offset: 1}}})
	}
	g.Fill(fill)
	switch d.IntN(5) {
	case 0:
		stroke := graphics.Stroke{
			Color: d.color(), Width: d.between(1, 5), Join: graphics.Join(d.IntN(3)), Cap: graphics.Cap(d.IntN(3)),
			Alignment: oneOf(d, graphics.Centered, graphics.Inside, graphics.Outside),
		}
		if d.oneIn(3) {
			stroke.Dash, stroke.DashOffset = []float32{d.between(0, 8), d.between(2, 8)}, d.near()
		}
		g.Stroke(stroke)
	case 1:
		g.StrokeRGB(d.Uint32(), 1, d.between(1, 3))
	}
}
