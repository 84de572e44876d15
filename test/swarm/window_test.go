//go:build linux && !wayland

// Package swarm_test plays the Swarm example in a window and in a browser.
package swarm_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

const game = "../../examples/swarm"

// Where the game puts its controls.
const margin, buttonWidth, buttonPitch = 8, 140, 28

// The tests play at half size, where a pixel of the art is a pixel of the window.
const width, height = 640, 360

var (
	pauseButton = image.Pt(width-margin-10, margin+10)
	rightOfHero = image.Pt(width-100, height/2)
)

func menuButton(i int) image.Point { return image.Pt(width/2, height/2+i*buttonPitch) }

// showsMenu reports whether a menu's first button is lit, over a world with no sharp edges.
func showsMenu(picture image.Image) bool {
	r, g, b, _ := picture.At(width/2-buttonWidth/2+8, height/2).RGBA()
	return r>>8 == 0xd9 && g>>8 == 0x62 && b>>8 == 0x2f && sharpEdges(picture) == 0
}

// showsPlay reports whether the health bar is there, over a sharp world.
func showsPlay(picture image.Image) bool {
	r, g, _, _ := picture.At(margin+22, margin+9).RGBA()
	return r>>8 > 200 && g>>8 < 90 && sharpEdges(picture) > 50
}

// sharpEdges counts the steps in brightness in a part of the world that no menu covers.
func sharpEdges(picture image.Image) (n int) {
	for y := 60; y < height-60; y++ {
		for x := 40; x < 200; x++ {
			_, above, _, _ := picture.At(x, y-1).RGBA()
			_, here, _, _ := picture.At(x, y).RGBA()
			if max(above, here)-min(above, here) > 24<<8 {
				n++
			}
		}
	}
	return n
}

// lastPause reads the journal's last entry for a pause.
func lastPause(t *testing.T, journal string) (at mgl32.Vec2, blasts int) {
	t.Helper()
	var ignored int
	if _, err := fmt.Sscanf(journal[strings.LastIndex(journal, "paused"):], "paused at [%f %f]: time %d:%d, level %d, kills %d, blasts %d",
		&at[0], &at[1], &ignored, &ignored, &ignored, &ignored, &blasts); err != nil {
		t.Fatalf("%v in %q", err, journal)
	}
	return at, blasts
}

func TestInAWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the game and starts an X server")
	}
	program := windowtest.Build(t, game)
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			w := windowtest.NewDisplay(t, width, height).Start(program, "-backend", backend, "-enemies", "1000", "-verbose")
			w.Do("windowmove", w.ID, "0", "0")
			w.Resize(width, height)
			click := func(p image.Point) { w.Click(p.X, p.Y) }
			pause := func(how func()) (at mgl32.Vec2, blasts int) {
				w.Await("the world", func() bool { return showsPlay(w.Screenshot()) })
				how()
				w.AwaitOutput("paused", "\n")
				w.Await("the menu over a blur", func() bool { return showsMenu(w.Screenshot()) })
				return lastPause(t, w.Output())
			}
			escape := func() { w.Key("Escape") }
			start, _ := pause(func() { click(pauseButton) })

			w.KeyDown("w")
			click(menuButton(0))
			up, blasts := pause(func() { w.Key("space"); w.Await("a frame", changes(w)); escape() })
			w.KeyUp("w")
			if up.Y() >= start.Y() || up.X() != start.X() || blasts != 1 {
				t.Errorf("W led from %v to %v, and Space made %d blasts", start, up, blasts)
			}

			escape()
			right, _ := pause(func() {
				w.Move(rightOfHero.X, rightOfHero.Y)
				w.Do("mousedown", "1")
				w.Await("a frame", changes(w))
				escape()
				w.Do("mouseup", "1")
			})
			if right.X() <= up.X() {
				t.Errorf("the mouse led from %v to %v", up, right)
			}

			click(menuButton(1))
			if at, blasts := pause(escape); at != start || blasts != 0 {
				t.Errorf("restarted at %v, with %d blasts", at, blasts)
			}
			click(menuButton(2))
			w.Wait()
		})
	}
}

// changes returns a condition that holds once the window has changed several times, by when the
// game has played a frame with the input that came before.
func changes(w *windowtest.Window) func() bool {
	var last string
	seen := 0
	return func() bool {
		if now := string(w.Screen().Pix); now != last {
			last = now
			seen++
		}
		return seen > 6
	}
}
