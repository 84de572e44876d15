package edittest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

type particles = *scene.ParticleContainer

func init() {
	addKind("particles", newParticles, edits[particles]{
		"AddParticle":        func(d dice, c particles) { d.addParticles(c, d.IntN(100)) },
		"SetDynamic":         func(d dice, c particles) { c.SetDynamic(scene.ParticleProperties(d.IntN(32))) },
		"SetParticle":        func(d dice, c particles) { c.SetParticle(d.someParticle(c), d.particle(1)) },
		"RemoveParticleAt":   func(d dice, c particles) { c.RemoveParticleAt(d.someParticle(c)) },
		"SwapRemoveParticle": func(d dice, c particles) { c.SwapRemoveParticle(d.someParticle(c)) },
		"RemoveParticles": func(d dice, c particles) {
			first := d.someParticle(c)
			c.RemoveParticles(first, min(first+d.IntN(300), c.ParticleCount()))
		},
		// Writes to static properties are sent, as a fresh scene would show them.
		"Positions, Update": func(d dice, c particles) {
			copy(c.Positions(), d.shifted(c.Positions(), 12))
			if c.Dynamic()&scene.ParticlePosition == 0 {
				c.Update()
			}
		},
		"Textures, UpdateRange": func(d dice, c particles) {
			i := d.someParticle(c)
			c.Textures()[i] = d.texture()
			if c.Dynamic()&scene.ParticleTexture == 0 {
				c.UpdateRange(i, i+1)
			}
		},
		"Scales, Anchors, Rotations, Colors": func(d dice, c particles) {
			i, p := d.someParticle(c), d.particle(1)
			c.Scales()[i], c.Anchors()[i], c.Rotations()[i], c.Colors()[i] = p.Scale, p.Anchor, p.Rotation, p.Color
			c.UpdateRange(i, i+1)
		},
	})
}

func newParticles(d dice) particles {
	c := scene.NewParticleContainer()
	d.addParticles(c, oneOf(d, 20, 20, 500, 700))
	return c
}

// particle returns one that is seen only once in so many times, or a large container would hide the rest.
func (d dice) particle(seenOneIn int) scene.Particle {
	p := scene.NewParticle(d.texture(), d.between(-20, 20), d.between(-20, 20))
	if d.oneIn(seenOneIn) {
		p.Rotation, p.Anchor, p.Color = d.between(-3, 3), mgl32.Vec2{d.Float32(), 0.5}, d.color()
	} else {
		p.Scale = mgl32.Vec2{}
	}
	return p
}

func (d dice) addParticles(c particles, n int) {
	usual := d.texture()
	for range n {
		p := d.particle(1 + n/12)
		if !d.oneIn(50) {
			p.Texture = usual
		}
		c.AddParticle(p)
	}
}

// someParticle returns the index of a particle, after adding one if there is none.
func (d dice) someParticle(c particles) int {
	if c.ParticleCount() == 0 {
		d.addParticles(c, 1)
	}
	return d.IntN(c.ParticleCount())
}
