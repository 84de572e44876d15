//go:build linux && !wayland

// Package app_test plays a small program in a window, on Wayland and in a browser.
package app_test

import (
	"image"
	"image/color"
	"os/exec"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

func TestInAWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and plays a program")
	}
	probe := windowtest.Build(t, "./probe")
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			play(t, windowtest.NewDisplay(t, 640, 480).StartWindowManager(), probe, backend)
		})
		t.Run(backend+", loading during resizes", func(t *testing.T) {
			t.Parallel()
			w := windowtest.NewDisplay(t, 640, 480).Start(probe, "-backend", backend, "-load")
			for _, scale := range []int{2, 1, 3} {
				w.Resize(200*scale, 100*scale)
				w.Await("the picture", func() bool { return shows(w.Screenshot(), image.Rect(0, 0, 200*scale, 100*scale)) })
			}
			w.Key("Escape")
			w.Wait()
		})
	}

	fails := func(t *testing.T, cmd *exec.Cmd, want ...string) {
		out, err := cmd.CombinedOutput()
		for _, text := range want {
			if err == nil || !strings.Contains(string(out), text) {
				t.Errorf("want a failure that says %q, got %v:\n%s", text, err, out)
			}
		}
	}
	t.Run("another goroutine", func(t *testing.T) { fails(t, exec.Command(probe, "-elsewhere"), "only on the main goroutine") })
	t.Run("no display", func(t *testing.T) {
		t.Setenv("DISPLAY", "")
		fails(t, exec.Command(probe), "there is no display")
	})
	t.Run("panic", func(t *testing.T) {
		fails(t, windowtest.NewDisplay(t, 320, 240).Command(probe, "-explode"), "panic: boom", "main.update(")
	})
	t.Run("after the end", func(t *testing.T) {
		fails(t, windowtest.NewDisplay(t, 320, 240).Command(probe, "-late"), "after Run has returned")
	})
	t.Run("no OpenGL", func(t *testing.T) {
		t.Setenv("WARREN_BACKEND", "")
		t.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
		t.Setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa")
		display := windowtest.NewDisplay(t, 320, 240)
		fails(t, display.Command(probe, "-backend", "gl"), "cannot open a window for gl")
		display.Start(probe).AwaitOutput("backend gpu", "window 200x100")
	})
	t.Run("HiDPI", func(t *testing.T) {
		display := windowtest.NewDisplay(t, 640, 480)
		display.SetScale(2)
		w := display.Start(probe)
		w.AwaitOutput("window 200x100 at 2")
		w.Click(60, 40)
		w.AwaitOutput("click [30 20]")
		w.Await("the picture at twice the size", func() bool { return shows(w.Screenshot(), image.Rect(0, 0, 400, 200)) })
	})
}

func play(t *testing.T, display *windowtest.Display, probe, backend string) {
	display.Do("mousemove", "0", "0") // the window opens in the middle
	w := display.Start(probe, "-backend", backend)
	w.AwaitOutput("backend "+backend, "window 200x100 at 1")
	w.Await("the first picture", func() bool { return shows(w.Screenshot(), image.Rect(0, 0, 200, 100)) })

	w.Resize(400, 300)
	w.AwaitOutput("window 400x300 at 1")
	w.Await("the letterbox", func() bool { return shows(w.Screenshot(), image.Rect(0, 50, 400, 250)) })

	w.Click(60, 90)
	w.AwaitOutput("over [30 20]", "click [30 20]", "release MouseLeft")
	w.Do("mousedown", "1")
	w.Move(300, 150)
	w.Do("mouseup", "1", "click", "5", "click", "3")
	w.AwaitOutput("drop [150 50]", "wheel 1")
	w.Key("Left")
	w.AwaitOutput("press ArrowLeft [150 50]", "release ArrowLeft")
	w.Key("shift+a")
	w.AwaitOutput("text A")
	w.Key("t")
	w.Await("the title", func() bool { return w.Title() == "Bönny <b>" })

	w.Key("f")
	w.AwaitOutput("window 640x480")
	w.Await("the full screen", func() bool { return shows(w.Screen(), image.Rect(0, 80, 640, 400)) })
	w.Do("windowfocus", w.ID, "key", "f")
	w.AwaitOutput("window 400x300")

	w.Do("windowminimize", w.ID)
	w.AwaitOutput("paused")
	w.Focus()
	w.AwaitOutput("resumed")
	w.Do("windowunmap", w.ID)
	w.AwaitOutput("paused")
	w.Do("windowmap", "--sync", w.ID)
	w.Focus()
	w.AwaitOutput("resumed")

	for range 2 { // with vsync and without
		w.Key("m")
		w.AwaitOutput("allocations: ")
		w.Key("v")
	}
	w.AskToClose()
	w.Wait()
	if out := w.Output(); strings.Count(out, "allocations: 0.") != 2 {
		t.Errorf("steady frames allocate:\n%s", out)
	}
}

// shows reports whether a picture is exactly the probe's stage in an area, between black bars.
func shows(picture image.Image, stage image.Rectangle) bool {
	at := func(x, y int) image.Point { return stage.Min.Add(image.Pt(x, y).Mul(stage.Dx()).Div(200)) }
	button, bounds := image.Rectangle{at(20, 10), at(60, 30)}, picture.Bounds()
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			want := color.RGBA{A: 255}
			if p := image.Pt(x, y); p.In(button) {
				want.R = 255
			} else if p.In(stage) {
				want.B = 255
			}
			if color.RGBAModel.Convert(picture.At(x, y)) != want {
				return false
			}
		}
	}
	return stage.In(bounds)
}
