// Package windowtest plays a program in a real window: Xvfb is the screen, and xdotool the player.
//
//	program := windowtest.Build(t, ".")
//	w := windowtest.NewDisplay(t, 800, 600).Start(program, "-backend", "gl")
//	w.Click(400, 300)
//	w.Key("Escape")
//	w.Wait()
//
// Every method fails its test on an error. Those that wait give up after a minute.
package windowtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/testkit/need"
)

const patience = time.Minute

// Display is an X server of one test's own. It has no window manager until StartWindowManager.
type Display struct {
	t    testing.TB
	name string
	dir  string

	managed bool
}

// NewDisplay starts a server, which stops when the test ends.
func NewDisplay(t testing.TB, width, height int) *Display {
	t.Helper()
	d := newDisplay(t)
	d.serve("Xvfb", "-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	return d
}

const dummyDriver = `Section "Device"
	Identifier "dummy"
	Driver "dummy"
	VideoRam 65536
EndSection
Section "ServerFlags"
	Option "AutoAddDevices" "false"
	Option "AutoEnableDevices" "false"
	Option "AutoAddGPU" "false"
EndSection`

// NewMonitors starts a server that has a monitor at 60 Hz for each area, named DUMMY0, DUMMY1 and so on.
// Xvfb has only one, so this is Xorg with its dummy driver, and it has no Screen to read.
func NewMonitors(t testing.TB, areas ...image.Rectangle) *Display {
	t.Helper()
	d := newDisplay(t)
	settings := filepath.Join(d.dir, "xorg.conf")
	if err := os.WriteFile(settings, []byte(dummyDriver+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	d.serve("Xorg", "-config", settings, "-configdir", d.dir, "-logfile", filepath.Join(d.dir, "log"), "-novtswitch", "-sharevts")
	for i, area := range areas {
		d.SetMonitor(i, area, 60)
	}
	return d
}

// SetMonitor changes the mode and the place of one of NewMonitors' monitors, or plugs in another.
func (d *Display) SetMonitor(index int, area image.Rectangle, refreshRate int) {
	d.t.Helper()
	const total = 2000 // clock ticks a line, and lines a frame
	output, mode := fmt.Sprint("DUMMY", index), fmt.Sprint(index, area, refreshRate)
	timings := fmt.Sprintln(refreshRate*total*total/1e6, area.Dx(), total-20, total-10, total, area.Dy(), total-20, total-10, total)
	d.Run("xrandr", append([]string{"--newmode", mode}, strings.Fields(timings)...)...)
	d.Run("xrandr", "--addmode", output, mode)
	d.Run("xrandr", "--output", output, "--mode", mode, "--pos", fmt.Sprintf("%dx%d", area.Min.X, area.Min.Y))
	d.Run("xrandr", "--query") // only then does the server count it as connected
}

// SetScale gives later windows so many pixels per logical unit.
func (d *Display) SetScale(scale float64) {
	d.t.Helper()
	resources := filepath.Join(d.dir, "resources")
	if err := os.WriteFile(resources, fmt.Appendf(nil, "Xft.dpi: %v\n", 96*scale), 0o666); err != nil {
		d.t.Fatal(err)
	}
	d.Run("xrdb", "-nocpp", resources)
}

func newDisplay(t testing.TB) *Display {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("window tests need Linux")
	}
	need.Program(t, "xdotool")
	return &Display{t: t, dir: t.TempDir()}
}

func (d *Display) serve(program string, args ...string) {
	t := d.t
	t.Helper()
	server := exec.Command(need.Program(t, program), append(args, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor")...)
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // lets it remove its socket
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("%s did not start: %v", program, err)
	}
	d.name = ":" + strings.TrimSpace(number)
}

// Build compiles the main package in a folder, which may be in another module,
// and returns the path of the program.
func Build(t testing.TB, dir string, tags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	if out, err := exec.Command("go", "-C", dir, "build", "-tags", strings.Join(tags, ","), "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", dir, err, out)
	}
	return program
}

// Command prepares a program to run on the display.
func (d *Display) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "WAYLAND_DISPLAY=", "LC_ALL=C.UTF-8")
	return cmd
}

// Do runs xdotool and returns what it prints.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	return d.Run("xdotool", args...)
}

// Run runs a tool on the display to its end, and returns what it prints.
func (d *Display) Run(program string, args ...string) string {
	d.t.Helper()
	out, err := d.Command(program, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Screen returns what the whole display shows.
func (d *Display) Screen() *image.RGBA {
	d.t.Helper()
	dump, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	// The XWD format: a header of big-endian words, a colour map, then rows of 32-bit pixels.
	word := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	width, height, stride, rows := word(4), word(5), word(12), dump[word(0)+12*word(19):]
	screen := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixel := binary.NativeEndian.Uint32(rows[y*stride+4*x:])
			screen.SetRGBA(x, y, color.RGBA{uint8(pixel >> 16), uint8(pixel >> 8), uint8(pixel), 0xff})
		}
	}
	return screen
}
