//go:build !js

package wgpu

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/texture/pixel"
)

// compile runs the C compiler on source, and returns the path of its output.
func compile(t *testing.T, output, source string, flags ...string) string {
	t.Helper()
	cc, err := exec.LookPath("cc")
	if err != nil {
		need.Missing(t, err)
	}
	output = filepath.Join(t.TempDir(), output)
	command := exec.Command(cc, append(flags, "-o", output, "-x", "c", "-")...)
	command.Stdin = strings.NewReader(source)
	if log, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return output
}

// includeFolder finds the headers that were installed with the library.
func includeFolder(t *testing.T) string {
	for _, library := range searchPaths() {
		for _, folder := range []string{"include", "include/webgpu"} {
			folder = filepath.Join(library, "..", "..", folder)
			if _, err := os.Stat(filepath.Join(folder, "wgpu.h")); err == nil {
				return folder
			}
		}
	}
	need.Missing(t, errors.New("wgpu.h is not installed"))
	return ""
}

func cName(name string) string { return "WGPU" + strings.ToUpper(name[:1]) + name[1:] }

func TestDeclarationsMatchTheHeader(t *testing.T) {
	include := includeFolder(t)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{"types.go", "abi_native.go"} {
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	sizes := types.SizesFor("gc", runtime.GOARCH)
	declared, err := (&types.Config{Sizes: sizes}).Check("wgpu", positions, files, nil)
	if err != nil {
		t.Fatal(err)
	}

	var checks []string
	expect := func(expression string, value any) {
		checks = append(checks, fmt.Sprintf("SAME(%s, %v);", expression, value))
	}
	for _, name := range declared.Scope().Names() {
		object := declared.Scope().Lookup(name)
		kind := object.Type().(*types.Named).Obj().Name()
		if constant, ok := object.(*types.Const); ok {
			expect(cName(kind)+"_"+strings.TrimPrefix(name, kind), constant.Val())
			continue
		}
		expect("sizeof("+cName(kind)+")", sizes.Sizeof(object.Type()))
		structure, ok := object.Type().Underlying().(*types.Struct)
		if !ok {
			continue
		}
		var fields []*types.Var
		for field := range structure.Fields() {
			fields = append(fields, field)
		}
		for i, offset := range sizes.Offsetsof(fields) {
			if field := strings.TrimSuffix(fields[i].Name(), "_"); field != "" {
				field = strings.ToLower(field[:1]) + field[1:]
				expect(fmt.Sprintf("offsetof(%s, %s)", cName(kind), field), offset)
				expect(fmt.Sprintf("sizeof(((%s*)0)->%s)", cName(kind), field), sizes.Sizeof(fields[i].Type()))
			}
		}
	}
	expect("sizeof(WGPUStringView)", 16)
	expect("offsetof(WGPUStringView, length)", 8)
	if len(checks) < 400 {
		t.Fatalf("only %d checks were generated", len(checks))
	}

	program := compile(t, "check.exe", `#include <stdio.h>
#include "wgpu.h"
#define SAME(c, go) if ((long long)(c) != go) printf("%s is %lld in C and %d in Go\n", #c, (long long)(c), go)
int main(void) {
`+strings.Join(checks, "\n")+"\n}\n", "-I", include)
	if differences, err := exec.Command(program).CombinedOutput(); err != nil || len(differences) > 0 {
		t.Errorf("%v\n%s", err, differences)
	}
}

// Software drivers lack some formats, so no picture would show a wrong number for one of those.
func TestTheTableOfFormatsMatchesTheHeader(t *testing.T) {
	header, err := os.ReadFile(filepath.Join(includeFolder(t), "webgpu.h"))
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ToLower(string(header))
	for format := range pixel.Formats() {
		spec := format.Spec()
		for kind, code := range map[string]pixel.WebGPU{"textureformat": spec.WebGPU, "featurename": spec.Family.WebGPU} {
			want := fmt.Sprintf("wgpu%s_%s = 0x%08x,", kind, strings.ReplaceAll(code.Name, "-", ""), code.Number)
			if code.Name != "" && !strings.Contains(text, want) {
				t.Errorf("%v: the header has no %s", format, want)
			}
		}
	}
}
