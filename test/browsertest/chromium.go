//go:build !js

package browsertest

import (
	"os"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/internal/testkit/need"
)

func (p *Page) startChromium(config Config) {
	p.t.Helper()
	ctx, stopBrowser := chromedp.NewExecAllocator(p.Context, chromiumOptions(need.Program(p.t, "chromium"), config)...)
	p.t.Cleanup(stopBrowser)
	ctx, stopTab := chromedp.NewContext(ctx)
	p.t.Cleanup(stopTab)
	p.Context = ctx

	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.hear(message.Text, isError(message))
		}
	}()
}

// chromedp's defaults turn off background networking, updates and metrics.
func chromiumOptions(path string, config Config) []chromedp.ExecAllocatorOption {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.WindowSize(1024, 768),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with it
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true))
	if config.WebGPU {
		options = append(options, chromedp.Flag("enable-unsafe-webgpu", true), chromedp.Flag("enable-features", "Vulkan"),
			chromedp.Flag("use-webgpu-adapter", "swiftshader"), chromedp.Flag("use-vulkan", "swiftshader"))
	}
	for name, value := range config.Flags {
		options = append(options, chromedp.Flag(name, value))
	}
	return options
}

func isError(m chromedp.ConsoleMessage) bool {
	// Misuse of WebGL and WebGPU is only a warning, as are tuning hints, a lost context, and a
	// request for WebGPU where there is none.
	misuse := m.Source == "rendering" && m.Type == "warning" && m.Text != "No available adapters." &&
		!strings.Contains(m.Text, "Performance") && !strings.Contains(m.Text, "CONTEXT_LOST_WEBGL")
	return m.IsException() || m.Type == "error" || misuse
}
