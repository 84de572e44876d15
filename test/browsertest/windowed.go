//go:build !js

package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// Firefox and WebKit run on a virtual display. No protocol drives them: their page posts its console.

var firefoxPreferences = map[string]string{
	"webgl.force-enabled":         "true",
	"gfx.webgpu.ignore-blocklist": "true",
	"dom.max_script_run_time":     "0",

	// No traffic but the test's.
	"network.dns.disabled":                       "true",
	"network.proxy.type":                         "0",
	"network.trr.mode":                           "5",
	"network.captive-portal-service.enabled":     "false",
	"network.connectivity-service.enabled":       "false",
	"app.update.disabledForTesting":              "true",
	"app.normandy.enabled":                       "false",
	"extensions.update.enabled":                  "false",
	"extensions.systemAddon.update.enabled":      "false",
	"media.gmp-manager.updateEnabled":            "false",
	"dom.push.connection.enabled":                "false",
	"browser.region.update.enabled":              "false",
	"browser.safebrowsing.malware.enabled":       "false",
	"browser.safebrowsing.phishing.enabled":      "false",
	"datareporting.policy.dataSubmissionEnabled": "false",
	"datareporting.healthreport.uploadEnabled":   "false",
	"datareporting.usage.uploadEnabled":          "false",
	"toolkit.telemetry.unified":                  "false",

	// Nothing in front of the page.
	"browser.aboutwelcome.enabled":             "false",
	"browser.preonboarding.enabled":            "false",
	"browser.newtabpage.enabled":               "false",
	"browser.startup.homepage_override.mstone": `"ignore"`,
}

func (p *Page) startFirefox(config Config, url string) {
	p.t.Helper()
	var preferences strings.Builder
	for name, value := range firefoxPreferences {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, value)
	}
	fmt.Fprintf(&preferences, "user_pref(%q, %t);\n", "dom.webgpu.enabled", config.WebGPU)
	profile := p.scratchFolder()
	p.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o666))
	firefox, err := exec.LookPath("firefox-esr") // Debian's name
	if err != nil {
		firefox = need.Program(p.t, "firefox")
	}
	p.startWindowed(firefox, "--no-remote", "--profile", profile, url)
}

func (p *Page) startWebKit(url string) {
	p.t.Helper()
	found, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser") // the pattern is well formed
	if len(found) == 0 {
		need.Missing(p.t, errors.New("WebKit's MiniBrowser is missing: `make conformance-webkit` installs it"))
	}
	p.startWindowed(found[0], url)
}

func (p *Page) startWindowed(program string, args ...string) {
	p.t.Helper()
	home := p.scratchFolder()
	p.Display = windowtest.NewDisplay(p.t, 1024, 768)
	browser := p.Display.Command(program, args...)
	browser.Env = append(browser.Env, "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home,
		"no_proxy=127.0.0.1", "MOZ_CRASHREPORTER_DISABLE=1")
	var log strings.Builder
	browser.Stderr = &log
	browser.WaitDelay = 10 * time.Second // for its other processes, which end when it does
	p.must(browser.Start())

	ctx, end := context.WithCancelCause(p.Context)
	p.Context = ctx
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		err := browser.Wait()
		end(errors.Join(fmt.Errorf("%s ended:\n%s", program, &log), err))
	}()
	p.t.Cleanup(func() {
		_ = browser.Process.Kill()
		<-gone
	})
}

// scratchFolder is t.TempDir, but forgives a dying process that still writes there.
func (p *Page) scratchFolder() string {
	p.t.Helper()
	folder, err := os.MkdirTemp("", "browsertest")
	p.must(err)
	p.t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}
