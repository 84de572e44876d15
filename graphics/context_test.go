package graphics

import (
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/vector"
	"github.com/warren2d/warren/internal/watch"
)

func (c *Context) parts() []vector.Part {
	return c.drawing().Triangles(vector.Quality{Exact: true}).Parts
}

func TestBounds(t *testing.T) {
	corner := func() *Context { return NewContext().MoveTo(0, 0).LineTo(40, 0).LineTo(0, 30) }
	miter := float32(math.Sqrt(10)) // 1/sin(half of the corner's angle)
	for name, c := range map[string]struct {
		drawing *Context
		want    geom.Rect
	}{
		"not painted":   {NewContext().Rect(1, 2, 3, 4), geom.Rect{}},
		"two shapes":    {NewContext().Rect(10, 10, 5, 5).Ellipse(30, 30, 4, 2).Fill(Fill{}), geom.R(10, 10, 24, 22)},
		"centred":       {NewContext().Rect(0, 0, 8, 8).Stroke(Stroke{Width: 4}), geom.R(-2, -2, 12, 12)},
		"inside":        {NewContext().Rect(0, 0, 8, 8).Stroke(Stroke{Width: 4, Alignment: Inside}), geom.R(0, 0, 8, 8)},
		"miter":         {corner().Stroke(Stroke{Width: 2}), geom.R(0, 0, 40, 30).Pad(miter, miter)},
		"miter limit":   {corner().Stroke(Stroke{Width: 2, MiterLimit: 2}), geom.R(-2, -2, 44, 34)},
		"bevel":         {corner().Stroke(Stroke{Width: 2, Join: JoinBevel}), geom.R(-1, -1, 42, 32)},
		"curve":         {NewContext().MoveTo(0, 0).QuadraticCurveTo(10, 20, 20, 0).Fill(Fill{}), geom.R(0, 0, 20, 10)},
		"arc":           {NewContext().Arc(0, 0, 10, 0, math.Pi, true).Fill(Fill{}), geom.R(-10, -10, 20, 10)},
		"negative size": {NewContext().RoundRect(9, 9, -4, -6, 1).Ellipse(0, 0, -1, 2).Fill(Fill{}), geom.R(-1, -2, 10, 11)},
		"transformed":   {NewContext().PushTransform(geom.Scale(2, 3)).Rect(0, 0, 8, 8).Stroke(Stroke{Width: 2, Join: JoinRound}), geom.R(-2, -3, 20, 30)},
		"cleared":       {corner().Fill(Fill{}).Clear(), geom.Rect{}},
	} {
		if got := c.drawing.Bounds(); !got.Pad(1e-4, 1e-4).Covers(c.want) || !c.want.Pad(1e-4, 1e-4).Covers(got) {
			t.Errorf("%s: bounds are %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatPathsCover(t *testing.T) {
	square := func() *Context { return NewContext().Rect(0, 0, 20, 20) }
	for name, c := range map[string]struct {
		drawing *Context
		in, out mgl32.Vec2
	}{
		"stroke reuses a filled path": {square().Fill(Fill{}).StrokeRGB(0, 1, 4), mgl32.Vec2{-1, 5}, mgl32.Vec2{-3, 5}},
		"fill reuses a stroked path":  {square().Stroke(Stroke{}).Fill(Fill{}), mgl32.Vec2{9, 9}, mgl32.Vec2{-1, 5}},
		"a new path is not reused":    {square().Fill(Fill{}).Circle(50, 0, 5).StrokeRGB(0, 1, 4), mgl32.Vec2{55, 0}, mgl32.Vec2{-1, 5}},
		"BeginPath drops shapes":      {square().BeginPath().Circle(50, 0, 5).Fill(Fill{}), mgl32.Vec2{50, 0}, mgl32.Vec2{9, 9}},
		"a hole over the edge":        {square().Fill(Fill{}).Circle(20, 10, 5).Cut(), mgl32.Vec2{9, 9}, mgl32.Vec2{17, 10}},
		"a hole in fill and stroke":   {square().Fill(Fill{}).StrokeRGB(0, 1, 2).Circle(10, 10, 5).Cut(), mgl32.Vec2{14.5, 10}, mgl32.Vec2{10, 10}},
		"a hole in the last fill":     {square().Fill(Fill{}).Rect(10, 0, 30, 20).Fill(Fill{}).Rect(12, 5, 20, 5).Cut(), mgl32.Vec2{15, 7}, mgl32.Vec2{25, 7}},
		"a line goes on after paint":  {NewContext().MoveTo(0, 9).LineTo(9, 9).Stroke(Stroke{}).LineTo(9, 30).Stroke(Stroke{}), mgl32.Vec2{9, 20}, mgl32.Vec2{4.5, 15}},
		"an arc starts afresh":        {square().Fill(Fill{}).Arc(50, 0, 5, 0, 3, false).Stroke(Stroke{}), mgl32.Vec2{50, 5}, mgl32.Vec2{30, 0}},
		"ClosePath goes back":         {NewContext().MoveTo(0, 0).LineTo(9, 0).LineTo(9, 9).ClosePath().LineTo(0, 30).Stroke(Stroke{}), mgl32.Vec2{0, 20}, mgl32.Vec2{4.5, 19.5}},
		"an arc after a line":         {NewContext().MoveTo(0, 0).LineTo(9, 0).Stroke(Stroke{}).Arc(50, 0, 5, 0, 3, false).Stroke(Stroke{}), mgl32.Vec2{50, 5}, mgl32.Vec2{30, 0}},
		"two arcs are joined":         {NewContext().Arc(0, 0, 20, 0, 1, false).Arc(0, 0, 10, 1, 0, true).Fill(Fill{}), mgl32.Vec2{14, 7}, mgl32.Vec2{7, 3}},
		"a square dot":                {NewContext().MoveTo(0, 0).LineTo(0, 0).Stroke(Stroke{Width: 4, Cap: CapSquare}), mgl32.Vec2{1.9, 1.9}, mgl32.Vec2{2.1, 0}},
		"a round dot":                 {NewContext().MoveTo(0, 0).ClosePath().Stroke(Stroke{Width: 4, Cap: CapRound}), mgl32.Vec2{1.9, 0}, mgl32.Vec2{1.9, 1.9}},
		"even-odd":                    {square().Rect(5, 5, 9, 9).Fill(Fill{Rule: EvenOdd}), mgl32.Vec2{2, 2}, mgl32.Vec2{9, 9}},
		"non-zero":                    {square().Rect(5, 5, 9, 9).Arc(9, 9, 2, 0, 2*math.Pi, true).Arc(9, 9, 2, 0, 2*math.Pi, true).Fill(Fill{Rule: NonZero}), mgl32.Vec2{6, 6}, mgl32.Vec2{9, 9}},
		"an inside stroke of a hole":  {square().Stroke(Stroke{Width: 2, Alignment: Inside}).Circle(10, 10, 4).Cut(), mgl32.Vec2{15, 10}, mgl32.Vec2{13, 10}},
		"a turned shape":              {NewContext().PushTransform(geom.Rotate(math.Pi/2)).PushTransform(geom.Translate(10, 0)).Rect(0, 0, 9, 2).Fill(Fill{}), mgl32.Vec2{-1, 15}, mgl32.Vec2{15, 1}},
		"a popped transform":          {NewContext().PushTransform(geom.Translate(50, 0)).PopTransform().Rect(0, 0, 9, 9).Fill(Fill{}), mgl32.Vec2{5, 5}, mgl32.Vec2{55, 5}},
		"a stretched pen":             {NewContext().PushTransform(geom.Scale(4, 1)).Circle(0, 0, 10).Stroke(Stroke{Width: 2}), mgl32.Vec2{43, 0}, mgl32.Vec2{0, 11.5}},
		"a pen outside a transform":   {NewContext().PushTransform(geom.Scale(4, 1)).Circle(0, 0, 10).PopTransform().Stroke(Stroke{Width: 2}), mgl32.Vec2{40.5, 0}, mgl32.Vec2{43, 0}},
		"a rounded corner":            {NewContext().MoveTo(0, 0).ArcTo(50, 0, 50, -200, 50).Stroke(Stroke{}), mgl32.Vec2{35.36, -14.64}, mgl32.Vec2{50, 0}},
		"a pie slice":                 {NewContext().MoveTo(0, 0).Arc(0, 0, 20, 0, 1.5, false).ClosePath().Fill(Fill{}), mgl32.Vec2{2, 2}, mgl32.Vec2{-2, 2}},
	} {
		if !c.drawing.Contains(c.in) || c.drawing.Contains(c.out) {
			t.Errorf("%s: want %v inside and %v outside", name, c.in, c.out)
		}
	}
}

func TestAsRect(t *testing.T) {
	box := func() *Context { return NewContext().Rect(1, 2, 3, 4) }
	if got, ok := box().Fill(Fill{}).AsRect(); !ok || got != geom.R(1, 2, 3, 4) {
		t.Errorf("a filled Rect gives %v, %v", got, ok)
	}
	for i, c := range []*Context{
		box(), box().Stroke(Stroke{}), box().Fill(Fill{}).Stroke(Stroke{}), box().Rect(5, 5, 1, 1).Fill(Fill{}),
		box().Fill(Fill{}).Circle(2, 3, 1).Cut(), NewContext().RoundRect(0, 0, 9, 9, 1).Fill(Fill{}),
		box().Fill(Fill{Gradient: NewLinearGradient(Linear{})}),
	} {
		if _, ok := c.AsRect(); ok {
			t.Errorf("drawing %d passes for a plain rectangle", i)
		}
	}
}

func TestErrNamesWhatWasLeftOut(t *testing.T) {
	nan := float32(math.NaN())
	for want, draw := range map[string]func(*Context){
		"NaN":       func(c *Context) { c.MoveTo(0, 0).LineTo(nan, 5).LineTo(5, 5).Fill(Fill{}) },
		"1e+12":     func(c *Context) { c.Circle(0, 0, 1e20).Fill(Fill{}) },
		"65536":     func(c *Context) { c.Star(0, 0, math.MaxInt, 5, 2, 0).Fill(Fill{}) },
		"NaN to":    func(c *Context) { c.Stroke(Stroke{Dash: []float32{nan}}) },
		"{NaN":      func(c *Context) { c.MoveTo(0, 0).QuadraticCurveTo(nan, 5, 9, 9).Fill(Fill{}) },
		"width -10": func(c *Context) { c.Rect(0, 0, 5, 5).Stroke(Stroke{Width: -10}) },
	} {
		c := NewContext()
		draw(c)
		c.Rect(0, 0, 5, 5).Fill(Fill{})
		if err := c.Err(); err == nil || !strings.Contains(err.Error(), want) || len(c.parts()) != 1 || c.Bounds() != geom.R(0, 0, 5, 5) {
			t.Errorf("%s: error %v, %d parts, bounds %v", want, err, len(c.parts()), c.Bounds())
		}
		if err := c.Clear().Err(); err != nil {
			t.Errorf("after Clear: %v", err)
		}
	}
}

// scribble makes one random call, with arguments that are often equal and sometimes absurd.
func scribble(c *Context, rng *rand.Rand) {
	absurd := []float32{0, 1e-30, -1e-6, 3e11, -3e38, float32(math.NaN()), float32(math.Inf(1))}
	x := func() float32 {
		if rng.IntN(25) == 0 {
			return absurd[rng.IntN(len(absurd))]
		}
		return float32(rng.IntN(12)*4 - 8)
	}
	[]func(){
		func() { c.Rect(x(), x(), x(), x()) },
		func() { c.RoundRect(x(), x(), x(), x(), x()) },
		func() { c.Ellipse(x(), x(), x(), x()) },
		func() { c.Star(x(), x(), rng.IntN(7)-1, x(), x(), x()) },
		func() { c.RegularPoly(x(), x(), x(), rng.IntN(7), x()) },
		func() { c.Poly([]mgl32.Vec2{{x(), x()}, {x(), x()}, {x(), x()}, {x(), x()}}[:rng.IntN(5)], x() > 0) },
		func() { c.MoveTo(x(), x()) },
		func() { c.LineTo(x(), x()) },
		func() { c.Arc(x(), x(), x(), x()/8, x()/8, x() > 8) },
		func() { c.ArcTo(x(), x(), x(), x(), x()) },
		func() { c.QuadraticCurveTo(x(), x(), x(), x()) },
		func() { c.BezierCurveTo(x(), x(), x(), x(), x(), x()) },
		func() { c.ClosePath() },
		func() { c.BeginPath() },
		func() { c.Cut() },
		func() { c.PushTransform(geom.Affine{A: x() / 8, B: x() / 8, C: x() / 8, D: x() / 8, TX: x(), TY: x()}) },
		func() { c.PushTransform(geom.Scale(x(), x())).Circle(0, 0, 1).PopTransform() },
		func() { c.Fill(Fill{Rule: Rule(rng.IntN(3))}) },
		func() {
			c.Stroke(Stroke{Dash: []float32{x(), x()}, DashOffset: x(), Cap: Cap(rng.IntN(3)), Gradient: NewLinearGradient(Linear{})})
		},
		func() { c.FillRGB(rng.Uint32(), x()) },
		func() {
			c.Fill(Fill{Gradient: NewLinearGradient(Linear{Start: mgl32.Vec2{x(), x()}, Stops: []Stop{{Offset: x()}}})})
		},
		func() {
			c.Stroke(Stroke{Width: x(), Alignment: Alignment(x() / 32), MiterLimit: x(), Join: Join(rng.IntN(3)), Cap: Cap(rng.IntN(3))})
		},
	}[rng.IntN(22)]()
}

// checkScribbles also shows that reading a drawing half-way, and reusing its memory, change nothing.
func checkScribbles(t *testing.T, reused *Context, seed uint64) {
	fresh, a, b := NewContext(), rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 1))
	reused.Clear()
	for range 30 {
		scribble(fresh, a)
		scribble(reused, b)
		reused.parts()
	}
	if got, want := reused.parts(), fresh.parts(); len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Fatalf("seed %d: the parts differ from those of a fresh drawing", seed)
	}
	for _, part := range fresh.parts() {
		if len(part.Indices)%3 != 0 || part.Texture != nil && len(part.UVs) != len(part.Positions) {
			t.Fatalf("seed %d: a part's slices do not match", seed)
		}
		for _, index := range part.Indices {
			if p := part.Positions[index]; (p[0]+p[1])*0 != 0 {
				t.Fatalf("seed %d: vertex %v", seed, p)
			}
		}
	}
}

func TestAnyCallsGiveSoundParts(t *testing.T) {
	var reused Context
	for seed := range uint64(400) {
		checkScribbles(t, &reused, seed)
	}
}

func FuzzDrawing(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { checkScribbles(t, NewContext(), seed) })
}

func TestRedrawAllocatesNothing(t *testing.T) {
	var c Context
	ink, sky := &color.NRGBA{A: 200}, NewLinearGradient(Linear{})
	dashes := []float32{3, 1}
	allocs := testing.AllocsPerRun(20, func() {
		ink.R++
		c.Clear().RoundRect(0, 0, 40, 30, 5).Fill(Fill{Gradient: sky}).Stroke(Stroke{Color: ink, Join: JoinRound})
		c.Star(9, 9, 5, 8, 0, 0).FillRGB(uint32(ink.R), 0.5).Circle(9, 9, 2).Cut()
		c.PushTransform(geom.Rotate(1)).Star(9, 9, 5, 8, 0, 0).Circle(9, 9, 7).Stroke(Stroke{Color: ink, Dash: dashes, Alignment: Inside}).PopTransform()
		c.MoveTo(0, 0).BezierCurveTo(50, 40, -20, 40, 30, 0).Fill(Fill{Color: color.RGBA{1, 2, 3, 255}}).StrokeRGB(0, 1, 2).parts()
	})
	if allocs != 0 {
		t.Errorf("a redraw allocates %v times", allocs)
	}
}

func TestWatchersHearOfAChangeAfterEachReading(t *testing.T) {
	var c Context
	heard := 0
	w := &watch.Watcher{OnChange: func() { heard++ }}
	w.Watch(c.drawing().Watchers())
	c.Rect(0, 0, 1, 1).Fill(Fill{}).Stroke(Stroke{}).Bounds()
	c.Clear().Clear()
	runtime.KeepAlive(w)
	if heard != 2 {
		t.Errorf("heard %d changes", heard)
	}
}

func TestGradientsShareAndFreeTextures(t *testing.T) {
	glow := func(x float32, c color.Color) *Gradient {
		return NewRadialGradient(Radial{Center: &mgl32.Vec2{x, 3}, InnerRadius: x / 7, OuterRadius: x, Stops: []Stop{{0, c}, {1, nil}}})
	}
	first := glow(10, color.Black)
	if first.brush.Texture != glow(33, color.Black).brush.Texture || first.brush.Texture == glow(10, color.Transparent).brush.Texture {
		t.Error("want a shared texture exactly where the stops are equal")
	}
	c, texture := NewContext().Rect(0, 0, 1, 1).Fill(Fill{Gradient: first}), weak.Make(first.brush.Texture)
	c.parts()
	c.Clear()
	runtime.GC()
	runtime.KeepAlive(c)
	if texture.Value() != nil {
		t.Error("the texture outlives its gradients")
	}
}
