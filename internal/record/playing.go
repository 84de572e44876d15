package record

import (
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/texture"
)

// playing is a group's sprites whose frames are a function of its clock. The GPU chooses the frame of
// those whose cycles fit one batch. The others are looked at in each frame that shows them.
type playing struct {
	bySlot    []played
	clocked   int
	unclocked bitset.Set
	spare     []uint32 // records for playbacks
}

type played struct {
	cycle  *packing.Cycle
	record uint32 // its playback's, if it is clocked
}

// follow brings a sprite's playback up to date. It returns the texture whose frame stands for the
// sprite, and whether the GPU chooses the one that is drawn.
func (r *Recorder) follow(slot, space uint32, unlit bool) (t *texture.Texture, clocked bool) {
	g, p := r.group, &r.playing
	playback := g.Playback(slot)
	if playback == nil || playback.Cycle == nil {
		r.stopPlaying(slot)
		return g.Links[slot].Texture, false
	}
	cycle := r.store.AcquireCycle(playback.Cycle)
	r.stopPlaying(slot)
	if missing := int(slot) + 1 - len(p.bySlot); missing > 0 {
		p.bySlot = append(p.bySlot, make([]played, missing)...)
		p.unclocked.Grow(len(p.bySlot))
	}
	p.bySlot[slot].cycle = cycle
	if !cycle.Clocked || unlit { // a cycle's frames are lit
		p.unclocked.Add(slot)
		return playback.Cycle.Steps[playback.Step(g.Clock.Now())], false
	}
	record := gpulayout.Playback{
		Phase: playback.Phase, RateLow: uint32(playback.Rate), RateHigh: uint32(playback.Rate >> 32),
		First: r.store.Frames[cycle.Frames[0]].Ref.Index(), Steps: uint32(len(cycle.Frames)), Transform: space,
	}
	if playback.Cycle.Ends != nil {
		record.Uneven = 1
	}
	at := r.takePlaybackRecord()
	r.store.Records[at] = record.Record()
	r.store.Touch(at, 1)
	p.bySlot[slot].record = at
	p.clocked++
	return playback.Cycle.Steps[0], true
}

// takePlaybackRecord takes them from the store in runs, so that they do not lie between the quads,
// where they would be uploaded whenever those move.
func (r *Recorder) takePlaybackRecord() uint32 {
	const run = 32
	p := &r.playing
	if len(p.spare) == 0 {
		first := r.store.Allocate(run)
		for i := uint32(run); i > 0; i-- {
			p.spare = append(p.spare, first+i-1)
		}
	}
	at := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	return at
}

func (r *Recorder) stopPlaying(slot uint32) {
	p := &r.playing
	if int(slot) >= len(p.bySlot) || p.bySlot[slot].cycle == nil {
		return
	}
	if at := p.bySlot[slot].record; at != 0 {
		p.spare = append(p.spare, at)
		p.clocked--
	}
	r.store.ReleaseCycle(p.bySlot[slot].cycle)
	p.bySlot[slot] = played{}
	p.unclocked.Remove(slot)
}

// markUnclocked marks the sprites that the GPU does not step, if they are to show another frame or
// could now be clocked.
func (r *Recorder) markUnclocked() {
	g := r.group
	for slot := range r.playing.unclocked.Shared(g.Shown) {
		g.Visited++
		playback := g.Playback(slot)
		if playback == nil || playback.Cycle == nil {
			continue // it has been restyled
		}
		if r.playing.bySlot[slot].cycle.Clocked || playback.Cycle.Steps[playback.Step(g.Clock.Now())] != r.store.Frames[r.items[slot].frame].Texture() {
			g.Repack(slot, true)
		}
	}
}

// restyleClocked marks the sprites whose cycles no longer fit one batch.
func (r *Recorder) restyleClocked() {
	for slot, p := range r.playing.bySlot {
		if p.record != 0 && !p.cycle.Clocked {
			r.group.Repack(uint32(slot), true)
		}
	}
}
