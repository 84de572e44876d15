package motion

import (
	"reflect"
	"sync"
)

// This package's own curves are looked up in tables. That spares each step a call in each frame, which would
// take most of its time, and makes all curves equally fast.

// segments is the number of straight pieces in a curve. They are within 0.03% of it, but for 1% at the
// upright end of a circle and 0.2% at a bounce.
const segments = 1024

// table is a curve forwards and then backwards, and one more sample to interpolate towards.
type table [2*segments + 2]float32

var tabled = [...]Ease{
	Linear,
	InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic, InQuart, OutQuart, InOutQuart,
	InQuint, OutQuint, InOutQuint, InSine, OutSine, InOutSine, InExpo, OutExpo, InOutExpo,
	InCirc, OutCirc, InOutCirc, InBack, OutBack, InOutBack, InElastic, OutElastic, InOutElastic,
	InBounce, OutBounce, InOutBounce,
}

var (
	tables [len(tabled)]table
	filled [len(tabled)]sync.Once
	// curves gives the index of a function by its code, as functions cannot be compared.
	curves = sync.OnceValue(func() map[uintptr]uint8 {
		indices := map[uintptr]uint8{}
		for i, e := range tabled {
			indices[reflect.ValueOf(e).Pointer()] = uint8(i)
		}
		return indices
	})
)

// curveOf returns the index of a curve's table. For one of the game's it is that of Linear, and the function
// comes back to be called on the result.
func curveOf(e Ease) (index uint8, own Ease) {
	if e != nil {
		var known bool
		index, known = curves()[reflect.ValueOf(e).Pointer()]
		if !known {
			own = e
		}
	}
	filled[index].Do(func() {
		for i := 1; i <= segments; i++ {
			v := tabled[index](float32(i) / segments)
			tables[index][i], tables[index][2*segments-i] = v, v
		}
	})
	return index, own
}

// at reads a table, given a place in segments that is not negative.
func (t *table) at(place float32) float32 {
	i := min(uint32(int32(place)), 2*segments)
	return t[i] + (t[i+1]-t[i])*(place-float32(int32(i)))
}
