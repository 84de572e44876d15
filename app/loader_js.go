package app

import (
	"os"
	"syscall/js"
	"time"
)

// loader is the warren.js that started the program, which shows the visitor how things stand. The
// zero loader is that of a page with a script of its own, and does nothing.
type loader struct {
	host    js.Value // see cmd/web/loader.js
	painted int64    // in Unix milliseconds: a time.Time here would link its formatting
}

func findLoader() loader {
	hosts := js.Global().Get("warrenHosts")
	if !hosts.Truthy() {
		return loader{}
	}
	return loader{host: hosts.Get(os.Getenv("WARREN_HOST"))}
}

func (l *loader) running() {
	if l.host.Truthy() {
		l.host.Call("running")
	}
}

func (l *loader) noGraphics(wanted Backend, cause error) {
	if l.host.Truthy() {
		l.host.Call("noGraphics", string(wanted), cause.Error())
	}
}

func (l *loader) failed(cause error) {
	if l.host.Truthy() {
		l.host.Call("crashed", cause.Error())
	}
}

// paintInterval is how long Setup may keep a page from painting its progress.
const paintInterval = 100 * time.Millisecond

func (l *loader) setProgress(fraction float32) {
	if !l.host.Truthy() {
		return
	}
	l.host.Call("setProgress", fraction)
	if time.Now().UnixMilli()-l.painted > paintInterval.Milliseconds() {
		time.Sleep(5 * time.Millisecond) // the page runs only while every goroutine waits
		l.painted = time.Now().UnixMilli()
	}
}
