package workloads

import (
	"time"

	tween "github.com/warren2d/warren/motion"
)

// tweens has sprites that each glide there and back for ever. The game does nothing in a frame.
func tweens(s *setting) (func(int), error) {
	if err := s.paint(1); err != nil {
		return nil, err
	}
	for i := range s.n {
		sprite := s.sprite(i, s.random.next()*width, s.random.next()*height)
		s.stage.AddChild(sprite)
		x, y := float32(s.random.next()*width), float32(s.random.next()*height)
		length := time.Duration((1 + 2*s.random.next()) * float64(time.Second))
		tween.Play(sprite, tween.MoveTo(x, y, length).Ease(tween.InOutSine).Yoyo().Forever())
	}
	return func(int) {}, nil
}
