package glsl

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenNumber
	tokenSymbol
	tokenStray // a character that GLSL lacks, which is no fault in a group that #if drops
)

type token struct {
	text       string
	at         position
	kind       tokenKind
	startsLine bool
	spaced     bool // white space comes before it
	expanded   bool // it names a macro within that macro's own expansion, and so stays as it is
}

func (t token) String() string {
	if t.kind == tokenEnd {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// splice is a place where a backslash and a line break were removed.
type splice struct{ offset, removed int }

// joinLines removes each backslash at the end of a line, with its line break.
func joinLines(text string) (string, []splice) {
	if !strings.Contains(text, `\`) {
		return text, nil
	}
	var joined strings.Builder
	var splices []splice
	for i := 0; i < len(text); i++ {
		n := lineBreak(text[i+1:])
		if text[i] != '\\' || n == 0 {
			joined.WriteByte(text[i])
			continue
		}
		splices = append(splices, splice{joined.Len(), n + 1})
		i += n
	}
	return joined.String(), splices
}

// lex splits a file into tokens, of which the last is a tokenEnd.
func (c *compiler) lex(file File) []token {
	if len(file.Text) > MaxSourceBytes {
		fail(&Error{File: file.Name, Line: 1, Column: 1, Message: fmt.Sprintf("the file is over the limit of %d bytes", MaxSourceBytes)})
	}
	base := c.sources.add(file).base
	text, splices := joinLines(file.Text)
	tokens := make([]token, 0, len(text)/2+1)
	next := token{startsLine: true}
	for i := 0; ; {
		for len(splices) > 0 && splices[0].offset <= i {
			base += position(splices[0].removed)
			splices = splices[1:]
		}
		next.at = base + position(i)
		rest := text[i:]
		if rest == "" {
			next.startsLine = true
			return append(tokens, next)
		}
		n := c.blank(rest, next.at)
		if n > 0 {
			next.startsLine = next.startsLine || lineBreak(rest) > 0
			next.spaced = true
			i += n
			continue
		}
		next.kind, next.text = firstToken(rest)
		i += len(next.text)
		tokens = append(tokens, next)
		next = token{}
	}
}

// blank returns the length of the space or comment that text starts with, or 0.
func (c *compiler) blank(text string, at position) int {
	switch {
	case strings.HasPrefix(text, "//"):
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			return len(text)
		}
		return end
	case strings.HasPrefix(text, "/*"):
		end := strings.Index(text[2:], "*/")
		if end < 0 {
			c.failf(at, "this comment has no end")
		}
		return end + 4
	}
	r, size := utf8.DecodeRuneInString(text)
	if unicode.IsSpace(r) { // code that is copied from a page has no-break spaces
		return size
	}
	return 0
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNameByte(b byte) bool {
	return b == '_' || isDigit(b) || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

func firstToken(text string) (tokenKind, string) {
	first := text[0]
	switch {
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(text[1]):
		return tokenNumber, text[:numberLength(text)]
	case isNameByte(first):
		n := 1
		for n < len(text) && isNameByte(text[n]) {
			n++
		}
		return tokenName, text[:n]
	case strings.HasPrefix(text, "<<=") || strings.HasPrefix(text, ">>="):
		return tokenSymbol, text[:3]
	}
	if len(text) > 1 {
		switch text[:2] {
		case "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##":
			return tokenSymbol, text[:2]
		}
	}
	if strings.IndexByte("+-*/%<>=!&|^~?:;,.()[]{}#", text[0]) >= 0 {
		return tokenSymbol, text[:1]
	}
	_, size := utf8.DecodeRuneInString(text)
	return tokenStray, text[:size]
}

// numberLength takes in every letter that follows, so that a bad suffix is reported as one.
func numberLength(text string) int {
	hex := isHex(text)
	n := 1
	for ; n < len(text); n++ {
		signsExponent := !hex && (text[n] == '+' || text[n] == '-') && (text[n-1] == 'e' || text[n-1] == 'E')
		if !isNameByte(text[n]) && text[n] != '.' && !signsExponent {
			break
		}
	}
	return n
}

func isHex(number string) bool {
	return strings.HasPrefix(number, "0x") || strings.HasPrefix(number, "0X")
}
