package warren

import (
	"time"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/execute"
	"github.com/warren2d/warren/internal/frame"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// Stats describe one frame: a Render, and any drawing into textures since the Render before.
type Stats struct {
	Frame     uint64 // counts Renders, from 1
	DrawCalls int    // batches, and the draws of masks and filters
	Batches   int
	Quads     int // submitted; two triangles of a mesh count as one
	Passes    int

	// What the frame had to look at, which follows what changed and what is in view.
	Groups          int // render groups
	NodesVisited    int // each time that one was culled, transformed, packed, sorted or walked
	TexturesVisited int // each time that one was placed on the GPU, or checked to be there
	Jobs            int // pieces of work that were shared among the workers; 0 in a small frame

	// Bytes uploaded. Records are the sprites' and vertices' own data; indices are their order.
	RecordBytes, IndexBytes, TextureBytes, UniformBytes int

	// Wall-clock time in each stage, on the goroutine that renders.
	PrepareTime, RecordTime, UploadTime, ExecuteTime time.Duration
	// DriverTime is the time in the adaptor up to submit, for the last frame that it has finished.
	DriverTime time.Duration

	TemporaryTargets            int // the most that effects held at once
	Buffers, Textures, Programs int // alive on the GPU
	GPUBytes                    int // in the first two, leaving out mipmaps, stencils and extra samples
}

// UploadBytes returns all the bytes uploaded.
func (s Stats) UploadBytes() int {
	return s.RecordBytes + s.IndexBytes + s.TextureBytes + s.UniformBytes
}

// Stats returns the figures of the last Render.
func (r *Renderer) Stats() Stats { return r.stats }

// Break is the start of a batch that could not join the one drawn before it: its first node, and why.
type Break struct {
	Node   scene.Node
	Reason batcher.Reason
}

// ReportBreaks turns the listing of batch breaks on or off, from the next frame.
func (r *Renderer) ReportBreaks(on bool) {
	r.stages.Executor.Tally.OnBreak = nil
	if on {
		r.stages.Executor.Tally.OnBreak = r.noteBreak
	}
}

func (r *Renderer) noteBreak(n *graph.Node, reason batcher.Reason) {
	r.nextBreaks = append(r.nextBreaks, Break{n.Links().Self.(scene.Node), reason})
}

// Breaks lists the last frame's batches after the first, if ReportBreaks is on. The slice is valid
// until the next Render.
func (r *Renderer) Breaks() []Break { return r.breaks }

func (r *Renderer) endFrame() {
	cost, tally, counters := &r.stages.Cost, &r.stages.Executor.Tally, &r.device.Counters
	s := Stats{
		Frame: r.device.Frame, DrawCalls: counters.Draws, Batches: tally.Batches, Quads: tally.Quads, Passes: counters.Passes,
		Groups: cost.Groups, NodesVisited: cost.Nodes, TexturesVisited: r.stages.GPU.Atlas.Visited, Jobs: cost.Jobs,
		RecordBytes: counters.RecordBytes, IndexBytes: counters.IndexBytes, TextureBytes: counters.TextureBytes, UniformBytes: counters.UniformBytes,
		PrepareTime: cost.Prepare, RecordTime: cost.Record, UploadTime: cost.Upload, ExecuteTime: cost.Execute, DriverTime: r.device.DriverTime,
		TemporaryTargets: tally.TemporaryTargets,
	}
	s.Buffers, s.Textures, s.Programs, s.GPUBytes = r.device.Live()
	r.stats = s
	r.device.Frame++
	r.stages.GPU.Atlas.Visited = 0
	clear(r.breaks)
	r.breaks, r.nextBreaks = r.nextBreaks, r.breaks[:0]
	*cost, *tally, *counters = frame.Cost{}, execute.Tally{OnBreak: tally.OnBreak}, device.Counters{}
}
