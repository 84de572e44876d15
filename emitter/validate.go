package emitter

import (
	"fmt"
	"math"
)

// The limits of Settings.
const (
	MaxParticles = 2_000_000 // that Rate and Bursts can have alive at once, and in one call of Burst
	MaxLife      = 600       // seconds
	MaxSeconds   = 100_000   // of any other time
	MaxList      = 256       // bursts, colours, values over life, and frames

	maxRate   = 1e7
	maxBeats  = 2e9 // of a stream that ends, as the shader counts them in 32 bits
	maxAmount = 1e6 // of a length, speed, angle or factor
	minEvery  = 0.001
)

// Validate returns an error that names the first field, as JSON spells it, that is out of range.
func (s *Settings) Validate() error {
	var c checker
	c.number("rate", s.Rate, 0, maxRate)
	c.number("duration", s.Duration, 0, MaxSeconds)
	c.number("warmUp", s.WarmUp, 0, MaxSeconds)
	c.require(s.Space <= World, "space", "it is neither Local nor World")
	c.shape(s.Shape)
	c.span("life", s.Life, 0, MaxLife)
	c.span("speed", s.Speed, -maxAmount, maxAmount)
	c.number("direction", s.Direction, -maxAmount, maxAmount)
	c.number("spread", s.Spread, 0, 2*math.Pi+0.1) // with room for 6.3
	c.number("gravity", s.Gravity[0], -maxAmount, maxAmount)
	c.number("gravity", s.Gravity[1], -maxAmount, maxAmount)
	c.number("drag", s.Drag, 0, maxAmount)
	c.span("size", s.Size, 0, maxAmount)
	c.span("rotation", s.Rotation, -maxAmount, maxAmount)
	c.span("spin", s.Spin, -maxAmount, maxAmount)
	c.colors("colors", s.Colors)
	c.colors("colorOverLife", s.ColorOverLife)
	c.curve("sizeOverLife", s.SizeOverLife, maxAmount)
	c.curve("alphaOverLife", s.AlphaOverLife, 1)
	c.number("frameRate", s.FrameRate, 0, 1000)
	c.length("bursts", len(s.Bursts))
	for i, b := range s.Bursts {
		if c.err == nil {
			c.burst(i, b)
		}
	}
	c.require(s.Rate*s.Duration <= maxBeats, "duration", "at this rate it gives over 2,000,000,000 births; 0 means no end")
	if most := s.mostAlive(); c.err == nil && most > MaxParticles {
		c.failf("rate, bursts and life", "they keep %.0f particles alive, over the limit of %d", most, MaxParticles)
	}
	if c.err != nil {
		return fmt.Errorf("emitter: %w", c.err)
	}
	return nil
}

// mostAlive returns how many particles the settings may have at once.
func (s *Settings) mostAlive() float64 {
	span := float64(s.Life.orOne()[1])
	if s.Duration > 0 {
		span = min(span, float64(s.Duration))
	}
	most := math.Floor(span * float64(s.Rate))
	for _, b := range s.Bursts {
		times := 1.0
		if b.Every > 0 {
			times = math.Ceil(span / float64(b.Every))
		}
		if b.Times > 0 {
			times = min(times, float64(b.Times))
		}
		most += times * float64(b.Count)
	}
	return most
}

// checkLoad refuses more quads than MaxParticles, for particles whose frames have so many sources.
func checkLoad(particles float64, sources int) error {
	switch {
	case particles > MaxParticles:
		return fmt.Errorf("emitter: %.0f particles are over the limit of %d", particles, MaxParticles)
	case particles*float64(sources) > MaxParticles:
		return fmt.Errorf("emitter: %.0f particles times the %d sources of their frames are over the limit of %d: use one sheet", particles, sources, MaxParticles)
	}
	return nil
}

// checker keeps the first fault that it is shown.
type checker struct{ err error }

func (c *checker) failf(field, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %s", field, fmt.Sprintf(format, args...))
	}
}

func (c *checker) require(ok bool, field, fault string) {
	if !ok {
		c.failf(field, "%s", fault)
	}
}

func (c *checker) number(field string, value, least, most float32) {
	if !(value >= least && value <= most) {
		c.failf(field, "%v is not between %.8g and %.8g", value, least, most)
	}
}

func (c *checker) count(field string, value, most int) {
	if value < 0 || value > most {
		c.failf(field, "%d is not between 0 and %d", value, most)
	}
}

func (c *checker) span(field string, r Range, least, most float32) {
	c.number(field, r[0], least, most)
	c.number(field, r[1], least, most)
	if r[0] > r[1] {
		c.failf(field, "its least, %v, is above its most, %v", r[0], r[1])
	}
}

func (c *checker) length(field string, n int) {
	if n > MaxList {
		c.failf(field, "it has %d entries, over the limit of %d", n, MaxList)
	}
}

func (c *checker) curve(field string, values []float32, most float32) {
	c.length(field, len(values))
	for _, value := range values {
		c.number(field, value, 0, most)
	}
}

func (c *checker) colors(field string, colors []Color) {
	c.length(field, len(colors))
	for _, color := range colors {
		if color > 0xffffff {
			c.failf(field, "%#x is not 0xRRGGBB", uint32(color))
		}
	}
}

func (c *checker) shape(s Shape) {
	c.require(s.Kind <= Ellipse, "shape.kind", "there is no such kind")
	c.require(s.Kind != Point || s == Shape{}, "shape.kind", "a point has no size: name a line, rectangle or ellipse")
	c.number("shape.width", s.Width, 0, maxAmount)
	c.number("shape.height", s.Height, 0, maxAmount)
	c.number("shape.hollow", s.Hollow, 0, 1)
}

func (c *checker) burst(i int, b Burst) {
	c.count("count", b.Count, MaxParticles)
	c.number("at", b.At, 0, MaxSeconds)
	if b.Every != 0 {
		c.number("every", b.Every, minEvery, MaxSeconds)
	}
	c.count("times", b.Times, maxBeats)
	c.require(b.Times <= 1 || b.Every > 0, "every", "a burst that comes several times needs it")
	if c.err != nil {
		c.err = fmt.Errorf("bursts[%d].%w", i, c.err)
	}
}
