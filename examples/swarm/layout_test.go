package main

import (
	"testing"

	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

func overlap(a, b geom.Rect) bool {
	return a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom()
}

func TestEveryWindowHasRoom(t *testing.T) {
	g, _ := start(t, record.New(), options{})
	g.world.score.seconds = 3599 // the widest clock
	g.pause.SetVisible(true)
	g.over.SetVisible(true)
	h := g.hud
	screens := [][]scene.Node{{h.status, h.clock, h.tally, h.pause, h.blast, h.hint}, nil, nil}
	for i, m := range []*menu{g.pause, g.over} {
		for _, button := range m.buttons {
			screens[i+1] = append(screens[i+1], button)
		}
	}
	for width := float32(320); width < 2600; width += 37 {
		for height := float32(320); height < 1500; height += 41 {
			g.layOut(width, height)
			g.hud.show(g.world, 0)
			for _, nodes := range screens {
				for i, node := range nodes {
					b := node.Base().Bounds()
					if b.X < 0 || b.Y < 0 || b.Right() > width || b.Bottom() > height {
						t.Fatalf("in %vx%v, %v is cut off", width, height, b)
					}
					if node.Base().Cursor() == input.CursorPointer && min(b.W, b.H) < 44 {
						t.Fatalf("in %vx%v, the button %v is too small to tap", width, height, b)
					}
					for _, other := range nodes[:i] {
						if overlap(b, other.Base().Bounds()) {
							t.Fatalf("in %vx%v, %v covers %v", width, height, b, other.Base().Bounds())
						}
					}
				}
			}
		}
	}
}

func TestTheHintFollowsTheDevice(t *testing.T) {
	g, player := start(t, record.New(), options{})
	player.Touch(vec{600, 300})
	player.Step(2)
	afterTouch := g.hud.hint.Text()
	player.Tap(input.KeyW)
	player.Step(1)
	if afterTouch != touchHint || g.hud.hint.Text() != keyboardHint {
		t.Errorf("%q after a touch, and %q after a key", afterTouch, g.hud.hint.Text())
	}
}

func TestAStickHeldAtDeathMovesNothing(t *testing.T) {
	g, player := start(t, record.New(), options{})
	player.MoveAxis(input.LeftY, 1)
	player.Step(2)
	g.world.hero.health = 0
	player.Step(60)
	if g.screen != gameOver || g.over.selected != 0 {
		t.Errorf("%s, with choice %d", g.screen, g.over.selected)
	}
}
