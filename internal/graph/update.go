package graph

import (
	"math/bits"

	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/jobs"
)

// Update recomputes the branches at and under the small containers that are stale and due, and
// makes their children stale.
func (g *Group) Update(w *jobs.Worker) {
	if len(g.Branches) == 1 {
		return
	}
	due, moved := 0, 0
	for i, word := range g.small {
		word &= g.Due[i]
		g.turned[i] = word & (g.Stale[i] | g.Displaced[i])
		due, moved = due+bits.OnesCount64(word), moved+bits.OnesCount64(g.turned[i])
	}
	if moved > len(g.Pose)/16 {
		g.updateMany(w, due)
	} else if moved > 0 {
		g.updateFew()
	}
}

// updateFew follows each stale branch to its children.
func (g *Group) updateFew() {
	for slot := range g.turned.All() {
		g.staleBranches.Add(g.Pose[slot].Branch)
	}
	for i := range g.staleBranches {
		for g.staleBranches[i] != 0 {
			branch := uint32(i<<6 + bits.TrailingZeros64(g.staleBranches[i]))
			g.staleBranches.Remove(branch)
			restyle := g.recompute(branch)
			for child := range g.Links[g.joints[branch].slot].Children.Slots() {
				g.Repack(child, restyle)
				if g.small.Has(child) {
					g.staleBranches.Add(g.Pose[child].Branch)
				}
			}
		}
	}
}

// recompute updates a branch, and reports whether its blend mode changed.
func (g *Group) recompute(branch uint32) bool {
	b, at := &g.Branches[branch], g.joints[branch]
	was := b.Blend
	g.compose(at.slot, &g.Branches[at.parent], b)
	return b.Blend != was
}

// updateGrain is the number of words of branches or slots that are worth a job.
const updateGrain = 256

// updateMany has every branch and node ask whether its parent is stale, which is faster for each than
// following lists, and runs on all workers. It is given the number of small containers that are due.
func (g *Group) updateMany(w *jobs.Worker, due int) {
	// Parents come first, so one pass finds all that are stale.
	turned, stale := g.turned, g.staleBranches
	for branch, at := range g.joints {
		if turned.Has(at.slot) {
			stale.Add(uint32(branch))
		} else if stale.Has(at.parent) {
			stale.Add(uint32(branch))
			turned.Add(at.slot)
		}
	}
	w.For(len(stale), updateGrain, (*branchUpdater)(g))
	for branch := range g.deferred.All() {
		if g.recompute(branch) {
			g.reblended.Add(branch)
		}
	}
	for branch := range g.reblended.All() {
		g.repackChildren(g.joints[branch].slot, true)
	}
	if turned.CountShared(g.Due) == due { // no child need ask
		root := g.Stale[0] & 1
		for i, word := range g.Due {
			g.Stale[i] |= word &^ g.Units[i]
		}
		g.Stale[0] = g.Stale[0]&^1 | root
	} else {
		w.For(len(g.Stale), updateGrain, (*childMarker)(g))
	}
	clear(stale)
	clear(g.deferred)
	clear(g.reblended)
}

type branchUpdater Group

// Run recomputes the stale branches in a range of words. It defers those that depend on another range.
func (u *branchUpdater) Run(_ *jobs.Worker, first, end int) {
	g := (*Group)(u)
	var slots, branches [Lot]uint32
	var locals [Lot]Local
	for i := first; i < end; i++ {
		word := g.staleBranches[i]
		for rest := word; rest != 0 && first > 0; rest &= rest - 1 {
			branch := uint32(i<<6 + bits.TrailingZeros64(rest))
			if g.waits(g.joints[branch].parent, first) {
				g.deferred.Add(branch)
			}
		}
		count := bitset.Expand(&branches, 0, i, word&^g.deferred[i])
		for k, branch := range branches[:count] {
			slots[k] = g.joints[branch].slot
		}
		g.Locals(slots[:count], locals[:])
		for k, branch := range branches[:count] {
			pose := &g.Pose[slots[k]]
			if g.Branches[branch].hang(&g.Branches[pose.Parent], pose, &locals[k]) {
				g.reblended.Add(branch)
			}
		}
	}
}

// waits reports whether a branch is not brought up to date by the range that starts at a word.
func (g *Group) waits(branch uint32, first int) bool {
	if int(branch>>6) < first {
		return g.staleBranches.Has(branch)
	}
	return g.deferred.Has(branch)
}

type childMarker Group

// Run makes stale the children of stale branches, in a range of words.
func (m *childMarker) Run(_ *jobs.Worker, first, end int) {
	g := (*Group)(m)
	for i := first; i < end; i++ {
		stale := g.Stale[i]
		for word := g.Due[i] &^ g.Units[i] &^ stale; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			if g.staleBranches.Has(g.Pose[i<<6+bit].Parent) {
				stale |= 1 << bit
			}
		}
		g.Stale[i] = stale
	}
}
