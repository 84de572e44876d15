//go:build linux && !wayland

package app_test

import (
	"image"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warren2d/warren/test/browsertest"
)

// writer is the typist in Chromium.
type writer struct {
	*browsertest.Page
	t *testing.T
}

func openWriter(t *testing.T, config browsertest.Config) writer {
	if testing.Short() {
		t.Skip("builds a program and starts a browser")
	}
	config.Package, config.Timeout = "./typist", 90*time.Second
	w := writer{browsertest.Start(t, config), t}
	w.expect("field Ada[] idle;")
	return w
}

// expect waits for a line, and forgets it and all before.
func (w writer) expect(line string) {
	w.t.Helper()
	w.WaitFor(line)
	result := w.Result()
	if len(result.Errors) > 0 || strings.Contains(result.Output, "action") && !strings.Contains(line, "action") {
		w.t.Fatalf("errors %q, or an action:\n%s", result.Errors, result.Output)
	}
	w.Forget()
}

func (w writer) must(_ any, err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w writer) compose(text string) {
	w.t.Helper()
	end := int64(len(utf16.Encode([]rune(text))))
	w.must(chromedp.Call(w.Context, cdpinput.ImeSetComposition, cdpinput.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end}))
}

// commit ends a composition, or enters text with no key as an on-screen keyboard does.
func (w writer) commit(text string) {
	w.t.Helper()
	w.must(chromedp.Call(w.Context, cdpinput.InsertText, cdpinput.InsertTextParams{Text: text}))
}

func (w writer) control(letter string) {
	w.t.Helper()
	const controlBit = 2
	upper := strings.ToUpper(letter)
	e := cdpinput.DispatchKeyEventParams{Key: letter, Code: "Key" + upper, WindowsVirtualKeyCode: int64(upper[0]), Modifiers: controlBit}
	for _, e.Type = range []cdpinput.DispatchKeyEventType{cdpinput.DispatchKeyEventTypeRawKeyDown, cdpinput.DispatchKeyEventTypeKeyUp} {
		w.must(chromedp.Call(w.Context, cdpinput.DispatchKeyEvent, e))
	}
}

func (w writer) focusIsOn(tag string) {
	w.t.Helper()
	w.Await(`document.activeElement.localName === '` + tag + `'`)
}

func TestTextInputInChromium(t *testing.T) {
	w := openWriter(t, browsertest.Config{
		Args: []string{"-backend", "gl", "-canvas", "game"},
		Body: `<canvas id="game" style="display: block; margin: 40px 0 0 20px"></canvas><input id="other" value="from the page">`,
	})
	w.Click(image.Pt(270, 55))
	w.expect("field Ada[];")
	w.focusIsOn("textarea")
	w.Do(chromedp.KeyEvent(kb.Home + "w"))
	w.expect("field w[]Ada;")
	// An input method opens its list of candidates at the focused element.
	w.Await(`(({left, top}) => left > 30 && left < 50 && top === 40)(document.activeElement.getBoundingClientRect())`)

	w.compose("に")
	w.compose("にほ😀")
	w.expect("field w[]Ada showing wにほ😀Ada;")
	w.commit("日本")
	w.compose("ご")
	w.expect("field w日本[]Ada showing w日本ごAda;")
	w.compose("")
	w.expect("field w日本[]Ada;")
	w.compose("語")
	w.Click(image.Pt(310, 55)) // which finishes it where it was
	w.expect("field w日本語Ada[];")

	// A phone's keyboard edits with no key events: it deletes, corrects, and deletes what it never typed.
	w.commit("thw👍🏽")
	w.Eval(`document.execCommand('delete')`)
	w.expect("field w日本語Adathw[];")
	w.Eval(`(f => (f.selectionStart -= 3, document.execCommand('insertText', false, 'the')))(document.activeElement)`)
	w.expect("field w日本語Adathe[];")
	w.Eval(`Array.from({length: 7}, () => document.execCommand('delete'))`)
	w.expect("field w日本[];")
	w.Eval(`(f => (document.execCommand('insertText', false, '「」'), f.selectionEnd--))(document.activeElement)`)
	w.expect("field w日本「[]」;")
	w.Do(chromedp.KeyEvent(kb.Delete + kb.Backspace))
	w.expect("field w日本[];")

	// What a shortcut does to the page's field is not typing.
	w.control("z")
	w.control("a")
	w.Do(chromedp.KeyEvent(kb.End + "!"))
	w.expect("field w日本![];")
	w.Do(chromedp.KeyEvent(kb.Backspace))

	// The clipboard, both ways, with no permission to read it.
	w.control("a")
	w.control("x")
	w.expect("field [];")
	w.Eval(`(other.focus(), other.setSelectionRange(0, 4))`)
	w.control("v")
	w.Await(`other.value === 'w日本 the page'`)
	w.control("a")
	w.control("c")
	w.Click(image.Pt(270, 55))
	w.control("v")
	w.expect("field w日本 the page[];")

	// With no shortcut the browser decides.
	w.Eval(`(other.focus(), game.focus())`)
	w.permit(cdpbrowser.PermissionSettingDenied)
	w.Do(chromedp.KeyEvent(kb.F8))
	w.expect(`clipboard "" app: reading the clipboard: NotAllowedError`)
	w.permit(cdpbrowser.PermissionSettingGranted)
	w.Do(chromedp.KeyEvent(kb.F8))
	w.expect(`clipboard "w日本 the page" <nil>;`)

	// In another site's frame, writing is refused too.
	w.Eval(`navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))`)
	w.Do(chromedp.KeyEvent("."))
	w.control("a")
	w.control("c")
	w.Await(`(navigator.clipboard.readText().then((text) => window.copied = text), window.copied === 'w日本 the page.')`)
	w.Do(chromedp.KeyEvent(kb.End + kb.Backspace))

	w.Click(image.Pt(70, 110))
	w.expect("button;")
	w.focusIsOn("canvas")

	// Far more events than the page's buffer holds, all before one frame.
	w.Eval(`[...'0123456789'.repeat(100)].forEach((key) => ['keydown', 'keyup'].forEach((type) =>
		game.dispatchEvent(new KeyboardEvent(type, {key, code: 'Digit' + key}))))`)
	w.expect("text " + strings.Repeat("0123456789", 100) + ";")

	// While the page's own canvas fills the screen nothing else can have the focus, and keys still type.
	w.Click(image.Pt(270, 55))
	w.Do(chromedp.KeyEvent(kb.F4))
	w.Await(`document.fullscreenElement === game`)
	w.focusIsOn("canvas")
	w.Do(chromedp.KeyEvent("?"))
	w.expect("field w日本 the page?[];")
	w.Eval(`document.exitFullscreen()`)
	w.focusIsOn("textarea")
	w.Do(chromedp.KeyEvent(kb.Escape))
	w.Wait()
	w.Await(`!document.querySelector('textarea')`)
}

func (w writer) permit(setting cdpbrowser.PermissionSetting) {
	w.t.Helper()
	w.must(chromedp.Call(w.Context, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: setting,
	}))
}

func TestTextInputOnAPhone(t *testing.T) {
	w := openWriter(t, browsertest.Config{WebGPU: true, Body: `<meta name="viewport" content="width=device-width">`})
	w.Phone(360, 640, 2)
	w.Tap(image.Pt(250, 15))
	w.expect("field Ada[];")
	w.focusIsOn("textarea") // which is what raises the keyboard

	// iOS needs the focus to be taken again inside a gesture.
	w.Eval(`document.activeElement.addEventListener('focus', () => window.refocused = navigator.userActivation.isActive)`)
	w.Tap(image.Pt(200, 15))
	w.Await(`window.refocused`)
	w.compose("m")
	w.commit("m")
	w.Do(chromedp.KeyEvent(kb.Enter))
	w.expect("submit Adam;")

	w.Do(chromedp.KeyEvent(kb.F4))
	w.Await(`document.fullscreenElement`)
	w.Tap(image.Pt(200, 300))
	w.expect("action fire;")
	w.focusIsOn("canvas")
	w.Tap(image.Pt(250, 15))
	w.focusIsOn("textarea")
	w.compose("é")
	w.expect("field Adam[] showing Adamé;")
	w.commit("é")
	w.Eval(`((clipboardData) => {
		clipboardData.setData('text/plain', ' of\nOckham');
		document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
	})(new DataTransfer())`)
	w.commit("\n")
	w.expect("submit Adamé of Ockham;")
}
