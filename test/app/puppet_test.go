//go:build linux && !wayland

package app_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// state is what the puppet prints.
type state struct {
	Window                        app.WindowConfig
	Monitors                      []app.Monitor
	Width, Height, Resolution     float32
	Largest, Mouse, Moved         image.Point
	Fullscreen, Focused, Captured bool
	Pad                           string
}

func lastState(output string) (s state) {
	lines := strings.Split(output, "state ")
	_ = json.NewDecoder(strings.NewReader(lines[len(lines)-1])).Decode(&s) // there may be none yet
	return s
}

// puppet is the program in ./puppet, in a window.
type puppet struct {
	*windowtest.Window
	t *testing.T
}

// do returns once the puppet has obeyed.
func (p puppet) do(commands ...string) {
	p.t.Helper()
	p.Tell(commands...)
	p.AwaitOutput("did " + commands[len(commands)-1])
}

func (p puppet) awaitState(what string, holds func(state) bool) (s state) {
	p.t.Helper()
	p.Await(what, func() bool {
		s = lastState(p.Output())
		return s.Resolution > 0 && holds(s)
	})
	return s
}

func (p puppet) state() state {
	p.t.Helper()
	return p.awaitState("a frame", func(state) bool { return true })
}

// awaitBounds waits until X has the content in an area, and the game knows its size.
func (p puppet) awaitBounds(want image.Rectangle) {
	p.t.Helper()
	var got image.Rectangle
	defer func() {
		if p.t.Failed() {
			p.t.Log("the window is at", got)
		}
	}()
	p.awaitState(fmt.Sprint("the window at ", want), func(s state) bool {
		got = p.Bounds()
		return got == want && image.Pt(int(s.Width*s.Resolution+0.5), int(s.Height*s.Resolution+0.5)) == want.Size()
	})
}

func (p puppet) awaitProperty(name, text string, present bool) {
	p.t.Helper()
	p.Await(fmt.Sprint(text, " in ", name, ": ", present), func() bool { return strings.Contains(p.Property(name), text) == present })
}

// room returns where the content may lie, for its frame to be in a work area.
func (p puppet) room(workArea image.Rectangle) image.Rectangle {
	p.t.Helper()
	var left, right, top, bottom int
	p.Await("the frame", func() bool {
		_, err := fmt.Sscanf(p.Property("_NET_FRAME_EXTENTS"), "_NET_FRAME_EXTENTS(CARDINAL) = %d, %d, %d, %d", &left, &right, &top, &bottom)
		return err == nil
	})
	return image.Rect(workArea.Min.X+left, workArea.Min.Y+top, workArea.Max.X-right, workArea.Max.Y-bottom)
}

func workArea(width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height-windowtest.PanelHeight)
}

func at(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func centred(room image.Rectangle, width, height int) image.Rectangle {
	return at(room.Min.X+(room.Dx()-width)/2, room.Min.Y+(room.Dy()-height)/2, width, height)
}

// compile builds one of the C files in testdata.
func compile(t *testing.T, name string, flags ...string) string {
	t.Helper()
	built := filepath.Join(t.TempDir(), name)
	out, err := exec.Command("cc", append([]string{"-o", built, "testdata/" + name + ".c"}, flags...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("compiling %s: %v\n%s", name, err, out)
	}
	return built
}
