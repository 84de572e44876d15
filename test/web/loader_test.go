//go:build !js

package web_test

import (
	"fmt"
	"image"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/test/browsertest"
)

var middle = image.Pt(50, 50) // of the sample's stage, and beside the loader's card

func (v *visitor) endGame() { v.Do(chromedp.MouseClickXY(50, 50, chromedp.ButtonRight)) }

func (v *visitor) pressAgain(t *testing.T) {
	t.Helper()
	v.Click(browsertest.Centre(v.box(t, ".warren-status button")))
	v.Await(status + `.dataset.state !== "failed"`)
	v.awaitState(t, "running")
}

func TestUnderAStrictPolicy(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{WebGPU: true})
	for _, backend := range []string{"gl", "gpu"} {
		v.Run(backend, func(t *testing.T) {
			v.play(t, "/sample/?backend="+backend)
			v.WaitFor("backend " + backend)
			v.awaitSample(middle)
			v.expect(t, "document.title", "Sample")
			v.expect(t, "document.body.innerText.trim()", "")
			v.expectNoErrors(t)
		})
	}

	v.Run("a page with only wasm_exec.js is told what it needs", func(t *testing.T) {
		v.replace(t, "/start.js", text("text/javascript", `const go = new Go();
			WebAssembly.instantiateStreaming(fetch("sample/main.wasm"), go.importObject).then((r) => go.run(r.instance));`))
		v.ownPage(t, "", `<script src="sample/wasm_exec.js"></script><script src="start.js"></script>`)
		v.open("/own")
		v.WaitFor("must load the warren.js")
	})
}

func TestTheAddress(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.play(t, "/sample/?utm_source=x&cheat&help&backend=postgres&say="+url.QueryEscape("a -cheat"))
	v.WaitFor(`backend gl, cheat false, say "a -cheat"`)

	v.play(t, "/sample/?canvas=game")
	v.awaitSample(middle)
	v.expect(t, `document.querySelector("canvas#game").clientWidth === innerWidth`, "true")
}

func TestAPhoneIsKnownBeforeTheFirstTouch(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	for _, window := range []image.Point{desktop, portrait} {
		v.open("/sample/")
		v.resize(window)
		v.play(t, "/sample/")
		v.WaitFor("window")
		if strings.Contains(v.Result().Output, "touch screen") != (window == portrait) {
			t.Errorf("in %v the game says:\n%s", window, v.Result().Output)
		}
	}
}

func TestProgress(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	v.Phone(390, 844, 1)
	wasm := v.file(t, "sample/main.wasm")
	rest, asset := make(chan struct{}), make(chan struct{})
	wait := func(r *http.Request, until chan struct{}) {
		select {
		case <-until:
		case <-r.Context().Done():
		}
	}
	v.replace(t, "/sample/main.wasm", func(w http.ResponseWriter, r *http.Request) { // with no length
		half := len(wasm)/2 + 1
		_, _ = io.WriteString(w, wasm[:half])
		w.(http.Flusher).Flush()
		wait(r, rest)
		_, _ = io.WriteString(w, wasm[half:])
	})
	v.replace(t, "/sample/web.txt", func(_ http.ResponseWriter, r *http.Request) { wait(r, asset) })

	v.open("/sample/?steps")
	v.Await(status + `?.innerText.includes("Loading… 50%")`)
	v.Keep("loading", v.Screenshot())
	close(rest)
	v.Await(status + `.innerText.includes("Starting… 50%")`)
	v.expect(t, `document.querySelector("progress").value`, "0.5")
	close(asset)
	v.awaitState(t, "running")
	v.awaitSample(middle)
}

func TestDownloadsThatGoWrong(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	for _, name := range []string{"main.wasm", "wasm_exec.js"} {
		path := "/sample/" + name
		whole := v.file(t, path)
		for fault, handler := range map[string]http.HandlerFunc{
			"missing": http.NotFound,
			"cut":     text("application/octet-stream", whole[:len(whole)/2]),
			"a page":  text("text/html", "<!doctype html><p>Not found"),
			"broken off": func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Length", strconv.Itoa(len(whole)))
				_, _ = io.WriteString(w, whole[:len(whole)/2])
			},
		} {
			v.Run(name+" is "+fault, func(t *testing.T) {
				v.replace(t, path, handler)
				v.open("/sample/")
				says := v.awaitState(t, "failed")
				if says != "The game could not be downloaded. Try again Details" {
					t.Errorf("the page says %q", says)
				}
				if fault == "cut" {
					v.replaced.Delete(path)
					v.pressAgain(t)
					v.awaitSample(middle)
				}
			})
		}
	}

	v.Run("the server stalls", func(t *testing.T) {
		const hurry = `const wait = setTimeout; setTimeout = (f, ms) => wait(f, Math.min(ms, 100));`
		v.replace(t, "/sample/warren.js", text("text/javascript", hurry+v.file(t, "sample/warren.js")))
		v.replace(t, "/sample/main.wasm", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		v.open("/sample/")
		v.awaitState(t, "failed")
		v.expect(t, status+`.textContent.includes("stopped sending")`, "true")
	})

	v.Run("warren.js is missing", func(t *testing.T) {
		v.replace(t, "/sample/warren.js", http.NotFound)
		v.open("/sample/")
		v.expect(t, "document.body.innerText.trim()", "The game could not be started. Try again")
	})

	v.Run("a wrong type still loads", func(t *testing.T) {
		for _, path := range []string{"/sample/main.wasm", "/sample/wasm_exec.js", "/sample/warren.js"} {
			v.replace(t, path, text("text/plain", v.file(t, path)))
		}
		v.play(t, "/sample/")
		v.expectNoErrors(t)
	})
}

func TestWithoutGraphics(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{Flags: map[string]string{"disable-3d-apis": ""}})
	v.Phone(390, 844, 1)
	for query, api := range map[string]string{"": "WebGL 2", "?backend=gpu": "WebGPU"} {
		v.open("/sample/" + query)
		says := v.awaitState(t, "failed")
		v.Keep("failed", v.Screenshot())
		if says != fmt.Sprintf("This browser cannot show the game, because %s is missing or turned off. Try again Details", api) {
			t.Errorf("the page says %q", says)
		}
	}
}

func TestEnding(t *testing.T) {
	v := visit(t, sampleSite(t), browsertest.Config{})
	for _, c := range []struct{ end, state, says string }{
		{"quit", "ended", "The game has ended. Start again"},
		{"exit", "ended", "The game has ended. Start again"},
		{"error", "failed", "The game has stopped because of an error. Try again Details"},
		{"panic", "failed", "The game has stopped because of an error. Try again Details"},
	} {
		v.Run(c.end, func(t *testing.T) {
			v.play(t, "/sample/?end="+c.end)
			v.endGame()
			says := v.awaitState(t, c.state)
			if says != c.says {
				t.Errorf("the page says %q", says)
			}
			if c.state == "failed" && !strings.Contains(v.Eval(status+".textContent"), "the <b>dragon</b> is missing") {
				t.Error("the details do not give the cause as text")
			}
			v.expect(t, `document.querySelectorAll("canvas").length`, "0")
			v.pressAgain(t)
			v.awaitSample(middle)
			v.expect(t, `document.querySelectorAll("canvas").length`, "1")
			v.expectNoErrors(t)
		})
	}
}
