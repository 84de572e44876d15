//go:build !js

// Package web_test checks the pages that cmd/web builds.
package web_test

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

func TestHello(t *testing.T) {
	out := t.TempDir()
	log, err := exec.Command("go", "-C", "../..", "run", "./cmd/web", "-out", out, "./examples/hello").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}

	t.Run("is at most 1.8 MB gzipped", func(t *testing.T) {
		wasm, err := os.ReadFile(filepath.Join(out, "hello", "main.wasm"))
		rt.Must(t, err)
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, err = packer.Write(wasm)
		rt.Must(t, err)
		rt.Must(t, packer.Close())
		if t.Logf("%d bytes, and %d gzipped", len(wasm), packed.Len()); packed.Len() > 1_800_000 {
			t.Error("that is too large: go build -ldflags=-dumpdep says what links what")
		}
	})

	for query, want := range map[string]string{
		"backend=gl&frames=3": "ended with status 0",
		"<b>bold</b>":         "not defined: -<b>bold</b>",
	} {
		t.Run("?"+query, func(t *testing.T) {
			server := httptest.NewServer(http.FileServer(http.Dir(out)))
			defer server.Close()
			page := browsertest.Open(t, browsertest.Config{})
			page.Navigate(server.URL + "/hello/?" + query)
			ended := chromedp.Evaluate[string](`new Promise(function look(done) {
				output.textContent.includes("has ended") ? done(output.textContent) : setTimeout(look, 20, done);
			})`, chromedp.EvalAwaitPromise)
			text, err := chromedp.Run(page.Context, ended)
			if errors := page.Result().Errors; err != nil || len(errors) > 0 || !strings.Contains(text, want) {
				t.Errorf("the page says %q, want %q; errors: %v, %q", text, want, err, errors)
			}
		})
	}
}
