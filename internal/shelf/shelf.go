// Package shelf packs rectangles into pages, in rows of about one height. Space that is given back
// is merged and used again.
package shelf

import (
	"image"
	"slices"
)

// Packer shares out the space of pages of one size. Set its two fields before the first Take.
type Packer struct {
	Size     image.Point // of a page
	MaxPages int         // may be raised at any time

	pages    []gaps // the free rows of each
	byHeight map[int][]*shelf
}

// Spot is a rectangle that was taken. The zero Spot is none.
type Spot struct {
	shelf    *shelf
	x, width int
}

// shelf is a row of a page.
type shelf struct {
	page, y, height int
	free            gaps
}

// Page returns the spot's page, counted from 0.
func (s Spot) Page() int { return s.shelf.page }

// At returns the spot's top left corner.
func (s Spot) At() image.Point { return image.Pt(s.x, s.shelf.y) }

// Area returns the pixels that the spot keeps from others, which include the rest of its shelf's height.
func (s Spot) Area() int { return s.width * s.shelf.height }

// Pages returns the number of pages up to the last that is in use.
func (p *Packer) Pages() int { return len(p.pages) }

// Empty reports whether a page has no spot taken.
func (p *Packer) Empty(page int) bool { return page >= len(p.pages) || p.pages[page].spans(p.Size.Y) }

// Take finds room for a rectangle that is not empty. A new shelf goes on the first page that has room.
func (p *Packer) Take(size image.Point) (Spot, bool) {
	if size.X > p.Size.X || size.Y > p.Size.Y {
		return Spot{}, false
	}
	height := min(shelfHeight(size.Y), p.Size.Y)
	for _, row := range slices.Backward(p.byHeight[height]) {
		if x, ok := row.free.take(size.X); ok {
			return Spot{row, x, size.X}, true
		}
	}
	row := p.addShelf(height)
	if row == nil {
		return Spot{}, false
	}
	x, _ := row.free.take(size.X)
	return Spot{row, x, size.X}, true
}

// shelfHeight rounds a height up by 3 pixels or a quarter at most, so that pictures of similar heights share shelves.
func shelfHeight(height int) int {
	step := 4
	for step*8 < height {
		step *= 2
	}
	return (height + step - 1) / step * step
}

func (p *Packer) addShelf(height int) *shelf {
	for page := range p.MaxPages {
		if page == len(p.pages) {
			p.pages = append(p.pages, gaps{{0, p.Size.Y}})
		}
		if y, ok := p.pages[page].take(height); ok {
			if p.byHeight == nil {
				p.byHeight = map[int][]*shelf{}
			}
			row := &shelf{page, y, height, gaps{{0, p.Size.X}}}
			p.byHeight[height] = append(p.byHeight[height], row)
			return row
		}
	}
	return nil
}

// Give undoes Take.
func (p *Packer) Give(spot Spot) {
	row := spot.shelf
	row.free.give(spot.x, spot.width)
	if !row.free.spans(p.Size.X) {
		return
	}
	p.byHeight[row.height] = slices.DeleteFunc(p.byHeight[row.height], func(other *shelf) bool { return other == row })
	p.pages[row.page].give(row.y, row.height)
	for len(p.pages) > 0 && p.Empty(len(p.pages)-1) {
		p.pages = p.pages[:len(p.pages)-1]
	}
}

// gaps is the free stretches of a line, in order. No two touch.
type gaps []gap

type gap struct{ first, end int }

// spans reports whether all of a line of that length is free.
func (g gaps) spans(length int) bool { return len(g) == 1 && g[0] == gap{0, length} }

func (g *gaps) take(length int) (first int, ok bool) {
	for i, free := range *g {
		room := free.end - free.first
		switch {
		case room == length:
			*g = slices.Delete(*g, i, i+1)
			return free.first, true
		case room > length:
			(*g)[i].first += length
			return free.first, true
		}
	}
	return 0, false
}

func (g *gaps) give(first, length int) {
	i := 0
	for i < len(*g) && (*g)[i].first < first {
		i++
	}
	list := slices.Insert(*g, i, gap{first, first + length})
	for j := min(i+1, len(list)-1); j >= max(i, 1); j-- {
		if list[j-1].end == list[j].first {
			list[j-1].end = list[j].end
			list = slices.Delete(list, j, j+1)
		}
	}
	*g = list
}
