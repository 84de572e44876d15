package main

import (
	"fmt"
	"log"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
)

// commands are lines of a word and up to two numbers, with 1 for true.
var commands = make(chan string, 64)

func obey(a *app.App, line string) {
	var word string
	var x, y int
	_, _ = fmt.Sscan(line, &word, &x, &y) // the numbers are optional
	on := x == 1
	action := map[string]func(){
		"size":       func() { a.SetWindowSize(x, y) },
		"min":        func() { a.SetMinWindowSize(x, y) },
		"max":        func() { a.SetMaxWindowSize(x, y) },
		"position":   func() { a.SetWindowPosition(x, y) },
		"center":     a.CenterWindow,
		"monitor":    func() { a.SetMonitor(x) },
		"decorated":  func() { a.SetDecorated(on) },
		"resizable":  func() { a.SetResizable(on) },
		"top":        func() { a.SetAlwaysOnTop(on) },
		"maximized":  func() { a.SetMaximized(on) },
		"fullscreen": func() { a.SetFullscreen(on) },
		"minimize":   a.Minimize,
		"focus":      a.RequestFocus,
		"attention":  a.RequestAttention,
		"title":      func() { a.SetTitle(fmt.Sprint("Puppet ", x)) },
		"icon":       func() { a.SetIcon(icon(x)) },
		"hide":       func() { a.SetCursor(input.CursorNone) },
		"capture":    func() { a.SetCursorCaptured(on) },
		"refuse":     func() { refuseToClose(a, x) },
		"lose":       func() { outage.Store(int32(x) + 1) },
		"quit":       a.Quit,
	}[word]
	if action == nil {
		log.Fatalf("unknown command %q", line)
	}
	action()
	fmt.Println("did", line)
}

func refuseToClose(a *app.App, times int) {
	a.OnClose(func() bool {
		times--
		fmt.Println("may close", times < 0)
		return times < 0
	})
}
