package app

import (
	_ "embed"
	"image"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/pagescript"
)

//go:embed browser_window.js
var windowScript string

// pageWindow is what a page has of a window. Nothing here runs, or is linked, until the game calls for it.
type pageWindow struct {
	script                                  js.Value // what browser_window.js returns
	watchesFocus, watchesClose, watchesDrop bool
}

func (b *browser) controls() js.Value {
	if b.window.script.IsUndefined() {
		attach, err := pagescript.Load(windowScript)
		if err != nil {
			panic(err) // it comes the same way as browser.js, which has loaded
		}
		b.window.script = attach.Invoke(b.page)
	}
	return b.window.script
}

// The page places the canvas, so the settings are only kept.

func (b *browser) windowConfig() WindowConfig            { return b.config.Window }
func (b *browser) changeWindow(edit func(*WindowConfig)) { edit(&b.config.Window) }
func (*browser) largestWindowSize() image.Point          { return image.Point{} }
func (*browser) minimize()                               {}
func (*browser) requestAttention()                       {}

func (b *browser) requestFocus() { b.page.Get("keyboard").Get("holder").Call("focus") }

func (*browser) monitors() []Monitor {
	display := js.Global().Get("screen")
	return []Monitor{{
		Width: display.Get("width").Int(), Height: display.Get("height").Int(),
		Resolution: float32(js.Global().Get("devicePixelRatio").Float()),
	}}
}

// setIcon gives the page the widest image, which the browser scales.
func (b *browser) setIcon(icon *Icon) {
	var widest *image.NRGBA
	for _, picture := range icon.images {
		if widest == nil || picture.Rect.Dx() > widest.Rect.Dx() {
			widest = picture
		}
	}
	if widest == nil {
		b.controls().Call("setIcon")
		return
	}
	b.controls().Call("setIcon", toBytes(widest), widest.Rect.Dx())
}

func (b *browser) addCursor(shape input.Cursor, c cursorImage) {
	b.controls().Call("addCursor", int(shape), toBytes(c.pixels), c.pixels.Rect.Dx(), c.hotspot.X, c.hotspot.Y)
}

func toBytes(picture *image.NRGBA) js.Value {
	bytes := js.Global().Get("Uint8Array").New(len(picture.Pix))
	js.CopyBytesToJS(bytes, picture.Pix)
	return bytes
}

func (b *browser) setCaptured(on bool) { b.controls().Call("setCaptured", on) }
func (b *browser) captured() bool      { return b.controls().Call("captured").Bool() }

func (b *browser) watchFocus() {
	if b.window.watchesFocus {
		return
	}
	b.window.watchesFocus = true
	changed := js.FuncOf(func(_ js.Value, args []js.Value) any {
		b.app.postFocus(args[0].Bool())
		if args[1].Bool() {
			b.app.hearWindow() // the tab is hidden, so the game's goroutine waits for a frame that will not come
		}
		return nil
	})
	b.app.windowEvents.blurred = !b.controls().Call("watchFocus", changed).Bool()
}

func (b *browser) watchClose() {
	if b.window.watchesClose {
		return
	}
	b.window.watchesClose = true
	b.controls().Call("watchClose", js.FuncOf(func(js.Value, []js.Value) any { return b.app.mayClose() }))
}

func (b *browser) watchDrops() {
	if b.window.watchesDrop {
		return
	}
	b.window.watchesDrop = true
	wanted := js.FuncOf(func(js.Value, []js.Value) any { return len(b.app.windowEvents.onDrop().list) > 0 })
	dropped := js.FuncOf(func(_ js.Value, args []js.Value) any {
		files := droppedFiles(args[0])
		if len(files) > 0 {
			b.app.SendDrop(Drop{Position: mgl32.Vec2{float32(args[1].Float()), float32(args[2].Float())}, Files: files})
		}
		return nil
	})
	b.controls().Call("watchDrops", wanted, dropped)
}
