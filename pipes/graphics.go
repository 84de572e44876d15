package pipes

import (
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/scene"
)

const (
	largeGraphics = 2048 // vertices from which a drawing takes a draw of its own
	graphicsChunk = 64   // fills and strokes in each part of such a draw
)

func init() { Register(func() Pipe[*scene.Graphics] { return new(graphicsPipe) }) }

type graphicsPipe struct{ shown []int }

// graphicsCopy says which fills and strokes a Drawing holds.
type graphicsCopy struct {
	context    *graphics.Context
	generation uint64
	parts      int
}

func (p *graphicsPipe) Pack(node *scene.Graphics, out *Output) {
	context := node.Context()
	parts := context.Parts()
	if box, ok := context.AsRect(); ok {
		out.Quad(batcher.Paint{}, box, batcher.Color(rgba.PackNRGBA(parts[0].Color)))
		return
	}
	vertices := 0
	for i := range parts {
		if vertices += len(parts[i].Positions); vertices >= largeGraphics {
			p.packLarge(context, parts, out)
			return
		}
	}
	packGraphics(&out.Packer, parts)
}

// packLarge sends nothing for a node that only moved, and only the last chunks of one that was added to.
func (p *graphicsPipe) packLarge(context *graphics.Context, parts []graphics.Part, out *Output) {
	d, drawn := out.Drawing(), State[graphicsCopy](out)
	if d.Fresh() {
		*drawn = graphicsCopy{}
	}
	old, now := *drawn, graphicsCopy{context, context.Generation(), len(parts)}
	if old == now {
		return
	}
	*drawn = now
	kept := 0
	if old.context == now.context && old.generation == now.generation {
		kept = old.parts / graphicsChunk
	}
	p.shown = p.shown[:0]
	for chunk := 0; chunk*graphicsChunk < max(old.parts, now.parts); chunk++ { // chunks past the end are emptied
		first, end := min(chunk*graphicsChunk, len(parts)), min((chunk+1)*graphicsChunk, len(parts))
		if chunk >= kept {
			d.Pack(chunk, func(packer *batcher.Packer) { packGraphics(packer, parts[first:end]) })
		}
		if first < end {
			p.shown = append(p.shown, chunk)
		}
	}
	d.Show(p.shown...)
}

func packGraphics(packer *batcher.Packer, parts []graphics.Part) {
	for i := range parts {
		part := &parts[i]
		mesh := batcher.Mesh{Positions: part.Positions, UVs: part.UVs, Indices: part.Indices}
		packer.Mesh(batcher.Paint{Texture: part.Texture, Repeat: part.Repeat}, mesh, batcher.Color(rgba.PackNRGBA(part.Color)))
	}
}
