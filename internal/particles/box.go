package particles

import "github.com/warren2d/warren/internal/spatial"

// Box returns a box around all that is drawn, or will be once it is sent. While the game holds a slice,
// and only positions and colours are dynamic, it costs a look at each position.
func (s *Set) Box() spatial.Box {
	if !s.measured || s.held {
		s.box = s.measure()
	}
	return s.box
}

func (s *Set) measure() spatial.Box {
	dynamic := s.Dynamic()
	if !s.measured || dynamic&^(Position|Color) != 0 {
		s.measured, s.reach = true, s.Live.reach()
		if s.Shown.Len() == s.Live.Len() {
			s.reach = s.reach.Union(s.Shown.reach())
		}
	}
	box := s.Live.positions()
	if dynamic&Position == 0 {
		box = box.Union(s.Shown.positions())
	}
	if box.Empty() || s.reach.Empty() {
		return spatial.Nowhere
	}
	return spatial.Box{Left: box.Left + s.reach.Left, Top: box.Top + s.reach.Top, Right: box.Right + s.reach.Right, Bottom: box.Bottom + s.reach.Bottom}
}

// Remeasure must follow a change to the size of a particle's texture.
func (s *Set) Remeasure() { s.measured = false }

// reach returns a box around every quad as it would be at position 0, 0.
func (c *Columns) reach() spatial.Box {
	box := spatial.Nowhere
	for i := range c.Len() {
		ux, uy, vx, vy, x, y := c.Shape(i)
		box = box.Union(spatial.Box{
			Left: x + min(ux, 0) + min(vx, 0), Top: y + min(uy, 0) + min(vy, 0), Right: x + max(ux, 0) + max(vx, 0), Bottom: y + max(uy, 0) + max(vy, 0),
		})
	}
	return box
}

func (c *Columns) positions() spatial.Box {
	box := spatial.Nowhere
	for i := range c.Positions {
		x, y := c.Positions[i][0], c.Positions[i][1]
		box = box.Union(spatial.Box{Left: x, Top: y, Right: x, Bottom: y})
	}
	return box
}
