package label

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/typeset"
)

// In pixels on screen.
const (
	// Glyphs are rasterised no larger than these, and are magnified from there.
	maxEm     = 1024
	maxEffect = 256 // stroke width or blur
	// Of text with a larger em or a longer side, only the glyphs in view are rasterised. Zooming in
	// on a page would otherwise take megabytes for each of its characters.
	clipEm   = 96
	clipSide = 2048
	// coarseEm is the em above which a zoom goes in longer steps.
	coarseEm = 32
)

// painter is how a label is drawn: its pictures, and what they were chosen for.
type painter struct {
	// Found with the layout.
	rasterised  bool // it needs pictures from the atlas
	decorated   bool // it has a stroke or a shadow
	translucent bool // a colour would show how those overlap

	placed   bool // quads and tiles suit the layout and the anchor
	animated bool // there are effects
	restyled bool // they have changed since the last Pack
	zoom     zoom
	plan     plan
	layers   [glyphs.Layers]layer
	quads    []quad
	tiles    []glyphs.Tile
	corner   mgl32.Vec2 // of the box, in whole pixels
	lease    *glyphs.Lease

	// For a clipped plan: what the pictures were chosen to cover, and what is in view now.
	view, nextView []geom.Rect
}

// zoom is how to rasterise a label while it is seen at a scale from low to high.
type zoom struct {
	scale, low, high float32
	clipped          bool
	gradual          bool // the scale crept here from the last range
}

// plan is what the choice of pictures depends on, besides the layout.
type plan struct {
	scale   float32 // pixels per local unit; 0 if nothing is rasterised
	clipped bool    // only glyphs that reach into view are placed
	flat    bool    // glyphs are flattened into tiles
	visible int32   // the characters in those tiles
}

// layer is the quads from first to end, which are in the order of their characters. Those before
// shown are visible.
type layer struct{ first, shown, end int32 }

// quad is one picture of a glyph, in the label's local units.
type quad struct {
	char  int32
	color uint32
	fill  bool // a character's own colour replaces color
	icon  bool // area is that of the texture before trimming, which a reload may change
	area  geom.Rect
	paint batcher.Paint
}

// survey notes what the new layout needs.
func (l *Label) survey() {
	p, s := &l.painter, &l.style
	p.decorated, p.translucent = s.shadow.color != 0, s.shadow.color != 0 && s.shadow.color < opaque
	note := func(look *typeset.Look) {
		if look.StrokeWidth > 0 {
			p.decorated = true
			p.translucent = p.translucent || min(look.StrokeColor, look.Fill) < opaque
		}
	}
	note(&s.Look)
	for i := range l.spans {
		note(&l.spans[i].Look)
	}
	_, hasSprites := s.Face.(Sprites)
	p.rasterised = s.Face != nil && (p.decorated || !hasSprites)
	p.placed, p.zoom = false, zoom{}
}

// Pack writes the label's quads. A step of a typewriter only shows more of those that are there.
func (l *Label) Pack(out *pipes.Output) {
	l.Layout()
	p := &l.painter
	want := l.planFor(out)
	stale := !p.placed || want != p.plan || want.flat && p.restyled
	if want.clipped {
		p.nextView = out.Visible(p.nextView[:0])
		stale = stale || p.restyled || p.viewHasLeft()
	}
	if stale && l.canWait(want, out) {
		out.EveryFrame()
		stale = false
	}
	if stale {
		p.widenView()
		l.place(want)
	}
	if stale || p.restyled || !out.Keep() {
		l.emit(out)
	} else {
		l.reveal(out)
	}
	p.restyled = false
}

func (p *painter) viewHasLeft() bool {
	for _, seen := range p.nextView {
		if !slices.ContainsFunc(p.view, func(covered geom.Rect) bool { return covered.Covers(seen) }) {
			return true
		}
	}
	return false
}

// widenView takes the view with a margin, so that scrolling text is not placed anew in every frame.
func (p *painter) widenView() {
	p.view = p.view[:0]
	for _, seen := range p.nextView {
		p.view = append(p.view, seen.Pad(seen.W/8, seen.H/8))
	}
}

func (l *Label) planFor(out *pipes.Output) plan {
	p := &l.painter
	if !p.rasterised {
		return plan{}
	}
	seen := out.Scale()
	if p.zoom.scale == 0 || !(p.zoom.low <= seen && seen <= p.zoom.high) {
		p.zoom = l.zoomFor(seen)
	}
	out.HoldScale(p.zoom.low, p.zoom.high)
	want := plan{scale: p.zoom.scale, clipped: p.zoom.clipped}
	want.flat = p.decorated && (p.translucent || l.hasFaintChar() || out.Faded())
	if want.flat {
		want.visible = min(l.visibleLimit(), l.count)
	}
	return want
}

func (l *Label) zoomFor(seen float32) zoom {
	size, effect := l.style.Size, max(l.style.StrokeWidth, l.style.shadow.blur)
	for i := range l.spans {
		size, effect = max(size, l.spans[i].Size), max(effect, l.spans[i].StrokeWidth)
	}
	const creep = 1.05
	last := &l.painter.zoom
	z := zoom{gradual: last.low <= creep*seen && seen <= creep*last.high}
	z.scale, z.low, z.high = rasterScale(seen, size)
	z.scale = min(max(z.scale, 1/size), maxEm/size, maxEffect/effect)
	z.clipped = z.scale*size > clipEm || z.scale*max(l.layout.Metrics.Width, l.layout.Metrics.Height) > clipSide
	return z
}

func (l *Label) hasFaintChar() bool {
	return l.painter.animated && slices.ContainsFunc(l.effects, func(e effect) bool { return e.fade > 0 || e.hasFill && e.fill < opaque })
}

// canWait reports whether the pictures of a slightly different scale may do for another frame,
// which spreads the work of a zoom over much text. After a jump, as for a snapshot, they may not.
func (l *Label) canWait(want plan, out *pipes.Output) bool {
	const furthest = 1.5
	p := &l.painter
	if !p.rasterised {
		return false
	}
	busy := l.style.Atlas.Busy(out.Frame()) // which also starts the frame's count
	near := want.scale <= furthest*p.plan.scale && p.plan.scale <= furthest*want.scale
	want.scale = p.plan.scale
	return busy && near && p.zoom.gradual && p.placed && want == p.plan && !want.clipped && !p.restyled
}

// rasterScale returns the pixels per local unit at which to rasterise text that is seen at a scale,
// and between which scales that stays so. Eight scales to a doubling are exact, which covers the
// usual screens. Others are rounded up to one of those, or for large text to one of two, so that a
// zoom needs few pictures.
func rasterScale(seen, size float32) (scale, low, high float32) {
	const tolerance, margin = 0.01, 0.001 // in sixteenths
	if !(seen > 0) {
		return 1, 0, 0
	}
	fraction, exponent := math.Frexp(float64(min(seen, 1<<20)))
	of := func(sixteenths float64) float32 { return float32(math.Ldexp(sixteenths/16, exponent)) }
	step := math.Ceil(fraction*16 - tolerance)
	if step-fraction*16 <= tolerance {
		return of(step), min(seen, of(step-tolerance/2+margin)), max(seen, of(step+tolerance-margin))
	}
	low, high = min(seen, of(step-1+tolerance+margin)), max(seen, of(step-tolerance-margin))
	if of(step)*size > coarseEm {
		step = 4 * math.Ceil(step/4)
	}
	return of(step), low, high
}

// Release lets go of the label's pictures. Pack takes them again.
func (l *Label) Release() {
	p := &l.painter
	p.lease.Release()
	clear(p.quads)
	clear(p.tiles)
	p.quads, p.tiles, p.placed = p.quads[:0], p.tiles[:0], false
}
