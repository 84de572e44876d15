//go:build linux && !wayland

package app_test

import (
	"bytes"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// startWeston runs a compositor whose windows fill its screen, and returns the setting that leads to it.
func startWeston(t *testing.T, display *windowtest.Display, backend string) (setting string) {
	dir, err := os.MkdirTemp("", "weston") // the test's own folder is too long a path for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("XDG_RUNTIME_DIR", dir)
	weston := display.Launch("weston", "--no-config", "--backend="+backend+"-backend.so", "--shell=kiosk-shell.so",
		"--use-pixman", "--width=408", "--height=328", "--socket=warren")
	weston.Await("Weston's socket", func() bool { _, err := os.Stat(filepath.Join(dir, "warren")); return err == nil })
	return "WAYLAND_DISPLAY=warren"
}

// firstBlue finds the probe's stage, which the compositor places.
func firstBlue(screen *image.RGBA) image.Point {
	i := max(bytes.Index(screen.Pix, []byte{0, 0, 255, 255, 0, 0, 255, 255}), 0)
	return image.Pt(i%screen.Stride/4, i/screen.Stride)
}

func TestOnWayland(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and plays a program")
	}
	need.Program(t, "weston")
	probe := windowtest.Build(t, "./probe", "wayland")
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			display := windowtest.NewDisplay(t, 408, 328)
			wayland := startWeston(t, display, "x11") // which has a seat
			first := display.Launch("env", wayland, probe, "-backend", backend)
			first.AwaitOutput("backend "+backend, "window 400x300")
			display.Do("mousemove", "200", "300") // Weston draws the pointer
			var origin image.Point
			first.Await("the picture", func() bool {
				screen, stage := display.Screen(), image.NewRGBA(image.Rect(0, 0, 400, 200))
				origin = firstBlue(screen)
				draw.Draw(stage, stage.Rect, screen, origin, draw.Src)
				return shows(stage, stage.Rect)
			})
			point := func(x, y int) { display.Do("mousemove", strconv.Itoa(origin.X+x), strconv.Itoa(origin.Y+y)) }
			// Weston may not have the window under its pointer yet, so the pointer keeps moving.
			first.Await("the pointer", func() bool {
				display.Do("mousemove", "1", "1")
				point(61, 41)
				point(60, 40)
				return strings.Contains(first.Output(), "over")
			})
			display.Do("click", "1")
			first.AwaitOutput("click [30 20]")

			// This window opens under the pointer, which then lies still.
			second := display.Launch("env", wayland, probe, "-backend", backend)
			second.AwaitOutput("window 400x300", "over [30 20]")
			display.Do("click", "1")
			second.AwaitOutput("click [30 20]")

			// A present that waited for the hidden window's next frame would never return.
			first.Interrupt()
			first.Wait()
		})
	}
	// GLFW logs each call that Wayland has no way to make.
	t.Run("every window call", func(t *testing.T) {
		display := windowtest.NewDisplay(t, 408, 328)
		p := puppet{display.Launch("env", startWeston(t, display, "x11"), windowtest.Build(t, "./puppet", "wayland"),
			"-icon", "16", "-config", `{"Window": {"AlwaysOnTop": true, "Position": {"X": 5, "Y": 5}}}`), t}
		p.awaitState("the monitor", func(s state) bool { return s.Monitors[0].Width == 408 })
		for _, command := range []string{
			"size 300 200", "min 50 50", "max 400 300", "position 9 9", "center", "monitor 0", "decorated 0", "resizable 0",
			"resizable 1", "top 0", "maximized 1", "maximized 0", "fullscreen 1", "fullscreen 0", "focus", "attention", "icon 32",
			"hide", "capture 1", "capture 0", "minimize", "quit",
		} {
			p.do(command)
		}
		p.Wait()
		if strings.Contains(p.Output(), "PlatformError") {
			t.Error(p.Output())
		}
	})
	t.Run("no seat", func(t *testing.T) {
		display := windowtest.NewDisplay(t, 408, 328)
		out, err := display.Command("env", startWeston(t, display, "headless"), probe).CombinedOutput()
		if err == nil || !strings.Contains(string(out), "has no seat") {
			t.Errorf("want an error that names the seat, got %v:\n%s", err, out)
		}
	})
}
