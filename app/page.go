package app

// page is what only a browser's platform can do.
type page interface {
	setProgress(fraction float32)
	touchScreen() bool
}

// SetProgress says, during Setup, how much of it is done, from 0 to 1. In a browser the loader
// shows that, and the call lets the page paint about ten times a second. Elsewhere it does nothing.
func (a *App) SetProgress(fraction float32) {
	p, ok := a.platform.(page)
	if ok && a.frame == 0 {
		p.setProgress(fraction)
	}
}

// TouchScreen reports whether the device is mainly worked by touch, as a phone is. It lets a game
// choose its hints before the first input. Only a browser can tell; ask once, as asking allocates.
func (a *App) TouchScreen() bool {
	p, ok := a.platform.(page)
	return ok && p.touchScreen()
}
