package edittest

import (
	"fmt"
	"time"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var spriteEdits = edits[*scene.Sprite]{
	"SetTexture":      func(d dice, s *scene.Sprite) { s.SetTexture(d.texture()) },
	"SetTexture, any": func(d dice, s *scene.Sprite) { s.SetTexture(d.textureOrNil()) },
	"SetAnchor":       func(d dice, s *scene.Sprite) { s.SetAnchor(d.between(0, 1), d.between(0, 1)) },
	"SetFlash":        func(d dice, s *scene.Sprite) { s.SetFlash(d.color()) },
	"SetFlashRGB":     func(d dice, s *scene.Sprite) { s.SetFlashRGB(oneOf(d, 0, d.Uint32())) },
	"size":            func(d dice, s *scene.Sprite) { d.resize(s.Base()) },
}

var spriteKind = addKind("sprite", func(d dice) *scene.Sprite { return scene.NewSprite(d.texture()) }, spriteEdits)

func (d dice) textureOrNil() *texture.Texture {
	if d.oneIn(3) {
		return nil
	}
	return d.texture()
}

// resize suits nodes that have a size of their own, whatever their children.
func (d dice) resize(c *scene.Container) {
	switch d.IntN(3) {
	case 0:
		c.SetWidth(d.between(6, 24))
	case 1:
		c.SetHeight(d.between(6, 24))
	default:
		c.SetSize(d.between(6, 24), d.between(6, 24))
	}
}

// animation is an animated sprite that counts its callbacks.
type animation struct {
	*scene.AnimatedSprite
	changes, loops, ends int
	hooks                int     // that OnAdvance has added
	hooked               float32 // the sum of the time that they were given
}

// tick divides every duration and every step of time, so that their sums are exact.
const tick = time.Second / 64

func newAnimation(d dice) *animation {
	a := &animation{AnimatedSprite: scene.NewAnimatedSprite(d.frames(2+d.IntN(4)), oneOf(d, 2*tick, 5*tick))}
	if !d.oneIn(6) {
		a.Play()
	}
	return a
}

// frames returns frames of one size and source, as most games have, or any textures.
func (d dice) frames(n int) []*texture.Texture {
	frames := make([]*texture.Texture, n)
	source, alike := d.texture().Source(), !d.oneIn(3)
	for i := range frames {
		if alike {
			frames[i] = cut(source, texture.Rotation(2*i))
		} else {
			frames[i] = oneOf(d, nil, d.texture(), d.texture(), d.texture())
		}
	}
	return frames
}

// atSomeFrame makes an edit of a method that takes a frame's index.
func atSomeFrame(method func(*scene.AnimatedSprite, int)) func(dice, *animation) {
	return func(d dice, a *animation) {
		if a.TotalFrames() > 0 {
			method(a.AnimatedSprite, d.IntN(a.TotalFrames()))
		}
	}
}

var animationKind = addKind("animatedSprite", newAnimation, edits[*animation]{
	"SetFrames": func(d dice, a *animation) {
		durations := make([]time.Duration, d.IntN(5))
		for i := range durations {
			durations[i] = time.Duration(1+d.IntN(6)) * tick
		}
		a.SetFrames(d.frames(len(durations)), durations...)
		if !d.oneIn(4) {
			a.Play()
		}
	},
	"SetCurrentFrame": atSomeFrame((*scene.AnimatedSprite).SetCurrentFrame),
	"GotoAndPlay":     atSomeFrame((*scene.AnimatedSprite).GotoAndPlay),
	"GotoAndStop":     atSomeFrame((*scene.AnimatedSprite).GotoAndStop),
	"Play":            func(_ dice, a *animation) { a.Play() },
	"Stop":            func(_ dice, a *animation) { a.Stop() },
	"Restart":         func(_ dice, a *animation) { a.Restart() },
	"Update":          func(d dice, a *animation) { a.Update(float32(d.IntN(24)-6) / 64) },
	"SetAutoUpdate":   func(d dice, a *animation) { a.SetAutoUpdate(!d.oneIn(3)) },
	"SetDirection":    func(d dice, a *animation) { a.SetDirection(scene.Direction(d.IntN(4))) },
	"SetLoop":         func(d dice, a *animation) { a.SetLoop(d.oneIn(2)) },
	"SetRepeat":       func(d dice, a *animation) { a.SetRepeat(d.IntN(4)) },
	"SetSpeed":        func(d dice, a *animation) { a.SetSpeed(oneOf[float32](d, 1, 2, 0.5, 0, -1)) },
	"SetUpdateAnchor": func(d dice, a *animation) { a.SetUpdateAnchor(!a.UpdateAnchor()) },
	"OnFrameChange":   func(_ dice, a *animation) { a.OnFrameChange = func(int) { a.changes++ } },
	"OnLoop":          func(_ dice, a *animation) { a.OnLoop = func() { a.loops++ } },
	"OnComplete": func(d dice, a *animation) {
		again := d.oneIn(2)
		a.OnComplete = func() {
			a.ends++
			if again {
				a.Restart()
			}
		}
	},
	"OnAdvance": func(_ dice, a *animation) {
		a.hooks++
		scene.OnAdvance(a, func(dt float32) { a.hooked += dt })
	},
	"KeepOnAdvance": func(_ dice, a *animation) {
		a.hooks++
		scene.KeepOnAdvance(a, func(dt float32) { a.hooked += dt })
	},
	"no callbacks": func(_ dice, a *animation) { a.OnFrameChange, a.OnLoop, a.OnComplete = nil, nil, nil },
}, through(spriteEdits, func(a *animation) *scene.Sprite { return &a.Sprite }))

func init() {
	animationKind.advance = func(n scene.Node, dt float32) {
		a := n.(*animation)
		if a.AutoUpdate() {
			a.Update(dt)
		}
		a.hooked += float32(a.hooks) * dt
	}
	animationKind.state = func(n scene.Node) string {
		a := n.(*animation)
		return fmt.Sprintf("frame %d, playing %v, after %d changes, %d loops, %d ends and %v s in hooks",
			a.CurrentFrame(), a.Playing(), a.changes, a.loops, a.ends, a.hooked)
	}
}
