package field

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// Presses count as one double or triple click within these seconds and window units of each other.
const (
	multiClickTime     = 0.4
	multiClickDistance = 6
)

// click is the latest press, and how many have followed closely on one another.
type click struct {
	time  float64
	at    mgl32.Vec2
	count int
}

func (f *Field) pointerDown(e *scene.Event) {
	e.Consume()
	if e.Button != input.MouseLeft {
		return
	}
	last := f.clicked
	f.clicked = click{time: f.app.Time(), at: e.Screen, count: 1}
	if f.clicked.time-last.time <= multiClickTime && e.Screen.Sub(last.at).Len() <= multiClickDistance {
		f.clicked.count += last.count
	}
	at := f.line.offsetAt(f.view.toLabel(e.Local()))
	switch f.clicked.count {
	case 1:
		f.line.moveTo(at, f.Focused() && f.app.Input.Modifiers()&input.Shift != 0)
	case 2:
		f.line.selectWord(at)
	default:
		f.line.selectAll()
	}
	f.Focus()
}

func (f *Field) drag(e *scene.Event) {
	if e.Button == input.MouseLeft && f.Focused() {
		e.StopPropagation() // or selecting would also move the window that the field is in
		f.line.moveTo(f.line.offsetAt(f.view.toLabel(e.Local())), true)
		f.show()
	}
}
