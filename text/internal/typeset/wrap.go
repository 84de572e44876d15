package typeset

import (
	"slices"

	"github.com/go-text/typesetting/language"
)

// go-text's segmenter says where lines may break, and this file chooses among those places. Its own
// wrapper is in package shaping, which would link the shaper into games that have only bitmap text.

// addParagraph breaks the paragraph in hand into lines. more says whether any text follows it.
func (t *typesetter) addParagraph(more bool) {
	count := len(t.chars)
	width := t.shapeLine(0, t.shownEnd(0, count))
	cutOff := more && t.onLastLine()
	if t.fits(width) && !cutOff {
		t.addLine(0, count, width)
		return
	}
	t.keepAdvances()
	t.findBreaks()
	for start := 0; ; {
		end, width := t.breakLine(start)
		if t.onLastLine() && (more || t.trimmed(end, count) > end || !t.fits(width)) {
			t.truncate(start, end)
			return
		}
		t.addLine(start, end, width)
		if end == count || t.full() {
			return
		}
		start = end
	}
}

func (t *typesetter) onLastLine() bool { return len(t.out.Lines)+1 == t.options.MaxLines }

func (t *typesetter) full() bool {
	return t.options.MaxLines > 0 && len(t.out.Lines) >= t.options.MaxLines
}

// fits allows for rounding, so that a text fits in its own width after a little arithmetic on that.
func (t *typesetter) fits(width float32) bool {
	const rounding = 1 + 1e-5
	return t.options.WrapWidth == 0 || width+t.inset <= t.options.WrapWidth*rounding
}

// shownEnd returns the end of the characters of a line that count in its width.
func (t *typesetter) shownEnd(start, end int) int {
	if t.options.KeepSpaces {
		return end
	}
	return t.trimmed(start, end)
}

// keepAdvances notes the advances of the line in hand, which is the whole paragraph.
func (t *typesetter) keepAdvances() {
	for _, c := range t.clusters {
		for i := c.start; i < c.end; i++ {
			t.chars[i].advance = (c.advance + c.spacing) / float32(c.end-c.start)
		}
	}
}

func (t *typesetter) findBreaks() {
	t.segment()
	i := 0
	for words := t.segments.LineIterator(); words.Next(); {
		start := words.Line().Offset
		for t.runeAt(i) < start {
			i++
		}
		if i < len(t.chars) && t.runeAt(i) == start {
			t.chars[i].breaks = true
		}
	}
}

// breakLine finds the end of the line that begins at start, and makes it the line in hand. Whether
// a line fits is decided by shaping it, as a break loses kerning and ligatures and may gain a hyphen.
func (t *typesetter) breakLine(start int) (end int, width float32) {
	first := start // after the indent
	for first < len(t.chars) && t.chars[first].class >= space {
		first++
	}
	reach := t.reach(start)
	if end, width, ok := t.lastFit(start, first, reach, t.breaksBetweenWords); ok {
		return end, width
	}
	if end, width, ok := t.lastFit(start, first, reach, t.breaksInWord); ok {
		return end, width
	}
	end = min(first+1, len(t.chars))
	for !t.breaksBetweenWords(end) && !t.breaksInWord(end) {
		end++
	}
	if start < first && first < end && t.fits(t.shapeBroken(first, end)) {
		end = first // only the indent is in the way
	}
	return end, t.shapeBroken(start, end)
}

// reach returns an end beyond which no line from start can fit, by the advances in the paragraph.
func (t *typesetter) reach(start int) int {
	var pen float32
	for i := start; i < len(t.chars); i++ {
		c := &t.chars[i]
		if c.class == tab {
			pen = t.nextTab(pen)
		} else {
			pen += c.advance
		}
		if c.class < space && !t.fits(pen-t.options.LetterSpacing-c.size) {
			return i
		}
	}
	return len(t.chars)
}

// lastFit returns the last break after first, and no later than reach, at which the line fits.
func (t *typesetter) lastFit(start, first, reach int, breaks func(int) bool) (end int, width float32, ok bool) {
	tries := 32 // only breaks with no width between them could use these up
	for end = reach; end > first && tries > 0; end-- {
		if !breaks(end) {
			continue
		}
		width = t.shapeBroken(start, end)
		if t.fits(width) {
			return end, width, true
		}
		tries--
	}
	return 0, 0, false
}

func (t *typesetter) breaksBetweenWords(i int) bool { return i == len(t.chars) || t.chars[i].breaks }

// breaksInWord reports whether a word that is wider than a line may break before a character.
func (t *typesetter) breaksInWord(i int) bool {
	if i == len(t.chars) || t.chars[i].class >= hyphen {
		return false
	}
	return t.options.BreakWords || breaksBetweenClusters(t.runes[t.runeAt(i)-1], t.runes[t.runeAt(i)])
}

// breaksBetweenClusters is for scripts with no spaces between words, which only a dictionary could
// find. It keeps a vowel that is written before or after its consonant with it.
func breaksBetweenClusters(before, after rune) bool {
	const (
		leading   = "เแโใไເແໂໃໄ"
		following = "ะาำๅๆฯະາຳໆຯါား"
	)
	switch language.LookupScript(after) {
	case language.Thai, language.Lao, language.Khmer, language.Myanmar, language.Tai_Le, language.New_Tai_Lue, language.Tai_Tham, language.Tai_Viet:
		return !slices.Contains([]rune(leading), before) && !slices.Contains([]rune(following), after)
	}
	return false
}

// shapeBroken shapes a line that ends at a break, where a soft hyphen shows.
func (t *typesetter) shapeBroken(start, end int) float32 {
	if end == start || end == len(t.chars) || t.chars[end-1].class != hyphen {
		return t.shapeLine(start, t.shownEnd(start, end))
	}
	c := &t.chars[end-1]
	soft := *c
	t.runes[c.start], c.class = '-', letter
	c.face = t.choose(t.runes[c.start:][:1], c.face)
	width := t.shapeLine(start, end)
	t.runes[c.start], *c = softHyphen, soft
	return width
}

// truncate adds the last line, with as much of start to end as fits beside an ellipsis.
func (t *typesetter) truncate(start, end int) {
	t.out.Metrics.Truncated = true
	end = min(end, t.reach(start))
	for {
		for end > start && t.chars[end-1].class >= fixedSpace {
			end--
		}
		t.putEllipsis(end)
		width := t.shapeLine(start, len(t.chars))
		if t.fits(width) || end == start {
			t.addLine(start, len(t.chars), width)
			return
		}
		end--
	}
}

// putEllipsis replaces the characters from end on. It looks like the text before it.
func (t *typesetter) putEllipsis(end int) {
	c := char{start: int32(t.runeAt(end)), offset: t.offsets[len(t.offsets)-1]}
	c.span, c.script = t.spanAt(c.offset), language.Common
	if end < len(t.chars) {
		c.offset, c.span = t.chars[end].offset, t.chars[end].span
	}
	if end > 0 {
		c.span, c.script = t.chars[end-1].span, t.chars[end-1].script
	}
	look := t.look(c.span)
	c.size, c.level = look.Size, t.levels.base
	t.chars, t.runes, t.marks = t.chars[:end], t.runes[:c.start], t.marks[:c.start]

	ellipsis := t.options.Ellipsis
	if ellipsis == "" {
		ellipsis = "…"
		t.runes = append(t.runes, '…')
		if _, match := t.options.faceFor(t.runes[c.start:], look.Face); match == Missing {
			ellipsis = "..."
		}
		t.runes = t.runes[:c.start]
	}
	for _, r := range ellipsis {
		t.runes = append(t.runes, r)
		t.marks = append(t.marks, StartsChar)
		c.face = t.choose(t.runes[c.start:], look.Face)
		t.chars = append(t.chars, c)
		c.start++
	}
}
