package input

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/inputuse"
)

// Touch is a finger on the screen.
type Touch struct {
	ID           int
	Position     mgl32.Vec2
	JustPressed  bool
	JustReleased bool // the touch is listed for this last frame
	Primary      bool // it began with no other finger down, and acts as the left mouse button
}

// Touches returns the fingers that are down or were lifted in this frame, oldest first. The slice
// is valid until the next frame.
func (s *State) Touches() []Touch {
	inputuse.Note(inputuse.Touch)
	return s.touches
}

func (s *State) applyToTouch(e Event) (counts bool) {
	i := slices.IndexFunc(s.touches, func(t Touch) bool { return t.ID == e.ID && !t.JustReleased })
	if i < 0 {
		if e.Kind != TouchStart {
			return false
		}
		i = len(s.touches)
		first := !slices.ContainsFunc(s.touches, func(t Touch) bool { return !t.JustReleased })
		s.touches = append(s.touches, Touch{ID: e.ID, JustPressed: true, Primary: first})
	}
	t := &s.touches[i]
	t.Position, t.JustReleased = e.Position, e.Kind == TouchEnd || e.Kind == TouchCancel
	if t.Primary {
		s.moveMouse(e.Position, e.Kind == TouchStart)
		s.set(MouseLeft, !t.JustReleased)
	}
	return true
}

func (s *State) advanceTouches() {
	s.touches = slices.DeleteFunc(s.touches, func(t Touch) bool { return t.JustReleased })
	for i := range s.touches {
		s.touches[i].JustPressed = false
	}
}
