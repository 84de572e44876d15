// Package emitter has a node that gives off particles: sparks, smoke, rain, trails.
//
//	fire, err := emitter.New(emitter.Settings{
//		Rate: 60, Life: emitter.Range{0.5, 1}, Speed: emitter.Range{20, 40}, Direction: -math.Pi / 2, Spread: 0.5,
//		ColorOverLife: []emitter.Color{0xffe080, 0xff3000}, AlphaOverLife: []float32{1, 0},
//	}, flame)
//
// A particle is a function of its birth and the clock, which the GPU works out. So particles cost the CPU
// nothing, and cannot be steered one by one: scene.ParticleContainer is for that. See docs/emitters.md.
package emitter

//go:generate go run ../internal/shadergen

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Emitter is a node that gives off particles. Its tint, alpha, blend mode, shader, mask and filters apply
// to them all. Its time is the node's own, which scene.Advance moves on. Make one with New.
type Emitter struct {
	scene.Container

	// What each frame reads lies together.
	clock   *scene.Stopwatch
	frames  []*texture.Texture
	streams []stream // the oldest first
	version int      // rises when those or the frames change
	upkeep  upkeep
	placing placing
	summary summary // of the streams

	settings Settings
	look     *look // of those
	scratch  []row
	sources  int // of the frames

	started bool
	began   time.Duration // when it last was, less the warm-up
	wait    float64       // the share of an interval that the rate has left until its next birth
	serial  uint32        // of the next stream, for its seed

	onFinish func()
}

// New returns an emitter that has started. Its particles show the frames, or with none a white square of
// one unit. Their centre, or their anchor if they have one, is a particle's place.
// The error is that of SetFrames or SetSettings.
func New(settings Settings, frames ...*texture.Texture) (*Emitter, error) {
	e := &Emitter{summary: noStreams}
	scene.InitView(e)
	e.clock = scene.NewStopwatch(e, func() { scene.Invalidate(e) })
	if err := cmp.Or(e.SetFrames(frames...), e.SetSettings(settings)); err != nil {
		return nil, err
	}
	e.Start()
	return e, nil
}

// now returns the emitter's time.
func (e *Emitter) now() time.Duration {
	if e.clock == nil {
		panic("emitter: an Emitter must be made by New")
	}
	return e.clock.Elapsed()
}

// Settings returns a copy of the emitter's settings.
func (e *Emitter) Settings() (settings Settings) {
	e.settings.copyTo(&settings)
	return settings
}

// SetSettings changes the births from now on. Particles that are alive go on as they were, and Duration and
// Bursts still count from the start. It may be called in each frame, and allocates nothing if only Rate
// changes. After an error, such as Validate's, nothing has changed.
func (e *Emitter) SetSettings(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	if err := checkLoad(settings.mostAlive(), e.sources); err != nil {
		return err
	}
	e.scratch = appendLook(e.scratch[:0], &settings)
	sameLook := e.look != nil && slices.Equal(e.scratch, e.look.rows)
	same := sameLook && settings.sameBirths(&e.settings)
	if !same {
		e.endBirths()
	}
	settings.copyTo(&e.settings)
	if !sameLook {
		e.look = newLook(&e.settings, e.scratch)
	}
	if e.started && !same {
		e.beginBirths(true)
	}
	return nil
}

// Frames returns the textures that particles show.
func (e *Emitter) Frames() []*texture.Texture { return slices.Clone(e.frames) }

// SetFrames changes the textures of all particles, those alive too. Frames of one sheet are cheapest: the
// GPU goes through the particles once for each source, and each time counts toward MaxParticles. Past that
// or MaxList, or if a frame is nil, it returns an error and changes nothing.
func (e *Emitter) SetFrames(frames ...*texture.Texture) error {
	if len(frames) > MaxList {
		return fmt.Errorf("emitter: %d frames are over the limit of %d", len(frames), MaxList)
	}
	sources := 1
	for i, t := range frames {
		if t == nil {
			return fmt.Errorf("emitter: frame %d is nil", i)
		}
		if i > 0 && !slices.ContainsFunc(frames[:i], func(other *texture.Texture) bool { return other.Source() == t.Source() }) {
			sources++
		}
	}
	if err := checkLoad(e.settings.mostAlive(), sources); err != nil {
		return err
	}
	e.sources = sources
	clear(e.frames)
	e.frames = append(e.frames[:0], frames...)
	if len(frames) == 0 {
		e.frames = append(e.frames, texture.White())
	}
	e.changed()
	return nil
}

// Start runs the settings' Rate and Bursts from their beginning, unless the emitter is still Emitting.
// WarmUp applies if no particle is alive.
func (e *Emitter) Start() {
	if e.Emitting() {
		return
	}
	e.endBirths()
	e.started, e.began, e.wait = true, e.now(), 0
	if e.Finished() {
		e.began -= duration(float64(e.settings.WarmUp))
	}
	e.beginBirths(false)
}

// Stop ends the births. Particles that are alive live on.
func (e *Emitter) Stop() {
	e.stopTracing()
	e.endBirths()
	e.started = false
}

// Clear stops the emitter and takes its particles away. Once started again, it gives the same ones as a new
// emitter would.
func (e *Emitter) Clear() {
	clear(e.streams)
	e.started, e.serial, e.streams = false, 0, e.streams[:0]
	e.summarize()
}

// Burst gives off so many particles at once, where the emitter is now, whether it has started or not.
// It panics if they are over MaxParticles.
func (e *Emitter) Burst(count int) { e.BurstAt(count, 0, 0) }

// BurstAt is Burst around a point of the emitter's space. So one emitter can serve all of a game's hits.
func (e *Emitter) BurstAt(count int, x, y float32) {
	if err := checkLoad(float64(count), e.sources); err != nil {
		panic(err.Error())
	}
	now, origin := e.now(), geom.Translate(x, y)
	if e.look.world {
		e.locate()
		origin = e.placing.toWorld.Mul(origin)
	}
	if count > 0 && origin.Finite() {
		e.add(stream{kind: askedStream, start: now, interval: 1, beats: 1, count: count, origin: origin})
	}
}

// Emitting reports whether the settings have births still to come.
func (e *Emitter) Emitting() bool { return e.summary.lastBirth > e.now()+slack }

// Finished reports whether no birth is to come, and the longest life has passed since the last.
func (e *Emitter) Finished() bool {
	return len(e.streams) == 0 || e.summary.lastDeath <= e.now()
}

// OnFinish has scene.Advance call f each time that the emitter comes to be Finished, in place of any other
// function. f may change the scene: e.OnFinish(e.Destroy) tidies an explosion away. Nil removes it.
func (e *Emitter) OnFinish(f func()) { e.onFinish = f }

// Count returns how many particles are alive. It looks at each that is older than the shortest Life.
func (e *Emitter) Count() (count int) {
	now := e.now()
	for i := range e.streams {
		count += e.streams[i].alive(now)
	}
	return count
}

// beginBirths adds the streams of the settings. When they take over from others, what is past is left out.
func (e *Emitter) beginBirths(takingOver bool) {
	const leastRate = 1.0 / MaxSeconds
	s, now := &e.settings, e.now()
	add := func(births stream) {
		if s.Duration > 0 {
			births.endBy(e.began + max(duration(float64(s.Duration)), slack))
		}
		if takingOver && births.kind == burstStream {
			births.skipPassed(now)
		}
		if births.beats > 0 && births.count > 0 {
			e.add(births)
		}
	}
	if s.Rate >= leastRate {
		steady := stream{kind: rateStream, start: e.began, interval: 1 / float64(s.Rate), beats: endless, count: 1}
		if takingOver {
			steady.start = now + duration(e.wait*steady.interval)
		}
		add(steady)
	}
	for _, b := range s.Bursts {
		burst := stream{kind: burstStream, start: e.began + duration(float64(b.At)), interval: 1, beats: 1, count: b.Count}
		if b.Every > 0 {
			burst.interval, burst.beats = float64(b.Every), endless
		}
		if b.Times > 0 {
			burst.beats = int64(b.Times)
		}
		add(burst)
	}
	if !takingOver || !e.placing.tracing {
		e.startTracing()
	}
}

// endBirths ends the streams of the settings at the present.
func (e *Emitter) endBirths() {
	if !e.Emitting() {
		return
	}
	now := e.now()
	for i := range e.streams {
		s := &e.streams[i]
		passed := s.passed(now)
		if s.kind == rateStream && passed < s.beats {
			e.wait = (s.timeOf(passed) - now).Seconds() / s.interval
		}
		s.beats = passed
	}
	e.dropDead(now)
}

func (e *Emitter) add(s stream) {
	s.look, s.seed = e.look, scramble(scramble(e.settings.Seed)+e.serial)
	e.serial++
	e.streams = append(e.streams, s)
	e.summary.include(&s)
	e.upkeep.unfinished = true
	e.changed()
}

func (e *Emitter) dropDead(now time.Duration) {
	e.streams = slices.DeleteFunc(e.streams, func(s stream) bool { return s.beats == 0 || s.death() <= now })
	e.summarize()
}

// changed follows any change to the streams or the frames.
func (e *Emitter) changed() {
	e.version++
	scene.Invalidate(e)
	e.keepUp()
}
