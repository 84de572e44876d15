package bmfont

import (
	"cmp"
	"image"
	"math"
	"path"
	"regexp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

const usualRange = 4

var fieldInName = regexp.MustCompile(`(?i)(mt?sdf)|(?:^|[^a-z])sdf(?:[^a-z]|$)`)

// namedField returns the kind of field that the name of the file or its first page suggests.
func (f *file) namedField() bitmap.Field {
	if f.exact {
		return bitmap.NoField
	}
	names := path.Base(f.Name)
	if len(f.pages) > 0 {
		names += " " + path.Base(f.pages[0].image)
	}
	match := fieldInName.FindStringSubmatch(names)
	switch {
	case match == nil:
		return bitmap.NoField
	case match[1] != "":
		return bitmap.MSDF
	}
	return bitmap.SDF
}

// settleField converts the pages of a distance field that are not as package bitmap wants them.
func (f *file) settleField() (err error) {
	inverted := f.guessField()
	if f.Field == bitmap.NoField {
		return nil
	}
	shift := int(math.Round(255 * float64(mgl32.Clamp(f.edgeShift, -1, 1))))
	for i, page := range f.Pages {
		look, options := lookAt(page), page.Source().Options()
		inAlpha := look.black && !look.opaque
		if !inverted && !inAlpha && shift == 0 && options.Filter == texture.Linear {
			continue
		}
		options.Filter = texture.Linear
		f.Pages[i], err = f.recolor(page, options, func(p []uint8) {
			if inverted || inAlpha {
				p[0], p[1], p[2] = ^p[0], ^p[1], ^p[2]
			}
			for c := range p {
				if p[c] != 255 { // which may stand for any distance, or for none
					p[c] = uint8(min(max(int(p[c])+shift, 0), 255))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// guessField finds out from names and pixels what older generators leave unsaid: that the pages
// are a distance field, its range, and whether they are dark inside the glyphs.
func (f *file) guessField() (inverted bool) {
	if len(f.Pages) == 0 || f.Field != bitmap.NoField && f.Range > 0 {
		return false
	}
	s := f.survey(f.Pages[0])
	fieldRange, even := s.slope()
	f.Field = cmp.Or(f.Field, f.namedField())
	if f.Field == bitmap.NoField && even && s.translucent == 0 && s.clashing*20 > s.pixels {
		f.Field = bitmap.MSDF
	}
	if f.Field == bitmap.NoField {
		return false
	}
	f.Range = usualRange
	if even {
		f.Range = fieldRange
	}
	return s.brightCorners*2 > s.corners
}

// survey holds counts over a sample of the glyphs on a page.
type survey struct {
	pixels, translucent    int
	clashing               int // pixels in which one channel says inside and another outside
	corners, brightCorners int
	slopes                 []float32 // of the distance near the outlines, in levels a pixel
}

func (f *file) survey(page *texture.Texture) (s survey) {
	const enough = 1 << 16
	if !page.IsWhole() {
		return s
	}
	picture.View(page, func(img *image.RGBA) {
		distance := func(x, y int) float64 {
			c := img.RGBAAt(x, y)
			return float64(min(max(min(c.R, c.G), min(max(c.R, c.G), c.B)), c.A))
		}
		for _, g := range f.Glyphs {
			r := image.Rect(int(g.Rect.X), int(g.Rect.Y), int(g.Rect.Right()), int(g.Rect.Bottom())).Intersect(img.Rect)
			if g.Page != 0 || r.Empty() || s.pixels > enough {
				continue
			}
			s.corners++
			if distance(r.Min.X, r.Min.Y) > 127 && img.RGBAAt(r.Min.X, r.Min.Y).A == 255 {
				s.brightCorners++
			}
			for y := r.Min.Y; y < r.Max.Y-1 && s.pixels <= enough; y++ {
				for x := r.Min.X; x < r.Max.X-1; x++ {
					c := img.RGBAAt(x, y)
					s.pixels++
					if c.A < 255 {
						s.translucent++
					}
					if min(c.R, c.G, c.B) < 64 && max(c.R, c.G, c.B) > 191 {
						s.clashing++
					}
					here, right, below := distance(x, y), distance(x+1, y), distance(x, y+1)
					if min(here, right, below) > 0 && max(here, right, below) < 255 && math.Abs(here-128) < 64 {
						s.slopes = append(s.slopes, float32(math.Hypot(right-here, below-here)))
					}
				}
			}
		}
	})
	return s
}

// slope returns the range that the slopes imply, and whether they are even. Distance changes at
// the same rate all along an outline, which is true of no painted or antialiased picture.
func (s survey) slope() (fieldRange float32, even bool) {
	const fewest, gentlest = 32, 4
	if len(s.slopes) < fewest {
		return 0, false
	}
	typical, near := median(s.slopes), 0
	for _, slope := range s.slopes {
		if slope > typical*0.9 && slope < typical*1.1 {
			near++
		}
	}
	return 255 / typical, typical >= gentlest && near*2 > len(s.slopes)
}
