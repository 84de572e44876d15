package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func ExampleContainer_On() {
	card := scene.NewSprite(texture.White())
	card.SetScale(60, 90)
	card.On(scene.Drag, func(e *scene.Event) { card.SetPosition(card.Position().Add(e.Delta).Elem()) })

	events := scene.NewEventSystem(scene.NewContainer(card)) // app.Run does this, and the next two lines
	events.Handle(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: mgl32.Vec2{10, 10}})
	events.Handle(input.Event{Kind: input.MouseMove, Position: mgl32.Vec2{310, 50}})
	fmt.Println(card.Position())
	// Output: [300 40]
}

func hitBox(label string, x, y, width, height float32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetLabel(label)
	s.SetPosition(x, y)
	s.SetScale(width, height)
	return s
}

// player drives an event system, and notes what the nodes hear.
type player struct {
	*scene.EventSystem
	t     *testing.T
	heard []string
}

var eventNames = strings.Fields("down up upoutside cancel click rightclick move over out enter leave wheel dragstart drag dragend" +
	" dragenter dragleave dragover drop")

func (p *player) listen(n scene.Node, label string, types ...scene.EventType) {
	for _, eventType := range types {
		n.Base().On(eventType, func(e *scene.Event) { p.heard = append(p.heard, label+" "+eventNames[e.Type]) })
	}
}

func (p *player) do(kind input.Kind, x, y float32, want string) {
	p.t.Helper()
	p.Handle(input.Event{Kind: kind, Button: input.MouseLeft, Position: mgl32.Vec2{x, y}})
	p.expect(want)
}

func (p *player) expect(want string) {
	p.t.Helper()
	if got := strings.Join(p.heard, ", "); got != want {
		p.t.Errorf("heard %q, want %q", got, want)
	}
	p.heard = nil
}

// twoButtons is a panel with a at 0..10 and b at 20..30.
func twoButtons(t *testing.T, types ...scene.EventType) (p *player, a, b *scene.Sprite) {
	a, b = hitBox("a", 0, 0, 10, 10), hitBox("b", 20, 0, 10, 10)
	panel := scene.NewContainer(a, b)
	p = &player{EventSystem: scene.NewEventSystem(scene.NewContainer(panel)), t: t}
	p.listen(a, "a", types...)
	p.listen(b, "b", types...)
	p.listen(panel, "panel", types...)
	return p, a, b
}

func TestPressAndClick(t *testing.T) {
	p, a, _ := twoButtons(t, scene.PointerDown, scene.PointerUp, scene.PointerUpOutside, scene.Click, scene.RightClick, scene.PointerCancel)
	p.do(input.Press, 1, 1, "a down, panel down")
	p.do(input.MouseMove, 9, 9, "")
	p.do(input.Release, 9, 9, "a up, panel up, a click, panel click")
	p.do(input.Press, 1, 1, "a down, panel down")
	p.do(input.Release, 25, 5, "b up, panel up, a upoutside, panel click")
	p.do(input.Press, 1, 1, "a down, panel down")
	p.do(input.Blur, 0, 0, "a cancel, panel cancel")
	p.do(input.Release, 1, 1, "a up, panel up")

	a.On(scene.PointerDown, (*scene.Event).StopPropagation)
	p.Handle(input.Event{Kind: input.Press, Button: input.MouseRight})
	p.Handle(input.Event{Kind: input.Release, Button: input.MouseRight})
	p.Handle(input.Event{Kind: input.Press, Button: input.KeyA})
	p.expect("a down, a up, panel up, a rightclick, panel rightclick")
}

func TestHover(t *testing.T) {
	p, a, b := twoButtons(t, scene.PointerOver, scene.PointerOut, scene.PointerEnter, scene.PointerLeave, scene.Wheel)
	a.SetCursor(input.CursorPointer)
	p.do(input.MouseMove, 1, 1, "a over, panel over, panel enter, a enter")
	p.do(input.Wheel, 2, 2, "a wheel, panel wheel")
	if p.Cursor() != input.CursorPointer {
		t.Error("a's cursor is not shown")
	}
	p.do(input.MouseMove, 21, 1, "a out, panel out, a leave, b over, panel over, b enter")
	if p.Cursor() != input.CursorAuto {
		t.Error("a's cursor is still shown")
	}
	b.SetPosition(100, 0)
	p.Refresh()
	p.expect("b out, panel out, b leave, panel leave")
	p.do(input.MouseMove, 1, 1, "a over, panel over, panel enter, a enter")
	p.do(input.MouseLeave, 0, 0, "a out, panel out, a leave, panel leave")
	p.Refresh()
	p.expect("")
}

func TestEachFingerDragsItsOwnNode(t *testing.T) {
	p, a, _ := twoButtons(t, scene.DragStart, scene.Drag, scene.DragEnd, scene.Click)
	touch := func(kind input.Kind, id int, x float32, want string) {
		t.Helper()
		p.Handle(input.Event{Kind: kind, ID: id, Position: mgl32.Vec2{x, 1}})
		p.expect(want)
	}
	a.On(scene.Drag, (*scene.Event).StopPropagation)
	touch(input.TouchStart, 4, 1, "")
	touch(input.TouchStart, 5, 21, "")
	touch(input.TouchMove, 5, 23, "")
	touch(input.TouchMove, 4, 500, "a dragstart, panel dragstart, a drag")
	touch(input.TouchEnd, 5, 23, "b click, panel click")
	touch(input.TouchMove, 5, 90, "")
	touch(input.TouchMove, 4, 1, "a drag")
	touch(input.TouchEnd, 4, 1, "a dragend, panel dragend")
}

func TestDraggingThroughACamera(t *testing.T) {
	piece := hitBox("piece", 0, 0, 10, 10)
	board := scene.NewContainer(piece)
	board.SetScale(2, 2)
	camera := scene.NewCamera(scene.NewContainer(board), geom.R(100, 100, 200, 200))
	camera.LookAt(0, 0)
	camera.SetZoom(4)
	p := &player{EventSystem: scene.NewEventSystem(scene.NewContainer(camera)), t: t}
	note := func(e *scene.Event) {
		p.heard = append(p.heard, fmt.Sprint(e.Target.Base().Label(), e.Global, e.Delta))
	}
	piece.On(scene.Drag, note)
	camera.On(scene.Drag, note)
	p.do(input.Press, 208, 208, "")
	p.do(input.MouseMove, 608, 208, "piece[102 2] [50 0], piece[608 208] [400 0]")
	camera.Destroy()
	p.do(input.Release, 0, 0, "")
}

func TestListenersMayChangeTheScene(t *testing.T) {
	p, a, b := twoButtons(t, scene.PointerDown, scene.Click)
	var off func()
	b.On(scene.PointerDown, func(*scene.Event) { off() })
	off = b.On(scene.PointerDown, func(*scene.Event) { t.Error("a removed listener ran") })
	p.do(input.Press, 21, 1, "b down, panel down")
	p.do(input.Release, 21, 1, "b click, panel click")

	offA := a.On(scene.PointerDown, func(*scene.Event) { a.Destroy() })
	p.listen(a, "destroyed", scene.PointerDown)
	p.do(input.Press, 1, 1, "a down, panel down")
	p.do(input.Release, 1, 1, "")
	offA()
}

func TestPointerEventsAllocateNothing(t *testing.T) {
	piece := hitBox("", 0, 0, 10, 10)
	calls := 0
	for eventType := scene.PointerDown; eventType <= scene.DragEnd; eventType++ {
		piece.On(eventType, func(*scene.Event) { calls++ })
	}
	events := scene.NewEventSystem(scene.NewCamera(scene.NewContainer(piece), geom.R(0, 0, 50, 50)))
	kinds := slices.Repeat([]input.Kind{input.Press, input.MouseMove, input.Release, input.TouchStart, input.TouchEnd}, 2)
	allocs := testing.AllocsPerRun(10, func() {
		for i, kind := range kinds {
			events.Handle(input.Event{Kind: kind, Button: input.MouseLeft, Position: mgl32.Vec2{float32(i % 3 * 6), 1}})
		}
		events.Refresh()
	})
	if allocs != 0 || calls == 0 {
		t.Errorf("%v allocations, %d calls", allocs, calls)
	}
}

// The listener moves the camera and not the node, so what the camera moves must not come back to it.
func TestDraggingTheWorldPansByThePointersMove(t *testing.T) {
	ground := hitBox("ground", -500, -500, 1000, 1000)
	camera := scene.NewCamera(scene.NewContainer(ground), geom.R(0, 0, 100, 100))
	ground.On(scene.Drag, func(e *scene.Event) { camera.Pan(float64(-e.Delta[0]), 0) })
	events := scene.NewEventSystem(camera)
	events.Handle(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: mgl32.Vec2{10, 10}})
	for x := float32(20); x <= 40; x += 10 {
		events.Handle(input.Event{Kind: input.MouseMove, Position: mgl32.Vec2{x, 10}})
		events.Refresh()
	}
	if x, _ := camera.Center(); x != 20 {
		t.Errorf("the camera looks at %v, want 20", x)
	}
}
