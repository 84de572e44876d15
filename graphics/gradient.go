package graphics

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/vector"
)

// Gradient is a blend of colours for fills and strokes. It never changes, and any drawing may use it.
//
// Gradients with the same stops (and, if radial, the same proportions) share one small texture,
// which is freed after the last of them. So making one every frame paints and uploads nothing new.
type Gradient struct{ brush vector.Brush }

// Stop is a gradient's colour at an offset from 0 to 1. A nil colour is white. A clear one has no
// hue: the stops beside it fade out in their own.
type Stop struct {
	Offset float32
	Color  color.Color
}

// Linear describes a gradient along a line. Without stops it runs from white to black.
type Linear struct {
	Start, End mgl32.Vec2 // if they are equal, End is 1 below Start
	Stops      []Stop
	Space      Space
}

// Radial describes a gradient from one circle to another. Without stops it runs from white to
// black.
type Radial struct {
	Center      *mgl32.Vec2 // of the inner circle; nil means (0.5, 0.5)
	InnerRadius float32
	OuterCenter *mgl32.Vec2 // nil means Center
	OuterRadius float32     // 0 means 0.5
	Stops       []Stop
	Space       Space
}

// NewLinearGradient returns the gradient that g describes. It does not keep the stops.
func NewLinearGradient(g Linear) *Gradient {
	var room [8]vector.Stop
	brush := vector.Linear(g.Start, g.End, appendStops(room[:0], g.Stops), false)
	brush.Local = g.Space == Local
	return &Gradient{brush}
}

// NewRadialGradient returns the gradient that g describes. It does not keep the stops.
func NewRadialGradient(g Radial) *Gradient {
	var room [8]vector.Stop
	inner := *cmp.Or(g.Center, &mgl32.Vec2{0.5, 0.5})
	outer := *cmp.Or(g.OuterCenter, &inner)
	outerRadius := cmp.Or(mgl32.Abs(g.OuterRadius), 0.5)
	brush := vector.Radial(inner, mgl32.Abs(g.InnerRadius), outer, outerRadius, appendStops(room[:0], g.Stops))
	brush.Local = g.Space == Local
	return &Gradient{brush}
}

// appendStops fills an empty list with the stops in order. Each clear stop becomes two, with the
// hues of its neighbours: color.Transparent is black, and would turn them grey on the way.
func appendStops(list []vector.Stop, stops []Stop) []vector.Stop {
	if len(stops) == 0 {
		stops = []Stop{{0, color.White}, {1, color.Black}}
	}
	for _, s := range stops {
		stop := vector.Stop{Offset: rgba.Clamp(s.Offset), Color: straight(s.Color)}
		list = append(list, stop)
		if stop.Color.A == 0 {
			list = append(list, stop)
		}
	}
	slices.SortStableFunc(list, func(a, b vector.Stop) int { return cmp.Compare(a.Offset, b.Offset) })
	for i := 0; i < len(list); i++ {
		if list[i].Color.A == 0 {
			list[i].Color, list[i+1].Color = list[max(i-1, 0)].Color, list[min(i+2, len(list)-1)].Color
			list[i].Color.A, list[i+1].Color.A = 0, 0
			i++
		}
	}
	return list
}
