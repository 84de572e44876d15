//go:build !js

package web_test

import (
	"image"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warren2d/warren/test/browsertest"
)

// A game in someone's page.

const (
	loader   = `<script src="sample/warren.js" data-canvas="game"></script>`
	canvas   = `<canvas id="game"></canvas>`
	longPage = `body { height: 5000px } canvas { display: block; width: 300px; height: 400px }`
)

func TestThePageInTheManual(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.ownPage(t, "", strings.ReplaceAll(sampleFrom(t, "docs/web.md", "html"), "mygame/", "sample/"))
	v.play(t, "/own")
	v.awaitSample(browsertest.Centre(v.box(t, "canvas")))
	v.expect(t, "document.title", "Mine")
	v.expectNoErrors(t)
}

func TestThePagesThings(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{WebGPU: true})
	for _, backend := range []string{"gl", "gpu"} {
		v.Run("no canvas is removed on "+backend, func(t *testing.T) {
			v.ownPage(t, longPage, canvas+`<canvas id="chart"></canvas><script src="sample/warren.js"></script>`)
			v.play(t, "/own?canvas=game&backend="+backend)
			v.endGame()
			v.awaitState(t, "ended")
			v.Keep("ended", v.Screenshot())
			v.expect(t, `[...document.querySelectorAll("canvas")].map((c) => c.id)`, "game,chart")
			if v.box(t, ".warren-status") != v.box(t, "#game") {
				t.Error("the offer to start again is not over the game")
			}
			v.pressAgain(t)
			v.awaitSample(middle)
			v.expectNoErrors(t)
		})
	}

	v.Run("two games", func(t *testing.T) {
		v.ownPage(t, longPage+"div#other { width: 100px; height: 80px }",
			canvas+`<div id="other"></div>`+loader+strings.Replace(loader, `"game"`, `"other"`, 1))
		v.open("/own?backend=gl")
		v.Await(`document.querySelectorAll("[data-state=running]").length === 2`)
		v.endGame()
		v.awaitState(t, "ended")
		v.awaitSample(browsertest.Centre(v.box(t, "#other canvas")))
		v.expectNoErrors(t)
	})

	v.Run("a missing canvas is named", func(t *testing.T) {
		v.ownPage(t, "", `<script src="sample/warren.js"></script>`)
		v.open("/own?canvas=game")
		v.awaitState(t, "failed")
		v.expect(t, status+`.textContent.includes('no canvas with the id "game"')`, "true")
	})
}

func TestFocus(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.replace(t, "/focus.js", text("text/javascript", "field.focus()"))
	const field = `<input id="field"><script src="focus.js"></script>`

	v.ownPage(t, "", field+canvas+loader)
	v.play(t, "/own?use=keys")
	v.Do(chromedp.KeyEvent("a"))
	v.expect(t, "field.value", "a")
	v.Click(browsertest.Centre(v.box(t, "canvas")))
	v.Do(chromedp.KeyEvent("a"))
	v.WaitFor("press KeyA")
	v.expect(t, "field.value", "a")

	v.replace(t, "/framed", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Del("Content-Security-Policy")
		text("text/html", field+`<iframe src="sample/"></iframe>`)(w, r)
	})
	v.open("/framed")
	v.Await(`frames[0].` + status + `?.dataset.state === "running"`)
	v.expect(t, "document.activeElement.id", "field")

	v.ownPage(t, "", canvas+loader)
	v.play(t, "/own")
	v.expect(t, "document.activeElement.id", "game")
}

func TestScrolling(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.ownPage(t, longPage, canvas+loader)
	turnWheel := func() { v.Wheel(middle, 120) }
	pressKey := func() { v.Do(chromedp.KeyEvent(kb.PageDown)) }
	swipe := func() {
		v.TouchDown(browsertest.Finger{At: image.Pt(100, 300)})
		for y := 280; y > 100; y -= 40 {
			v.TouchMove(browsertest.Finger{At: image.Pt(100, y)})
		}
		v.TouchUp()
	}
	v.Phone(390, 844, 1)
	for _, c := range []struct {
		use           string
		taken, others []func()
	}{
		{"nothing", nil, []func(){turnWheel, pressKey, swipe}},
		{"wheel", []func(){turnWheel}, []func(){swipe}},
		{"wheel-listener", []func(){turnWheel}, []func(){swipe}},
		{"touch", []func(){swipe}, []func(){turnWheel}},
		{"touch-listener", []func(){swipe}, []func(){turnWheel}},
		{"mouse", []func(){swipe}, []func(){turnWheel}},
		{"keys", []func(){pressKey}, []func(){turnWheel}},
	} {
		v.Run("a game that uses "+c.use, func(t *testing.T) {
			for _, gesture := range c.others {
				v.play(t, "/own?use="+c.use)
				for _, taken := range c.taken {
					taken()
					v.AwaitFrames(10)
					v.expect(t, "scrollY", "0")
				}
				gesture()
				v.Await("scrollY > 0")
			}
		})
	}
}

func TestTheCanvasSize(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.Desktop(600, 400, 2)
	for css, want := range map[string]string{
		``:                                       "200x100",
		`canvas { width: 100% }`:                 "600x300",
		`canvas { height: 150px }`:               "300x150",
		`canvas { max-width: 100% }`:             "200x100",
		`canvas { padding: 7px 30px }`:           "200x100",
		`canvas { width: 50%; aspect-ratio: 1 }`: "300x300",
		`div { display: grid; height: 300px } canvas { width: 100%; height: 100% }`: "600x300",
	} {
		v.Run("hidden at first with "+css, func(t *testing.T) {
			v.ownPage(t, css, `<section hidden><div>`+canvas+`</div></section>`+loader)
			v.open("/own")
			v.WaitFor("backend")
			v.AwaitFrames(3)
			v.Eval(`document.querySelector("section").hidden = false`)
			v.awaitState(t, "running")
			v.AwaitFrames(5)
			output := v.Result().Output
			if strings.Count(output, "window ") != 1 || !strings.Contains(output, "window "+want+" at 2\n") {
				t.Errorf("want the one size %s:\n%s", want, output)
			}
		})
	}

	v.Run("padding and borders do not shift the pointer", func(t *testing.T) {
		v.ownPage(t, `canvas { display: block; box-sizing: border-box; width: 290px; height: 150px; padding: 20px 40px; border: 5px solid }`,
			canvas+loader)
		v.play(t, "/own?use=mouse")
		v.WaitFor("window 200x100 at 2")
		v.expect(t, "[game.width, game.height]", "400,200")
		v.Click(image.Pt(45+190, 25+90))
		v.WaitFor("press [190 90]")
	})

	v.Run("a game can cap its resolution", func(t *testing.T) {
		v.ownPage(t, "canvas { display: block }", canvas+loader)
		v.play(t, "/own?use=mouse&cap=1.5")
		v.WaitFor("window 200x100 at 1.5")
		v.expect(t, "[game.width, game.height, game.clientWidth]", "300,150,200")
		v.awaitSample(image.Pt(398, 198))
		v.Click(image.Pt(190, 90))
		v.WaitFor("press [190 90]")
	})

	v.Run("one too large for the device has fewer pixels", func(t *testing.T) {
		v.ownPage(t, `canvas { width: 20px; height: 10000px }`, canvas+loader)
		v.play(t, "/own")
		v.WaitFor("x10000 at ")
		v.awaitSample(image.Pt(10, 100))
	})
}

func TestKeysComeUpWithCommand(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.play(t, "/sample/?use=keys")
	key := func(kind, init string) {
		v.Eval(`document.activeElement.dispatchEvent(new KeyboardEvent("key` + kind + `", {` + init + `}))`)
		v.AwaitFrames(2)
	}
	const a, meta = `code: "KeyA", key: "a"`, `code: "MetaLeft", key: "Meta"`
	key("down", `code: "ShiftLeft", key: "Shift"`)
	key("down", meta)
	key("down", a)
	key("down", a) // tapped again, with no keyup between
	key("up", meta)
	key("down", a+", repeat: true") // it is held after all
	key("up", a)
	v.Eval(`console.log("done")`)
	v.WaitFor("done")
	_, got, _ := strings.Cut(v.Result().Output, "press ShiftLeft\n")
	if got != strings.Repeat("press KeyA\nrelease KeyA\n", 3)+"done\n" {
		t.Errorf("the game heard:\n%s", v.Result().Output)
	}
}
