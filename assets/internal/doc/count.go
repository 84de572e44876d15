package doc

import "strings"

// A tree takes up to thirty times the memory of its text. So the values of a file are counted
// first, which takes none, and a file with too many is refused before any node is made.

// Admit fails if a file of the given number of values is over the limit, and reports whether the
// file is still without fault. The offset is where the count stands.
func (d *Document) Admit(values, offset int) bool {
	if values > MaxNodes {
		d.FailAt(offset, "the file is over the limit of %d values", MaxNodes)
	}
	return d.err == nil
}

// AdmitLines is Admit for a file with a value for each line, and one more for each separator.
func (d *Document) AdmitLines(separator string) bool {
	values := 0
	for at, line := range d.Lines {
		if line != "" {
			values++
		}
		if separator != "" {
			values += strings.Count(line, separator)
		}
		d.Admit(values, at)
	}
	return d.err == nil
}

// admitJSON counts the values of a text that is known to be valid.
func (d *Document) admitJSON() bool {
	values, depth := 0, 0
	for at := 0; at < len(d.Text) && d.Admit(values, at); at++ {
		switch d.Text[at] {
		case '"':
			at = d.endOfString(at) - 1
		case ',':
			values++
		case '[', '{':
			if d.isNumberList(at) {
				at = d.endOfValue(at) - 1
				continue
			}
			first := d.Text[d.skip(at+1)]
			if first != ']' && first != '}' {
				values++
			}
			depth++
			d.admitDepth(depth, at)
		case ']', '}':
			depth--
		}
	}
	return d.err == nil
}

// admitXML counts the start tags and the equals signs in them.
func (d *Document) admitXML() bool {
	values, inTag := 0, false
	for at := 0; at < len(d.Text)-1 && d.Admit(values, at); at++ {
		c := d.Text[at]
		switch {
		case c == '<':
			inTag = strings.IndexByte("/!?", d.Text[at+1]) < 0
			if inTag {
				values++
			}
		case !inTag:
		case c == '=':
			values++
		case c == '"' || c == '\'':
			at += 1 + strings.IndexByte(d.Text[at+1:], c) // no further, if it is never closed
		case c == '>':
			inTag = false
		}
	}
	return d.err == nil
}

func (d *Document) admitDepth(depth, offset int) {
	if depth > MaxDepth {
		d.FailAt(offset, "the nesting is over the limit of %d levels", MaxDepth)
	}
}
