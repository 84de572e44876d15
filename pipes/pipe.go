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
	// Pack writes all of a node's content. It is called when the node is near a view, and is new
	// to its render group, was invalidated, or moved or changed colour. Warren compares the result with the
	// last, and rebuilds no more than differs. Pack must not change the scene.
	Pack(node N, out *Output)
}

// Patcher is a Pipe with a faster way to follow some changes, which runs on all workers.
type Patcher[N scene.View] interface {
	// Patch is called before Pack, for a node that was packed before and is drawn in the same way, but
	// may have moved. It may use State, Scale, Faded and Edit, and is called for several nodes at once.
	// If it places every quad and vertex anew it reports true, and Pack is not called. If not, it may
	// still do work that Pack would otherwise do on one worker.
	Patch(node N, out *Output) bool
}

// patchOutput returns the output that goes with a worker's call.
func patchOutput(call *packing.Call) *Output {
	out, ok := call.Output.(*Output)
	if !ok {
		out = &Output{call: call, patching: true}
		call.Output = out
	}
	return out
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
		erased := &packing.Pipe{Serial: serial, Pack: func(call *packing.Call) {
			out.begin(call)
			pipe.Pack(call.Node.(N), out)
			out.end()
		}}
		if patcher, ok := pipe.(Patcher[N]); ok {
			erased.Patch = func(call *packing.Call) bool { return patcher.Patch(call.Node.(N), patchOutput(call)) }
		}
		return erased
	})
}
