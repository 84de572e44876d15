package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

type enemy struct {
	*scene.Sprite
	loot []string
}

type squad struct{ scene.Container }

type dialog struct{ *scene.NineSliceSprite }

type overhead struct{ *scene.RenderLayer }

func TestAGameGetsItsOwnValuesBack(t *testing.T) {
	e, s, d, o := &enemy{Sprite: scene.NewSprite(texture.White())}, new(squad), dialog{scene.NewNineSliceSprite(texture.White())}, &overhead{scene.NewRenderLayer()}
	e.SetLabel("orc")
	e.SetSize(10, 10)
	s.AddChild(e)
	stage := scene.NewContainer(s, d, o)
	o.Attach(e)

	// Adding a node again by a part of its value leaves it what it was.
	s.AddChild(e.Sprite)
	stage.AddChildAt(s.Base(), 0)
	stage.AddChildAt(d.NineSliceSprite, 1)

	if got := slices.Collect(stage.Children()); !slices.Equal(got, []scene.Node{s, d, o}) {
		t.Errorf("the children are %#v", got)
	}
	if stage.Find("orc") != e || e.Parent().Self() != s || slices.Collect(o.Members())[0] != e || e.Layer() != o.RenderLayer {
		t.Errorf("Find gives %T, Parent %T and Layer %T", stage.Find("orc"), e.Parent().Self(), e.Layer())
	}
	var target, current scene.Node
	e.SetCursor(input.CursorPointer)
	s.On(scene.PointerDown, func(event *scene.Event) { target, current = event.Target, event.Current })
	scene.NewEventSystem(stage).Handle(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: mgl32.Vec2{5, 5}})
	if target != e || current != s {
		t.Errorf("an event has the target %T and the listener %T", target, current)
	}
	e.SetData(7)
	if data := stage.Find("orc").Base().Data(); data != 7 {
		t.Errorf("the data is %v", data)
	}
}

func TestAValueThatCannotBeComparedIsANodeToo(t *testing.T) {
	e := enemy{scene.NewSprite(nil), []string{"gold"}}
	stage := scene.NewContainer(e)
	stage.AddChild(e)
	if got := stage.ChildAt(0).(enemy); got.loot[0] != "gold" {
		t.Errorf("the child is %v", got)
	}
}

func copyOf[T any](value *T) *T {
	return &[]T{*value}[0]
}

func TestACopiedNodePanicsAtItsFirstUse(t *testing.T) {
	original := scene.NewSprite(texture.White())
	for name, use := range map[string]func(*scene.Sprite){
		"a setter":   func(s *scene.Sprite) { s.SetPosition(9, 9) },
		"a getter":   func(s *scene.Sprite) { s.X() },
		"SetTexture": func(s *scene.Sprite) { s.SetTexture(nil) },
		"AddChild":   func(s *scene.Sprite) { scene.NewContainer(s) },
		"Destroy":    func(s *scene.Sprite) { s.Destroy() },
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "copy") {
					t.Errorf("%s: the panic is %q", name, message)
				}
			}()
			use(copyOf(original))
		}()
	}
	if original.X() != 0 || original.Texture() == nil {
		t.Error("the original was changed")
	}
}

func TestSizesMeanTheSameThroughBase(t *testing.T) {
	for _, n := range []interface {
		scene.View
		Width() float32
	}{scene.NewNineSliceSprite(texture.White()), scene.NewTilingSprite(nil), dialog{scene.NewNineSliceSprite(nil)}} {
		scene.NewContainer(n)
		n.Base().SetScale(2, 2)
		n.Base().SetSize(50, 20)
		if n.ContentBounds() != geom.R(0, 0, 50, 20) || n.Base().Scale() != (mgl32.Vec2{2, 2}) || n.Base().Width() != 50 || n.Width() != 50 {
			t.Errorf("%T has the bounds %v, scale %v and width %v", n, n.ContentBounds(), n.Base().Scale(), n.Base().Width())
		}
	}
}

func TestHooksAddUp(t *testing.T) {
	s := scene.NewAnimatedSprite([]*texture.Texture{texture.White(), texture.White(), texture.White()}, time.Second)
	stage := scene.NewContainer(s)
	var calls []string
	note := func(name string) func(float32) { return func(float32) { calls = append(calls, name) } }
	s.Play()
	off := scene.OnAdvance(s, note("a"))
	scene.OnAdvance(s, note("b"))
	scene.Advance(stage, 1)
	off()
	s.Stop()
	scene.Advance(stage, 1)
	s.Play()
	scene.OnAdvance(s, nil)
	scene.Advance(stage, 1)
	if s.CurrentFrame() != 2 {
		t.Errorf("after two seconds of play the frame is %d", s.CurrentFrame())
	}
	scene.OnDestroy(s, func() { note("c")(0) })
	scene.OnDestroy(s, func() { note("never")(0) })()
	scene.OnDestroy(s, func() { note("d")(0) })
	stage.Destroy()
	if got := strings.Join(calls, ""); got != "abbcd" {
		t.Errorf("the hooks ran as %q", got)
	}
}
