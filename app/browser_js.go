package app

import (
	_ "embed"
	"errors"
	"fmt"
	"image"
	"syscall/js"
	"unicode/utf8"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/inputuse"
	"github.com/warren2d/warren/internal/pagescript"
)

//go:embed browser.js
var pageScript string

const presentMayWait = true

var preferredBackends = []Backend{GPU, GL}

// pageBackend ignores any other value, since the parameter may be meant for the page.
func pageBackend() Backend {
	location := js.Global().Get("location")
	if !location.Truthy() {
		return Auto
	}
	query := js.Global().Get("URLSearchParams").New(location.Get("search"))
	backend := Backend(query.Call("get", "backend").String())
	if backend != GL && backend != GPU {
		return Auto
	}
	return backend
}

// pageRecord is what browser.js writes: an input.Event, or one of the kinds below.
type pageRecord struct {
	kind, code, id float32
	values         [6]float32
}

const (
	windowRecord input.Kind = iota + 100 // code: fullscreen; values: pixel width, height, ratio
	padRecord                            // code: buttons; values: axes
	noPadRecord
	composeRuneRecord // code: the next rune of the text that an input.Compose record then ends
)

// browser is the platform of a canvas.
type browser struct {
	loader loader
	window pageWindow
	app    *App
	config *Config
	inbox  *inbox

	page                          js.Value // what browser.js returns
	bytes, takeCount, takeSeconds js.Value // its members, looked up once since that allocates
	onFrame                       js.Func
	frames                        chan struct{}
	records                       [512]pageRecord
	pads                          [input.MaxGamepads]padState
	composing                     []byte // the runes so far

	stage stage
	uses  inputuse.Kinds // as the page was last told
}

// stage is how far a game in a page has come.
type stage uint8

const (
	findingCanvas stage = iota
	openingGraphics
	settingUp
	running
)

func runInWindow(a *App) error {
	if !js.Global().Get("document").Truthy() {
		return errors.New("app: there is no page to put a canvas on: run headless instead")
	}
	b := &browser{loader: findLoader(), app: a, config: &a.config, inbox: a.inbox, frames: make(chan struct{})}
	a.platform = b
	err := a.playAside(func(done <-chan struct{}) { <-done })
	switch {
	case err == nil:
	case b.stage == openingGraphics:
		b.loader.noGraphics(a.config.Backend, err)
	default:
		b.loader.failed(err)
	}
	return err
}

func (b *browser) open(backend Backend, options *warren.Options) (adaptor.Adaptor, error) {
	attach, err := pagescript.Load(pageScript)
	if err != nil {
		return nil, err
	}
	// The game runs to the end of its frame before this callback returns to the browser.
	b.onFrame = js.FuncOf(func(js.Value, []js.Value) any {
		b.readRecords()
		select {
		case b.frames <- struct{}{}:
		default: // the game is waiting for something else, such as a download
		}
		return nil
	})
	b.page = attach.Invoke(b.loader.host, b.pageOptions(), b.onFrame)
	if b.page.IsNull() {
		b.onFrame.Release()
		return nil, fmt.Errorf("the page has no canvas with the id %q", b.config.Canvas)
	}
	b.stage = openingGraphics
	b.bytes, b.takeCount, b.takeSeconds = b.page.Get("bytes"), b.page.Get("takeCount"), b.page.Get("takeSeconds")
	options.Resolution = 1
	if backend == GPU {
		return gpu.NewCanvas(b.canvas()), nil
	}
	return gl.NewCanvas(b.canvas()), nil
}

func (b *browser) canvas() js.Value { return b.page.Get("canvas") }

func (b *browser) pageOptions() map[string]any {
	keys := map[string]any{}
	for key := input.KeyA; key.IsKey(); key++ {
		keys[key.String()] = int(key)
	}
	return map[string]any{
		"keys": keys, "mouseLeft": int(input.MouseLeft), "maxGamepads": input.MaxGamepads,
		"canvas": b.config.Canvas, "width": b.config.Width, "height": b.config.Height, "maxResolution": b.config.MaxResolution,
		"recordLength": int(unsafe.Sizeof(pageRecord{}) / 4), "maxRecords": len(b.records),
		"cursors": []any{"", "default", "pointer", "text", "crosshair", "ew-resize", "ns-resize", "none"},
		"kinds": map[string]any{
			"press": int(input.Press), "release": int(input.Release), "repeat": int(input.Repeat), "type": int(input.Type),
			"mouseMove": int(input.MouseMove), "mouseLeave": int(input.MouseLeave), "wheel": int(input.Wheel),
			"touchStart": int(input.TouchStart), "touchMove": int(input.TouchMove),
			"touchEnd": int(input.TouchEnd), "touchCancel": int(input.TouchCancel), "blur": int(input.Blur),
			"window": int(windowRecord), "pad": int(padRecord), "noPad": int(noPadRecord),
			"compose": int(input.Compose), "composeRune": int(composeRuneRecord),
		},
	}
}

func (b *browser) readRecords() {
	for full := true; full; {
		records := b.records[:b.takeCount.Invoke().Int()]
		if len(records) == 0 {
			return
		}
		js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(&records[0])), len(records)*int(unsafe.Sizeof(records[0]))), b.bytes)
		for _, r := range records {
			b.readRecord(r)
		}
		full = len(records) == len(b.records)
	}
}

func (b *browser) readRecord(r pageRecord) {
	kind, id, v := input.Kind(r.kind), int(r.id), r.values
	switch kind {
	case windowRecord:
		b.inbox.setWindow(window{pixels: image.Pt(int(v[0]), int(v[1])), resolution: v[2], fullscreen: r.code != 0})
	case padRecord, noPadRecord:
		b.pads[id].update(id, padState{connected: kind == padRecord, buttons: uint32(r.code), axes: v}, b.inbox)
	case input.Type:
		b.inbox.send(input.Event{Kind: kind, Rune: rune(r.code)})
	case composeRuneRecord:
		b.composing = utf8.AppendRune(b.composing, rune(r.code))
	case input.Compose:
		b.inbox.send(input.Event{Kind: kind, Text: string(b.composing)})
		b.composing = b.composing[:0]
	default:
		b.inbox.send(input.Event{
			Kind: kind, Button: input.Button(r.code), ID: id,
			Position: mgl32.Vec2{v[0], v[1]}, Delta: mgl32.Vec2{v[2], v[3]},
			Modifiers: input.Modifiers(v[4]), Rune: rune(v[5]),
		})
	}
}

// show measures the canvas only now, when the device has said how large it may be.
func (b *browser) show() {
	b.stage = settingUp
	b.page.Call("start", b.app.Renderer.Info().MaxTextureSize)
	b.readRecords()
	w := b.inbox.currentWindow()
	if w.drawable() {
		b.app.fit(w)
	}
	if b.page.Get("setsTitle").Bool() {
		b.setTitle(b.config.Title)
	}
	b.setFullscreen(b.config.Fullscreen)
}

func (b *browser) close() {
	b.page.Call("stop")
	b.onFrame.Release()
}

func (b *browser) awaitFrame(bool) float64 {
	if b.stage == settingUp && b.app.frame > 0 {
		b.stage = running
		b.loader.running()
	}
	if b.uses != inputuse.Used() {
		b.uses = inputuse.Used()
		b.page.Call("use", b.uses&inputuse.Wheel != 0, b.uses&inputuse.Touch != 0, b.uses&inputuse.Keys != 0)
	}
	select {
	case <-b.frames:
	case <-b.inbox.done:
	}
	return b.takeSeconds.Invoke().Float()
}

func (b *browser) touchScreen() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

func (b *browser) setProgress(fraction float32)  { b.loader.setProgress(fraction) }
func (b *browser) setTitle(title string)         { js.Global().Get("document").Set("title", title) }
func (b *browser) setFullscreen(on bool)         { b.page.Call("setFullscreen", on) }
func (b *browser) setCursor(cursor input.Cursor) { b.page.Call("setCursor", int(cursor)) }
