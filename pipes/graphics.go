package pipes

import (
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/vector"
	"github.com/warren2d/warren/scene"
)

const (
	largeGraphics = 2048 // vertices from which a drawing takes a draw of its own
	graphicsChunk = 64   // fills and strokes in each part of such a draw
)

func init() { Register(func() Pipe[*scene.Graphics] { return graphicsPipe{} }) }

type graphicsPipe struct{}

// graphicsCopy says which fills and strokes a Drawing holds.
type graphicsCopy struct {
	source     *vector.Drawing
	quality    vector.Quality
	generation uint64
	parts      int
}

// largeGraphicsState is what the pipe keeps for a node that has a Drawing.
type largeGraphicsState struct {
	drawn graphicsCopy
	shown []int
}

// Pack asks about the node's scale and fade only if the triangles depend on them, as a node that
// asks is packed again when they change.
func (graphicsPipe) Pack(node *scene.Graphics, out *Output) {
	source := (*vector.Drawing)(node.Context())
	box, color, isRect := source.AsRect()
	if isRect {
		out.Quad(batcher.Paint{}, box, batcher.Color(rgba.PackNRGBA(color)))
		return
	}
	triangles, quality := tessellate(source, out)
	parts, vertices := triangles.Parts, 0
	for i := range parts {
		vertices += len(parts[i].Positions)
		if vertices >= largeGraphics {
			packLargeGraphics(out, graphicsCopy{source, quality, triangles.Generation, len(parts)}, parts)
			return
		}
	}
	packGraphics(&out.Packer, parts)
}

// Patch tessellates a drawing on any worker, and leaves the packing to Pack.
func (graphicsPipe) Patch(node *scene.Graphics, out *Output) bool {
	source := (*vector.Drawing)(node.Context())
	if _, _, isRect := source.AsRect(); !isRect {
		tessellate(source, out)
	}
	return false
}

func tessellate(source *vector.Drawing, out *Output) (triangles vector.Triangles, quality vector.Quality) {
	if source.Curved() {
		level, least, most := source.Level(out.Scale())
		out.HoldScale(least, most)
		quality.Level = level
	}
	triangles = source.Triangles(quality)
	if triangles.Overlaps && out.Faded() {
		quality.Exact = true
		triangles = source.Triangles(quality)
	}
	return triangles, quality
}

// packLargeGraphics sends nothing for a node that only moved, and only the last chunks of one that
// was added to.
func packLargeGraphics(out *Output, now graphicsCopy, parts []vector.Part) {
	d, state := out.Drawing(), State[largeGraphicsState](out)
	old := state.drawn
	if d.Fresh() {
		old = graphicsCopy{}
	}
	if old == now {
		return
	}
	kept := 0
	if old.source == now.source && old.quality == now.quality && old.generation == now.generation {
		kept = old.parts / graphicsChunk
	}
	state.drawn, state.shown = now, state.shown[:0]
	for chunk := 0; chunk*graphicsChunk < max(old.parts, now.parts); chunk++ { // chunks past the end are emptied
		first, end := min(chunk*graphicsChunk, len(parts)), min((chunk+1)*graphicsChunk, len(parts))
		if chunk >= kept {
			d.Pack(chunk, func(packer *batcher.Packer) { packGraphics(packer, parts[first:end]) })
		}
		if first < end {
			state.shown = append(state.shown, chunk)
		}
	}
	d.Show(state.shown...)
}

func packGraphics(packer *batcher.Packer, parts []vector.Part) {
	for i := range parts {
		part := &parts[i]
		mesh := batcher.Mesh{Positions: part.Positions, UVs: part.UVs, Indices: part.Indices}
		packer.Mesh(batcher.Paint{Texture: part.Texture, Repeat: part.Repeat}, mesh, batcher.Color(rgba.PackNRGBA(part.Color)))
	}
}
