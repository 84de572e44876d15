package windowtest

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Window is a running program and its window. Positions are pixels from the window's top left.
type Window struct {
	*Display
	// ID is the window's number, for Do.
	ID string

	process *os.Process
	input   io.Writer
	output  transcript
	read    int           // bytes of the output that AwaitOutput has passed
	exited  chan struct{} // closed once err is set
	err     error
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

// Launch runs a program that may open no X11 window. It is killed when the test ends.
func (d *Display) Launch(program string, args ...string) *Window {
	d.t.Helper()
	w := &Window{Display: d, exited: make(chan struct{})}
	cmd := d.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &w.output, &w.output
	cmd.WaitDelay = time.Second // Wine's server outlives the program, and holds its output open
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		d.t.Fatal(err)
	}
	w.process, w.input = cmd.Process, input
	go func() {
		w.err = cmd.Wait()
		close(w.exited)
	}()
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-w.exited
	})
	return w
}

// Start launches a program, waits for its window and gives it the keyboard.
func (d *Display) Start(program string, args ...string) *Window {
	d.t.Helper()
	w := d.Launch(program, args...)
	w.AwaitNewWindow()
	w.Focus()
	return w
}

// AwaitNewWindow waits for the program to show a window other than w's, which then becomes w's.
func (w *Window) AwaitNewWindow() {
	w.t.Helper()
	old := w.ID
	w.Await("a window", func() bool {
		out, _ := w.Command("xdotool", "search", "--onlyvisible", "--pid", strconv.Itoa(w.process.Pid)).Output()
		w.ID, _, _ = strings.Cut(string(out), "\n")
		return w.ID != "" && w.ID != old
	})
}

// Tell writes lines to the program's standard input.
func (w *Window) Tell(lines ...string) {
	w.t.Helper()
	if _, err := fmt.Fprintln(w.input, strings.Join(lines, "\n")); err != nil {
		w.t.Fatalf("%v; the program printed:\n%s", err, w.Output())
	}
}

// Await returns once the condition holds. It fails the test if the program ends first.
func (w *Window) Await(what string, condition func() bool) {
	w.t.Helper()
	timeout := time.After(patience)
	for !condition() {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-timeout:
			w.t.Fatalf("gave up waiting for %s; the program printed:\n%s", what, w.Output())
		case <-w.exited:
			if !condition() {
				w.t.Fatalf("the program ended (%v) before %s; it printed:\n%s", w.err, what, w.Output())
			}
			return
		}
	}
}

// Output returns all that the program has printed.
func (w *Window) Output() string {
	w.output.mu.Lock()
	defer w.output.mu.Unlock()
	return w.output.text.String()
}

// AwaitOutput waits for the program to print the texts in order, after any awaited before.
func (w *Window) AwaitOutput(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.Await(strconv.Quote(text), func() bool {
			i := strings.Index(w.Output()[w.read:], text)
			if i >= 0 {
				w.read += i + len(text)
			}
			return i >= 0
		})
	}
}

// Interrupt sends the program the signal of Ctrl-C.
func (w *Window) Interrupt() {
	w.t.Helper()
	if err := w.process.Signal(os.Interrupt); err != nil {
		w.t.Fatal(err)
	}
}

// Wait waits for the program to end, and fails the test unless it succeeds.
func (w *Window) Wait() {
	w.t.Helper()
	select {
	case <-w.exited:
		if w.err != nil {
			w.t.Fatalf("the program failed: %v\n%s", w.err, w.Output())
		}
	case <-time.After(patience):
		w.t.Fatalf("the program did not end; it printed:\n%s", w.Output())
	}
}

// Title returns the window's title.
func (w *Window) Title() string { return w.Do("getwindowname", w.ID) }

// Move puts the mouse at a point.
func (w *Window) Move(x, y int) {
	at := w.Bounds().Min.Add(image.Pt(x, y))
	w.Do("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
}

// Click clicks the left button at a point.
func (w *Window) Click(x, y int) {
	w.Move(x, y)
	w.Do("click", "1")
}

// Key taps a key, by X's name for it, such as "a", "space" or "Escape".
func (w *Window) Key(name string) { w.Do("key", name) }

// KeyDown holds a key until KeyUp.
func (w *Window) KeyDown(name string) { w.Do("keydown", name) }

// KeyUp lets go of a key.
func (w *Window) KeyUp(name string) { w.Do("keyup", name) }

// Resize changes the window's size.
func (w *Window) Resize(width, height int) {
	w.Do("windowsize", w.ID, strconv.Itoa(width), strconv.Itoa(height))
}

// Bounds returns where the window's content is on the screen.
func (w *Window) Bounds() image.Rectangle {
	w.t.Helper()
	// xdotool counts a window manager's frame twice.
	info := w.Run("xwininfo", "-id", w.ID)
	number := func(label string) (n int) {
		_, rest, _ := strings.Cut(info, label)
		if _, err := fmt.Sscan(rest, &n); err != nil {
			w.t.Fatalf("reading %q in %q: %v", label, info, err)
		}
		return n
	}
	at := image.Pt(number("Absolute upper-left X:"), number("Absolute upper-left Y:"))
	return image.Rect(0, 0, number("Width:"), number("Height:")).Add(at)
}

// Screenshot returns what the window shows, which is part of two frames if it is being drawn.
func (w *Window) Screenshot() *image.RGBA {
	w.t.Helper()
	bounds := w.Bounds()
	picture := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(picture, picture.Rect, w.Screen(), bounds.Min, draw.Src)
	return picture
}
