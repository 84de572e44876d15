package doc

import "encoding/xml"

// XMLTokens returns a decoder for a format that needs more of XML than a Node keeps, such as
// namespaces. Its offsets are those of Text. The caller limits the depth, and checks Err first.
func (d *Document) XMLTokens() *xml.Decoder {
	d.decodeDeclared()
	d.RequireUTF8()
	d.admitXML()
	return d.newXMLDecoder(func(string) {})
}

// FailXML records an error from the decoder that XMLTokens returned.
func (d *Document) FailXML(tokens *xml.Decoder, err error) {
	d.FailAt(int(tokens.InputOffset()), "%w", plainXMLError(err))
}
