package scene

import (
	"fmt"
	"math"
	"time"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/texture"
)

// AnimatedSprite is a sprite that shows textures in turn. It starts stopped, and loops once it
// plays. Advance drives it, unless SetAutoUpdate turns that off. The zero value has no frames.
type AnimatedSprite struct {
	Sprite
	clock    timeline
	textures []*texture.Texture
	speed    float32

	hasSpeed, playing, manual, updateAnchor bool

	update func(dt float32) // kept so that Play allocates nothing

	// OnFrameChange is called when another frame is shown, OnLoop when a cycle begins again, and
	// OnComplete when an animation that does not loop has stopped at its end. One Update calls each
	// at most once, in that order. They may change the scene, this sprite included.
	OnFrameChange      func(frame int)
	OnLoop, OnComplete func()
}

// MaxRepeat is the most passes that SetRepeat takes.
const MaxRepeat = 1 << 20

// NewAnimatedSprite returns a sprite with the first frame's default anchor. See SetFrames.
func NewAnimatedSprite(frames []*texture.Texture, durations ...time.Duration) *AnimatedSprite {
	s := new(AnimatedSprite)
	if len(frames) > 0 {
		s.setUp(s, frames[0])
	}
	s.SetFrames(frames, durations...)
	return s
}

// Frames returns the slice that was given to SetFrames.
func (s *AnimatedSprite) Frames() []*texture.Texture { return s.textures }

// SetFrames changes the animation, and stops at its start. Give a duration for each frame, or one
// for all; a frame without a positive one lasts 1/60 s. The slices are kept and not copied, so that
// many sprites can share them.
func (s *AnimatedSprite) SetFrames(frames []*texture.Texture, durations ...time.Duration) {
	if len(durations) > 1 && len(durations) != len(frames) {
		panic(fmt.Sprintf("scene: an animation has %d frames and %d durations", len(frames), len(durations)))
	}
	s.become(s, graph.Sprite)
	s.Stop()
	s.textures, s.clock.frames, s.clock.durations = frames, len(frames), durations
	s.clock.step, s.clock.elapsed = 0, 0
	s.show(-1)
}

// TotalFrames returns the number of frames.
func (s *AnimatedSprite) TotalFrames() int { return len(s.textures) }

// CurrentFrame returns the index of the frame that is shown.
func (s *AnimatedSprite) CurrentFrame() int {
	if len(s.textures) == 0 {
		return 0
	}
	return s.clock.frameAt(s.clock.step)
}

// SetCurrentFrame goes to the start of a frame, in the first pass. It panics if there is no such frame.
func (s *AnimatedSprite) SetCurrentFrame(frame int) { s.show(s.seek(frame)) }

func (s *AnimatedSprite) seek(frame int) (previous int) {
	if frame < 0 || frame >= len(s.textures) {
		panic(fmt.Sprintf("scene: an animation of %d frames has no frame %d", len(s.textures), frame))
	}
	previous = s.CurrentFrame()
	s.clock.seek(frame)
	return previous
}

// show brings the texture in line with the clock.
func (s *AnimatedSprite) show(previous int) {
	frame := s.CurrentFrame()
	if frame == previous {
		return
	}
	if len(s.textures) == 0 {
		s.SetTexture(nil)
		return
	}
	t := s.textures[frame]
	if s.SetTexture(t); s.updateAnchor && t != nil {
		s.SetAnchor(t.Frame().Anchor.Elem())
	}
	if s.OnFrameChange != nil {
		s.OnFrameChange(frame)
	}
}

// Playing reports whether time moves the animation.
func (s *AnimatedSprite) Playing() bool { return s.playing }

// Play goes on from the current frame.
func (s *AnimatedSprite) Play() { s.run(true) }

// Stop pauses at the current frame. A stopped sprite costs what a plain one does.
func (s *AnimatedSprite) Stop() { s.run(false) }

// Restart plays from the start: the last frame for the reverse directions, else the first.
func (s *AnimatedSprite) Restart() {
	if len(s.textures) > 0 {
		s.GotoAndPlay(s.clock.frameAt(0))
	}
}

// GotoAndPlay is SetCurrentFrame and Play.
func (s *AnimatedSprite) GotoAndPlay(frame int) { s.goTo(frame, true) }

// GotoAndStop is SetCurrentFrame and Stop.
func (s *AnimatedSprite) GotoAndStop(frame int) { s.goTo(frame, false) }

func (s *AnimatedSprite) goTo(frame int, playing bool) {
	previous := s.seek(frame)
	s.run(playing)
	s.show(previous)
}

func (s *AnimatedSprite) run(playing bool) {
	n := s.become(s, graph.Sprite)
	if s.playing = playing; playing && !s.manual {
		if s.update == nil {
			s.update = s.Update
		}
		play(n, s.update)
	} else {
		play(n, nil)
	}
}

// AutoUpdate reports whether Advance drives the sprite.
func (s *AnimatedSprite) AutoUpdate() bool { return !s.manual }

// SetAutoUpdate with false leaves it to the game to call Update.
func (s *AnimatedSprite) SetAutoUpdate(on bool) {
	s.manual = !on
	s.run(s.playing)
}

// Update moves a playing sprite on by dt seconds, times its speed. It ignores a time that is not finite.
func (s *AnimatedSprite) Update(dt float32) {
	seconds := float64(dt) * float64(s.Speed())
	if !s.playing || len(s.textures) == 0 || math.IsNaN(seconds*0) || s.Destroyed() {
		return
	}
	previous := s.CurrentFrame()
	looped, ended := s.clock.advance(seconds)
	if ended {
		s.Stop()
	}
	s.show(previous)
	if looped && s.OnLoop != nil && !s.Destroyed() {
		s.OnLoop()
	}
	if ended && s.OnComplete != nil && !s.Destroyed() {
		s.OnComplete()
	}
}

// Speed returns the factor on time.
func (s *AnimatedSprite) Speed() float32 {
	if !s.hasSpeed {
		return 1
	}
	return s.speed
}

// SetSpeed sets the factor on time, 1 by default. A negative one rewinds towards the start.
func (s *AnimatedSprite) SetSpeed(speed float32) { s.speed, s.hasSpeed = speed, true }

// Direction returns the order of the frames.
func (s *AnimatedSprite) Direction() Direction { return s.clock.direction }

// SetDirection changes the order of the frames, and counts passes anew. A sprite that is stopped at
// its start moves to the new start; any other goes on from the current frame.
func (s *AnimatedSprite) SetDirection(d Direction) {
	if d > PingPongReverse {
		panic(fmt.Sprintf("scene: unknown direction %d", d))
	}
	c, frame := &s.clock, s.CurrentFrame()
	if d == c.direction {
		return
	}
	if c.direction = d; c.frames > 0 && (s.playing || c.step > 0 || c.elapsed > 0) {
		c.step = c.frameAt(frame)
	}
	s.show(frame)
}

// Loop reports whether the animation plays for ever.
func (s *AnimatedSprite) Loop() bool { return s.clock.passes == 0 }

// SetLoop is SetRepeat with 0 for true, and 1 for false.
func (s *AnimatedSprite) SetLoop(on bool) {
	if on {
		s.SetRepeat(0)
	} else {
		s.SetRepeat(1)
	}
}

// Repeat returns the number of passes, or 0 for ever.
func (s *AnimatedSprite) Repeat() int { return s.clock.passes }

// SetRepeat has the animation stop after so many passes over its frames, or never for 0. As in
// Aseprite, there and back counts as two. It panics outside 0..MaxRepeat.
func (s *AnimatedSprite) SetRepeat(passes int) {
	if passes < 0 || passes > MaxRepeat {
		panic(fmt.Sprintf("scene: an animation cannot repeat %d times", passes))
	}
	c := &s.clock
	if c.passes = passes; c.frames == 0 || passes > 0 && c.step < c.steps() {
		return
	}
	if c.step %= c.cycle(); passes > 0 && c.step >= c.steps() {
		c.step = c.frameAt(c.frameAt(c.step)) // a ping-pong on its way back, with one pass left to it
	}
}

// UpdateAnchor reports whether each frame brings its own anchor.
func (s *AnimatedSprite) UpdateAnchor() bool { return s.updateAnchor }

// SetUpdateAnchor has each change of frame set the anchor to that frame's default.
func (s *AnimatedSprite) SetUpdateAnchor(on bool) { s.updateAnchor = on }
