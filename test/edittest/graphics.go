package edittest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/scene"
)

func init() {
	kinds = append(kinds, kind{"graphics", func(d dice) scene.Node { return d.draw(scene.NewGraphics()) }, func(d dice, n scene.Node) {
		switch g := n.(*scene.Graphics); d.IntN(6) {
		case 0:
			g.Clear()
		case 1:
			g.SetContext(d.draw(scene.NewGraphics()).Context())
		case 2:
			d.shape(g).Cut()
		case 3:
			d.draw(g)
		default:
			d.draw(g.Clear())
		}
	}})
}

func (d dice) shape(g *scene.Graphics) *scene.Graphics {
	at := func() float32 { return d.between(-16, 16) }
	switch d.IntN(5) {
	case 0:
		return g.RoundRect(at(), at(), d.between(4, 30), d.between(4, 30), d.between(0, 8))
	case 1:
		return g.Star(at(), at(), 3+d.IntN(4), d.between(6, 18), 0, at())
	case 2:
		return g.MoveTo(at(), at()).BezierCurveTo(at(), at(), at(), at(), at(), at()).LineTo(at(), at())
	default:
		return g.Rect(at(), at(), d.between(4, 30), d.between(4, 30))
	}
}

// draw adds a painted shape, or now and then enough of them for a draw of their own.
func (d dice) draw(g *scene.Graphics) *scene.Graphics {
	if d.oneIn(6) {
		for range 100 + d.IntN(60) {
			g.Circle(d.between(-20, 20), d.between(-20, 20), 2).FillRGB(d.Uint32(), 1)
		}
		return g
	}
	fill := graphics.Fill{Color: d.color()}
	if d.oneIn(4) {
		fill.Texture, fill.Space = d.texture(), graphics.Space(d.IntN(2))
	} else if d.oneIn(4) {
		fill.Gradient = graphics.NewLinearGradient(graphics.Linear{End: mgl32.Vec2{1, 1}, Stops: []graphics.Stop{{Color: d.color()}, {Offset: 1}}})
	}
	if d.shape(g).Fill(fill); d.oneIn(3) {
		g.Stroke(graphics.Stroke{Color: d.color(), Width: d.between(1, 5), Join: graphics.Join(d.IntN(3))})
	}
	return g
}
