package graph

import (
	"math/bits"

	"github.com/warren2d/warren/internal/jobs"
)

// updateGrain is the number of words of branches or slots that are worth a job.
const updateGrain = 256

// updateMany has every branch and node ask whether its parent is stale, which is faster for each than
// following lists, and runs on all workers.
func (g *Group) updateMany(w *jobs.Worker) {
	// Parents come first, so one pass finds all that are stale.
	for i := 1; i < len(g.Branches); i++ {
		if g.staleBranches.Has(g.Branches[i].parent) {
			g.staleBranches.Add(uint32(i))
		}
	}
	w.For(len(g.staleBranches), updateGrain, (*branchUpdater)(g))
	for branch := range g.deferred.All() {
		if g.recompute(branch) {
			g.reblended.Add(branch)
		}
	}
	for branch := range g.reblended.All() {
		g.repackChildren(g.Branches[branch].slot, true)
	}
	w.For(len(g.Stale), updateGrain, (*childMarker)(g))
	clear(g.staleBranches)
	clear(g.deferred)
	clear(g.reblended)
}

type branchUpdater Group

// Run recomputes the stale branches in a range of words. It defers those that depend on another range.
func (u *branchUpdater) Run(_ *jobs.Worker, first, end int) {
	g := (*Group)(u)
	for i := first; i < end; i++ {
		for word := g.staleBranches[i]; word != 0; word &= word - 1 {
			branch := uint32(i<<6 + bits.TrailingZeros64(word))
			parent := g.Branches[branch].parent
			if elsewhere := int(parent>>6) < first; elsewhere && g.staleBranches.Has(parent) || !elsewhere && g.deferred.Has(parent) {
				g.deferred.Add(branch)
			} else if g.recompute(branch) {
				g.reblended.Add(branch)
			}
		}
	}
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
