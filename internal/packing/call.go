package packing

import (
	"reflect"
	"sync"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/spans"
)

// Call is one call of a pipe's Pack: what the renderer tells the pipe, and what it hears back.
type Call struct {
	Node      graph.Content
	Content   *Content // what the last call left, and this one changes
	Store     *Store
	Setting   Setting
	Scale     float32        // target pixels for each unit of the space that Setting's transform leads to
	Regions   []graph.Region // of that space, in view
	NoCulling bool
	Faded     bool // some view of that space is translucent
	Frame     uint64
	Worker    *jobs.Worker

	Output any // what package pipes keeps here for calls of Patch

	Reshaped bool // the span that draws the node must be built again
}

// Content is what a renderer keeps of a node that a pipe draws.
type Content struct {
	Part      Part
	Setting   Setting // that Part was packed with
	Packed    bool
	Edits     Edits // of Part, by the call in hand
	Drawing   *Drawing
	Generated *Generated // how Part, or the first of Drawing's, was last generated
	State     any        // a pointer, of the type that the pipe chose

	Watches             Watch
	LowScale, HighScale float32 // between which the content holds
	Faded               bool    // what the last call was told
}

// Watch is a set of the things, besides a change to a node, for which its pipe is called again.
type Watch uint8

// The things.
const (
	WatchScale Watch = 1 << iota
	WatchFade
	WatchRegions
	WatchFrames
)

// Drawing is the working side of pipes.Drawing.
type Drawing struct {
	Store   Store
	Setting Setting
	Parts   []*DrawingPart
	Shown   []int
	Stale   bool // the list of spans must be made again
}

// DrawingPart is a part that is a span of its own.
type DrawingPart struct {
	Part  Part
	Edits Edits
	Span  spans.Span
	Stale bool
}

// Pipe is an instance of a pipes.Pipe, with its node type erased.
type Pipe struct {
	Pack   func(*Call)
	Patch  func(*Call) bool // nil if the pipe has none
	Serial bool             // it must run on the goroutine that renders
}

var (
	registryLock sync.Mutex
	registry     = map[reflect.Type]func() *Pipe{}
)

// Register names the maker of pipes for a type of node.
func Register(node reflect.Type, newPipe func() *Pipe) {
	registryLock.Lock()
	defer registryLock.Unlock()
	registry[node] = newPipe
}

// NewPipe returns an instance of the pipe for a type of node, or nil if there is none.
func NewPipe(node reflect.Type) *Pipe {
	registryLock.Lock()
	newPipe := registry[node]
	registryLock.Unlock()
	if newPipe == nil {
		return nil
	}
	return newPipe()
}
