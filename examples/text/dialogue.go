package main

import (
	"image/color"
	"math"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
)

const (
	padding        = 14
	charsPerSecond = 45
)

// dialogue is a box that types out one line of the script.
type dialogue struct {
	*scene.Container
	panel, highlight *scene.Graphics
	speaker, speech  *text.Text
	spans            []text.Span
	height           float32
}

func newDialogue(l line, markup text.Markup, fallbacks []*text.Font) (*dialogue, error) {
	spans, err := markup.Parse(l.markup)
	if err != nil {
		return nil, err
	}
	d := &dialogue{panel: scene.NewGraphics(), highlight: scene.NewGraphics(), spans: spans}
	style := text.Style{Fallbacks: fallbacks, Language: l.language, Align: l.align, FontSize: 15, LineHeight: 22, Fill: gold}
	d.speaker = text.NewText(l.speaker, style)
	style.FontSize, style.LineHeight, style.Fill, style.WordWrap = 20, 32, color.White, true
	d.speech = text.NewText("", style)
	d.speech.SetSpans(spans...)
	d.speech.On(scene.PointerMove, d.point)
	d.speech.On(scene.PointerLeave, func(*scene.Event) { d.highlight.Clear() })
	d.Container = scene.NewContainer(d.panel, d.highlight, d.speaker, d.speech)
	return d, nil
}

// fit wraps the speech to a width, and sizes the panel to it.
func (d *dialogue) fit(width float32) {
	style := d.speech.Style()
	style.WordWrapWidth = max(width-2*padding, 1)
	d.speech.SetStyle(style)
	var side float32
	if style.Align == text.Right {
		side = 1
	}
	x := padding + side*style.WordWrapWidth
	d.speaker.SetAnchor(side, 0)
	d.speaker.SetPosition(x, 8)
	d.speech.SetAnchor(side, 0)
	d.speech.SetPosition(x, 30)
	d.highlight.Clear().SetPosition(x, 30)
	d.height = 30 + d.speech.Metrics().Height + 10
	d.panel.Clear().RoundRect(0, 0, width, d.height, 10).FillRGB(0x1c2a3c, 1).StrokeRGB(0x8fa8c8, 2, 1)
}

// point marks the link under the pointer.
func (d *dialogue) point(e *scene.Event) {
	d.highlight.Clear()
	span, ok := d.speech.SpanAt(e.Local())
	if !ok || d.spans[span].Tag != "link" {
		return
	}
	first, end := d.speech.CharCount(), 0
	for i := range d.speech.VisibleChars() {
		if d.speech.Char(i).Span == span {
			first, end = min(first, i), i+1
		}
	}
	for _, r := range d.speech.AppendSelection(nil, first, end) {
		d.highlight.Rect(r.X, r.Y, r.W, r.H).FillRGB(0x36557c, 1)
	}
}

// play shows the speech as it is so many seconds after it began.
func (d *dialogue) play(seconds float64) {
	d.speech.SetVisibleChars(int(seconds * charsPerSecond))
	for i := range d.speech.VisibleChars() {
		if d.spans[d.speech.Char(i).Span].Tag == "wave" {
			d.speech.SetCharOffset(i, 0, float32(2.5*math.Sin(7*seconds-0.6*float64(i))))
		}
	}
}
