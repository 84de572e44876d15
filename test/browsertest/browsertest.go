//go:build !js

// Package browsertest runs a Go program or a package's tests as WebAssembly in Chromium, which has
// WebGL 2 and WebGPU there without a GPU.
package browsertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/warren2d/warren/internal/testkit/need"
)

// Config says what to run.
type Config struct {
	Package string // its directory, from the test's, in any module; "" is that directory
	Test    bool   // run the package's tests, not its main function
	Args    []string
	Env     map[string]string
	WebGPU  bool              // WebGL 2 is always there
	Body    string            // HTML for the page's body
	Dirs    map[string]string // directories to serve, by URL path such as "assets"
	Flags   map[string]string // more of Chromium's flags, without dashes
	Timeout time.Duration     // from the end of the build; 3 minutes if zero
}

// Result is what a program did.
type Result struct {
	Output string   // the whole console, a line for each message
	Errors []string // console errors, uncaught exceptions, and the browser's graphics warnings
	Exit   int
}

// Page is a program that is running in a browser.
type Page struct {
	// Context takes chromedp actions, such as input and screenshots.
	Context context.Context

	t      testing.TB
	exited chan struct{}
	mu     sync.Mutex
	output strings.Builder
	errors []string
	exit   int
}

// Run runs a program to its end.
func Run(t testing.TB, config Config) Result {
	t.Helper()
	return Start(t, config).Wait()
}

// Pass runs a program to its end, and fails the test unless it exits with 0 and no errors.
func Pass(t testing.TB, config Config) Result {
	t.Helper()
	result := Run(t, config)
	if result.Exit != 0 || len(result.Errors) > 0 {
		t.Fatalf("exit status %d and errors %q in the browser:\n%s", result.Exit, result.Errors, result.Output)
	}
	return result
}

// Start builds a program and opens its page, in a browser that closes with the test.
func Start(t testing.TB, config Config) *Page {
	t.Helper()
	options := browserOptions(t, config)
	return open(t, config, options, serve(t, config))
}

// Visit serves a folder of static files, and opens the page at a relative URL. Such a page reports no
// exit status.
func Visit(t testing.TB, dir, url string) *Page {
	t.Helper()
	options := browserOptions(t, Config{})
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return open(t, Config{}, options, server.URL+"/"+url)
}

func open(t testing.TB, config Config, options []chromedp.ExecAllocatorOption, url string) *Page {
	t.Helper()
	if config.Timeout == 0 {
		config.Timeout = 3 * time.Minute
	}
	ctx, stopTimer := context.WithTimeout(context.Background(), config.Timeout)
	t.Cleanup(stopTimer)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(stopTab)

	p := &Page{Context: ctx, t: t, exited: make(chan struct{})}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.hear(message)
		}
	}()
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		t.Fatalf("browsertest: opening the page: %v", err)
	}
	return p
}

func browserOptions(t testing.TB, config Config) []chromedp.ExecAllocatorOption {
	t.Helper()
	path := need.Program(t, "chromium")
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.WindowSize(1024, 768),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with it
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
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

// exitMark starts the console message by which the page reports the exit status. It travels with
// the program's output, so all of that has arrived before it.
const exitMark = "browsertest exit "

func (p *Page) hear(m chromedp.ConsoleMessage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if status, ok := strings.CutPrefix(m.Text, exitMark); ok {
		select {
		case <-p.exited:
		default:
			p.exit, _ = strconv.Atoi(status)
			close(p.exited)
		}
		return
	}
	p.output.WriteString(m.Text + "\n")
	// Misuse of WebGL and WebGPU is only a warning, as are tuning hints and a lost context.
	misuse := m.Source == "rendering" && m.Type == "warning" &&
		!strings.Contains(m.Text, "Performance") && !strings.Contains(m.Text, "CONTEXT_LOST_WEBGL")
	if m.IsException() || m.Type == "error" || misuse {
		p.errors = append(p.errors, m.Text)
	}
}

// Result returns what the program has done so far.
func (p *Page) Result() Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Result{p.output.String(), slices.Clone(p.errors), p.exit}
}

// Wait waits for the program to exit.
func (p *Page) Wait() Result {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-p.Context.Done():
		p.t.Fatalf("browsertest: the program did not exit: %v\n%s", p.Context.Err(), p.Result().Output)
	}
	return p.Result()
}

// WaitFor waits until the program has printed text.
func (p *Page) WaitFor(text string) {
	p.t.Helper()
	for over := false; !strings.Contains(p.Result().Output, text); {
		if over {
			p.t.Fatalf("browsertest: the program never printed %q:\n%s", text, p.Result().Output)
		}
		select {
		case <-p.exited:
			over = true
		case <-p.Context.Done():
			over = true
		case <-time.After(10 * time.Millisecond):
		}
	}
}
