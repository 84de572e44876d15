package tessellate

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

func TestStrokeAreas(t *testing.T) {
	square := []mgl32.Vec2{{0, 0}, {40, 0}, {40, 40}, {0, 40}}
	backwards := []mgl32.Vec2{{0, 40}, {40, 40}, {40, 0}, {0, 0}}
	repeats := []mgl32.Vec2{{0, 0}, {0, 0}, {40, 0}, {40, 40}, {40, 40}, {0, 40}, {0, 0}}
	line := square[:2]
	for name, c := range map[string]struct {
		outline []mgl32.Vec2
		closed  bool
		pen     Pen
		want    float64
	}{
		"miter":            {square, true, Pen{}, 50*50 - 30*30},
		"repeated points":  {repeats, true, Pen{}, 50*50 - 30*30},
		"bevel":            {square, true, Pen{Join: JoinBevel}, 1600 - 4*12.5},
		"over the limit":   {square, true, Pen{MiterLimit: 1.4}, 1600 - 4*12.5},
		"round":            {square, true, Pen{Join: JoinRound}, 1600 - 100 + 25*math.Pi},
		"round backwards":  {backwards, true, Pen{Join: JoinRound}, 1600 - 100 + 25*math.Pi},
		"inside":           {square, true, Pen{Inset: 0.5}, 40*40 - 20*20},
		"right, backwards": {backwards, true, Pen{Inset: 0.5}, 60*60 - 40*40},
		"outside":          {square, true, Pen{Inset: -0.5}, 60*60 - 40*40},
		"open":             {square, false, Pen{}, 1200},
		"square caps":      {line, false, Pen{Cap: CapSquare}, 500},
		"round caps":       {line, false, Pen{Cap: CapRound}, 400 + 25*math.Pi},
		"there and back":   {line, true, Pen{Join: JoinRound}, 800 + 25*math.Pi},
		"a round dot":      {repeats[:2], false, Pen{Cap: CapRound}, 25 * math.Pi},
		"a square dot":     {repeats[:2], true, Pen{Cap: CapSquare}, 100},
		"no dot":           {repeats[:2], false, Pen{}, 0},
	} {
		c.pen.Width = 10
		if c.pen.MiterLimit == 0 {
			c.pen.MiterLimit = 10
		}
		var m Mesh
		m.Stroke(&Outline{Points: c.outline, Closed: c.closed}, c.pen, 64)
		if got := area(&m); math.Abs(got-c.want) > 0.2 {
			t.Errorf("%s: area is %v, want %v", name, got, c.want)
		}
	}
}

func TestCurvesStayOnTheirShapeAtAnyDetail(t *testing.T) {
	onCircle := func(p vec) float64 { return p.minus(vec{0, 50}).length() - 50 }
	onParabola := func(p vec) float64 { return (p.y - p.x*p.x/90) / math.Hypot(1, p.x/45) }
	for _, detail := range []float64{1, 4, 64, 1024} {
		divide := func(c Curve, x, y float32) []mgl32.Vec2 {
			var o Outline
			c.End = 1
			o.Flatten([]mgl32.Vec2{{0, 0}, {x, y}}, []Curve{c}, detail)
			box := c.Bounds(mgl32.Vec2{}, mgl32.Vec2{x, y})
			around := geom.Around(o.Points...)
			if !box.Pad(1e-4, 1e-4).Covers(around) || !around.Pad(0.3, 0.3).Covers(box) {
				t.Errorf("%v has bounds %v, and its points %v", c, box, around)
			}
			return o.Points
		}
		for name, c := range map[string]struct {
			points []mgl32.Vec2
			miss   func(vec) float64
		}{
			"circle":    {AppendRounded(nil, geom.R(-50, 0, 100, 100), 50, 50, detail), onCircle},
			"arc":       {divide(Curve{Kind: Arc, A: mgl32.Vec2{0, -50}, B: mgl32.Vec2{50, 0}, Sweep: 1.5 * math.Pi}, -50, 50), onCircle},
			"quadratic": {divide(Curve{Kind: Quadratic, A: mgl32.Vec2{45, 0}}, 90, 90), onParabola},
			"cubic":     {divide(Curve{Kind: Cubic, A: mgl32.Vec2{30, 0}, B: mgl32.Vec2{60, 30}}, 90, 90), onParabola},
			"overshoot": {divide(Curve{Kind: Quadratic, A: mgl32.Vec2{200, 0}}, 10, 0), func(p vec) float64 { return p.y }},
		} {
			for i := 1; i < len(c.points); i++ {
				p := widen(c.points[i])
				chord := p.midway(widen(c.points[i-1]))
				if math.Abs(c.miss(p)) > 1e-4 || math.Abs(c.miss(chord))*detail > 0.3 {
					t.Errorf("%s strays at %v for a detail of %v", name, p, detail)
				}
			}
		}
	}
}

func TestDashes(t *testing.T) {
	line := Outline{Points: []mgl32.Vec2{{0, 0}, {10, 0}}}
	square := Outline{Points: []mgl32.Vec2{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, Closed: true}
	for _, c := range []struct {
		outline Outline
		pattern []float32
		offset  float32
		want    string
	}{
		{line, []float32{3, 1}, 0, "[[0 0] [3 0]][[4 0] [7 0]][[8 0] [10 0]]"},
		{line, []float32{3, 2}, -1, "[[1 0] [4 0]][[6 0] [9 0]]"},
		{line, []float32{3, 2}, 12, "[[0 0] [1 0]][[3 0] [6 0]][[8 0] [10 0]]"},
		{line, []float32{0, 6}, 0, "[[0 0] [0 0]][[6 0] [6 0]]"},
		{square, []float32{6, 2}, 3, "[[4 1] [4 4] [1 4]][[0 3] [0 0] [0 0] [3 0]]"},
		{square, []float32{5, 20}, 0, "[[0 0] [4 0] [4 1]]"},
		{square, []float32{20, 2}, 0, "[[0 0] [4 0] [4 4] [0 4]]"},
	} {
		got := ""
		new(Dasher).Cut(&c.outline, c.pattern, c.offset, func(dash *Outline) { got += fmt.Sprint(dash.Points) })
		if got != c.want {
			t.Errorf("%v from %v: got %s, want %s", c.pattern, c.offset, got, c.want)
		}
	}
}
