package motion

import (
	"math"
	"time"
)

// value is what a step changes, if that is no property of a node.
type value interface {
	begin()
	// set is given 0 for where it began and 1 for its goal, or a little past either.
	set(progress float32)
}

func ofValue(d time.Duration, valid bool, newValue func() value) Step {
	if !valid {
		panic("motion: the pointer or function is nil")
	}
	s := timed(d)
	s.channels, s.newValue = other, newValue
	return s
}

// Numeric is the types that Number and Property can change. Integers are rounded.
type Numeric interface {
	~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Number changes a variable.
func Number[T Numeric](p *T, to T, d time.Duration) Step {
	return ofValue(d, p != nil, func() value { return &number[T]{p: p, to: to} })
}

type number[T Numeric] struct {
	p        *T
	from, to T
}

func (n *number[T]) begin()               { n.from = *n.p }
func (n *number[T]) set(progress float32) { *n.p = between(n.from, n.to, progress) }

// Property changes a number through its getter and setter, such as camera.Zoom and camera.SetZoom.
func Property[T Numeric](get func() T, set func(T), to T, d time.Duration) Step {
	return ofValue(d, get != nil && set != nil, func() value { return &property[T]{getter: get, setter: set, to: to} })
}

type property[T Numeric] struct {
	getter   func() T
	setter   func(T)
	from, to T
}

func (p *property[T]) begin()               { p.from = p.getter() }
func (p *property[T]) set(progress float32) { p.setter(between(p.from, p.to, progress)) }

// between is exact at 0 and 1.
func between[T Numeric](from, to T, progress float32) T {
	t := float64(progress)
	exact := float64(from)*(1-t) + float64(to)*t
	if T(1)/2 != 0 {
		return T(exact)
	}
	whole := math.Round(exact)
	switch {
	case t != 0 && t != 1 && float64(T(whole)) == whole:
		return T(whole)
	case t < 0.5: // at an end, or so far past it that the type would wrap
		return from
	}
	return to
}

// Mix changes a variable of any type, given a function that returns from at 0 and to at 1.
func Mix[T any](p *T, to T, d time.Duration, mix func(from, to T, progress float32) T) Step {
	return ofValue(d, p != nil && mix != nil, func() value { return &mixed[T]{p: p, mix: mix, to: to} })
}

type mixed[T any] struct {
	p        *T
	mix      func(from, to T, progress float32) T
	from, to T
}

func (m *mixed[T]) begin()               { m.from = *m.p }
func (m *mixed[T]) set(progress float32) { *m.p = m.mix(m.from, m.to, progress) }

// Func calls f in each frame with the eased progress, and at the end with exactly 1, or 0 after a yoyo.
func Func(d time.Duration, f func(progress float32)) Step {
	return ofValue(d, f != nil, func() value { return function(f) })
}

type function func(progress float32)

func (function) begin()                 {}
func (f function) set(progress float32) { f(progress) }
