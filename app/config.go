package app

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"os"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture"
)

// Backend names a graphics API.
type Backend string

// The back ends.
const (
	Auto Backend = ""    // the one in WARREN_BACKEND or the page's ?backend=, else the first that works
	GL   Backend = "gl"  // OpenGL 4.1, or WebGL 2
	GPU  Backend = "gpu" // WebGPU
)

// Config says how to open a game. The zero Config is a resizable 800x600 window with vsync.
type Config struct {
	Title         string
	Icon          *Icon
	Width, Height int         // of the stage, and logical: a HiDPI screen uses more pixels
	Background    color.Color // if set, replaces Options.Background

	Window WindowConfig // the window's own size and place

	Scaling    Scaling     // how the stage fits a window of another size
	Rendering  Rendering   // PixelArt, or nil to draw the stage at the window's resolution
	Bars       color.Color // of the window beside a Letterbox or Integer stage; nil means black
	FixedSize  bool        // the player cannot resize the window
	Fullscreen bool
	NoVSync    bool // draw as many frames as possible; browsers ignore it

	TickRate int     // calls of Game.Tick a second; 0 means 60
	MaxDelta float32 // the most seconds that one frame advances the game by; 0 means 0.1

	// GamepadMappings teaches the desktop more gamepads. It has the lines of SDL's gamecontrollerdb.txt.
	GamepadMappings string

	Backend Backend
	// Headless opens no window. Frames follow each other at once, and each lasts 1/60 s of game time.
	Headless bool
	// Adaptor, if set, takes the place of a back end, and implies Headless.
	Adaptor adaptor.Adaptor
	// NewAdaptor, if set, makes the adaptor for the window. Backend then says what kind of window to
	// open; with Auto, an error has Run try the next kind. On the desktop it is called again, with a new
	// window, after an OpenGL context was lost.
	NewAdaptor func(Window) (adaptor.Adaptor, error)
	// Canvas is the id of the canvas to use in a browser, where the page then sets its size.
	// By default a new canvas fills the page.
	Canvas string
	// MaxResolution caps the pixels per logical unit in a browser, which then enlarges the picture.
	// 0 means the screen's own, which on a phone is often 3. A desktop window always has the screen's.
	MaxResolution float32

	// Options configure the renderer. Run sets Width, Height, VSync and Post itself, and in a window
	// also Resolution and Inline.
	Options warren.Options
}

// Game is what Run calls. Any function may be nil. All are called on one goroutine, and an error
// from any of them ends Run.
type Game struct {
	// Setup is called once, when the window and the renderer are open.
	Setup func(a *App) error
	// Resize is called before the first frame, and whenever App.Size or the window's size or
	// resolution has changed.
	Resize func(a *App) error
	// Tick is called Config.TickRate times a second with a constant dt: before Update, and as often
	// as is due in that frame, which may be never. During Tick, App.Input reports what changed since
	// the previous tick. See App.TickFraction.
	Tick func(a *App, dt float32) error
	// Update is called once a frame, with the seconds since the previous one.
	Update func(a *App, dt float32) error
	// BeforeRender is called after Update. It is the place to draw into textures.
	BeforeRender func(a *App) error
	// AfterRender is called once the frame is queued. It is the place for screenshots and statistics.
	AfterRender func(a *App) error
	// Cleanup is called last, with the renderer still open, unless Setup failed or a callback panicked.
	Cleanup func(a *App) error
}

const maxTickRate = 10_000

// complete fills in the defaults and checks the result.
func (c *Config) complete() error {
	c.Width, c.Height = cmp.Or(c.Width, c.Options.Width, 800), cmp.Or(c.Height, c.Options.Height, 600)
	c.Title = cmp.Or(c.Title, "Warren")
	c.TickRate, c.MaxDelta = cmp.Or(c.TickRate, 60), cmp.Or(c.MaxDelta, 0.1)
	c.Backend = cmp.Or(c.Backend, Backend(os.Getenv("WARREN_BACKEND")), pageBackend())
	c.Headless = c.Headless || c.Adaptor != nil
	c.Options.Resolution = cmp.Or(c.Options.Resolution, 1)
	if c.Rendering != nil {
		c.Rendering.configure(c)
	}
	if c.Background != nil {
		c.Options.Background = c.Background
	}
	resolution := c.Options.Resolution
	switch {
	case min(c.Width, c.Height) < 0 || max(c.Width, c.Height) > texture.MaxSize:
		return fmt.Errorf("app: the size %dx%d is not between 1 and %d a side", c.Width, c.Height, texture.MaxSize)
	case !c.Window.valid():
		return fmt.Errorf("app: a size in Config.Window is not between 0 and %d", texture.MaxSize)
	case !(resolution > 0 && resolution <= texture.MaxSize):
		return fmt.Errorf("app: the resolution %v is not between 0 and %d", resolution, texture.MaxSize)
	case !(c.MaxResolution >= 0):
		return fmt.Errorf("app: MaxResolution is %v, and cannot be negative", c.MaxResolution)
	case c.TickRate < 0 || c.TickRate > maxTickRate:
		return fmt.Errorf("app: the tick rate %d is not between 1 and %d", c.TickRate, maxTickRate)
	case !(c.MaxDelta > 0):
		return fmt.Errorf("app: MaxDelta is %v, and must be positive", c.MaxDelta)
	case c.Adaptor != nil && c.NewAdaptor != nil:
		return errors.New("app: set Adaptor or NewAdaptor, not both")
	case c.Scaling > Integer:
		return fmt.Errorf("app: unknown scaling %d", c.Scaling)
	case c.Backend != Auto && c.Backend != GL && c.Backend != GPU:
		return fmt.Errorf("app: unknown back end %q: use gl or gpu", c.Backend)
	}
	return nil
}

// adaptorFor returns the game's own adaptor for a window, or else the default.
func (c *Config) adaptorFor(w Window) (adaptor.Adaptor, error) {
	if c.NewAdaptor == nil {
		return w.Default, nil
	}
	return c.NewAdaptor(w)
}
