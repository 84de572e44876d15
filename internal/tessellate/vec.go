package tessellate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vec is the working form of a point. Unlike an array it stays in registers, and no product of
// float32 coordinates overflows it.
type vec struct{ x, y float64 }

func widen(p mgl32.Vec2) vec { return vec{float64(p[0]), float64(p[1])} }

func (a vec) narrow() mgl32.Vec2          { return mgl32.Vec2{float32(a.x), float32(a.y)} }
func (a vec) plus(b vec) vec              { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec             { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec         { return vec{a.x * k, a.y * k} }
func (a vec) step(b vec, k float64) vec   { return vec{a.x + b.x*k, a.y + b.y*k} }
func (a vec) midway(b vec) vec            { return vec{(a.x + b.x) / 2, (a.y + b.y) / 2} }
func (a vec) dot(b vec) float64           { return a.x*b.x + a.y*b.y }
func (a vec) length() float64             { return math.Sqrt(a.dot(a)) }
func (a vec) magnitude() float64          { return math.Abs(a.x) + math.Abs(a.y) }
func (a vec) turned(sin, cos float64) vec { return vec{a.x*cos - a.y*sin, a.x*sin + a.y*cos} }

// left returns a turned a quarter anticlockwise, as seen on the screen.
func (a vec) left() vec { return vec{a.y, -a.x} }

// cross is positive if b points clockwise of a. The conversions forbid a fused multiply-add, with
// which parallel vectors would not give exactly zero.
func (a vec) cross(b vec) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }

// turn is positive if a, b, c run clockwise on the screen.
func turn(a, b, c vec) float64 { return b.minus(a).cross(c.minus(a)) }

// Clockwise reports whether an outline encloses more area clockwise than anticlockwise.
func Clockwise(outline []mgl32.Vec2) bool {
	area := 0.0
	for i := 2; i < len(outline); i++ {
		area += turn(widen(outline[0]), widen(outline[i-1]), widen(outline[i]))
	}
	return area > 0
}

// epsilon is a few times the relative rounding error of a float32.
const epsilon = 2.0 / (1 << 23)
