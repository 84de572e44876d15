package main

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/shaderbuild/internal/cluster"
	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
)

var screenshot = flag.String("screenshot", "", "save a picture of the monitor's page to this file")

func startMonitor(t *testing.T, redisURL string) (address string) {
	monitor := start(t, "monitor", "-redis", redisURL, "-listen", "127.0.0.1:0")
	monitor.AwaitText(t, "/\n")
	return regexp.MustCompile(`http://\S+`).FindString(monitor.Err.String())
}

func awaitPage(t *testing.T, address, pattern string) {
	t.Helper()
	tooltest.Await(t, "the page to match "+pattern, func() bool {
		response, err := http.Get(address)
		must(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		must(t, err)
		return regexp.MustCompile(pattern).Match(page)
	})
}

func TestMonitorTellsOfSickAgents(t *testing.T) {
	t.Parallel()
	redis, s, cache := tooltest.StartRedis(t), signals(t.TempDir()), newCache(t)
	address := startMonitor(t, redis.URL)
	doomed := startAgent(t, redis.URL, s.glslang(t, "touch doomed; await never"))
	awaitAgents(t, doomed)
	build := start(t, s.glslang(t, "await go"), "-redis", redis.URL, "-cache", cache, "-j", "1", "-dialects", "glsl410", game(t, 8))
	s.await(t, "doomed")
	const withAgents = `<td>glslang [^\n]*"number">%d\n\s*</table>`
	awaitPage(t, address, fmt.Sprintf(withAgents, 1))
	doomed.Kill()
	awaitPage(t, address, "dead: silent since")
	awaitPage(t, address, fmt.Sprintf(withAgents, 0))

	startAgent(t, redis.URL, s.glslang(t, "kill -SEGV $$"))
	awaitPage(t, address, `failing: glslang crashed or timed out on its last \d+ jobs`)
	s.send(t, "go")
	here, _ := compiled(t, build.Exit(t, 0))
	awaitPage(t, address, fmt.Sprintf(`build machine\s*<td><td><td><td class="number">%d\s(?s:.*)In all<td class="number">%[1]d\s`, here))
}

func TestWorkTakenBackIsNotRunAfterRedisRestarts(t *testing.T) {
	t.Parallel()
	redis, s := tooltest.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always"), signals(t.TempDir())
	build := start(t, s.glslang(t, "touch build; await go"), "-redis", redis.URL, "-cache", newCache(t), "-j", "1", "-dialects", "glsl410", game(t, 4))
	s.await(t, "build")
	redis.Kill()
	s.send(t, "go")
	build.Exit(t, 0)

	redis.Restart(t)
	c, err := cluster.Open(redis.URL)
	must(t, err)
	defer c.Close()
	startAgent(t, redis.URL)
	tooltest.Await(t, "the agent to meet a batch from the disk", func() bool {
		snapshot, err := c.Snapshot(t.Context())
		for _, report := range snapshot.Reports {
			if report.State != cluster.Unwanted {
				t.Fatalf("got %+v", report)
			}
		}
		return err == nil && len(snapshot.Reports) > 0
	})
}

func TestMonitorInChromium(t *testing.T) {
	t.Parallel()
	const markup = `</pre><b id="planted">bold</b>`
	chromium, redis, cache := tooltest.Path(t, "chromium"), tooltest.StartRedis(t), newCache(t)
	awaitAgents(t, startAgent(t, redis.URL), startAgent(t, redis.URL))
	dir := folder(t, map[string]string{
		"<i>.wgsl":                           "fn shade(f: Fragment) -> vec4f { " + markup + " }",
		strings.Repeat("long", 50) + ".glsl": "\n\nvec4 shade(Fragment f) { return typo; }",
		"params.glsl":                        "struct Params { Fragment f; };",
	})
	args := []string{"-redis", redis.URL, "-cache", cache, "-j", "1", dir, game(t, 2)}
	here, byAgents := compiled(t, start(t, args...).Exit(t, 1))
	cached := start(t, args...).Exit(t, 1)
	wantText(t, &start(t, "monitor", "-h").Exit(t, 0).Err, `(default "127.0.0.1:`)
	address := startMonitor(t, redis.URL)

	ctx, stopBrowser := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WindowSize(1100, 1100), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	defer stopBrowser()
	ctx, stopTab := chromedp.NewContext(ctx)
	defer stopTab()
	must(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	type seen struct {
		Agents, Shares, Queues, Injected, Overflow int
		Throughput, Faults, Time                   string
		Tallest                                    float64
	}
	page, err := chromedp.Run(ctx, chromedp.Evaluate[seen](`({
		Agents: agents.innerText.split("taking jobs").length - 1, Queues: queues.querySelectorAll("tr").length - 1,
		Shares: [...agents.querySelectorAll("tr")].slice(1, -1).reduce((sum, row) => sum + Number(row.lastChild.innerText), 0),
		Injected: document.querySelectorAll("#planted, i").length,
		Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
		Throughput: throughput.innerText, Time: time.innerText,
		Faults: [...failures.querySelectorAll("pre")].map(pre => pre.textContent + "\n").join(""),
		Tallest: Math.max(...[...document.querySelectorAll(".chart div")].map(bar => bar.offsetHeight)),
	})`))
	must(t, err)
	if page.Agents != 2 || page.Queues != 2 || page.Injected != 0 || page.Overflow != 0 || page.Tallest == 0 || page.Shares != here+byAgents ||
		!strings.Contains(page.Throughput, fmt.Sprint(here+byAgents, " in the last ten")) ||
		page.Faults != cached.Out.String() || !strings.Contains(page.Faults, markup) {
		t.Errorf("the page shows %+v", page)
	}
	selected, err := chromedp.Run(ctx, chromedp.Evaluate[string](`getSelection().selectAllChildren(failures.querySelector("pre")); "" + getSelection()`))
	must(t, err)
	start(t, "-redis", redis.URL, "-cache", cache).Exit(t, 0) // which goes above the selection
	tooltest.Await(t, "the page to refresh", func() bool {
		stale, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`!notice.hidden`))
		must(t, err)
		return stale
	})
	now, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](`["" + getSelection(), time.innerText]`))
	must(t, err)
	if selected == "" || now[0] != selected || now[1] == page.Time {
		t.Errorf("%q was selected %s; now the selection and time are %q", selected, page.Time, now)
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
