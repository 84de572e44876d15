package emitter

import (
	"math"
	"math/bits"
	"time"

	"github.com/warren2d/warren/geom"
)

// stream is births at a steady beat: one particle a beat for a rate, or many for a burst. All that an
// emitter has alive is a few of these, and no particle has any state of its own.
type stream struct {
	look     *look
	start    time.Duration // of beat 0, in the emitter's time
	interval float64       // seconds from one beat to the next
	beats    int64         // in all
	count    int           // particles a beat
	seed     uint32
	kind     streamKind
	origin   geom.Affine // of one that was asked for: where the emitter was, in the space of its look
}

type streamKind uint8

const (
	rateStream  streamKind = iota
	burstStream            // of the settings
	askedStream            // of a call of Burst
)

const (
	endless = math.MaxInt64
	never   = time.Duration(math.MaxInt64)

	// slack is how early births, deaths and changes of frame come. Frames' lengths are rounded, and without
	// it a birth that is due just as a frame ends would show at one frame rate and not at another.
	slack = 100 * time.Microsecond
)

// pace returns the beats in a nanosecond, in units of 2⁻⁶⁴.
func (s *stream) pace() uint64 { return uint64(0x1p64 / 1e9 / s.interval) }

// passed returns how many beats have come by a time. The shader does the same sums, so the two agree.
func (s *stream) passed(now time.Duration) int64 {
	if now+slack < s.start {
		return 0
	}
	whole, _ := bits.Mul64(uint64(now+slack-s.start), s.pace())
	return min(int64(whole)+1, s.beats)
}

// timeOf returns when a beat comes.
func (s *stream) timeOf(beat int64) time.Duration {
	const far = 4e9 // seconds, which are well within a Duration
	return s.start + duration(min(float64(beat)*s.interval, far))
}

// death returns when the last particle is sure to be gone.
func (s *stream) death() time.Duration {
	if s.beats == endless {
		return never
	}
	return s.timeOf(s.beats-1) + s.look.lifetime - slack/2
}

// endBy takes out the beats that come at a time or later.
func (s *stream) endBy(end time.Duration) { s.beats = s.passed(end - 2*slack) }

// skipPassed takes out the beats that have come.
func (s *stream) skipPassed(now time.Duration) {
	passed := s.passed(now)
	s.start = s.timeOf(passed)
	if s.beats != endless {
		s.beats -= passed
	}
}

// held returns the most beats that can have particles at once, from a time on.
func (s *stream) held(now time.Duration) int {
	most := int64(float64(s.look.life[1])/s.interval*(1+1e-6)) + 1
	return int(min(most, s.beats-s.passed(now-s.look.lifetime-slack)))
}

// alive counts the particles at a time. It looks at those that are old enough to have died.
func (s *stream) alive(now time.Duration) (count int) {
	life := s.look.life
	young := s.passed(now - duration(float64(life[0])))
	for beat := s.passed(now - s.look.lifetime); beat < young; beat++ {
		age := float32((now + slack - s.timeOf(beat)).Seconds())
		for i := range uint32(s.count) {
			luck := scramble(scramble(s.seed+uint32(beat)) + i)
			if age < life[0]+(life[1]-life[0])*float32(scramble(luck+0x9e3779b9)>>8)/(1<<24) {
				count++
			}
		}
	}
	return count + s.count*int(s.passed(now)-young)
}

// scramble is particle.glsl's, the finaliser of MurmurHash3.
func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}

const streamRows = 5

// A stream's flags, as particle.glsl has them.
const (
	endlessStream = 1 << iota
	pinnedStream
)

// rows is given the stream's first quad, how many beats it has quads for, and its look's first row.
func (s *stream) rows(quad, held, lookRow int) [streamRows]row {
	start, pace, m := uint64(s.start-slack), s.pace(), s.origin
	flags := bitIf(s.beats == endless, endlessStream) | bitIf(s.kind == askedStream, pinnedStream)
	return [streamRows]row{
		{uint32(quad), uint32(s.count), uint32(held), uint32(lookRow)},
		{uint32(start), uint32(start >> 32), uint32(pace), uint32(pace >> 32)},
		{uint32(s.beats), s.seed, math.Float32bits(float32(s.interval)), flags},
		floatRow(m.A, m.B, m.C, m.D),
		floatRow(m.TX, m.TY, 0, 0),
	}
}
