//go:build !js

package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestReportsWhatTheProgramDid(t *testing.T) {
	p := Start(t, Config{
		Package: "./testdata/echo", Args: []string{"</script>"}, Env: map[string]string{"WHO": "me"},
		Body: "<p>body</p>", Dirs: map[string]string{"files": "testdata"},
	})
	p.WaitFor("</script> me body")
	if got := p.Wait(); got.Exit != 3 || !slices.Equal(got.Errors, []string{"oops"}) {
		t.Errorf("got %+v, want status 3 and the error oops", got)
	}
	fetch := chromedp.Evaluate[string](`fetch("files/echo/main.go").then((r) => r.text())`, chromedp.EvalAwaitPromise)
	if file, err := chromedp.Run(p.Context, fetch); err != nil || !strings.HasPrefix(file, "// Echo") {
		t.Errorf("fetching a served file gave %q, %v", file, err)
	}
}
