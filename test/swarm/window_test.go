//go:build linux && !wayland

// Package swarm_test plays the Swarm example in a window and in a browser.
package swarm_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/testkit/windowtest"
	"github.com/warren2d/warren/test/browsertest"
)

const game = "../../examples/swarm"

// The tests play in windows so small that a pixel of the HUD's art is two of theirs.
const width, height = 640, 360

var (
	pauseButton = image.Pt(width-36, 36)
	rightOfHero = image.Pt(width-150, height/2)
)

func menuButton(i int) image.Point { return image.Pt(width/2, 184+60*i) }

// find returns the bounds of the pixels of a colour within an area.
func find(picture image.Image, area image.Rectangle, want color.RGBA) image.Rectangle {
	return browsertest.Find(picture, area, func(c color.RGBA) bool { return c == want })
}

// litButton returns the face of a menu's chosen button, which is empty if there is none.
func litButton(picture image.Image) image.Rectangle {
	face := find(picture, picture.Bounds(), color.RGBA{0xd9, 0x62, 0x2f, 0xff})
	if face.Dx() < 100 {
		return image.Rectangle{}
	}
	return face
}

// showsMenu reports whether a menu's first button is lit, over a world with no sharp edges.
func showsMenu(picture image.Image) bool {
	return menuButton(0).In(litButton(picture)) && sharpEdges(picture) == 0
}

// showsHealth reports whether the health bar is there.
func showsHealth(picture image.Image) bool {
	r, g, _, _ := picture.At(56, 30).RGBA()
	return r>>8 > 200 && g>>8 < 90
}

func showsPlay(picture image.Image) bool { return showsHealth(picture) && sharpEdges(picture) > 50 }

// sharpEdges counts the steps in brightness in a part of the world that no menu covers.
func sharpEdges(picture image.Image) (n int) {
	for y := 130; y < height-20; y++ {
		for x := 10; x < 125; x++ {
			_, above, _, _ := picture.At(x, y-1).RGBA()
			_, here, _, _ := picture.At(x, y).RGBA()
			if max(above, here)-min(above, here) > 16<<8 {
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
