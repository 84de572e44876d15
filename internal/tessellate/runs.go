package tessellate

// These are the events of a sweep that change its filled runs. Both borders of a run name each
// other as mates, and the left one holds the front.

func (s *sweep) point(at vec) point {
	if s.sideways {
		return point{at, s.mesh.vertex(vec{at.y, at.x})}
	}
	return point{at, s.mesh.vertex(at)}
}

// borders reports whether the edge in a slot is filled on one side only.
func (s *sweep) borders(slot int32) bool {
	return s.row.slots[slot].filled != s.row.slots[s.row.before(slot)].filled
}

func (s *sweep) pair(a, b int32) { s.row.slots[a].mate, s.row.slots[b].mate = b, a }

// extend adds p to the run that a slot borders.
func (s *sweep) extend(id int32, p point) {
	slot := &s.row.slots[id]
	if slot.filled {
		slot.front = s.fronts.addLeft(slot.front, p)
		return
	}
	left := &s.row.slots[slot.mate]
	left.front = s.fronts.addRight(left.front, p)
}

// openGap starts a run between two neighbouring borders that leave p, or a hole in the run around them.
func (s *sweep) openGap(left, right int32, p point) {
	slots := s.row.slots
	if !slots[right].filled {
		slots[left].front = s.fronts.start(p)
		s.pair(left, right)
		return
	}
	west, east := s.runAround(left, right)
	slots[west].front, slots[right].front = s.fronts.split(slots[west].front, p)
	s.pair(west, left)
	s.pair(right, east)
}

// runAround returns the borders of the run that holds two slots, by walking to the nearer one.
func (s *sweep) runAround(left, right int32) (west, east int32) {
	west, east = left, right
	for steps := 0; ; steps++ {
		west, east = s.row.before(west), s.row.after(east)
		switch {
		case s.borders(west):
			east = s.row.slots[west].mate
		case s.borders(east):
			west = s.row.slots[east].mate
		default:
			continue
		}
		s.budget -= steps / crossingCost
		return west, east
	}
}

// closeGap ends the run between two neighbouring borders that meet at p, or joins those beside them.
func (s *sweep) closeGap(left, right int32, p point) {
	slots := s.row.slots
	if !slots[right].filled {
		s.fronts.close(slots[left].front, p)
		return
	}
	west, east := slots[left].mate, slots[right].mate
	slots[west].front = s.fronts.join(s.fronts.addRight(slots[west].front, p), s.fronts.addLeft(slots[right].front, p))
	s.pair(west, east)
}

// pinch takes two neighbouring borders through p, where they cross.
func (s *sweep) pinch(left, right int32, p point) {
	if s.row.slots[right].filled {
		s.extend(left, p)
		s.extend(right, p)
		return
	}
	s.closeGap(left, right, p)
	s.openGap(left, right, p)
}
