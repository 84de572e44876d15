package input

// Cursor is a shape for the mouse pointer. The names follow CSS, and app.App.NewCursor makes more from images.
type Cursor uint8

// The cursors.
const (
	CursorAuto    Cursor = iota // leaves the choice to a node's parent, and in the end to the system
	CursorDefault               // the arrow
	CursorPointer               // the hand
	CursorText
	CursorCrosshair
	CursorResizeX
	CursorResizeY
	CursorNone
)
