package doc

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// newXMLDecoder returns a decoder that reads the text as it is, and tells declare of the encoding
// in its declaration unless that is UTF-8.
func (d *Document) newXMLDecoder(declare func(label string)) *xml.Decoder {
	tokens := xml.NewDecoder(strings.NewReader(d.Text))
	tokens.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		declare(label)
		return r, nil
	}
	return tokens
}

// decodeDeclared turns XML into UTF-8 from the encoding that it declares. It is done for the whole
// text at once, so that offsets stay those of Text.
func (d *Document) decodeDeclared() {
	if d.marked || !strings.HasPrefix(d.Text, "<?xml") {
		return
	}
	var declared string
	_, _ = d.newXMLDecoder(func(label string) { declared = label }).Token() // parseXML reports a fault
	if declared == "" || strings.HasPrefix(strings.ToLower(declared), "utf") {
		return // a declaration that reads as ASCII is not in UTF-16, whatever it says
	}
	if text, ok := toUTF8(d.Text, declared); ok {
		d.Text = text
	}
}

// parseXML reads the whole tree or, for an outline, the root element and its attributes.
func (d *Document) parseXML(root *Node) {
	if !d.admitXML() {
		return
	}
	tokens := d.newXMLDecoder(func(string) {})
	type open struct {
		node *Node
		text []byte
	}
	var stack []open
	for d.err == nil {
		at := int(tokens.InputOffset())
		token, err := tokens.Token()
		if err != nil {
			d.FailAt(int(tokens.InputOffset()), "%w", plainXMLError(err))
			return
		}
		top := len(stack) - 1
		switch token := token.(type) {
		case xml.StartElement:
			n := root
			if top < 0 {
				n.Form, n.Name, n.Offset = Element, token.Name.Local, at
			} else {
				n = stack[top].node.Add(Element, token.Name.Local, "", at)
			}
			for _, a := range token.Attr {
				n.Add(Value, a.Name.Local, a.Value, at)
			}
			if d.outline {
				return
			}
			stack = append(stack, open{node: n})
			d.admitDepth(len(stack), at)
		case xml.CharData:
			if top >= 0 {
				stack[top].text = append(stack[top].text, token...)
			}
		case xml.EndElement:
			stack[top].node.Text = string(stack[top].text)
			if top == 0 {
				return
			}
			stack = stack[:top]
		}
	}
}

func plainXMLError(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return errors.New(syntax.Msg) // without its own line number
	}
	if errors.Is(err, io.EOF) {
		return errors.New("the file has no XML element")
	}
	return err
}
