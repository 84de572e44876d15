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
//
// If its frames have one size and trim, and it has no OnFrameChange or OnLoop, the GPU chooses the
// frame, and playing sends nothing. Otherwise each change of frame costs what SetTexture does.
type AnimatedSprite struct {
	Sprite
	state *animation

	// OnFrameChange is called when another frame is shown, OnLoop when a cycle begins again, and
	// OnComplete when an animation that does not loop has stopped at its end. One Update calls each
	// at most once, in that order. They may change the scene, this sprite included.
	//
	// Warren cannot see a field being set, and looks at the first two in the Advance after the sprite is
	// added, played or changed. If you set one later, among over a thousand sprites that the GPU steps,
	// call Play again: or else it takes a frame for each thousand to be found.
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

func (s *AnimatedSprite) animation() *animation {
	if s.state == nil {
		s.state = &animation{sprite: s, speed: 1}
		s.state.playback.Player = s.state
	}
	return s.state
}

// listens reports whether the game has to hear of frames before the last.
func (s *AnimatedSprite) listens() bool { return s.OnFrameChange != nil || s.OnLoop != nil }

// edit returns the animation, up to date. The caller ends with show.
func (s *AnimatedSprite) edit() *animation {
	s.become(s, graph.Sprite)
	a := s.animation()
	a.catchUp()
	return a
}

// show follows an edit, given the frame from before it.
func (s *AnimatedSprite) show(previous int) {
	a := s.state
	frame := a.frame()
	if frame == previous {
		a.sleep()
		return
	}
	if len(a.textures) == 0 {
		s.setTexture(nil)
		a.sleep()
		return
	}
	t := a.textures[frame]
	s.setTexture(t)
	if a.updateAnchor && t != nil {
		s.SetAnchor(t.Frame().Anchor.Elem())
	}
	a.sleep()
	if s.OnFrameChange != nil {
		s.OnFrameChange(frame)
	}
}

// Frames returns the slice that was given to SetFrames.
func (s *AnimatedSprite) Frames() []*texture.Texture { return s.animation().textures }

// SetFrames changes the animation, and stops at its start. Give a duration for each frame, or one
// for all; a frame without a positive one lasts 1/60 s. The slices are kept and not copied, so that
// many sprites can share them. After changing them, call SetFrames again.
func (s *AnimatedSprite) SetFrames(frames []*texture.Texture, durations ...time.Duration) {
	if len(durations) > 1 && len(durations) != len(frames) {
		panic(fmt.Sprintf("scene: an animation has %d frames and %d durations", len(frames), len(durations)))
	}
	a := s.edit()
	a.playing, a.unlike, a.textures = false, false, frames
	t := &a.timeline
	t.frames, t.durations, t.step, t.elapsed = len(frames), durations, 0, 0
	s.show(-1)
}

// TotalFrames returns the number of frames.
func (s *AnimatedSprite) TotalFrames() int { return len(s.Frames()) }

// CurrentFrame returns the index of the frame that is shown.
func (s *AnimatedSprite) CurrentFrame() int { return s.animation().frame() }

// SetCurrentFrame goes to the start of a frame, in the first pass. It panics if there is no such frame.
func (s *AnimatedSprite) SetCurrentFrame(frame int) { s.goTo(frame, s.Playing()) }

// Playing reports whether time moves the animation.
func (s *AnimatedSprite) Playing() bool { return s.animation().playing }

// Play goes on from the current frame.
func (s *AnimatedSprite) Play() {
	setAnimation(s, &s.animation().playing, true)
}

// Stop pauses at the current frame. A stopped sprite costs what a plain one does.
func (s *AnimatedSprite) Stop() { setAnimation(s, &s.animation().playing, false) }

// setAnimation stores a field that leaves the frame as it is.
func setAnimation[T comparable](s *AnimatedSprite, field *T, value T) {
	s.become(s, graph.Sprite)
	if *field != value {
		a := s.edit()
		*field = value
		a.sleep()
	}
}

// Restart plays from the start: the last frame for the reverse directions, else the first.
func (s *AnimatedSprite) Restart() {
	if a := s.animation(); len(a.textures) > 0 {
		s.GotoAndPlay(a.timeline.frameAt(0))
	}
}

// GotoAndPlay is SetCurrentFrame and Play.
func (s *AnimatedSprite) GotoAndPlay(frame int) { s.goTo(frame, true) }

// GotoAndStop is SetCurrentFrame and Stop.
func (s *AnimatedSprite) GotoAndStop(frame int) { s.goTo(frame, false) }

func (s *AnimatedSprite) goTo(frame int, playing bool) {
	if frame < 0 || frame >= s.TotalFrames() {
		panic(fmt.Sprintf("scene: an animation of %d frames has no frame %d", s.TotalFrames(), frame))
	}
	a := s.edit()
	previous := a.frame()
	a.timeline.seek(frame)
	a.playing = playing
	s.show(previous)
}

// AutoUpdate reports whether Advance drives the sprite.
func (s *AnimatedSprite) AutoUpdate() bool { return !s.animation().manual }

// SetAutoUpdate with false leaves it to the game to call Update.
func (s *AnimatedSprite) SetAutoUpdate(on bool) { setAnimation(s, &s.animation().manual, !on) }

// Update moves a playing sprite on by dt seconds, times its speed. It ignores a time that is not finite.
func (s *AnimatedSprite) Update(dt float32) {
	seconds := float64(dt) * float64(s.Speed())
	if !s.Playing() || s.TotalFrames() == 0 || math.IsNaN(seconds*0) || s.Destroyed() {
		return
	}
	a := s.edit()
	previous := a.frame()
	looped, ended := a.timeline.advance(seconds)
	a.playing = !ended
	s.show(previous)
	if looped && s.OnLoop != nil && !s.Destroyed() {
		s.OnLoop()
	}
	if ended && s.OnComplete != nil && !s.Destroyed() {
		s.OnComplete()
	}
}

// Speed returns the factor on time.
func (s *AnimatedSprite) Speed() float32 { return s.animation().speed }

// SetSpeed sets the factor on time, 1 by default. A negative one rewinds towards the start.
func (s *AnimatedSprite) SetSpeed(speed float32) { setAnimation(s, &s.animation().speed, speed) }

// Direction returns the order of the frames.
func (s *AnimatedSprite) Direction() Direction { return s.animation().timeline.direction }

// SetDirection changes the order of the frames, and counts passes anew. A sprite that is stopped at
// its start moves to the new start; any other goes on from the current frame.
func (s *AnimatedSprite) SetDirection(d Direction) {
	if d > PingPongReverse {
		panic(fmt.Sprintf("scene: unknown direction %d", d))
	}
	if d == s.Direction() {
		return
	}
	a := s.edit()
	t, frame := &a.timeline, a.frame()
	t.direction = d
	if t.frames > 0 && (a.playing || t.step > 0 || t.elapsed > 0) {
		t.step = t.frameAt(frame)
	}
	s.show(frame)
}

// Loop reports whether the animation plays for ever.
func (s *AnimatedSprite) Loop() bool { return s.Repeat() == 0 }

// SetLoop is SetRepeat with 0 for true, and 1 for false.
func (s *AnimatedSprite) SetLoop(on bool) {
	if on {
		s.SetRepeat(0)
	} else {
		s.SetRepeat(1)
	}
}

// Repeat returns the number of passes, or 0 for ever.
func (s *AnimatedSprite) Repeat() int { return s.animation().timeline.passes }

// SetRepeat has the animation stop after so many passes over its frames, or never for 0. As in
// Aseprite, there and back counts as two. It panics outside 0..MaxRepeat.
func (s *AnimatedSprite) SetRepeat(passes int) {
	if passes < 0 || passes > MaxRepeat {
		panic(fmt.Sprintf("scene: an animation cannot repeat %d times", passes))
	}
	if passes == s.Repeat() {
		return
	}
	a := s.edit()
	t := &a.timeline
	t.passes = passes
	if t.frames > 0 && (passes == 0 || t.step >= t.steps()) {
		t.step %= t.cycle()
		if passes > 0 && t.step >= t.steps() {
			t.step = t.frameAt(t.frameAt(t.step)) // a ping-pong on its way back, with one pass left to it
		}
	}
	a.sleep()
}

// UpdateAnchor reports whether each frame brings its own anchor.
func (s *AnimatedSprite) UpdateAnchor() bool { return s.animation().updateAnchor }

// SetUpdateAnchor has each change of frame set the anchor to that frame's default.
func (s *AnimatedSprite) SetUpdateAnchor(on bool) { setAnimation(s, &s.animation().updateAnchor, on) }
