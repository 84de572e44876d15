package edittest

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

const module = "github.com/warren2d/warren/"

// scenePackages hold what a scene is made of. All their types are checked, and of other packages the nodes.
var scenePackages = []string{"scene", "graphics", "text", "text/bitmap", "texture", "filters", "shaders", "lights"}

// notEdits look like setters, and change nothing in a scene.
var notEdits = map[string]string{
	`^scene\.(Event|EventSystem)\.`:  "handle input",
	`^scene\.(InitView|Invalidate)$`: "every built-in view calls them",
	`^filters\.\w+\.Apply$`:          "the renderer calls it",
	`\.Err$`:                         "a getter",
	`^(tiled|ldtk)\.\w*View\.`:       "move their layers through their own setters",
	`^overlay\.`:                     "shows times, which differ from run to run",
	`^field\.Field\.`:                "changes its label and sprites through their own setters, and needs an app",
}

// forwarders gives, for a type, another whose method of the same name does nothing but call its own.
var forwarders = strings.NewReplacer("graphics.Context.", "scene.Graphics.")

var mutatingName = regexp.MustCompile(`^(Set|Edit|Add|Remove|Clear|Reset|On)([A-Z]|$)`)

// mutates reports whether a function looks like a setter: by its name, or as it returns nothing, an error
// alone, or its receiver for chaining.
func mutates(f *types.Func) bool {
	results, receiver := f.Signature().Results(), f.Signature().Recv()
	if results.Len() == 0 || mutatingName.MatchString(f.Name()) {
		return true
	}
	if results.Len() > 1 || receiver == nil {
		return false
	}
	result := results.At(0).Type()
	isGetter := f.Signature().Params().Len() == 0 && slices.Contains([]string{"Base", "Parent"}, f.Name())
	return result.String() == "error" || types.Identical(result, receiver.Type()) && !isGetter
}

// api reads Warren's compiled packages.
type api struct {
	files    *token.FileSet
	importer types.Importer
	public   []string
}

func goList(t *testing.T, args ...string) []string {
	command := exec.Command("go", append([]string{"list", "-C", "../.."}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	rt.Must(t, err)
	return strings.Fields(string(out))
}

func loadAPI(t *testing.T) api {
	a := api{files: token.NewFileSet()}
	for _, path := range goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...") {
		if !strings.Contains(path, "/internal/") {
			a.public = append(a.public, path)
		}
	}
	compiled := map[string]string{}
	for _, line := range goList(t, "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "./...") {
		path, file, _ := strings.Cut(line, "=")
		compiled[path] = file
	}
	a.importer = importer.ForCompiler(a.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	return a
}

// setters returns, with a name for each, every exported function, method and field that changes a scene.
func (a api) setters(t *testing.T) map[types.Object]string {
	lookup := func(path, name string) *types.Interface {
		p, err := a.importer.Import(module + path)
		rt.Must(t, err)
		return p.Scope().Lookup(name).Type().Underlying().(*types.Interface)
	}
	node, filter := lookup("scene", "Node"), lookup("shaders", "Filter")
	found := map[types.Object]string{}
	for _, path := range a.public {
		p, err := a.importer.Import(path)
		rt.Must(t, err)
		ofScenes := slices.Contains(scenePackages, strings.TrimPrefix(path, module))
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			switch object := object.(type) {
			case *types.Func:
				if ofScenes && mutates(object) {
					found[object] = p.Name() + "." + name
				}
			case *types.TypeName:
				pointer := types.NewPointer(object.Type())
				live := types.Implements(pointer, node) || types.Implements(pointer, filter)
				if ofScenes || live {
					addMethods(found, object)
				}
				if live {
					addFields(found, object)
				}
			}
		}
	}
	return found
}

// addMethods names a promoted method after the first type that has it, unless the one that declares it is exported.
func addMethods(found map[types.Object]string, owner *types.TypeName) {
	for selection := range types.NewMethodSet(types.NewPointer(owner.Type())).Methods() {
		method := selection.Obj().(*types.Func)
		_, byPointer := method.Signature().Recv().Type().(*types.Pointer)
		promoted := len(selection.Index()) > 1
		if method.Exported() && byPointer && mutates(method) && (!promoted || found[method.Origin()] == "") {
			found[method.Origin()] = fmt.Sprint(owner.Pkg().Name(), ".", owner.Name(), ".", method.Name())
		}
	}
}

// addFields adds the fields of a node or filter, which a frame reads with no setter called.
func addFields(found map[types.Object]string, owner *types.TypeName) {
	fields, ok := owner.Type().Underlying().(*types.Struct)
	if !ok {
		return
	}
	for field := range fields.Fields() {
		if field.Exported() && !field.Embedded() {
			found[field] = fmt.Sprint(owner.Pkg().Name(), ".", owner.Name(), ".", field.Name())
		}
	}
}

// settersCalled returns the functions that the edits use, and the fields that they assign to. What only
// builds the fresh scene, or only fills in a literal, edits nothing.
func (a api) settersCalled(t *testing.T) map[types.Object]bool {
	names, err := filepath.Glob("*.go")
	rt.Must(t, err)
	var files []*ast.File
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(a.files, name, nil, parser.SkipObjectResolution)
			rt.Must(t, err)
			files = append(files, file)
		}
	}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: a.importer}
	_, err = config.Check("edittest", a.files, files, &info)
	rt.Must(t, err)

	called := map[types.Object]bool{}
	note := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if f, ok := info.Uses[n].(*types.Func); ok {
				called[f.Origin()] = true
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if field, ok := target.(*ast.SelectorExpr); ok {
					called[info.Uses[field.Sel]] = true
				}
			}
		}
		return true
	}
	for _, file := range files {
		if a.files.File(file.Pos()).Name() != "fresh.go" {
			ast.Inspect(file, note)
		}
	}
	return called
}

// With TestEachEditAlone, which plays every table, this shows that the edit test calls each setter.
func TestEverySetterHasAnEdit(t *testing.T) {
	a := loadAPI(t)
	setters, called := a.setters(t), a.settersCalled(t)
	covered := map[string]bool{}
	for setter, name := range setters {
		covered[name] = called[setter]
	}
	for _, name := range []string{"scene.Container.SetAlpha", "scene.Graphics.Rect", "texture.Source.Update", "filters.Blur.Quality", "scene.Advance"} {
		if !covered[name] {
			t.Errorf("the search missed %s", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(covered)) {
		if !covered[name] && !covered[forwarders.Replace(name)] && !isExcused(name) {
			t.Errorf("no edit calls or sets %s: add one to its type's table in this package, or say in notEdits why it is none", name)
		}
	}
	t.Logf("%d setters", len(covered))
}

func isExcused(name string) bool {
	for pattern := range notEdits {
		if regexp.MustCompile(pattern).MatchString(name) {
			return true
		}
	}
	return false
}
