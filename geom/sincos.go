package geom

import "math"

const turnSteps = 256

var turnTable = func() (table [turnSteps]complex128) {
	for i := range table {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / turnSteps)
		table[i] = complex(cos, sin)
	}
	return table
}()

// Sincos returns the sine and cosine of an angle to float32 precision, several times faster
// than math.Sincos and with no branch to mispredict. It is just small enough to be inlined.
func Sincos(radians float32) (sin, cos float32) {
	// Adding 1.5 * 2^52 rounds to the nearest table step and leaves it in the low bits.
	const rounder = 3 << 51
	step := float64(radians)*(turnSteps/(2*math.Pi)) + rounder
	rest := float64(radians) - (step-rounder)*(2*math.Pi/turnSteps)
	turn := turnTable[uint8(math.Float64bits(step))] * complex(1-rest*rest*0.5, rest-rest*rest*rest*(1.0/6))
	return float32(imag(turn)), float32(real(turn))
}
