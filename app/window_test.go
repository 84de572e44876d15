package app_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/input"
)

func startSmall(t *testing.T, window app.WindowConfig) *apptest.Game {
	return apptest.Start(t, app.Config{Width: 320, Height: 180, Scaling: app.Letterbox, Window: window, Adaptor: record.New()}, app.Game{})
}

func TestAHeadlessWindowFollowsTheGame(t *testing.T) {
	g := startSmall(t, app.WindowConfig{Width: 640})
	a := g.App
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "640 360"},
		{func() { a.SetWindowSize(1000, 700) }, "1000 700"},
		{func() { a.SetMaxWindowSize(900, 0) }, "900 700"},
		{func() { a.SetMinWindowSize(0, 800) }, "900 800"},
		{func() { g.Resize(1700, 1800, 2); a.SetWindowPosition(3, 4) }, "850 900"},
		{func() { a.SetWindowSize(0, 0) }, "320 800"},
	} {
		step.change()
		g.Step(1)
		w := a.WindowConfig()
		if fmt.Sprint(a.WindowSize()) != step.want || fmt.Sprint(w.Width, w.Height) != step.want || fmt.Sprint(a.Size()) != "320 180" {
			t.Errorf("the window is %s with %+v, want %s", fmt.Sprint(a.WindowSize()), w, step.want)
		}
	}
	a.WindowConfig().Position.X = 99
	a.SetResizable(false)
	if *a.WindowConfig().Position != image.Pt(3, 4) || a.Resizable() {
		t.Errorf("got %+v, resizable %v", a.WindowConfig(), a.Resizable())
	}
}

func TestAPausedGameHearsItsWindow(t *testing.T) {
	g := startSmall(t, app.WindowConfig{Width: 640})
	a := g.App
	var heard []string
	hear := func(what ...any) { heard = append(heard, fmt.Sprint(what...)) }
	var removeSecond func()
	a.OnFocus(func(focused bool) {
		hear(focused, a.Focused())
		removeSecond()
	})
	removeSecond = a.OnFocus(func(bool) { hear("a listener that was removed") })
	a.OnDrop(func(d app.Drop) { hear(d.Position, d.Files[0].Name) })
	allow := a.OnClose(func() bool { hear("asked"); return false })

	g.Resize(0, 0, 1)
	a.SendFocus(true)
	a.SendFocus(false)
	a.SendDrop(app.Drop{Position: mgl32.Vec2{100, 50}, Files: []app.DroppedFile{{Name: "map"}}})
	a.RequestClose()
	g.Step(1)
	if want := []string{"false false", "[50 25]map", "asked"}; !slices.Equal(heard, want) || g.Ended() || a.Frame() != 0 {
		t.Fatalf("heard %q in %d frames, want %q in none", heard, a.Frame(), want)
	}
	allow()
	a.RequestClose()
	g.Step(1)
	if !g.Ended() {
		t.Error("the game did not close")
	}
}

func TestBadWindowsCursorsAndIcons(t *testing.T) {
	a := startSmall(t, app.WindowConfig{}).App
	picture := func(width, height int) image.Image { return image.NewGray(image.Rect(0, 0, width, height)) }
	refused := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	refused("Config.Window", app.Run(app.Config{Headless: true, Window: app.WindowConfig{MinHeight: -1}}, app.Game{}))
	for want, images := range map[string][]image.Image{
		"needs an image": nil, "empty": {picture(0, 4)},
		"past 2000000": {picture(1024, 1024), picture(1024, 1024)}, "past": {image.NewUniform(color.White)},
	} {
		_, err := app.NewIcon(images...)
		refused(want, err)
	}
	_, err := a.NewCursor(picture(129, 4), image.Point{})
	refused("129x4", err)
	_, err = a.NewCursor(picture(4, 4), image.Pt(4, 0))
	refused("hotspot", err)

	seen := map[input.Cursor]bool{}
	for range 248 {
		cursor, err := a.NewCursor(picture(1, 1), image.Point{})
		if err != nil || cursor <= input.CursorNone || seen[cursor] {
			t.Fatalf("got cursor %d, %v", cursor, err)
		}
		seen[cursor] = true
	}
	_, err = a.NewCursor(picture(1, 1), image.Point{})
	refused("too many", err)

	defer func() { refused("SetWindowSize: -1x5", errors.New(fmt.Sprint(recover()))) }()
	a.SetWindowSize(-1, 5)
}

// noCompiler opens, and builds no shader.
type noCompiler struct {
	adaptor.Adaptor
	closed bool
}

func (*noCompiler) CreateProgram(adaptor.Program, adaptor.ProgramDesc) error {
	return &adaptor.CompileError{Log: "internal compiler error"}
}

func (n *noCompiler) Close() error {
	n.closed = true
	return n.Adaptor.Close()
}

func TestABackEndThatCannotCompileGivesWay(t *testing.T) {
	t.Setenv("WARREN_BACKEND", "")
	var first *noCompiler
	g := apptest.Start(t, app.Config{Width: 8, Height: 8, Background: color.White, NewAdaptor: func(w app.Window) (adaptor.Adaptor, error) {
		if first != nil {
			return w.Default, nil
		}
		first = &noCompiler{Adaptor: w.Default}
		return first, nil
	}}, app.Game{})
	g.Step(1)
	if got := g.App.Renderer.Info().Backend; got != "gpu" || !first.closed {
		t.Errorf("the back end is %s, and the first was closed: %v", got, first.closed)
	}
}
