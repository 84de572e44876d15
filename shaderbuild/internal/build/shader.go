package build

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaderbuild/internal/compile"
	"github.com/warren2d/warren/shaders"
)

// shader is what OpenGL and WebGPU get from one name, and the folder of the output that it goes to.
type shader struct {
	name, folder string
	glsl, wgsl   side
}

// side is a shader as some back ends see it.
type side struct {
	file    string // that it comes from; empty if there is none
	program *shading.Program
	fault   *shaders.Error // from reading or translating the file; then there is no program
}

func (s shader) side(d adaptor.Dialect) side {
	if d == adaptor.WGSL {
		return s.wgsl
	}
	return s.glsl
}

func builtIn() []shader {
	var all []shader
	for _, p := range slices.Concat([]*shaders.Program{nil}, shaders.Effects(), filters.Programs()) {
		both := side{file: p.Name() + ".glsl", program: (*shading.Program)(p)}
		all = append(all, shader{p.Name(), path.Join("warren", strings.TrimPrefix(p.Name(), "warren/")), both, both})
	}
	return all
}

// load reads and translates a shader. If one of its files is wrong, it goes on with the other, so that
// one run reports every mistake.
func load(dir, name, folder string) shader {
	s := shader{name: filepath.Join(dir, name), folder: folder}
	source, fault := read(dir, name)
	if fault != nil {
		s.glsl = side{file: fault.File, fault: fault}
		s.wgsl = s.glsl
		return s
	}
	source.Name = s.name
	if source.GLSL != "" || source.WGSL == "" {
		s.glsl = parse(s.name+".glsl", shaders.Source{Name: s.name, GLSL: source.GLSL})
	}
	s.wgsl = s.glsl
	if s.glsl.fault != nil {
		source.GLSL = ""
	}
	if source.WGSL != "" {
		s.wgsl = parse(s.name+".wgsl", source)
	}
	return s
}

func read(dir, name string) (shaders.Source, *shaders.Error) {
	full := filepath.Join(dir, name)
	for _, file := range []string{full + ".glsl", full + ".wgsl"} {
		if _, err := os.Lstat(file); err != nil {
			continue
		}
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() || info.Size() > shaders.MaxSourceBytes {
			return shaders.Source{}, &shaders.Error{File: file, Log: fmt.Sprintf("not a plain file within the limit of %d bytes", shaders.MaxSourceBytes)}
		}
	}
	source, err := shaders.Load(os.DirFS(dir), name)
	if err != nil {
		return source, faultOf(full+".glsl", err)
	}
	return source, nil
}

func parse(file string, source shaders.Source) side {
	program, err := shaders.Parse(source)
	if err != nil {
		return side{file: file, fault: faultOf(file, err)}
	}
	return side{file: file, program: (*shading.Program)(program)}
}

func faultOf(file string, err error) *shaders.Error {
	fault, ok := errors.AsType[*shaders.Error](err)
	if !ok {
		fault = &shaders.Error{File: file, Log: strings.TrimPrefix(err.Error(), "shaders: ")}
	}
	fault.Log = compile.Printable(fault.Log)
	return fault
}
