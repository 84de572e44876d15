package text

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/outlines"
	"github.com/warren2d/warren/text/internal/typeset"
)

// form is how a font holds a glyph.
type form uint8

const (
	outlined    form = iota // or blank
	layered                 // in the COLR table
	colorBitmap             // a PNG picture
	monoBitmap              // one bit a pixel, and no outline
	unreadable              // a picture of another kind, and no outline
)

type glyphInfo struct {
	form       form
	foreground bool      // part of it takes the text's colour
	ink        geom.Rect // in ems, with y down
}

// toPixels maps font units, whose y points up, to pixels.
func (f *Font) toPixels(em float32, phase uint8) geom.Affine {
	return geom.Affine{A: em / f.em, D: -em / f.em, TX: float32(phase) / glyphs.Phases}
}

func (f *Font) info(id font.GID) (info glyphInfo) {
	f.use(func() {
		var ok bool
		info, ok = f.known[id]
		if !ok {
			f.known[id] = glyphInfo{} // stays, if the glyph turns out to be damaged
			info = f.inspect(id)
			f.known[id] = info
		}
	})
	return info
}

// inspect finds out about a glyph. The font is locked.
func (f *Font) inspect(id font.GID) glyphInfo {
	toEms := f.toPixels(1, 0)
	info := glyphInfo{ink: toEms.ApplyRect(extentsOf(f.face, id))}
	if !f.pictorial {
		return info
	}
	if _, ok := f.face.GlyphDataColor(id); ok {
		ink, foreground := outlines.MeasureColor(f.face, id)
		if !ink.Empty() {
			return glyphInfo{form: layered, foreground: foreground, ink: toEms.ApplyRect(ink)}
		}
	}
	bitmap, hasBitmap := f.face.GlyphDataBitmap(id)
	outline, _ := f.face.GlyphDataOutline(id)
	switch {
	case bitmap.Format == font.PNG:
		info.form = colorBitmap
	case len(outline.Segments) > 0: // the extents would be those of a bitmap, if there is one too
		info.ink = toEms.ApplyRect(outlines.Bounds(outline, geom.Identity()))
	case bitmap.Format == font.BlackAndWhite || bitmap.Format == font.BlackAndWhiteByteAligned:
		info.form = monoBitmap
	default:
		_, hasSVG := f.face.GlyphDataSVG(id)
		info.ink = geom.Rect{}
		if hasBitmap && bitmap.Width > 0 || hasSVG {
			info.form = unreadable
		}
	}
	return info
}

func extentsOf(face *font.Face, id font.GID) geom.Rect {
	e, _ := face.GlyphExtents(id)
	return geom.R(e.XBearing, e.YBearing, e.Width, e.Height)
}

// drawnBy returns the font that draws a glyph. The default font lends its box for a missing
// character to those whose own is blank.
func (f *face) drawnBy(id typeset.GlyphID) *Font {
	if id == 0 && f.font().info(0).ink.Empty() {
		return DefaultFont()
	}
	return f.font()
}

func (f *face) Ink(id typeset.GlyphID) geom.Rect { return f.drawnBy(id).info(font.GID(id)).ink }

func (f *face) UsesForeground(id typeset.GlyphID) bool {
	return f.pictorial && f.font().info(font.GID(id)).foreground
}

func (f *face) Draw(art *glyphs.Art, key glyphs.Key) { f.drawnBy(key.ID).draw(art, key) }

func (f *Font) draw(art *glyphs.Art, key glyphs.Key) {
	id, toPixels := font.GID(key.ID), f.toPixels(key.Em, key.Phase)
	form := f.info(id).form
	f.use(func() {
		switch form {
		case outlined:
			outline, _ := f.face.GlyphDataOutline(id)
			art.Edges = outlines.Flatten(art.Edges, outline, toPixels)
		case layered:
			art.Image, art.OwnColors = outlines.DrawColor(f.face, id, toPixels, key.Foreground), true
		case colorBitmap, monoBitmap:
			art.Image, art.OwnColors = f.drawBitmap(id, key.Em), form == colorBitmap
		}
	})
}

// drawBitmap scales the embedded picture that suits a size best. The font is locked.
func (f *Font) drawBitmap(id font.GID, em float32) *image.RGBA {
	if f.strikes == nil {
		f.strikes = font.NewFace(f.tables)
	}
	size := uint16(math.Ceil(float64(em) - 0.01))
	if was, _ := f.strikes.Ppem(); was != size {
		f.strikes.SetPpem(size, size)
	}
	strike := f.strikes
	bitmap, ok := strike.GlyphDataBitmap(id)
	if !ok { // only some sizes have it
		strike = f.face
		bitmap, _ = strike.GlyphDataBitmap(id)
	}
	area, source := f.toPixels(em, 0).ApplyRect(extentsOf(strike, id)), decodeBitmap(bitmap)
	if source == nil || !glyphs.Fits(area) {
		return nil
	}
	const rounding = 0.01 // a strike at its own size must not gain a pixel
	picture := image.NewRGBA(glyphs.PixelsOf(area.Pad(-rounding, -rounding)))
	draw.CatmullRom.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	return picture
}

// decodeBitmap returns nil for a picture that is damaged or too large.
func decodeBitmap(b font.GlyphBitmap) image.Image {
	if b.Format == font.PNG {
		config, err := png.DecodeConfig(bytes.NewReader(b.Data))
		if err != nil || max(config.Width, config.Height) > glyphs.MaxSide {
			return nil
		}
		picture, _ := png.Decode(bytes.NewReader(b.Data))
		return picture
	}
	stride := b.Width
	switch b.Format {
	case font.BlackAndWhite:
	case font.BlackAndWhiteByteAligned:
		stride = (b.Width + 7) &^ 7
	default:
		return nil
	}
	mask := image.NewAlpha(image.Rect(0, 0, b.Width, b.Height))
	for i := range mask.Pix {
		bit := i/b.Width*stride + i%b.Width
		mask.Pix[i] = 255 * (b.Data[bit/8] >> (7 - bit%8) & 1)
	}
	return mask
}
