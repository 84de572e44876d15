package shaders

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/warren2d/warren/internal/glsl"
	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/internal/shading"
)

// MaxSourceBytes is the limit on each text of a Source.
const MaxSourceBytes = glsl.MaxSourceBytes

//go:embed interface.glsl
var interfaceGLSL string

// Source is the text of a user's shader. Errors call the two texts Name.glsl and Name.wgsl.
type Source struct {
	Name string
	GLSL string // for every back end
	WGSL string // optional: WebGPU runs it in place of the GLSL
}

// Load reads name.glsl and name.wgsl. One of them may be missing.
func Load(fsys fs.FS, name string) (Source, error) {
	glslText, glslErr := readText(fsys, name+".glsl")
	wgslText, wgslErr := readText(fsys, name+".wgsl")
	for _, err := range []error{glslErr, wgslErr} {
		if err != nil && (!errors.Is(err, fs.ErrNotExist) || glslErr != nil && wgslErr != nil) {
			return Source{}, fmt.Errorf("shaders: %w", err)
		}
	}
	return Source{name, glslText, wgslText}, nil
}

// readText reads no more of a file than Parse needs to see that it is too large.
func readText(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
	return string(data), err
}

// Parse checks a source and translates it for every back end, with no need of a renderer. A fault in
// it is an *Error. WGSL is only read for its declarations: Renderer.NewShader compiles it.
func Parse(source Source) (*Program, error) {
	if source.GLSL == "" && source.WGSL == "" {
		return nil, fmt.Errorf("shaders: %q has neither GLSL nor WGSL", source.Name)
	}
	var code shadercode.Shader
	var warnings []*Error
	if source.GLSL != "" {
		file, err := decode(source.Name+".glsl", source.GLSL)
		if err != nil {
			return nil, err
		}
		code, warnings, err = translate(file)
		if err != nil {
			return nil, err
		}
	}
	if source.WGSL != "" {
		file, err := decode(source.Name+".wgsl", source.WGSL)
		if err != nil {
			return nil, err
		}
		code, err = withWGSL(code, file)
		if err != nil {
			return nil, err
		}
	}
	code.Name = source.Name
	return (*Program)(shading.NewProgram(code, warnings)), nil
}

// decode checks a text's size, and obeys its byte-order mark.
func decode(name, text string) (glsl.File, error) {
	if len(text) > MaxSourceBytes {
		return glsl.File{}, &Error{File: name, Log: fmt.Sprintf("the file is over the limit of %d bytes", MaxSourceBytes)}
	}
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if strings.HasPrefix(text, mark) {
			units := make([]uint16, len(text)/2)
			_, _ = binary.Decode([]byte(text), order, units) // the text is long enough
			text = string(utf16.Decode(units))
		}
	}
	if strings.Contains(text[:min(len(text), 2)], "\x00") {
		return glsl.File{}, &Error{File: name, Log: "the file seems to be UTF-16 with no byte-order mark: save it as UTF-8"}
	}
	return glsl.File{Name: name, Text: strings.TrimPrefix(text, "\uFEFF")}, nil
}

func translate(file glsl.File) (code shadercode.Shader, warnings []*Error, err error) {
	convert := func(e *glsl.Error) *Error {
		return &Error{File: e.File, Line: e.Line, Column: e.Column, Log: e.Message}
	}
	code, doubts, err := glsl.Shader(file, glsl.Options{Interface: glsl.File{Name: "warren/interface.glsl", Text: interfaceGLSL}})
	if fault, ok := errors.AsType[*glsl.Error](err); ok {
		return code, nil, convert(fault)
	}
	for _, doubt := range doubts {
		warnings = append(warnings, convert(doubt))
	}
	return code, warnings, err
}

// withWGSL puts an author's own WGSL in place of the translation, if there is one.
func withWGSL(translated shadercode.Shader, file glsl.File) (shadercode.Shader, error) {
	own, err := readWGSL(file)
	if err != nil || translated.Fragment == "" {
		return own, err
	}
	if !shadercode.SameFields(own.Params, translated.Params) || !shadercode.SameFields(own.Attributes, translated.Attributes) ||
		own.Extras != translated.Extras || own.Places != translated.Places {
		return own, &Error{File: file.Name, Log: "this and the GLSL differ in their Params, Attributes, extra textures or place function"}
	}
	own.Vertex, own.Fragment = translated.Vertex, translated.Fragment
	own.Reads = slices.Compact(slices.Sorted(slices.Values(slices.Concat(own.Reads, translated.Reads))))
	own.Attributes = translated.Attributes
	return own, nil
}
