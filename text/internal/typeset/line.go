package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/language"
)

// cluster is the glyphs that show one character, or several that shaping has merged.
type cluster struct {
	start, end  int32 // characters of the paragraph
	first, last int32 // of typesetter.shaped; last is one past it
	face        Face
	x, advance  float32
	spacing     float32 // to its right
	spaces      int32   // to its left
}

// row is what stacking needs to know of a line.
type row struct {
	extent      // of the spans that differ from the style
	spaces      int32
	stretch     float32 // what Justify adds to each space
	hanging     float32 // the width of the characters past its end
	last        bool    // of its paragraph
	rightToLeft bool
}

// shapeLine makes the characters from start to end the line in hand, and returns its width.
func (t *typesetter) shapeLine(start, end int) float32 {
	t.shaped, t.clusters = t.shaped[:0], t.clusters[:0]
	var pen float32 // from the side where the paragraph starts, which is what tabs count from
	for i := start; i < end; {
		c := &t.chars[i]
		added, next := len(t.clusters), i+1
		switch c.class {
		case tab:
			t.clusters = append(t.clusters, cluster{start: int32(i), end: int32(next), advance: t.nextTab(pen) - pen})
		case icon:
			width := iconWidth(t.look(c.span))
			t.clusters = append(t.clusters, cluster{start: int32(i), end: int32(next), advance: width, spacing: t.options.LetterSpacing})
		default:
			for next < end && t.chars[next].traits == c.traits && t.chars[next].class != tab && t.chars[next].class != icon {
				next++
			}
			t.shapeRun(i, next)
		}
		for j := added; j < len(t.clusters); j++ {
			pen += t.clusters[j].advance + t.clusters[j].spacing
		}
		i = next
	}
	t.reorder()
	return t.placeClusters()
}

// nextTab returns the first tab stop after pen.
func (t *typesetter) nextTab(pen float32) float32 {
	const spaces = 8
	step := t.options.TabWidth
	if step == 0 {
		step = spaces * (t.options.Face.Extents().Space*t.options.Size + t.options.LetterSpacing)
	}
	if !(step > 0) {
		return pen
	}
	return step * float32(math.Floor(float64(pen/step)+1e-4)+1)
}

func (t *typesetter) shapeRun(start, end int) {
	c := &t.chars[start]
	spacing := t.options.LetterSpacing
	if joins(c.script) {
		spacing = 0
	}
	run := &t.run
	run.Text, run.Marks, run.Start, run.End = t.runes, t.marks, t.runeAt(start), t.runeAt(end)
	run.Size, run.Script, run.RightToLeft, run.Spaced = c.size, c.script, c.level%2 == 1, spacing != 0
	first := len(t.shaped)
	t.shaped = c.face.Shape(t.shaped, run)
	if run.RightToLeft {
		slices.Reverse(t.shaped[first:])
	}

	// The glyphs are now in the order of reading. A cluster reaches to where the next one starts.
	for i := start; i < end; {
		next := cluster{start: int32(i), first: int32(first), face: c.face}
		for first < len(t.shaped) && int(t.shaped[first].Rune) < t.runeAt(i+1) {
			next.advance += t.shaped[first].Advance
			first++
		}
		if class := t.chars[i].class; class != hyphen && class != invisible {
			next.spacing = spacing
		}
		i++
		for i < end && (first == len(t.shaped) || int(t.shaped[first].Rune) >= t.runeAt(i+1)) {
			i++
		}
		next.end, next.last = int32(i), int32(first)
		t.clusters = append(t.clusters, next)
	}
}

func joins(script language.Script) bool {
	switch script {
	case language.Arabic, language.Syriac, language.Nko, language.Mandaic, language.Mongolian, language.Adlam:
		return true
	}
	return false
}

// reorder finds the order of the clusters on screen, by rule L2 of the bidirectional algorithm.
func (t *typesetter) reorder() {
	levelOf := func(cluster int32) int8 { return t.chars[t.clusters[cluster].start].level }
	t.order = t.order[:0]
	var deepest int8
	for i := range int32(len(t.clusters)) {
		t.order = append(t.order, i)
		deepest = max(deepest, levelOf(i))
	}
	for level := deepest; level > 0; level-- {
		for i := 0; i < len(t.order); i++ {
			first := i
			for i < len(t.order) && levelOf(t.order[i]) >= level {
				i++
			}
			slices.Reverse(t.order[first:i])
		}
	}
}

// placeClusters sets their x, and returns the width. Letter spacing lies only between them.
func (t *typesetter) placeClusters() float32 {
	var pen, spacing float32
	var spaces int32
	for _, i := range t.order {
		c := &t.clusters[i]
		c.x, c.spaces = pen, spaces
		pen += c.advance + c.spacing
		switch t.chars[c.start].class {
		case hyphen, invisible:
			if c.advance == 0 {
				continue
			}
		case space, fixedSpace:
			spaces++
		}
		spacing = c.spacing
	}
	return max(pen-spacing, 0)
}

// addLine adds the line in hand to the layout, and after it the characters up to end that hang.
func (t *typesetter) addLine(start, end int, width float32) {
	r := row{last: end == len(t.chars), rightToLeft: t.levels.base == 1}
	shown := start
	for i := range t.clusters {
		c := &t.clusters[i]
		t.addCluster(c, &r)
		shown = int(c.end)
	}
	t.rows = append(t.rows, r)
	t.out.Lines = append(t.out.Lines, Line{End: int32(len(t.out.Chars)), Width: width})
	for i := shown; i < end; i++ {
		c := &t.chars[i]
		var advance float32
		if c.class != invisible {
			advance = c.face.Extents().Space * c.size
		}
		t.hang(Char{Offset: c.offset, Span: c.span, Width: advance})
	}
}

func (t *typesetter) addCluster(c *cluster, r *row) {
	lead := &t.chars[c.start]
	look, index, rightToLeft := t.look(lead.span), int32(len(t.out.Chars)), lead.level%2 == 1
	switch lead.class {
	case icon:
		e := look.Face.Extents()
		top := -look.Size * e.Ascent / (e.Ascent + e.Descent)
		t.out.Glyphs = append(t.out.Glyphs, Glyph{Char: index, X: c.x, Y: top, Kind: Icon})
	case space, fixedSpace:
		r.spaces++
	}
	if lead.class == letter || c.end > c.start+1 || lead.class == hyphen && c.advance != 0 {
		t.addGlyphs(c, index, rightToLeft)
	}
	t.measure(c.face, look, r)

	// The characters of a ligature share its width evenly.
	count := c.end - c.start
	width := (c.advance + c.spacing) / float32(count)
	for i := range count {
		source, place := &t.chars[c.start+i], i
		if rightToLeft {
			place = count - 1 - i
		}
		char := Char{Offset: source.offset, Span: source.span, Line: int32(len(t.out.Lines)), X: c.x + width*float32(place), Width: width, RightToLeft: rightToLeft}
		t.out.Chars = append(t.out.Chars, char)
		t.gaps = append(t.gaps, gap{c.spaces, i == 0 && (lead.class == space || lead.class == fixedSpace)})
		if look := t.look(source.span); look.Underline && width > 0 {
			top := look.Face.Extents().UnderlineTop * look.Size
			t.out.Glyphs = append(t.out.Glyphs, Glyph{Face: look.Face, Char: index + i, X: char.X, Y: top, Kind: Underline})
		}
	}
}

func (t *typesetter) addGlyphs(c *cluster, char int32, rightToLeft bool) {
	var pen float32
	for _, s := range t.shaped[c.first:c.last] {
		x := pen
		pen += s.Advance
		if rightToLeft {
			x = c.advance - pen
		}
		t.out.Glyphs = append(t.out.Glyphs, Glyph{Face: c.face, ID: s.ID, Char: char, X: c.x + x + s.X, Y: s.Y})
	}
}

// addNewline adds the character that ends a paragraph.
func (t *typesetter) addNewline(offset int) {
	t.hang(Char{Offset: int32(offset), Span: t.spanAt(int32(offset))})
}

// hang adds a character past the end of the last line, as far as the wrap width has room for it.
func (t *typesetter) hang(c Char) {
	n := len(t.out.Lines) - 1
	line, r := &t.out.Lines[n], &t.rows[n]
	if limit := t.options.WrapWidth; limit > 0 {
		c.Width = max(0, min(c.Width, limit-t.inset-line.Width-r.hanging))
	}
	c.Line, c.RightToLeft = int32(n), r.rightToLeft
	spaces := r.spaces
	c.X = line.Width + r.hanging
	r.hanging += c.Width
	if r.rightToLeft {
		c.X, spaces = -r.hanging, 0
	}
	t.out.Chars = append(t.out.Chars, c)
	t.gaps = append(t.gaps, gap{before: spaces})
	line.End++
}
