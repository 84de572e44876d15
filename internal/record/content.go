package record

import (
	"fmt"
	"reflect"

	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
)

// contents are a group's nodes that pipes draw.
type contents struct {
	list  []*content
	free  []uint32
	pipes map[reflect.Type]*packing.Pipe
	call  packing.Call

	stale    []*content // those that this frame packs
	deferred []*content // those of them that wait for their serial pipes
	vetted   []*content // those whose Bounded is to change

	slots, withDrawing      bitset.Set
	watchViews, watchFrames bitset.Set
}

type content struct {
	packing.Content
	node    graph.Content
	slot    uint32
	shifts  uint32 // of its space's regions, when it was packed
	patched bool
	vouches bool // for its bounds: it has DrawnBounds, or is particles, which have a box of their own
	pipe    *packing.Pipe
	drawing *Drawing
}

// holds reports whether what was packed suits the way that the node's space is seen.
func (c *content) holds(seen *graph.Seen) bool {
	scale := seen.Scale * c.Setting.Transform.Stretch()
	return (c.Watches&packing.WatchScale == 0 || scale >= c.LowScale && scale <= c.HighScale) &&
		(c.Watches&packing.WatchFade == 0 || seen.Faded == c.Faded) &&
		(c.Watches&packing.WatchRegions == 0 || seen.Shifts == c.shifts)
}

func (cs *contents) empty() bool { return len(cs.list) == len(cs.free) }

func (cs *contents) grow(slots int) {
	for _, set := range [...]*bitset.Set{&cs.slots, &cs.withDrawing, &cs.watchViews, &cs.watchFrames} {
		set.Grow(slots)
	}
}

func (cs *contents) watch(slot uint32, what packing.Watch) {
	cs.watchViews.Put(slot, what&^packing.WatchFrames != 0)
	cs.watchFrames.Put(slot, what&packing.WatchFrames != 0)
}

func (cs *contents) pipeFor(node graph.Content) *packing.Pipe {
	kind := reflect.TypeOf(node)
	pipe := cs.pipes[kind]
	if pipe == nil {
		pipe = packing.NewPipe(kind)
		if pipe == nil {
			panic(fmt.Sprintf("pipes: no pipe is registered for %v", kind))
		}
		cs.pipes[kind] = pipe
	}
	return pipe
}

func (r *Recorder) contentAt(slot uint32) *content { return r.contents.list[r.items[slot].index] }

func (r *Recorder) makeContent(slot uint32) {
	cs, node := &r.contents, r.group.Node(slot).Content()
	if r.items[slot].kind == contentItem && r.contentAt(slot).node == node {
		return
	}
	r.vacate(slot)
	pipe := cs.pipeFor(node)
	if len(cs.free) == 0 {
		cs.free = append(cs.free, uint32(len(cs.list)))
		cs.list = append(cs.list, new(content))
	}
	index := cs.free[len(cs.free)-1]
	cs.free = cs.free[:len(cs.free)-1]
	c := cs.list[index]
	c.node, c.slot, c.pipe = node, slot, pipe
	n := r.group.Node(slot)
	c.vouches = n.HasDrawnBounds() || n.Rare().Particles != nil
	cs.slots.Add(slot)
	r.occupy(slot, item{index: index, kind: contentItem})
}

func (r *Recorder) dropContent(index uint32) {
	cs := &r.contents
	c := cs.list[index]
	r.store.Discard(&c.Part)
	c.Drawing = nil
	r.followDrawing(c)
	cs.slots.Remove(c.slot)
	cs.watch(c.slot, 0)
	*c = content{Content: packing.Content{Part: c.Part}} // the part keeps its memory
	cs.free = append(cs.free, index)
}

// forgetContent has a node packed as if it were new.
func (r *Recorder) forgetContent(slot uint32) {
	r.vacate(slot)
	r.group.Repack(slot, true)
}

// markWatchers marks the shown nodes whose pipes asked about something that has changed.
func (r *Recorder) markWatchers() {
	cs, g := &r.contents, r.group
	reviewed := g.Reviewed
	g.Reviewed = false
	if cs.empty() {
		return
	}
	if reviewed {
		for slot := range cs.watchViews.Shared(g.Shown) {
			g.Visited++
			if !g.Restyled.Has(slot) && !r.contentAt(slot).holds(&g.SpaceOf(slot).Seen) {
				g.Repack(slot, false)
			}
		}
	}
	for slot := range cs.watchFrames.Shared(g.Shown) {
		if !r.hides(g.Node(slot)) {
			g.Repack(slot, false)
		}
	}
}

// hides reports whether a node of the group is sure not to be drawn.
func (r *Recorder) hides(n *graph.Node) bool {
	for ; n != r.group.Root && !n.Has(graph.Layered); n = n.Parent() {
		if n.Has(graph.Unseen) {
			return true
		}
	}
	return false
}

// packContents calls the pipes of the nodes that are stale and shown, apart from those that are serial.
func (r *Recorder) packContents(w *jobs.Worker) {
	cs, g := &r.contents, r.group
	if cs.empty() {
		return
	}
	patchable := 0
	for slot := range g.Stale.Shared(cs.slots) {
		if !g.Shown.Has(slot) {
			continue
		}
		if slot != 0 && g.Special.Has(slot) && g.Pose[slot].Flags&graph.Unseen != 0 {
			g.Due.Remove(slot) // hidden, or a mask that a scissor stands for, so it waits
			continue
		}
		c := r.contentAt(slot)
		cs.stale = append(cs.stale, c)
		if c.pipe.Patch != nil && c.Packed {
			patchable++
		}
	}
	if patchable > 0 {
		w.For(len(cs.stale), grain(len(cs.stale), contentCost*patchable, w), (*patcher)(r))
	}
	for _, c := range cs.stale {
		switch {
		case c.patched:
			c.patched = false
			r.store.Upload(&c.Part, &c.Edits)
			r.vet(c)
		case c.pipe.Serial:
			cs.deferred = append(cs.deferred, c)
		default:
			r.packContent(w, c)
		}
	}
	cs.stale = cs.stale[:0]
	// Deforming slows the vertex stage for the whole group, so it must save a good share of the upload.
	r.store.MayDeform, r.store.Bent = r.store.Bent >= max(1024, len(r.store.Records)/8), 0
}

type patcher Recorder

// Run offers some of the stale nodes to their pipes' Patch. Ranges run in parallel.
func (p *patcher) Run(w *jobs.Worker, first, end int) {
	r, call := (*Recorder)(p), &p.stage.workers[w.Index].call
	defer forget(call)
	for _, c := range r.contents.stale[first:end] {
		if c.pipe.Patch == nil || !c.Packed {
			continue
		}
		r.prepare(call, c, c.Setting.Space)
		if call.Setting.Rounded && call.Setting.Transform != c.Setting.Transform {
			continue // its records hold its origin
		}
		if c.Setting.SameLook(&call.Setting) && !r.group.Restyled.Has(c.slot) && c.pipe.Patch(call) {
			c.patched, c.Setting.Transform = true, call.Setting.Transform
		}
	}
}

// packSerial calls the serial pipes, on the goroutine that renders.
func (r *Recorder) packSerial(w *jobs.Worker) {
	cs := &r.contents
	for _, c := range cs.deferred {
		r.packContent(w, c)
	}
	for _, c := range cs.vetted {
		n := r.group.Node(c.slot)
		n.SetBounded(!n.Has(graph.Bounded))
	}
	cs.deferred, cs.vetted = cs.deferred[:0], cs.vetted[:0]
	forget(&cs.call)
}

// prepare fills in a call for a node, given the record of its space's transform.
func (r *Recorder) prepare(call *packing.Call, c *content, space uint32) {
	g := r.group
	var resolved graph.Branch
	g.Resolve(c.slot, &resolved)
	seen, flags := &g.Spaces[resolved.Space].Seen, g.Pose[c.slot].Flags
	call.Node, call.Content, call.Store, call.Reshaped = c.node, &c.Content, &r.store, false
	call.Scale, call.Faded, call.Regions = seen.Scale, seen.Faded, seen.Regions
	call.Frame, call.NoCulling = r.stage.frame, r.stage.config.NoCulling
	setting := &call.Setting
	setting.Transform, setting.Space, setting.Color = resolved.World, space, rgba.WithAlpha(resolved.Tint, resolved.Alpha)
	setting.Blend, setting.Rounded, setting.Shader = resolved.Blend, flags&graph.Rounded != 0 || r.stage.config.RoundPixels, nil
	setting.Attributes, setting.AttributesVersion = nil, 0
	if flags&graph.HasShader != 0 {
		rare := g.Links[c.slot].Rare
		setting.Shader = rare.Shader
		if rare.Attributes != nil {
			setting.Attributes, setting.AttributesVersion = rare.Attributes.Values, rare.Attributes.Version
		}
	}
}

// forget keeps a call from keeping a scene alive.
func forget(call *packing.Call) {
	if call.Node != nil {
		*call = packing.Call{Output: call.Output}
	}
}

func (r *Recorder) packContent(w *jobs.Worker, c *content) {
	g, cs := r.group, &r.contents
	r.prepare(&cs.call, c, r.transformOf(g.Branches[g.Pose[c.slot].Parent].Space))
	cs.call.Worker = w
	c.pipe.Pack(&cs.call)
	if cs.call.Reshaped {
		g.TouchSlot(c.slot)
	}
	c.shifts = g.SpaceOf(c.slot).Seen.Shifts
	cs.watch(c.slot, c.Watches)
	r.followDrawing(c)
	r.vet(c)
}
