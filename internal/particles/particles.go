// Package particles stores a particle container's properties, and tracks which of them the
// renderer has yet to see.
package particles

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/spatial"
	"github.com/warren2d/warren/texture"
)

// Properties is a set of columns.
type Properties uint8

// The properties. Vertex is scale and anchor.
const (
	Position Properties = 1 << iota
	Rotation
	Vertex
	Color
	Texture
	All = Position | Rotation | Vertex | Color | Texture
)

// Columns hold one value of each property for each particle.
type Columns struct {
	Positions, Scales, Anchors []mgl32.Vec2
	Rotations                  []float32
	Colors                     []color.NRGBA
	Textures                   []*texture.Texture
}

// Len returns the number of particles.
func (c *Columns) Len() int { return len(c.Positions) }

// Delete removes a range of particles and closes the gap.
func (c *Columns) Delete(first, end int) {
	c.Positions, c.Scales = slices.Delete(c.Positions, first, end), slices.Delete(c.Scales, first, end)
	c.Anchors, c.Rotations = slices.Delete(c.Anchors, first, end), slices.Delete(c.Rotations, first, end)
	c.Colors, c.Textures = slices.Delete(c.Colors, first, end), slices.Delete(c.Textures, first, end)
}

// Resize adds blank particles, or drops the last.
func (c *Columns) Resize(n int) {
	c.Positions, c.Scales, c.Anchors = Resize(c.Positions, n), Resize(c.Scales, n), Resize(c.Anchors, n)
	c.Rotations, c.Colors, c.Textures = Resize(c.Rotations, n), Resize(c.Colors, n), Resize(c.Textures, n)
}

// Resize returns a slice with length n. What it drops is zeroed, so that nothing is kept alive.
func Resize[T any](s []T, n int) []T {
	if n <= len(s) {
		clear(s[n:])
		return s[:n]
	}
	return slices.Grow(s, n-len(s))[:n]
}

// Shape returns a particle's quad as it would be at position 0, 0, in scalars because the compiler
// keeps a six-field struct in memory. It is all zero if there is nothing to draw.
func (c *Columns) Shape(i int) (ux, uy, vx, vy, x, y float32) {
	t := c.Textures[i]
	if t == nil {
		return 0, 0, 0, 0, 0, 0
	}
	quad := t.Quad(c.Anchors[i])
	ux, vy = c.Scales[i][0], c.Scales[i][1]
	rotation := c.Rotations[i]
	if rotation != 0 {
		sin, cos := geom.Sincos(rotation)
		ux, uy, vx, vy = cos*ux, sin*ux, -sin*vy, cos*vy
	}
	x, y = ux*quad.X+vx*quad.Y, uy*quad.X+vy*quad.Y
	ux, uy, vx, vy = ux*quad.W, uy*quad.W, vx*quad.H, vy*quad.H
	if (ux+uy+vx+vy+x+y)*0 != 0 {
		return 0, 0, 0, 0, 0, 0
	}
	return ux, uy, vx, vy, x, y
}

// Quad returns a particle's quad, and whether it is drawn.
func (c *Columns) Quad(i int) (geom.Affine, bool) {
	ux, uy, vx, vy, x, y := c.Shape(i)
	quad := geom.Affine{A: ux, B: uy, C: vx, D: vy, TX: c.Positions[i][0] + x, TY: c.Positions[i][1] + y}
	return quad, (ux != 0 || uy != 0) && quad.Finite()
}

// Set is the state of a particle container. The zero value is empty, with dynamic positions.
type Set struct {
	Live  Columns    // what the game writes
	Shown Columns    // what is drawn: Live's dynamic columns, and copies of its static ones
	Stale bitset.Set // the particles whose static properties are to be sent

	toggled Properties // how the dynamic properties differ from the default
	lent    bool       // the game holds a static column, and may have written anywhere in it
	held    bool       // it holds any column
	resized bool       // since the last frame

	reach, box spatial.Box // see Box
	measured   bool
}

// Dynamic returns the properties that are sent in every frame.
func (s *Set) Dynamic() Properties { return s.toggled ^ Position }

// SetDynamic changes them.
func (s *Set) SetDynamic(dynamic Properties) {
	s.toggled, s.Shown, s.lent = dynamic&All^Position, Columns{}, true
	s.Touch(0, s.Live.Len())
}

// Touch has a range of particles sent whole.
func (s *Set) Touch(first, end int) {
	s.measured = false
	s.Stale.Grow(end)
	s.Stale.AddRange(uint32(first), uint32(end))
}

// Lend notes that the game was given a column.
func (s *Set) Lend(column Properties) {
	s.measured, s.held = s.measured && column&^(Position|Color) == 0, true
	if column&s.Dynamic() == 0 && !s.lent {
		s.lent = true
		if s.resized {
			s.Touch(0, s.Live.Len())
		}
	}
}

// Resized follows a change of count, which ends all loans. That sends every static property, but
// unless a static column was on loan they are all sent already.
func (s *Set) Resized() {
	if s.lent && !s.resized {
		s.Touch(0, s.Live.Len())
	}
	s.lent, s.held, s.resized, s.measured = false, false, true, false
}

// Send brings Shown up to date. The caller clears Stale when it has no more use for it.
func (s *Set) Send() {
	live, shown, dynamic := &s.Live, &s.Shown, s.Dynamic()
	s.Stale.Grow(live.Len())
	shown.Positions = send(shown.Positions, live.Positions, dynamic&Position, s.Stale)
	shown.Scales = send(shown.Scales, live.Scales, dynamic&Vertex, s.Stale)
	shown.Anchors = send(shown.Anchors, live.Anchors, dynamic&Vertex, s.Stale)
	shown.Rotations = send(shown.Rotations, live.Rotations, dynamic&Rotation, s.Stale)
	shown.Colors = send(shown.Colors, live.Colors, dynamic&Color, s.Stale)
	shown.Textures = send(shown.Textures, live.Textures, dynamic&Texture, s.Stale)
	s.resized = false
}

func send[T any](shown, live []T, dynamic Properties, stale bitset.Set) []T {
	if dynamic != 0 {
		return live
	}
	shown = Resize(shown, len(live))
	for first, end := range stale.Runs() {
		if int(first) < len(live) {
			copy(shown[first:], live[first:min(int(end), len(live))])
		}
	}
	return shown
}
