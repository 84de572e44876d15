package app

import (
	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/input"
)

// headless is the platform with no window and no clock.
type headless struct {
	config *Config
	inbox  *inbox

	isCaptured bool
}

// window returns the window that the config asks for.
func (c *Config) window() window {
	return window{pixels: toPixels(c.limitedSize(&c.Window), c.Options.Resolution), resolution: c.Options.Resolution}
}

func (h *headless) open(backend Backend, _ *warren.Options) (adaptor.Adaptor, error) {
	h.inbox.setWindow(h.config.window())
	switch {
	case h.config.Adaptor != nil:
		return h.config.Adaptor, nil
	case backend == GPU:
		return gpu.NewHeadless(), nil
	}
	return gl.NewHeadless(), nil
}

func (*headless) awaitFrame(bool) float64 { return nominalDelta }

func (*headless) show()                  {}
func (*headless) close()                 {}
func (*headless) setTitle(string)        {}
func (*headless) setFullscreen(bool)     {}
func (*headless) setCursor(input.Cursor) {}
