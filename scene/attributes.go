package scene

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

var errNoShader = errors.New("scene: a node needs its shader before it can have attributes")

// SetAttributes gives a node its own values for its shader's struct Attributes, which start as zero.
// Nodes that differ only in them still share a draw. A is a struct with the same fields in the same
// order, each a float32 or an array of them. A change packs the node again, and after the node's first
// call allocates nothing. The values last until the node gets a shader with other Attributes.
func SetAttributes[A any](node Node, values A) error {
	n := handle(node)
	own, err := attributesOf(n, reflect.TypeFor[A]())
	if err != nil {
		return err
	}
	memory := memoryOf(&values)
	if !bytes.Equal(own.Values, memory) {
		copy(own.Values, memory)
		own.Version++
		n.Invalidate()
	}
	return nil
}

// Attributes returns what SetAttributes set.
func Attributes[A any](node Node) (values A, err error) {
	own, err := attributesOf(handle(node), reflect.TypeFor[A]())
	if err == nil {
		copy(memoryOf(&values), own.Values)
	}
	return values, err
}

func memoryOf[A any](values *A) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(values)), unsafe.Sizeof(*values))
}

// attributesOf returns a node's attributes, once it has found that a Go type has their fields.
func attributesOf(n *graph.Node, t reflect.Type) (*graph.Attributes, error) {
	rare := n.Rare()
	if rare.Shader == nil {
		return nil, errNoShader
	}
	if rare.Attributes != nil && rare.Attributes.Checked == t {
		return rare.Attributes, nil
	}
	program := (*shading.Shader)(rare.Shader).Program()
	if err := program.MatchAttributes(t); err != nil {
		return nil, err
	}
	if rare.Attributes == nil {
		rare.Attributes = &graph.Attributes{Fields: program.Attributes(), Values: make([]byte, t.Size())}
	}
	rare.Attributes.Checked = t
	return rare.Attributes, nil
}

// fitAttributes forgets a node's attributes if its new shader has others. With no shader they wait.
func fitAttributes(rare *graph.Rare, shader *shaders.Shader) {
	own := rare.Attributes
	if own == nil || shader == nil {
		return
	}
	program := (*shading.Shader)(shader).Program()
	if !shadercode.SameFields(own.Fields, program.Attributes()) {
		*own = graph.Attributes{Fields: program.Attributes(), Values: make([]byte, 4*program.AttributeFloats()), Version: own.Version + 1}
	}
}
