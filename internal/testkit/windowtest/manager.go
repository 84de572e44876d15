package windowtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/warren2d/warren/internal/testkit/need"
)

// PanelHeight is the strip at the bottom of the screen that the window manager keeps out of the
// work area, as a task bar does.
const PanelHeight = 40

// With a binding of its own, Openbox grabs no button over a window's content.
const openboxSettings = `<openbox_config xmlns="http://openbox.org/3.4/rc">
	<theme><animateIconify>no</animateIconify></theme>
	<margins><bottom>%d</bottom></margins>
	<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
	<mouse><context name="Titlebar">
		<mousebind button="Left" action="Press"><action name="Focus"/></mousebind>
	</context></mouse>
</openbox_config>`

// StartWindowManager runs Openbox, which gives later windows a frame and the focus, and returns d.
func (d *Display) StartWindowManager() *Display {
	d.t.Helper()
	need.Program(d.t, "openbox")
	settings := filepath.Join(d.dir, "openbox.xml")
	if err := os.WriteFile(settings, fmt.Appendf(nil, openboxSettings, PanelHeight), 0o666); err != nil {
		d.t.Fatal(err)
	}
	manager := d.Launch("env", "XDG_CACHE_HOME="+d.dir,
		"openbox", "--sm-disable", "--config-file", settings, "--startup", "echo managing")
	manager.AwaitOutput("managing")
	d.managed = true
	return d
}

// Focus gives the window the keyboard. A window manager also raises it, or brings it back if it is minimised.
func (w *Window) Focus() {
	w.t.Helper()
	if !w.managed {
		w.Do("windowfocus", w.ID)
		return
	}
	w.Await("the focus", func() bool {
		w.Do("windowactivate", w.ID)
		focused, _ := w.Command("xdotool", "getwindowfocus").Output() // fails while no window has it
		return strings.TrimSpace(string(focused)) == w.ID
	})
}

// AskToClose does what the window's close button does. It needs a window manager.
func (w *Window) AskToClose() {
	w.t.Helper()
	w.Focus()
	w.Key("alt+F4")
}

// Property returns one of the window's properties, such as _NET_WM_STATE, as xprop prints it.
func (w *Window) Property(name string) string {
	w.t.Helper()
	return w.Run("xprop", "-id", w.ID, name)
}
