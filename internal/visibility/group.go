package visibility

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/record"
)

// Group is what a renderer keeps of a render group. The graph holds it, so it goes when the scene does.
type Group struct {
	Scene    *graph.Group
	Recorder *record.Recorder
	Cache    effects.Cache
	// Views are this frame's through cameras, if the root is a layer's member. A layer outside the
	// camera draws it by them.
	Views []View

	finder     *Finder
	search     uint64 // the last that found it
	cache      cacheUse
	blend      blend.Mode // that its views hand down; Inherit if they differ, when each draw gets its own
	alpha      float32    // the greatest that they hand down
	unfinished bool       // a frame has begun to record it, and may have ended in a panic
	sweep      sweep
}

// View is one way in which a camera shows a group.
type View struct {
	Inside graph.Context // its root
	Seen   passes.View
	Camera
}

// Camera is one of the frame's, and the transforms inside it and inside its world.
type Camera struct {
	Node          *graph.Node
	Matrix, World graph.Matrix
}

// Release gives the group's GPU memory back in the next frame.
func (g *Group) Release() {
	g.Recorder.Release()
	g.Cache.Release()
}
