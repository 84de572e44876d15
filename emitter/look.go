package emitter

import (
	"math"
	"slices"
	"time"

	"github.com/warren2d/warren/geom"
)

// row is one of the generator's table.
type row = [4]uint32

func floatRow(a, b, c, d float32) row {
	return row{math.Float32bits(a), math.Float32bits(b), math.Float32bits(c), math.Float32bits(d)}
}

// look is all in Settings that decides what a particle does once it is born. It never changes.
type look struct {
	rows     []row
	life     Range
	lifetime time.Duration // the longest
	world    bool
	size     float32 // the greatest

	// These hold the centres of its particles: all of their flight, and the parts of that which are due
	// to their birth and to gravity.
	flight, launch, fall box
}

// A look's flags, as particle.glsl has them.
const (
	worldLook = 1 << iota
	outwardLook
	alignLook
	randomFrameLook
)

// appendLook appends a look's rows: six, and then its lists, which each have an entry at least.
func appendLook(rows []row, s *Settings) []row {
	life, size := s.Life.orOne(), s.Size.orOne()
	flags := bitIf(s.Space == World, worldLook) | bitIf(s.Outward, outwardLook) | bitIf(s.Align, alignLook) | bitIf(s.RandomFrame, randomFrameLook)
	shape := floatRow(s.Shape.Width/2, s.Shape.Height/2, s.Shape.Hollow, 0)
	shape[3] = flags<<8 | uint32(s.Shape.Kind)
	rows = append(rows,
		floatRow(life[0], life[1], s.Speed[0], s.Speed[1]),
		floatRow(s.Direction, s.Spread, s.Gravity[0], s.Gravity[1]),
		floatRow(size[0], size[1], s.Drag, s.FrameRate),
		floatRow(s.Rotation[0], s.Rotation[1], s.Spin[0], s.Spin[1]),
		shape,
		row{}, // where each list ends
	)
	ends, entries := len(rows)-1, uint32(0)
	add := func(entry uint32) {
		if entries%4 == 0 {
			rows = append(rows, row{})
		}
		rows[len(rows)-1][entries%4] = entry
		entries++
	}
	for i, curve := range [...][]float32{s.SizeOverLife, s.AlphaOverLife} {
		for _, value := range orElse(curve, unchanged[:]) {
			add(math.Float32bits(value))
		}
		rows[ends][i] = entries
	}
	for i, colors := range [...][]Color{s.ColorOverLife, s.Colors} {
		for _, color := range orElse(colors, white[:]) {
			add(uint32(color))
		}
		rows[ends][2+i] = entries
	}
	return rows
}

var (
	unchanged = [...]float32{1}
	white     = [...]Color{0xffffff}
)

func orElse[T any](list, other []T) []T {
	if len(list) == 0 {
		return other
	}
	return list
}

func bitIf(on bool, bit uint32) uint32 {
	if on {
		return bit
	}
	return 0
}

// newLook is given the rows that appendLook made of the settings.
func newLook(s *Settings, rows []row) *look {
	l := &look{rows: slices.Clone(rows), life: s.Life.orOne(), world: s.Space == World, flight: nowhere, launch: nowhere}
	l.lifetime = duration(float64(l.life[1]))
	l.size = s.Size.orOne()[1] * slices.Max(orElse(s.SizeOverLife, unchanged[:]))

	// Both parts of a flight only grow, so each piece of it lies between its ends.
	const pieces = 16
	shape := box{-s.Shape.Width / 2, -s.Shape.Height / 2, s.Shape.Width / 2, s.Shape.Height / 2}
	velocities, gravity := velocitiesOf(s), spot(s.Gravity.Elem())
	launched, fallen := box{}, box{}
	for i := range pieces {
		carried, pulled := flight(float64(l.life[1])*float64(i+1)/pieces, float64(s.Drag))
		launch, fall := velocities.times(carried), gravity.times(pulled)
		piece := shape.plus(launch.union(launched))
		l.flight = l.flight.union(piece.plus(fall.union(fallen)))
		l.launch, l.fall = l.launch.union(piece), l.fall.union(fall)
		launched, fallen = launch, fall
	}
	return l
}

// flight returns how far a unit of velocity and of gravity have carried a particle at an age.
func flight(age, drag float64) (carried, pulled float32) {
	if drag*age < 1e-4 {
		return float32(age), float32(age * age / 2)
	}
	way := -math.Expm1(-drag*age) / drag
	return float32(way), float32((age - way) / drag)
}

// velocitiesOf returns a box around the velocities that particles are born with.
func velocitiesOf(s *Settings) box {
	ways := box{-1, -1, 1, 1}
	if !s.Outward {
		from, to := float64(s.Direction-s.Spread/2), float64(s.Direction+s.Spread/2)
		ways = heading(from).union(heading(to))
		for quarter := math.Ceil(from / (math.Pi / 2)); quarter*math.Pi/2 < to; quarter++ {
			ways = ways.union(heading(quarter * math.Pi / 2))
		}
	}
	return ways.times(s.Speed[0]).union(ways.times(s.Speed[1]))
}

func heading(angle float64) box {
	sin, cos := geom.Sincos(float32(math.Mod(angle, 2*math.Pi)))
	return spot(cos, sin)
}

func duration(seconds float64) time.Duration { return time.Duration(math.Round(seconds * 1e9)) }
