package execute

import (
	"image"

	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/shaders"
)

// Enlarged is part of a target of pixel art, and where it goes.
type Enlarged struct {
	From   *passes.Target
	Pixels image.Rectangle // of its grid
	To     passes.Enlargement
}

// Enlarge queues one pass that draws pictures into a target, in order.
func (x *Executor) Enlarge(target *passes.Target, enlarger *shaders.Shader, pictures []Enlarged) error {
	x.enc.Begin(target)
	x.enc.EnterTarget(target)
	for _, p := range pictures {
		whole := x.enc.Import(p.From)
		x.enc.DrawEnlarged(enlarger, whole.Crop(p.Pixels), p.To)
	}
	x.enc.Leave(passes.Surface{})
	_, err := x.flush()
	return err
}
