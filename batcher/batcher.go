// Package batcher takes a node's quads and meshes, and splits a draw order into as few draws as it
// can. It knows no node and no GPU.
//
// A pipe writes through a Packer, and may draw with a shader and attributes of its own: see Custom.
// The renderer runs a Batcher for each render group, through pipes.BatcherPipe.
package batcher

import (
	"cmp"

	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spans"
)

// Batcher holds the batches of one render group or one large drawing, and reuses their memory.
// Separate ones work on separate goroutines. The zero value is empty.
type Batcher struct {
	Batches []Batch // valid until the next Break
}

// Break splits a draw order into batches, and fills set with those and the order's own instructions.
// A batch ends at an instruction, at a change of blend mode, topology or shader, and when its slots
// are full. It goes on across spans, so the result does not depend on how the order was cut up or edited.
//
// On an opaque target, where alpha does not matter, additive elements join normal ones.
func (b *Batcher) Break(order []*spans.Span, set *instructions.Set, slots int, opaque bool) {
	set.Reset()
	clear(b.Batches)
	k := breaker{batches: b.Batches[:0], set: set, slots: slots, opaque: opaque}
	for i, s := range order {
		if s.Uniform && (!s.Mixed || k.merging()) && k.takes(&s.Runs[0], s.Keys...) {
			k.extend(i, s, spans.Mark{}, s.End(), s.FullShader)
			continue
		}
		for j := range s.Runs {
			run, end := &s.Runs[j], s.End()
			if j+1 < len(s.Runs) {
				end = s.Runs[j+1].Start
			}
			if run.Instruction.Kind != instructions.None {
				k.interrupt(run.Instruction)
				continue
			}
			if !k.takes(run, run.Key) {
				k.start(i, s, run)
			}
			k.extend(i, s, run.Start, end, run.FullShader)
		}
	}
	b.Batches = k.batches
}

// breaker is the state of one Break.
type breaker struct {
	batches []Batch
	set     *instructions.Set
	slots   int
	opaque  bool
	open    *Batch
	reason  Reason // for the next batch, if none is open
}

func (k *breaker) merging() bool { return k.opaque && !k.set.InEffect() }

func (k *breaker) state(run *spans.Run) spans.State {
	if k.merging() {
		return run.Merged()
	}
	return run.State
}

// takes reports whether the open batch can go on with a run's state and some keys, and adds them.
func (k *breaker) takes(run *spans.Run, keys ...gpulayout.Key) bool {
	slots := k.slots
	if run.Shader != nil {
		slots = min(slots, shading.MaxUserSlots)
	}
	if k.open == nil {
		return false
	}
	has, wants := k.joined(run)
	if has != wants || !k.open.Textures.Add(slots, keys...) {
		return false
	}
	k.open.State = has
	return true
}

// joined returns the states of the open batch and of a run, with the generator that either has, as its
// program draws plain records too. But advanced blend modes measure those, which a generator prevents.
func (k *breaker) joined(run *spans.Run) (has, wants spans.State) {
	has, wants = k.open.State, k.state(run)
	if has.Generator != wants.Generator && !wants.Blend.Advanced() {
		has.Generator, wants.Generator = cmp.Or(has.Generator, wants.Generator), cmp.Or(wants.Generator, has.Generator)
	}
	return has, wants
}

// start opens a batch with a run of the i-th span.
func (k *breaker) start(i int, s *spans.Span, run *spans.Run) {
	state := k.state(run)
	if k.open != nil {
		k.reason = difference(k.joined(run))
	}
	k.set.Add(instructions.Instruction{Kind: instructions.Batch, Batch: uint32(len(k.batches))})
	k.batches = append(k.batches, Batch{
		State: state, FullShader: state.Shader != nil, Reason: k.reason, Slot: run.Slot,
		First: s.Index(run.Start), Stretch: spans.Stretch{FirstSpan: i, From: run.Start},
	})
	k.open = &k.batches[len(k.batches)-1]
	k.open.Textures.Add(1, run.Key)
}

// difference returns why a batch with one state could not take a run with another.
func difference(has, wants spans.State) Reason {
	switch {
	case has.Shader != wants.Shader:
		return BatcherChanged
	case has.Blend != wants.Blend:
		return BlendChanged
	case has.Generator != wants.Generator:
		return BatcherChanged
	case has.Topology != wants.Topology:
		return TopologyChanged
	}
	return TexturesFull
}

// extend has the open batch take in part of the i-th span.
func (k *breaker) extend(i int, s *spans.Span, from, to spans.Mark, fullShader bool) {
	batch := k.open
	batch.Count = s.Index(to) - batch.First
	batch.Quads += int(to.Cell - from.Cell)
	batch.FullShader = batch.FullShader || fullShader
	batch.Stretch.LastSpan, batch.Stretch.To = i, to
}

func (k *breaker) interrupt(in instructions.Instruction) {
	k.set.Add(in)
	k.open = nil
	switch in.Kind {
	case instructions.Group, instructions.Camera:
		k.reason = AfterGroup
	case instructions.Drawing:
		k.reason = AfterDrawing
	default:
		k.reason = EffectEdge
	}
}
