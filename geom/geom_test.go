package geom_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
)

func TestSincosIsAsGoodAsFloat32(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		angle := rng.Float(-1, 1) * random.Pick[float32](rng, 1e-3, 1, 7, 1e3, 1e6)
		sin, cos := geom.Sincos(angle)
		if wantSin, wantCos := math.Sincos(float64(angle)); math.Hypot(float64(sin)-wantSin, float64(cos)-wantCos) > 1e-7 {
			t.Fatalf("got %v, %v; want %v, %v", sin, cos, wantSin, wantCos)
		}
	})
	if sin, cos := geom.Sincos(0); sin != 0 || cos != 1 {
		t.Errorf("no rotation gives %v, %v", sin, cos)
	}
}

func ExampleAffine() {
	m := geom.Translate(10, 0).Mul(geom.Scale(2, -1))
	fmt.Println(m.Apply(mgl32.Vec2{1, 1}), m.Invert().Apply(mgl32.Vec2{12, -1}), m.ApplyRect(geom.R(0, 0, 3, 4)))
	// Output: [12 -1] [1 1] {10 -4 6 4}
}

func ExampleAffine_Mat3() {
	m := geom.Affine{A: 1, B: 2, C: 3, D: 4, TX: 5, TY: 6}
	fmt.Println(m.Apply(mgl32.Vec2{1, 10}), m.Mat3().Mul3x1(mgl32.Vec3{1, 10, 1}), geom.FromMat3(m.Mat3()) == m)
	// Output: [36 48] [36 48 1] true
}

func TestIntersectsLeavesOutEdges(t *testing.T) {
	tile := geom.R(16, 16, 16, 16)
	for body, want := range map[geom.Rect]bool{
		geom.R(16, 0, 16, 16): false, geom.R(32, 20, 8, 8): false, geom.R(0, 0, 16, 16): false, geom.R(20, 20, 0, 0): false,
		geom.R(16, 0.5, 16, 16): true, geom.R(20, 20, 1, 1): true, geom.R(0, 0, 64, 64): true,
	} {
		if tile.Intersects(body) != want || body.Intersects(tile) != want || !tile.Overlaps(body) {
			t.Errorf("%v and %v should overlap, and intersect only if %v", tile, body, want)
		}
	}
}
