package execute

import (
	"image"

	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// SmallPicture is a target with a pixel-art stage's own pixels. The zero value has no memory yet.
type SmallPicture struct {
	Target  passes.Target
	texture *texture.Texture
}

// Ready makes Target a picture of an area of the stage that starts transparent. One that will be laid over an
// opaque picture may count as opaque too: what adds light then writes no alpha, and adds it to that one.
func (s *SmallPicture) Ready(x *Executor, label string, area image.Rectangle, opaque bool) error {
	if s.texture == nil || s.texture.Source().Size() != area.Size() {
		fresh, err := texture.NewTarget(area.Dx(), area.Dy(), &texture.Options{Label: label})
		if err != nil {
			return err
		}
		if s.texture != nil {
			s.texture.Source().Destroy()
		}
		s.texture = fresh
		x.gpu.MarkOwn(fresh.Source())
	}
	memory, err := x.gpu.TargetOf(s.texture.Source())
	s.Target = passes.Target{Target: memory, Clear: true, BottomUp: true, Opaque: opaque, Origin: area.Min}
	return err
}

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
