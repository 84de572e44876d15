package doc

import (
	"encoding/json"
	"errors"
	"strings"
	"unsafe"
)

// A long array is not read into the tree. Node.Items reads its members one by one, so that they can
// be collected as it goes: a level of a million tiles would otherwise take ten times its text.
const (
	longArray  = 1 << 12 // bytes
	lazyLevels = 8       // each costs a pass over the text, to find the array's end
)

func (d *Document) parseJSON(root *Node) {
	text := unsafe.Slice(unsafe.StringData(d.Text), len(d.Text)) // only read, so it needs no copy
	if json.Valid(text) {
		if d.admitJSON() {
			d.readJSON(root, 0, 0)
		}
		return
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		d.FailAt(int(syntax.Offset)-1, "%w", syntax)
	}
}

// skip passes white space and separators, which in valid JSON carry no meaning.
func (d *Document) skip(at int) int {
	for d.Text[at] <= ' ' || d.Text[at] == ',' || d.Text[at] == ':' {
		at++
	}
	return at
}

// isNumberList reports whether an array that begins with a number starts at the offset.
func (d *Document) isNumberList(at int) bool {
	return d.Text[at] == '[' && strings.IndexByte("-0123456789", d.Text[d.skip(at+1)]) >= 0
}

// readJSON fills n from the next value of a text that is known to be valid, and returns its end.
// A json.Decoder's tokens would do, at five times the cost.
func (d *Document) readJSON(n *Node, at, depth int) (end int) {
	at = d.skip(at)
	n.Offset = at
	switch d.Text[at] {
	case '"':
		n.Text, end = d.readString(at)
		n.Quoted = true
		return end
	case '{':
		n.Form = Object
	case '[':
		n.Form = Array
	default:
		end = d.endOfValue(at)
		if d.Text[at] != 'n' {
			n.Text = d.Text[at:end]
		}
		return end
	}
	if d.isNumberList(at) {
		// A million tiles stay text: a node for each would take a hundred times the memory.
		end = d.endOfValue(at)
		n.Text = d.Text[at+1 : end-1]
		return end
	}
	if d.outline && depth > 0 {
		return d.endOfValue(at)
	}
	if n.Form == Array && depth < lazyLevels {
		end = d.endOfValue(at)
		if end-at > longArray {
			n.unreadAt = uint8(depth)
			return end
		}
	}
	for at = d.skip(at + 1); d.Text[at] != '}' && d.Text[at] != ']'; at = d.skip(at) {
		name := ""
		if n.Form == Object {
			name, at = d.readString(at)
			at = d.skip(at)
			if d.Text[at] == 'n' {
				at += len("null") // the same as absent
				continue
			}
		}
		at = d.readJSON(n.Add(Value, name, "", at), at, depth+1)
	}
	return at + 1
}

// readItems yields the members of a long array.
func (n *Node) readItems(yield func(*Node) bool) {
	d := n.doc
	d.spare = nil // members that shared an allocation with n would keep each other alive in a chain
	for at := d.skip(n.Offset + 1); d.Text[at] != ']' && d.err == nil; at = d.skip(at) {
		item := d.newNode(Value, "", "", at)
		at = d.readJSON(item, at, int(n.unreadAt)+1)
		if !yield(item) {
			return
		}
	}
}

// Len returns the number of members that Items yields.
func (n *Node) Len() (count int) {
	if n == nil {
		return 0
	}
	if n.unreadAt == 0 {
		return len(n.Children)
	}
	d := n.doc
	for at := d.skip(n.Offset + 1); d.Text[at] != ']'; at = d.skip(d.endOfValue(at)) {
		count++
	}
	return count
}

func (d *Document) readString(at int) (text string, end int) {
	end = d.endOfString(at)
	text = d.Text[at+1 : end-1]
	if strings.IndexByte(text, '\\') < 0 {
		return text, end
	}
	var unquoted string
	_ = json.Unmarshal([]byte(d.Text[at:end]), &unquoted) // it is valid
	return unquoted, end
}

func (d *Document) endOfString(at int) int {
	for at++; d.Text[at] != '"'; at++ {
		if d.Text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// endOfValue returns the end of the value that starts at the offset.
func (d *Document) endOfValue(at int) int {
	if d.Text[at] == '"' {
		return d.endOfString(at)
	}
	if d.Text[at] != '[' && d.Text[at] != '{' {
		for d.Text[at] > ' ' && d.Text[at] != ',' && d.Text[at] != ']' && d.Text[at] != '}' {
			at++ // the root is an object, so its end comes first
		}
		return at
	}
	for depth := 0; ; at++ {
		switch d.Text[at] {
		case '"':
			at = d.endOfString(at) - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
}
