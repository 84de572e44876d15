package workloads

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

func moveAll(bodies []body) {
	for i := range bodies {
		b := &bodies[i]
		b.node.SetPosition(b.advance())
	}
}

func moving(textures int) func(*setting) (func(int), error) {
	return func(s *setting) (func(int), error) {
		bodies, _, err := s.populate(textures, 1)
		return func(int) { moveAll(bodies) }, err
	}
}

func spinning(groups int) func(*setting) (func(int), error) {
	return func(s *setting) (func(int), error) {
		bodies, _, err := s.populate(8, groups)
		return func(t int) {
			for i := range bodies {
				b := &bodies[i]
				b.node.SetPosition(b.advance())
				b.node.SetRotation(float32(float64(t) * b.vx * 0.02))
				b.node.SetAlpha(0.5 + float32((i+t)&31)/64)
			}
		}, err
	}
}

func static(s *setting) (func(int), error) {
	bodies, parent, err := s.populate(8, 1)
	if err != nil {
		return nil, err
	}
	parent.SetRenderGroup(true)
	return func(t int) {
		for i := 0; i < len(bodies); i += 100 {
			bodies[i].node.SetPosition(bodies[i].advance())
		}
		parent.SetPosition(float32(t%16), 0)
	}, nil
}

func churn(s *setting) (func(int), error) {
	bodies, parent, err := s.populate(1, 1)
	return func(int) {
		for range min(s.n, 1) * 100 {
			if b := &bodies[int(s.random.next()*float64(s.n))]; b.node != nil {
				b.node.Destroy()
				b.node = nil
			}
		}
		bodies = slices.DeleteFunc(bodies, func(b body) bool { return b.node == nil })
		for len(bodies) < s.n {
			bodies = append(bodies, s.spawn(parent, 0))
		}
	}, err
}

func ysort(s *setting) (func(int), error) {
	bodies, _, err := s.populate(8, 1)
	return func(int) {
		for i := range bodies {
			b := &bodies[i]
			b.node.SetPosition(b.advance())
			b.node.SetZIndex(float32(b.y))
		}
	}, err
}

func rigs(s *setting) (func(int), error) {
	type rig struct {
		body
		joints [10]*scene.Container
	}
	if err := s.paint(8); err != nil {
		return nil, err
	}
	all := make([]rig, s.n/10)
	for i := range all {
		r := &all[i]
		r.body = body{s.motion(), scene.NewContainer()}
		s.stage.AddChild(r.node)
		parent := r.node
		for j := range r.joints {
			r.joints[j] = scene.NewContainer(s.sprite(j, 0, 0))
			r.joints[j].SetPosition(float32(s.size)/2, 0)
			parent.AddChild(r.joints[j])
			parent = r.joints[j]
		}
	}
	return func(t int) {
		for i := range all {
			r := &all[i]
			r.node.SetPosition(r.advance())
			for j, joint := range r.joints {
				joint.SetRotation(float32(float64(t) * r.vx * 0.002 * float64(j+1)))
			}
		}
	}, nil
}

func world(s *setting) (func(int), error) {
	s.size = 32
	if err := s.paint(8); err != nil {
		return nil, err
	}
	side, order := int(math.Ceil(math.Sqrt(float64(s.n)))), make([]int, s.n)
	for i := range order {
		order[i] = i
	}
	if s.shuffle {
		order = rand.New(rand.NewPCG(1, 1)).Perm(s.n)
	}
	land := scene.NewContainer()
	for _, i := range order {
		land.AddChild(s.sprite(i%side+i/side, float64(i%side*32+16), float64(i/side*32+16)))
	}
	camera := scene.NewCamera(land, geom.R(0, 0, width, height))
	s.stage.AddChild(camera)
	// The camera goes to and fro, so that a small world too fills the screen in every frame.
	bounce := func(distance, room int) float64 {
		room = max(room, 1)
		return float64(room) - math.Abs(float64(distance%(2*room)-room))
	}
	return func(t int) { camera.LookAt(width/2+bounce(4*t, side*32-width), height/2+bounce(3*t, side*32-height)) }, nil
}
