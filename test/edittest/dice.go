package edittest

import (
	"fmt"
	"image/color"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// dice make the random choices of one edit. The same seed gives the same choices in every copy of a scene.
type dice struct {
	*rand.Rand
	shared *shared   // what the nodes of that copy have in common
	trace  *[]string // if not nil, gets the choices, for a report
}

func newDice(seed uint64, s *shared) dice {
	return dice{Rand: rand.New(rand.NewPCG(seed, 1)), shared: s}
}

// traced adds a choice to the trace, and returns it.
func traced[T any](d dice, choice T) T {
	if d.trace != nil {
		*d.trace = append(*d.trace, fmt.Sprint(choice))
	}
	return choice
}

// IntN returns a number from 0 up to n.
func (d dice) IntN(n int) int { return traced(d, d.Rand.IntN(n)) }

func (d dice) between(low, high float32) float32 { return traced(d, low+d.Float32()*(high-low)) }

func (d dice) oneIn(n int) bool { return traced(d, d.Rand.IntN(n) == 0) }

func (d dice) color() color.NRGBA {
	return traced(d, color.NRGBA{uint8(d.Uint32()), uint8(d.Uint32()), uint8(d.Uint32()), uint8(128 + d.Rand.IntN(128))})
}

// texture returns one of the scene's textures, which edits may have replaced or destroyed.
func (d dice) texture() *texture.Texture {
	i := d.Rand.IntN(len(d.shared.textures))
	traced(d, textureIndex(i))
	return d.shared.textures[i]
}

type textureIndex int

func (i textureIndex) String() string { return fmt.Sprint("texture", int(i)) }

func (d dice) scatter(n int, side float32) []mgl32.Vec2 {
	points := make([]mgl32.Vec2, n)
	for i := range points {
		points[i] = mgl32.Vec2{d.between(0, side), d.between(0, side)}
	}
	return points
}

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// must panics on an error, which the test then reports with the edits that led to it.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
