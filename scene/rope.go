package scene

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// MeshRope bends a texture along a line of points. It is as thick as the texture is high. The zero
// value has no points.
type MeshRope struct {
	Mesh
	points       []mgl32.Vec2
	textureScale float32
	draft        []mgl32.Vec2 // positions, then UVs, so that the geometry can tell what changed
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
	g, count, last := r.Geometry(), 2*len(r.points), len(r.points)-1
	if len(g.data().Positions) != count {
		g.reshape(count, TriangleStrip)
		g.data().List = MeshData{Positions: g.data().Positions, Topology: TriangleStrip}.appendList(g.data().List[:0])
	}
	size := cmp.Or(r.texture, texture.White()).Frame().Size
	if r.textureScale > 0 {
		size = size.Mul(r.textureScale)
	}
	r.draft = resized(r.draft, 2*count)
	positions, uvs, distance := r.draft[:count], r.draft[count:], 0.0
	for i, p := range r.points {
		before := r.points[max(i-1, 0)]
		var across mgl32.Vec2
		way := r.points[min(i+1, last)].Sub(before)
		if length := way.Len(); length >= 1e-6 {
			across = mgl32.Vec2{way[1], -way[0]}.Mul(size[1] / 2 / length)
		}
		u := float32(i) / float32(max(last, 1))
		if r.textureScale > 0 {
			distance += float64(p.Sub(before).Len())
			u = float32(distance) / size[0]
		}
		positions[2*i], positions[2*i+1] = p.Add(across), p.Sub(across)
		uvs[2*i], uvs[2*i+1] = mgl32.Vec2{u, 0}, mgl32.Vec2{u, 1}
	}
	g.SetPositions(positions)
	g.SetUVs(uvs)
}
