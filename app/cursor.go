package app

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/warren2d/warren/input"
)

// maxCursorSide is where browsers stop showing a cursor.
const maxCursorSide = 128

// cursorImage is a cursor of the game's own. Its pixels are logical units.
type cursorImage struct {
	pixels  *image.NRGBA
	hotspot image.Point
}

// NewCursor makes a cursor of an image, for SetCursor or for a node's. The system draws it, so it does
// not lag behind the mouse. The hotspot is the pixel that points, from the image's top left.
//
// The image is copied. It is at most 128 pixels a side, each a logical unit of the window. A game can
// make 248 cursors, which last as long as it does.
func (a *App) NewCursor(picture image.Image, hotspot image.Point) (input.Cursor, error) {
	mustHave(picture != nil, "cursor's image")
	size := picture.Bounds().Size()
	switch {
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxCursorSide:
		return 0, fmt.Errorf("app: the cursor's %dx%d pixels are not between 1 and %d a side", size.X, size.Y, maxCursorSide)
	case !hotspot.In(image.Rectangle{Max: size}):
		return 0, fmt.Errorf("app: the hotspot %v is outside the cursor's %dx%d pixels", hotspot, size.X, size.Y)
	case a.imageCursors == math.MaxUint8-input.CursorNone:
		return 0, errors.New("app: there are too many cursors: make each once, and keep it")
	}
	a.imageCursors++
	cursor := input.CursorNone + a.imageCursors
	a.platform.addCursor(cursor, cursorImage{copyImage(picture), hotspot})
	return cursor, nil
}

// SetCursorCaptured hides the cursor and keeps it in the window, or lets it go. While it is captured,
// Input.Mouse stands still, and Input.MouseDelta reports motion without meeting an edge.
//
// A browser captures it only soon after a click or a key press. If it refuses, or the player frees the
// cursor with Escape, the next click captures it.
func (a *App) SetCursorCaptured(on bool) { a.platform.setCaptured(on) }

// CursorCaptured reports whether the cursor is captured. On the desktop it stays so while the player
// is in another window, where the cursor is free.
func (a *App) CursorCaptured() bool { return a.platform.captured() }
