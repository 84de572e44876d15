package batcher

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/texture"
)

// Color is 8-bit RGBA as the GPU reads it: 0xAABBGGRR, not premultiplied. Make one with ColorOf or RGB.
type Color uint32

// White leaves a texture's colours as they are.
const White Color = rgba.White

// ColorOf converts a colour. Nil is white.
func ColorOf(c color.Color) Color { return Color(rgba.Pack(c)) }

// RGB converts 0xRRGGBB, as SetTintRGB takes it, and an opacity from 0 to 1.
func RGB(rgb uint32, alpha float32) Color {
	return Color(rgba.WithAlpha(rgba.FromHex(rgb), rgba.Clamp(alpha)))
}

// Paint is a texture and the way it is read.
type Paint struct {
	Texture *texture.Texture // nil means white
	// Repeat tiles the texture's frame past coordinates 0..1, whatever its source's wrap mode.
	Repeat bool
	// Untrimmed has a mesh's coordinates span the picture as it was before trimming, clear margins
	// included. It is for trimmed textures only, and makes the batch's shader slower.
	Untrimmed bool
	// Unlit has lights leave it as it is, and ends no batch.
	Unlit bool
	// DistanceRange, in texels, makes the texture a signed distance field, with one channel or three.
	DistanceRange float32
}

// Mesh is indexed vertices.
type Mesh struct {
	Positions []mgl32.Vec2
	UVs       []mgl32.Vec2 // 0..1 across the texture's frame, upright; nil means all zero
	Indices   []uint32     // a list of the topology's primitives
	Topology  adaptor.Topology
}

// Packer takes a node's quads and meshes, back to front, in the node's own space. It copies what it
// is given, and allocates nothing once it has seen content of that size.
type Packer packing.Draft

func (p *Packer) draft() *packing.Draft { return (*packing.Draft)(p) }

// Quad adds a rectangle that shows all of the paint's frame. For a trimmed texture that is
// Texture.Quad's rectangle.
func (p *Packer) Quad(paint Paint, r geom.Rect, color Color) {
	setting := p.draft().Setting()
	p.draft().Quad(packing.Paint(paint), gpulayout.QuadShape(setting.Transform, r), uint32(color), setting.Shader, setting.Attributes)
}

// Parallelogram adds the unit square under a transform, which can turn and flip a frame.
func (p *Packer) Parallelogram(paint Paint, shape geom.Affine, color Color) {
	setting := p.draft().Setting()
	p.draft().Quad(packing.Paint(paint), setting.Transform.Mul(shape), uint32(color), setting.Shader, setting.Attributes)
}

// Mesh adds indexed vertices. It panics if an index is out of range or the slices differ in length.
func (p *Packer) Mesh(paint Paint, mesh Mesh, color Color) {
	setting := p.draft().Setting()
	p.draft().Mesh(packing.Paint(paint), packing.Mesh(mesh), uint32(color), setting.Shader, setting.Attributes, 0)
}

// Flash adds a colour to the pixels of the quad that was just added.
func (p *Packer) Flash(color Color) { p.draft().Flash(uint32(color)) }
