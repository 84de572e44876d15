package batcher

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// Custom is a user's batcher: a shader, and attributes of type A that reach it with each quad or
// vertex. Neighbours drawn with one Custom share a draw. It may be used on any goroutine.
type Custom[A any] struct{ shader *shaders.Shader }

// NewCustom makes a batcher from a shader that declares struct Attributes. A is a struct with the
// same fields in the same order, each a float32 or an array of them.
func NewCustom[A any](shader *shaders.Shader) (*Custom[A], error) {
	if err := (*shading.Shader)(shader).Program().MatchAttributes(reflect.TypeFor[A]()); err != nil {
		return nil, err
	}
	return &Custom[A]{shader}, nil
}

// Quad is Packer.Quad, with attributes.
func (c *Custom[A]) Quad(p *Packer, paint Paint, r geom.Rect, color Color, attributes A) {
	p.draft().Custom()
	p.draft().Quad(packing.Paint(paint), gpulayout.QuadShape(p.draft().Setting().Transform, r), uint32(color), c.shader, bytesOf(&attributes, 1))
}

// Mesh is Packer.Mesh, with attributes for each vertex, which are interpolated between them.
func (c *Custom[A]) Mesh(p *Packer, paint Paint, mesh Mesh, color Color, attributes []A) {
	if len(attributes) != len(mesh.Positions) {
		panic(fmt.Sprintf("batcher: a mesh has %d positions and %d sets of attributes", len(mesh.Positions), len(attributes)))
	}
	values := bytesOf(unsafe.SliceData(attributes), len(attributes))
	p.draft().Custom()
	p.draft().Mesh(packing.Paint(paint), packing.Mesh(mesh), uint32(color), c.shader, values, int(unsafe.Sizeof(attributes[0])))
}

// bytesOf returns the memory of so many values, which NewCustom has found to hold only floats.
func bytesOf[A any](first *A, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
}
