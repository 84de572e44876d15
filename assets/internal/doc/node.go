package doc

import (
	"iter"
	"math"
	"strconv"
	"strings"
)

// MaxNumber bounds every number that an accessor returns, so that sums of a few cannot overflow.
const MaxNumber = 1 << 28

// Form says what a node was written as.
type Form uint8

// The forms.
const (
	Value   Form = iota // a JSON scalar or an XML attribute
	Object              // a JSON object
	Array               // a JSON array; one of numbers has no children, and keeps its text
	Element             // an XML element or a line of fields
)

// Node is a value with named children. Accessors treat a nil node as one with no children.
type Node struct {
	Name     string
	Text     string
	Children []*Node // none for a long JSON array; see Items and Len
	Offset   int
	Form     Form
	Quoted   bool  // a JSON string
	unreadAt uint8 // the depth of a long JSON array, or 0
	doc      *Document
}

// Add appends a child. The file must have been admitted with its count of values.
func (n *Node) Add(form Form, name, text string, offset int) *Node {
	child := n.doc.newNode(form, name, text, offset)
	if n.Children == nil {
		n.Children = make([]*Node, 0, 4)
	}
	n.Children = append(n.Children, child)
	return child
}

func (d *Document) newNode(form Form, name, text string, offset int) *Node {
	if len(d.spare) == 0 {
		d.spare = make([]Node, min(16+d.nodes, 512)) // one allocation for many
	}
	n := &d.spare[0]
	d.spare = d.spare[1:]
	d.nodes++
	*n = Node{Name: name, Text: text, Offset: offset, Form: form, doc: d}
	return n
}

// Document returns the file that n stands in.
func (n *Node) Document() *Document { return n.doc }

// Fail records a fault at n.
func (n *Node) Fail(format string, args ...any) { n.doc.FailAt(n.Offset, format, args...) }

// Failed reports whether the file has a fault.
func (n *Node) Failed() bool { return n.doc.err != nil }

// Child returns the first child with the name, or nil.
func (n *Node) Child(name string) *Node {
	if n != nil {
		for _, c := range n.Children {
			if c.Name == name {
				return c
			}
		}
	}
	return nil
}

// Has reports whether there is a child with the name.
func (n *Node) Has(name string) bool { return n.Child(name) != nil }

// Require fails unless n has all the named children.
func (n *Node) Require(names ...string) {
	for _, name := range names {
		if n != nil && !n.Has(name) {
			n.Fail("%q is missing", name)
		}
	}
}

// Items yields the members of a JSON array or object, until there is a fault.
func (n *Node) Items(yield func(*Node) bool) {
	if n == nil {
		return
	}
	if n.Form == Value || n.Form == Array && n.Text != "" {
		n.Fail("%q is not a list of entries", n.Name)
	}
	if n.unreadAt != 0 {
		n.readItems(yield)
	}
	for _, c := range n.Children {
		if n.Failed() || !yield(c) {
			return
		}
	}
}

// List yields a list however it is written: the members of JSON's plural, the singular elements
// inside XML's plural, or singular elements directly in n. It stops at a fault.
func (n *Node) List(plural, singular string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		if n.Form != Element {
			n.Child(plural).Items(yield)
			return
		}
		for _, c := range n.Children {
			if c.Form == Element && c.Name == singular && (n.Failed() || !yield(c)) {
				return
			}
			if c.Form == Element && c.Name == plural {
				for _, inner := range c.Children {
					if inner.Form == Element && inner.Name == singular && (n.Failed() || !yield(inner)) {
						return
					}
				}
			}
		}
	}
}

// Scalars yields the text of each member of a JSON array of single values, and "" for a null.
func (n *Node) Scalars(yield func(string) bool) {
	if n == nil {
		return
	}
	if n.Form != Array {
		n.Fail("%q is not a list", n.Name)
		return
	}
	if n.Text == "" {
		n.Items(func(c *Node) bool { return yield(c.Text) })
	}
	for text := range strings.FieldsFuncSeq(n.Text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		if text == "null" {
			text = ""
		}
		if !yield(text) {
			return
		}
	}
}

// Numbers returns a child that is a JSON array of the given count of numbers, up to four. They
// are 0 if there is no such child.
func (n *Node) Numbers(name string, count int) (v [4]float32) {
	list := n.Child(name)
	if list == nil {
		return v
	}
	found := 0
	for text := range list.Scalars {
		number, ok := parseNumber(text)
		if !ok || found == count {
			found = -1
			break
		}
		v[found] = float32(number)
		found++
	}
	if found != count {
		list.Fail("%s is not a list of %d numbers within ±%d", name, count, MaxNumber)
	}
	return v
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && math.Abs(v) <= MaxNumber
}

// String returns the text of a child, or "".
func (n *Node) String(name string) string {
	c := n.Child(name)
	if c == nil {
		return ""
	}
	if c.Form == Object || c.Form == Array {
		c.Fail("%q is not a single value", name)
		return ""
	}
	return c.Text
}

// Number returns a child as a number, whether or not it is quoted, or fallback if there is none.
func (n *Node) Number(name string, fallback float64) float64 {
	text := strings.TrimSpace(n.String(name))
	if text == "" {
		return fallback
	}
	v, ok := parseNumber(text)
	if !ok {
		n.Child(name).Fail("%s is %.40q, which is not a number within ±%d", name, text, MaxNumber)
		return fallback
	}
	return v
}

// Float returns a child as a number, or 0.
func (n *Node) Float(name string) float32 { return float32(n.Number(name, 0)) }

// Int returns a child as a whole number, or 0.
func (n *Node) Int(name string) int {
	v := n.Number(name, 0)
	if v != math.Trunc(v) {
		n.Child(name).Fail("%s is %v, which is not a whole number", name, v)
	}
	return int(v)
}

// Count returns a child as a whole number that is not negative, or 0.
func (n *Node) Count(name string) int {
	v := n.Int(name)
	if v < 0 {
		n.Child(name).Fail("%s is %d, which is negative", name, v)
	}
	return max(v, 0)
}

// Bool returns a child that is true, false, 1 or 0, or fallback if there is none.
func (n *Node) Bool(name string, fallback bool) bool {
	text := strings.TrimSpace(n.String(name))
	if text == "" {
		return fallback
	}
	v, err := strconv.ParseBool(text)
	if err != nil {
		n.Child(name).Fail("%s is %.40q, which is neither true nor false", name, text)
	}
	return v
}

// Choice returns the position of a child's text among the choices, or 0 if there is no text.
func (n *Node) Choice(name string, choices ...string) int {
	text := strings.TrimSpace(n.String(name))
	for i, choice := range choices {
		if text == "" || strings.EqualFold(text, choice) {
			return i
		}
	}
	n.Child(name).Fail("%s is %.40q, which is none of %s", name, text, strings.Join(choices, ", "))
	return 0
}
