//go:build linux && !wayland

package app_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/test/browsertest"
)

// describeImage is a function that gives the size and the first pixel of the image at an address.
const describeImage = `(async (address) => {
	const picture = await createImageBitmap(await (await fetch(address)).blob());
	const context = new OffscreenCanvas(1, 1).getContext('2d');
	context.drawImage(picture, 0, 0);
	return picture.width + 'x' + picture.height + ' ' + context.getImageData(0, 0, 1, 1).data;
})`

func TestWhatAPageHasOfAWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program and starts a browser")
	}
	p := browsertest.Start(t, browsertest.Config{
		Package: "./puppet", Args: []string{"-icon", "16", "-config", `{"Canvas": "game", "Backend": "gl"}`}, Timeout: 90 * time.Second,
		Body: `<link rel="icon" href="data:,own"><canvas id="game" style="position: fixed; left: 0; top: 0; padding: 10px"></canvas>
			<input id="other" style="position: fixed; top: 300px">`,
	})
	p.WaitFor("state ")
	p.Click(image.Pt(150, 80)) // a headless tab starts without the focus
	p.WaitFor(`"Focused":true`)
	p.Forget()
	do := func(commands ...string) {
		t.Helper()
		for _, command := range commands {
			p.Eval(fmt.Sprintf("tell(%q)", command))
			p.WaitFor("did " + command)
		}
	}
	expect := func(expression, want string) {
		t.Helper()
		if got := p.Eval(expression); got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}

	do("size 500 500", "position 9 9", "decorated 0", "maximized 1", "minimize", "attention")
	p.WaitFor(`"Maximized":true`)
	if s := lastState(p.Result().Output); s.Width != 200 || !s.Focused || len(s.Monitors) != 1 || s.Largest != (image.Point{}) {
		t.Errorf("got %+v", s)
	}

	const icon = `document.querySelector('link[rel=icon]').href`
	expect(describeImage+"("+icon+")", "16x16 0,255,0,255")
	do("icon 32")
	expect(describeImage+"("+icon+")", "32x32 0,255,0,255")
	do("icon 0")
	expect(`[...document.querySelectorAll('link[rel=icon]')].some((link) => link.href === 'data:,own')`, "true")

	p.Do(chromedp.MouseEvent(cdpinput.DispatchMouseEventTypeMouseMoved, 40, 30))
	p.Await(`game.style.cursor.endsWith(') 3 2, auto')`)
	expect(describeImage+`(game.style.cursor.split('"')[1])`, "8x6 0,255,0,255")

	p.Eval("other.focus()")
	p.WaitFor("focus false false")
	do("focus")
	p.WaitFor("focus true true")

	paths, printed := filesToDrop(t)
	for _, step := range []cdpinput.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &cdpinput.DragData{Items: []*cdpinput.DragDataItem{}, Files: paths, DragOperationsMask: 1}
		if _, err := chromedp.Call(p.Context, cdpinput.DispatchDragEvent, cdpinput.DispatchDragEventParams{Type: step, X: 70, Y: 40, Data: data}); err != nil {
			t.Fatal(err)
		}
	}
	for _, text := range append(printed, "drop [60 30]") {
		p.WaitFor(text)
	}

	do("capture 1")
	p.Click(image.Pt(40, 30))
	p.WaitFor(`"Captured":true`)
	p.Eval(`game.dispatchEvent(new PointerEvent('pointermove', {clientX: 40, clientY: 30, movementX: 700, movementY: -7}))`)
	p.WaitFor(`"Mouse":{"X":30,"Y":20},"Moved":{"X":700,"Y":-7}`)
	do("capture 0")
	p.Await("!document.pointerLockElement")

	const mayLeave = `dispatchEvent(new Event('beforeunload', {cancelable: true}))`
	expect(mayLeave, "true")
	do("refuse 1")
	expect(mayLeave, "false")
	expect(mayLeave, "true")

	do("quit")
	if result := p.Wait(); result.Exit != 0 || len(result.Errors) > 0 {
		t.Errorf("status %d, errors:\n%s", result.Exit, strings.Join(result.Errors, "\n"))
	}
}
