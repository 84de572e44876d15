package bitmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/texture"
)

// Draw reads a glyph from its page as the GPU would, for text with a stroke or a shadow. It draws
// nothing of a page whose pixels are not in memory.
func (f *face) Draw(art *glyphs.Art, key glyphs.Key) {
	g, scale := f.glyph(key.ID), key.Em/f.size
	area := scaled(g.ink, scale)
	area.X += float32(key.Phase) / glyphs.Phases
	if g.texture == nil || g.texture.Source().IsTarget() || !glyphs.Fits(area) {
		return
	}
	texstate.Of(g.texture.Source()).View(func(page *image.RGBA) {
		s := newSampler(page, g, area)
		art.Image = image.NewRGBA(glyphs.PixelsOf(area.Pad(-tie, -tie)))
		for i := range len(art.Image.Pix) / 4 {
			at := art.Image.Rect.Min.Add(image.Pt(i%art.Image.Rect.Dx(), i/art.Image.Rect.Dx()))
			for c, v := range s.pixel(at) {
				art.Image.Pix[4*i+c] = uint8(255*v + 0.5)
			}
		}
	})
}

// sampler reads a glyph that is stretched over an area of pixels.
type sampler struct {
	page     *image.RGBA
	texels   image.Rectangle // of the glyph
	area     geom.Rect
	toTexels geom.Affine
	options  texture.Options
	sharpen  float32 // turns a distance field into coverage; 0 for an ordinary picture
	samples  int     // along each side of a pixel
}

func newSampler(page *image.RGBA, g *glyph, area geom.Rect) *sampler {
	frame, options := g.texture.Frame(), g.texture.Source().Options()
	stored := scaled(frame.Rect, options.Resolution)
	toUnit := geom.Affine{A: area.W, D: area.H, TX: area.X, TY: area.Y}.Invert()
	fromUnit := geom.Affine{A: stored.W, D: stored.H, TX: stored.X, TY: stored.Y}
	s := &sampler{
		page: page, texels: glyphs.PixelsOf(stored).Intersect(page.Rect), area: area,
		toTexels: fromUnit.Mul(storedAs[frame.Rotation/2]).Mul(toUnit), options: options, samples: 1,
	}
	texelsPerPixel := mgl32.Vec2{s.toTexels.A, s.toTexels.B}.Len()
	if g.distanceRange > 0 {
		s.sharpen = max(g.distanceRange/texelsPerPixel, 1)
	} else if options.Filter == texture.Linear {
		s.samples = min(max(int(texelsPerPixel+0.5), 1), 8)
	}
	return s
}

// storedAs maps the unit square of a picture to that of its frame, by half of its texture.Rotation.
var storedAs = [...]geom.Affine{
	texture.Upright / 2:          {A: 1, D: 1},
	texture.Clockwise / 2:        {B: 1, C: -1, TX: 1},
	texture.HalfTurn / 2:         {A: -1, D: -1, TX: 1, TY: 1},
	texture.CounterClockwise / 2: {B: -1, C: 1, TY: 1},
	texture.FlippedY / 2:         {A: 1, D: -1, TY: 1},
	texture.Transposed / 2:       {B: 1, C: 1},
	texture.FlippedX / 2:         {A: -1, D: 1, TX: 1},
	texture.AntiTransposed / 2:   {B: -1, C: -1, TX: 1, TY: 1},
}

// pixel returns a premultiplied colour.
func (s *sampler) pixel(at image.Point) mgl32.Vec4 {
	var sum mgl32.Vec4
	n := float32(s.samples)
	for i := range s.samples * s.samples {
		p := mgl32.Vec2{float32(at.X) + (float32(i%s.samples)+0.5)/n, float32(at.Y) + (float32(i/s.samples)+0.5)/n}
		if s.area.Contains(p) {
			sum = sum.Add(s.finish(s.filter(s.toTexels.Apply(p))))
		}
	}
	return sum.Mul(1 / (n * n))
}

func (s *sampler) finish(c mgl32.Vec4) mgl32.Vec4 {
	switch {
	case s.sharpen > 0:
		median := max(min(c[0], c[1]), min(max(c[0], c[1]), c[2]))
		cover := rgba.Clamp((min(median, c[3])-0.5)*s.sharpen + 0.5)
		return mgl32.Vec4{cover, cover, cover, cover}
	case s.options.Alpha == texture.Straight:
		return c.Vec3().Vec4(1).Mul(c[3])
	}
	return c
}

func (s *sampler) filter(p mgl32.Vec2) mgl32.Vec4 {
	if s.options.Filter == texture.Nearest {
		return s.texel(int(p[0]), int(p[1]))
	}
	left, top := math.Floor(float64(p[0]-0.5)), math.Floor(float64(p[1]-0.5))
	x, y, across, down := int(left), int(top), p[0]-0.5-float32(left), p[1]-0.5-float32(top)
	mix := func(a, b mgl32.Vec4, t float32) mgl32.Vec4 { return a.Add(b.Sub(a).Mul(t)) }
	return mix(mix(s.texel(x, y), s.texel(x+1, y), across), mix(s.texel(x, y+1), s.texel(x+1, y+1), across), down)
}

func (s *sampler) texel(x, y int) mgl32.Vec4 {
	c := s.page.RGBAAt(min(max(x, s.texels.Min.X), s.texels.Max.X-1), min(max(y, s.texels.Min.Y), s.texels.Max.Y-1))
	return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(1.0 / 255)
}
