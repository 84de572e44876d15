package label

import "github.com/warren2d/warren/text/internal/typeset"

// Measure returns the size of a text in a style. It may be called from any goroutine.
func Measure(style Style, text string) typeset.Metrics {
	var l Label
	l.SetStyle(style)
	SetText(&l, text)
	return l.Layout().Metrics
}

// MeasureSpans is Measure for rich text.
func MeasureSpans[Font comparable](style Style, spans []Span[Font], faceOf func(Font) typeset.Face) typeset.Metrics {
	var l Label
	l.SetStyle(style)
	SetSpans(&l, spans, faceOf)
	return l.Layout().Metrics
}
