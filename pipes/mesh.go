package pipes

import (
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/mesh"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func init() {
	registerMesh(func(m *scene.Mesh) *scene.Mesh { return m })
	registerMesh(func(m *scene.MeshPlane) *scene.Mesh { return &m.Mesh })
	registerMesh(func(m *scene.MeshRope) *scene.Mesh { return &m.Mesh })
	registerMesh(func(m *scene.PerspectiveMesh) *scene.Mesh { return &m.Mesh })
}

// Above these sizes, packing a mesh again each time that it moves costs more than a draw.
const (
	batchedVertices = 1024
	batchedIndices  = 6 * batchedVertices
)

var topologies = [...]adaptor.Topology{
	scene.TriangleList: adaptor.Triangles, scene.TriangleStrip: adaptor.Triangles,
	scene.LineList: adaptor.Lines, scene.LineStrip: adaptor.Lines, scene.PointList: adaptor.Points,
}

// meshPipe draws a type of node through the Mesh that it finds in it.
type meshPipe[N scene.View] func(N) *scene.Mesh

func registerMesh[N scene.View](p meshPipe[N]) { Register(func() Pipe[N] { return p }) }

// packedMesh is what a mesh was last packed from.
type packedMesh struct {
	data    *mesh.Data
	version uint64
	paint   batcher.Paint
	mode    scene.BatchMode
	batched bool
}

// sameShape reports whether what was packed still has the mesh's indices and paint.
func (p *packedMesh) sameShape(m *scene.Mesh, data *mesh.Data) bool {
	return p.data == data && data.Reshaped <= p.version && p.mode == m.BatchMode() && p.paint.Texture == m.Texture() &&
		(p.paint.Texture == nil || p.paint.Repeat == m.RepeatTexture())
}

// dataOf returns a mesh's vertices, after which their next edit marks the mesh.
func dataOf(m *scene.Mesh) *mesh.Data {
	data := (*mesh.Geometry)(m.Geometry()).Data()
	data.Users.Observe()
	return data
}

// Patch moves the vertices of a mesh in the surrounding batch.
func (p meshPipe[N]) Patch(node N, out *Output) bool {
	m, packed := p(node), State[packedMesh](out)
	data := dataOf(m)
	if !packed.batched || !packed.sameShape(m, data) || len(data.List) == 0 || !packed.edit(out.Edit(0, 0), 0, len(data.Positions)) {
		return false
	}
	packed.version = data.Version
	return true
}

func (p meshPipe[N]) Pack(node N, out *Output) { packMesh(p(node), out) }

func packMesh(m *scene.Mesh, out *Output) {
	data, paint, packed := dataOf(m), picturePaint(m.Texture(), m.RepeatTexture()), State[packedMesh](out)
	whole := batcher.Mesh{Positions: data.Positions, UVs: data.UVs, Indices: data.List, Topology: topologies[data.Topology]}
	batched := joinsBatch(m, &whole)
	if batched {
		out.Mesh(paint, whole, batcher.White)
	} else if d := out.Drawing(); d.Fresh() || !packed.sameShape(m, data) || !packed.editDrawing(d) {
		d.Pack(0, func(p *batcher.Packer) { p.Mesh(paint, whole, batcher.White) })
		d.Show(0)
	}
	*packed = packedMesh{data, data.Version, paint, m.BatchMode(), batched}
}

func joinsBatch(m *scene.Mesh, whole *batcher.Mesh) bool {
	small := len(whole.Positions) <= batchedVertices && len(whole.Indices) <= batchedIndices
	// A draw of its own would save nothing where the vertices are no more to send than its uniforms.
	tiny := small && len(whole.Positions)*adaptor.RecordSize <= adaptor.UniformSize && whole.Topology == adaptor.Triangles && m.Shader() == nil
	return m.BatchMode() == scene.BatchAlways || m.BatchMode() == scene.BatchAuto && small || tiny || len(whole.Indices) == 0
}

// editDrawing rewrites the vertices that were edited. It reports false if the mesh must be packed whole.
func (p *packedMesh) editDrawing(d *Drawing) bool {
	for first, end := range p.data.EditedSince(p.version) {
		if !p.edit(d.Edit(0, 0, 0), first, end) {
			return false
		}
	}
	return true
}

func (p *packedMesh) edit(e Editor, first, end int) bool {
	uvs := p.data.UVs[first:end]
	if p.data.Remapped <= p.version {
		uvs = nil
	}
	return e.Vertices(first, p.paint, p.data.Positions[first:end], uvs)
}

// picturePaint returns the paint for coordinates that span a texture's picture, trimmed or not.
func picturePaint(t *texture.Texture, repeat bool) batcher.Paint {
	if t == nil {
		return batcher.Paint{}
	}
	return batcher.Paint{Texture: t, Repeat: repeat, Untrimmed: t.Frame().Trim != geom.R(0, 0, t.Width(), t.Height())}
}
