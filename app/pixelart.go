package app

import (
	"image"
	"math"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
)

// Rendering says how a stage becomes the window's pixels. Nil draws it at the window's resolution.
type Rendering interface {
	configure(*Config)
	// prepare comes before each frame is rendered.
	prepare(*App)
}

// PixelArt, as Config.Rendering, draws the stage at its own size and enlarges the picture with sharp edges.
// Sprites, shapes, text, filters and passes then all lie on one grid. Overlay and the members of Crisp keep
// the window's resolution.
//
// It turns Options.RoundPixels on, and makes NoScaling mean Letterbox.
var PixelArt Rendering = pixelArt{}

type pixelArt struct{}

func (pixelArt) configure(c *Config) {
	c.Options.RoundPixels = true
	if c.Scaling == NoScaling {
		c.Scaling = Letterbox
	}
}

func (pixelArt) prepare(a *App) {
	// An expanded stage may end part way through a pixel.
	pixels := func(units float32) int { return max(int(math.Ceil(float64(units)-0.001)), 1) }
	v := &a.view
	a.Renderer.SetPixelStage(warren.PixelStage{Camera: v.camera, Size: image.Pt(pixels(v.size[0]), pixels(v.size[1])), Smooth: v.smooth})
}

// SetSmoothCamera lets a camera on a PixelArt stage move by less than a pixel of the art: its world stays on
// one grid, and that grid slides over the window's. What the stage draws before and after the camera stays
// still, and the renderer's passes do not reach what comes after. Nil has all cameras move by whole pixels
// again. Without PixelArt it does nothing.
func (a *App) SetSmoothCamera(camera *scene.Camera) { a.view.smooth = camera }

// Crisp returns a layer that lies over the stage and under Overlay. A node of the stage that is attached to
// it keeps its place, its time and its listeners, but is drawn at the window's resolution, and after the
// renderer's passes. Each member takes a draw, so attach one container for many nodes.
func (a *App) Crisp() *scene.RenderLayer {
	v := &a.view
	if v.crisp == nil {
		v.crisp = scene.NewRenderLayer()
		v.above.AddChildAt(v.crisp, 0)
	}
	return v.crisp
}
