// Package pipes turns nodes' content into batches. It holds a pipe for each kind of content, and the
// BatcherPipe that they all feed.
//
// To add a kind of content, embed scene.Container in a type, call scene.InitView in its constructor
// and scene.Invalidate when it changes, and Register a Pipe for it. Warren's own meshes, graphics
// and text come in the same way. A node that is one textured rectangle embeds scene.Sprite instead,
// and needs no pipe.
package pipes

import (
	"reflect"

	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/scene"
)

// MaxMaskDepth is how many shape masks can be nested on one target. Upright rectangles do not count.
const MaxMaskDepth = effects.MaxMaskDepth

// Pipe draws one type of node.
type Pipe[N scene.View] interface {
	// Pack writes all of a node's content. It is called when the node is new to a render group, was
	// invalidated, or moved or changed colour within the group. Warren compares the result with the
	// last, and rebuilds no more than differs. Pack must not change the scene.
	Pack(node N, out *Output)
}

// Register names the pipe for nodes of type N, in place of any other. Each render group calls newPipe
// once, and uses the result on a worker goroutine, beside other groups' instances.
func Register[N scene.View](newPipe func() Pipe[N]) { register(newPipe, false) }

// RegisterSerial is Register for a pipe that changes what groups share, such as a glyph cache. Its
// instances run one at a time, in a fixed order, on the goroutine that renders.
func RegisterSerial[N scene.View](newPipe func() Pipe[N]) { register(newPipe, true) }

func register[N scene.View](newPipe func() Pipe[N], serial bool) {
	packing.Register(reflect.TypeFor[N](), func() *packing.Pipe {
		pipe, out := newPipe(), new(Output)
		return &packing.Pipe{Serial: serial, Pack: func(call *packing.Call) {
			out.begin(call)
			pipe.Pack(call.Node.(N), out)
			out.end()
		}}
	})
}
