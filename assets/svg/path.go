package svg

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/vector"
)

// point is a place in a path. A float32 would drift over many relative steps.
type point struct{ x, y float64 }

func (p point) vec() mgl32.Vec2 { return mgl32.Vec2{float32(p.x), float32(p.y)} }

// pathReader follows the commands of path data.
type pathReader struct {
	*scanner
	out       *vector.Drawing
	at, start point
	control   point // the last control point, mirrored in at
	curve     byte  // 'c' or 'q' if the last command left one
	relative  bool
}

// addPath draws path data up to its first fault, as SVG asks, and reports whether it has none.
func addPath(out *vector.Drawing, data string) bool {
	r := pathReader{scanner: scan(data), out: out}
	var command byte
	for r.more() {
		letter := r.rest[0] | 0x20
		switch {
		case letter >= 'a' && letter <= 'z' && (command != 0 || letter == 'm'):
			command, r.relative = letter, r.rest[0] == letter
			r.rest = r.rest[1:]
		case command == 'm':
			command = 'l'
		case command == 0 || command == 'z':
			return false
		}
		r.follow(command)
	}
	return r.done()
}

func (r *pathReader) point() point {
	p := point{r.number(), r.number()}
	if r.relative {
		return point{r.at.x + p.x, r.at.y + p.y}
	}
	return p
}

func (r *pathReader) coordinate(from float64) float64 {
	if r.relative {
		return from + r.number()
	}
	return r.number()
}

// mirrored returns the first control point of a curve that continues one of the same kind.
func (r *pathReader) mirrored(kind byte) point {
	if r.curve == kind {
		return r.control
	}
	return r.at
}

func (r *pathReader) follow(command byte) {
	switch command {
	case 'm':
		r.move(r.point())
	case 'l':
		r.line(r.point())
	case 'h':
		r.line(point{r.coordinate(r.at.x), r.at.y})
	case 'v':
		r.line(point{r.at.x, r.coordinate(r.at.y)})
	case 'c':
		r.cubic(r.point(), r.point(), r.point())
	case 's':
		r.cubic(r.mirrored('c'), r.point(), r.point())
	case 'q':
		r.quadratic(r.point(), r.point())
	case 't':
		r.quadratic(r.mirrored('q'), r.point())
	case 'a':
		r.arc(r.number(), r.number(), r.number(), r.flag(), r.flag(), r.point())
	case 'z':
		r.out.ClosePath()
		r.at, r.curve = r.start, 0
	default:
		r.failed = true
	}
}

func (r *pathReader) move(to point) {
	if !r.failed {
		r.out.MoveTo(to.vec())
		r.at, r.start, r.curve = to, to, 0
	}
}

func (r *pathReader) line(to point) {
	if !r.failed {
		r.out.LineTo(to.vec())
		r.at, r.curve = to, 0
	}
}

func (r *pathReader) cubic(first, second, to point) {
	if !r.failed {
		r.out.CubicTo(first.vec(), second.vec(), to.vec())
		r.at, r.control, r.curve = to, point{2*to.x - second.x, 2*to.y - second.y}, 'c'
	}
}

func (r *pathReader) quadratic(control, to point) {
	if !r.failed {
		r.out.QuadraticTo(control.vec(), to.vec())
		r.at, r.control, r.curve = to, point{2*to.x - control.x, 2*to.y - control.y}, 'q'
	}
}

// arc draws part of an ellipse that is given by its ends.
func (r *pathReader) arc(rx, ry, degrees float64, large, clockwise bool, to point) {
	rx, ry = math.Abs(rx), math.Abs(ry)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	// Work where the ellipse is a unit circle. half is half of the chord there.
	dx, dy := (to.x-r.at.x)/2, (to.y-r.at.y)/2
	half := point{(cos*dx + sin*dy) / rx, (cos*dy - sin*dx) / ry}
	reach := math.Hypot(half.x, half.y)
	if r.failed || to == r.at {
		r.curve = 0
		return
	}
	if !(reach > 0 && reach < math.Inf(1)) || reach < 1e-7 && !large { // no radius, or no bend
		r.line(to)
		return
	}
	along := point{half.x / reach, half.y / reach}
	if reach > 1 { // the ellipse grows until it spans the ends
		rx, ry, reach = rx*reach, ry*reach, 1
	}
	sweep, rise, direction := 2*math.Asin(reach), math.Sqrt(1-reach*reach), 1.0
	if large {
		sweep = 2*math.Pi - sweep
	}
	if large == clockwise { // the centre is to the left of the chord
		rise = -rise
	}
	if !clockwise {
		direction = -1
	}
	spoke := point{-reach*along.x + rise*along.y, -reach*along.y - rise*along.x}
	onEllipse := func(x, y float64) mgl32.Vec2 {
		return point{cos*rx*x - sin*ry*y, sin*rx*x + cos*ry*y}.vec()
	}
	r.out.EllipseTo(onEllipse(spoke.x, spoke.y), onEllipse(-direction*spoke.y, direction*spoke.x), float32(sweep), to.vec())
	r.at, r.curve = to, 0
}
