package aseprite

import (
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/packed"
	"github.com/warren2d/warren/geom"
)

const (
	pageSide = 4096 // which every device can hold; a larger frame has a page to itself
	gap      = 1    // between frames, so that filtering does not mix them
)

// readSheet describes a file as Aseprite's own export would. No frame is drawn until its page is.
func readSheet(name string, data []byte, layers []string) (*packed.File, error) {
	p, err := newPainter(data, layers)
	if err != nil {
		return nil, err
	}
	sheet := &packed.File{Document: doc.NewBinary(name)}
	at := sheet.Root()
	columns, rows := max(pageSide/(p.size.X+gap), 1), max(pageSide/(p.size.Y+gap), 1)
	for first := 0; first < len(p.frames); first += columns * rows {
		count := min(len(p.frames)-first, columns*rows)
		// The page is about square, which leaves the least of its last row empty.
		across := int(math.Ceil(math.Sqrt(float64(count) * float64(p.size.Y) / float64(p.size.X))))
		across = min(max(across, (count+rows-1)/rows), columns, count)
		p.addPage(sheet, data, first, count, across)
	}
	for _, t := range p.tags {
		sheet.Tags = append(sheet.Tags, packed.Tag{At: at, Name: t.Name, Data: t.Data.Text, From: t.From, To: t.To, Direction: t.direction, Repeat: t.repeat})
	}
	for _, s := range p.slices {
		for i := range s.keys {
			s.keys[i].At = at
		}
		sheet.Slices = append(sheet.Slices, packed.Slice{Name: s.Name, Data: s.Data.Text, Keys: s.keys})
	}
	return sheet, nil
}

func (p *painter) addPage(sheet *packed.File, data []byte, first, count, across int) {
	corner := func(i int) image.Point { return image.Pt(i%across*(p.size.X+gap), i/across*(p.size.Y+gap)) }
	size := image.Pt(corner(across-1).X, corner(count-1).Y).Add(p.size)
	page := &packed.Page{At: sheet.Root()}
	paint := func(p *painter) (image.Image, error) {
		img := image.NewNRGBA(image.Rectangle{Max: size})
		for i := range count {
			start := img.PixOffset(corner(i).X, corner(i).Y)
			canvas := &image.NRGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: image.Rectangle{Max: p.size}}
			if err := p.paint(canvas, first+i); err != nil {
				return nil, err
			}
		}
		return img, nil
	}
	page.Paint = func() (image.Image, error) { return paint(p) }
	page.PaintLayer = func(name string) (image.Image, error) {
		i := slices.IndexFunc(p.layers, func(l *layer) bool { return strings.EqualFold(l.Name, name) })
		if i < 0 {
			return nil, nil
		}
		alone, err := newPainter(data, []string{p.layers[i].Name})
		if err != nil {
			return nil, err
		}
		return paint(alone)
	}
	sheet.Pages = append(sheet.Pages, page)
	for i := range count {
		r := packed.Region{At: page.At, Page: page, Name: p.frameName(sheet.Name, first+i), Duration: p.frames[first+i].duration}
		r.Rect = geom.R(float32(corner(i).X), float32(corner(i).Y), float32(p.size.X), float32(p.size.Y))
		sheet.Regions = append(sheet.Regions, r)
	}
}

// frameName is like "hero 3.aseprite", or the name of the file if there is only one frame.
func (f *file) frameName(file string, index int) string {
	base, ext := path.Base(file), path.Ext(file)
	if len(f.frames) == 1 {
		return base
	}
	return fmt.Sprintf("%s %d%s", strings.TrimSuffix(base, ext), index, ext)
}
