package glsl

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Error is a fault at a place in a source. Lines and columns count from 1, and columns count characters.
type Error struct {
	File         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// fail ends the compilation. The exported functions catch it.
func fail(e *Error) { panic(e) }

func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

func (c *compiler) failf(at position, format string, args ...any) {
	fail(c.errorAt(at, fmt.Sprintf(format, args...)))
}

func (c *compiler) warn(at position, message string) {
	const most = 20
	if len(c.warnings) < most {
		c.warnings = append(c.warnings, c.errorAt(at, message))
	}
}

func (c *compiler) errorAt(at position, message string) *Error {
	s := c.sources.find(at)
	line, before := s.locate(at)
	return &Error{File: s.Name, Line: line, Column: 1 + utf8.RuneCountInString(before), Message: message}
}

// position is an offset into all the texts of a compilation, laid end to end.
type position int32

// source is a text with its first position.
type source struct {
	File
	base       position
	lineStarts []int // made on first use
}

type sources []*source

func (all *sources) add(file File) *source {
	s := &source{File: file}
	n := len(*all)
	if n > 0 {
		last := (*all)[n-1]
		s.base = last.base + position(len(last.Text)) + 1
	}
	*all = append(*all, s)
	return s
}

func (all sources) find(at position) *source {
	i, _ := slices.BinarySearchFunc(all, at+1, func(s *source, at position) int { return int(s.base - at) })
	return all[i-1]
}

// locate returns a position's line, and the text before it on that line.
func (s *source) locate(at position) (line int, before string) {
	if s.lineStarts == nil {
		s.lineStarts = []int{0}
		for i := 0; i < len(s.Text); i++ {
			n := lineBreak(s.Text[i:])
			if n > 0 {
				i += n - 1
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	}
	offset := int(at - s.base)
	line, _ = slices.BinarySearch(s.lineStarts, offset+1)
	return line, s.Text[s.lineStarts[line-1]:offset]
}

// lineBreak returns the length of the line break that text starts with, or 0.
func lineBreak(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}
