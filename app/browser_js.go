package app

import (
	_ "embed"
	"fmt"
	"image"
	"syscall/js"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/pagescript"
)

//go:embed browser.js
var pageScript string

const presentMayWait = true

var preferredBackends = []Backend{GPU, GL}

func pageBackend() Backend {
	location := js.Global().Get("location")
	if !location.Truthy() {
		return Auto
	}
	name := js.Global().Get("URLSearchParams").New(location.Get("search")).Call("get", "backend")
	if name.IsNull() {
		return Auto
	}
	return Backend(name.String())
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
)

// browser is the platform of a canvas.
type browser struct {
	config *Config
	inbox  *inbox

	document, canvas              js.Value
	page                          js.Value // what browser.js returns
	bytes, takeCount, takeSeconds js.Value // its members, looked up once since that allocates
	onFrame                       js.Func
	frames                        chan struct{}
	records                       [512]pageRecord
	pads                          [input.MaxGamepads]padState
}

func runInWindow(a *App) error {
	b := &browser{config: &a.config, inbox: a.inbox, document: js.Global().Get("document"), frames: make(chan struct{})}
	if !b.document.Truthy() {
		return fmt.Errorf("app: there is no page to put a canvas on: run headless instead")
	}
	a.platform = b
	return a.playAside(func(done <-chan struct{}) { <-done })
}

func (b *browser) open(backend Backend, options *warren.Options) (adaptor.Adaptor, error) {
	attach, err := pagescript.Load(pageScript)
	if err != nil {
		return nil, err
	}
	if id := b.config.Canvas; id == "" {
		b.canvas = b.document.Call("createElement", "canvas")
		b.canvas.Set("style", "position:fixed;left:0;top:0;width:100%;height:100%")
		b.document.Get("documentElement").Call("append", b.canvas)
	} else if b.canvas = b.document.Call("getElementById", id); !b.canvas.InstanceOf(js.Global().Get("HTMLCanvasElement")) {
		return nil, fmt.Errorf("the page has no canvas with the id %q", id)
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
	b.page = attach.Invoke(b.canvas, b.pageOptions(), b.onFrame)
	b.bytes, b.takeCount, b.takeSeconds = b.page.Get("bytes"), b.page.Get("takeCount"), b.page.Get("takeSeconds")
	b.readRecords()
	options.Resolution = 1
	if backend == GPU {
		return gpu.NewCanvas(b.canvas), nil
	}
	return gl.NewCanvas(b.canvas), nil
}

func (b *browser) pageOptions() map[string]any {
	keys := map[string]any{}
	for key := input.KeyA; key.IsKey(); key++ {
		keys[key.String()] = int(key)
	}
	return map[string]any{
		"keys": keys, "mouseLeft": int(input.MouseLeft), "maxGamepads": input.MaxGamepads,
		"width": b.config.Width, "height": b.config.Height,
		"recordLength": int(unsafe.Sizeof(pageRecord{}) / 4), "maxRecords": len(b.records),
		"cursors": []any{"", "default", "pointer", "text", "crosshair", "ew-resize", "ns-resize", "none"},
		"kinds": map[string]any{
			"press": int(input.Press), "release": int(input.Release), "repeat": int(input.Repeat), "type": int(input.Type),
			"mouseMove": int(input.MouseMove), "mouseLeave": int(input.MouseLeave), "wheel": int(input.Wheel),
			"touchStart": int(input.TouchStart), "touchMove": int(input.TouchMove),
			"touchEnd": int(input.TouchEnd), "touchCancel": int(input.TouchCancel), "blur": int(input.Blur),
			"window": int(windowRecord), "pad": int(padRecord), "noPad": int(noPadRecord),
		},
	}
}

func (b *browser) readRecords() {
	records := b.records[:b.takeCount.Invoke().Int()]
	if len(records) == 0 {
		return
	}
	js.CopyBytesToGo(unsafe.Slice((*byte)(unsafe.Pointer(&records[0])), len(records)*int(unsafe.Sizeof(records[0]))), b.bytes)
	for _, r := range records {
		switch kind, id, v := input.Kind(r.kind), int(r.id), r.values; kind {
		case windowRecord:
			b.inbox.setWindow(window{pixels: image.Pt(int(v[0]), int(v[1])), resolution: v[2], fullscreen: r.code != 0})
		case padRecord, noPadRecord:
			b.pads[id].update(id, padState{connected: kind == padRecord, buttons: uint32(r.code), axes: v}, b.inbox)
		case input.Type:
			b.inbox.send(input.Event{Kind: kind, Rune: rune(r.code)})
		default:
			b.inbox.send(input.Event{
				Kind: kind, Button: input.Button(r.code), ID: id,
				Position: mgl32.Vec2{v[0], v[1]}, Delta: mgl32.Vec2{v[2], v[3]},
			})
		}
	}
}

func (b *browser) show() {
	b.page.Call("start")
	if b.config.Canvas == "" { // a page that places the canvas has a title of its own
		b.setTitle(b.config.Title)
	}
	b.setFullscreen(b.config.Fullscreen)
}

func (b *browser) close() {
	b.page.Call("stop")
	b.onFrame.Release()
	if b.config.Canvas == "" {
		b.canvas.Call("remove")
	}
}

func (b *browser) awaitFrame(bool) float64 {
	select {
	case <-b.frames:
	case <-b.inbox.done:
	}
	return b.takeSeconds.Invoke().Float()
}

func (b *browser) setTitle(title string)         { b.document.Set("title", title) }
func (b *browser) setFullscreen(on bool)         { b.page.Call("setFullscreen", on) }
func (b *browser) setCursor(cursor input.Cursor) { b.page.Call("setCursor", int(cursor)) }
