//go:build !js

package doc

import "golang.org/x/text/encoding/htmlindex"

// toUTF8 decodes text from the encoding that a label of the WHATWG's list names. It fails for any other label.
func toUTF8(text, label string) (decoded string, ok bool) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return "", false
	}
	decoded, err = encoding.NewDecoder().String(text)
	return decoded, err == nil
}
