package rendertest

import (
	"image/color"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// SpriteAt returns a sprite at a position.
func SpriteAt(t *texture.Texture, x, y float32) *scene.Sprite {
	s := scene.NewSprite(t)
	s.SetPosition(x, y)
	return s
}

// Block returns a sprite of one colour.
func Block(x, y, w, h float32, c color.Color) *scene.Sprite {
	s := SpriteAt(texture.White(), x, y)
	s.SetScale(w, h)
	s.SetTint(c)
	return s
}

// MaskedBy returns a container of children and their mask.
func MaskedBy(mask scene.Node, children ...scene.Node) *scene.Container {
	c := scene.NewContainer(append(children, mask)...)
	c.SetMask(mask)
	return c
}

// StencilRect returns a rectangle in two halves, so that as a mask it is no scissor.
func StencilRect(x, y, w, h float32) *scene.Graphics {
	return scene.NewGraphics().Rect(x, y, w/2, h).Rect(x+w/2, y, w/2, h).FillRGB(0xffffff, 1)
}

// Through returns a camera that shows a world at a zoom.
func Through(world scene.Node, zoom float64) *scene.Camera {
	camera := scene.NewCamera(world, geom.R(0, 0, 64, 64))
	camera.SetZoom(zoom)
	camera.LookAt(32/zoom, 32/zoom)
	return camera
}

// NewTarget returns a texture to draw into.
func NewTarget(t *testing.T, w, h int, o *texture.Options) *texture.Texture {
	t.Helper()
	target, err := texture.NewTarget(w, h, o)
	Must(t, err)
	return target
}

// ErrorSays fails the test unless an error has some words.
func ErrorSays(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want one that says %q", err, words)
	}
}

// WithOneRenderer runs tests on each back end, sharing its renderer.
func WithOneRenderer(t *testing.T, tests map[string]func(*testing.T, *warren.Renderer)) {
	Each(t, func(t *testing.T, b Backend) {
		r := b.Open(t, warren.Options{})
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, r) })
		}
	})
}
