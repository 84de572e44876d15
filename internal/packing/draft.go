package packing

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Mesh has the fields of batcher.Mesh, which explains them.
type Mesh struct {
	Positions []mgl32.Vec2
	UVs       []mgl32.Vec2
	Indices   []uint32
	Topology  adaptor.Topology
}

// Setting is what a node brings to everything that is packed for it.
type Setting struct {
	Transform geom.Affine
	Space     uint32 // that the transform leads to: see Store.Acquire
	Color     uint32
	Blend     blend.Mode
	Rounded   bool
	Shader    *shaders.Shader
	// Attributes are the values for the shader's. Too few are filled up with zeros. They change in
	// place, so only their version tells that they did.
	Attributes        []byte
	AttributesVersion uint32
}

// Same reports whether two settings pack alike.
func (s *Setting) Same(other *Setting) bool {
	return s.Transform == other.Transform && s.SameLook(other)
}

// SameLook is Same, but for the transform.
func (s *Setting) SameLook(other *Setting) bool {
	return s.Space == other.Space && s.Color == other.Color && s.Blend == other.Blend && s.Rounded == other.Rounded &&
		s.Shader == other.Shader && s.AttributesVersion == other.AttributesVersion
}

// Stride returns the records that one vertex takes: its own, then those of the shader's attributes.
func Stride(shader *shaders.Shader) int {
	const recordFloats = adaptor.RecordSize / 4
	if shader == nil {
		return 1
	}
	return 1 + ((*shading.Shader)(shader).Program().AttributeFloats()+recordFloats-1)/recordFloats
}

// Draft gathers a node's quads and meshes between Begin and End. It allocates nothing once it has
// seen content of that size. batcher.Packer is defined on it, so it has no exported fields.
type Draft struct {
	store   *Store
	setting Setting
	flags   gpulayout.Ref

	records []gpulayout.Record
	part    Part
	paint   Paint // the last one, and its frame
	frame   uint32
}

// Begin starts the content of a part of a store.
func (d *Draft) Begin(store *Store, setting Setting) {
	d.store, d.setting, d.flags, d.frame = store, setting, Flags(setting.Blend, setting.Rounded), 0
	d.records = d.records[:0]
	d.part = Part{pieces: d.part.pieces[:0], indices: d.part.indices[:0], frames: d.part.frames[:0]}
}

// Setting returns what Begin was given.
func (d *Draft) Setting() *Setting { return &d.setting }

// use makes a paint the current one, and lists its frame for the part.
func (d *Draft) use(paint Paint, shaded bool) {
	if paint == d.paint && d.frame != 0 && d.store.Frames[d.frame].shaded == shaded {
		return
	}
	d.paint = paint
	if paint.Texture == nil {
		paint = Paint{Texture: texture.White()}
	}
	d.frame = d.store.hold(d.store.find(paint, d.setting.Space, shaded))
	if f := &d.store.Frames[d.frame]; f.drafted {
		f.users-- // a part counts once
	} else {
		f.drafted, f.inParts = true, true
		d.part.frames = append(d.part.frames, d.frame)
	}
}

// piece returns the piece that the next quad or mesh belongs to: the last, if it can go on.
func (d *Draft) piece(paint Paint, state spans.State, indexed bool) *piece {
	d.use(paint, state.Shader != nil)
	frames, pieces := d.store.Frames, d.part.pieces
	if len(pieces) > 0 {
		last := &pieces[len(pieces)-1]
		if last.State == state && last.indexed == indexed && sharesKey(&frames[last.frame], &frames[d.frame]) {
			return last
		}
	}
	d.closePiece()
	first := len(d.records)
	if indexed {
		first = len(d.part.indices)
	}
	if shader := state.Shader; shader != nil && ((*shading.Shader)(shader).Program().Places()) {
		d.part.unbounded = true
	}
	d.part.pieces = append(pieces, piece{State: state, frame: d.frame, fullShader: frames[d.frame].FullShader, indexed: indexed, first: first})
	return &d.part.pieces[len(pieces)]
}

// sharesKey reports whether two frames are drawn alike wherever their textures come to be placed.
func sharesKey(a, b *Frame) bool {
	return a == b || a.paint.Texture.Source() == b.paint.Texture.Source() && a.FullShader == b.FullShader && !a.paint.Repeat && !b.paint.Repeat
}

// closePiece pads the last piece's indices to whole cells.
func (d *Draft) closePiece() {
	pieces := d.part.pieces
	if len(pieces) == 0 {
		return
	}
	for last := &pieces[len(pieces)-1]; last.indexed && last.count%spans.Cell != 0; last.count++ {
		d.part.indices = append(d.part.indices, spans.Padding)
	}
}

// ref returns the Ref of a record with the current paint.
func (d *Draft) ref(shader *shaders.Shader) gpulayout.Ref {
	ref := d.store.Frames[d.frame].Ref | d.flags
	if shader != nil {
		ref &^= gpulayout.Additive
	}
	return ref
}

// Quad adds the unit square under a shape, to which the setting's transform has been applied.
func (d *Draft) Quad(paint Paint, shape geom.Affine, color uint32, shader *shaders.Shader, attributes []byte) {
	stride := Stride(shader)
	piece := d.piece(paint, spans.State{Shader: shader, Blend: d.setting.Blend}, stride > 1)
	at := len(d.records)
	d.part.hasQuads, d.part.strided = true, d.part.strided || stride > 1
	if !shape.Finite() {
		shape = geom.Affine{}
	}
	d.records = append(d.records, gpulayout.Record{Shape: shape, Color: rgba.Mul(color, d.setting.Color), Ref: d.ref(shader)})
	d.setOrigin(&d.records[at])
	d.finishQuad(piece, stride, attributes)
}

// finishQuad counts the last record as a quad of a piece, and appends its attributes.
func (d *Draft) finishQuad(piece *piece, stride int, attributes []byte) {
	if stride == 1 {
		piece.count++
		return
	}
	at := len(d.records) - 1
	corners := gpulayout.QuadCorners(uint32(at))
	d.part.indices = append(d.part.indices, corners[:]...)
	piece.count += spans.Cell
	d.records = append(d.records, make([]gpulayout.Record, stride-1)...)
	copy(gpulayout.Bytes(d.records[at+1:]), attributes)
}

func (d *Draft) setOrigin(r *gpulayout.Record) {
	if d.setting.Rounded {
		r.SetOrigin(d.setting.Transform.TX, d.setting.Transform.TY)
	}
}

// Whole says that the quad that was just added is a picture of its own, which abuts no other.
func (d *Draft) Whole() {
	d.records[len(d.records)-Stride(d.part.pieces[len(d.part.pieces)-1].Shader)].Ref |= gpulayout.Whole
}

// Flash adds a colour to the pixels of the quad that was just added.
func (d *Draft) Flash(rgb uint32) {
	last := &d.part.pieces[len(d.part.pieces)-1]
	last.fullShader = true
	if rgb&0xffffff != 0 {
		d.records[len(d.records)-Stride(last.Shader)].SetFlash(rgb)
	}
}

var primitiveCorners = [...]int{adaptor.Triangles: 3, adaptor.Lines: 2, adaptor.Points: 1}

// Mesh adds indexed vertices. Each vertex's attributes lie step bytes after those of the one before.
func (d *Draft) Mesh(paint Paint, mesh Mesh, color uint32, shader *shaders.Shader, attributes []byte, step int) {
	count, corners := len(mesh.Positions), primitiveCorners[mesh.Topology]
	indices := mesh.Indices[:len(mesh.Indices)/corners*corners]
	if len(indices) == 0 {
		return
	}
	if highest := slices.Max(indices); int(highest) >= count || mesh.UVs != nil && len(mesh.UVs) != count {
		panic(fmt.Sprintf("batcher: a mesh has %d positions, %d texture coordinates and index %d", count, len(mesh.UVs), highest))
	}
	piece := d.piece(paint, spans.State{Shader: shader, Blend: d.setting.Blend, Topology: mesh.Topology}, true)
	stride, first := Stride(shader), len(d.records)
	d.records = slices.Grow(d.records, count*stride)[:first+count*stride]
	records := d.records[first:]

	vertex := gpulayout.Record{Color: rgba.Mul(color, d.setting.Color), Ref: d.ref(shader) | gpulayout.IsVertex}
	d.setOrigin(&vertex)
	for i := range count {
		records[i*stride] = vertex
	}
	for i := 0; i < count && stride > 1; i++ {
		extra := records[i*stride+1:][:stride-1]
		clear(extra)
		values := attributes
		if step > 0 {
			values = values[i*step:][:step]
		}
		copy(gpulayout.Bytes(extra), values)
	}
	d.part.strided = d.part.strided || stride > 1
	if !placeVertices(records, stride, &d.setting.Transform, mesh.Positions) || !MapVertices(records, stride, paint, mesh.UVs) {
		clear(records) // one vertex that is not finite could smear over the whole target
	}

	at := len(d.part.indices)
	d.part.indices = append(d.part.indices, indices...)
	for i, index := range indices {
		d.part.indices[at+i] = (uint32(first) + index*uint32(stride)) << gpulayout.CornerBits
	}
	piece.count += len(indices)
}
