package app

import (
	"fmt"
	"image"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/texture"
)

// windowSystem is the part of a platform that only the game's own calls reach, so that a browser's
// is linked only into games that make them. On the desktop its methods wait for the main thread.
type windowSystem interface {
	windowConfig() WindowConfig
	// changeWindow calls edit once, and makes the window follow the result and Config.FixedSize.
	changeWindow(edit func(*WindowConfig))
	monitors() []Monitor
	largestWindowSize() image.Point

	minimize()
	requestFocus()
	requestAttention()
	setIcon(*Icon)

	addCursor(input.Cursor, cursorImage)
	setCaptured(bool)
	captured() bool
}

// WindowConfig returns the window's size, place and settings. While the window is maximised or
// fills the screen, the size and the position are those that it will return to.
func (a *App) WindowConfig() WindowConfig {
	w := a.platform.windowConfig()
	if w.Position != nil {
		w.Position = new(*w.Position)
	}
	return w
}

// SetWindowSize asks for a logical size, which shows in a later frame; 0 by 0 is the size that the
// window opens at by default. A size that does not fit the work area shrinks and keeps its shape.
// In fullscreen it sets the size to return to.
func (a *App) SetWindowSize(width, height int) {
	checkSize("SetWindowSize", width, height)
	a.platform.changeWindow(func(w *WindowConfig) { w.Width, w.Height, w.Maximized = width, height, false })
}

// SetMinWindowSize sets the least logical size, and enlarges a window that is smaller. 0 is no limit.
func (a *App) SetMinWindowSize(width, height int) {
	checkSize("SetMinWindowSize", width, height)
	a.platform.changeWindow(func(w *WindowConfig) { w.MinWidth, w.MinHeight = width, height })
}

// SetMaxWindowSize sets the greatest logical size, and shrinks a window that is larger. 0 is no limit.
func (a *App) SetMaxWindowSize(width, height int) {
	checkSize("SetMaxWindowSize", width, height)
	a.platform.changeWindow(func(w *WindowConfig) { w.MaxWidth, w.MaxHeight = width, height })
}

func checkSize(method string, width, height int) {
	if min(width, height) < 0 || max(width, height) > texture.MaxSize {
		panic(fmt.Sprintf("app: %s: %dx%d is not between 0 and %d a side", method, width, height, texture.MaxSize))
	}
}

func mustHave(given bool, argument string) {
	if !given {
		panic("app: the " + argument + " is nil")
	}
}

// LargestWindowSize returns the logical size that, with its frame, fills the work area of the
// window's monitor. A menu of sizes can stop there. In a browser it is 0 by 0.
func (a *App) LargestWindowSize() (width, height int) {
	size := a.platform.largestWindowSize()
	return size.X, size.Y
}

// SetWindowPosition moves the window's top left corner to a logical position on its monitor, or as
// near as the work area allows.
func (a *App) SetWindowPosition(x, y int) {
	a.platform.changeWindow(func(w *WindowConfig) { w.Position, w.Maximized = new(image.Pt(x, y)), false })
}

// CenterWindow moves the window to the middle of its monitor's work area.
func (a *App) CenterWindow() {
	a.platform.changeWindow(func(w *WindowConfig) { w.Position = nil })
}

// Monitors lists the screens, the primary one first. There is always one.
func (a *App) Monitors() []Monitor { return a.platform.monitors() }

// SetMonitor centres the window on one of Monitors, or fills that one if the game is in fullscreen.
// An index that is not there, as after a monitor was unplugged, means the primary one.
func (a *App) SetMonitor(index int) {
	a.platform.changeWindow(func(w *WindowConfig) { w.Monitor, w.Position = index, nil })
}

// SetDecorated gives the window a title bar and a border, or takes them away.
func (a *App) SetDecorated(on bool) {
	a.platform.changeWindow(func(w *WindowConfig) { w.Undecorated = !on })
}

// SetAlwaysOnTop says whether the window stays above other programs'.
func (a *App) SetAlwaysOnTop(on bool) {
	a.platform.changeWindow(func(w *WindowConfig) { w.AlwaysOnTop = on })
}

// SetMaximized maximises the window, if it is resizable, or restores it.
func (a *App) SetMaximized(on bool) {
	a.platform.changeWindow(func(w *WindowConfig) { w.Maximized = on })
}

// Resizable reports whether the player can resize the window.
func (a *App) Resizable() bool { return !a.config.FixedSize }

// SetResizable says whether the player can resize the window. The game always can.
func (a *App) SetResizable(on bool) {
	// The main thread reads the field, so it is written there.
	a.platform.changeWindow(func(*WindowConfig) { a.config.FixedSize = !on })
}

// Minimize minimises a desktop window, which pauses the game until the player brings it back.
func (a *App) Minimize() { a.platform.minimize() }

// RequestFocus brings the window to the front and gives it the keyboard, if the system agrees.
func (a *App) RequestFocus() { a.platform.requestFocus() }

// RequestAttention marks a desktop window in the task bar, and takes the focus from nothing.
func (a *App) RequestAttention() { a.platform.requestAttention() }
