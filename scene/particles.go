package scene

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/particles"
	"github.com/warren2d/warren/texture"
)

// Particle is the properties of one particle, which mean what a Sprite's do. Start from
// NewParticle: a zero Scale or Color draws nothing.
type Particle struct {
	Texture                 *texture.Texture // nil draws nothing
	Position, Scale, Anchor mgl32.Vec2
	Rotation                float32
	Color                   color.NRGBA // tint and alpha
}

// NewParticle returns an untinted particle of the texture's size, with its top left corner at x, y.
func NewParticle(t *texture.Texture, x, y float32) Particle {
	return Particle{Texture: t, Position: mgl32.Vec2{x, y}, Scale: mgl32.Vec2{1, 1}, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}}
}

// ParticleProperties is a set of the properties of particles.
type ParticleProperties uint8

// The properties that can be dynamic.
const (
	ParticlePosition = ParticleProperties(particles.Position)
	ParticleRotation = ParticleProperties(particles.Rotation)
	ParticleVertex   = ParticleProperties(particles.Vertex) // scale and anchor
	ParticleColor    = ParticleProperties(particles.Color)
	ParticleTexture  = ParticleProperties(particles.Texture) // PixiJS's uvs
)

// ParticleContainer draws many sprites that are not nodes. Each property is one flat slice, with
// an element for each particle, that the game writes directly. The slices are valid until the
// count changes.
//
// Dynamic properties, by default only the position, are sent in every frame with no call. The
// others are static: what is written to their slices shows after Update, or a change of count.
//
// The zero value is empty and ready to use.
type ParticleContainer struct {
	Container
	particles particles.Set
}

// NewParticleContainer returns a container with the given particles, and dynamic positions.
func NewParticleContainer(initial ...Particle) *ParticleContainer {
	c := new(ParticleContainer)
	c.AddParticle(initial...)
	return c
}

func (c *ParticleContainer) set() *particles.Set { return &c.particles }

func (c *ParticleContainer) edit() *particles.Set {
	n := c.become(c, graph.View)
	if n.Rare().Particles == nil {
		n.EditRare().Particles = &c.particles
		n.Rewatch()
	}
	n.Invalidate()
	return c.set()
}

func (c *ParticleContainer) lend(column particles.Properties) *particles.Columns {
	c.node() // panics if it was destroyed
	c.set().Lend(column)
	return &c.set().Live
}

func (c *ParticleContainer) check(first, end int) {
	if n := c.ParticleCount(); first < 0 || end < first || end > n {
		panic(fmt.Sprintf("scene: particles [%d:%d] are out of range for a container of %d", first, end, n))
	}
}

// Dynamic returns the properties that are sent in every frame.
func (c *ParticleContainer) Dynamic() ParticleProperties {
	return ParticleProperties(c.set().Dynamic())
}

// SetDynamic chooses the properties that are sent in every frame. With none, a frame in which
// nothing was updated costs nothing.
func (c *ParticleContainer) SetDynamic(dynamic ParticleProperties) {
	if dynamic != c.Dynamic() {
		c.edit().SetDynamic(particles.Properties(dynamic))
		c.node().Rewatch()
	}
}

// ParticleCount returns the number of particles.
func (c *ParticleContainer) ParticleCount() int { return c.set().Live.Len() }

// Positions returns the particles' positions, to read and write.
func (c *ParticleContainer) Positions() []mgl32.Vec2 {
	return slices.Clip(c.lend(particles.Position).Positions)
}

// Scales returns the particles' scales, to read and write.
func (c *ParticleContainer) Scales() []mgl32.Vec2 {
	return slices.Clip(c.lend(particles.Vertex).Scales)
}

// Anchors returns the particles' anchors, to read and write.
func (c *ParticleContainer) Anchors() []mgl32.Vec2 {
	return slices.Clip(c.lend(particles.Vertex).Anchors)
}

// Rotations returns the particles' angles in radians, to read and write.
func (c *ParticleContainer) Rotations() []float32 {
	return slices.Clip(c.lend(particles.Rotation).Rotations)
}

// Colors returns the particles' tints and alphas, to read and write.
func (c *ParticleContainer) Colors() []color.NRGBA {
	return slices.Clip(c.lend(particles.Color).Colors)
}

// Textures returns the particles' textures, to read and write. They need not share a source.
func (c *ParticleContainer) Textures() []*texture.Texture {
	return slices.Clip(c.lend(particles.Texture).Textures)
}

// Update sends the static properties of all particles with the next frame.
func (c *ParticleContainer) Update() { c.UpdateRange(0, c.ParticleCount()) }

// UpdateRange is Update for the particles from first up to end.
func (c *ParticleContainer) UpdateRange(first, end int) {
	c.check(first, end)
	c.edit().Touch(first, end)
}

// ParticleAt returns a copy of a particle.
func (c *ParticleContainer) ParticleAt(i int) Particle {
	c.check(i, i+1)
	l := &c.set().Live
	return Particle{l.Textures[i], l.Positions[i], l.Scales[i], l.Anchors[i], l.Rotations[i], l.Colors[i]}
}

// SetParticle replaces a particle. All of its properties show in the next frame.
func (c *ParticleContainer) SetParticle(i int, p Particle) {
	c.UpdateRange(i, i+1)
	l := &c.set().Live
	l.Textures[i], l.Positions[i], l.Scales[i], l.Anchors[i] = p.Texture, p.Position, p.Scale, p.Anchor
	l.Rotations[i], l.Colors[i] = p.Rotation, p.Color
}

// AddParticle adds particles in front of the rest.
func (c *ParticleContainer) AddParticle(added ...Particle) {
	s, first := c.edit(), c.ParticleCount()
	if len(added) == 0 {
		return
	}
	s.Resized()
	s.Live.Resize(first + len(added))
	for i, p := range added {
		c.SetParticle(first+i, p)
	}
}

// RemoveParticleAt removes a particle and keeps the order, so all later ones move and are sent again.
func (c *ParticleContainer) RemoveParticleAt(i int) { c.RemoveParticles(i, i+1) }

// RemoveParticles is RemoveParticleAt for those from first up to end.
func (c *ParticleContainer) RemoveParticles(first, end int) {
	c.check(first, end)
	if first < end {
		s := c.edit()
		s.Resized()
		s.Live.Delete(first, end)
		s.Touch(first, s.Live.Len())
	}
}

// SwapRemoveParticle removes a particle in constant time, by moving the last one into its place.
func (c *ParticleContainer) SwapRemoveParticle(i int) {
	c.check(i, i+1)
	last := c.ParticleCount() - 1
	c.SetParticle(i, c.ParticleAt(last))
	c.RemoveParticleAt(last)
}

// ContentBounds returns the bounds of the particles. It visits each of them.
func (c *ParticleContainer) ContentBounds() (bounds geom.Rect) {
	live := &c.set().Live
	for i := range live.Len() {
		if quad, drawn := live.Quad(i); drawn {
			bounds = bounds.Union(quad.ApplyRect(geom.R(0, 0, 1, 1)))
		}
	}
	return bounds
}
