package conformance

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/scene"
)

type graphicsProps struct {
	Commands []command
	Context  string
}

type command struct {
	Op               string
	Args             [6]float32 // those that are absent are 0, which is always the default
	Points           []mgl32.Vec2
	Close            *bool
	Counterclockwise bool
	Style            paintSpec
}

type paintSpec struct {
	Color                   *rgb
	Alpha, Width, Alignment *float32
	Texture                 *string
	Matrix                  [6]float32
	Gradient                *gradientSpec
	TextureSpace, Join, Cap string
	MiterLimit              float32
}

type gradientSpec struct {
	Type, TextureSpace       string
	Start, End               *mgl32.Vec2
	Center, OuterCenter      *mgl32.Vec2
	InnerRadius, OuterRadius float32
	ColorStops               []struct {
		Offset float32
		Color  *rgb
		Alpha  *float32
	}
}

var (
	spaces = map[string]graphics.Space{"": graphics.Local, "local": graphics.Local, "global": graphics.Global}
	joins  = map[string]graphics.Join{"": graphics.JoinMiter, "miter": graphics.JoinMiter, "round": graphics.JoinRound, "bevel": graphics.JoinBevel}
	caps   = map[string]graphics.Cap{"": graphics.CapButt, "butt": graphics.CapButt, "round": graphics.CapRound, "square": graphics.CapSquare}
)

func init() {
	kinds["graphics"] = kind{
		create: func(*stage, *props) scene.Node { return scene.NewGraphics() },
		assign: func(s *stage, n scene.Node, p *props) {
			if p.Commands != nil {
				s.draw(n.(*scene.Graphics).Context().Clear(), p.Commands)
			}
		},
		link: func(s *stage, n scene.Node, p *props) {
			if p.Context != "" {
				n.(*scene.Graphics).SetContext(s.node(p.Context).(*scene.Graphics).Context())
			}
		},
	}
	mutations["draw"] = func(s *stage, m *mutation) { s.draw(s.node(m.ID).(*scene.Graphics).Context(), m.Commands) }
}

func (s *stage) draw(g *graphics.Context, commands []command) {
	for _, c := range commands {
		a := c.Args
		switch c.Op {
		case "rect":
			g.Rect(a[0], a[1], a[2], a[3])
		case "roundRect":
			g.RoundRect(a[0], a[1], a[2], a[3], a[4])
		case "circle":
			g.Circle(a[0], a[1], a[2])
		case "ellipse":
			g.Ellipse(a[0], a[1], a[2], a[3])
		case "star":
			g.Star(a[0], a[1], int(a[2]), a[3], a[4], a[5])
		case "regularPoly":
			g.RegularPoly(a[0], a[1], a[2], int(a[3]), a[4])
		case "poly":
			g.Poly(c.Points, or(c.Close, true))
		case "arc":
			g.Arc(a[0], a[1], a[2], a[3], a[4], c.Counterclockwise)
		case "moveTo":
			g.MoveTo(a[0], a[1])
		case "lineTo":
			g.LineTo(a[0], a[1])
		case "arcTo":
			g.ArcTo(a[0], a[1], a[2], a[3], a[4])
		case "quadraticCurveTo":
			g.QuadraticCurveTo(a[0], a[1], a[2], a[3])
		case "bezierCurveTo":
			g.BezierCurveTo(a[0], a[1], a[2], a[3], a[4], a[5])
		case "beginPath":
			g.BeginPath()
		case "closePath":
			g.ClosePath()
		case "fill":
			g.Fill(s.fill(&c.Style))
		case "stroke":
			g.Stroke(s.stroke(&c.Style))
		case "cut":
			g.Cut()
		default:
			panic(fmt.Errorf("no graphics op %q", c.Op))
		}
	}
}

func (s *stage) fill(p *paintSpec) graphics.Fill {
	m := p.Matrix
	return graphics.Fill{
		Color: p.Color.withAlpha(p.Alpha), Gradient: p.Gradient.build(), Texture: s.texture(p.Texture),
		Matrix: geom.Affine{A: m[0], B: m[1], C: m[2], D: m[3], TX: m[4], TY: m[5]},
		Space:  lookup(spaces, "texture space", p.TextureSpace),
	}
}

func (s *stage) stroke(p *paintSpec) graphics.Stroke {
	f := s.fill(p)
	return graphics.Stroke{
		Color: f.Color, Gradient: f.Gradient, Texture: f.Texture, Matrix: f.Matrix, Space: f.Space,
		Width: or(p.Width, 1), Alignment: graphics.Alignment(or(p.Alignment, 0.5) - 0.5),
		Join: lookup(joins, "join", p.Join), Cap: lookup(caps, "cap", p.Cap), MiterLimit: p.MiterLimit,
	}
}

func (g *gradientSpec) build() *graphics.Gradient {
	if g == nil {
		return nil
	}
	var stops []graphics.Stop
	for _, stop := range g.ColorStops {
		stops = append(stops, graphics.Stop{Offset: stop.Offset, Color: stop.Color.withAlpha(stop.Alpha)})
	}
	space := lookup(spaces, "texture space", g.TextureSpace)
	if g.Type == "radial" {
		return graphics.NewRadialGradient(graphics.Radial{
			Center: g.Center, InnerRadius: g.InnerRadius, OuterCenter: g.OuterCenter, OuterRadius: g.OuterRadius, Stops: stops, Space: space,
		})
	}
	return graphics.NewLinearGradient(graphics.Linear{Start: or(g.Start, mgl32.Vec2{}), End: or(g.End, mgl32.Vec2{0, 1}), Stops: stops, Space: space})
}
