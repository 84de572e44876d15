//go:build !js

package browsertest

import (
	"bytes"
	"cmp"
	"html/template"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

var page = template.Must(template.New("page").Parse(`<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
{{- if .PostConsole}}
<script>
let posted = Promise.resolve();
function post(level, ...parts) {
	posted = posted.then(() => fetch("console/" + level, { method: "POST", body: parts.join(" ") }));
}
for (const level of ["log", "warn", "error"]) console[level] = (...parts) => post(level, ...parts);
addEventListener("error", (event) => post("error", event.message));
addEventListener("unhandledrejection", (event) => post("error", event.reason));
</script>
{{- end}}
<body style="margin: 0">{{.Body}}
{{- if not .Bare}}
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
</script>
{{- end}}`))

// built keeps each program for the later tests of the process, as linking one takes seconds.
var built sync.Map

func build(t testing.TB, config Config) []byte {
	t.Helper()
	args := []string{"-C", cmp.Or(config.Package, "."), "build"}
	if config.Test {
		args = append(args[:2], "test", "-c", "-vet=off")
	}
	key := strings.Join(args, " ")
	if wasm, ok := built.Load(key); ok {
		return wasm.([]byte)
	}
	file := filepath.Join(t.TempDir(), "main.wasm")
	runGo(t, append(args, "-o", file)...)
	wasm, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	built.Store(key, wasm)
	return wasm
}

// serve builds the program, serves its page on loopback until the test ends, and returns the URL.
func (p *Page) serve(config Config) string {
	t := p.t
	t.Helper()
	var wasm []byte
	if !config.Bare {
		wasm = build(t, config)
	}
	runtime := filepath.Join(runGo(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js")

	mux := http.NewServeMux()
	mux.HandleFunc("/main.wasm", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "main.wasm", time.Time{}, bytes.NewReader(wasm))
	})
	mux.HandleFunc("/wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, runtime) })
	mux.HandleFunc("POST /console/{level}", func(_ http.ResponseWriter, r *http.Request) {
		text, err := io.ReadAll(r.Body)
		if err == nil {
			p.hear(string(text), r.PathValue("level") == "error")
		}
	})
	for name, dir := range config.Dirs {
		prefix := path.Join("/", name)
		mux.Handle(path.Join(prefix, "{file...}"), http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	}
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		err := page.Execute(w, map[string]any{
			"Body": template.HTML(config.Body), "Args": config.Args, "Env": config.Env,
			"Bare": config.Bare, "ExitMark": exitMark, "PostConsole": config.Browser != Chromium,
		})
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
