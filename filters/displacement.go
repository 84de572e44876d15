package filters

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

// Displacement takes each pixel from somewhere nearby, as a map says: red for x and green for y,
// with a half for no change. It adds no padding of its own.
type Displacement struct {
	shaders.FilterSettings
	// Map is a sprite in the filtered node's tree. Its transform places the map and turns its
	// directions, and a texture made with texture.Repeat goes on past it. Without a map, or with a
	// destroyed or flattened one, nothing is displaced.
	Map   *scene.Sprite
	Scale mgl32.Vec2 // the distance between what 0 and 1 in the map take

	step step[displacementParams]
}

type displacementParams struct {
	Axes, Push mgl32.Vec4
	Offset     mgl32.Vec2
}

var displacementProgram = program("displacement")

// NewDisplacement returns a filter with a scale of 20, and stops the sprite from being drawn.
func NewDisplacement(sprite *scene.Sprite) *Displacement {
	if sprite != nil {
		sprite.SetRenderable(false)
	}
	return &Displacement{Map: sprite, Scale: mgl32.Vec2{20, 20}}
}

// Apply implements shaders.Filter, in one draw.
func (f *Displacement) Apply(pass shaders.FilterPass, from, to shaders.Image) error {
	shader := f.shader(pass)
	pass.Draw(shader, from, to)
	if shader != nil {
		shader.SetExtra(0, nil)
	}
	return nil
}

// shader returns nil if there is no map to use.
func (f *Displacement) shader(pass shaders.FilterPass) *shaders.Shader {
	if f.Map == nil || f.Map.Destroyed() || f.Map.Texture() == nil || f.Map.Texture().Source().Destroyed() {
		return nil
	}
	quad, area := f.Map.Texture().Quad(f.Map.Anchor()), pass.Area()
	toImage := pass.ToGlobal().Invert().Mul(f.Map.GlobalTransform())
	toMap := toImage.Mul(geom.Affine{A: quad.W, D: quad.H, TX: quad.X, TY: quad.Y}).Invert()
	push := func(x, y float32) mgl32.Vec2 {
		direction := mgl32.Vec2{x * area.W, y * area.H}.Normalize()
		return across(pass, mgl32.Vec2{direction[0] * f.Scale[0], direction[1] * f.Scale[1]})
	}
	red, green := push(toImage.A, toImage.B), push(toImage.C, toImage.D)
	if !toMap.Finite() || !(geom.Affine{A: red[0], B: red[1], C: green[0], D: green[1]}).Finite() {
		return nil
	}
	shader := f.step.with(displacementProgram, displacementParams{
		Axes:   mgl32.Vec4{toMap.A, toMap.B, toMap.C, toMap.D},
		Push:   red.Vec4(green[0], green[1]),
		Offset: mgl32.Vec2{toMap.TX, toMap.TY},
	})
	shader.SetExtra(0, f.Map.Texture())
	return shader
}
