package passes

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// These are the draws of package lightpass, which have hosts of their own: see shading.Host.

// Limits returns the device's.
func (e *Encoder) Limits() *adaptor.Info { return &e.gpu.Device.Info }

// HasNormalMaps reports whether any source that is on the GPU has one.
func (e *Encoder) HasNormalMaps() bool { return e.gpu.Atlas.NormalMaps > 0 }

// HasNormals reports whether the sources that a key stands for have normal maps.
func (e *Encoder) HasNormals(key gpulayout.Key) bool { return e.gpu.Atlas.HasNormals(key) }

// LitSlots returns the most textures that a lit batch can have, beside the light picture.
func (e *Encoder) LitSlots() int { return e.gpu.Device.Info.MaxSlots - 1 }

// Variant returns the variant with which a batch is drawn now.
func (e *Encoder) Variant(v shaders.Variant) shaders.Variant {
	if e.Host == nil {
		return v
	}
	v.Slots = min(v.Slots, e.LitSlots())
	return shading.Hosted(v, e.Host)
}

// BindLight gives the last draw, which is a lit batch, its light picture. With none it draws normals.
func (e *Encoder) BindLight(light *Picture) {
	u := &e.uniforms[len(e.uniforms)-1]
	if !light.Exists() {
		u.SetLight(0, 0, 0)
		e.Bind(e.white().Key)
		return
	}
	from, to := e.Surface.toTexture, light.fromGrid(1)
	offset := func(pixels float64) int16 { return int16(min(max(math.Round(pixels), math.MinInt16), math.MaxInt16)) }
	u.SetLight(float32(to.y/from.y), offset(to.dx-from.dx*to.x/from.x), offset(to.dy-from.dy*to.y/from.y))
	e.bindPicture(light)
}

// RestartSharing has the effects that follow share new targets, whose passes come after all so far.
func (e *Encoder) RestartSharing() { e.shared = sharedTargets{} }

// Grid returns the same picture at a resolution of 1, with its top left corner at the origin.
func (p Picture) Grid() Picture {
	p.Pixels, p.Resolution = image.Rectangle{Max: p.Pixels.Size()}, 1
	return p
}

// DrawQuads draws quads that a shader places from data, in logical pixels. Pictures are its first extra
// textures; one that does not exist is white.
func (e *Encoder) DrawQuads(shader *shaders.Shader, count int, data []mgl32.Vec4, mode blend.Mode, pictures []Picture) {
	d, u := e.AddDraw(shader, shading.Hosted(shaders.Variant{Slots: 1}, shading.Quads()), mode)
	d.Count = count * gpulayout.QuadIndices
	e.SetTransform(u, &graph.Identity)
	u.SetData(e.quads.addData(data))
	e.quads.indexed = max(e.quads.indexed, count)
	white := e.white()
	e.Bind(white.Key)
	pictures = pictures[:min(len(pictures), (*shading.Shader)(shader).Program().Extras())]
	for i := range pictures {
		if pictures[i].Exists() {
			u.SetExtra(i, e.frameOf(&pictures[i]))
			e.bindPicture(&pictures[i])
		} else {
			u.SetExtra(i, white)
			e.Bind(white.Key)
		}
	}
	e.BindExtras(shader, len(pictures), u)
}

// addData appends vectors, in the place of a whole number of quads, and returns the half record of the first.
func (q *quads) addData(data []mgl32.Vec4) int {
	first := len(q.records)
	q.records = append(q.records, make([]gpulayout.Record, 2*(len(data)/4+1))...)
	copy(unsafe.Slice((*mgl32.Vec4)(unsafe.Pointer(&q.records[first])), len(data)), data)
	return 2 * first
}
