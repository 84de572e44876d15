package label

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/colornames"

	"github.com/warren2d/warren/texture"
)

const (
	maxNesting = 100
	maxLength  = 10000 // of a size or a stroke, which is far beyond any that is meant
)

// Markup holds the names that marked-up text may use. The zero value has only the built-in tags.
type Markup[Font comparable] struct {
	Fonts  map[string]Font             // for [font=NAME]
	Icons  map[string]*texture.Texture // for [icon=NAME]
	Styles map[string]Span[Font]       // for [NAME], such as [b]; their Text and Icon are not used
}

// MarkupError says what is wrong with markup, and where.
type MarkupError struct {
	Offset       int // in bytes
	Line, Column int // from 1; a column is a rune
	Reason       string
}

func (e *MarkupError) Error() string {
	return fmt.Sprintf("markup: %d:%d: %s", e.Line, e.Column, e.Reason)
}

func errorAt(source string, offset int, reason string) error {
	before := source[:offset]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return &MarkupError{offset, strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[lineStart:]) + 1, reason}
}

// Escape returns markup that shows text as it is.
func Escape(text string) string { return strings.ReplaceAll(text, "[", "[[") }

// openTag is a tag that has not been closed yet, and the look inside it.
type openTag[Font comparable] struct {
	name   string
	offset int
	look   Span[Font]
}

type parser[Font comparable] struct {
	names *Markup[Font]
	spans []Span[Font]
	open  []openTag[Font] // the first is no tag, and has the plain look
}

// Parse turns markup into spans. Its error is a *MarkupError.
func (m Markup[Font]) Parse(source string) ([]Span[Font], error) {
	p := parser[Font]{names: &m, open: make([]openTag[Font], 1)}
	for start := 0; start < len(source); {
		at := nextTag(source, start)
		if at > start {
			s := p.look()
			s.Text = strings.ReplaceAll(source[start:at], "[[", "[")
			p.spans = append(p.spans, s)
		}
		if at == len(source) {
			break
		}
		length := strings.IndexAny(source[at+1:], "[]\n")
		if length < 0 || source[at+1+length] != ']' {
			return nil, errorAt(source, at, `"[" has no "]"; write "[[" for a bracket`)
		}
		if err := p.tag(source[at+1:][:length], at); err != nil {
			return nil, errorAt(source, at, err.Error())
		}
		start = at + length + 2
	}
	if len(p.open) > 1 {
		last := p.open[len(p.open)-1]
		return nil, errorAt(source, last.offset, fmt.Sprintf("[%s] is never closed", last.name))
	}
	return p.spans, nil
}

// nextTag returns the offset of the first bracket from start on that is not doubled, or of the end.
func nextTag(source string, start int) int {
	for i := start; i < len(source); i++ {
		if source[i] != '[' {
			continue
		}
		if !strings.HasPrefix(source[i:], "[[") {
			return i
		}
		i++
	}
	return len(source)
}

func (p *parser[Font]) look() Span[Font] { return p.open[len(p.open)-1].look }

func (p *parser[Font]) tag(tag string, offset int) error {
	if name, ok := strings.CutPrefix(tag, "/"); ok {
		return p.close(name)
	}
	name, value, _ := strings.Cut(tag, "=")
	look := p.look()
	if name == "icon" {
		look.Icon = p.names.Icons[value]
		if look.Icon == nil {
			return fmt.Errorf("there is no icon %q", value)
		}
		p.spans = append(p.spans, look)
		return nil
	}
	if len(p.open) > maxNesting {
		return fmt.Errorf("tags are nested more than %d deep", maxNesting)
	}
	err := p.apply(&look, name, value)
	p.open = append(p.open, openTag[Font]{name, offset, look})
	return err
}

func (p *parser[Font]) close(name string) error {
	last := len(p.open) - 1
	switch {
	case last == 0:
		return fmt.Errorf("[/%s] has nothing to close", name)
	case name != "" && name != p.open[last].name:
		return fmt.Errorf("[/%s] comes where [%s] is still open", name, p.open[last].name)
	}
	p.open = p.open[:last]
	return nil
}

func (p *parser[Font]) apply(look *Span[Font], name, value string) (err error) {
	style, named := p.names.Styles[name]
	switch {
	case (named || name == "u") && value != "":
		return fmt.Errorf("[%s] takes no value", name)
	case named:
		look.overlay(&style)
	case name == "u":
		look.Underline = true
	case name == "color":
		look.Fill, err = parseColor(value)
	case name == "size":
		look.FontSize, err = parseLength(value)
	case name == "stroke":
		err = look.Stroke.parse(value)
	case name == "tag":
		look.Tag = value
	case name == "font":
		var none Font
		look.Font = p.names.Fonts[value]
		if look.Font == none {
			return fmt.Errorf("there is no font %q", value)
		}
	default:
		return fmt.Errorf(`there is no tag %q; write "[[" for a bracket`, name)
	}
	return err
}

// overlay takes the parts of a look that are set.
func (s *Span[Font]) overlay(top *Span[Font]) {
	s.Font = cmp.Or(top.Font, s.Font)
	s.FontSize = cmp.Or(top.FontSize, s.FontSize)
	s.Fill = cmp.Or(top.Fill, s.Fill)
	s.Stroke = Stroke{cmp.Or(top.Stroke.Color, s.Stroke.Color), cmp.Or(top.Stroke.Width, s.Stroke.Width)}
	s.Underline = s.Underline || top.Underline
	s.Tag = cmp.Or(top.Tag, s.Tag)
}

// parse reads a width, and then perhaps a colour.
func (s *Stroke) parse(value string) (err error) {
	width, paint, hasColor := strings.Cut(value, " ")
	s.Width, err = parseLength(width)
	if err == nil && hasColor {
		s.Color, err = parseColor(paint)
	}
	return err
}

func parseLength(value string) (float32, error) {
	length, err := strconv.ParseFloat(value, 32)
	if err != nil || !(length > 0 && length <= maxLength) || value[0] == '+' {
		return 0, fmt.Errorf("%q is not a number above 0 and up to %d, with no sign", value, maxLength)
	}
	return float32(length), nil
}

func parseColor(value string) (color.Color, error) {
	if named, ok := colornames.Map[strings.ToLower(value)]; ok {
		return named, nil
	}
	digits, isHex := strings.CutPrefix(value, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || !isHex || len(channels) < 3 || len(channels) > 4 {
		return nil, errors.New(strconv.Quote(value) + " is not a colour such as #f80, #ff8800, #ff880080 or orange")
	}
	channels = append(channels, 0xff)
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, nil
}
