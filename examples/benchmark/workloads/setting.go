package workloads

import (
	"image"
	"image/color"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// setting is what every workload starts from. Its numbers are the same as the peers'.
type setting struct {
	n, size          int
	shuffle, scatter bool
	stage            *scene.Container
	random           generator
	textures         []*texture.Texture
}

type generator uint32

func (g *generator) next() float64 {
	*g = *g*1664525 + 1013904223
	return float64(*g>>8) / (1 << 24)
}

func (s *setting) paint(count int) error { return s.paintStripes(count, s.size, s.size) }

// paintStripes adds square textures, each of its own red, whose green and blue repeat every so many pixels.
func (s *setting) paintStripes(count, side, period int) error {
	ramp := func(at int) uint8 { return uint8(40 + at%period*200/period) }
	for k := range count {
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			for x := range side {
				img.SetRGBA(x, y, color.RGBA{uint8(40 + k*53%200), ramp(x), ramp(y), 255})
			}
		}
		t, err := texture.New(img, nil)
		if err != nil {
			return err
		}
		s.textures = append(s.textures, t)
	}
	return nil
}

func (s *setting) sprite(k int, x, y float64) *scene.Sprite {
	sprite := scene.NewSprite(s.textures[k%len(s.textures)])
	sprite.SetAnchor(0.5, 0.5)
	sprite.SetPosition(float32(x), float32(y))
	return sprite
}

// motion is a point that bounces around the screen.
type motion struct{ x, y, vx, vy float64 }

func (s *setting) motion() motion {
	return motion{s.random.next() * width, s.random.next() * height, s.random.next()*8 - 4, s.random.next()*8 - 4}
}

func (m *motion) advance() (x, y float32) {
	m.x += m.vx
	m.y += m.vy
	if m.x < 0 || m.x > width {
		m.vx = -m.vx
	}
	if m.y < 0 || m.y > height {
		m.vy = -m.vy
	}
	return float32(m.x), float32(m.y)
}

type body struct {
	motion
	node *scene.Container
}

func (s *setting) spawn(parent *scene.Container, k int) body {
	m := s.motion()
	sprite := s.sprite(k, m.x, m.y)
	parent.AddChild(sprite)
	return body{m, sprite.Base()}
}

// populate returns n sprites with so many textures, in new containers on the stage. If there are
// several containers, they are render groups.
func (s *setting) populate(textures, containers int) ([]body, *scene.Container, error) {
	if err := s.paint(textures); err != nil {
		return nil, nil, err
	}
	bodies := make([]body, s.n)
	var parent *scene.Container
	for c := range containers {
		parent = scene.NewContainer()
		parent.SetRenderGroup(containers > 1)
		s.stage.AddChild(parent)
		some := bodies[c*s.n/containers : (c+1)*s.n/containers]
		s.wear(parent, len(some))
		for i := range some {
			some[i] = s.spawn(parent, c*s.n/containers+i)
		}
	}
	return bodies, parent, nil
}

// wear fills a container and empties it in random order, so that what is added next gets its places
// in that order, as after hours of play.
func (s *setting) wear(parent *scene.Container, n int) {
	if !s.scatter {
		return
	}
	scene.Advance(s.stage, 0) // as a first frame would
	for range n {
		parent.AddChild(scene.NewSprite(nil))
	}
	for random := generator(7); parent.ChildCount() > 0; {
		parent.ChildAt(int(random.next() * float64(parent.ChildCount()))).Base().Destroy()
	}
}
