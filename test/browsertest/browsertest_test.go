//go:build !js

package browsertest

import (
	"slices"
	"strings"
	"testing"
)

func TestReportsWhatTheProgramDid(t *testing.T) {
	for _, browser := range []Browser{Chromium, Firefox} {
		t.Run(string(browser), func(t *testing.T) {
			p := Start(t, Config{
				Browser: browser, Package: "./testdata/echo", Args: []string{"</script>"}, Env: map[string]string{"WHO": "me"},
				Body: "<p>body</p>", Dirs: map[string]string{"files": "testdata"},
			})
			p.WaitFor("</script> me body")
			got := p.Wait()
			if got.Exit != 3 || !slices.Equal(got.Errors, []string{"oops"}) {
				t.Errorf("got %+v, want status 3 and the error oops", got)
			}
			if browser == Chromium {
				file := p.Eval(`fetch("files/echo/main.go").then((r) => r.text())`)
				if !strings.HasPrefix(file, "// Echo") {
					t.Errorf("fetching a served file gave %q", file)
				}
			}
		})
	}
}
