package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/watch"
	"github.com/warren2d/warren/texture"
)

// BatchMode says whether a mesh shares a draw with its neighbours. The pixels are the same.
type BatchMode uint8

// The batch modes.
const (
	BatchAuto   BatchMode = iota // small meshes join the batch
	BatchAlways                  // saves a draw, but any change or move sends every vertex again
	BatchNever                   // takes a draw if over 8 vertices, but moves for free and sends only edited ones
)

// Mesh draws a geometry with a texture. If any vertex is not finite it draws nothing. The zero
// value has an empty geometry.
type Mesh struct {
	Container
	geometry  *MeshGeometry
	watcher   watch.Watcher
	texture   *texture.Texture
	bounds    geom.Rect
	measured  bool
	repeat    bool
	batchMode BatchMode
}

// NewMesh returns a mesh that shares g with any others that use it. A nil g is a new, empty
// geometry, and a nil t is white.
func NewMesh(t *texture.Texture, g *MeshGeometry) *Mesh {
	m := &Mesh{texture: t}
	m.SetGeometry(g)
	return m
}

// Geometry returns the geometry, which may be edited.
func (m *Mesh) Geometry() *MeshGeometry {
	if m.geometry == nil {
		m.SetGeometry(nil)
	}
	return m.geometry
}

// SetGeometry changes the geometry. Nil is a new, empty one.
func (m *Mesh) SetGeometry(g *MeshGeometry) {
	InitView(m)
	if g == nil {
		g = new(MeshGeometry)
	}
	if m.geometry == nil {
		m.watcher.OnChange = m.edited
	}
	if g != m.geometry {
		m.geometry = g
		m.watcher.Watch(&g.data().Users)
		m.edited()
	}
}

func (m *Mesh) edited() {
	m.measured = false
	if !m.Destroyed() {
		m.node().Invalidate()
	}
}

// Texture returns the texture, or nil.
func (m *Mesh) Texture() *texture.Texture { return m.texture }

// SetTexture changes the texture. Nil is white.
func (m *Mesh) SetTexture(t *texture.Texture) { change(&m.Container, &m.texture, t) }

// RepeatTexture reports whether the texture is tiled past UVs of 0..1.
func (m *Mesh) RepeatTexture() bool { return m.repeat }

// SetRepeatTexture tiles the texture past UVs of 0..1, even a frame of a sheet. Without it a whole
// source follows its wrap mode, and a frame is clamped.
func (m *Mesh) SetRepeatTexture(on bool) { change(&m.Container, &m.repeat, on) }

// BatchMode returns the batch mode.
func (m *Mesh) BatchMode() BatchMode { return m.batchMode }

// SetBatchMode overrides the choice between sharing a draw and taking one.
func (m *Mesh) SetBatchMode(mode BatchMode) {
	if mode > BatchNever {
		panic(fmt.Sprintf("scene: unknown batch mode %d", mode))
	}
	change(&m.Container, &m.batchMode, mode)
}

// ContentBounds returns the bounds of the vertices. It visits them once after each edit.
func (m *Mesh) ContentBounds() geom.Rect {
	if !m.measured && m.geometry != nil {
		b := geom.Around(m.geometry.Positions()...)
		m.bounds, m.measured = b, true
		if (b.X+b.Y+b.W+b.H)*0 != 0 {
			m.bounds = geom.Rect{}
		}
	}
	return m.bounds
}

// Contains reports whether a triangle covers a point of the node's own space. Lines and points
// cover none. Within the bounds it visits each triangle.
func (m *Mesh) Contains(p mgl32.Vec2) bool {
	if !m.ContentBounds().Contains(p) || m.geometry.Topology() > TriangleStrip {
		return false
	}
	// side is positive when p is to the right of the way from a to b.
	side := func(a, b mgl32.Vec2) float64 {
		return float64(float64(a[0]-p[0])*float64(b[1]-p[1])) - float64(float64(a[1]-p[1])*float64(b[0]-p[0]))
	}
	at := m.geometry.data().Positions
	for list := m.geometry.data().List; len(list) > 0; list = list[3:] {
		a, b, c := at[list[0]], at[list[1]], at[list[2]]
		u, v, w := side(a, b), side(b, c), side(c, a)
		if (u >= 0 && v >= 0 && w >= 0) != (u <= 0 && v <= 0 && w <= 0) {
			return true
		}
	}
	return false
}
