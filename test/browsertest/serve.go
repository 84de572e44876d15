//go:build !js

package browsertest

import (
	"cmp"
	"html/template"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var page = template.Must(template.New("page").Parse(`<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<body style="margin: 0">{{.Body}}
<script src="wasm_exec.js"></script>
<script>
const go = new Go();
go.argv.push(...({{.Args}} ?? []));
Object.assign(go.env, {{.Env}});
go.exit = (status) => {
	go._scheduledTimeouts?.forEach((timer) => clearTimeout(timer)); // each would throw
	console.log({{.ExitMark}} + status);
};
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject)
	.then((built) => go.run(built.instance))
	.catch((error) => { console.error(error); go.exit(-1); });
</script>`))

// serve builds the program, serves its page on loopback until the test ends, and returns the URL.
func serve(t testing.TB, config Config) string {
	t.Helper()
	wasm := filepath.Join(t.TempDir(), "main.wasm")
	build := []string{"build"}
	if config.Test {
		build = []string{"test", "-c", "-vet=off"}
	}
	runGo(t, slices.Concat([]string{"-C", cmp.Or(config.Package, ".")}, build, []string{"-o", wasm})...)

	mux := http.NewServeMux()
	for name, file := range map[string]string{
		"/main.wasm":    wasm,
		"/wasm_exec.js": filepath.Join(runGo(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js"),
	} {
		mux.HandleFunc(name, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	for name, dir := range config.Dirs {
		prefix := path.Join("/", name)
		mux.Handle(path.Join(prefix, "{file...}"), http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	}
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		err := page.Execute(w, map[string]any{"Body": template.HTML(config.Body), "Args": config.Args, "Env": config.Env, "ExitMark": exitMark})
		if err != nil {
			t.Errorf("browsertest: writing the page: %v", err)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func runGo(t testing.TB, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	var diagnostics strings.Builder
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		t.Fatalf("browsertest: %v: %v\n%s", command, err, &diagnostics)
	}
	return strings.TrimSpace(string(output))
}
