package geom

import "math"

const turnSteps = 1024

var turnTable = func() (table [turnSteps]struct{ sin, cos float32 }) {
	for i := range table {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / turnSteps)
		table[i].sin, table[i].cos = float32(sin), float32(cos)
	}
	return table
}()

// Sincos returns the sine and cosine of an angle to float32 precision, several times faster
// than math.Sincos and with no branch to mispredict. It is just small enough to be inlined.
func Sincos(radians float32) (sin, cos float32) {
	// Adding 1.5 * 2^52 rounds to the nearest table step and leaves it in the low bits.
	const rounder = 3 << 51
	step := float64(radians)*(turnSteps/(2*math.Pi)) + rounder
	rest := float32(float64(radians) - (step-rounder)*(2*math.Pi/turnSteps))
	at := turnTable[math.Float64bits(step)%turnSteps]
	return at.sin + rest*(at.cos-0.5*rest*at.sin), at.cos - rest*(at.sin+0.5*rest*at.cos)
}
