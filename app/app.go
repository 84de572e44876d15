// Package app runs a game: it opens a window or a canvas, picks a back end, and calls the game once
// a frame with the player's input.
//
// Call Run from main. The main thread then owns the window and drives the GPU, and the game's
// callbacks run on one other goroutine. Importing the package locks the main goroutine to the main
// thread, and touches no window system.
package app

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// App is a running game. Only Quit, RequestClose and the Send methods may be called from outside the game's callbacks.
type App struct {
	// Stage is what the window shows. A game may put another container in its place.
	Stage *scene.Container
	// Overlay is drawn over the stage, in the window's logical coordinates whatever the scaling.
	Overlay *scene.Container
	// Renderer draws both after BeforeRender. The app resizes and closes it.
	Renderer *warren.Renderer
	// Input is the state of the devices, with positions in the stage's coordinates.
	Input *input.State

	config   Config
	game     Game
	platform platform
	inbox    *inbox
	window   window // as of this frame
	view     view
	events   []input.Event
	pointers *scene.EventSystem
	mouse    mgl32.Vec2 // in window coordinates
	ticker   ticker
	keyboard keyboard
	hooks    listeners[func(dt float32)]

	frame                   int
	time, refreshed         float64 // refreshed is the time of the last pointers.Refresh
	vsync                   bool
	resumed                 bool // the time since the last frame was a pause, and does not count
	waited                  int  // attempts to open a lost device, in this frame
	title                   string
	ownCursor, windowCursor input.Cursor
	imageCursors            input.Cursor // how many NewCursor has made
	windowEvents            windowEvents
}

// Quit makes Run return, after the current frame if there is one. Any goroutine may call it.
func (a *App) Quit() { a.inbox.quit() }

// Send queues an event for the next frame as if the player had made it, with its position in the
// window's logical coordinates. It serves tests and replays. Any goroutine may call it.
func (a *App) Send(e input.Event) { a.inbox.send(e) }

// Frame returns the number of frames rendered so far.
func (a *App) Frame() int { return a.frame }

// Time returns the seconds of game time so far: the sum of every dt that Update was given.
func (a *App) Time() float64 { return a.time }

// Size returns the width and height of the part of the stage that the window shows.
func (a *App) Size() (width, height float32) { return a.view.size.Elem() }

// WindowSize returns the window's logical size, which is the space that Overlay has.
func (a *App) WindowSize() (width, height float32) { return a.window.logicalSize().Elem() }

// ToStage converts a point of the window, or of Overlay, to the stage's coordinates.
func (a *App) ToStage(p mgl32.Vec2) mgl32.Vec2 { return a.view.toStage(p) }

// ToWindow undoes ToStage.
func (a *App) ToWindow(p mgl32.Vec2) mgl32.Vec2 { return a.view.toWindow(p) }

// Resolution returns the window's pixels per logical unit.
func (a *App) Resolution() float32 { return a.window.resolution }

// Headless reports whether the game runs without a window.
func (a *App) Headless() bool { return a.config.Headless }

// Title returns the title of the window or page.
func (a *App) Title() string { return a.title }

// SetTitle changes the title. Doing so every frame is slow on most systems.
func (a *App) SetTitle(title string) {
	if title != a.title {
		a.title = title
		a.platform.setTitle(strings.ToValidUTF8(title, "\uFFFD"))
	}
}

// Fullscreen reports whether the window fills the screen.
func (a *App) Fullscreen() bool { return a.window.fullscreen }

// SetFullscreen asks to fill the screen at its current video mode, or to be a window again. It shows
// in a later frame. A browser agrees only soon after a click or a key press.
func (a *App) SetFullscreen(on bool) { a.platform.setFullscreen(on) }

// VSync reports whether frames wait for the display.
func (a *App) VSync() bool { return a.vsync }

// SetVSync says whether frames wait for the display. Use it in place of the renderer's, since the
// loop paces itself to match. It does nothing in a headless game.
func (a *App) SetVSync(on bool) {
	a.vsync = on && !a.config.Headless
	a.Renderer.SetVSync(a.vsync && presentMayWait)
}

// SetCursor sets the mouse pointer's shape wherever no node has one of its own.
func (a *App) SetCursor(cursor input.Cursor) { a.ownCursor = cursor }

// OnFrame has f called once a frame, after Update and before BeforeRender, until remove is called.
// It lets an add-on run without a line in the game's Update.
func (a *App) OnFrame(f func(dt float32)) (remove func()) { return a.hooks.add(f) }

// Screenshot waits for the last frame and returns the window's pixels. If that frame went with a lost
// device, the scene is drawn again as it is now.
func (a *App) Screenshot() (*image.RGBA, error) {
	picture, err := a.Renderer.Screenshot()
	if !errors.Is(err, warren.ErrDeviceLost) {
		return picture, err
	}
	if err := a.Renderer.Render(a.view.root); err != nil {
		return nil, err
	}
	return a.Renderer.Screenshot()
}

// SaveScreenshot writes the last frame to a PNG file. It waits for the GPU. A browser has no files,
// so there it returns an error, and the PNG encoder stays out of the program.
func (a *App) SaveScreenshot(path string) error {
	if runtime.GOOS == "js" {
		return errors.New("app: a browser cannot save a file: use Screenshot")
	}
	picture, err := a.Screenshot()
	var file bytes.Buffer
	if err == nil {
		err = png.Encode(&file, picture)
	}
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("app: saving a screenshot: %w", err)
	}
	return nil
}
