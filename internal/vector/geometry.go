package vector

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/texture"
)

// Part is the triangles of one fill or stroke.
type Part struct {
	Positions []mgl32.Vec2
	UVs       []mgl32.Vec2 // from 0 to 1 across the Texture; nil without one
	Indices   []uint32     // into Positions, three to a triangle
	Color     color.NRGBA
	Texture   *texture.Texture // nil for a plain colour
	Repeat    bool             // the Texture repeats outside 0..1, instead of stretching its edges
}

// Quality says how a drawing is tessellated. The zero Quality is for a scale of 1 and an opaque node.
type Quality struct {
	Level int  // curves are divided for a scale of 4 to this power
	Exact bool // even opaque strokes must not overlap themselves
}

// Triangles is a drawing at one Quality. It is read-only, and valid until the drawing changes.
type Triangles struct {
	Parts      []Part
	Generation uint64 // while this and the Quality stay the same, parts are only added
	Overlaps   bool   // an opaque stroke may cover a point twice, which shows if the node is not opaque
}

const (
	// levelSlack is how far a level serves past its own scale. It keeps the steps between levels
	// away from the round scales at which games rest.
	levelSlack = 1.19
	maxLevel   = 20
	// maxCurvePoints is about the most vertices that curves may give. Each level doubles them.
	maxCurvePoints = 1 << 21
)

// Curved reports whether the triangles depend on the Level.
func (d *Drawing) Curved() bool { return d.curvePoints > 0 }

// Level returns the level for a scale, and the scales from least to most that share it.
// It depends on nothing that went before, so a picture does not depend on how its zoom was reached.
func (d *Drawing) Level(scale float32) (level int, least, most float32) {
	points := d.curvePoints
	for ; points > maxCurvePoints && level > -maxLevel; level-- {
		points /= 2
	}
	for most = levelSlack; points > 0 && 2*points <= maxCurvePoints && level < maxLevel; most *= 4 {
		if !(scale > most) {
			return level, least, most
		}
		level, least, points = level+1, most, 2*points
	}
	return level, least, math.MaxFloat32
}

// geometry is the tessellation of a drawing's first paints at one quality.
type geometry struct {
	quality  Quality
	used     bool // drawn since the last reset
	painted  int
	parts    []Part
	mesh     tessellate.Mesh
	uvs      []mgl32.Vec2
	overlaps bool
	budget   tessellate.Budget
	err      error
}

// resetGeometries empties the geometries. Those that were in use keep their memory for the redraw.
func (d *Drawing) resetGeometries() {
	d.resets++
	if len(d.geometries) > 1 && slices.ContainsFunc(d.geometries, func(g *geometry) bool { return g.used }) {
		d.geometries = slices.DeleteFunc(d.geometries, func(g *geometry) bool { return !g.used })
	}
	for _, g := range d.geometries {
		clear(g.parts)
		g.used, g.painted, g.overlaps, g.budget, g.err = false, 0, false, tessellate.FullBudget, nil
		g.parts, g.uvs = g.parts[:0], g.uvs[:0]
		g.mesh.Reset()
	}
}

// Triangles first tessellates what was painted since the last call with this quality. Each quality
// is kept until the drawing is cleared, so readers at different scales do not disturb each other.
func (d *Drawing) Triangles(q Quality) Triangles {
	d.watchers.Observe()
	d.mu.Lock()
	defer d.mu.Unlock()
	g := d.update(d.geometry(q))
	g.used = true
	return Triangles{g.parts, d.resets, g.overlaps}
}

func (d *Drawing) geometry(q Quality) *geometry {
	for _, g := range d.geometries {
		if g.quality == q {
			return g
		}
	}
	g := &geometry{quality: q, budget: tessellate.FullBudget}
	d.geometries = append(d.geometries, g)
	return g
}

func (d *Drawing) update(g *geometry) *geometry {
	b := &d.scratch.builder
	*b = builder{Drawing: d, out: g, mesh: &g.mesh, detail: math.Ldexp(1, 2*g.quality.Level), exact: g.quality.Exact}
	for ; g.painted < len(d.paints); g.painted++ {
		b.addPart(&d.paints[g.painted])
	}
	return g
}

// finest returns the most detailed geometry that has been asked for, brought up to date.
func (d *Drawing) finest() *geometry {
	d.watchers.Observe()
	d.mu.Lock()
	defer d.mu.Unlock()
	scale := float32(1)
	for _, g := range d.geometries {
		scale = max(scale, float32(math.Ldexp(1, 2*g.quality.Level)))
	}
	level, _, _ := d.Level(scale)
	for _, g := range d.geometries {
		if g.quality == (Quality{level, true}) {
			return d.update(g)
		}
	}
	return d.update(d.geometry(Quality{Level: level}))
}

// Contains reports whether a fill or stroke covers p, as finely as it has been drawn.
func (d *Drawing) Contains(p mgl32.Vec2) bool {
	for _, part := range d.finest().parts {
		if tessellate.Covers(part.Positions, part.Indices, p) {
			return true
		}
	}
	return false
}

// Err returns the first thing that went past a limit since Clear. It tessellates the drawing.
func (d *Drawing) Err() error { return cmp.Or(d.err, d.finest().err) }
