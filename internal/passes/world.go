package passes

import (
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/shading"
)

// World is what users' shaders are told of the scene that is being drawn.
type World struct {
	ToLogical graph.Matrix // from the space inside the root, or inside a camera's world
	Clock     uint64       // nanoseconds
}

// tellOfWorld gives a draw only what its program reads, so that other draws can still share uniforms.
func (e *Encoder) tellOfWorld(program *shading.Program, u *gpulayout.Uniforms) {
	if program.ReadsWorld() {
		u.SetToWorld(e.Surface.toTexture.after(&e.World.ToLogical).Invert().Affine())
	}
	if program.ReadsTime() {
		u.SetTime(float32(float64(e.World.Clock) / 1e9))
	}
}
