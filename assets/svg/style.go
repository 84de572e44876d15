package svg

import (
	"image/color"
	"slices"
	"strings"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/vector"
)

// style is the properties of an element.
type style struct {
	color                      color.NRGBA
	fill, stroke               paint
	fillOpacity, strokeOpacity float32
	rule                       vector.Rule
	width, dashOffset          length
	dashes                     []length
	join                       tessellate.Join
	cap                        tessellate.Cap
	miterLimit                 float32
	invisible, strokeFirst     bool
	markers                    [3]bool // at the start, middle and end

	own
}

// own is the properties that children do not inherit.
type own struct {
	absent      bool // display: none
	opacity     float32
	transform   geom.Affine
	overflows   bool
	fixedStroke bool // vector-effect: non-scaling-stroke
	stopColor   paint
	stopOpacity float32
	unsupported []string
}

var initialOwn = own{opacity: 1, transform: geom.Identity(), stopColor: paint{color: color.NRGBA{A: 255}}, stopOpacity: 1}

func initialStyle(ink color.NRGBA) style {
	return style{
		color: ink, fill: paint{visible: true, color: ink}, fillOpacity: 1, strokeOpacity: 1,
		rule: vector.NonZero, width: length{value: 1}, miterLimit: 4, own: initialOwn,
	}
}

func (s *style) colorOf(p paint) color.NRGBA {
	if p.current {
		return s.color
	}
	return p.color
}

// declaration is a property with its value, which is read once however many elements it applies to.
type declaration struct {
	property  string
	apply     func(s, parent *style)
	important bool
	invalid   bool // apply only reports it, and it overrides nothing
}

// property reads and inherits one property.
type property struct {
	parse   func(value string) (apply func(*style), ok bool)
	inherit func(s, parent *style)
}

// field returns a property that is one field of a style.
func field[T any](of func(*style) *T, parse func(string) (T, bool)) property {
	return property{
		parse: func(text string) (func(*style), bool) {
			value, ok := parse(text)
			return func(s *style) { *of(s) = value }, ok
		},
		inherit: func(s, parent *style) { *of(s) = *of(parent) },
	}
}

func oneOf[T any](choices map[string]T) func(string) (T, bool) {
	return func(text string) (T, bool) {
		value, ok := choices[strings.ToLower(text)]
		return value, ok
	}
}

// notDrawn returns a property that is reported under a name, unless it has a value that does nothing.
func notDrawn(name string, harmless ...string) property {
	return property{
		parse: func(text string) (func(*style), bool) {
			if text == "none" || slices.Contains(harmless, text) {
				return func(*style) {}, true
			}
			return func(s *style) { s.unsupported = append(s.unsupported, name) }, true
		},
		inherit: func(_, _ *style) {},
	}
}

func isNone(text string) (none, ok bool) { return strings.EqualFold(text, "none"), true }

func isSome(text string) (some, ok bool) { return !strings.EqualFold(text, "none"), true }

var properties = map[string]property{
	"color":             {parseCurrentColor, func(s, parent *style) { s.color = parent.color }},
	"fill":              field(func(s *style) *paint { return &s.fill }, parsePaint),
	"stroke":            field(func(s *style) *paint { return &s.stroke }, parsePaint),
	"stop-color":        field(func(s *style) *paint { return &s.stopColor }, parsePaint),
	"opacity":           field(func(s *style) *float32 { return &s.opacity }, parseShare),
	"fill-opacity":      field(func(s *style) *float32 { return &s.fillOpacity }, parseShare),
	"stroke-opacity":    field(func(s *style) *float32 { return &s.strokeOpacity }, parseShare),
	"stop-opacity":      field(func(s *style) *float32 { return &s.stopOpacity }, parseShare),
	"stroke-width":      field(func(s *style) *length { return &s.width }, parseWidth),
	"stroke-dashoffset": field(func(s *style) *length { return &s.dashOffset }, parseLength),
	"stroke-dasharray":  field(func(s *style) *[]length { return &s.dashes }, parseDashes),
	"stroke-miterlimit": field(func(s *style) *float32 { return &s.miterLimit }, parseMiterLimit),
	"transform":         field(func(s *style) *geom.Affine { return &s.transform }, parseTransform),
	"paint-order":       field(func(s *style) *bool { return &s.strokeFirst }, parseStrokeFirst),
	"display":           field(func(s *style) *bool { return &s.absent }, isNone),
	"marker-start":      field(func(s *style) *bool { return &s.markers[0] }, isSome),
	"marker-mid":        field(func(s *style) *bool { return &s.markers[1] }, isSome),
	"marker-end":        field(func(s *style) *bool { return &s.markers[2] }, isSome),
	"marker": field(func(s *style) *[3]bool { return &s.markers }, func(text string) ([3]bool, bool) {
		some, ok := isSome(text)
		return [3]bool{some, some, some}, ok
	}),
	"fill-rule": field(func(s *style) *vector.Rule { return &s.rule },
		oneOf(map[string]vector.Rule{"nonzero": vector.NonZero, "evenodd": vector.EvenOdd})),
	"stroke-linejoin": field(func(s *style) *tessellate.Join { return &s.join },
		oneOf(map[string]tessellate.Join{"miter": tessellate.JoinMiter, "round": tessellate.JoinRound, "bevel": tessellate.JoinBevel})),
	"stroke-linecap": field(func(s *style) *tessellate.Cap { return &s.cap },
		oneOf(map[string]tessellate.Cap{"butt": tessellate.CapButt, "round": tessellate.CapRound, "square": tessellate.CapSquare})),
	"visibility": field(func(s *style) *bool { return &s.invisible },
		oneOf(map[string]bool{"visible": false, "hidden": true, "collapse": true})),
	"overflow": field(func(s *style) *bool { return &s.overflows },
		oneOf(map[string]bool{"visible": true, "auto": true, "hidden": false, "scroll": false, "clip": false})),
	"vector-effect": field(func(s *style) *bool { return &s.fixedStroke },
		oneOf(map[string]bool{"none": false, "non-scaling-stroke": true})),

	"clip-path":        notDrawn("clipPath"),
	"mask":             notDrawn("mask"),
	"filter":           notDrawn("filter"),
	"mix-blend-mode":   notDrawn("mix-blend-mode", "normal"),
	"animation":        notDrawn("animation"),
	"animation-name":   notDrawn("animation"),
	"transform-origin": notDrawn("transform-origin", "0 0", "0px 0px"),
	"transform-box":    notDrawn("transform-box", "view-box"),
}

// geometry is the attributes that CSS can set too, which is not supported.
var geometry = setOf("d r rx ry cx cy")

// declare reads a value. It returns false for a property that has no effect on shapes.
func declare(name, value string) (declaration, bool) {
	p, known := properties[name]
	if !known {
		return declaration{}, false
	}
	value = strings.TrimSpace(value)
	if strings.EqualFold(value, "inherit") {
		return declaration{property: name, apply: p.inherit}, true
	}
	apply, ok := p.parse(value)
	if !ok {
		return invalid(name, value), value != ""
	}
	return declaration{property: name, apply: func(s, _ *style) { apply(s) }}, true
}

func invalid(name, value string) declaration {
	problem := describe(name, value)
	return declaration{property: name, invalid: true, apply: func(s, _ *style) { s.unsupported = append(s.unsupported, problem) }}
}

func parseCurrentColor(text string) (func(*style), bool) {
	p, ok := parsePaint(text)
	return func(s *style) { s.color = s.colorOf(p) }, ok && p.visible
}

func parseWidth(text string) (length, bool) {
	l, ok := parseLength(text)
	return l, ok && l.value >= 0
}

func parseMiterLimit(text string) (float32, bool) {
	s := scan(text)
	limit := s.number()
	return float32(max(limit, 1)), s.done()
}

func parseDashes(text string) (dashes []length, ok bool) {
	if strings.EqualFold(text, "none") {
		return nil, true
	}
	s := scan(text)
	for s.more() && len(dashes) <= MaxStops {
		dashes = append(dashes, s.length())
	}
	return dashes, !s.failed && len(dashes) > 0 && !slices.ContainsFunc(dashes, func(l length) bool { return l.value < 0 })
}

func parseStrokeFirst(text string) (first, ok bool) {
	stroke, fill := strings.Index(text, "stroke"), strings.Index(text, "fill")
	return stroke >= 0 && (fill < 0 || stroke < fill), true
}
