package record

import (
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/spans"
)

// built is what a block of siblings draws: spans, and between them the lists of those descendants
// that are large enough to have spans of their own.
type built struct {
	recorder   *Recorder
	generation uint64
	spans      []*spans.Span // at least one more than lists
	lists      []*graph.List
	groups     []groupedMember
}

// buildBlocks walks the blocks that changed, and appends the spans of all of them.
func (r *Recorder) buildBlocks(w *jobs.Worker, blocks []*graph.Block) {
	nodes := 0
	for _, block := range blocks {
		b, ok := block.Built.(*built)
		if block.Dirty || !ok || b.recorder != r || b.generation != r.generation {
			r.dirty = append(r.dirty, block)
			nodes += len(block.Nodes)
		}
	}
	r.visited += nodes
	w.For(len(r.dirty), grain(len(r.dirty), nodes/2, w), (*blockWalker)(r))
	clear(r.dirty)
	r.dirty = r.dirty[:0]
	for _, block := range blocks {
		b := block.Built.(*built)
		for i, list := range b.lists {
			r.Pipe.Order.Append(b.spans[i])
			r.buildBlocks(w, list.Blocks())
		}
		r.Pipe.Order.Append(b.spans[len(b.lists)])
	}
}

type blockWalker Recorder

// Run walks some of the dirty blocks. Ranges run in parallel, and write only their own blocks.
func (bw *blockWalker) Run(worker *jobs.Worker, first, end int) {
	r := (*Recorder)(bw)
	w := &r.stage.walkers[worker.Index]
	w.r = r
	defer func() { *w = walker{} }()
	for _, block := range r.dirty[first:end] {
		w.walk(block)
	}
}

// walker is the scene walk over one block.
type walker struct {
	r       *Recorder
	built   *built
	span    *spans.Span
	element spans.Element
	warmed  uint32
	_       [64]byte // keeps workers off each other's cache lines
}

func (w *walker) walk(block *graph.Block) {
	b, ok := block.Built.(*built)
	if !ok || b.recorder != w.r {
		b = &built{recorder: w.r}
		block.Built = b
	}
	clear(b.lists)
	b.generation, b.lists = w.r.generation, b.lists[:0]
	block.Dirty, w.built = false, b
	w.nextSpan(cap(block.Nodes))
	switch {
	case block == &w.r.group.Top:
		w.content(w.r.group.Root)
	case block.List.IsLayer():
		w.members(block.Nodes)
	default:
		w.children(block.Nodes)
	}
}

func (w *walker) nextSpan(quads int) {
	b := w.built
	if len(b.spans) == len(b.lists) {
		b.spans = append(b.spans, new(spans.Span))
	}
	w.span = b.spans[len(b.lists)]
	w.span.Reset(quads)
}

func (w *walker) children(nodes []*graph.Node) {
	store, special := &w.r.group.Store, w.r.group.Special
	warmed, items := uint32(0), w.r.items
	for _, n := range nodes {
		if n.Store == store {
			warmed |= items[n.Slot].index
		}
	}
	w.warmed = warmed
	for _, n := range nodes {
		if n.Store == store && !special.Has(n.Slot) && w.r.sprites.Has(n.Slot) {
			w.item(n.Slot)
		} else if !n.Has(graph.Unseen | graph.Layered) {
			w.node(n)
		}
	}
}

func (w *walker) interrupt(kind instructions.Kind, n *graph.Node) {
	w.span.Interrupt(instructions.Instruction{Kind: kind, Node: n})
}

// node adds a node that is drawn here, with its effects.
func (w *walker) node(n *graph.Node) {
	nested := n.Rooted()
	switch {
	case nested != nil && nested.Cache != nil && nested.Cache.Proxy.Store == &w.r.group.Store:
		w.item(nested.Cache.Proxy.Slot)
	case nested != nil:
		w.interrupt(instructions.Group, n)
	case n.Has(graph.Offscreen):
		w.interrupt(instructions.PushEffect, n)
		w.content(n)
		w.interrupt(instructions.PopEffect, n)
	case n.Has(graph.HasEffects):
		w.interrupt(instructions.PushClip, n)
		w.content(n)
		w.interrupt(instructions.PopClip, n)
	default:
		w.content(n)
	}
}

// content adds what a node of this group draws, then its children.
func (w *walker) content(n *graph.Node) {
	list := n.Links().Children
	switch n.Pose().Kind {
	case graph.Camera:
		w.interrupt(instructions.Camera, n)
	case graph.Layer:
		list = n.Rare().Members
	default:
		w.item(n.Slot)
	}
	switch {
	case list == nil:
	case list.Spanning():
		w.built.lists = append(w.built.lists, list)
		w.nextSpan(0)
	default:
		for _, block := range list.Blocks() {
			w.children(block.Nodes)
		}
	}
}

func (w *walker) item(slot uint32) {
	r, e := w.r, &w.element
	switch it := &r.items[slot]; {
	case it.culled:
	case it.kind == spriteItem:
		e.State, e.Key, e.FullShader = spans.State{Blend: it.blend}, r.store.Frames[it.frame].Key, it.flags&fullShaderItem != 0
		e.Slot, e.First, e.Quads, e.Indices = slot, it.index, 1, nil
		r.Pipe.AddToBatch(w.span, e)
	case it.kind == contentItem:
		c := r.contents.list[it.index]
		e.Slot = slot
		for e := range r.store.Elements(&c.Part, e) {
			r.Pipe.AddToBatch(w.span, e)
		}
		if c.drawing != nil {
			w.interrupt(instructions.Drawing, r.group.Node(slot))
		}
	}
}
