package main

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
)

func (s *session) openFullBag() *session {
	s.give("moonstone", "acorn", "feather", "clover", "shell", "fireflies", "ember")
	s.click("bag button")
	s.expect("bag")
	return s
}

func (s *session) firstItems() []string {
	return []string{s.world.bag[0].id, s.world.bag[1].id, s.world.bag[2].id}
}

func TestDraggingInTheBag(t *testing.T) {
	s := start(t, &game{}, unseen).begin().openFullBag()
	burns := func(what, id string) {
		t.Helper()
		if s.world.flame.id != id {
			t.Errorf("after %s the lantern has the %s, not the %s", what, s.world.flame.id, id)
		}
	}
	s.Drag(s.where("moonstone"), s.where("lantern"))
	burns("a drop", "moonstone")
	s.Drag(s.where("carrot"), s.where("lantern"))
	burns("a carrot", "moonstone")
	s.Drag(s.where("candle"), mgl32.Vec2{1, 1})
	burns("a drop on nothing", "moonstone")
	s.Swipe(s.where("candle"), s.where("lantern"))
	burns("a finger's drop", "candle")

	s.Drag(s.where("candle"), s.where("carrot"))
	if got, want := s.firstItems(), []string{"letter", "carrot", "candle"}; !slices.Equal(got, want) {
		t.Errorf("the bag starts with %v, not %v", got, want)
	}
}

func TestScrollingTheBag(t *testing.T) {
	for way, scroll := range map[string]func(*session){
		"wheel":  func(s *session) { s.MoveMouse(s.where("letter")); s.Scroll(0, 20) },
		"finger": func(s *session) { s.Swipe(s.where("acorn"), s.where("candle").Sub(mgl32.Vec2{0, 60})) },
		"bar":    func(s *session) { s.Drag(s.where("scroll bar"), s.where("ember")) },
		"keys":   func(s *session) { s.Tap(input.KeyUp) },
	} {
		t.Run(way, func(t *testing.T) {
			s := start(t, &game{}, unseen).begin().openFullBag()
			before := s.firstItems()
			scroll(s)
			s.Step(2)
			s.Drag(s.where("ember"), s.where("lantern"))
			if s.world.flame.id != "ember" || !slices.Equal(s.firstItems(), before) {
				t.Errorf("the lantern has the %s, and the bag starts with %v", s.world.flame.id, s.firstItems())
			}
		})
	}
}
