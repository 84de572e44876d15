package typeset

// extent is the room that text takes above and below its baseline.
type extent struct{ above, below float32 }

func extentOf(face Face, look *Look) extent {
	e := face.Extents()
	return extent{e.Ascent*look.Size + look.StrokeWidth/2, e.Descent*look.Size + look.StrokeWidth/2}
}

func (e extent) max(o extent) extent { return extent{max(e.above, o.above), max(e.below, o.below)} }

func (e extent) height() float32 { return e.above + e.below }

// measure makes room for a character in a face. A fallback font spaces all lines alike, and a span
// with a font, size or stroke of its own only the lines that it is on.
func (t *typesetter) measure(face Face, look *Look, r *row) {
	o := &t.options
	if face == nil {
		face = look.Face
	}
	switch {
	case o.LineHeight > 0:
	case look.Face != o.Face || look.Size != o.Size || look.StrokeWidth != o.StrokeWidth:
		r.extent = r.max(extentOf(face, look))
	case face != o.Face:
		t.strut = t.strut.max(extentOf(face, look))
	}
}

// lineBox returns the room that a line has at least, and the distance between two such lines.
func (t *typesetter) lineBox() (box extent, pitch float32) {
	o := &t.options
	pitch = o.LineHeight
	if pitch == 0 {
		pitch = t.strut.height()
	}
	if o.FromTop {
		above := t.strut.above + o.Leading
		return extent{above, pitch - above}, pitch
	}
	// As in PixiJS, a taller line centres its glyphs, and a shorter one does not cut off the first line.
	pad := max(0, pitch-t.strut.height()) / 2
	return extent{t.strut.above + pad, t.strut.below + pad}, pitch
}

// stack aligns the lines and puts one under another.
func (t *typesetter) stack() {
	l, o := &t.out, &t.options
	box, pitch := t.lineBox()
	overlap := box.height() - pitch
	var width, bottom float32
	for i := range l.Lines {
		line, room := &l.Lines[i], box
		if t.rows[i].height() > 0 {
			room = box.max(t.rows[i].extent)
		}
		line.Top, line.Height = o.Drop+bottom+overlap/2, room.height()-overlap
		line.Baseline = o.Drop + bottom + room.above
		bottom += line.Height
		width = max(width, line.Width)
	}
	l.Metrics = Metrics{
		Width: width + t.inset, Height: bottom + overlap, Lines: len(l.Lines),
		LineHeight: pitch, Baseline: l.Lines[0].Baseline, Truncated: l.Metrics.Truncated,
	}
	if o.WrapWidth > 0 && t.fits(width) { // which allows for rounding
		l.Metrics.Width = min(l.Metrics.Width, o.WrapWidth)
	}
	for i := range l.Lines {
		t.align(&l.Lines[i], &t.rows[i], width)
	}
	if o.Align == Justify {
		t.justify()
	}
}

// align places a line within the width of the longest.
func (t *typesetter) align(line *Line, r *row, width float32) {
	align, slack := t.options.Align, width-line.Width
	line.X = t.inset / 2
	switch {
	case align == Center:
		line.X += slack / 2
	case align == Justify && !r.last && r.spaces > 0:
		r.stretch = slack / float32(r.spaces)
		line.Width = width
	case align == Right, align == Justify && r.rightToLeft:
		line.X += slack
	}
}

// justify moves each character by what the spaces to its left have gained.
func (t *typesetter) justify() {
	l := &t.out
	for i := range l.Glyphs {
		g := &l.Glyphs[i]
		g.X += t.rows[l.Chars[g.Char].Line].stretch * float32(t.gaps[g.Char].before)
	}
	for i := range l.Chars {
		c := &l.Chars[i]
		stretch := t.rows[c.Line].stretch
		c.X += stretch * float32(t.gaps[i].before)
		if t.gaps[i].space {
			c.Width += stretch
		}
	}
}

// gap is what Justify needs to know of a character.
type gap struct {
	before int32 // the spaces to its left on its line
	space  bool
}
