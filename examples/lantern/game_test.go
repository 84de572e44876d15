package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

// session is a game under test.
type session struct {
	*apptest.Game
	*game
	t   *testing.T
	log strings.Builder
}

func start(t *testing.T, g *game, change func(*app.Config)) *session {
	s := &session{game: g, t: t}
	g.journal = &s.log
	config := g.config()
	change(&config)
	s.Game = apptest.Start(t, config, g.callbacks())
	s.reach("title")
	return s
}

// unseen is for tests of the rules, which need no driver.
func unseen(c *app.Config) { c.Adaptor = record.New() }

// skipUntil plays on, and draws only now and then.
func (s *session) skipUntil(what string, done func() bool) {
	s.t.Helper()
	const stride, threeMinutes = 6, 3 * 60 * 60
	for frames := 0; !done(); frames += stride {
		if frames > threeMinutes {
			s.t.Fatalf("never reached %s: the hero is at %v after %d falls\n%s", what, s.world.hero.feet, s.world.falls, &s.log)
		}
		s.Skip(stride)
	}
}

func (s *session) reach(screen string) {
	s.t.Helper()
	s.skipUntil(screen, func() bool { return s.screen.Label() == screen && !s.fading() })
}

func (s *session) expect(screen string) {
	s.t.Helper()
	if s.screen.Label() != screen {
		s.t.Fatalf("the screen is %q, not %q\n%s", s.screen.Label(), screen, &s.log)
	}
}

// where returns the place in the window of a node of the screen.
func (s *session) where(label string) mgl32.Vec2 {
	s.t.Helper()
	node := s.screen.Find(label)
	if node == nil {
		s.t.Fatalf("the %s screen has no %q", s.screen.Label(), label)
	}
	return s.CenterOf(node)
}

func (s *session) click(label string) {
	s.t.Helper()
	s.Click(s.where(label))
	s.Step(2)
}

func (s *session) tap(buttons ...input.Button) {
	for _, b := range buttons {
		s.Tap(b)
		s.Step(2)
	}
}

// begin goes from the title into the level, under the usual name.
func (s *session) begin() *session {
	s.tap(input.KeyEnter, input.KeyEnter)
	s.reach("play")
	return s
}

// put moves the hero to a place that is measured in cells.
func (s *session) put(column, row float32) {
	s.world.hero.standAt(mgl32.Vec2{column, row}.Mul(16))
	s.world.rig.Snap()
}

func (s *session) give(ids ...string) {
	for _, id := range ids {
		s.world.bag = append(s.world.bag, items[id])
	}
}

// words returns all the text on the screen.
func (s *session) words() string { return textOf(s.screen) }

func textOf(node scene.Node) (all string) {
	if text, ok := node.(*bitmap.Text); ok {
		all = text.Text() + "\n"
	}
	for child := range node.Base().Children() {
		all += textOf(child)
	}
	return all
}

// As the autoplay only sends input, this also shows that everything in the level can be reached.
func TestTheAutoplayWins(t *testing.T) {
	var games []string
	for _, seed := range []uint64{1, 1, 2, 3, 4, 5} {
		s := start(t, &game{seed: seed, autoplay: true}, unseen)
		s.reach("ending")
		w := s.world
		if w.sparks != w.allSparks || len(w.bag) != len(items) {
			t.Errorf("seed %d found %d of %d sparks, and %d of %d items", seed, w.sparks, w.allSparks, len(w.bag), len(items))
		}
		games = append(games, fmt.Sprint(&s.log, w.elapsed, w.falls))
	}
	if games[0] != games[1] {
		t.Errorf("one seed gave two games:\n%s\n%s", games[0], games[1])
	}
	if slices.Contains(games[2:], games[0]) {
		t.Error("two seeds gave one game")
	}
}

func TestAfterTheEndingIsANewNight(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	s.give("ember")
	s.put(115, 8)
	s.reach("dialogue")
	if !strings.Contains(s.words(), "no common flame") {
		t.Errorf("a candle at the beacon brought %q", s.words())
	}
	s.tap(input.KeyEnter, input.KeyEnter, input.KeyI, input.KeyUp, input.KeyEnter, input.KeyI)
	s.reach("ending")
	s.click("The end")
	s.reach("title")
	if w := s.begin().world; w.won || len(w.bag) != 3 || w.hero.feet != w.checkpoint || s.App.Stage.ChildCount() != 3 {
		t.Errorf("won is %v, with %d items, at %v, and %d nodes on the stage", w.won, len(w.bag), w.hero.feet, s.App.Stage.ChildCount())
	}
}

func TestOnlyMoonlightMakesTheBridge(t *testing.T) {
	for flame, falls := range map[string]int{"candle": 1, "fireflies": 1, "moonstone": 0} {
		s := start(t, &game{}, unseen).begin()
		s.world.setFlame(items[flame])
		s.put(77.5, 20)
		s.Skip(120)
		if w := s.world; w.falls != falls || (w.hero.feet == w.checkpoint) != (falls == 1) {
			t.Errorf("with the %s the hero fell %d times, and is at %v", flame, w.falls, w.hero.feet)
		}
	}
}

func TestAGloomHurtsUnlessLandedOn(t *testing.T) {
	for height, falls := range map[float32]int{0: 1, 20: 0} {
		s := start(t, &game{}, unseen).begin()
		w := s.world
		enemy := w.actors[slices.IndexFunc(w.actors, func(a actor) bool { _, ok := a.(*gloom); return ok })].(*gloom)
		w.hero.standAt(enemy.Position().Sub(mgl32.Vec2{0, height}))
		s.Skip(40)
		if w.falls != falls || enemy.Destroyed() != (falls == 0) {
			t.Errorf("from %v above, the hero fell %d times, and the gloom's end is %v", height, w.falls, enemy.Destroyed())
		}
	}
}

func TestTheOwlRepeatsItself(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	s.put(11, 14)
	for _, ask := range []func(){func() {}, func() { s.Tap(input.KeyE) }, func() { s.Touch(s.CenterOf(s.world.Find("talk button"))) }} {
		ask()
		s.Step(2)
		s.expect("dialogue")
		for range 2 * 3 { // one click shows all of a page, and the next turns it
			s.Click(mgl32.Vec2{1, 1})
			s.Step(2)
		}
		s.expect("play")
	}
}

func TestLosingTheFocusPauses(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	s.App.SendFocus(false)
	s.Step(2)
	s.expect("pause")
}

func TestAJumpIsTheSameAtAnyFrameRate(t *testing.T) {
	jump := func(rate int, hold float64) (height float32) {
		s := start(t, &game{}, unseen).begin()
		floor := s.world.hero.feet.Y()
		s.Press(input.KeySpace)
		for frame := range rate {
			if frame == int(hold*float64(rate)) {
				s.Release(input.KeySpace)
			}
			s.StepBy(1 / float64(rate))
			height = max(height, floor-s.world.hero.feet.Y())
		}
		return height
	}
	full := jump(60, 0.9)
	for _, rate := range []int{30, 144} {
		if height := jump(rate, 0.9); mgl32.Abs(height-full) > 0.5 {
			t.Errorf("at %d frames a second a jump is %v high, not %v", rate, height, full)
		}
	}
	if hop := jump(60, 0.05); hop < 8 || hop > full/2 {
		t.Errorf("a tap jumps %v, and a long press %v", hop, full)
	}
}

func TestANameIsNeverMarkup(t *testing.T) {
	s := start(t, &game{}, unseen)
	s.click("Begin")
	s.Type("[b]Zoë[/x] and more")
	s.tap(input.KeyEnter)
	s.reach("play")
	s.Press(input.KeyRight)
	s.reach("dialogue")
	if want := "There you are, [b]Zoë[/x] a!"; !strings.Contains(s.words(), want) {
		t.Errorf("the owl says %q, not %q", s.words(), want)
	}
}

func TestEveryPageFits(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	s.name = strings.Repeat("W", 12)
	s.actions.Rebind("jump", input.KeyNumpadSubtract)
	s.actions.Rebind("bag", input.KeyNumpadMultiply)
	for _, speak := range []func(){s.hearOwl, s.findMoonstone, s.findEmber, s.findBeaconCold} {
		for speak(); !s.playing(); s.tap(input.KeyEnter) {
			if words := s.screen.Find("words").(*bitmap.Text); words.Metrics().Lines > 2 {
				t.Errorf("%q takes %d lines", words.Text(), words.Metrics().Lines)
			}
		}
	}
}

func TestAGamepadIsEnough(t *testing.T) {
	s := start(t, &game{}, unseen)
	s.tap(input.PadSouth, input.PadSouth)
	s.reach("play")
	s.give("fireflies")
	s.tap(input.PadNorth, input.PadUp, input.PadSouth, input.PadEast)
	s.MoveAxis(input.LeftX, 1)
	s.reach("dialogue")
	if s.name != usualName || s.world.flame.id != "fireflies" || s.keyName("jump") != input.PadSouth.Label() {
		t.Errorf("%q has the %s, and is told to jump with %s", s.name, s.world.flame.id, s.keyName("jump"))
	}
}

func TestTwoThumbs(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	hero, from := s.world.hero, s.world.hero.feet
	s.Touch(s.App.ToWindow(mgl32.Vec2{stageW / 2, stageH / 2})) // brings out the buttons
	s.Step(2)
	s.TouchStart(0, s.where("left"))
	s.TouchStart(1, s.where("jump"))
	s.Step(15)
	if way := hero.feet.Sub(from); way.X() > -10 || way.Y() > -30 {
		t.Errorf("left and jump led by %v", way)
	}
	s.TouchStart(2, s.where("pause button"))
	s.TouchEnd(2, s.where("pause button"))
	s.Step(2)
	s.expect("pause")
	s.click("Go on")
	s.Step(60)
	if hero.velocity.Len() != 0 {
		t.Errorf("after a pause, a button that had gone still moves the hero by %v", hero.velocity)
	}
}

func TestRandomInputBreaksNothing(t *testing.T) {
	keys := []input.Button{
		input.KeyLeft, input.KeyRight, input.KeyRight, input.KeySpace, input.KeySpace, input.KeyDown, input.KeyE, input.KeyI,
		input.KeyEscape, input.KeyEnter, input.MouseLeft, input.PadSouth,
	}
	for seed := range uint64(8) {
		s := start(t, &game{seed: seed}, unseen).begin()
		random, route := rand.New(rand.NewPCG(seed, 2)), s.art.level.Object("route").Points
		s.give("shell", "clover", "fireflies")
		for step := 0; step < 600 && s.screen.Label() != "title"; step++ {
			key, point := keys[random.IntN(len(keys))], s.App.ToWindow(mgl32.Vec2{stageW * random.Float32(), stageH * random.Float32()})
			switch random.IntN(12) {
			case 0:
				s.world.hero.standAt(route[random.IntN(len(route))])
			case 1, 2:
				s.MoveMouse(point)
			case 3:
				s.Touch(point)
			case 4, 5, 6, 7:
				s.Press(key)
			default:
				s.Release(key)
			}
			s.Skip(1 + random.IntN(6))
			if cell, stuck := firstCell(s.world.ground, s.world.hero.box()); stuck {
				t.Fatalf("seed %d, step %d: the hero at %v is in the ground at %v", seed, step, s.world.hero.feet, cell)
			}
		}
	}
}

func TestPlayingMakesNoGarbage(t *testing.T) {
	s := start(t, &game{}, unseen).begin()
	s.Step(300)
	if allocations := testing.AllocsPerRun(100, func() { s.Step(1) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
