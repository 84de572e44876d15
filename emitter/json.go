package emitter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the limit on a file of settings.
const MaxFileBytes = 1 << 20

// Load reads settings from a JSON file. An error names the file, and the field or the line.
func Load(fsys fs.FS, name string) (Settings, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return Settings{}, fmt.Errorf("emitter: %w", err)
	}
	defer file.Close()
	settings, err := read(file)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", name, err)
	}
	return settings, nil
}

func read(file io.Reader) (settings Settings, err error) {
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(text, MaxFileBytes+1))
	if err != nil {
		return settings, err
	}
	if len(data) > MaxFileBytes {
		return settings, fmt.Errorf("emitter: the file is over the limit of %d bytes", MaxFileBytes)
	}
	err = json.Unmarshal(data, &settings)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		err = fmt.Errorf("emitter: line %d: %w", line, err)
	}
	return settings, err
}

// UnmarshalJSON refuses a field that it does not know, and what Validate does. On an error nothing changes.
func (s *Settings) UnmarshalJSON(data []byte) error {
	type fields Settings // without this method
	var merged Settings
	s.copyTo(&merged)
	merged.Bursts = nil // or a burst would keep fields of the one that it replaces
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode((*fields)(&merged)); err != nil {
		return explain(err)
	}
	if merged.Bursts == nil {
		merged.Bursts = s.Bursts
	}
	var pairs struct{ Gravity []float32 } // as an array takes any length
	if err := json.Unmarshal(data, &pairs); err != nil || pairs.Gravity != nil && len(pairs.Gravity) != 2 {
		return errors.New("emitter: gravity: it must be [x, y]")
	}
	if err := merged.Validate(); err != nil {
		return err
	}
	*s = merged
	return nil
}

// explain puts a decoder's error in the words of the file, not of Go.
func explain(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return fmt.Errorf("emitter: %w", err)
	}
	if mismatch.Field == "" {
		return fmt.Errorf("emitter: the settings must be an object, not %s", mismatch.Value)
	}
	return fmt.Errorf("emitter: %s: it must be %s, not %s", mismatch.Field, describe(mismatch.Type), mismatch.Value)
}

func describe(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t {
	case reflect.TypeFor[Range]():
		return "a number or [least, most]"
	case reflect.TypeFor[Color]():
		return `a colour such as "#ff8000"`
	case reflect.TypeFor[Space]():
		return "one of " + strings.Join(spaceNames, ", ")
	case reflect.TypeFor[ShapeKind]():
		return "one of " + strings.Join(shapeNames, ", ")
	}
	return map[reflect.Kind]string{
		reflect.Float32: "a number", reflect.Int: "a whole number", reflect.Uint32: "a whole number from 0 to 4294967295",
		reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Array: "[x, y]", reflect.Struct: "an object",
	}[t.Kind()]
}

// misfit returns the one kind of error to which the decoder adds the field's name.
func misfit[T any](text []byte) error {
	return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40q", text), Type: reflect.TypeFor[T]()}
}

// MarshalJSON writes one number if the two are equal.
func (r Range) MarshalJSON() ([]byte, error) {
	if r[0] == r[1] {
		return json.Marshal(r[0])
	}
	return json.Marshal([2]float32(r))
}

// UnmarshalJSON reads a number or a pair.
func (r *Range) UnmarshalJSON(data []byte) error {
	var one *float32
	var pair []float32
	switch {
	case json.Unmarshal(data, &one) == nil:
		if one != nil {
			*r = Range{*one, *one}
		}
	case json.Unmarshal(data, &pair) == nil && len(pair) == 2:
		*r = Range(pair)
	default:
		return misfit[Range](data)
	}
	return nil
}

// MarshalText writes #rrggbb.
func (c Color) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%06x", uint32(c)), nil }

// UnmarshalText reads #rrggbb.
func (c *Color) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(string(text), "#")
	value, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != 6 || err != nil {
		return misfit[Color](text)
	}
	*c = Color(value)
	return nil
}

var (
	spaceNames = []string{Local: "local", World: "world"}
	shapeNames = []string{Point: "point", Line: "line", Rectangle: "rectangle", Ellipse: "ellipse"}
)

// MarshalText writes the space's name.
func (s Space) MarshalText() ([]byte, error) { return nameOf(s, spaceNames) }

// UnmarshalText reads a space's name.
func (s *Space) UnmarshalText(text []byte) error { return named(s, spaceNames, text) }

// MarshalText writes the kind's name.
func (k ShapeKind) MarshalText() ([]byte, error) { return nameOf(k, shapeNames) }

// UnmarshalText reads a kind's name.
func (k *ShapeKind) UnmarshalText(text []byte) error { return named(k, shapeNames, text) }

func nameOf[T ~uint8](value T, names []string) ([]byte, error) {
	if int(value) >= len(names) {
		return nil, fmt.Errorf("emitter: %d is no %T", value, value)
	}
	return []byte(names[value]), nil
}

func named[T ~uint8](value *T, names []string, text []byte) error {
	i := slices.Index(names, strings.ToLower(string(text)))
	if i < 0 {
		return misfit[T](text)
	}
	*value = T(i)
	return nil
}
