package record

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/gpulayout"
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
	r.group.Visited += nodes
	w.For(len(r.dirty), grain(len(r.dirty), nodes/2, w), (*blockWalker)(r))
	clear(r.dirty)
	r.dirty = r.dirty[:0]
	for _, block := range blocks {
		b := block.Built.(*built)
		for i, list := range b.lists {
			r.Pipe.Order.Append(b.spans[i])
			list.TakeDirty()
			r.buildBlocks(w, list.Blocks())
		}
		r.Pipe.Order.Append(b.spans[len(b.lists)])
	}
}

type blockWalker Recorder

// Run walks some of the dirty blocks. Ranges run in parallel, and write only their own blocks.
func (bw *blockWalker) Run(worker *jobs.Worker, first, end int) {
	r := (*Recorder)(bw)
	w := &r.stage.workers[worker.Index].walker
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
	last    style // of the span's last element, or 0

	prefetched uint64 // keeps the compiler from dropping those reads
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
		w.content(0)
	case block.List.IsLayer():
		w.members(block.Nodes, block.List.Sortable)
	default:
		if block.List.Sortable && w.r.dense {
			w.prefetch(block.Slots())
		}
		w.children(block.Slots(), block.List.Sortable)
	}
}

func (w *walker) nextSpan(quads int) {
	b := w.built
	if len(b.spans) == len(b.lists) {
		b.spans = append(b.spans, new(spans.Span))
	}
	w.span = b.spans[len(b.lists)]
	w.span.Reset(quads)
	w.last = 0
}

// style is all that tells the elements of two sprites apart, in a form that is quick to compare.
type style uint64

func styleOf(key gpulayout.Key, mode blend.Mode, fullShader uint8) style {
	return style(key)<<16 | style(mode)<<8 | style(fullShader)
}

// element returns an empty element of the style.
func (s style) element(slot uint32) spans.Element {
	return spans.Element{State: spans.State{Blend: blend.Mode(s >> 8)}, Key: gpulayout.Key(s >> 16), FullShader: uint8(s) != 0, Slot: slot}
}

// children adds siblings that are shown. Those of a list that is sorted are walked again and again
// with no change of their own, so they keep excerpts.
func (w *walker) children(slots []uint32, sorted bool) {
	r, g := w.r, w.r.group
	items, frames := r.items, r.store.Frames
	for _, slot := range slots {
		if !g.Shown.Has(slot) {
			continue
		}
		if g.Special.Has(slot) {
			w.special(slot, sorted)
		} else if it := &items[slot]; it.kind == spriteItem && w.last != 0 && styleOf(frames[it.frame].Key, it.blend, it.flags&fullShaderItem) == w.last {
			w.span.AddQuad(it.index)
		} else {
			w.item(slot)
		}
	}
}

func (w *walker) special(slot uint32, sorted bool) {
	g := w.r.group
	switch pose := &g.Pose[slot]; {
	case pose.Flags&(graph.Unseen|graph.Layered) != 0:
	case g.StandIns.Contains(slot):
		if root := g.Node(slot); !root.Has(graph.Unseen | graph.Layered) {
			w.nested(root.Rooted())
		}
	case sorted && pose.Branch != 0:
		w.unit(slot, &w.r.excerpts[pose.Branch])
	default:
		w.node(slot)
	}
}

func (w *walker) interrupt(kind instructions.Kind, n *graph.Node) {
	w.span.Interrupt(instructions.Instruction{Kind: kind, Node: n})
	w.last = 0
}

// nested adds a group, or the proxy that stands for it here.
func (w *walker) nested(nested *graph.Group) {
	if slot, ok := nested.ProxyIn(w.r.group); ok {
		w.item(slot)
	} else {
		w.interrupt(instructions.Group, nested.Root)
	}
}

// node adds a node of this group, with its effects.
func (w *walker) node(slot uint32) {
	g := w.r.group
	push, pop := instructions.PushClip, instructions.PopClip
	switch flags := g.Pose[slot].Flags; {
	case flags&graph.HasEffects == 0 || g.Node(slot).OnlyUnlitSprite():
		w.content(slot)
		return
	case flags&graph.Offscreen != 0:
		push, pop = instructions.PushEffect, instructions.PopEffect
	}
	w.interrupt(push, g.Node(slot))
	w.content(slot)
	w.interrupt(pop, g.Node(slot))
}

// content adds what a node of this group draws, then its children.
func (w *walker) content(slot uint32) {
	g := w.r.group
	list := g.Links[slot].Children
	switch g.Pose[slot].Kind {
	case graph.Camera:
		w.interrupt(instructions.Camera, g.Node(slot))
	case graph.Layer:
		list = g.Links[slot].Rare.Members
	default:
		w.item(slot)
	}
	switch {
	case list == nil:
	case list.Large():
		w.built.lists = append(w.built.lists, list)
		w.nextSpan(0)
	default:
		for _, block := range list.Blocks() {
			w.children(block.Slots(), false)
		}
	}
}

func (w *walker) item(slot uint32) {
	r, e := w.r, &w.element
	switch it := &r.items[slot]; it.kind {
	case spriteItem:
		e.State, e.Key, e.FullShader = spans.State{Blend: it.blend}, r.store.Frames[it.frame].Key, it.flags&fullShaderItem != 0
		e.Slot, e.First, e.Quads, e.Indices = slot, it.index, 1, nil
		r.Pipe.AddToBatch(w.span, e)
		w.noteLast(e)
	case contentItem:
		c := r.contents.list[it.index]
		e.Slot = slot
		for e := range r.store.Elements(&c.Part, e) {
			r.Pipe.AddToBatch(w.span, e)
			w.noteLast(e)
		}
		if c.drawing != nil {
			w.interrupt(instructions.Drawing, r.group.Node(slot))
		}
	}
}

func (w *walker) noteLast(e *spans.Element) {
	if e.Key != 0 { // or it was left out
		w.last = styleOfElement(e)
	}
}

// styleOfElement returns 0 for one that is like no sprite's.
func styleOfElement(e *spans.Element) style {
	switch {
	case e.State != spans.State{Blend: e.Blend} || e.BlendsAlone():
		return 0
	case e.FullShader:
		return styleOf(e.Key, e.Blend, fullShaderItem)
	}
	return styleOf(e.Key, e.Blend, 0)
}
