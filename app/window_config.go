package app

import (
	"cmp"
	"image"

	"github.com/warren2d/warren/texture"
)

// WindowConfig says how large a desktop window is, and where. Its lengths are logical, and leave
// out the frame. Whatever they are, the window is made to fit its monitor's work area.
//
// App.WindowConfig returns one that a game can save, as JSON say, and give to its next launch.
// A browser ignores it, since the page places the canvas.
type WindowConfig struct {
	// Width and Height default to the stage's. A small stage with a Scaling opens at the largest whole
	// multiple that takes four fifths of the work area. If only one is set, the stage's shape gives the other.
	Width, Height int
	// The limits bind both the player and the game. 0 is no limit, and a minimum overrules a maximum.
	MinWidth, MinHeight int
	MaxWidth, MaxHeight int

	// Monitor is an index into App.Monitors. One that is not there means 0, the primary monitor.
	Monitor int
	// Position is the top left corner, from the monitor's. Nil centres the window.
	Position *image.Point

	Undecorated bool // no title bar and no border
	AlwaysOnTop bool
	Maximized   bool // the size and the position are then those to return to
}

// valid reports whether every length is one that a window can have.
func (w *WindowConfig) valid() bool {
	least := min(w.Width, w.Height, w.MinWidth, w.MinHeight, w.MaxWidth, w.MaxHeight)
	most := max(w.Width, w.Height, w.MinWidth, w.MinHeight, w.MaxWidth, w.MaxHeight)
	return least >= 0 && most <= texture.MaxSize
}

// windowSize returns the logical size that w asks for, which is the stage's if it asks for none.
func (c *Config) windowSize(w *WindowConfig) image.Point {
	size := image.Pt(w.Width, w.Height)
	switch {
	case size == image.Point{}:
		return image.Pt(c.Width, c.Height)
	case size.X == 0:
		size.X = max(size.Y*c.Width/c.Height, 1)
	case size.Y == 0:
		size.Y = max(size.X*c.Height/c.Width, 1)
	}
	return size
}

// limitedSize is windowSize within w's limits.
func (c *Config) limitedSize(w *WindowConfig) image.Point {
	most := image.Pt(cmp.Or(w.MaxWidth, texture.MaxSize), cmp.Or(w.MaxHeight, texture.MaxSize))
	return clamp(c.windowSize(w), image.Pt(w.MinWidth, w.MinHeight), most)
}

// Monitor describes a screen.
type Monitor struct {
	Name          string
	Width, Height int     // logical
	Resolution    float32 // pixels per logical unit
	RefreshRate   int     // in hertz; 0 if it is not known
}
