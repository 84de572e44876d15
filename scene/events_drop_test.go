package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// inventory has an item at x 0 that follows a drag, and a bag with slots at x 100 and 200.
func inventory(t *testing.T) (p *player, item, first *scene.Sprite) {
	item, first = hitBox("item", 0, 0, 50, 50), hitBox("first", 100, 0, 50, 50)
	second := hitBox("second", 200, 0, 50, 50)
	bag := scene.NewContainer(first, second)
	p = &player{EventSystem: scene.NewEventSystem(scene.NewContainer(bag, item)), t: t}
	p.listen(first, "first", scene.DragEnter, scene.DragLeave, scene.DragOver, scene.Drop)
	p.listen(second, "second", scene.DragEnter, scene.DragLeave)
	p.listen(bag, "bag", scene.DragEnter, scene.DragLeave, scene.Drop)
	item.On(scene.Drag, func(e *scene.Event) { item.SetPosition(item.Position().Add(e.Delta).Elem()) })
	item.On(scene.DragEnd, func(e *scene.Event) {
		switch e.DropTarget {
		case nil:
			p.heard = append(p.heard, "on nothing")
		case bag:
			p.heard = append(p.heard, "in the bag")
		case first:
			p.heard = append(p.heard, "in the first")
		}
	})
	bag.On(scene.Drop, func(e *scene.Event) {
		if e.Dragged != item {
			t.Errorf("%v was dropped", e.Dragged)
		}
	})
	return p, item, first
}

func TestDropTargetsHearThroughTheDraggedNode(t *testing.T) {
	p, _, _ := inventory(t)
	p.do(input.Press, 10, 10, "")
	p.do(input.MouseMove, 110, 10, "bag dragenter, first dragenter, first dragover")
	p.do(input.MouseMove, 210, 10, "first dragleave, second dragenter")
	p.do(input.Release, 210, 10, "bag drop, second dragleave, bag dragleave, in the bag")

	p.do(input.TouchStart, 210, 10, "")
	p.do(input.TouchMove, 110, 10, "bag dragenter, first dragenter, first dragover")
	p.do(input.TouchEnd, 110, 10, "first drop, bag drop, first dragleave, bag dragleave, in the first")

	p.do(input.Press, 110, 10, "")
	p.do(input.MouseMove, 110, 90, "")
	p.do(input.Release, 110, 90, "on nothing")
}

func TestNothingIsDroppedByADragThatIsCancelledOrGone(t *testing.T) {
	p, item, _ := inventory(t)
	p.do(input.TouchStart, 10, 10, "")
	p.do(input.TouchMove, 210, 10, "bag dragenter, second dragenter")
	p.do(input.TouchCancel, 210, 10, "second dragleave, bag dragleave, on nothing")

	p.do(input.Press, 210, 10, "")
	p.do(input.MouseMove, 220, 10, "bag dragenter, second dragenter")
	item.Destroy()
	p.do(input.Release, 220, 10, "second dragleave, bag dragleave")
}

func TestATargetThatScrollsUnderAStillDragHearsIt(t *testing.T) {
	p, _, first := inventory(t)
	p.do(input.TouchStart, 10, 10, "")
	p.do(input.TouchMove, 110, 90, "")
	first.SetY(60)
	p.Refresh()
	p.expect("bag dragenter, first dragenter")
}

func TestDroppingIntoACamerasWorld(t *testing.T) {
	item, chest := hitBox("item", 0, 0, 10, 10), hitBox("chest", 1000, 1000, 10, 10)
	camera := scene.NewCamera(scene.NewContainer(chest), geom.R(100, 0, 100, 100))
	camera.LookAt(1000, 1000)
	p := &player{EventSystem: scene.NewEventSystem(scene.NewContainer(camera, item)), t: t}
	p.listen(item, "item", scene.DragEnd)
	var at mgl32.Vec2
	chest.On(scene.Drop, func(e *scene.Event) { at = e.Global })
	p.do(input.Press, 5, 5, "")
	p.do(input.MouseMove, 153, 54, "")
	p.do(input.Release, 153, 54, "item dragend")
	if at != (mgl32.Vec2{1003, 1004}) {
		t.Errorf("it was dropped at %v", at)
	}
}
