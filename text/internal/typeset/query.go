package typeset

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Bounds returns the box of a character: its advance, and the height of its line.
func (l *Layout) Bounds(i int) geom.Rect {
	c := &l.Chars[i]
	line := &l.Lines[c.Line]
	return geom.R(line.X+c.X, line.Top, c.Width, line.Height)
}

// lineAt returns the characters of the line nearest to y.
func (l *Layout) lineAt(y float32) (line, start, end int) {
	line = sort.Search(len(l.Lines)-1, func(i int) bool { return y < l.Lines[i+1].Top })
	if line > 0 {
		start = int(l.Lines[line-1].End)
	}
	return line, start, int(l.Lines[line].End)
}

// CharAt returns the character whose box holds p.
func (l *Layout) CharAt(p mgl32.Vec2) (index int, ok bool) {
	if len(l.Lines) == 0 {
		return 0, false
	}
	_, start, end := l.lineAt(p[1])
	for i := start; i < end; i++ {
		if box := l.Bounds(i); box.W > 0 && box.Contains(p) {
			return i, true
		}
	}
	return 0, false
}

// CaretAt returns the place between characters that is nearest to p, on p's line.
func (l *Layout) CaretAt(p mgl32.Vec2) int {
	if len(l.Lines) == 0 {
		return 0
	}
	line, start, end := l.lineAt(p[1])
	caret, nearest := start, float32(math.Inf(1))
	for i := start; i < end; i++ {
		box := l.Bounds(i)
		distance := max(box.X-p[0], p[0]-box.Right())
		if box.W == 0 || distance >= nearest {
			continue
		}
		caret, nearest = i, distance
		if inRightHalf := p[0] > box.X+box.W/2; inRightHalf != l.Chars[i].RightToLeft {
			caret++
		}
	}
	if line < len(l.Lines)-1 { // the place after its last character is on the next line
		return min(caret, end-1)
	}
	return caret
}

// Caret returns the place before a character, or after the last, as a rectangle with no width.
func (l *Layout) Caret(i int) geom.Rect {
	if len(l.Lines) == 0 {
		return geom.Rect{}
	}
	if i < len(l.Chars) {
		return l.edge(i, l.Chars[i].RightToLeft)
	}
	last := len(l.Lines) - 1
	if i > 0 && int(l.Chars[i-1].Line) == last {
		return l.edge(i-1, !l.Chars[i-1].RightToLeft)
	}
	return geom.R(l.Lines[last].X, l.Lines[last].Top, 0, l.Lines[last].Height)
}

func (l *Layout) edge(i int, right bool) geom.Rect {
	box := l.Bounds(i)
	if right {
		box.X += box.W
	}
	box.W = 0
	return box
}

// Selection appends the boxes of the characters from start to end, joined where they touch.
func (l *Layout) Selection(rects []geom.Rect, start, end int) []geom.Rect {
	first := len(rects)
	for i := start; i < end; i++ {
		if box := l.Bounds(i); box.W > 0 {
			rects = append(rects, box)
		}
	}
	boxes := rects[first:]
	slices.SortFunc(boxes, func(a, b geom.Rect) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	rects = rects[:first]
	for _, box := range boxes {
		if len(rects) > first {
			last := &rects[len(rects)-1]
			if last.Y == box.Y && box.X-last.Right() < box.H/100 {
				last.W = max(last.W, box.Right()-last.X)
				continue
			}
		}
		rects = append(rects, box)
	}
	return rects
}
