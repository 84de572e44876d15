//go:build !js

// Package browsertest runs a Go program or a package's tests as WebAssembly in a browser, on
// software drivers. Everything is served on loopback, and the browsers can look up no other host.
package browsertest

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// Browser names a browser.
type Browser string

// The browsers. Only Chromium takes actions, such as input and screenshots.
const (
	Chromium Browser = "chromium"
	Firefox  Browser = "firefox"
	WebKit   Browser = "webkit" // WebKitGTK, which has no WebGPU
)

// Config says what to run.
type Config struct {
	Browser Browser // Chromium if empty
	Package string  // its directory, from the test's, in any module; "" is that directory
	Test    bool    // run the package's tests, not its main function
	Args    []string
	Env     map[string]string
	WebGPU  bool              // WebGL 2 is always there
	Body    string            // HTML for the page's body
	Bare    bool              // build and start no program: the page is only Body
	Dirs    map[string]string // directories to serve, by URL path such as "assets"
	Flags   map[string]string // more of Chromium's flags, without dashes
	Timeout time.Duration     // from the end of the build; 5 minutes if zero
}

// Result is what a program did.
type Result struct {
	Output string   // the whole console, a line for each message
	Errors []string // console errors, uncaught exceptions, and Chromium's graphics warnings
	Exit   int
}

// Page is a program that is running in a browser.
type Page struct {
	// Context ends with the timeout. In Chromium it takes chromedp actions.
	Context context.Context
	// Display is the screen of Firefox or WebKit, on which a test can type and click.
	Display *windowtest.Display

	t      testing.TB
	exited chan struct{}
	mu     sync.Mutex
	output strings.Builder
	errors []string
	exit   int
}

func newPage(t testing.TB) *Page { return &Page{t: t, exited: make(chan struct{})} }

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

// Start builds a program and opens its page, in a browser that closes with the test. The page has
// only Go's own wasm_exec.js.
func Start(t testing.TB, config Config) *Page {
	t.Helper()
	config.Browser = cmp.Or(config.Browser, Chromium)
	p := newPage(t)
	url := p.serve(config)
	p.startClock(config)
	switch config.Browser {
	case Chromium:
		p.startChromium(config)
		p.Navigate(url)
	case Firefox:
		p.startFirefox(config, url)
	case WebKit:
		p.startWebKit(url)
	default:
		t.Fatalf("browsertest: unknown browser %q", config.Browser)
	}
	return p
}

// Open starts Chromium with an empty page, for a test that serves a site of its own.
func Open(t testing.TB, config Config) *Page {
	t.Helper()
	p := newPage(t)
	p.startClock(config)
	p.startChromium(config)
	return p
}

func (p *Page) startClock(config Config) {
	ctx, stop := context.WithTimeout(context.Background(), cmp.Or(config.Timeout, 5*time.Minute))
	p.t.Cleanup(stop)
	p.Context = ctx
}

// exitMark starts the console message by which the page reports the exit status. It travels with
// the program's output, so all of that has arrived before it.
const exitMark = "browsertest exit "

// hear takes a console message, on any goroutine.
func (p *Page) hear(text string, isError bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if status, ok := strings.CutPrefix(text, exitMark); ok {
		select {
		case <-p.exited:
		default:
			p.exit, _ = strconv.Atoi(status)
			close(p.exited)
		}
		return
	}
	p.output.WriteString(text + "\n")
	if isError {
		p.errors = append(p.errors, text)
	}
}

// Result returns what the program has done so far.
func (p *Page) Result() Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Result{p.output.String(), slices.Clone(p.errors), p.exit}
}

// Forget empties the record of the console.
func (p *Page) Forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output.Reset()
	p.errors = nil
}

// Wait waits for the program to exit.
func (p *Page) Wait() Result {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-p.Context.Done():
		p.t.Fatalf("browsertest: the program did not exit: %v\n%s", context.Cause(p.Context), p.Result().Output)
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
