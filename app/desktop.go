//go:build !js

package app

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/input"
)

// OpenGL comes first because it needs no library beside the game.
var preferredBackends = []Backend{GL, GPU}

func pageBackend() Backend { return Auto }

// desktop is the platform of a GLFW window.
type desktop struct {
	app    *App
	config *Config
	inbox  *inbox
	main   *mainThread
	pacer  pacer // the game's goroutine's

	refreshRate atomic.Int32 // of the fastest monitor
	// changing is set from a change of the settings until the next frame. The system answers in its own
	// time, and its old news must not undo one call of the game's before the next builds on it.
	changing atomic.Bool

	// The rest belongs to the main thread. First, what a window is made from.
	settings WindowConfig
	title    string
	icon     *Icon
	cursor   desktopCursor

	screens       []monitor // never empty
	monitorsStale bool
	decoration    insets
	pads          gamepads

	window      *glfw.Window
	firstSize   image.Point // what it was given before it was shown
	announced   image.Point // a size that it is about to have, or zero
	state       window
	stale       bool       // state needs measuring again
	moved       bool       // and so do the settings
	shown       bool       // showWindow has been called
	shownAt     time.Time  // when, until there is news of the focus
	checked     time.Time  // when state.hidden was last asked for
	covered     bool       // as of then
	focused     bool       // as GLFW last reported it
	toldFocused bool       // as the game was last told
	cursorScale float32    // logical units per unit of GLFW's cursor position
	cursorAt    mgl32.Vec2 // as GLFW last reported it
}

func runInWindow(a *App) error {
	if !onMainThread() {
		return errors.New("app: Run opens a window only on the main goroutine: call it from main, or set Config.Headless")
	}
	if err := prepareSystem(); err != nil {
		return err
	}
	if err := initGLFW(); err != nil {
		return fmt.Errorf("app: cannot reach the display: %w", err)
	}
	defer glfw.Terminate()
	stopWatching := watchEntries()
	defer stopWatching()
	if err := loadMappings(a.config.GamepadMappings); err != nil {
		return err
	}
	d := &desktop{
		app: a, config: &a.config, inbox: a.inbox, toldFocused: true,
		cursor: desktopCursor{images: map[input.Cursor]cursorImage{}, made: map[cursorKey]*glfw.Cursor{}},
	}
	d.main = newMainThread(d.poll)
	d.pads.watch()
	a.platform = d
	return a.playAside(d.main.serve)
}

func initGLFW() error {
	return catchGLFW(func() error {
		glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
		if err := glfw.Init(); err != nil {
			return err
		}
		glfw.DefaultWindowHints() // Init only logs a platform's failure, which the next call reports
		return nil
	})
}

// catchGLFW returns the errors that the binding panics with.
func catchGLFW(f func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *glfw.Error:
			err = value
		default:
			panic(value)
		}
	}()
	return f()
}

func (d *desktop) open(backend Backend, options *warren.Options) (device adaptor.Adaptor, err error) {
	options.Post, options.Inline, options.Resolution = d.main.post, false, 1
	d.main.call(func() {
		d.settings, d.title = d.config.Window, strings.ToValidUTF8(d.config.Title, "\uFFFD")
		var w *glfw.Window
		w, err = d.createWindow(backend)
		if err == nil {
			d.adopt(w)
			device = defaultAdaptor(backend, w)
		}
	})
	return device, err
}

func (d *desktop) show() {
	d.main.call(func() {
		d.showWindow(d.config.Fullscreen)
		d.poll()
	})
}

func (d *desktop) close() {
	d.main.call(func() {
		d.window.Destroy()
		d.window = nil
	})
}

func (d *desktop) awaitFrame(vsync bool) float64 {
	d.changing.Store(false)
	if vsync {
		time.Sleep(d.pacer.delay(time.Now(), int(d.refreshRate.Load())))
		d.main.pollNow()
	}
	return d.pacer.lap(time.Now())
}

func (d *desktop) setTitle(title string) {
	d.main.post(func() {
		d.title = title
		d.window.SetTitle(title)
	})
}

func (d *desktop) setIcon(icon *Icon) {
	d.main.post(func() {
		d.icon = icon
		d.showIcon()
	})
}

func (d *desktop) setFullscreen(on bool) {
	d.changing.Store(true)
	d.main.post(func() { d.switchFullscreen(on) })
}

func (d *desktop) minimize() { d.main.post(func() { d.window.Iconify() }) }

func (d *desktop) requestFocus() {
	d.main.post(func() {
		if d.window.GetAttrib(glfw.Iconified) == glfw.True {
			d.window.Restore()
		}
		if !onWayland {
			d.window.Focus()
		}
	})
}

func (d *desktop) requestAttention() {
	if !onWayland {
		d.main.post(func() { d.window.RequestAttention() })
	}
}
