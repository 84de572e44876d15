package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// MeshRope bends a texture along a line of points. It is as thick as the texture is high. The zero
// value has no points.
type MeshRope struct {
	Mesh
	points       []mgl32.Vec2
	textureScale float32
	draft        []mgl32.Vec2 // positions or UVs, so that the geometry can tell what changed

	// The geometry that has a stretched texture's UVs, which bending leaves alone, and their version.
	mapped   *MeshGeometry
	mappedAt uint64
}

// NewMeshRope returns a rope that stretches the texture along a copy of points.
func NewMeshRope(t *texture.Texture, points []mgl32.Vec2) *MeshRope {
	r := &MeshRope{Mesh: Mesh{texture: t}}
	r.SetPoints(points)
	return r
}

// Points returns the points. After changing them in place, pass them to SetPoints.
func (r *MeshRope) Points() []mgl32.Vec2 { return r.points }

// SetPoints copies any number of points, up to half of MaxMeshVertices. Fewer than two draw nothing.
func (r *MeshRope) SetPoints(points []mgl32.Vec2) {
	if len(points) > MaxMeshVertices/2 {
		panic(fmt.Sprintf("scene: a rope of %d points is over the limit of %d", len(points), MaxMeshVertices/2))
	}
	r.points = append(r.points[:0], points...)
	r.lay()
}

// SetTexture changes the texture, and with it the thickness.
func (r *MeshRope) SetTexture(t *texture.Texture) {
	r.Mesh.SetTexture(t)
	r.lay()
}

// TextureScale returns the scale of a repeating texture, or 0.
func (r *MeshRope) TextureScale() float32 { return r.textureScale }

// SetTextureScale above 0 repeats the texture along the rope at that scale, which also scales the
// thickness. With 0 it is stretched from end to end, an equal share between each two points.
func (r *MeshRope) SetTextureScale(scale float32) {
	r.textureScale = scale
	r.SetRepeatTexture(scale > 0)
	r.lay()
}

func (r *MeshRope) lay() {
	InitView(r)
	g, count := r.Geometry(), 2*len(r.points)
	reshaped := len(g.data().Positions) != count
	if reshaped {
		g.reshape(count, TriangleStrip)
		g.data().List = MeshData{Positions: g.data().Positions, Topology: TriangleStrip}.appendList(g.data().List[:0])
	}
	size := cmp.Or(r.texture, texture.White()).Frame().Size
	if r.textureScale > 0 {
		size = size.Mul(r.textureScale)
	}
	r.draft = resized(r.draft, count)
	outline(r.draft, r.points, size[1]/2)
	g.SetPositions(r.draft)
	if r.textureScale > 0 || r.mapped != g || r.mappedAt != g.data().Remapped || reshaped {
		r.mapTexture(size[0])
	}
}

// outline writes the vertices on both sides of each point. It is in scalars, as the compiler keeps
// vectors in memory.
func outline(vertices, points []mgl32.Vec2, half float32) {
	last := len(points) - 1
	for i := range points {
		before, after := &points[max(i-1, 0)], &points[min(i+1, last)]
		dx, dy := after[0]-before[0], after[1]-before[1]
		var acrossX, acrossY float32
		length := float32(math.Sqrt(float64(dx)*float64(dx) + float64(dy)*float64(dy)))
		if length >= 1e-6 {
			scale := half / length
			acrossX, acrossY = dy*scale, -dx*scale
		}
		x, y, pair := points[i][0], points[i][1], vertices[2*i:2*i+2]
		pair[0][0], pair[0][1], pair[1][0], pair[1][1] = x+acrossX, y+acrossY, x-acrossX, y-acrossY
	}
}

// mapTexture sets the texture coordinates, given the length of one repeat.
func (r *MeshRope) mapTexture(repeat float32) {
	distance := 0.0
	for i, p := range r.points {
		u := float32(i) / float32(max(len(r.points)-1, 1))
		if r.textureScale > 0 {
			distance += float64(p.Sub(r.points[max(i-1, 0)]).Len())
			u = float32(distance) / repeat
		}
		r.draft[2*i], r.draft[2*i+1] = mgl32.Vec2{u, 0}, mgl32.Vec2{u, 1}
	}
	g := r.Geometry()
	g.SetUVs(r.draft)
	r.mapped, r.mappedAt = nil, g.data().Remapped
	if r.textureScale <= 0 {
		r.mapped = g
	}
}
