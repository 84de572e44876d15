package workloads

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

// crowd has animated sprites that walk over 25 screens, sorted by y, under a panning camera.
func crowd(s *setting) (func(int), error) {
	const screens = 5
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	world, camera := s.filmed()
	walkers, sprites := make([]walker, s.n), make([]*scene.AnimatedSprite, s.n)
	for i := range walkers {
		walkers[i], sprites[i] = s.walker(screens), s.playing(i)
		world.AddChild(sprites[i])
	}
	return func(t int) {
		for i, sprite := range sprites {
			sprite.SetPosition(walkers[i].advance(screens))
			sprite.SetZIndex(walkers[i].y)
		}
		pan(camera, screens, t)
	}, nil
}

// parallax has five strips of scenery, each 20 screens long, that scroll at their own speeds. One sprite
// in fifty sways.
func parallax(s *setting) (func(int), error) {
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	var strips [5]*scene.Container
	for i := range strips {
		strips[i] = scene.NewContainer()
		s.stage.AddChild(strips[i])
	}
	sprites := make([]*scene.Sprite, s.n)
	for i := range sprites {
		sprites[i] = s.sprite(i, s.random.next()*20*width, s.random.next()*height)
		strips[i*len(strips)/s.n].AddChild(sprites[i])
	}
	return func(t int) {
		for i, strip := range strips {
			strip.SetX(float32(-(i + 1) * t))
		}
		for i := 0; i < len(sprites); i += 50 {
			sprites[i].SetRotation(sine(0.1 * float32(t+i)))
		}
	}, nil
}

// wave returns a table of one period of a sine, which keeps trigonometry out of a workload's update.
func wave(amplitude float32) (table [64]float32) {
	for i := range table {
		table[i] = amplitude * sine(float32(i)*2*math.Pi/float32(len(table)))
	}
	return table
}

// ropes has ropes of 16 points that ripple.
func ropes(s *setting) (func(int), error) {
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	points, heights := make([]mgl32.Vec2, 16), wave(6)
	ripple := func(phase int) []mgl32.Vec2 {
		for p := range points {
			points[p] = mgl32.Vec2{4 * float32(p), heights[(phase+3*p)%len(heights)]}
		}
		return points
	}
	all := make([]*scene.MeshRope, s.n)
	for i := range all {
		all[i] = scene.NewMeshRope(s.textures[i%8], ripple(i))
		s.scatterOver(1, s.stage, all[i])
	}
	return func(t int) {
		for i, rope := range all {
			rope.SetPoints(ripple(i + t))
		}
	}, nil
}

// charts has lines of 300 noisy readings, each redrawn as a new one comes.
func charts(s *setting) (func(int), error) {
	const readings = 300
	history := make([]float32, 4096)
	for i := range history {
		history[i] = 30 + 20*sine(float32(i)/20) + s.between(-6, 6)
	}
	all := make([]*scene.Graphics, s.n)
	for i := range all {
		all[i] = scene.NewGraphics()
		all[i].SetPosition(float32(i%4*320), float32(i/4%10*72))
		s.stage.AddChild(all[i])
	}
	return func(t int) {
		for i, chart := range all {
			first := 97*i + t
			chart.Clear().MoveTo(0, history[first%len(history)])
			for x := 1; x < readings; x++ {
				chart.LineTo(float32(x), history[(first+x)%len(history)])
			}
			chart.StrokeRGB(0x40e060, 1, 2)
		}
	}, nil
}

// lifetime is the number of frames after which a bullet or a damage number is replaced.
const lifetime = 50

// bullets has sprites that fly outwards. The oldest leave the scene, and come back from a pool.
func bullets(s *setting) (func(int), error) {
	if err := s.paintStripes(8, 8, 8); err != nil {
		return nil, err
	}
	flights, sprites := make([]walker, s.n), make([]*scene.Sprite, s.n)
	fire := func(i int) {
		angle := s.between(0, 2*math.Pi)
		flights[i] = walker{width / 2, height / 2, 7 * sine(angle+math.Pi/2), 7 * sine(angle)}
		sprites[i].SetRotation(angle)
		s.stage.AddChild(sprites[i])
	}
	for i := range sprites {
		sprites[i] = s.sprite(i, 0, 0)
		fire(i)
	}
	return func(t int) {
		for i := t % lifetime; i < len(sprites); i += lifetime {
			s.stage.RemoveChild(sprites[i])
			fire(i)
		}
		for i, sprite := range sprites {
			sprite.SetPosition(flights[i].advance(1))
		}
	}, nil
}

// damage has numbers that rise and fade. The oldest are destroyed, and new ones made.
func damage(s *setting) (func(int), error) {
	style, err := s.digits()
	if err != nil {
		return nil, err
	}
	numbers := make([]*bitmap.Text, s.n)
	hit := func(t, i int) {
		numbers[i] = bitmap.NewText("", style)
		numbers[i].SetNumber(score(t, i))
		s.scatterOver(1, s.stage, numbers[i])
	}
	for i := range numbers {
		hit(0, i)
	}
	return func(t int) {
		for i := t % lifetime; i < len(numbers); i += lifetime {
			numbers[i].Destroy()
			hit(t, i)
		}
		for i, number := range numbers {
			age := (t + lifetime - i%lifetime) % lifetime
			number.SetY(number.Y() - 1)
			number.SetAlpha(1 - float32(age)/lifetime)
		}
	}, nil
}
