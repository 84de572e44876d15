// Package typeset lays out both kinds of text: it finds characters, directions, fonts and line
// breaks by Unicode's rules, and places glyphs. It links no shaper; each kind of font brings its own.
package typeset
