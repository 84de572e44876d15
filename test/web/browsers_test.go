//go:build !js

package web_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/warren2d/warren/test/browsertest"
)

var browsers = flag.String("browsers", "firefox", "a `list` of firefox and webkit")

// tour shows a hidden canvas that the page gives only a width, ends its game, and starts it again.
const tour = `<div hidden><canvas id="game" style="width: 300px; padding: 9px"></canvas></div>
<script src="site/sample/warren.js" data-canvas="game"></script>
<script type="module">
const panel = () => document.querySelector(".warren-status");
async function until(state) {
	while (panel()?.dataset.state !== state) {
		if (panel()?.dataset.state === "failed") console.error("toured, and " + panel().textContent);
		await new Promise((next) => setTimeout(next, 50));
	}
}
Function = () => { throw new Error("eval was used"); };
await until("starting");
game.parentElement.hidden = false;
await until("running");
game.dispatchEvent(new PointerEvent("pointerdown", { buttons: 2 }));
await until("ended");
panel().querySelector("button").click();
await until("running");
console.log("toured");
</script>`

func TestTheLoaderInOtherBrowsers(t *testing.T) {
	for name := range strings.SplitSeq(*browsers, ",") {
		browser := browsertest.Browser(name)
		for _, backend := range []string{"gl", "gpu"} {
			if browser == browsertest.WebKit && backend == "gpu" {
				continue
			}
			t.Run(name+"/"+backend, func(t *testing.T) {
				p := browsertest.Start(t, browsertest.Config{
					Browser: browser, WebGPU: backend == "gpu", Bare: true, Body: tour, Dirs: map[string]string{"site": sampleSite(t)},
				})
				p.WaitFor("toured")
				got := p.Result()
				if len(got.Errors) > 0 || strings.Count(got.Output, "backend "+backend) != 2 || strings.Count(got.Output, "window 300x150") != 2 {
					t.Errorf("want two runs at 300x150:\n%s", got.Output)
				}
			})
		}
	}
}
