// Package portability checks the code for systems that cannot be compiled for here.
package portability

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/warren2d/warren"

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
}

// listForMac returns the module's packages, each after all that it imports.
func listForMac(t *testing.T) (packages []listed) {
	command := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap", module+"/...")
	command.Env, command.Stderr = append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=1"), os.Stderr
	command.Dir = "../.." // where go.sum has all that the module needs
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }

// The compiler needs Apple's SDK for cgo. This checks all but the expressions that use C's names.
func TestTheModuleTypeChecksForMacOS(t *testing.T) {
	files, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	var seen []string
	for _, p := range listForMac(t) {
		if checked[p.ImportPath] != nil {
			continue
		}
		own := strings.HasPrefix(p.ImportPath, module)
		var parsed []*ast.File
		for _, name := range append(p.GoFiles, p.CgoFiles...) {
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			parsed = append(parsed, file)
			if own {
				seen = append(seen, name)
			}
		}
		config := types.Config{
			FakeImportC: true, IgnoreFuncBodies: !own,
			Importer: importer(func(path string) *types.Package {
				if vendored, ok := p.ImportMap[path]; ok {
					return checked[vendored]
				}
				return checked[path]
			}),
			Error: func(err error) {
				// Constants that come from C all have the same value here.
				if own && !strings.Contains(err.Error(), "duplicate key unknown") {
					t.Error(err)
				}
			},
		}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, files, parsed, nil) // Error has had each
	}
	for _, name := range []string{"system_darwin.go", "cgl_darwin.go", "metal_darwin.go", "mainthread.go"} {
		if !slices.Contains(seen, name) {
			t.Errorf("%s was not checked", name)
		}
	}
}
