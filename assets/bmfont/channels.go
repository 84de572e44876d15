package bmfont

import (
	"image"
	"slices"

	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// BMFont can keep a glyph's coverage in one channel of a page: the grey of an 8-bit image, or any of
// the four of a packed one. Such pages are turned into ordinary ones here, once, so that the text
// batches with everything else.

// content is what a channel holds, by BMFont's numbers.
type content uint8

// glyphAndOutline has the outline in the lower half of its values, and the glyph in the upper.
const glyphAndOutline content = 2

// channel says which channels hold a glyph.
type channel uint8

const (
	inBlue channel = 1 << iota
	inGreen
	inRed
	inAlpha
)

// index returns the channel's place in an RGBA pixel, or -1 unless it is a single one.
func (c channel) index() int { return slices.Index([]channel{inRed, inGreen, inBlue, inAlpha}, c) }

// channels is what a file says about those of its pages.
type channels struct {
	packed, outlined        bool
	red, green, blue, alpha content
}

// hasOutline reports whether the channel at an index holds a glyph with its outline.
func (c channels) hasOutline(index int) bool {
	return c.outlined && [...]content{c.red, c.green, c.blue, c.alpha}[index] == glyphAndOutline
}

// isPacked reports whether glyphs lie over each other in the channels of a page. Not every tool says so.
func (f *file) isPacked() bool {
	var used channel
	for i, c := range f.chars {
		if c.channel.index() >= 0 && !f.Glyphs[i].Rect.Empty() {
			used |= c.channel
		}
	}
	return used != 0 && (f.channels.packed || used.index() < 0)
}

// unpackChannels gives each channel that has glyphs a page of its own.
func (f *file) unpackChannels() error {
	type plane struct{ page, channel int }
	packed := f.Pages
	f.Pages = nil
	pageOf := map[plane]int{}
	for i, c := range f.chars {
		g := &f.Glyphs[i]
		if g.Rect.Empty() {
			g.Page = 0
			continue
		}
		from := plane{g.Page, c.channel.index()}
		if _, made := pageOf[from]; !made {
			page, err := f.pageOfChannel(packed[from.page], from.channel, from.channel >= 0 && f.channels.hasOutline(from.channel))
			if err != nil {
				return err
			}
			pageOf[from] = len(f.Pages)
			f.Pages = append(f.Pages, page)
		}
		g.Page = pageOf[from]
	}
	return nil
}

// pageOfChannel returns white glyphs with the coverage in a channel, and a black outline if that is
// in it too. Channel -1 stands for all four, as for an icon in colour.
func (f *file) pageOfChannel(page *texture.Texture, index int, hasOutline bool) (*texture.Texture, error) {
	if index < 0 {
		return page, nil
	}
	options := page.Source().Options()
	options.Alpha = texture.Premultiply
	if f.Field != bitmap.NoField {
		options.Alpha = texture.Straight
	}
	return f.recolor(page, options, func(p []uint8) {
		value := int(p[index])
		white, alpha := value, value
		if hasOutline {
			white, alpha = max(2*value-255, 0), min(2*value, 255)
		} else if options.Alpha == texture.Straight {
			white = 255
		}
		p[0], p[1], p[2], p[3] = uint8(white), uint8(white), uint8(white), uint8(alpha)
	})
}

// settleCoverage converts the pages of a font that is neither packed nor a distance field.
func (f *file) settleCoverage() (err error) {
	const red, alpha = 0, 3
	hasOutline := f.channels.hasOutline(alpha) // an 8-bit page is described as an alpha channel
	for i, page := range f.Pages {
		look := lookAt(page)
		switch {
		case look.opaque && look.grey && look.mostlyDark:
			f.Pages[i], err = f.pageOfChannel(page, red, hasOutline || f.channels.hasOutline(red))
		case hasOutline && look.grey:
			f.Pages[i], err = f.pageOfChannel(page, alpha, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// look is what holds for all the pixels of a page.
type look struct {
	opaque, grey, black bool
	mostlyDark          bool // around its edge, where packers leave background
}

func lookAt(page *texture.Texture) (l look) {
	if !page.IsWhole() {
		return l
	}
	picture.View(page, func(img *image.RGBA) {
		l = look{opaque: true, grey: true, black: true}
		for at := 0; at < len(img.Pix) && l.grey; at += 4 {
			p := img.Pix[at : at+4]
			l.opaque = l.opaque && p[3] == 255
			l.grey = p[0] == p[1] && p[1] == p[2]
			l.black = l.black && l.grey && p[0] == 0
		}
		size, dark := img.Rect.Size(), 0
		for i := range size.X + size.Y { // the right and bottom edges, which are filled last
			if img.RGBAAt(min(i, size.X-1), size.Y-1-max(i-size.X, 0)).R < 128 {
				dark++
			}
		}
		l.mostlyDark = 2*dark >= size.X+size.Y
	})
	return l
}
