package tessellate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// fill fills the first ring of points, less the others. ends says where each stops.
func fill(m *Mesh, r *Region, rule Rule, points []mgl32.Vec2, ends []int) bool {
	r.AddRing(points[:ends[0]], Body)
	for i := 1; i < len(ends); i++ {
		r.AddSolid(points[ends[i-1]:ends[i]], Hole, 1)
	}
	budget := FullBudget
	return r.Fill(m, rule, &budget)
}

func area(m *Mesh) (sum float64) {
	for t := m.Indices; len(t) > 0; t = t[3:] {
		sum += math.Abs(turn(widen(m.Positions[t[0]]), widen(m.Positions[t[1]]), widen(m.Positions[t[2]]))) / 2
	}
	return sum
}

// layers counts the triangles over a point.
func layers(m *Mesh, p mgl32.Vec2) (n int) {
	for t := m.Indices; len(t) > 0; t = t[3:] {
		if Covers(m.Positions, t[:3], p) {
			n++
		}
	}
	return n
}

func windingAt(ring []mgl32.Vec2, p mgl32.Vec2) (n int) {
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if side := turn(widen(a), widen(b), widen(p)); a[1] <= p[1] && b[1] > p[1] && side > 0 {
			n++
		} else if b[1] <= p[1] && a[1] > p[1] && side < 0 {
			n--
		}
	}
	return n
}

// nearEdge reports whether p is so close to a triangle's side that rounding decides its cover.
func nearEdge(m *Mesh, p mgl32.Vec2) bool {
	for i, index := range m.Indices {
		a, b := widen(m.Positions[index]), widen(m.Positions[m.Indices[i-i%3+(i+1)%3]])
		if math.Abs(turn(a, b, widen(p))) < 1e-5*b.minus(a).length() {
			return true
		}
	}
	return false
}

// checkFill compares the cover at random points of a square with the winding rule.
func checkFill(t *testing.T, m *Mesh, rng *rand.Rand, points []mgl32.Vec2, ends []int, size float32) {
	t.Helper()
	m.Reset()
	rule := Rule(rng.IntN(2))
	if !fill(m, new(Region), rule, points, ends) {
		t.Fatalf("refused %v %v", points, ends)
	}
	for range 40 {
		p := mgl32.Vec2{rng.Float32() * size, rng.Float32() * size}
		holes := 0
		for i := 1; i < len(ends); i++ {
			if hole := points[ends[i-1]:ends[i]]; Clockwise(hole) {
				holes += windingAt(hole, p)
			} else {
				holes -= windingAt(hole, p)
			}
		}
		want := 0
		body := windingAt(points[:ends[0]], p)
		if body != 0 && holes == 0 && (rule == NonZero || body%2 != 0) {
			want = 1
		}
		if got := layers(m, p); got != want && !nearEdge(m, p) {
			t.Fatalf("%v is covered %d times, want %d, in %v ending at %v", p, got, want, points, ends)
		}
	}
}

// Coarse grids give repeated points, level and overlapping edges, and many edges through one point.
func TestFillCoversTheWindingOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var m Mesh
	for range 8000 {
		grid := []int{3, 4, 7, 12, 1000}[rng.IntN(5)]
		scale := []float32{1, 0.1}[rng.IntN(2)]
		var points []mgl32.Vec2
		var ends []int
		for range 1 + rng.IntN(3) {
			for range rng.IntN(14) {
				points = append(points, mgl32.Vec2{float32(rng.IntN(grid)) * scale, float32(rng.IntN(grid)) * scale})
			}
			ends = append(ends, len(points))
		}
		checkFill(t, &m, rng, points, ends, float32(grid-1)*scale)
	}
}

func FuzzFill(f *testing.F) {
	f.Add([]byte{0x00, 0xff, 0x0f, 0xf0, 0x44, 0x48, 0x88}, uint8(4))
	f.Fuzz(func(t *testing.T, data []byte, outline uint8) {
		var points []mgl32.Vec2
		for _, b := range data[:min(len(data), 64)] {
			points = append(points, mgl32.Vec2{float32(b >> 4), float32(b & 15)})
		}
		checkFill(t, new(Mesh), rand.New(rand.NewPCG(3, 4)), points, []int{min(int(outline), len(points)), len(points)}, 15)
	})
}

// comb has teeth of random lengths, so that the sweep line meets most edges at once.
func comb(teeth int) (outline []mgl32.Vec2, area float64) {
	rng := rand.New(rand.NewPCG(5, 6))
	for i := range teeth {
		x, length := float32(2*i), float32(1+rng.IntN(1000))
		outline = append(outline, mgl32.Vec2{x, 0}, mgl32.Vec2{x + 1, -length})
		area += float64(length) + 2
	}
	end := float32(2 * teeth)
	return append(outline, mgl32.Vec2{end, 0}, mgl32.Vec2{end, 1}, mgl32.Vec2{0, 1}), area
}

func TestFillOfALargeOutlineAddsNoVertices(t *testing.T) {
	outline, want := comb(50_000)
	var m Mesh
	fill(&m, new(Region), NonZero, outline, []int{len(outline)})
	if got := area(&m); got != want {
		t.Errorf("area is %v, want %v", got, want)
	}
	if len(m.Positions) != len(outline) || len(m.Indices) > 3*(len(outline)-2) {
		t.Errorf("%d points gave %d vertices and %d triangles", len(outline), len(m.Positions), len(m.Indices)/3)
	}
}

func TestFillWithManyHoles(t *testing.T) {
	points := AppendRounded(nil, geom.R(0, 0, 301, 301), 0, 0, 1)
	ends := []int{len(points)}
	for i := range 10_000 {
		points = AppendRounded(points, geom.R(float32(1+i%100*3), float32(1+i/100*3), 2, 2), 0, 0, 1)
		ends = append(ends, len(points))
	}
	var m Mesh
	fill(&m, new(Region), NonZero, points, ends)
	if got, want := area(&m), 301.0*301-40_000; got != want {
		t.Errorf("area is %v, want %v", got, want)
	}
}

func TestFillRefusesTooManyCrossings(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	scribble := make([]mgl32.Vec2, 5000)
	for i := range scribble {
		scribble[i] = mgl32.Vec2{rng.Float32(), rng.Float32()}
	}
	var m Mesh
	m.FillConvex(scribble[:3])
	if fill(&m, new(Region), EvenOdd, scribble, []int{len(scribble)}) || len(m.Positions) != 3 || len(m.Indices) != 3 {
		t.Errorf("the scribble left %d vertices and %d indices", len(m.Positions), len(m.Indices))
	}
}

func TestCrossingsInsideAFillAddNoVertices(t *testing.T) {
	var r Region
	r.AddRing(AppendRounded(nil, geom.R(-20, -20, 40, 40), 0, 0, 1), Body)
	for i := range 20 {
		r.AddRing(AppendRounded(nil, geom.R(float32(i)/3, float32(i)/7, 9, 9), 4, 4, 1), Body)
	}
	var m Mesh
	budget := FullBudget
	if !r.Fill(&m, NonZero, &budget) || len(m.Positions) != 4 || area(&m) != 1600 {
		t.Errorf("got %d vertices and an area of %v", len(m.Positions), area(&m))
	}
}

func BenchmarkFill(b *testing.B) {
	for _, teeth := range []int{10, 1000, 100_000} {
		outline, _ := comb(teeth)
		b.Run(fmt.Sprint(len(outline)), func(b *testing.B) {
			var m Mesh
			var r Region
			for ends := []int{len(outline)}; b.Loop(); m.Reset() {
				fill(&m, &r, NonZero, outline, ends)
			}
		})
	}
}
