//go:build linux && !wayland

package app_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/internal/testkit/failingvulkan"
	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// desktop starts puppets on one back end.
type desktop struct {
	*testing.T
	program, xtool, backend string
}

func (d desktop) start(display *windowtest.Display, config string, args ...string) puppet {
	d.Helper()
	args = append([]string{"WARREN_BACKEND=" + d.backend, d.program, "-config", "{" + config + "}"}, args...)
	p := puppet{display.Start("env", args...), d.T}
	p.AwaitOutput("backend " + d.backend)
	return p
}

func (d desktop) display(width, height int) *windowtest.Display {
	display := windowtest.NewDisplay(d.T, width, height).StartWindowManager()
	display.Do("mousemove", "0", "0")
	return display
}

func TestOnADesktop(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and plays a program")
	}
	program, xtool := windowtest.Build(t, "./puppet"), compile(t, "xtool", "-lX11", "-lXfixes")
	for _, backend := range []string{"gl", "gpu"} {
		for name, test := range map[string]func(desktop){
			"opening": opening, "scaled": openingScaled, "placing": placing, "restoring": restoring, "monitors": monitors,
			"focus": focus, "closing": closing, "cursor": cursor, "drops": drops,
		} {
			t.Run(backend+"/"+name, func(t *testing.T) {
				t.Parallel()
				test(desktop{t, program, xtool, backend})
			})
		}
	}
	t.Run("reset", func(t *testing.T) { reset(desktop{t, program, xtool, "gl"}) })
	t.Run("reset of a user's adaptor", func(t *testing.T) { resetOwnAdaptor(desktop{t, program, xtool, "gl"}) })
	t.Run("lost Vulkan device", func(t *testing.T) { loseVulkan(desktop{t, program, xtool, "gpu"}) })
	t.Run("gamepads", func(t *testing.T) { gamepads(desktop{t, program, xtool, "gl"}) })
}

func opening(d desktop) {
	display := d.display(1024, 768)
	p := d.start(display, fmt.Sprint(`"Scaling":`, int(app.Integer)), "-icon", "16")
	room := p.room(workArea(1024, 768))
	p.awaitBounds(centred(room, 800, 400))
	p.Await("the stage at four times its size", func() bool { return shows(p.Screenshot(), at(0, 0, 800, 400)) })
	if first, _, _ := strings.Cut(p.Output()[strings.Index(p.Output(), "state "):], "\n"); lastState(first).Width != 800 {
		d.Errorf("the first frame had another size: %s", first)
	}
	if got := p.state().Largest; got != room.Size() {
		d.Errorf("the largest size is %v, and the room is %v", got, room)
	}

	icon := func() string {
		return p.Run("xprop", "-id", p.ID, "-f", "_NET_WM_ICON", "32x", " $0 $1 $2", "_NET_WM_ICON")
	}
	p.Await("the first icon", func() bool { return strings.HasSuffix(icon(), " 0x10 0x10 0xff00ff00") })
	p.do("icon 32")
	p.Await("the second icon", func() bool { return strings.HasSuffix(icon(), " 0x20 0x20 0xff00ff00") })
	p.do("icon 0")
	p.Await("no icon", func() bool { return !strings.Contains(icon(), "0xff00ff00") })
	p.do("quit")
	p.Wait()

	p = d.start(display, `"Window": {"Width": 300, "Height": 200, "MinWidth": 250, "MinHeight": 150,
		"Position": {"X": 0, "Y": 30}, "Undecorated": true, "AlwaysOnTop": true}`)
	p.awaitBounds(at(0, 30, 300, 200))
	p.awaitProperty("_NET_FRAME_EXTENTS", "= 0, 0, 0, 0", true)
	p.awaitProperty("_NET_WM_STATE", "ABOVE", true)
	p.Resize(10, 10)
	p.awaitBounds(at(0, 30, 250, 150))
}

// openingScaled has a screen at 150%, which a window of the stage's size would overflow.
func openingScaled(d desktop) {
	display := d.display(960, 540)
	display.SetScale(1.5)
	p := d.start(display, `"Width": 640, "Height": 360`)
	room := p.room(workArea(960, 540))
	want := centred(room, (room.Dy()*16+4)/9, room.Dy())
	p.awaitBounds(want)
	if s := p.state(); s.Resolution != 1.5 || s.Monitors[0].Width != 640 {
		d.Errorf("got %+v", s)
	}
	p.do("size 200 100", "position 100 60")
	p.awaitBounds(at(150, 90, 300, 150))
	p.Move(40, 20)
	p.Await("a cursor of twice the size", func() bool { return p.Run(d.xtool, "cursor") == "16x12 at 6,4 ff00ff00" })
	p.do("quit")
	p.Wait()

	// A game that cannot be resized still sees all of its stage.
	p = d.start(display, `"Width": 640, "Height": 360, "FixedSize": true`)
	p.awaitBounds(want)
	if s := p.state(); s.Width < 639.99 || s.Width > 641 || s.Height < 359.99 || s.Height > 361 {
		d.Errorf("the game has %vx%v", s.Width, s.Height)
	}
}

func placing(d desktop) {
	p := d.start(d.display(640, 480), "")
	room := p.room(workArea(640, 480))
	p.awaitBounds(centred(room, 200, 100))
	step := func(want image.Rectangle, commands ...string) {
		d.Helper()
		p.do(commands...)
		p.awaitBounds(want)
	}
	step(centred(room, 400, 200), "size 400 200", "center")
	step(at(50, 60, 400, 200), "position 50 60")
	step(at(room.Max.X-400, room.Min.Y, 400, 200), "position 5000 -5000")
	step(at(room.Min.X, room.Min.Y, room.Dx(), room.Dx()/2), "size 4000 2000")
	step(at(50, 60, 300, 250), "size 100 100", "min 300 250", "position 50 60")
	step(at(50, 60, 320, 260), "max 320 260", "size 500 300")
	p.Resize(10, 600)
	p.awaitBounds(at(50, 60, 300, 260))

	step(at(50, 60, 220, 120), "min 0 0", "max 0 0", "resizable 0", "size 220 120")
	p.awaitProperty("WM_NORMAL_HINTS", "maximum size: 220 by 120", true)
	p.do("resizable 1")
	p.awaitProperty("WM_NORMAL_HINTS", "maximum size", false)

	step(at(0, 0, 220, 120), "decorated 0", "position 0 0")
	step(at(room.Min.X, room.Min.Y, 220, 120), "decorated 1")

	p.Do("windowmove", p.ID, "100", "90", "windowsize", p.ID, "240", "140")
	p.awaitState("news of the player's move", func(s state) bool {
		return *s.Window.Position == image.Pt(100, 90) && s.Window.Width == 240 && s.Window.Height == 140
	})
	for _, on := range []int{1, 0} {
		p.do(fmt.Sprint("top ", on))
		p.awaitProperty("_NET_WM_STATE", "ABOVE", on == 1)
	}
	step(at(0, 0, 640, 480), "fullscreen 1")
	step(at(100, 90, 240, 140), "fullscreen 0")
	step(at(0, 0, 640, 480), "fullscreen 1", "size 300 150")
	step(at(100, 90, 300, 150), "fullscreen 0")
	p.Await("the picture", func() bool { return p.Screenshot().RGBAAt(299, 149) == color.RGBA{B: 255, A: 255} })
}

// restoring gives one run's WindowConfig to the next.
func restoring(d desktop) {
	display := d.display(640, 480)
	p := d.start(display, "")
	p.do("size 300 200", "position 70 80")
	p.awaitBounds(at(70, 80, 300, 200))
	p.do("maximized 1")
	maximized := func(s state) bool { return s.Window.Maximized && s.Width == 640 }
	saved, err := json.Marshal(p.awaitState("a maximised window", maximized).Window)
	if err != nil {
		d.Fatal(err)
	}
	p.do("quit")
	p.Wait()

	p = d.start(display, `"Fullscreen": true, "Window":`+string(saved))
	p.awaitBounds(at(0, 0, 640, 480))
	p.do("fullscreen 0")
	p.awaitState("a maximised window", func(s state) bool { return maximized(s) && s.Height < 480 })
	p.do("maximized 0")
	p.awaitBounds(at(70, 80, 300, 200))
}

func monitors(d desktop) {
	first, second := at(0, 0, 640, 480), at(640, 0, 400, 300)
	display := windowtest.NewMonitors(d.T, first, second).StartWindowManager()
	p := d.start(display, `"Window": {"Monitor": 1, "Position": {"X": 20, "Y": 50}}`)
	p.awaitBounds(at(660, 50, 200, 100))
	want := app.Monitor{Name: "DUMMY1", Width: 400, Height: 300, Resolution: 1, RefreshRate: 60}
	if s := p.state(); len(s.Monitors) != 2 || s.Monitors[1] != want || s.Window.Monitor != 1 {
		d.Errorf("got %+v", s)
	}
	p.do("fullscreen 1")
	p.awaitBounds(second)
	p.do("monitor 0")
	p.awaitBounds(first)
	p.do("fullscreen 0")
	p.awaitState("a window", func(s state) bool { return s.Width == 200 })
	p.awaitBounds(centred(p.room(workArea(640, 480)), 200, 100))

	// No event tells of a new mode, so the game looks again when its window moves.
	display.SetMonitor(1, second, 144)
	p.Do("windowmove", p.ID, "700", "100")
	p.awaitState("the second monitor, at 144 Hz", func(s state) bool {
		return s.Window.Monitor == 1 && *s.Window.Position == image.Pt(60, 100) && s.Monitors[1].RefreshRate == 144
	})
	// And when it gets the focus back.
	p.do("minimize")
	p.AwaitOutput("focus false")
	display.SetMonitor(1, second, 75)
	p.Focus()
	p.awaitState("75 Hz", func(s state) bool { return s.Monitors[1].RefreshRate == 75 })
	p.do("monitor 7")
	p.awaitBounds(centred(p.room(workArea(640, 480)), 200, 100))
}

func focus(d desktop) {
	display := d.display(640, 480)
	p := d.start(display, "")
	d.start(display, "")
	p.AwaitOutput("focus false false")
	p.do("attention")
	p.awaitProperty("_NET_WM_STATE", "DEMANDS_ATTENTION", true)
	p.do("focus")
	p.AwaitOutput("focus true true")
	p.do("minimize")
	p.awaitProperty("WM_STATE", "Iconic", true)
	p.AwaitOutput("focus false false") // though it is paused
	p.Focus()
	p.AwaitOutput("focus true true")
}

func closing(d desktop) {
	p := d.start(d.display(640, 480), "")
	p.do("refuse 2")
	p.AskToClose()
	p.AwaitOutput("may close false")

	// From a task bar, a window can be closed while it is minimised. It comes back to put its question.
	p.do("minimize")
	p.awaitProperty("WM_STATE", "Iconic", true)
	p.AwaitOutput("focus false")
	p.Run(d.xtool, "close", p.ID)
	p.AwaitOutput("may close false")
	p.awaitProperty("WM_STATE", "Normal", true)

	p.AskToClose()
	p.AwaitOutput("may close true", "done")
	p.Wait()
}

func (d desktop) awaitCursor(p puppet, suffix string) {
	d.Helper()
	p.Await("the cursor "+suffix, func() bool { return strings.HasSuffix(p.Run(d.xtool, "cursor"), suffix) })
}

const imageCursor, noCursor = "8x6 at 3,2 ff00ff00", " at 0,0 00000000"

func cursor(d desktop) {
	p := d.start(d.display(640, 480), "")
	p.Move(30, 20)
	d.awaitCursor(p, imageCursor)
	p.do("hide")
	p.Move(150, 70)
	d.awaitCursor(p, noCursor)
	p.Move(30, 20)
	d.awaitCursor(p, imageCursor)

	p.do("capture 1")
	d.awaitCursor(p, noCursor)
	for i := 1; i <= 10; i++ { // further than the screen is wide
		p.Do("mousemove_relative", "--", "80", "-10")
		p.awaitState("the motion", func(s state) bool { return s.Moved == image.Pt(80, -10).Mul(i) })
	}
	if s := p.state(); s.Mouse != image.Pt(30, 20) || !s.Captured {
		d.Errorf("got %+v", s)
	}
	p.do("capture 0")
	d.awaitCursor(p, imageCursor)
	p.Do("mousemove_relative", "5", "5")
	p.awaitState("the cursor where it was", func(s state) bool { return s.Mouse == image.Pt(35, 25) })
}

// filesToDrop returns a file and a folder, and what the puppet prints of them.
func filesToDrop(t *testing.T) (paths, printed []string) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a näme%.txt": "one", "level/deep/map.txt": "two"} {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return []string{filepath.Join(dir, "a näme%.txt"), filepath.Join(dir, "level")},
		[]string{"file a näme%.txt: one", "file level/deep/map.txt: two"}
}

func drops(d desktop) {
	p := d.start(d.display(640, 480), fmt.Sprint(`"Scaling":`, int(app.Letterbox)))
	paths, printed := filesToDrop(d.T)
	uris := "https://example.invalid/a.png\r\n"
	for _, path := range paths {
		uris += (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
	}
	to := p.Bounds().Min.Add(image.Pt(120, 60))
	p.Run(d.xtool, "drop", p.ID, strconv.Itoa(to.X), strconv.Itoa(to.Y), uris)
	p.AwaitOutput(fmt.Sprintf("drop [60 30]\npath %q\n%s\npath %q\n%s\n", paths[0], printed[0], paths[1], printed[1]))
}

// loseVulkan needs no new window.
func loseVulkan(d desktop) {
	driver := failingvulkan.Install(d.T)
	p := d.start(d.display(640, 480), "")
	driver.Fail("vkQueueSubmit", failingvulkan.DeviceLost)
	p.Await("the loss", func() bool { return !driver.Pending("vkQueueSubmit") })
	p.do("size 400 200")
	p.Await("the picture", func() bool {
		return p.Screenshot().RGBAAt(399, 199) == color.RGBA{B: 255, A: 255}
	})
	p.AskToClose()
	p.Wait()
}

// resetOwnAdaptor has the device stay away for two attempts.
func resetOwnAdaptor(d desktop) {
	p := d.start(d.display(640, 480), "", "-faults")
	survive(d, p, func() { p.Tell("lose 2") })
	if n := strings.Count(p.Output(), "new adaptor"); n != 7 {
		d.Errorf("%d adaptors were made, want the first and three for each loss", n)
	}
}

// reset has the OpenGL driver lose its context.
func reset(d desktop) {
	signal := filepath.Join(d.TempDir(), "reset")
	display, driver := d.display(640, 480), "LD_PRELOAD="+compile(d.T, "reset", "-shared", "-fPIC", "-lGL")
	refused := puppet{display.Start("env", "WARREN_BACKEND=gl", driver, d.program), d.T}
	refused.do("quit")
	refused.Wait()

	p := puppet{display.Start("env", "WARREN_BACKEND=gl", "RESET="+signal, driver, d.program), d.T}
	p.AwaitOutput("alpha bits: 0")
	survive(d, p, func() {
		if err := os.WriteFile(signal, nil, 0o666); err != nil {
			d.Fatal(err)
		}
	})
}

// survive checks that the window which follows a loss is the old one in all but its number.
func survive(d desktop, p puppet, lose func()) {
	p.do("size 400 200", "position 70 80", "min 250 150", "top 1", "icon 32", "title 2", "refuse 0")
	p.awaitBounds(at(70, 80, 400, 200))
	p.Do("windowmove", p.ID, "90", "100")
	p.awaitState("the move", func(s state) bool { return *s.Window.Position == image.Pt(90, 100) })
	p.Move(30, 20)
	d.awaitCursor(p, imageCursor)
	drawn := func() bool { return p.Screenshot().RGBAAt(30, 20) == color.RGBA{R: 255, A: 255} }

	lose()
	p.AwaitNewWindow()
	p.awaitBounds(at(90, 100, 400, 200))
	p.Await("the picture", drawn)
	d.awaitCursor(p, imageCursor)
	p.awaitProperty("_NET_WM_STATE", "ABOVE", true)
	p.awaitProperty("WM_NORMAL_HINTS", "minimum size: 250 by 150", true)
	p.awaitProperty("_NET_WM_ICON", "32 x 32", true)
	p.awaitProperty("_NET_WM_NAME", "Puppet 2", true)

	p.do("fullscreen 1", "capture 1")
	p.awaitBounds(at(0, 0, 640, 480))
	lose()
	p.AwaitNewWindow()
	p.awaitBounds(at(0, 0, 640, 480))
	p.Await("the picture", drawn)
	d.awaitCursor(p, noCursor)
	p.do("fullscreen 0", "capture 0")
	p.awaitBounds(at(90, 100, 400, 200))
	p.AskToClose()
	p.AwaitOutput("may close true", "done")
	p.Wait()
}

func gamepads(d desktop) {
	const unknown, mapping = "1234:5678:0001", "03000000341200007856000001000000,A pad,"
	display, folder := windowtest.NewDisplay(d.T, 320, 240), d.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "event0"), nil, 0o666); err != nil {
		d.Fatal(err)
	}
	preload := "LD_PRELOAD=" + compile(d.T, "gamepad", "-shared", "-fPIC")
	arguments := func(id, own, players string) []string {
		return []string{preload, "PAD_FOLDER=" + folder, "PAD_ID=" + id, "SDL_GAMECONTROLLERCONFIG=" + players,
			d.program, "-config", fmt.Sprintf(`{"GamepadMappings": %q}`, own)}
	}
	for _, c := range []struct{ name, id, own, players, want string }{
		{"an Xbox pad with new firmware", "045e:0b12:0599", "", "", "PadWest"},
		{"the game's mapping", unknown, "\uFEFF# Linux\r\n\r\nxinput,XInput,a:b0,\r\n" + mapping + "y:b2,\r\n", "", "PadNorth"},
		{"the player's mapping", unknown, mapping + "y:b2,", "bad\n" + mapping + "start:b2,", "PadStart"},
	} {
		p := puppet{display.Launch("env", arguments(c.id, c.own, c.players)...), d.T}
		p.awaitState(c.name, func(s state) bool { return s.Pad == c.want })
		p.do("quit")
		p.Wait()
	}
	out, err := display.Command("env", arguments(unknown, "# a comment\n0300,A pad,a:b0,", "")...).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "GamepadMappings: line 2") {
		d.Errorf("want an error that names the line, got %v:\n%s", err, out)
	}
}
