package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"time"

	"github.com/warren2d/warren/assets/internal/picture"
)

// painter draws the frames of a file. Cels are unpacked a row at a time, so it needs little memory
// beside the canvas.
type painter struct {
	*file
	shown []bool

	palette *palette
	source  bytes.Reader
	zlib    io.ReadCloser
	row     []byte
	groups  []*image.NRGBA // canvases that are not in use
}

func newPainter(data []byte, layers []string) (*painter, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	shown, err := f.shownLayers(layers)
	if err != nil {
		return nil, err
	}
	return &painter{file: f, shown: shown}, f.admit(shown)
}

func decodeFrames(data []byte, h picture.Header, yield func(image.Image, time.Duration) bool) error {
	p, err := newPainter(data, nil)
	if err != nil {
		return err
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: h.Size})
	for i, frame := range p.frames {
		clear(canvas.Pix)
		if err := p.paint(canvas, i); err != nil {
			return err
		}
		if !yield(canvas, frame.duration) {
			break
		}
	}
	return nil
}

// paint draws a frame on a transparent canvas of the sprite's size, with its corner at zero.
func (p *painter) paint(canvas *image.NRGBA, index int) error {
	p.palette = p.frames[index].palette
	if err := p.paintSteps(canvas, p.plan(index, p.shown)); err != nil {
		return fmt.Errorf("frame %d: %w", index+1, err)
	}
	return nil
}

func (p *painter) paintSteps(canvas *image.NRGBA, steps []step) error {
	for _, s := range steps {
		if s.cel == nil {
			if err := p.paintGroup(canvas, s); err != nil {
				return err
			}
		} else if err := p.paintCel(canvas, s.cel); err != nil {
			return fmt.Errorf("the pixels of layer %q: %w", s.layer.Name, err)
		}
	}
	return nil
}

// brush returns how the pixels of a layer go on a canvas.
func (p *painter) brush(canvas *image.NRGBA, l *layer, opacity uint8) brush {
	b := brush{canvas: canvas, mode: l.mode, opacity: multiply(int(l.opacity), int(opacity))}
	if p.pixelSize == 2 {
		b.mode = b.mode.inGrey()
	}
	return b
}

type brush struct {
	canvas  *image.NRGBA
	mode    blendMode
	opacity int
}

func (b brush) put(x, y int, c color.NRGBA) {
	if c.A != 0 {
		b.canvas.SetNRGBA(x, y, b.mode.blend(b.canvas.NRGBAAt(x, y), c, b.opacity))
	}
}

func (p *painter) paintGroup(canvas *image.NRGBA, s step) error {
	if len(p.groups) == 0 {
		p.groups = append(p.groups, image.NewNRGBA(canvas.Rect))
	}
	apart := p.groups[len(p.groups)-1]
	p.groups = p.groups[:len(p.groups)-1]
	clear(apart.Pix)
	err := p.paintSteps(apart, s.inner)
	b := p.brush(canvas, s.layer, 255)
	for y := range p.size.Y {
		for x := range p.size.X {
			b.put(x, y, apart.NRGBAAt(x, y))
		}
	}
	p.groups = append(p.groups, apart)
	return err
}

// color returns the pixel that stands first in stored.
func (p *painter) color(stored []byte, l *layer) color.NRGBA {
	switch {
	case p.pixelSize == 4:
		return color.NRGBA{stored[0], stored[1], stored[2], stored[3]}
	case p.pixelSize == 2:
		return color.NRGBA{stored[0], stored[0], stored[0], stored[1]}
	case stored[0] == p.transparent && !l.background:
		return color.NRGBA{}
	}
	return p.palette[stored[0]]
}

func (p *painter) paintCel(canvas *image.NRGBA, c *cel) error {
	seen := c.bounds().Intersect(canvas.Rect)
	if seen.Empty() {
		return nil
	}
	b := p.brush(canvas, c.layer, c.opacity)
	if c.content.tiles != nil {
		return p.paintTiles(b, c)
	}
	return p.eachRow(c.content, p.pixelSize, func(y int, row []byte) {
		y += c.at.Y
		if y < seen.Min.Y || y >= seen.Max.Y {
			return
		}
		for x := seen.Min.X; x < seen.Max.X; x++ {
			b.put(x, y, p.color(row[(x-c.at.X)*p.pixelSize:], c.layer))
		}
	})
}

func (p *painter) paintTiles(b brush, c *cel) error {
	format := c.content.tiles
	set := format.set
	if set.pixels == nil {
		all := &content{size: image.Pt(int(area(set.size)), int(set.count)), stored: set.compressed}
		set.pixels = make([]byte, 0, area(all.size)*int64(p.pixelSize))
		err := p.eachRow(all, p.pixelSize, func(_ int, tile []byte) { set.pixels = append(set.pixels, tile...) })
		if err != nil {
			return err
		}
	}
	return p.eachRow(c.content, format.cellSize, func(y int, row []byte) {
		for x := range c.content.size.X {
			var cell [4]byte
			copy(cell[:format.cellSize], row[x*format.cellSize:])
			corner := c.at.Add(image.Pt(x*set.size.X, y*set.size.Y))
			p.paintTile(b, c, corner, binary.LittleEndian.Uint32(cell[:]))
		}
	})
}

func (p *painter) paintTile(b brush, c *cel, corner image.Point, cell uint32) {
	format := c.content.tiles
	set, id := format.set, int64(cell&format.id)
	if id >= set.count || id == 0 && set.emptyZero {
		return
	}
	tile := image.Rectangle{Max: set.size}
	pixels := set.pixels[id*area(set.size)*int64(p.pixelSize):]
	seen := tile.Add(corner).Intersect(b.canvas.Rect)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			from := image.Pt(x, y).Sub(corner)
			if cell&format.flipX != 0 {
				from.X = set.size.X - 1 - from.X
			}
			if cell&format.flipY != 0 {
				from.Y = set.size.Y - 1 - from.Y
			}
			if cell&format.flipDiagonal != 0 {
				from.X, from.Y = from.Y, from.X
			}
			if from.In(tile) { // a tile that is not square loses what sticks out
				b.put(x, y, p.color(pixels[(from.Y*set.size.X+from.X)*p.pixelSize:], c.layer))
			}
		}
	}
}

// eachRow unpacks the rows of pixels or cells, of the given bytes each. A row is valid only during the call.
func (p *painter) eachRow(c *content, itemSize int, visit func(y int, row []byte)) error {
	if c.size.Y == 0 {
		return nil
	}
	stream, err := p.open(c)
	if err != nil {
		return err
	}
	p.row = slices.Grow(p.row[:0], c.size.X*itemSize)[:c.size.X*itemSize]
	for y := range c.size.Y {
		_, err := io.ReadFull(stream, p.row)
		if errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		}
		if err != nil {
			return err
		}
		visit(y, p.row)
	}
	_, err = stream.Read(p.row[:1]) // the checksum is tested at the end
	if errors.Is(err, zlib.ErrChecksum) {
		return err
	}
	return nil
}

func (p *painter) open(c *content) (stream io.Reader, err error) {
	p.source.Reset(c.stored)
	switch {
	case c.raw:
		return &p.source, nil
	case p.zlib == nil:
		p.zlib, err = zlib.NewReader(&p.source)
		return p.zlib, err
	}
	return p.zlib, p.zlib.(zlib.Resetter).Reset(&p.source, nil)
}
