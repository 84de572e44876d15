package gpulayout

import (
	"math"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
)

func TestSizesAreThoseThatAdaptorsAreTold(t *testing.T) {
	if size := len(Bytes([]Record{{}})); size != adaptor.RecordSize {
		t.Errorf("a record has %d bytes", size)
	}
	if size := len(Bytes([]Uniforms{{}})); size != adaptor.UniformSize {
		t.Errorf("the uniforms have %d bytes", size)
	}
}

func TestAFlashCanBeReadBackAndBarelyMovesTheQuad(t *testing.T) {
	r := Record{Shape: geom.Affine{A: 100, B: 3, C: -7, D: 50}}
	r.SetFlash(0xabcdef)
	var rgb uint32
	for i, value := range []float32{r.Shape.A, r.Shape.B, r.Shape.C, r.Shape.D} {
		rgb |= math.Float32bits(value) & flashMask << (flashBits * i)
	}
	if rgb != 0xabcdef || math.Abs(float64(r.Shape.A-100)) > 1e-3 {
		t.Errorf("the flash is %x and the edge %v", rgb, r.Shape.A)
	}
}
