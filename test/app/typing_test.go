//go:build linux && !wayland

package app_test

import (
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/testkit/windowtest"
	"github.com/warren2d/warren/test/browsertest"
)

// keyboard types on a real display, faster than anyone can.
type keyboard struct {
	*windowtest.Display
	await func(texts ...string)
}

func (k keyboard) keys(names string) {
	k.Do(append([]string{"key", "--delay", "4"}, strings.Fields(names)...)...)
}

func (k keyboard) write(text string) { k.Do("type", "--delay", "4", text) }

// editQuickly starts from a focused field with "Ada" in it, and ends with "Ro" on the clipboard.
func (k keyboard) editQuickly() {
	k.keys("BackSpace BackSpace BackSpace R o")
	k.await("field Ro[];")
	k.write(" saw, swiftly, what we wrote")
	k.keys("ctrl+BackSpace Home Delete J shift+Right ctrl+x End ctrl+v ctrl+v shift+Left shift+Left shift+Left")
	k.await("field J saw, swiftly, what we[ oo];")
	k.keys("Return ctrl+a R o ctrl+a ctrl+c")
	k.await("submit J saw, swiftly, what we oo;", "field [Ro];")
}

// editInFrench presses keys by their place, where X's code 24 is a US keyboard's Q.
func (k keyboard) editInFrench() {
	k.keys("End 24 25 47 34 26") // the fourth is a dead circumflex
	k.await("field Roazmê[];")
	k.keys("ctrl+24 F2")
	k.await("field [Roazmê];", "keys Z A M Space;")
}

func TestTypingInAWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and plays a program")
	}
	typist := windowtest.Build(t, "./typist")
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			display := windowtest.NewDisplay(t, 800, 600).StartWindowManager()
			w := display.Start(typist, "-backend", backend, "-slow", "150ms")
			k := keyboard{display, w.AwaitOutput}
			k.await("field Ada[] idle;")
			k.keys("F8")
			k.await(`clipboard "" <nil>;`)
			k.keys("F2")
			k.await("keys W Q ; Space;")
			w.Click(50, 70)
			k.await("button;")
			w.Do("mousedown", "1")
			w.Move(250, 70)
			w.Do("mouseup", "1")
			k.await("drop true true;")
			w.Click(250, 15)
			k.editQuickly()

			other := display.Start(typist, "-backend", backend)
			other.Click(250, 15)
			other.AwaitOutput("field Ada[];")
			k.keys("ctrl+v ctrl+a ctrl+x")
			other.AwaitOutput("field [];")
			w.Focus()
			k.keys("ctrl+v")
			k.await("field AdaRo[];")
			other.Focus()
			k.keys("Escape")
			other.Wait()

			w.Focus()
			k.keys("Home Delete Delete Delete")
			k.await("field []Ro;")
			k.keys("Shift_L") // the keyboard that xdotool types on takes a layout only once it has been used
			display.Run("setxkbmap", "fr")
			k.editInFrench()
			display.Run("setxkbmap", "ru")
			k.keys("ctrl+53 25 ctrl+55") // X, W and V
			k.await("field цRoazmê[];")
			w.KeyDown("BackSpace") // until it has repeated often enough
			k.await("field [];")
			w.KeyUp("BackSpace")

			if strings.Contains(w.Output(), "action") || strings.Contains(w.Output(), "text") {
				t.Errorf("the game heard what the field or the button consumed:\n%s", w.Output())
			}
			w.Click(200, 100)
			k.await("action fire;")
			k.keys("25")
			k.await("action up;", "text ц;")
			k.keys("Escape")
			w.Wait()
		})
	}
}

func TestTypingInFirefox(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program and starts a browser")
	}
	p := browsertest.Start(t, browsertest.Config{
		Browser: browsertest.Firefox, Package: "./typist", Args: []string{"-slow", "100ms"}, Timeout: 90 * time.Second,
	})
	k := keyboard{p.Display, func(texts ...string) {
		for _, text := range texts {
			p.WaitFor(text)
		}
	}}
	k.await("field Ada[] idle;")
	k.Do("search", "--onlyvisible", "--class", "firefox", "windowfocus", "--sync", "mousemove", "--window", "%1", "250", "100", "click", "1")
	k.await("field Ada[];")
	k.editQuickly()
	k.Run("setxkbmap", "fr")
	k.editInFrench()
	k.keys("Escape")
	result := p.Wait()
	if result.Exit != 0 || len(result.Errors) > 0 || strings.Contains(result.Output, "action") {
		t.Errorf("status %d, errors %q:\n%s", result.Exit, result.Errors, result.Output)
	}
}
