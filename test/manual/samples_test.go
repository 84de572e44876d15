package manual_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Samples may use these packages, and Warren's public ones, without importing them. Of two with one
// name, Warren's wins.
var implied = strings.Fields(`bytes cmp context embed errors flag fmt image image/color image/draw image/png io io/fs log
	log/slog maps math math/rand/v2 net/http os slices strconv strings sync testing time unsafe github.com/go-gl/mathgl/mgl32`)

// Samples that are not whole programs may use these.
const given = `package sample
import ("io/fs"; "` + module + `"; "` + module + `/app"; "` + module + `/scene"; "` + module + `/texture")
var (a *app.App; r *warren.Renderer; stage *scene.Container; tex *texture.Texture; fsys fs.FS; dt float32)`

var (
	packageClause = regexp.MustCompile(`(?m)^package \w+`)
	topLevel      = regexp.MustCompile(`(?m)^(func|import) `)
	qualifier     = regexp.MustCompile(`(\w+)\.[A-Z]`)
	unused        = regexp.MustCompile(`(declared|imported)( as \w+)? and not used`)
)

// checker type-checks samples against the compiled packages.
type checker struct {
	files    *token.FileSet
	importer types.Importer
	paths    map[string]string // by package name
}

func newChecker(t *testing.T) *checker {
	c := &checker{files: token.NewFileSet(), paths: map[string]string{}}
	packages := slices.Clone(implied)
	for line := range strings.Lines(run(t, root, "go", "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")) {
		if !strings.Contains(line, "/internal/") {
			packages = append(packages, strings.TrimSpace(line))
		}
	}
	for _, p := range packages {
		c.paths[path.Base(strings.TrimSuffix(p, "/v2"))] = p
	}
	compiled := map[string]string{}
	list := append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, packages...)
	for line := range strings.Lines(run(t, root, "go", list...)) {
		p, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[p] = file
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(p string) (io.ReadCloser, error) {
		if compiled[p] == "" || strings.Contains(p, "/internal/") {
			return nil, errors.New("it is neither one of Warren's public packages nor in the list of implied ones")
		}
		return os.Open(compiled[p])
	})
	return c
}

// sources returns the files that make a package of a sample.
func (c *checker) sources(s sample) []string {
	code := fmt.Sprintf("//line %s:%d:1\n%s", s.page, s.line, s.code)
	if packageClause.MatchString(s.code) {
		return []string{code}
	}
	imports := map[string]bool{}
	for _, match := range qualifier.FindAllStringSubmatch(s.code, -1) {
		if p := c.paths[match[1]]; p != "" && !strings.Contains(s.code, `"`+p+`"`) {
			imports[fmt.Sprintf("import %q\n", p)] = true
		}
	}
	if !topLevel.MatchString(s.code) {
		code = "func _() error {\n" + code + "return nil\n}"
	}
	return []string{given, "package sample\n" + strings.Join(slices.Sorted(maps.Keys(imports)), "") + code}
}

// check returns what is wrong with a sample. Only a whole program must use all that it declares.
func (c *checker) check(s sample) error {
	var files []*ast.File
	for _, source := range c.sources(s) {
		file, err := parser.ParseFile(c.files, "", source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var faults []error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if packageClause.MatchString(s.code) || !unused.MatchString(err.Error()) {
			faults = append(faults, err)
		}
	}}
	_, _ = config.Check("sample", c.files, files, nil) // Error has had them all
	return errors.Join(faults...)
}

// soundPage imports libraries that the engine does not, so buildSound compiles it.
const soundPage = "docs/sound.md"

func TestSamplesCompile(t *testing.T) {
	c, count := newChecker(t), 0
	for _, p := range readPages(t) {
		if p.name == soundPage {
			continue
		}
		for _, s := range p.samples {
			count++
			if err := c.check(s); err != nil {
				t.Errorf("the sample at %s:%d:\n%v", s.page, s.line, err)
			}
		}
	}
	if count < 20 {
		t.Errorf("found only %d samples", count)
	}

	t.Run("faults are found", func(t *testing.T) {
		for _, code := range []string{
			"x := 1\nstage.Nothing()",
			"x := 1\nif {",
			"func f() {\nscene.NewSprite(dt) }",
			"package main\nimport \"fmt\"\nfunc main() {}",
			"package main\nfunc main() { stage.Destroy() }",
		} {
			err := c.check(parsePage("bad.md", "# Title\n```go\n"+code+"\n```\n").samples[0])
			if err == nil || !strings.HasPrefix(err.Error(), "bad.md:4:") {
				t.Errorf("%q gave %v", code, err)
			}
		}
	})
}
