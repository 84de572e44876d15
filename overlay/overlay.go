// Package overlay shows a game's statistics over it: a graph of frame times, draw calls, and why
// batches broke. Turn it on with Show.
//
// The overlay is a render group of its own, so it leaves the game's batches as they are. It takes
// one draw call, which it leaves out of what it shows, as it does its quads. It allocates nothing from
// frame to frame.
package overlay

import (
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

const (
	columns     = 36 // of text
	margin      = 6
	width       = columns * charWidth
	barWidth    = 2
	graphHeight = 40
	// budget is a frame at 60 Hz, with some slack for timers. The graph is two of them high.
	budget = 17500 * time.Microsecond
	// textInterval is how often the figures change: slowly enough to be read.
	textInterval = time.Second / 4
)

// Overlay is the statistics panel. It is a node, so it can be moved, scaled and hidden like any other.
type Overlay struct {
	scene.Container
	renderer *warren.Renderer
	panel    *scene.Sprite
	bars     [width / barWidth]*scene.Sprite
	cursor   *scene.Sprite
	next     int // the bar to replace
	text     *bitmap.Text
	report   report
	drawn    bool // it was visible at the last Update
}

// Show puts an overlay in the top left corner of a game's window, and keeps it up to date until it
// is destroyed. Call it from one of the game's callbacks.
func Show(a *app.App) *Overlay {
	o := New(a.Renderer)
	a.Overlay.AddChild(o)
	var last time.Time
	scene.OnDestroy(o, a.OnFrame(func(float32) {
		// The wall clock, because dt is capped after a stall and fixed in a headless game.
		now := time.Now()
		if !last.IsZero() {
			o.Update(now.Sub(last))
		}
		last = now
	}))
	o.drawn = true
	return o
}

// New returns an overlay for a program that does not use package app. Add it to the stage last, and
// call Update before each Render. It turns on the renderer's ReportBreaks.
func New(r *warren.Renderer) *Overlay {
	r.ReportBreaks(true)
	font, white := art()
	o := &Overlay{renderer: r, text: bitmap.NewText("", bitmap.Style{Font: font})}
	o.SetLabel("overlay")
	o.SetRenderGroup(true)
	box := func(x, y, w, h, alpha float32) *scene.Sprite {
		s := scene.NewSprite(white)
		s.SetPosition(x, y)
		s.SetScale(w, h)
		s.SetAlpha(alpha)
		o.AddChild(s)
		return s
	}
	o.panel = box(0, 0, width+2*margin, graphHeight+2*margin, 0.8)
	o.panel.SetTintRGB(0x101418)
	for i := range o.bars {
		o.bars[i] = box(float32(margin+i*barWidth), margin+graphHeight, barWidth, 0, 1)
	}
	box(margin, margin+graphHeight/2, width, 1, 0.3)
	o.cursor = box(margin, margin, 1, graphHeight, 0.6)
	o.text.SetPosition(margin, graphHeight+2*margin)
	o.AddChild(o.text)
	return o
}

// Update adds the frame that was last rendered, which took frameTime from its start to the next one's.
func (o *Overlay) Update(frameTime time.Duration) {
	stats, drawn := o.renderer.Stats(), o.drawn
	o.drawn = o.Visible()
	if !o.drawn {
		return
	}
	o.plot(frameTime)
	o.report.add(frameTime, stats)
	if o.report.elapsed < textInterval && len(o.report.text) > 0 {
		return
	}
	if drawn && stats.DrawCalls > 0 {
		stats.DrawCalls--
		stats.Quads = max(stats.Quads-o.quads(), 0)
	}
	o.text.SetTextBytes(o.report.write(stats, o.renderer.Breaks(), o.panel))
	o.panel.SetScale(width+2*margin, graphHeight+3*margin+o.text.Metrics().Height)
}

// quads counts the overlay's own: a sprite for each child but the text, and the text's letters.
func (o *Overlay) quads() int {
	count := o.ChildCount() - 1
	for _, char := range o.report.text {
		if char > ' ' {
			count++
		}
	}
	return count
}

// plot sweeps across the graph like an oscilloscope, so that a frame changes one bar.
func (o *Overlay) plot(frameTime time.Duration) {
	bar := o.bars[o.next]
	bar.SetScale(barWidth, -max(1, graphHeight*min(float32(frameTime)/float32(2*budget), 1)))
	switch {
	case frameTime <= budget:
		bar.SetTintRGB(0x4cc26a)
	case frameTime <= 2*budget:
		bar.SetTintRGB(0xf0c040)
	default:
		bar.SetTintRGB(0xf05545)
	}
	o.next = (o.next + 1) % len(o.bars)
	o.cursor.SetPosition(float32(margin+o.next*barWidth), margin)
}
