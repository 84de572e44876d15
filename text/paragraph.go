package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/warren2d/warren/text/internal/typeset"
)

// paragraph is the text between two newlines, and what is known about each of its runes.
type paragraph struct {
	runes      []rune
	traits     []traits
	startsChar []bool // a grapheme starts here; one longer than runes
	level      int8   // 1 if the paragraph runs right to left

	levels   typeset.Levels
	segments segmenter.Segmenter
}

// traits are what must be the same for runes to be shaped together.
type traits struct {
	font   *Font
	script language.Script
	level  int8 // of bidirectional embedding; odd levels run right to left
}

// analyse fills in everything from p.runes.
func (p *paragraph) analyse(s *Style) {
	p.traits = zeroed(p.traits, len(p.runes))
	p.startsChar = zeroed(p.startsChar, len(p.runes)+1)
	p.startsChar[len(p.runes)] = true
	p.findLevels(s.Direction)
	p.findScripts()
	p.findFonts(s)
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (p *paragraph) findLevels(direction Direction) {
	p.levels.Find(p.runes, typeset.Direction(direction))
	p.level = p.levels.Base
	for i, level := range p.levels.Runes {
		p.traits[i].level = level
	}
}

// findScripts gives digits, marks and punctuation the script of the letter before, or else the first.
func (p *paragraph) findScripts() {
	current := language.Common
	for i, r := range p.runes {
		if script := language.LookupScript(r); script.Strong() {
			if current == language.Common {
				for j := range i {
					p.traits[j].script = script
				}
			}
			current = script
		}
		p.traits[i].script = current
	}
}

func (p *paragraph) findFonts(s *Style) {
	p.segments.Init(p.runes)
	for graphemes := p.segments.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		font := s.fontFor(g.Text)
		p.startsChar[g.Offset] = true
		for i := range g.Text {
			p.traits[g.Offset+i].font = font
		}
	}
}

// run is a range of runes with the same traits.
type run struct {
	traits
	start, end int
}

// appendRuns splits the runes from start to end into runs, in the order that they are seen from left to right.
func (p *paragraph) appendRuns(runs []run, start, end int) []run {
	var deepest int8
	for i := start; i < end; i++ {
		if i == start || p.traits[i] != p.traits[i-1] {
			runs = append(runs, run{traits: p.traits[i], start: i})
			deepest = max(deepest, p.traits[i].level)
		}
		runs[len(runs)-1].end = i + 1
	}
	// Rule L2 of the bidirectional algorithm.
	for level := deepest; level > 0; level-- {
		for i := 0; i < len(runs); i++ {
			first := i
			for i < len(runs) && runs[i].level >= level {
				i++
			}
			slices.Reverse(runs[first:i])
		}
	}
	return runs
}

// trimmed returns end, moved back over spaces that may hang past the end of a line.
func (p *paragraph) trimmed(start, end int) int {
	for end > start && p.runes[end-1] != '\u00a0' && unicode.IsSpace(p.runes[end-1]) {
		end--
	}
	return end
}
