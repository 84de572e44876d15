package typeset

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// Direction is the base direction of a paragraph, which orders its runs of either direction.
type Direction uint8

// The directions. Auto takes each paragraph's from its first letter.
const (
	Auto Direction = iota
	LeftToRight
	RightToLeft
)

// maxDepth is the deepest embedding of the Unicode Bidirectional Algorithm (UAX #9).
const maxDepth = 125

// levels finds the embedding level of each rune of a paragraph. Odd levels run right to left.
//
// go-text resolves the direction of each rune, but reports neighbours of one direction as one run
// whatever their levels, which would misplace a number between Hebrew and English. The level
// follows from the direction, the explicit embedding, and whether the rune is part of a number.
type levels struct {
	base  int8   // of the paragraph
	runes []int8 // valid until the next find

	resolver bidi.Paragraph
	classes  []classes.Class
	stack    []embedding
	numbers  []classes.Class // EN or AN for the runes of numbers that rise above their embedding
}

type embedding struct {
	level             int8
	isolate, override bool
	strong            classes.Class // the last L, R or AL in it
}

// find resolves a paragraph, which must hold no paragraph separator.
func (l *levels) find(text []rune, direction Direction) {
	const firstRightToLeft = '\u0590'
	l.base = 0
	l.runes = zeroed(l.runes, len(text))
	if direction != RightToLeft && !slices.ContainsFunc(text, func(r rune) bool { return r >= firstRightToLeft }) {
		return
	}
	l.classes = l.classes[:0]
	for _, r := range text {
		properties, _ := classes.LookupRune(r)
		l.classes = append(l.classes, properties.Class())
	}
	base := bidi.LeftToRight
	if direction == RightToLeft || direction == Auto && startsRightToLeft(l.classes, false) {
		l.base, base = 1, bidi.RightToLeft
	}
	l.embed()
	l.extendNumbers()
	runs := l.resolver.Segment(text, base)
	for n := range runs.NumRuns() {
		run := runs.Run(n)
		for i := run.Start; i < run.End; i++ {
			l.resolve(i, int8(run.Level%2))
		}
	}
}

// resolve raises a rune from its embedding to its level, by rules I1 and I2.
func (l *levels) resolve(i int, parity int8) {
	switch {
	case l.classes[i] == classes.S:
		l.runes[i] = l.base
	case l.classes[i] == classes.BN && i > 0 && l.runes[i-1]%2 == parity:
		l.runes[i] = l.runes[i-1]
	case l.runes[i]%2 != parity:
		l.runes[i]++
	case parity == 0 && l.numbers[i] != classes.L:
		l.runes[i] += 2
	}
}

// startsRightToLeft looks at the first letter outside isolates, by rules P2 and P3.
func startsRightToLeft(text []classes.Class, inIsolate bool) bool {
	depth := 0
	for _, class := range text {
		switch {
		case class == classes.LRI || class == classes.RLI || class == classes.FSI:
			depth++
		case class == classes.PDI && depth > 0:
			depth--
		case class == classes.PDI && inIsolate:
			return false
		case depth == 0 && isStrong(class):
			return class != classes.L
		}
	}
	return false
}

func isStrong(class classes.Class) bool {
	return class == classes.L || class == classes.R || class == classes.AL
}

// strongOf returns the class of the letters that run in a level's direction.
func strongOf(level int8) classes.Class {
	if level%2 == 1 {
		return classes.R
	}
	return classes.L
}

// embed sets each rune to its explicit level, by rules X1 to X8, and marks digits by W2 and W7.
func (l *levels) embed() {
	l.numbers = zeroed(l.numbers, len(l.classes))
	l.stack = append(l.stack[:0], embedding{level: l.base, strong: strongOf(l.base)})
	for i, class := range l.classes {
		l.closeEmbedding(class)
		top := &l.stack[len(l.stack)-1]
		l.runes[i] = top.level
		switch class {
		case classes.LRE, classes.RLE, classes.LRO, classes.RLO:
			l.classes[i] = classes.BN
			l.openEmbedding(class == classes.RLE || class == classes.RLO, embedding{override: class == classes.LRO || class == classes.RLO})
		case classes.PDF:
			l.classes[i] = classes.BN
		case classes.LRI, classes.RLI:
			l.openEmbedding(class == classes.RLI, embedding{isolate: true})
		case classes.FSI:
			l.openEmbedding(len(l.stack) < maxDepth && startsRightToLeft(l.classes[i+1:], true), embedding{isolate: true})
		case classes.L, classes.R, classes.AL:
			top.strong = class
		case classes.AN, classes.EN:
			l.numbers[i] = top.number(class)
		}
	}
}

// number returns what a digit counts as: L where it reads as a letter would.
func (e *embedding) number(class classes.Class) classes.Class {
	switch {
	case e.override:
		return classes.L
	case class == classes.AN || e.strong == classes.AL:
		return classes.AN
	case e.strong == classes.R:
		return classes.EN
	}
	return classes.L
}

func (l *levels) openEmbedding(rightToLeft bool, e embedding) {
	outer := l.stack[len(l.stack)-1].level
	e.level = (outer + 2) &^ 1
	if rightToLeft {
		e.level = (outer + 1) | 1
	}
	if outer >= maxDepth-1 {
		e.level = outer
	}
	e.strong = strongOf(e.level)
	l.stack = append(l.stack, e)
}

func (l *levels) closeEmbedding(class classes.Class) {
	top := len(l.stack) - 1
	switch {
	case class == classes.PDF && top > 0 && !l.stack[top].isolate:
		l.stack[top-1].strong = strongOf(l.stack[top].level)
		l.stack = l.stack[:top]
	case class == classes.PDI:
		for i := top; i > max(0, top-maxDepth); i-- {
			if l.stack[i].isolate {
				l.stack = l.stack[:i]
				return
			}
		}
	}
}

// extendNumbers adds marks, separators and signs such as % to their numbers, by W1, W4 and W5.
func (l *levels) extendNumbers() {
	numbers := l.numbers
	for i := 1; i < len(numbers); i++ {
		before := numbers[i-1]
		if l.runes[i] != l.runes[i-1] {
			continue
		}
		between := i+1 < len(numbers) && numbers[i+1] == before && l.classes[i-1] != classes.ET
		switch class := l.classes[i]; {
		case class == classes.NSM || class == classes.BN,
			class == classes.CS && between,
			class == classes.ES && between && before == classes.EN,
			class == classes.ET && before == classes.EN:
			numbers[i] = before
		}
	}
	for i := len(numbers) - 2; i >= 0; i-- {
		if l.classes[i] == classes.ET && numbers[i+1] == classes.EN && l.runes[i] == l.runes[i+1] {
			numbers[i] = classes.EN
		}
	}
}

// zeroed returns n zero values, in the memory of s if there is room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
