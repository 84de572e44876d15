package passes

import (
	"image"

	"github.com/warren2d/warren/internal/framegraph"
)

// sharedTargets let many small effects share their passes, which cost far more than draws. Each node
// gets the same place on every one of them: its input is drawn on the first, and each step of its
// filters on the next. Their passes all come before the target's, which so stays open throughout.
type sharedTargets struct {
	firstPass int         // counted from 1; 0 while there are none
	next      image.Point // the next free place
	rowEnd    int
}

const (
	sharedWidth, sharedHeight = 1024, 512
	maxSharedPicture          = 256 // larger ones cost their pixels more than their passes
	sharedCount               = 12  // those that nothing reads are dropped by the frame graph
)

// SharedPicture returns a picture on the first shared target, if that can hold it and give the same pixels.
func (e *Encoder) SharedPicture(pixels image.Rectangle, resolution float32, antialias bool) (Picture, bool) {
	p, s, size := Picture{Pixels: pixels, Resolution: resolution, bottomUp: true}, &e.shared, pixels.Size()
	if !e.Surface.IsTarget || resolution != e.Surface.Resolution || antialias != e.Surface.Antialias ||
		max(size.X, size.Y) > maxSharedPicture || e.gpu.Device.Info.MaxTextureSize < sharedWidth {
		return p, false
	}
	if s.next.X+size.X > sharedWidth {
		s.next = image.Pt(0, s.rowEnd)
	}
	if s.firstPass == 0 || s.next.Y+size.Y > sharedHeight {
		*s = sharedTargets{firstPass: len(e.passes) + 1}
		for i := range sharedCount {
			// A step replaces all of its picture, so only the inputs' target is cleared.
			target := e.graph.Create("shared by effects", framegraph.Desc{Size: image.Pt(sharedWidth, sharedHeight), Antialias: antialias && i == 0})
			e.addPass("shared by effects", target).Clear = i == 0
		}
	}
	p.at, p.sharedPass, p.resource = s.next, s.firstPass, e.passes[s.firstPass-1].target
	s.next.X += size.X
	s.rowEnd = max(s.rowEnd, s.next.Y+size.Y)
	return p, true
}

// NextSharedPicture returns a shared picture's place on the target after its own, if there is one.
func (e *Encoder) NextSharedPicture(p Picture) (Picture, bool) {
	if !p.Shared() || p.sharedPass+1 >= e.shared.firstPass+sharedCount {
		return p, false
	}
	p.resource = e.passes[p.sharedPass].target
	p.sharedPass++
	return p, true
}
