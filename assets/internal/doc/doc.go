// Package doc reads JSON, XML and line-based files into one kind of tree that remembers where
// each value stood. A format that comes in several syntaxes then needs only one reader.
//
// Accessors do not return errors. The first bad value is kept, with its place, for Document.Err.
package doc

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on one file.
const (
	MaxDepth = 256
	MaxNodes = 1 << 23
)

// Error is a fault at a place in a file. Line is 0 where the file has no lines.
type Error struct {
	File         string
	Line, Column int
	Err          error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("assets: %s: %v", e.File, e.Err)
	}
	// A fault in a file that this one refers to reads as one chain of places.
	return fmt.Sprintf("assets: %s:%d:%d: %s", e.File, e.Line, e.Column, strings.TrimPrefix(e.Err.Error(), "assets: "))
}

func (e *Error) Unwrap() error { return e.Err }

// In returns err as a fault in the named file, unless it has a place already.
func In(file string, err error) error {
	_, placed := errors.AsType[*Error](err)
	if err == nil || placed {
		return err
	}
	return &Error{File: file, Err: err}
}

// Document is the text of a file and the first fault found in it.
type Document struct {
	Name    string
	Text    string
	marked  bool // it had a byte-order mark, which overrides a declaration
	binary  bool // it has no lines
	outline bool
	nodes   int
	err     error
	spare   []Node
}

// New decodes UTF-8, or UTF-16 with a byte-order mark. The caller must not change data afterwards.
func New(name string, data []byte) *Document {
	d := &Document{Name: name, marked: len(data) > 0 && data[0] >= 0xef}
	if d.marked {
		var err error
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		d.err = In(name, err)
	}
	d.Text = unsafe.String(unsafe.SliceData(data), len(data)) // a copy would double a large file
	return d
}

// NewBinary returns a document with no text, whose faults give their place in bytes.
func NewBinary(name string) *Document { return &Document{Name: name, binary: true} }

// Err returns the first fault.
func (d *Document) Err() error { return d.err }

// FailAt records a fault at a byte offset, unless there is one already.
func (d *Document) FailAt(offset int, format string, args ...any) {
	if d.err != nil {
		return
	}
	if d.binary {
		d.err = &Error{File: d.Name, Err: fmt.Errorf("at byte %d: %w", offset, fmt.Errorf(format, args...))}
		return
	}
	before := d.Text[:min(max(offset, 0), len(d.Text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	d.err = &Error{d.Name, strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1, fmt.Errorf(format, args...)}
}

// RequireUTF8 fails at the first byte that is not UTF-8, so that no name is silently garbled.
func (d *Document) RequireUTF8() {
	if utf8.ValidString(d.Text) {
		return
	}
	for at, r := range d.Text {
		if r == utf8.RuneError && !strings.HasPrefix(d.Text[at:], "\uFFFD") {
			d.FailAt(at, "byte %#x is not UTF-8; save the file as UTF-8", d.Text[at])
			return
		}
	}
}

// Structured reports whether the text starts as JSON or XML does.
func (d *Document) Structured() bool { return d.first() == '{' || d.first() == '<' }

func (d *Document) first() byte {
	text := strings.TrimSpace(d.Text)
	if text == "" {
		return 0
	}
	return text[0]
}

// Parse reads the text as JSON or XML. The root of XML has the name of its element, and that of
// JSON has none. After a fault the tree is incomplete but safe to read.
func (d *Document) Parse() *Node {
	root := d.Root()
	d.decodeDeclared()
	d.RequireUTF8()
	switch {
	case d.err != nil:
	case d.first() == '{':
		d.parseJSON(root)
	case d.first() == '<':
		d.parseXML(root)
	case d.first() == 0:
		d.FailAt(0, "the file is empty")
	default:
		d.FailAt(0, "the file is neither a JSON object nor XML")
	}
	return root
}

// Outline is Parse for the root's members or attributes alone, which takes little memory.
func (d *Document) Outline() *Node {
	d.outline = true
	return d.Parse()
}

// Root returns an empty tree, for a parser of another syntax to fill.
func (d *Document) Root() *Node { return &Node{doc: d} }

// Lines yields each line, without the space around it, and its offset. It stops at a fault.
func (d *Document) Lines(yield func(offset int, line string) bool) {
	for at := 0; at < len(d.Text) && d.err == nil; {
		line, size := d.Text[at:], len(d.Text)-at
		end := strings.IndexAny(line, "\r\n")
		if end >= 0 {
			size = end + 1
			if strings.HasPrefix(line[end:], "\r\n") {
				size++
			}
			line = line[:end]
		}
		if !yield(at, strings.TrimSpace(line)) {
			return
		}
		at += size
	}
}
