package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/input"
)

func startWith(t *testing.T, file string) *session {
	g := &game{}
	g.loadOptions(store(file))
	return start(t, g, unseen)
}

func fileOf(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "options.json")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func (s *session) jumpsWith(key input.Button) bool {
	s.Skip(60)
	s.tap(key)
	return !s.world.hero.onGround()
}

func TestOptionsLastToTheNextLaunch(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new folder", "options.json")
	s := startWith(t, file)
	s.click("Options")
	for range 20 {
		if !strings.Contains(s.words(), "640 × 360") {
			s.click("Window")
		}
	}
	s.click("Jump")
	s.tap(input.KeyS) // it moves down a menu too, and must go on doing so
	s.click("Bag")
	s.tap(input.KeyEscape)
	s.expect("options")

	s = startWith(t, file).begin()
	if width, height := s.App.WindowSize(); width != 640 || height != 360 {
		t.Errorf("the window is %v by %v", width, height)
	}
	if s.jumpsWith(input.KeySpace) || !s.jumpsWith(input.KeyS) || !s.jumpsWith(input.PadSouth) || s.actions.Key("bag") != input.KeyI {
		t.Errorf("the bindings are %s", s.actions.Save())
	}
	s.tap(input.KeyEscape, input.KeyS, input.KeyEnter)
	s.click("Usual keys")
	if !startWith(t, file).begin().jumpsWith(input.KeySpace) {
		t.Error("the usual keys did not come back")
	}
}

// testdata/options.json is what players have on their disks, so it must always open.
func TestSavedOptionsOpen(t *testing.T) {
	saved := string(must(os.ReadFile("testdata/options.json")))
	for _, text := range []string{saved, "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n")} {
		s := startWith(t, fileOf(t, text))
		if width, _ := s.App.WindowSize(); width != 960 || !slices.Contains(s.actions.Buttons("jump"), input.KeyJ) {
			t.Errorf("the window is %v wide, and the bindings are %s", width, s.actions.Save())
		}
	}
}

func TestDamagedOptionsStopNothing(t *testing.T) {
	for _, text := range []string{"", `{"zoom": 2`, `{"zoom": -7}`, `{"zoom": 99999999}`, `{"bindings": {"jump": ["KeyNone"]}}`, `{"bindings": 3}`} {
		file := fileOf(t, text)
		if !startWith(t, file).begin().jumpsWith(input.KeySpace) {
			t.Errorf("after %q the hero does not jump", text)
		}
		if kept, _ := os.ReadFile(file); string(kept) != text {
			t.Errorf("%q became %q", text, kept)
		}
	}
}
