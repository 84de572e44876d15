package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/warren2d/warren/internal/glsl"
	"github.com/warren2d/warren/internal/shadercode"
)

// An author's own WGSL goes to the driver as it is. This file reads only what the engine must know of it.

// wgslWord is a name, a number or one character of punctuation.
type wgslWord struct {
	text         string
	line, column int
}

func splitWGSL(text string) (words []wgslWord) {
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	comments := 0 // that are open; they nest
	line := 0
	for rest := range strings.Lines(text) {
		line++
		for column := 1; rest != "" && (comments > 0 || !strings.HasPrefix(rest, "//")); {
			first, n := utf8.DecodeRuneInString(rest)
			switch {
			case strings.HasPrefix(rest, "/*"):
				comments++
				n = 2
			case strings.HasPrefix(rest, "*/") && comments > 0:
				comments--
				n = 2
			case comments == 0 && !unicode.IsSpace(first):
				n = max(n, len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return !isSeparator(r) })))
				words = append(words, wgslWord{rest[:n], line, column})
			}
			column += utf8.RuneCountInString(rest[:n])
			rest = rest[n:]
		}
	}
	return words
}

func readWGSL(file glsl.File) (code shadercode.Shader, err error) {
	code.WGSL = strings.ToValidUTF8(file.Text, "?") + "\n" // as a comment may be in another encoding
	code.WrittenLines = strings.Count(code.WGSL, "\n")
	fault := func(at wgslWord, format string, args ...any) error {
		return &Error{File: file.Name, Line: at.line, Column: at.column, Log: fmt.Sprintf(format, args...)}
	}
	words := splitWGSL(file.Text)
	var before string
	for i, word := range words {
		index, isExtra := strings.CutPrefix(word.text, "sampleExtra")
		n, notNumber := strconv.Atoi(index)
		switch {
		case isExtra && notNumber == nil && n >= shadercode.MaxExtras:
			return code, fault(word, "%s is past the limit of %d extra textures", word.text, shadercode.MaxExtras)
		case isExtra && notNumber == nil:
			code.Extras = max(code.Extras, n+1)
		case before == "fn" && word.text == "place":
			code.Places = true
		case before == ".":
			code.Reads = append(code.Reads, "Fragment."+word.text, "Vertex."+word.text)
		case before == "struct" && word.text == "Params" && code.Params == nil:
			code.Params, err = readFields(words[i:], fault)
			if err == nil && shadercode.LayOut(code.Params) > shadercode.MaxParamBytes {
				err = fault(word, "Params is over the limit of %d bytes", shadercode.MaxParamBytes)
			}
			code.WGSL += "@group(0) @binding(1) var<uniform> params: Params;\n"
		case before == "struct" && word.text == "Attributes" && code.Attributes == nil:
			code.Attributes, err = readFields(words[i:], fault)
			if err == nil && !shadercode.AreAttributes(code.Attributes) {
				err = fault(word, shadercode.AttributesRule)
			}
			code.WGSL += "var<private> attributes: Attributes;\n"
		default:
			code.Reads = append(code.Reads, word.text)
		}
		if err != nil {
			return code, err
		}
		before = word.text
	}
	slices.Sort(code.Reads)
	code.Reads = slices.Clone(slices.Compact(code.Reads))
	return code, nil
}

// readFields reads "Name { field: type, ... }".
func readFields(words []wgslWord, fault func(wgslWord, string, ...any) error) (fields []shadercode.Field, err error) {
	end := slices.IndexFunc(words, func(w wgslWord) bool { return w.text == "}" })
	if end < 3 || words[1].text != "{" {
		return nil, fault(words[0], "struct %s needs fields between braces", words[0].text)
	}
	for body := words[2:end]; len(body) > 0; {
		name := body[0]
		var spelled strings.Builder
		open := 0
		for body = body[1:]; len(body) > 0 && (open > 0 || body[0].text != ","); body = body[1:] {
			open += strings.Count(body[0].text, "<") - strings.Count(body[0].text, ">")
			spelled.WriteString(body[0].text)
		}
		body = body[min(len(body), 1):]
		f, ok := wgslField(strings.TrimPrefix(spelled.String(), ":"))
		if !ok {
			return nil, fault(name, "field %q is not a number, a vector, mat3x3f, mat4x4f or an array of vectors of four", name.text)
		}
		f.Name, f.Symbol = name.text, name.text
		fields = append(fields, f)
	}
	return fields, nil
}

// wgslField reads a type that WGSL lays out as std140 does.
func wgslField(spelled string) (f shadercode.Field, ok bool) {
	if inner, isArray := strings.CutPrefix(spelled, "array<"); isArray {
		element, length, _ := strings.Cut(inner, ",")
		n, err := strconv.Atoi(strings.TrimRight(length, "iu,>"))
		if err != nil || n < 1 || n > shadercode.MaxParamBytes || !strings.HasPrefix(element, "vec4") {
			return f, false
		}
		f, ok = wgslField(element)
		f.Array, f.Columns = true, n
		return f, ok
	}
	for letter, scalar := range map[string]shadercode.Scalar{"f": shadercode.Float, "i": shadercode.Int, "u": shadercode.Uint} {
		f = shadercode.Field{Scalar: scalar, Rows: 1, Columns: 1}
		if spelled == letter+"32" {
			return f, true
		}
		shape, found := strings.CutSuffix(strings.Replace(spelled, "<"+letter+"32>", letter, 1), letter)
		switch {
		case found && (shape == "vec2" || shape == "vec3" || shape == "vec4"):
			f.Rows = int(shape[3] - '0')
			return f, true
		case found && letter == "f" && (shape == "mat3x3" || shape == "mat4x4"):
			f.Rows = int(shape[3] - '0')
			f.Columns = f.Rows
			return f, true
		}
	}
	return f, false
}
