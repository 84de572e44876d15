package svg

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/internal/vector"
	"github.com/warren2d/warren/texture"
)

// maxReports keeps the list of what is unsupported short enough to read.
const maxReports = 64

// painter walks a file's elements, and records them in a drawing.
type painter struct {
	*file
	out         *vector.Drawing
	ruler       vector.Drawing // scratch, for the bounds of a shape
	laid        bool           // the shape in hand is the drawing's path
	sized       bool           // the file gives its size
	sheet       sheet
	initial     style
	unsupported map[string]bool

	gradients map[*element]*gradient
	radials   map[*texture.Texture]bool
	fading
}

// state is what an element is drawn with.
type state struct {
	style
	toPicture geom.Affine
	viewport  mgl32.Vec2 // the size that percentages are of
	windows   []vector.Window
	alpha     float32 // the opacities of the element and those around it
	group     int     // the innermost of them that is translucent, or 0
}

// diagonal is what a percentage that has no direction is of.
func (s *state) diagonal() float32 { return s.viewport.Len() / math.Sqrt2 }

func draw(f *file, ink color.NRGBA) *Drawing {
	f.measure(f.root, 1)
	if f.Err() != nil {
		return nil
	}
	d := &Drawing{Context: graphics.NewContext()}
	p := &painter{
		file: f, out: (*vector.Drawing)(d.Context), initial: initialStyle(ink), sheet: sheet{rules: map[simple][]*rule{}},
		unsupported: map[string]bool{}, gradients: map[*element]*gradient{}, radials: map[*texture.Texture]bool{},
	}
	for _, e := range f.sheets {
		if cmp.Or(e.attributes["type"], "text/css") == "text/css" {
			p.sheet.add(string(e.text), p.report)
		}
	}
	size, sized := p.rootSize()
	p.sized = sized
	p.element(f.root, &state{style: p.initial, toPicture: geom.Identity(), viewport: size, alpha: 1}, nil)
	p.out.SetTrims(p.trims)
	if !sized {
		box := p.out.Bounds()
		size = mgl32.Vec2{max(box.Right(), 0), max(box.Bottom(), 0)}
	}
	d.Width, d.Height, d.Unsupported = size[0], size[1], slices.Sorted(maps.Keys(p.unsupported))
	return d
}

// rootSize returns the picture's size. If the file gives none, it returns a browser's default and false.
func (p *painter) rootSize() (mgl32.Vec2, bool) {
	whole := length{1, true}
	width, height := p.length(p.root, "width", whole), p.length(p.root, "height", whole)
	box, boxed := p.viewBox(p.root)
	switch {
	case !width.relative && !height.relative:
		return mgl32.Vec2{max(width.value, 0), max(height.value, 0)}, true
	case !boxed:
		return mgl32.Vec2{width.of(300), height.of(150)}, false
	case box.Empty():
		return mgl32.Vec2{}, true
	case !width.relative:
		return mgl32.Vec2{width.value, width.value * box.H / box.W}, true
	case !height.relative:
		return mgl32.Vec2{height.value * box.W / box.H, height.value}, true
	}
	return mgl32.Vec2{box.W, box.H}, true
}

func (p *painter) report(name string) {
	// Faulty values, which have a colon, must not crowd out the names of features.
	if len(p.unsupported) < maxReports || !strings.Contains(name, ":") && len(p.unsupported) < 2*maxReports {
		p.unsupported[name] = true
	}
}

// describe names a value that cannot be used.
func describe(name, value string) string { return name + ": " + clip(value) }

func clip(text string) string { return fmt.Sprintf("%.40s", strings.TrimSpace(text)) }

// length returns an attribute, or otherwise if it is missing or faulty.
func (p *painter) length(e *element, name string, otherwise length) length {
	text := strings.TrimSpace(e.attributes[name])
	if text == "" || text == "auto" {
		return otherwise
	}
	l, ok := parseLength(text)
	if !ok {
		p.report(describe(name, text))
		return otherwise
	}
	return l
}

func (p *painter) styleOf(e *element, parent *style) style {
	s := *parent
	s.own = initialOwn
	for _, d := range p.sheet.cascade(e) {
		d.apply(&s, parent)
	}
	if p.sheet.matches > MaxStyleMatches {
		p.FailAt(e.offset, "matching the style sheets takes over the limit of %d steps", MaxStyleMatches)
	}
	return s
}

// element draws an element. use is the element that shows it, or nil if it stands in its parent.
func (p *painter) element(e *element, parent *state, use *element) {
	if p.Err() != nil || definitions[e.name] && (use == nil || e.name != "symbol") || !conditionsHold(e) {
		return
	}
	s := *parent
	s.style = p.styleOf(e, &parent.style)
	s.toPicture = s.toPicture.Mul(s.transform)
	if s.absent && e.name != "symbol" || s.opacity == 0 {
		return
	}
	for _, name := range s.unsupported {
		p.report(name)
	}
	if s.opacity < 1 {
		defer p.endGroup(p.beginGroup(&s))
	}
	switch {
	case e.name == "svg" || e.name == "symbol":
		if p.enterViewport(e, use, &s) {
			p.children(e, &s)
		}
	case e.name == "g" || e.name == "a":
		p.children(e, &s)
	case e.name == "switch":
		first := slices.IndexFunc(e.children, func(child *element) bool { return !definitions[child.name] && conditionsHold(child) })
		if first >= 0 {
			p.element(e.children[first], &s, nil)
		}
	case e.name == "use":
		p.use(e, &s)
		p.reportChildren(e)
	case shapes[e.name]:
		p.shape(e, &s)
		p.reportChildren(e)
	default:
		p.report(clip(e.name))
	}
}

func (p *painter) children(e *element, s *state) {
	for _, child := range e.children {
		p.element(child, s, nil)
	}
}

// reportChildren names what is inside an element that draws no children: its animations.
func (p *painter) reportChildren(e *element) {
	for _, child := range e.children {
		if !definitions[child.name] {
			p.report(clip(child.name))
		}
	}
}

// conditionsHold reports whether an element is meant for a reader of English with no extensions.
func conditionsHold(e *element) bool {
	_, extended := e.attributes["requiredExtensions"]
	languages, localised := e.attributes["systemLanguage"]
	if localised {
		for language := range strings.SplitSeq(languages, ",") {
			base, _, _ := strings.Cut(strings.TrimSpace(language), "-")
			localised = localised && base != "en"
		}
	}
	return !extended && !localised
}

func (p *painter) use(e *element, s *state) {
	target := p.target(e.attributes["href"])
	if target == nil {
		p.report(describe("use", e.attributes["href"]))
		return
	}
	x, y := p.length(e, "x", length{}).of(s.viewport[0]), p.length(e, "y", length{}).of(s.viewport[1])
	s.toPicture = s.toPicture.Mul(geom.Translate(x, y))
	p.element(target, s, e)
}
