package graphics

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/internal/vector"
)

var glass = color.NRGBA{255, 255, 255, 128}

// layers counts the triangles over a point. It returns false if the count changes close to it, on
// an edge or where triangles meet.
func layers(parts []vector.Part, p mgl32.Vec2) (int, bool) {
	var counts [3]int
	for i, nudge := range [...]mgl32.Vec2{{0.003, 0.001}, {-0.002, 0.002}, {-0.001, -0.003}} {
		for _, part := range parts {
			for t := part.Indices; len(t) > 0; t = t[3:] {
				if tessellate.Covers(part.Positions, t[:3], p.Add(nudge)) {
					counts[i]++
				}
			}
		}
	}
	return counts[0], counts[0] == counts[1] && counts[1] == counts[2]
}

func somewhere(r random.Source) mgl32.Vec2 { return mgl32.Vec2{r.Float(-10, 50), r.Float(-10, 50)} }

// wander returns points on a coarse grid, which repeat and double back, or a trail of small steps.
func wander(r random.Source) []mgl32.Vec2 {
	points := make([]mgl32.Vec2, r.Between(1, 9))
	grid, trail := random.Pick(r, 3, 5, 4000), r.OneIn(3)
	for i := range points {
		points[i] = mgl32.Vec2{float32(r.IntN(grid)), float32(r.IntN(grid))}.Mul(40 / float32(grid))
		if trail && i > 0 {
			points[i] = points[i-1].Add(mgl32.Vec2{r.Float(-1, 3), r.Float(-2, 2)})
		}
	}
	return points
}

func distanceTo(line []mgl32.Vec2, closed bool, p mgl32.Vec2) float32 {
	if closed {
		line = append(slices.Clone(line), line[0])
	}
	least := p.Sub(line[0]).Len()
	for i := 1; i < len(line); i++ {
		along, to := line[i].Sub(line[i-1]), p.Sub(line[i-1])
		least = min(least, to.Sub(along.Mul(mgl32.Clamp(to.Dot(along)/max(along.LenSqr(), 1e-9), 0, 1))).Len())
	}
	return least
}

func TestARoundStrokeCoversWhatIsNearOnce(t *testing.T) {
	random.Check(t, 600, func(r random.Source) {
		lines, closed, width := [][]mgl32.Vec2{wander(r), wander(r), wander(r)}[:r.Between(1, 3)], r.OneIn(2), r.Float(0.5, 20)
		style := Stroke{Color: glass, Width: width, Join: JoinRound, Cap: CapRound}
		if r.OneIn(4) {
			style.Gradient = NewLinearGradient(Linear{})
		}
		c := NewContext()
		for _, line := range lines {
			c.Poly(line, closed)
		}
		parts := c.Stroke(style).drawing().Triangles(vector.Quality{}).Parts
		for range 30 {
			p, distance := somewhere(r), float32(math.Inf(1))
			for _, line := range lines {
				distance = min(distance, distanceTo(line, closed, p))
			}
			got, sure := layers(parts, p)
			if sure && (got > 1 || got == 0 && distance < width/2-0.1 || got == 1 && distance > width/2+0.1) {
				t.Fatalf("%v, which is %v from %v (closed: %v, width %v), is covered %d times", p, distance, lines, closed, width, got)
			}
		}
	})
}

func addAnyShape(c *Context, r random.Source) {
	a, b, d := somewhere(r), somewhere(r), somewhere(r)
	switch r.IntN(7) {
	case 0:
		c.RoundRect(a[0], a[1], r.Float(-30, 30), r.Float(-30, 30), r.Float(-2, 9))
	case 1:
		c.Ellipse(a[0], a[1], r.Float(1, 20), r.Float(1, 20))
	case 2:
		c.Star(20, 20, r.Between(3, 7), r.Float(5, 25), r.Float(1, 9), 0)
	case 3:
		c.BeginPath().Arc(20, 20, r.Float(1, 20), r.Float(-7, 7), r.Float(-7, 7), r.OneIn(2))
	case 4:
		c.MoveTo(20, 20).BezierCurveTo(a[0], a[1], b[0], b[1], d[0], d[1]).QuadraticCurveTo(a[1], b[0], 9, 9)
	default:
		c.Poly(wander(r), r.OneIn(2))
	}
}

// The ribbons of an opaque stroke and the merged triangles of a faded one must show the same shape.
func TestAnyStrokeIsEvenAndWithinItsBounds(t *testing.T) {
	random.Check(t, 600, func(r random.Source) {
		c := NewContext()
		if r.OneIn(4) {
			c.PushTransform(geom.Affine{A: r.Float(0.5, 1.5), B: r.Float(-0.4, 0.4), C: r.Float(-0.4, 0.4), D: random.Pick[float32](r, 1, -1), TY: 9})
		}
		for range r.Between(1, 2) {
			addAnyShape(c, r)
		}
		style := Stroke{
			Width: r.Float(0.5, 16), Join: Join(r.IntN(3)), Cap: Cap(r.IntN(3)),
			Alignment: random.Pick(r, Centered, Centered, Inside, Outside, 0.2),
		}
		if r.OneIn(4) {
			style.Dash = []float32{r.Float(0, 9), r.Float(1, 9)}
		}
		level := r.IntN(2)
		quick := c.Stroke(style).drawing().Triangles(vector.Quality{Level: level})
		exact := c.drawing().Triangles(vector.Quality{Level: level, Exact: true})
		for range 30 {
			p := somewhere(r)
			laid, sure := layers(quick.Parts, p)
			merged, sureToo := layers(exact.Parts, p)
			if sure && sureToo && (merged != min(laid, 1) || laid > 1 && !quick.Overlaps) {
				t.Fatalf("%+v: %v is covered %d times, and %d when exact", style, p, laid, merged)
			}
		}
		for _, part := range exact.Parts {
			box := geom.Around(part.Positions...)
			if !c.Bounds().Pad(0.15, 0.15).Covers(box) {
				t.Fatalf("%+v: the bounds are %v, and the triangles reach %v", style, c.Bounds(), box)
			}
		}
	})
}

func TestAnAlignedStrokeKeepsToItsSide(t *testing.T) {
	random.Check(t, 600, func(r random.Source) {
		line, width := wander(r), r.Float(1, 14)
		area := NewContext().Poly(line, true).Fill(Fill{})
		if area.Bounds().Empty() {
			return
		}
		alignment := random.Pick(r, Inside, Outside, 0.3)
		stroke := NewContext().Poly(line, true).Stroke(Stroke{Width: width, Alignment: alignment, Join: JoinRound})
		for range 30 {
			p := somewhere(r)
			reach := width * (0.5 - float32(alignment))
			if area.Contains(p) {
				reach = width - reach
			}
			distance := distanceTo(line, true, p)
			if distance > 0.01 && mgl32.Abs(distance-reach) > 0.1 && stroke.Contains(p) != (distance < reach) {
				t.Fatalf("%v is %v from %v, whose stroke has width %v and alignment %v", p, distance, line, width, alignment)
			}
		}
	})
}

func TestSimpleStrokesNeedNoMerging(t *testing.T) {
	for name, c := range map[string]*Context{
		"line":       NewContext().MoveTo(0, 0).LineTo(9, 9),
		"rectangle":  NewContext().Rect(0, 0, 9, 9),
		"round box":  NewContext().RoundRect(0, 0, 40, 8, 3),
		"ellipse":    NewContext().Ellipse(0, 0, 20, 9),
		"hexagon":    NewContext().RegularPoly(0, 0, 9, 6, 1),
		"half arc":   NewContext().Arc(0, 0, 20, 0, math.Pi, false),
		"calm chart": NewContext().Poly([]mgl32.Vec2{{0, 0}, {9, 5}, {18, -9}, {27, 4}}, false),
	} {
		if c.StrokeRGB(0, 1, 2).drawing().Triangles(vector.Quality{}).Overlaps {
			t.Errorf("the stroke of a %s may overlap", name)
		}
	}
}

func TestAnOutlineThatGoesAroundTwiceIsEven(t *testing.T) {
	twice := []mgl32.Vec2{{0, 0}, {40, 0}, {40, 40}, {0, 0}, {40, 0}, {40, 40}}
	n, _ := layers(NewContext().Poly(twice, true).StrokeRGB(0, 0.5, 2).parts(), mgl32.Vec2{13, 0.5})
	if n != 1 {
		t.Errorf("a side is covered %d times", n)
	}
}

func TestACrossingOfManyEdgesCoversNothingTwice(t *testing.T) {
	const a, b = 13.333333, 26.666666
	line := []mgl32.Vec2{{b, 0}, {0, a}, {0, 0}, {0, b}, {b, a}, {0, 0}, {a, 0}, {a, a}}
	parts := NewContext().Poly(line, true).Stroke(Stroke{Width: 2.607943, Alignment: 0.3, Join: JoinRound}).parts()
	n, _ := layers(parts, mgl32.Vec2{7, 2})
	if n != 1 {
		t.Errorf("covered %d times", n)
	}
}

func TestArcsForAnyAngles(t *testing.T) {
	const turn = 2 * math.Pi
	for _, c := range []struct {
		start, end       float32
		counterclockwise bool
		want             float64 // the angle covered
	}{
		{0, turn, false, turn}, {0, turn, true, turn}, {turn, 0, false, turn}, {1, 1 + turn, true, turn},
		{100, 100 + turn, false, turn}, {0, 40, false, turn}, {0, -40, true, turn}, {1, 1, false, 0}, {1, 1, true, 0},
		{0, 1, true, turn - 1}, {1, 0, false, turn - 1}, {0, 1 - 3*turn, false, 1}, {0, 1 + 2*turn, true, turn - 1},
	} {
		parts := NewContext().Arc(0, 0, 50, c.start, c.end, c.counterclockwise).StrokeRGB(0, 0.5, 40).parts()
		covered := 0.0
		for i := range 360 {
			sin, cos := math.Sincos((float64(i) + 0.37) * turn / 360)
			n, _ := layers(parts, mgl32.Vec2{float32(68 * cos), float32(68 * sin)})
			covered += float64(n) * turn / 360
		}
		if math.Abs(covered-c.want) > turn/360 {
			t.Errorf("%+v covers an angle of %v", c, covered)
		}
	}
}

func TestArcsMeetWithNoGapAndNoOverlap(t *testing.T) {
	random.Check(t, 100, func(r random.Source) {
		radius, at := r.Float(5, 80), r.Float(-7, 7)
		width := r.Float(1, 1.6*radius)
		c := NewContext().Arc(0, 0, radius, at-r.Float(0.3, 3), at, false).StrokeRGB(0, 0.5, width)
		parts := c.Arc(0, 0, radius, at+r.Float(0.3, 3), at, true).StrokeRGB(0, 0.5, width).parts()
		for range 30 {
			p := geom.Rotate(at + r.Float(-0.05, 0.05)).Apply(mgl32.Vec2{radius + r.Float(-0.4, 0.4)*width, 0})
			n, sure := layers(parts, p)
			if sure && n != 1 {
				t.Fatalf("radius %v, width %v: %v is covered %d times", radius, width, p, n)
			}
		}
	})
}

func TestTooManyDashesAreDrawnSolid(t *testing.T) {
	c := NewContext().MoveTo(0, 0).LineTo(1e6, 0).Stroke(Stroke{Dash: []float32{1e-3}})
	err := c.Err()
	if err == nil || !strings.Contains(err.Error(), fmt.Sprint(MaxDashes)) || len(c.parts()[0].Positions) != 4 {
		t.Errorf("got error %v and %d vertices", err, len(c.parts()[0].Positions))
	}
}

func TestCurvesHaveABoundAtAnyZoom(t *testing.T) {
	c := NewContext()
	for i := range 2000 {
		c.Circle(float32(i), 0, 50).FillRGB(0, 1)
	}
	level, _, most := c.drawing().Level(1e9)
	vertices := 0
	for _, part := range c.drawing().Triangles(vector.Quality{Level: level}).Parts {
		vertices += len(part.Positions)
	}
	if level < 3 || vertices > 1<<21 || most < 1e9 {
		t.Errorf("level %d, up to a scale of %v, has %d vertices", level, most, vertices)
	}
}

func TestReadersAtDifferentScalesDoNotDisturbEachOther(t *testing.T) {
	draw := func(c *Context) *Context {
		return c.Clear().Star(0, 0, 7, 9, 2, 0).Circle(3, 3, 9).Stroke(Stroke{Width: 3, Join: JoinRound})
	}
	shared := NewContext()
	for range 3 {
		draw(shared)
		var readers sync.WaitGroup
		for i := range 8 {
			readers.Go(func() {
				quality := vector.Quality{Level: i % 4, Exact: i >= 4}
				got := shared.drawing().Triangles(quality).Parts[0]
				want := draw(NewContext()).drawing().Triangles(quality).Parts[0]
				if !shared.Contains(mgl32.Vec2{12, 3}) || !slices.Equal(got.Positions, want.Positions) {
					t.Errorf("%+v differs from a drawing of its own", quality)
				}
			})
		}
		readers.Wait()
	}
}

func BenchmarkChart(b *testing.B) {
	r := random.New(1)
	calm, noisy := make([]mgl32.Vec2, 1000), make([]mgl32.Vec2, 1000)
	for i := range calm {
		calm[i] = mgl32.Vec2{float32(i), 80 * float32(math.Sin(float64(i)/30))}
		noisy[i] = mgl32.Vec2{float32(i), r.Float(0, 80)}
	}
	for name, points := range map[string][]mgl32.Vec2{"calm": calm, "noisy": noisy} {
		for _, alpha := range []float32{1, 0.5} {
			b.Run(fmt.Sprint(name, "/alpha=", alpha), func(b *testing.B) {
				var c Context
				b.ReportAllocs()
				for b.Loop() {
					c.Clear().Poly(points, false).StrokeRGB(0, alpha, 2).drawing().Triangles(vector.Quality{})
				}
			})
		}
	}
}
