//go:build !js

// Package web_test uses the pages that cmd/web builds, as a visitor and as a publisher would.
package web_test

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

// policy is sent with every page. Chromium reports a breach as an error.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'; img-src 'self'"

var scratch string // lasts as long as the process

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "warren-sites")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// publish returns a function that builds a site on its first call, and returns its folder. The
// pattern matches main.go files, from the root of their module.
func publish(name, module, pattern string) func(*testing.T) string {
	build := sync.OnceValue(func() error {
		sources, err := fs.Glob(os.DirFS(module), pattern)
		if err != nil {
			return err
		}
		args := []string{"-C", module, "run", "github.com/warren2d/warren/cmd/web", "-out", filepath.Join(scratch, name)}
		for _, source := range sources {
			args = append(args, "./"+filepath.Dir(source))
		}
		log, err := exec.Command("go", args...).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w\n%s", err, log)
		}
		return nil
	})
	return func(t *testing.T) string {
		t.Helper()
		if testing.Short() {
			t.Skip("builds a site and starts a browser")
		}
		rt.Must(t, build())
		return filepath.Join(scratch, name)
	}
}

var (
	sampleSite  = publish("sample", "..", "web/sample/main.go")
	gallerySite = publish("gallery", "../..", "examples/*/main.go")
)

// visitor is a browser, and a server whose answers a test can replace.
type visitor struct {
	*browsertest.Page
	site, url string
	replaced  sync.Map // of http.HandlerFunc, by path
}

func visit(t *testing.T, site string, config browsertest.Config) *visitor {
	v := &visitor{site: site}
	files := http.FileServer(http.Dir(site))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-store") // tests replace files
		if handler, ok := v.replaced.Load(r.URL.Path); ok {
			handler.(http.HandlerFunc)(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	v.url, v.Page = server.URL, browsertest.Open(t, config)
	return v
}

func (v *visitor) replace(t *testing.T, path string, handler http.HandlerFunc) {
	v.replaced.Store(path, handler)
	t.Cleanup(func() { v.replaced.Delete(path) })
}

func text(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

func (v *visitor) file(t *testing.T, path string) string {
	data, err := os.ReadFile(filepath.Join(v.site, path))
	rt.Must(t, err)
	return string(data)
}

func (v *visitor) open(path string) { v.Navigate(v.url + path) }

// play opens a page and waits for its game's first frame.
func (v *visitor) play(t *testing.T, path string) {
	t.Helper()
	v.open(path)
	v.awaitState(t, "running")
}

// ownPage serves a page of the publisher's at /own.
func (v *visitor) ownPage(t *testing.T, css, body string) {
	v.replace(t, "/own.css", text("text/css", "body { margin: 0 }"+css))
	v.replace(t, "/own", text("text/html", `<!doctype html><title>Mine</title><link rel="icon" href="warren.svg">
		<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="own.css">`+body))
}

const status = `document.querySelector(".warren-status")`

// awaitState returns what the loader then says.
func (v *visitor) awaitState(t *testing.T, state string) string {
	t.Helper()
	v.Await(fmt.Sprintf(`[%q, "failed"].includes(%s?.dataset.state)`, state, status))
	if v.Eval(status+".dataset.state") != state {
		t.Fatalf("the game has failed: %s", v.Eval(status+".textContent"))
	}
	return strings.Join(strings.Fields(v.Eval(status+".innerText")), " ")
}

func (v *visitor) expect(t *testing.T, expression, want string) {
	t.Helper()
	got := v.Eval(expression)
	if got != want {
		t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (v *visitor) expectNoErrors(t *testing.T) {
	t.Helper()
	errors := v.Result().Errors
	if len(errors) > 0 {
		t.Errorf("errors in the console: %q", errors)
	}
}

// box returns where the first element that matches is.
func (v *visitor) box(t *testing.T, selector string) (r image.Rectangle) {
	t.Helper()
	edges := v.Eval(fmt.Sprintf(`(r => [r.left, r.top, r.right, r.bottom].map(Math.round).join(" "))(
		document.querySelector(%q).getBoundingClientRect())`, selector))
	_, err := fmt.Sscan(edges, &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y)
	rt.Must(t, err)
	return r
}

// awaitSample waits until the sample's blue shows at a pixel.
func (v *visitor) awaitSample(at image.Point) {
	v.AwaitPicture(func(picture image.Image) bool { return browsertest.ColorAt(picture, at) == color.RGBA{B: 255, A: 255} })
}
