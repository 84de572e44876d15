package main

// The sizes that the game is designed for, in pixels of the art.
const (
	longSide, shortSide = 640, 360 // of what it shows, where the window has room
	leastHUD            = 156      // the narrowest or lowest that the HUD and menus can be
	target              = 24       // the least side of anything to press
)

// The least size of a pixel of the art, in the window's units. A phone shows less of the world
// rather than a smaller one, and has targets of 48 units and letters of 14.
const leastWorldZoom, leastHUDZoom = 1.5, 2

// zooms returns how large a pixel of the art is in a window, whichever way up that is.
func zooms(width, height float32) (world, hud float32) {
	long, short := max(width, height), min(width, height)
	fits := min(long/longSide, short/shortSide)
	return max(fits, leastWorldZoom), min(max(fits, leastHUDZoom), short/leastHUD)
}
