package input

import "github.com/warren2d/warren/internal/inputuse"

// buttonSet has a bit for each possible Button.
type buttonSet [4]uint64

func (s *buttonSet) add(b Button)      { s[b/64] |= 1 << (b % 64) }
func (s *buttonSet) remove(b Button)   { s[b/64] &^= 1 << (b % 64) }
func (s *buttonSet) has(b Button) bool { return s[b/64]&(1<<(b%64)) != 0 }

// noteUse records that the game has asked about some buttons.
func noteUse(buttons ...Button) {
	for _, b := range buttons {
		switch {
		case b.IsKey():
			inputuse.Note(inputuse.Keys)
		case b == MouseLeft:
			inputuse.Note(inputuse.Touch)
		}
	}
}

// hasAny answers a question of the game's.
func (s *buttonSet) hasAny(buttons []Button) bool {
	noteUse(buttons...)
	for _, b := range buttons {
		if s.has(b) {
			return true
		}
	}
	return false
}

// Buttons knows which buttons are held, and which changed in this frame. A tap that is shorter than
// a frame is both just pressed and just released.
type Buttons struct {
	down, pressed, released, repeated buttonSet
	first                             Button // of those pressed
}

// Down reports whether any of the buttons is held.
func (s *Buttons) Down(buttons ...Button) bool { return s.down.hasAny(buttons) }

// JustPressed reports whether any of the buttons went down in this frame.
func (s *Buttons) JustPressed(buttons ...Button) bool { return s.pressed.hasAny(buttons) }

// JustReleased reports whether any of the buttons came up in this frame.
func (s *Buttons) JustReleased(buttons ...Button) bool { return s.released.hasAny(buttons) }

// AnyPressed returns the first button that went down in this frame, if one did. It serves "press any
// key", and screens that rebind.
func (s *Buttons) AnyPressed() (b Button, ok bool) {
	inputuse.Note(inputuse.Keys | inputuse.Touch)
	return s.first, s.first != 0
}

// Repeated is JustPressed, and also true in each frame in which a held key or gamepad button repeats.
// It suits menus. To miss none of several presses in one frame, read State.Events.
func (s *Buttons) Repeated(buttons ...Button) bool { return s.repeated.hasAny(buttons) }

// Direction returns -1 while only negative is held, 1 while only positive is, and otherwise 0.
func (s *Buttons) Direction(negative, positive Button) float32 {
	noteUse(negative, positive)
	var direction float32
	if s.down.has(negative) {
		direction--
	}
	if s.down.has(positive) {
		direction++
	}
	return direction
}

func (s *Buttons) set(b Button, down bool) {
	switch {
	case b == 0 || s.down.has(b) == down:
	case down:
		s.down.add(b)
		s.pressed.add(b)
		s.repeated.add(b)
		if s.first == 0 {
			s.first = b
		}
	default:
		s.down.remove(b)
		s.released.add(b)
	}
}

func (s *Buttons) advance() { *s = Buttons{down: s.down} }
