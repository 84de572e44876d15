package pipes

import (
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

func init() { Register(func() Pipe[*scene.Sprite] { return spritePipe{} }) }

// spritePipe draws the sprites that have a shader. The others need no call: their records are
// written straight from their group's arrays.
type spritePipe struct{}

func (spritePipe) Pack(s *scene.Sprite, out *Output) {
	t := s.Texture()
	if t == nil {
		return
	}
	out.Quad(batcher.Paint{Texture: t}, t.Quad(s.Anchor()), batcher.White)
	out.draft().Whole()
	out.Flash(batcher.Color(graph.Of(s).Rare().Flash))
}
