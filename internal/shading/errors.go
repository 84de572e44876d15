package shading

import (
	"strconv"
	"strings"

	"github.com/warren2d/warren/adaptor"
)

// Error is a compiler's complaint, placed in the user's own file.
type Error struct {
	File   string
	Line   int    // from 1; 0 if a driver points at no line of the user's
	Column int    // from 1, in characters; 0 if it is not known
	Log    string // the compiler's words
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Column > 0 {
		place += ":" + strconv.Itoa(e.Column)
	}
	return place + ": " + e.Log
}

// Explain turns a driver's log from compiling a variant into an Error.
func (p *Program) Explain(d adaptor.Dialect, log string) *Error {
	log = strings.TrimSpace(log)
	if p == nil || d != adaptor.WGSL || p.code.WrittenLines == 0 {
		// The source has passed Warren's compiler, so no line of it is known to be at fault.
		return &Error{File: p.Name() + ".glsl", Log: "its translation was refused: " + log}
	}
	e := &Error{File: p.Name() + ".wgsl", Log: log}
	pieces := strings.Split(log, ":") // every compiler writes ":line:column"
	for i := 1; i+1 < len(pieces); i++ {
		line, err := strconv.Atoi(pieces[i])
		next := pieces[i+1]
		column, _ := strconv.Atoi(next[:len(next)-len(strings.TrimLeft(next, "0123456789"))]) // 0 if there is none
		if err == nil && column > 0 && line >= 1 && line <= p.code.WrittenLines {
			e.Line, e.Column = line, column
			break
		}
	}
	return e
}
