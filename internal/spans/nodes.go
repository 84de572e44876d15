package spans

import (
	"iter"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/gpulayout"
)

// BlendsAlone reports whether an element's node may have to be drawn apart from its neighbours, as
// with an advanced blend mode, so that it needs runs of its own.
func (e *Element) BlendsAlone() bool { return e.Blend.Advanced() || e.Blend == blend.Inherit }

// Piece is a run of a stretch.
type Piece struct {
	Stretch
	Slot         uint32 // of the node that it starts with
	Key          gpulayout.Key
	First, Count int // indices
}

// Pieces yields the runs of a stretch. With an advanced blend mode, none holds more than one node.
func (l *Layout) Pieces(stretch Stretch) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for i := stretch.FirstSpan; i <= stretch.LastSpan; i++ {
			s := l.spans[i]
			for j := range s.Runs {
				from, to := s.Runs[j].Start, s.End()
				if j+1 < len(s.Runs) {
					to = s.Runs[j+1].Start
				}
				if from == to || i == stretch.FirstSpan && from.entry < stretch.From.entry || i == stretch.LastSpan && to.entry > stretch.To.entry {
					continue
				}
				if !yield(Piece{Stretch{i, i, from, to}, s.Runs[j].Slot, s.Runs[j].Key, s.Index(from), s.Index(to) - s.Index(from)}) {
					return
				}
			}
		}
	}
}
