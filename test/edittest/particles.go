package edittest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

func init() {
	kinds = append(kinds, kind{"particles", makeParticles, editParticles})
}

func (d dice) particle() scene.Particle {
	p := scene.NewParticle(d.texture(), d.between(-20, 20), d.between(-20, 20))
	if d.oneIn(8) {
		p.Rotation, p.Anchor, p.Color = d.between(-3, 3), mgl32.Vec2{d.Float32(), 0.5}, d.color()
	} else {
		p.Scale = mgl32.Vec2{} // or a large container would hide the rest of the scene
	}
	return p
}

func addParticles(d dice, c *scene.ParticleContainer, n int) {
	shared := d.texture()
	for range n {
		p := d.particle()
		if !d.oneIn(50) {
			p.Texture = shared
		}
		c.AddParticle(p)
	}
}

func makeParticles(d dice) scene.Node {
	c := scene.NewParticleContainer()
	addParticles(d, c, []int{20, 20, 500, 700}[d.IntN(4)])
	return c
}

// editParticles sends what it writes to static properties, as a fresh scene would show it.
func editParticles(d dice, n scene.Node) {
	c := n.(*scene.ParticleContainer)
	addParticles(d, c, max(1-c.ParticleCount(), 0))
	switch i := d.IntN(c.ParticleCount()); d.IntN(7) {
	case 0:
		addParticles(d, c, d.IntN(100))
	case 1:
		c.SwapRemoveParticle(i)
	case 2:
		c.RemoveParticles(i, min(i+d.IntN(300), c.ParticleCount()))
	case 3:
		c.SetParticle(i, d.particle())
	case 4:
		c.SetDynamic(scene.ParticleProperties(d.IntN(32)))
	default:
		positions, textures, step := c.Positions(), c.Textures(), mgl32.Vec2{d.between(-4, 4), d.between(-4, 4)}
		for i := range positions {
			positions[i] = positions[i].Add(step)
		}
		textures[i] = d.texture()
		if both := scene.ParticlePosition | scene.ParticleTexture; c.Dynamic()&both != both {
			c.Update()
		}
	}
}
