package outlines

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/warren2d/warren/geom"
)

// fill is a solid colour or a gradient. With no stops it is neither.
type fill struct {
	stops  []stop // in order
	extend tables.Extend
	// position returns where a point in font units lies among the stops, or NaN if it has no colour.
	position func(mgl32.Vec2) float64
}

type stop struct {
	offset, alpha float32
	index         uint16 // in the palette
}

func (g *graph) fillOf(paint tables.PaintTable) fill {
	switch p := paint.(type) {
	case tables.PaintSolid:
		return solid(p.PaletteIndex, float32(p.Alpha))
	case tables.PaintVarSolid:
		return solid(p.PaletteIndex, float32(p.Alpha)+g.delta(p.VarIndexBase, 0))
	case tables.PaintLinearGradient:
		return g.gradient(unvarying(p.ColorLine), linear(g.values(fixed, p.X0, p.Y0, p.X1, p.Y1, p.X2, p.Y2)))
	case tables.PaintVarLinearGradient:
		return g.gradient(p.ColorLine, linear(g.values(p.VarIndexBase, p.X0, p.Y0, p.X1, p.Y1, p.X2, p.Y2)))
	case tables.PaintRadialGradient:
		return g.gradient(unvarying(p.ColorLine), radial(g.values(fixed, p.X0, p.Y0, 0, p.X1, p.Y1, 0), p.Radius0, p.Radius1))
	case tables.PaintVarRadialGradient:
		return g.gradient(p.ColorLine, radial(g.values(p.VarIndexBase, p.X0, p.Y0, 0, p.X1, p.Y1, 0), p.Radius0, p.Radius1))
	case tables.PaintSweepGradient:
		return g.gradient(unvarying(p.ColorLine), sweep(g.values(fixed, p.CenterX, p.CenterY, int16(p.StartAngle), int16(p.EndAngle))))
	case tables.PaintVarSweepGradient:
		return g.gradient(p.ColorLine, sweep(g.values(p.VarIndexBase, p.CenterX, p.CenterY, int16(p.StartAngle), int16(p.EndAngle))))
	}
	return fill{}
}

func solid(index uint16, alpha float32) fill {
	return fill{stops: []stop{{alpha: alpha / one, index: index}}}
}

func unvarying(line tables.ColorLine) tables.VarColorLine {
	result := tables.VarColorLine{Extend: line.Extend}
	for _, s := range line.ColorStops {
		result.ColorStops = append(result.ColorStops, tables.VarColorStop{StopOffset: s.StopOffset, PaletteIndex: s.PaletteIndex, Alpha: s.Alpha, VarIndexBase: fixed})
	}
	return result
}

func (g *graph) gradient(line tables.VarColorLine, position func(mgl32.Vec2) float64) fill {
	f := fill{extend: line.Extend, position: position}
	for _, s := range line.ColorStops {
		v := g.values(s.VarIndexBase, int16(s.StopOffset), int16(s.Alpha))
		f.stops = append(f.stops, stop{v[0] / one, v[1] / one, s.PaletteIndex})
	}
	slices.SortStableFunc(f.stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	return f
}

// linear takes three points. The colour runs from the first to the second, and is constant along
// the line from the first to the third.
func linear(v []float32) func(mgl32.Vec2) float64 {
	start, normal := mgl32.Vec2{v[0], v[1]}, mgl32.Vec2{v[5] - v[1], v[0] - v[4]}
	length := mgl32.Vec2{v[2], v[3]}.Sub(start).Dot(normal)
	return func(p mgl32.Vec2) float64 { return float64(p.Sub(start).Dot(normal) / length) }
}

// radial takes two circles. A point's position is that of the last circle on the way between them,
// and beyond, that passes through it.
func radial(v []float32, radius0, radius1 uint16) func(mgl32.Vec2) float64 {
	start, move := mgl32.Vec2{v[0], v[1]}, mgl32.Vec2{v[3] - v[0], v[4] - v[1]}
	radius := float64(radius0) + float64(v[2])
	growth := float64(radius1) + float64(v[5]) - radius
	a := float64(move.Dot(move)) - growth*growth
	return func(p mgl32.Vec2) float64 {
		p = p.Sub(start)
		b, c := float64(p.Dot(move))+radius*growth, float64(p.Dot(p))-radius*radius
		roots := [2]float64{c / (2 * b), math.NaN()}
		if math.Abs(a) > 1e-6 {
			middle, half := b/a, math.Sqrt(b*b-a*c)/math.Abs(a)
			roots = [2]float64{middle + half, middle - half}
		}
		for _, t := range roots {
			if radius+t*growth >= 0 {
				return t
			}
		}
		return math.NaN()
	}
}

// sweep takes a centre and two angles, which the table holds less half a turn.
func sweep(v []float32) func(mgl32.Vec2) float64 {
	start, end := float64(v[2])/one+1, float64(v[3])/one+1
	return func(p mgl32.Vec2) float64 {
		angle := math.Atan2(float64(p[1]-v[1]), float64(p[0]-v[0])) / math.Pi
		return (math.Mod(angle+2, 2) - start) / (end - start)
	}
}

// shader returns the colour of each pixel of a fill.
func (p *painter) shader(f *fill, toPixels geom.Affine) func(x, y int) pixel {
	colors := make([]pixel, len(f.stops))
	for i, s := range f.stops {
		colors[i] = p.colorOf(s)
	}
	if len(colors) == 1 {
		return func(int, int) pixel { return colors[0] }
	}
	toUnits := toPixels.Invert()
	return func(x, y int) pixel {
		t := float32(f.wrap(f.position(toUnits.Apply(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}))))
		next := slices.IndexFunc(f.stops, func(s stop) bool { return s.offset > t })
		switch {
		case math.IsNaN(float64(t)):
			return pixel{}
		case next < 0:
			return colors[len(colors)-1]
		case next == 0:
			return colors[0]
		}
		from, to := f.stops[next-1].offset, f.stops[next].offset
		a, b := mgl32.Vec4(colors[next-1]), mgl32.Vec4(colors[next])
		return a.Add(b.Sub(a).Mul((t - from) / (to - from)))
	}
}

// wrap brings a position among the stops, if the gradient repeats.
func (f *fill) wrap(t float64) float64 {
	first := float64(f.stops[0].offset)
	length := float64(f.stops[len(f.stops)-1].offset) - first
	turns := (t - first) / length
	switch f.extend {
	case tables.ExtendRepeat:
		return first + length*(turns-math.Floor(turns))
	case tables.ExtendReflect:
		return first + length*math.Abs(turns-2*math.Round(turns/2))
	}
	return t
}

func (p *painter) colorOf(s stop) pixel {
	color := p.foreground
	if palettes := p.face.CPAL; len(palettes) > 0 && int(s.index) < len(palettes[0]) {
		c := palettes[0][s.index]
		color = mgl32.Vec4{float32(c.Red), float32(c.Green), float32(c.Blue), 255}.Mul(float32(c.Alpha) / (255 * 255))
	}
	return mgl32.Vec4(color).Mul(clamp(s.alpha))
}
