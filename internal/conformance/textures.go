package conformance

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

type textureSpec struct {
	File              string
	Frame, Orig, Trim *rect
	Rotate            texture.Rotation
	Sheet, Name       string
	Size              *[2]int

	Resolution                        float32
	ScaleMode, AddressMode, AlphaMode string
}

var (
	scaleModes   = map[string]texture.Filter{"": texture.Linear, "linear": texture.Linear, "nearest": texture.Nearest}
	addressModes = map[string]texture.Wrap{"": texture.Clamp, "clamp-to-edge": texture.Clamp, "repeat": texture.Repeat, "mirror-repeat": texture.Mirror}
	alphaModes   = map[string]texture.AlphaMode{
		"": texture.Premultiply, "premultiply-alpha-on-upload": texture.Premultiply,
		"premultiplied-alpha": texture.Premultiplied, "no-premultiply-alpha": texture.Straight,
	}
)

func (s *stage) loadTextures(specs map[string]textureSpec) {
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		s.textures[name] = s.loadTexture(specs[name])
	}
}

func (s *stage) loadTexture(t textureSpec) *texture.Texture {
	options := texture.Options{
		Filter: lookup(scaleModes, "scale mode", t.ScaleMode),
		Wrap:   lookup(addressModes, "address mode", t.AddressMode),
		Alpha:  lookup(alphaModes, "alpha mode", t.AlphaMode),
	}
	if t.Sheet != "" {
		frame := must(s.loader.With(options).Sheet(t.Sheet)).Texture(t.Name)
		if frame == nil {
			panic(fmt.Errorf("%s has no frame %q", t.Sheet, t.Name))
		}
		return frame
	}
	options.Resolution = cmp.Or(t.Resolution, 1)
	if t.Size != nil {
		return must(texture.NewTarget(t.Size[0], t.Size[1], &options))
	}
	whole := must(s.loader.With(options).Texture(t.File))
	frame := or(t.Frame, rect{0, 0, whole.Width(), whole.Height()})
	orig := or(t.Orig, frame)
	return must(whole.Source().Cut(texture.Frame{
		Rect: frame.geom(), Rotation: t.Rotate, Size: mgl32.Vec2(orig[2:]), Trim: or(t.Trim, rect{}).geom(),
	}))
}

// texture returns nil for a name that is absent.
func (s *stage) texture(name *string) *texture.Texture {
	if name == nil {
		return nil
	}
	return lookup(s.textures, "texture", *name)
}

// release frees the case's textures, so that they leave the atlas to the next.
func (s *stage) release() {
	for _, t := range s.textures {
		if t != texture.White() {
			t.Source().Destroy()
		}
	}
	for _, font := range s.fonts {
		for _, page := range font.Pages() {
			page.Source().Destroy()
		}
	}
}
