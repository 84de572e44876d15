package scene_test

import (
	"testing"
	"time"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestAnAnimationRewindsInTheTimeThatItPlayed(t *testing.T) {
	const tick = time.Second / 64
	for direction := scene.Forward; direction <= scene.PingPongReverse; direction++ {
		for passes := 1; passes <= 3; passes++ {
			for _, byHand := range []bool{true, false} {
				door := scene.NewAnimatedSprite(make([]*texture.Texture, 3), 4*tick, 9*tick, 6*tick)
				door.SetDirection(direction)
				door.SetRepeat(passes)
				stage := scene.NewContainer(door)
				play := func(speed float32) (ticks int) {
					door.SetSpeed(speed)
					for door.Play(); door.Playing(); ticks++ {
						if byHand {
							door.Update(1.0 / 64)
						} else {
							scene.Advance(stage, 1.0/64)
						}
					}
					return ticks
				}
				there, back, again := play(1), play(-1), play(1)
				if back < there || back > there+1 || again != there {
					t.Errorf("direction %d, %d passes, by hand %v: %d ticks there, %d back and %d again", direction, passes, byHand, there, back, again)
				}
			}
		}
	}
}
