package pipes_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const allParticleProperties = scene.ParticlePosition | scene.ParticleRotation | scene.ParticleVertex | scene.ParticleColor | scene.ParticleTexture

// particleArt returns no texture, two sources, and two frames of the first, one trimmed and turned.
func particleArt(t testing.TB) []*texture.Texture {
	shade := func(x, y int) color.Color { return color.RGBA{uint8(255 - 9*x), uint8(100 + 9*y), 200, 255} }
	sheet, other := rendertest.Paint(t, 8, 6, nil, shade), rendertest.Paint(t, 3, 5, &texture.Options{NoAtlas: true}, shade)
	plain, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(4, 1, 4, 4)})
	rendertest.Must(t, err)
	trimmed, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(0, 0, 4, 3), Rotation: texture.Clockwise, Size: mgl32.Vec2{7, 7}, Trim: geom.R(2, 1, 3, 4)})
	rendertest.Must(t, err)
	return []*texture.Texture{nil, other, sheet, plain, trimmed}
}

func particlesAsSprites(all []scene.Particle) *scene.Container {
	c := scene.NewContainer()
	for _, p := range all {
		s := scene.NewSprite(p.Texture)
		s.SetPosition(p.Position.Elem())
		s.SetScale(p.Scale.Elem())
		s.SetAnchor(p.Anchor.Elem())
		s.SetRotation(p.Rotation)
		s.SetTint(color.NRGBA{p.Color.R, p.Color.G, p.Color.B, 255})
		s.SetAlpha((float32(p.Color.A) + 0.5) / 255)
		c.AddChild(s)
	}
	return c
}

// particleModel edits a container at random, and keeps what PixiJS's rules say that it must show.
type particleModel struct {
	*rand.Rand
	art         []*texture.Texture
	node        *scene.ParticleContainer
	live, shown []scene.Particle
	updated     []bool
	all         bool
}

func (m *particleModel) particle() scene.Particle {
	p := scene.NewParticle(m.art[m.IntN(len(m.art))], float32(m.IntN(128))+0.3, float32(m.IntN(128))+0.3)
	p.Scale, p.Anchor = mgl32.Vec2{float32(1 - 2*m.IntN(2)), float32(1 + m.IntN(2))}, mgl32.Vec2{float32(m.IntN(3)) / 2, 1}
	p.Rotation, p.Color = float32(m.IntN(4))*0.7, color.NRGBA{uint8(m.Uint32()), uint8(m.Uint32()), 255, uint8(51 + 204*m.IntN(2))}
	return p
}

func (m *particleModel) add(n int) {
	for range n {
		m.live, m.all = append(m.live, m.particle()), true
		m.node.AddParticle(m.live[len(m.live)-1])
	}
}

func (m *particleModel) edit() {
	i, p, c := m.IntN(len(m.live)), m.particle(), m.node
	switch last := len(m.live) - 1; m.IntN(24) {
	case 0:
		m.add(1 + m.IntN(200))
	case 1:
		c.SwapRemoveParticle(i)
		m.live[i] = m.live[last]
		m.live, m.all = m.live[:last], true
	case 2:
		end := min(i+1+m.IntN(200), len(m.live))
		c.RemoveParticles(i, end)
		m.live, m.all = slices.Delete(m.live, i, end), true
	case 3:
		c.Update()
		m.all = true
	case 4, 5, 6:
		c.SetParticle(i, p)
		m.live[i] = p
		if !m.all {
			m.updated[i] = true
		}
	case 7, 8, 9:
		c.Scales()[i], c.Anchors()[i], m.live[i].Scale, m.live[i].Anchor = p.Scale, p.Anchor, p.Scale, p.Anchor
	case 10, 11, 12:
		c.Rotations()[i], m.live[i].Rotation = p.Rotation, p.Rotation
	case 13, 14, 15:
		c.Colors()[i], m.live[i].Color = p.Color, p.Color
	case 16, 17, 18, 19:
		c.Textures()[i], m.live[i].Texture = p.Texture, p.Texture
	default:
		c.Positions()[i], m.live[i].Position = p.Position, p.Position
	}
	m.add(max(20-len(m.live), 0))
}

func (m *particleModel) frame() []scene.Particle {
	if m.all {
		m.shown = slices.Clone(m.live)
	}
	dynamic := m.node.Dynamic()
	for i, p := range m.live {
		s := &m.shown[i]
		sent := func(property scene.ParticleProperties) bool { return m.all || m.updated[i] || dynamic&property != 0 }
		if sent(scene.ParticlePosition) {
			s.Position = p.Position
		}
		if sent(scene.ParticleRotation) {
			s.Rotation = p.Rotation
		}
		if sent(scene.ParticleVertex) {
			s.Scale, s.Anchor = p.Scale, p.Anchor
		}
		if sent(scene.ParticleColor) {
			s.Color = p.Color
		}
		if sent(scene.ParticleTexture) {
			s.Texture = p.Texture
		}
	}
	m.all, m.updated = false, make([]bool, len(m.live))
	return m.shown
}

func TestParticlesMatchSpritesThroughEdits(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, art := b.Open(t, warren.Options{Width: 128, Height: 128, Workers: 3}), particleArt(t)
		for seed, dynamic := range []scene.ParticleProperties{
			scene.ParticlePosition, 0, scene.ParticleColor, scene.ParticleTexture, scene.ParticleRotation,
			scene.ParticlePosition | scene.ParticleColor, scene.ParticleVertex, allParticleProperties,
		} {
			for _, size := range []int{40, 500, 1100} {
				m := particleModel{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(size))), art: art[seed%2*2:], node: new(scene.ParticleContainer)}
				m.node.SetDynamic(dynamic)
				m.add(size)
				stage := scene.NewContainer(m.node)
				for frame := range 8 {
					want := rendertest.Frame(t, r, particlesAsSprites(m.frame()))
					rendertest.Same(t, rendertest.Frame(t, r, stage), want)
					if t.Failed() {
						t.Fatalf("dynamic %05b, %d particles, frame %d", dynamic, len(m.live), frame)
					}
					for range 6 {
						m.edit()
					}
				}
			}
		}
	})
}

// paddedParticles returns a container of some particles, after enough far-off ones to make n.
func paddedParticles(n int, last ...scene.Particle) *scene.ParticleContainer {
	far := scene.NewParticle(last[0].Texture, -500, -500)
	return scene.NewParticleContainer(append(slices.Repeat([]scene.Particle{far}, n-len(last)), last...)...)
}

func TestParticlePixels(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, tex := b.Open(t, warren.Options{Background: rendertest.RGB(0x000064), Workers: 4}), rendertest.Solid(t, 8, 8, color.White)
		for _, n := range []int{2, 20_000} {
			faint := scene.NewParticle(tex, 0, 0)
			faint.Color = color.NRGBA{250, 100, 0, 51}
			c := paddedParticles(n, faint, scene.NewParticle(tex, 16, 0))
			parent := scene.NewContainer(c)
			stage := scene.NewContainer(parent)
			rendertest.Pixel(t, rendertest.Frame(t, r, stage), 4, 4, rendertest.RGB(0x321450))

			parent.SetPosition(8, 8)
			parent.SetTintRGB(0x80ff00)
			c.SetScale(2, 2)
			for step := range 4 {
				parent.SetRenderGroup(step&1 != 0)
				c.SetRenderGroup(step&2 != 0)
				rendertest.Render(t, r, stage)
				c.Positions()[n-1][1] = float32(4 * step)
				img := rendertest.Frame(t, r, stage)
				rendertest.Pixel(t, img, 8, 8, rendertest.RGB(0x191450))
				rendertest.Pixel(t, img, 40, 8+8*step, rendertest.RGB(0x80ff00))
				rendertest.Pixel(t, img, 40, 7+8*step, rendertest.RGB(0x000064))
			}

			parent.SetVisible(false)
			rendertest.Render(t, r, stage)
			c.Positions()[n-1] = mgl32.Vec2{0, 16}
			parent.SetVisible(true)
			rendertest.Pixel(t, rendertest.Frame(t, r, stage), 8, 40, rendertest.RGB(0x80ff00))
			parent.SetBlendMode(blend.Add)
			rendertest.Pixel(t, rendertest.Frame(t, r, stage), 8, 40, rendertest.RGB(0x80ff64))
		}
	})
}

func TestParticlesThatAreNotFiniteDrawNothing(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, tex := b.Open(t, warren.Options{}), rendertest.Solid(t, 8, 8, color.White)
		blank, nan, inf := rendertest.Frame(t, r, scene.NewContainer()), float32(math.NaN()), float32(math.Inf(1))
		for _, n := range []int{5, 1000} {
			c := paddedParticles(n, scene.NewParticle(tex, 0, 0))
			stage := scene.NewContainer(c)
			c.SetRotation(0.1)
			rendertest.Render(t, r, stage)
			copy(c.Positions()[n-5:], []mgl32.Vec2{{9, 9}, {9, 9}, {nan, 0}, {inf, 9}, {-inf, inf}})
			c.Scales()[n-5][0], c.Rotations()[n-4] = inf, nan
			c.Update()
			rendertest.Same(t, rendertest.Frame(t, r, stage), blank)
			c.SetParticle(n-4, scene.NewParticle(tex, 0, 0))
			rendertest.Pixel(t, rendertest.Frame(t, r, stage), 3, 4, rendertest.RGB(0xffffff))
		}
	})
}

func TestParticleCosts(t *testing.T) {
	const n, part = 50_000, 256 * adaptor.RecordSize
	r, _ := rendertest.Record(t, warren.Options{})
	art := particleArt(t)
	p := scene.NewParticle(art[2], 1, 1)
	c := paddedParticles(100, p)
	stage := scene.NewContainer(scene.NewSprite(art[2]), c, scene.NewSprite(art[2]))
	expect := func(what string, draws, leastBytes, mostBytes int) {
		t.Helper()
		s := rendertest.Render(t, r, stage)
		if bytes := s.RecordBytes + s.IndexBytes; s.DrawCalls != draws || bytes < leastBytes || bytes > mostBytes {
			t.Errorf("%s: %d draws and %d bytes, want %d and %d to %d", what, s.DrawCalls, bytes, draws, leastBytes, mostBytes)
		}
	}
	expect("a small container", 1, 100*adaptor.RecordSize, part)
	c.AddParticle(slices.Repeat([]scene.Particle{p}, n-100)...)
	const position, indices = 8, 26 // bytes a particle, with the slack between spans
	expect("a large one", 3, n*(adaptor.RecordSize+position), n*(adaptor.RecordSize+position+indices))
	expect("dynamic positions", 3, n*position, n*position)
	c.SetVisible(false)
	rendertest.Render(t, r, stage)
	expect("hidden", 1, 0, 0)
	c.SetVisible(true)
	c.SetDynamic(0)
	c.AddParticle(p)
	rendertest.Render(t, r, stage)

	expect("all static", 3, 0, 0)
	c.SetPosition(3, 4)
	expect("moving the container", 3, 0, 0)
	c.SetParticle(777, scene.NewParticle(art[2], 5, 5))
	expect("setting one", 3, 2*adaptor.RecordSize, 2*adaptor.RecordSize) // its quad, and the record with its position
	c.AddParticle(p, p, p)
	expect("adding three", 3, 3*adaptor.RecordSize, 2*part)
	for i := range 20 {
		c.SwapRemoveParticle(1000 * i)
	}
	expect("removing twenty", 3, 20*adaptor.RecordSize, 2*part)

	before := r.Stats().GPUBytes
	c.RemoveParticles(600, c.ParticleCount())
	rendertest.Render(t, r, stage)
	c.Update()
	rendertest.Render(t, r, stage)
	if freed := before - rendertest.Render(t, r, stage).GPUBytes; freed < n*adaptor.RecordSize {
		t.Errorf("removing most particles freed %d bytes", freed)
	}
}

func TestParticlesAllocateNothing(t *testing.T) {
	art := particleArt(t)
	for _, n := range []int{100, 30_000} {
		for _, dynamic := range []scene.ParticleProperties{0, scene.ParticlePosition, allParticleProperties} {
			r, c, frame := quietRenderer(t), paddedParticles(n, scene.NewParticle(art[2], 0, 0)), 0
			stage := scene.NewContainer(c)
			c.SetDynamic(dynamic)
			rendertest.NoAllocs(t, func() {
				frame++
				c.SwapRemoveParticle(frame)
				c.AddParticle(scene.NewParticle(art[2], 1, 2))
				c.Positions()[0][0]++
				c.Textures()[1] = art[2+frame%3]
				rendertest.Render(t, r, stage)
			})
		}
	}
}

// unchecking leaves out the recording adaptor's checks of each byte and index, which would be most
// of a benchmark's time.
type unchecking struct{ *record.Adaptor }

func (unchecking) WriteBuffer(adaptor.Buffer, []adaptor.Range, []byte) {}
func (unchecking) Execute(*adaptor.Draw)                               {}

// quietRenderer returns a 1280 by 720 renderer with no GPU.
func quietRenderer(t testing.TB) *warren.Renderer {
	return rendertest.Backend(func() adaptor.Adaptor { return unchecking{record.New()} }).Open(t, warren.Options{Width: 1280, Height: 720})
}

func BenchmarkParticles(b *testing.B) {
	for _, mode := range []string{"move", "all", "churn"} {
		for _, n := range []int{500, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(mode, "/", n), func(b *testing.B) {
				p := scene.NewParticle(particleArt(b)[2], 0, 0)
				r, c := quietRenderer(b), paddedParticles(n, p)
				if mode == "all" {
					c.SetDynamic(allParticleProperties)
				}
				stage := scene.NewContainer(c)
				for range 4 { // until each of the queue's lists has its memory
					rendertest.Render(b, r, stage)
				}
				b.ReportAllocs()
				for b.Loop() {
					for i := 0; mode == "churn" && i < 100; i++ {
						c.SwapRemoveParticle(i * (n / 100))
						c.AddParticle(p)
					}
					positions := c.Positions()
					for i := range positions {
						positions[i][0]++
					}
					rendertest.Render(b, r, stage)
				}
			})
		}
	}
}
