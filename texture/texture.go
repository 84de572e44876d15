// Package texture holds pixel sources and the frames cut from them. It knows no GPU: a texture
// can be made before any renderer exists, and used with several.
package texture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/texstate"
)

// Rotation says how a frame lies in its source. The values are PixiJS's even groupD8 values.
type Rotation uint8

// The eight ways to lay a rectangle down. Each name says what was done to the picture to store it.
const (
	Upright          Rotation = 0
	Clockwise        Rotation = 2 // TexturePacker's and Starling's "rotated"
	HalfTurn         Rotation = 4
	CounterClockwise Rotation = 6 // libGDX's "rotate"
	FlippedY         Rotation = 8
	Transposed       Rotation = 10 // mirrored in the diagonal through the top left corner
	FlippedX         Rotation = 12
	AntiTransposed   Rotation = 14 // mirrored in the other diagonal
)

// Sideways reports whether the stored width is the picture's height.
func (r Rotation) Sideways() bool { return r&2 != 0 }

// Borders are the widths of a nine-slice's fixed edges.
type Borders struct{ Left, Top, Right, Bottom float32 }

// Frame places a picture in a source. Lengths are logical: source pixels divided by resolution.
type Frame struct {
	Rect     geom.Rect  // where the pixels lie in the source, as stored
	Rotation Rotation   // how they lie there
	Size     mgl32.Vec2 // of the picture before trimming; zero means Rect's, turned upright
	Trim     geom.Rect  // where in the picture the pixels go; zero means all of it
	Anchor   mgl32.Vec2 // the default for nodes made with this texture
	Borders  Borders    // the default for nine-slice sprites
}

// Texture is a frame of a source. Only Replace changes it.
type Texture struct {
	source *Source
	frame  Frame
	textureState
}

// New copies img into a new source and returns a texture of all of it. options may be nil.
func New(img image.Image, options *Options) (*Texture, error) {
	if img == nil {
		return nil, errors.New("texture: the image is nil")
	}
	size := img.Bounds().Size()
	s, err := newSource(size, options)
	if err != nil {
		return nil, err
	}
	texstate.Of(s).Init(size, converted(img, size, s.options.Alpha))
	return s.whole(), nil
}

// NewTarget returns a transparent texture to draw into, of the given logical size. Its contents
// live on the GPU of the renderer that drew them. options may be nil.
func NewTarget(width, height int, options *Options) (*Texture, error) {
	scale := 1.0
	if options != nil && options.Resolution > 0 {
		scale = float64(options.Resolution)
	}
	pixels := func(n int) int { return int(min(math.Round(float64(n)*scale), math.MaxInt32)) }
	size := image.Pt(pixels(width), pixels(height))
	s, err := newSource(size, options)
	if err != nil {
		return nil, err
	}
	texstate.Of(s).Init(size)
	if s.options.Mipmaps || s.options.Alpha == Straight {
		return nil, fmt.Errorf("texture: target %v cannot have mipmaps or straight alpha", s)
	}
	s.target = true
	return s.whole(), nil
}

// White returns the shared 1x1 white texture. Tint and scale it for plain rectangles.
func White() *Texture { return white() }

var white, blank = sharedPixel("white", image.White), sharedPixel("blank", image.Transparent)

func sharedPixel(label string, fill image.Image) func() *Texture {
	return sync.OnceValue(func() *Texture {
		s := &Source{options: Options{Label: label, Resolution: 1}, shared: true}
		size := image.Pt(1, 1)
		texstate.Of(s).Init(size, converted(fill, size, Premultiply))
		return s.whole()
	})
}

func (s *Source) bounds() geom.Rect {
	return s.logical(s.Size())
}

// logical returns the rectangle of so many pixels at the source's top left corner.
func (s *Source) logical(size image.Point) geom.Rect {
	return geom.R(0, 0, float32(size.X)/s.options.Resolution, float32(size.Y)/s.options.Resolution)
}

func (s *Source) whole() *Texture { return s.cut(Frame{Rect: s.bounds()}) }

func (s *Source) cut(f Frame) *Texture {
	upright := mgl32.Vec2{f.Rect.W, f.Rect.H}
	if f.Rotation.Sideways() {
		upright = mgl32.Vec2{f.Rect.H, f.Rect.W}
	}
	f.Size = cmp.Or(f.Size, upright)
	f.Trim = cmp.Or(f.Trim, geom.R(0, 0, f.Size[0], f.Size[1]))
	return &Texture{source: s, frame: f, textureState: texstate.NewTexture()}
}

// Cut returns a texture of one frame of the source. It copies no pixels.
func (s *Source) Cut(f Frame) (*Texture, error) {
	const slack = 1.0 / 64 // for lengths that were divided by a resolution
	switch {
	case f.Rotation > AntiTransposed || f.Rotation%2 != 0:
		return nil, fmt.Errorf("texture: frame of %v has unknown rotation %d", s, f.Rotation)
	case f.Rect.Empty():
		return nil, fmt.Errorf("texture: frame %v of %v is empty", f.Rect, s)
	case !s.bounds().Pad(slack, slack).Covers(f.Rect):
		return nil, fmt.Errorf("texture: frame %v is outside %v", f.Rect, s)
	case !(f.Size[0] >= 0 && f.Size[1] >= 0 && f.Trim.W >= 0 && f.Trim.H >= 0):
		return nil, fmt.Errorf("texture: frame %v of %v has a negative size or trim", f.Rect, s)
	}
	return s.cut(f), nil
}

// Source returns the pixels that the texture is cut from.
func (t *Texture) Source() *Source { return t.source }

// Frame returns the frame, with Size and Trim filled in.
func (t *Texture) Frame() Frame { return t.frame }

// Width returns the logical width before trimming.
func (t *Texture) Width() float32 { return t.frame.Size[0] }

// Height returns the logical height before trimming.
func (t *Texture) Height() float32 { return t.frame.Size[1] }

// Quad returns the rectangle that the pixels cover when the picture's anchor is at the origin.
func (t *Texture) Quad(anchor mgl32.Vec2) geom.Rect {
	f := &t.frame
	return geom.R(f.Trim.X-anchor[0]*f.Size[0], f.Trim.Y-anchor[1]*f.Size[1], f.Trim.W, f.Trim.H)
}

// IsWhole reports whether the frame covers all of its source.
func (t *Texture) IsWhole() bool { return t.frame.Rect == t.source.bounds() }

// Replace makes t show what other shows, wherever t is in use, from the next frame on. It is meant
// for reloading art: each render group that uses t is packed again. Do not call it during Render.
func (t *Texture) Replace(other *Texture) {
	if t == White() {
		panic("texture: the shared white texture cannot be replaced")
	}
	if t.frame.Size != other.frame.Size || t.frame.Trim != other.frame.Trim {
		texstate.Reshaped.Add(texstate.ID(t))
	}
	t.source, t.frame = other.source, other.frame
	texstate.NoteReplaced(t)
}
