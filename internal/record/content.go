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
	slots bitset.Set
	pipes map[reflect.Type]*packing.Pipe
	call  packing.Call

	deferred []*content // those that wait for their serial pipes

	watchScale, watchRegions, watchFrames bitset.Set
}

type content struct {
	packing.Content
	node    graph.Content
	slot    uint32
	pipe    *packing.Pipe
	drawing *Drawing
}

// holds reports whether what was packed suits a view of the node's space.
func (c *content) holds(scale float32, faded bool) bool {
	scale *= c.Setting.Transform.Stretch()
	return (c.Watches&packing.WatchScale == 0 || scale >= c.LowScale && scale <= c.HighScale) &&
		(c.Watches&packing.WatchFade == 0 || faded == c.Faded)
}

func (cs *contents) empty() bool { return len(cs.list) == len(cs.free) }

func (cs *contents) grow(slots int) {
	for _, set := range [...]*bitset.Set{&cs.slots, &cs.watchScale, &cs.watchRegions, &cs.watchFrames} {
		set.Grow(slots)
	}
}

func (cs *contents) watch(slot uint32, what packing.Watch) {
	cs.watchScale.Put(slot, what&(packing.WatchScale|packing.WatchFade) != 0)
	cs.watchRegions.Put(slot, what&packing.WatchRegions != 0)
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

func (r *Recorder) makeContent(slot uint32) {
	cs, node := &r.contents, r.group.Node(slot).Content()
	if it := r.items[slot]; it.kind == contentItem && cs.list[it.index].node == node {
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

// markWatchers marks the nodes whose pipes asked about something that has changed.
func (r *Recorder) markWatchers() {
	cs, g := &r.contents, r.group
	if cs.empty() {
		return
	}
	if r.View.Shifted {
		r.mark(cs.watchRegions)
	}
	if r.View.Rescaled {
		for slot := range cs.watchScale.All() {
			if !cs.list[r.items[slot].index].holds(r.View.Scale, r.View.Faded) {
				g.Move(slot)
			}
		}
	}
	for slot := range cs.watchFrames.All() {
		if n := g.Node(slot); n != nil && !r.hides(n) {
			g.Move(slot)
		}
	}
}

func (r *Recorder) mark(slots bitset.Set) {
	for slot := range slots.All() {
		r.group.Move(slot)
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

// packContents calls the pipes of the nodes that moved, apart from those that are serial.
func (r *Recorder) packContents(w *jobs.Worker) {
	cs := &r.contents
	if cs.empty() {
		return
	}
	for slot := range r.group.Moved.Shared(cs.slots) {
		c := cs.list[r.items[slot].index]
		if c.pipe.Serial {
			cs.deferred = append(cs.deferred, c)
		} else {
			r.packContent(w, c)
		}
	}
}

// packSerial calls the serial pipes, on the goroutine that renders.
func (r *Recorder) packSerial(w *jobs.Worker) {
	for _, c := range r.contents.deferred {
		r.packContent(w, c)
	}
	r.contents.deferred = r.contents.deferred[:0]
}

func (r *Recorder) packContent(w *jobs.Worker, c *content) {
	g, call := r.group, &r.contents.call
	var resolved graph.Branch
	g.Resolve(c.slot, &resolved)
	*call = packing.Call{
		Node: c.node, Content: &c.Content, Store: &r.store, Scale: r.View.Scale, Faded: r.View.Faded, Frame: r.stage.frame,
		Regions: r.View.Regions, NoCulling: r.stage.config.NoCulling, Worker: w,
		Setting: packing.Setting{
			Transform: resolved.World, Color: rgba.WithAlpha(resolved.Tint, resolved.Alpha), Blend: resolved.Blend,
			Rounded: g.Pose[c.slot].Flags&graph.Rounded != 0,
		},
	}
	if rare := g.Links[c.slot].Rare; rare != nil {
		call.Setting.Shader = rare.Shader
	}
	c.pipe.Pack(call)
	if call.Reshaped {
		g.TouchSlot(c.slot)
	}
	r.contents.watch(c.slot, c.Watches)
	r.followDrawing(c)
	call.Node = nil
}
