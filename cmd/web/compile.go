package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warren2d/warren/internal/pagescript"
)

const (
	appPackage    = "github.com/warren2d/warren/app"
	scriptPackage = "github.com/warren2d/warren/internal/pagescript"
)

//go:embed loader.js
var loaderSource string

// loaderOptions is the program argument of loader.js.
type loaderOptions struct {
	Name           string   `json:"name"`
	Size           int      `json:"size"` // of main.wasm
	RuntimeVersion string   `json:"runtimeVersion"`
	Flags          []string `json:"flags"`
	UsesApp        bool     `json:"usesApp"` // so it will say when it has started
}

// compile returns main.wasm, the wasm_exec.js of the Go that built it, and the warren.js that starts it.
func compile(p program) (files, error) {
	wasm, err := buildWasm(p)
	if err != nil {
		return nil, err
	}
	root, err := runGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	scripts, err := linkedScripts(p, wasm)
	if err != nil {
		return nil, err
	}
	loader, err := joinLoader(scripts, loaderOptions{
		Name: p.Folder(), Size: len(wasm), RuntimeVersion: digest(runtime)[:8], Flags: append([]string{}, p.Flags...),
		UsesApp: slices.ContainsFunc(scripts, func(s script) bool { return s.owner == appPackage }),
	})
	return files{
		"main.wasm":    {data: wasm, essential: true},
		"wasm_exec.js": {data: runtime, essential: true},
		"warren.js":    {data: loader, essential: true},
	}, err
}

func buildWasm(p program) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "warren-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "main.wasm")
	if _, err := runGo("build", "-trimpath", "-ldflags=-s -w", "-o", wasm, p.ImportPath); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(wasm)
	if err != nil {
		return nil, err
	}
	return joinSegments(module)
}

// script is one of those that package pagescript describes.
type script struct{ owner, source string }

// linkedScripts reads the scripts from the program's own copy of Warren, and leaves out any that the
// linker did.
func linkedScripts(p program, wasm []byte) ([]script, error) {
	packages, err := goList("-deps", p.ImportPath)
	if err != nil {
		return nil, err
	}
	var scripts []script
	for _, owner := range packages {
		if !slices.Contains(owner.Imports, scriptPackage) {
			continue
		}
		for _, name := range owner.EmbedFiles {
			source, err := os.ReadFile(filepath.Join(owner.Dir, name))
			if err != nil {
				return nil, err
			}
			if filepath.Ext(name) == ".js" && bytes.Contains(wasm, source) {
				scripts = append(scripts, script{owner.ImportPath, string(source)})
			}
		}
	}
	return scripts, nil
}

func joinLoader(scripts []script, options loaderOptions) ([]byte, error) {
	argument, err := json.Marshal(options)
	if err != nil {
		return nil, err
	}
	var js bytes.Buffer
	fmt.Fprintf(&js, "// Written by Warren's cmd/web for the main.wasm beside it.\nglobalThis.%s ??= {};\n", pagescript.Table)
	for _, s := range scripts {
		fmt.Fprintf(&js, "%s[%q] = (\n%s);\n", pagescript.Table, pagescript.Key(s.source), s.source)
	}
	fmt.Fprintf(&js, "(\n%s)(%s, document.currentScript);\n", loaderSource, argument)
	return js.Bytes(), nil
}
