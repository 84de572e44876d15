package pipes

import (
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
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

// sentMesh is what a mesh's drawing holds.
type sentMesh struct {
	geometry *scene.MeshGeometry
	version  uint64
	paint    batcher.Paint
}

func (p meshPipe[N]) Pack(node N, out *Output) { packMesh(p(node), out) }

func packMesh(m *scene.Mesh, out *Output) {
	g, paint := m.Geometry(), picturePaint(m.Texture(), m.RepeatTexture())
	mesh := batcher.Mesh{Positions: g.Positions(), UVs: g.UVs(), Indices: g.List(), Topology: topologies[g.Topology()]}
	small := len(mesh.Positions) <= batchedVertices && len(mesh.Indices) <= batchedIndices
	// A draw of its own would save nothing where the vertices are no more to send than its uniforms.
	tiny := small && len(mesh.Positions)*adaptor.RecordSize <= adaptor.UniformSize && mesh.Topology == adaptor.Triangles && m.Shader() == nil
	if mode := m.BatchMode(); mode == scene.BatchAlways || mode == scene.BatchAuto && small || tiny || len(mesh.Indices) == 0 {
		out.Mesh(paint, mesh, batcher.White)
		return
	}
	d, sent := out.Drawing(), State[sentMesh](out)
	if d.Fresh() || sent.geometry != g || sent.paint != paint || g.ReshapedSince(sent.version) || !patchMesh(d, sent) {
		d.Pack(0, func(p *batcher.Packer) { p.Mesh(paint, mesh, batcher.White) })
		d.Show(0)
	}
	*sent = sentMesh{g, g.Version(), paint}
}

// patchMesh rewrites the vertices that were edited. It reports false if the mesh must be packed whole.
func patchMesh(d *Drawing, sent *sentMesh) bool {
	g := sent.geometry
	for first, end := range g.EditedSince(sent.version) {
		if !d.Edit(0, first, end).Vertices(first, sent.paint, g.Positions()[first:end], g.UVs()[first:end]) {
			return false
		}
	}
	return true
}

// picturePaint returns the paint for coordinates that span a texture's picture, trimmed or not.
func picturePaint(t *texture.Texture, repeat bool) batcher.Paint {
	if t == nil {
		return batcher.Paint{}
	}
	return batcher.Paint{Texture: t, Repeat: repeat, Untrimmed: t.Frame().Trim != geom.R(0, 0, t.Width(), t.Height())}
}
