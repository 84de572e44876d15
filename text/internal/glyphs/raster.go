// Package glyphs makes the pictures that text is drawn with: it rasterises glyphs with their strokes
// and shadows, flattens those for translucent text, and caches the results on texture pages.
package glyphs

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/vector"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/typeset"
)

const (
	// Phases is how many horizontal positions within a pixel small glyphs are drawn for.
	Phases = 4
	// MaxSide is the longest side of a glyph's picture. A glyph that is larger is left out.
	MaxSide = 4096
)

// Face is a font whose glyphs can be rasterised.
type Face interface {
	typeset.Face
	// Draw describes the glyph that a key names, without its stroke or blur. art starts empty.
	Draw(art *Art, key Key)
	// Serial returns the number that NextSerial gave the face.
	Serial() uint64
}

var serials atomic.Uint64

// NextSerial returns a number that no other face has.
func NextSerial() uint64 { return serials.Add(1) }

// Key names one picture. Lengths are pixels.
type Key struct {
	Face Face // nil for a bar
	ID   typeset.GlyphID
	Em   float32
	Bar  [2]int32 // the size of a rectangle that is drawn instead of a glyph
	// Foreground is the text's colour, for the colour glyphs that use it. It is otherwise zero.
	Foreground uint32
	Phase      uint8 // the origin is this many Phases right of a pixel's edge
	// Silhouette asks for the shape alone, grown by half of Stroke and then blurred.
	Silhouette   bool
	Stroke, Blur float32

	tile uint64 // the hash of what a flattened picture holds
}

// Edge is a straight part of an outline.
type Edge [2]mgl32.Vec2

// Art is a glyph as its font has it, in pixels from its origin: an outline or an image.
type Art struct {
	Edges     []Edge      // closed loops
	Image     *image.RGBA // premultiplied
	OwnColors bool        // the image takes neither the text's colour nor a stroke, as with emoji
}

// Fits reports whether a picture of these bounds is small enough to make.
func Fits(area geom.Rect) bool {
	const far = 4 * MaxSide
	return area.W < MaxSide-4 && area.H < MaxSide-4 && geom.R(-far, -far, 2*far, 2*far).Covers(area)
}

// PixelsOf returns the pixels that area touches.
func PixelsOf(area geom.Rect) image.Rectangle {
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	return image.Rect(floor(area.X), floor(area.Y), -floor(-area.Right()), -floor(-area.Bottom()))
}

// RectOf converts a rectangle of pixels.
func RectOf(r image.Rectangle) geom.Rect {
	return geom.R(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}

// BoundsOf returns the bounds of closed loops.
func BoundsOf(edges []Edge) geom.Rect {
	if len(edges) == 0 {
		return geom.Rect{}
	}
	lo, hi := edges[0][0], edges[0][0]
	for _, e := range edges {
		lo = mgl32.Vec2{min(lo[0], e[0][0]), min(lo[1], e[0][1])}
		hi = mgl32.Vec2{max(hi[0], e[0][0]), max(hi[1], e[0][1])}
	}
	return geom.Around(lo, hi)
}

// Fill sets mask to how much of each pixel lies inside closed loops.
func Fill(scanner *vector.Rasterizer, mask *image.Alpha, edges []Edge) {
	left, top := float32(mask.Rect.Min.X), float32(mask.Rect.Min.Y)
	scanner.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	scanner.DrawOp = draw.Src
	for _, e := range edges {
		scanner.MoveTo(e[0][0]-left, e[0][1]-top)
		scanner.LineTo(e[1][0]-left, e[1][1]-top)
	}
	atOrigin := image.Alpha{Pix: mask.Pix, Stride: mask.Stride, Rect: scanner.Bounds()}
	scanner.Draw(&atOrigin, atOrigin.Rect, image.Opaque, image.Point{})
}

// rasteriser draws glyphs, and reuses its memory for the next.
type rasteriser struct {
	art     Art
	scanner vector.Rasterizer
	spare   []uint8
}

// draw returns the picture of a key, with a clear border. It is empty for a blank.
func (r *rasteriser) draw(key Key) *Picture {
	r.describe(key)
	art := &r.art
	p := &Picture{OwnColors: art.OwnColors}
	ink := BoundsOf(art.Edges)
	if art.Image != nil {
		ink = RectOf(art.Image.Rect)
	}
	radius := key.Stroke / 2
	if art.OwnColors {
		radius = 0
	}
	margin := radius + 1 + float32(blurPasses*blurRadius(key.Blur))
	if ink.Empty() || !Fits(ink.Pad(margin, margin)) {
		return p
	}
	p.Bounds = PixelsOf(ink.Pad(margin, margin))
	if art.Image != nil && !key.Silhouette {
		p.colors = image.NewRGBA(p.Bounds)
		draw.Draw(p.colors, p.Bounds, art.Image, p.Bounds.Min, draw.Src)
		return p
	}
	p.mask = image.NewAlpha(p.Bounds)
	if art.Image != nil {
		draw.Draw(p.mask, p.Bounds, art.Image, p.Bounds.Min, draw.Src)
		art.Edges = trace(art.Edges, p.mask)
	} else {
		Fill(&r.scanner, p.mask, art.Edges)
	}
	if radius > 0 {
		stroke(p.mask, art.Edges, radius)
	}
	r.blur(p.mask, key.Blur)
	return p
}

func (r *rasteriser) describe(key Key) {
	r.art = Art{Edges: r.art.Edges[:0]}
	if key.Face != nil {
		key.Face.Draw(&r.art, key)
		return
	}
	w, h := float32(key.Bar[0]), float32(key.Bar[1])
	r.art.Edges = append(r.art.Edges, Edge{{0, 0}, {w, 0}}, Edge{{w, 0}, {w, h}}, Edge{{w, h}, {0, h}}, Edge{{0, h}, {0, 0}})
}

// trace appends the line along which a mask is half covered, by marching squares.
func trace(edges []Edge, mask *image.Alpha) []Edge {
	corners := [5]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y-1; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X-1; x++ {
			var crossings [4]mgl32.Vec2
			n := 0
			for side := range 4 {
				from, to := corners[side].Add(image.Pt(x, y)), corners[side+1].Add(image.Pt(x, y))
				a, b := float32(mask.AlphaAt(from.X, from.Y).A)-127.5, float32(mask.AlphaAt(to.X, to.Y).A)-127.5
				if a*b < 0 {
					along := a / (a - b)
					crossings[n] = mgl32.Vec2{float32(from.X) + 0.5 + along*float32(to.X-from.X), float32(from.Y) + 0.5 + along*float32(to.Y-from.Y)}
					n++
				}
			}
			for i := 0; i < n; i += 2 {
				edges = append(edges, Edge{crossings[i], crossings[i+1]})
			}
		}
	}
	return edges
}

// stroke covers what is within radius of an edge. Working from distance gives round joins, and no
// trouble where a wide stroke folds over itself.
func stroke(mask *image.Alpha, edges []Edge, radius float32) {
	area := mask.Rect
	for _, e := range edges {
		along := e[1].Sub(e[0])
		perLength := 1 / max(along.Dot(along), 1e-12)
		near := PixelsOf(geom.Around(e[0], e[1]).Pad(radius, radius)).Intersect(area)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			row := mask.Pix[(y-area.Min.Y)*mask.Stride:]
			for x := near.Min.X; x < near.Max.X; x++ {
				cover := &row[x-area.Min.X]
				if *cover == 255 {
					continue
				}
				p := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}.Sub(e[0])
				distance := p.Sub(along.Mul(mgl32.Clamp(p.Dot(along)*perLength, 0, 1))).Len()
				*cover = max(*cover, uint8(255*mgl32.Clamp(radius+0.5-distance, 0, min(2*radius, 1))+0.5))
			}
		}
	}
}

// Three box blurs come close to a Gaussian.
const blurPasses = 3

// blurRadius returns the radius of the boxes, whose variances add up to radius*(radius+1).
func blurRadius(blur float32) int {
	if blur <= 0 {
		return 0
	}
	return max(1, int(math.Sqrt(float64(blur*blur+1))/2))
}

func (r *rasteriser) blur(mask *image.Alpha, blur float32) {
	radius := blurRadius(blur)
	if radius == 0 {
		return
	}
	w, h := mask.Rect.Dx(), mask.Rect.Dy()
	r.spare = zeroed(r.spare, w*h)
	for range blurPasses {
		blurAndTranspose(r.spare, mask.Pix, w, h, radius)
		blurAndTranspose(mask.Pix, r.spare, h, w, radius)
	}
}

// blurAndTranspose blurs the rows of src, which is w by h, into the columns of dst.
func blurAndTranspose(dst, src []uint8, w, h, radius int) {
	box := 2*radius + 1
	for y := range h {
		row, sum := src[y*w:][:w], 0
		for x := -radius; x < w; x++ {
			if x+radius < w {
				sum += int(row[x+radius])
			}
			if x > radius {
				sum -= int(row[x-radius-1])
			}
			if x >= 0 {
				dst[x*h+y] = uint8((sum + radius) / box)
			}
		}
	}
}

// zeroed returns n zeros, in the memory of s if there is room.
func zeroed(s []uint8, n int) []uint8 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
