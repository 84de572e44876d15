package emitter

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Settings describe an emitter. They are plain data, and marshal as JSON. Times are in seconds, lengths in
// the emitter's units, and angles in radians, clockwise from the right. The zero value emits nothing.
type Settings struct {
	Rate     float32 `json:"rate,omitzero"` // births a second
	Bursts   []Burst `json:"bursts,omitempty"`
	Duration float32 `json:"duration,omitzero"` // after which births stop; 0 means never
	WarmUp   float32 `json:"warmUp,omitzero"`   // it starts as if it had already run for so long
	Seed     uint32  `json:"seed,omitzero"`     // emitters that are alike in this too give the same particles
	Space    Space   `json:"space,omitzero"`
	Shape    Shape   `json:"shape,omitzero"` // where particles are born

	Life      Range      `json:"life,omitzero"`  // zero means 1
	Speed     Range      `json:"speed,omitzero"` // at birth
	Direction float32    `json:"direction,omitzero"`
	Spread    float32    `json:"spread,omitzero"`  // the width of the fan around Direction; 2π is all round
	Outward   bool       `json:"outward,omitzero"` // Direction counts from the way out of the shape's centre
	Gravity   mgl32.Vec2 `json:"gravity,omitzero"` // an acceleration, in the particles' Space
	Drag      float32    `json:"drag,omitzero"`    // speed falls to 1/e in 1/Drag seconds

	Size     Range `json:"size,omitzero"` // times the frame's; zero means 1
	Rotation Range `json:"rotation,omitzero"`
	Spin     Range `json:"spin,omitzero"`  // radians a second
	Align    bool  `json:"align,omitzero"` // Rotation counts from the way that the particle moves

	Colors []Color `json:"colors,omitempty"` // each particle is tinted by one of them

	// These multiply a particle's size, colour and opacity. Their values are spread evenly from its birth
	// to its death, and blended between.
	SizeOverLife  []float32 `json:"sizeOverLife,omitempty"`
	ColorOverLife []Color   `json:"colorOverLife,omitempty"`
	AlphaOverLife []float32 `json:"alphaOverLife,omitempty"`

	// With neither of these, a particle shows each of the emitter's frames once in its life.
	FrameRate   float32 `json:"frameRate,omitzero"`   // frames a second, in a loop
	RandomFrame bool    `json:"randomFrame,omitzero"` // it starts on any frame, and with no FrameRate keeps that
}

// Burst is a number of births at once.
type Burst struct {
	Count int     `json:"count"`
	At    float32 `json:"at,omitzero"`    // seconds after the start
	Every float32 `json:"every,omitzero"` // seconds until it comes again; 0 means that it does not
	Times int     `json:"times,omitzero"` // in all, if it comes again; 0 means no limit
}

// Range is the least and the most of a value, between which each particle takes its own. In JSON it is
// a pair, or one number for both.
type Range [2]float32

// Color is 0xRRGGBB. In JSON it is "#rrggbb".
type Color uint32

// Space says what particles do when their emitter moves.
type Space uint8

// The spaces. In JSON they are "local" and "world".
const (
	Local Space = iota // they move, turn and scale with it
	World              // each keeps the place, turn and scale that it had at the birth: see Emitter.SetWorld
)

// Shape is a figure around the emitter's origin, over which births are spread evenly.
type Shape struct {
	Kind   ShapeKind `json:"kind"`
	Width  float32   `json:"width,omitzero"`
	Height float32   `json:"height,omitzero"`
	Hollow float32   `json:"hollow,omitzero"` // the share of the width that a hole takes: at 1 only the edge is left
}

// ShapeKind is a kind of Shape.
type ShapeKind uint8

// The kinds. In JSON they are their names in lower case.
const (
	Point ShapeKind = iota
	Line            // the rectangle's diagonal from the top left, so level if there is no Height
	Rectangle
	Ellipse
)

// copyTo makes another value a copy that shares no memory, and reuses its slices.
func (s *Settings) copyTo(to *Settings) {
	old := *to
	*to = *s
	to.Bursts = append(old.Bursts[:0], s.Bursts...)
	to.Colors = append(old.Colors[:0], s.Colors...)
	to.SizeOverLife = append(old.SizeOverLife[:0], s.SizeOverLife...)
	to.ColorOverLife = append(old.ColorOverLife[:0], s.ColorOverLife...)
	to.AlphaOverLife = append(old.AlphaOverLife[:0], s.AlphaOverLife...)
}

// sameBirths reports whether two settings give births at the same times, and with the same chances.
func (s *Settings) sameBirths(other *Settings) bool {
	return s.Rate == other.Rate && s.Duration == other.Duration && s.Seed == other.Seed && slices.Equal(s.Bursts, other.Bursts)
}

func (r Range) orOne() Range {
	if r == (Range{}) {
		return Range{1, 1}
	}
	return r
}
