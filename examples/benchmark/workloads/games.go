package workloads

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/texture"
)

// walker is a point that wanders around a field, at half the pace of a motion.
type walker struct{ x, y, vx, vy float32 }

func (s *setting) between(low, high float32) float32 {
	return float32(s.random.next())*(high-low) + low
}

func (s *setting) walker(screens float32) walker {
	return walker{s.between(0, width*screens), s.between(0, height*screens), s.between(-2, 2), s.between(-2, 2)}
}

func (w *walker) advance(screens float32) (x, y float32) {
	w.x += w.vx
	w.y += w.vy
	if w.x < 0 || w.x > width*screens {
		w.vx = -w.vx
	}
	if w.y < 0 || w.y > height*screens {
		w.vy = -w.vy
	}
	return w.x, w.y
}

// scatterOver puts a node at a random place in a field of so many screens a side.
func (s *setting) scatterOver(screens float32, parent *scene.Container, node scene.Node) {
	node.Base().SetPosition(s.between(0, width*screens), s.between(0, height*screens))
	parent.AddChild(node)
}

// filmed returns a new world, and a camera on the stage that shows it.
func (s *setting) filmed() (*scene.Container, *scene.Camera) {
	world := scene.NewContainer()
	camera := scene.NewCamera(world, geom.R(0, 0, width, height))
	s.stage.AddChild(camera)
	return world, camera
}

// pan moves a camera down and right, the faster the larger its field.
func pan(camera *scene.Camera, screens float32, t int) {
	distance := float64(screens-1) * float64(t)
	camera.LookAt(width/2+distance, height/2+distance/2)
}

func sine(radians float32) float32 { return float32(math.Sin(float64(radians))) }

type soldier struct {
	walker
	node                  *scene.Container
	torso, weapon, health *scene.Sprite
}

// army has units of five sprites, sorted by y, in a field of so many screens a side.
func army(screens float32) func(*setting) (func(int), error) {
	return func(s *setting) (func(int), error) {
		if err := s.paintStripes(8, 8, 8); err != nil {
			return nil, err
		}
		world, camera := s.filmed()
		soldiers := make([]soldier, s.n)
		for i := range soldiers {
			torso, weapon, health := s.sprite(1, 0, -4), s.sprite(5, 4, -4), s.sprite(7, 0, -12)
			node := scene.NewContainer(s.sprite(0, 0, 0), torso, weapon, s.sprite(6, 0, -12), health)
			soldiers[i] = soldier{s.walker(screens), node, torso, weapon, health}
			world.AddChild(node)
		}
		return func(t int) {
			for i := range soldiers {
				u := &soldiers[i]
				u.node.SetPosition(u.advance(screens))
				u.node.SetZIndex(u.y)
				if beat := i + t; beat%6 == 0 {
					u.torso.SetTexture(s.textures[1+beat/6%4])
					u.weapon.SetRotation(0.1 * float32(t))
				}
				if (i+t)%50 == 0 {
					u.health.SetScale(s.between(0, 1), 1)
				}
			}
			pan(camera, screens, t)
		}, nil
	}
}

// playing returns the i-th of many sprites that play the textures, each at its own pace.
func (s *setting) playing(i int) *scene.AnimatedSprite {
	sprite := scene.NewAnimatedSprite(s.textures, time.Duration(60+i%40)*time.Millisecond)
	sprite.GotoAndPlay(i % len(s.textures))
	return sprite
}

func animated(s *setting) (func(int), error) {
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	for i := range s.n {
		s.scatterOver(1, s.stage, s.playing(i))
	}
	return func(int) {}, nil
}

func list(s *setting) (func(int), error) {
	if err := s.paintStripes(2, 32, 8); err != nil {
		return nil, err
	}
	rows := scene.NewContainer()
	for i := range s.n {
		panel := scene.NewNineSliceSprite(s.textures[0])
		panel.SetSize(400, 36)
		label := text.NewText(fmt.Sprintf("Sword of the north %d", i), text.Style{FontSize: 16, Fill: color.White})
		label.SetPosition(44, 8)
		row := scene.NewContainer(panel, s.sprite(1, 20, 18), label)
		row.SetPosition(100, 40*float32(i))
		rows.AddChild(row)
	}
	opening := scene.NewGraphics().Rect(100, 100, 400, 500).FillRGB(0xffffff, 1)
	box := scene.NewContainer(rows, opening)
	box.SetMask(opening)
	s.stage.AddChild(box)
	return func(t int) { rows.SetY(100 - 7*float32(t)) }, nil
}

func sheets(s *setting) (func(int), error) {
	const count = 40
	err := s.paintStripes(count, 1024, 8)
	for k := 0; k < count && err == nil; k++ {
		s.textures[k], err = s.textures[k].Source().Cut(texture.Frame{Rect: geom.R(0, 0, 8, 8)})
	}
	if err != nil {
		return nil, err
	}
	walkers, sprites := make([]walker, s.n), make([]*scene.Sprite, s.n)
	for i := range walkers {
		walkers[i] = s.walker(1)
		sprites[i] = s.sprite(int(s.between(0, count)), 0, 0)
		s.stage.AddChild(sprites[i])
	}
	return func(int) {
		for i, sprite := range sprites {
			sprite.SetPosition(walkers[i].advance(1))
		}
	}, nil
}

func skins(s *setting) (func(int), error) {
	const side = 5 // vertices
	if err := s.paintStripes(8, 16, 8); err != nil {
		return nil, err
	}
	planes := make([]*scene.MeshPlane, s.n)
	for i := range planes {
		planes[i] = scene.NewMeshPlane(s.textures[i%8], side, side)
		s.scatterOver(1, s.stage, planes[i])
	}
	return func(t int) {
		for i, plane := range planes {
			lean := sine(0.1 * float32(t+i))
			positions := plane.Geometry().EditPositions(0, side*side)
			for v := range positions {
				column, row := float32(v%side), float32(v/side)
				positions[v] = mgl32.Vec2{4*column + lean*row, 4 * row}
			}
		}
	}, nil
}

func flyover(s *setting) (func(int), error) {
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	world, camera := s.filmed()
	for i := range s.n {
		s.scatterOver(10, world, s.sprite(i, 0, 0))
	}
	return func(t int) {
		camera.SetZoom(math.Pow(10, (math.Sin(float64(t)/10)-1)/2))
		camera.LookAt((5+3*math.Sin(float64(t)/17))*width, 5*height)
	}, nil
}
