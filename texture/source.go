package texture

import (
	"cmp"
	"fmt"
	"image"
	"sync/atomic"

	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture/pixel"
)

// MaxSize is the longest side of a source, in pixels. A device may allow less, in which case
// Render returns an error that names the texture.
const MaxSize = 16384

// Filter says how a texture is sampled between its texels.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
)

// Wrap says what a texture shows past its edges.
type Wrap uint8

// The wrap modes.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// AlphaMode says how an image's colours relate to its alpha.
type AlphaMode uint8

const (
	// Premultiply multiplies colours by alpha when the image is read. It suits nearly all images.
	Premultiply AlphaMode = iota
	// Premultiplied is for files whose colours were multiplied by alpha before they were saved.
	Premultiplied
	// Straight keeps colours as they are, and multiplies them by alpha after filtering.
	Straight
)

// Options configure a source. The zero value, like a nil *Options, is a good default.
type Options struct {
	Label      string  // names the texture in errors and GPU debuggers
	Resolution float32 // pixels per logical unit; 0 means 1
	Filter     Filter
	Wrap       Wrap
	Alpha      AlphaMode
	Mipmaps    bool // smooths a texture that is drawn much smaller than it is; not for targets
	NoAtlas    bool // gives the source a texture of its own on the GPU, and so a slot in each batch
	Antialias  bool // for targets: draw into it with 4x multisampling
}

// Source is a rectangle of pixels, shared by the textures cut from it. It keeps its pixels in
// memory so that a renderer can drop them from the GPU and bring them back.
// Its methods may be called from any goroutine.
type Source struct {
	sourceState //nolint:unused // texstate.Of reaches it
	options     Options
	target      bool
	shared      bool // Warren's own, which nobody may change

	normalMap, glowMap atomic.Pointer[Source]
}

// The aliases keep the embedded fields unexported.
type (
	sourceState  = texstate.Source //nolint:unused // as above
	textureState = texstate.Texture
)

// newSource checks a size and options. The caller then gives the source its pixels with Init.
func newSource(size image.Point, options *Options) (*Source, error) {
	s := new(Source)
	if options != nil {
		s.options = *options
	}
	s.options.Resolution = cmp.Or(s.options.Resolution, 1)
	o := s.options
	switch {
	case !(o.Resolution > 0 && o.Resolution <= MaxSize):
		return nil, fmt.Errorf("texture: %s has resolution %v, which is not between 0 and %d", o.describe(size), o.Resolution, MaxSize)
	case size.X <= 0 || size.Y <= 0:
		return nil, fmt.Errorf("texture: %s is empty", o.describe(size))
	case size.X > MaxSize || size.Y > MaxSize:
		return nil, fmt.Errorf("texture: %s is over the limit of %d pixels a side", o.describe(size), MaxSize)
	case o.Filter > Nearest || o.Wrap > Mirror || o.Alpha > Straight:
		return nil, fmt.Errorf("texture: %s has an unknown filter, wrap or alpha mode", o.describe(size))
	}
	return s, nil
}

func (o Options) describe(size image.Point) string {
	return fmt.Sprintf("%s (%dx%d)", cmp.Or(o.Label, "image"), size.X, size.Y)
}

// String describes the source for error messages.
func (s *Source) String() string { return s.options.describe(s.Size()) }

// Options returns the options that the source was made with, defaults filled in.
func (s *Source) Options() Options { return s.options }

// Size returns the size in pixels.
func (s *Source) Size() image.Point { return texstate.Of(s).Size }

// Format returns how the pixels are stored, in memory and on the GPU.
func (s *Source) Format() pixel.Format { return texstate.Of(s).Format }

// IsTarget reports whether the source was made by NewTarget.
func (s *Source) IsTarget() bool { return s.target }

// Update replaces the pixels under img, with its top left corner placed at the given pixel. The next
// frame uploads what changed, once however many updates there were. What was drawn into the rest of
// the source stays. A source with another format than RGBA8, or with mipmaps of its own, cannot change.
func (s *Source) Update(img image.Image, at image.Point) error {
	area := image.Rectangle{Min: at, Max: at.Add(img.Bounds().Size())}
	store := texstate.Of(s)
	switch {
	case s.Destroyed():
	case s.shared:
		return fmt.Errorf("texture: %v is shared, and cannot change", s)
	case store.Format != pixel.RGBA8 || store.Levels > 1:
		return fmt.Errorf("texture: %v is %v with %d mip level(s) of its own, and cannot change", s, store.Format, store.Levels)
	case area.Empty():
		return nil
	case !area.In(image.Rectangle{Max: store.Size}):
		return fmt.Errorf("texture: update of %v is outside %v", area, s)
	}
	if !store.Edit(area, func(to pixel.Image) { convert(to, area, img, s.options.Alpha) }) {
		return fmt.Errorf("texture: %v is destroyed", s)
	}
	return nil
}

// Destroy frees the pixels now, and their GPU memory in the next frame. Textures of a destroyed
// source draw nothing. A source that is simply dropped is freed too, only later. White's
// source is never destroyed.
func (s *Source) Destroy() {
	if !s.shared {
		texstate.Of(s).Destroy()
	}
}

// Destroyed reports whether Destroy was called.
func (s *Source) Destroyed() bool { return texstate.Of(s).Destroyed() }
