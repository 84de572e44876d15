package shaders

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
)

// Filter changes the picture of a node and its descendants. Package filters has the built-in ones.
// Its methods are called on the goroutine that renders, once per filtered node and frame.
type Filter interface {
	// Settings returns the filter's settings, with Padding as it is needed now.
	Settings() FilterSettings
	// Apply declares the draws that turn one image into another. Exactly one must write to, last.
	Apply(pass FilterPass, from, to Image) error
}

// FilterSettings are what every filter has. The zero value is a good default.
type FilterSettings struct {
	Disabled   bool
	Padding    float32    // added around the node's bounds
	Resolution float32    // pixels in a unit of length; 0 means as many as the target has; a chain runs at its lowest
	Antialias  bool       // draw the node with multisampling even if the target has none
	Blend      blend.Mode // how the result meets what is behind, in place of the node's mode; the last that is set counts
	// Pinned makes the filter's lengths logical pixels of the target. Otherwise cameras' zooms and the
	// app's scaling magnify them. The node's own scale never does.
	Pinned bool
}

// Settings returns s, so that a filter whose padding is fixed needs only to embed it.
func (s *FilterSettings) Settings() FilterSettings { return *s }

// Image names a picture within one call to Apply. All have the same size.
type Image int32

// FilterPass is what a filter draws with.
type FilterPass interface {
	// Temporary returns a new image. It takes memory only from its first use to its last.
	Temporary() Image
	// Draw runs a shader over all of from, into to. It notes the shader's parameters as they are
	// now, so one shader can be drawn again with others. A nil shader copies.
	Draw(s *Shader, from, to Image)
	// DrawWith is Draw, with another image as the shader's first extra texture.
	DrawWith(s *Shader, from, extra, to Image)
	// Area returns the part of the target that the images cover, in the units of the filter's lengths.
	Area() geom.Rect
	// ToGlobal maps an image's coordinates, 0..1, to the global space of the filtered node's tree.
	ToGlobal() geom.Affine
}
