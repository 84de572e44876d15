package manual_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A test may skip for these reasons, none of which holds in the first run of `make test` on Linux.
var reasonToSkip = regexp.MustCompile(`^(testing\.Short\(\)|runtime\.GOOS != "linux"|runtime\.GOOS == "(js|windows|darwin)"|raceDetector|.*info\.Settings.*)$`)

// unexcusedSkips returns the places where a file skips a test for any other reason.
func unexcusedSkips(files *token.FileSet, file *ast.File) (places []string) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IfStmt:
			if reasonToSkip.MatchString(types.ExprString(n.Cond)) {
				if n.Else != nil {
					ast.Inspect(n.Else, visit)
				}
				return false
			}
		case *ast.SelectorExpr:
			receiver := types.ExprString(n.X)
			isTest := slices.Contains([]string{"t", "tb", "b", "f"}, receiver) || strings.HasSuffix(receiver, ".t")
			if isTest && slices.Contains([]string{"Skip", "Skipf", "SkipNow"}, n.Sel.Name) {
				places = append(places, files.Position(n.Pos()).String())
			}
		}
		return true
	}
	ast.Inspect(file, visit)
	return places
}

func TestNoTestSkipsForWantOfATool(t *testing.T) {
	files := token.NewFileSet()
	must(t, filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata", "need"}, entry.Name()) {
			return fs.SkipDir
		}
		if filepath.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, place := range unexcusedSkips(files, file) {
			t.Errorf("%s skips a test: use package internal/testkit/need, which fails it on Linux", place)
		}
		return nil
	}))
}

func TestSkipsAreFound(t *testing.T) {
	const source = `package p
func f() {
	if testing.Short() { t.Skip() }
	if err != nil { t.Skip(err) }
	if runtime.GOOS != "linux" { t.Skip() } else { stop = r.t.Skipf }
}`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	must(t, err)
	if got := unexcusedSkips(files, file); !slices.Equal(got, []string{"p.go:4:18", "p.go:5:56"}) {
		t.Errorf("found %q", got)
	}
}
