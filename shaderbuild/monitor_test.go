package main

import (
	"flag"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
)

var screenshot = flag.String("screenshot", "", "save a picture of the monitor's page to this file")

func TestMonitorInChromium(t *testing.T) {
	t.Parallel()
	const markup = `</pre><b id="planted">bold</b>`
	chromium, redis, cache := tooltest.Path(t, "chromium"), tooltest.StartRedis(t), newCache(t)
	awaitAgents(t, startAgent(t, redis.URL), startAgent(t, redis.URL))
	dir := folder(t, map[string]string{"<i>.wgsl": "fn shade(f: Fragment) -> vec4f { " + markup + " }"})
	start(t, "-redis", redis.URL, "-cache", cache, "-j", "1", dir, game(t, 2)).Exit(t, 1)
	wantText(t, &start(t, "monitor", "-h").Exit(t, 0).Err, `(default "127.0.0.1:`)
	monitor := start(t, "monitor", "-redis", redis.URL, "-listen", "127.0.0.1:0")
	monitor.AwaitText(t, "/\n")
	address := regexp.MustCompile(`http://\S+`).FindString(monitor.Err.String())

	ctx, stopBrowser := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WindowSize(1100, 1100), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	defer stopBrowser()
	ctx, stopTab := chromedp.NewContext(ctx)
	defer stopTab()
	must(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	type seen struct {
		Agents, Queues, Injected int
		Throughput, Failures     string
		Tallest                  float64
	}
	page, err := chromedp.Run(ctx, chromedp.Evaluate[seen](`({
		Agents: agents.querySelectorAll("tr").length - 1, Queues: queues.querySelectorAll("tr").length - 1,
		Injected: document.querySelectorAll("#planted, i").length,
		Throughput: throughput.innerText, Failures: failures.innerText,
		Tallest: Math.max(...[...document.querySelectorAll(".chart div")].map(bar => bar.offsetHeight)),
	})`))
	must(t, err)
	if page.Agents != 2 || page.Queues != 2 || page.Injected != 0 || page.Tallest == 0 || !strings.Contains(page.Throughput, "28 in the last ten") ||
		!strings.Contains(page.Failures, markup) || !strings.Contains(page.Failures, "<i>.wgsl") || !strings.Contains(page.Failures, "8 in the last ten") {
		t.Errorf("the page shows %+v", page)
	}
	if *screenshot != "" {
		picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		must(t, err)
		must(t, os.WriteFile(*screenshot, picture, 0o644))
	}

	wantStatus := func(host string, want int) {
		t.Helper()
		request, err := http.NewRequest(http.MethodGet, address, nil)
		must(t, err)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("as %s: status %d, want %d", host, response.StatusCode, want)
		}
	}
	wantStatus("localhost", http.StatusOK)
	wantStatus("elsewhere.invalid", http.StatusForbidden)
	redis.Kill()
	wantStatus("localhost", http.StatusServiceUnavailable)
}
