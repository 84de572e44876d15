package field

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const (
	blinkPeriod    = 1 // seconds
	selectionAlpha = 0.35
)

// view is the nodes of a field.
type view struct {
	root    *scene.Container
	content *scene.Container // scrolls: the marks, the label and the caret
	clip    *scene.Graphics  // masks content while the text is too wide, since a mask ends a batch
	marks   *scene.Container // the selection, or the line under a composition
	caret   *scene.Sprite

	color               color.Color
	width, height, line float32 // line is the thickness of the caret
	align               float32
	rects               []geom.Rect
	sinceMoved          float32 // seconds, within one blink
}

func (v *view) init(l Label, options Options) {
	l.SetText("M") // an empty label may have no line to measure
	v.width, v.height, v.align, v.color = options.Width, l.Caret(0).H, options.Align, options.Color
	v.line = max(round(v.height/20), 1)
	l.Base().SetPosition(0, 0)
	v.marks, v.caret = scene.NewContainer(), v.newBox()
	v.content = scene.NewContainer(v.marks, l, v.caret)
	v.clip = scene.NewGraphics().Rect(0, -v.height, v.width, 3*v.height).FillRGB(0, 1) // accents may stand out
	v.root = scene.NewContainer(v.content)
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func (v *view) newBox() *scene.Sprite {
	box := scene.NewSprite(texture.White())
	box.SetTint(v.color)
	return box
}

func setBox(box *scene.Container, r geom.Rect) {
	box.SetPosition(r.X, r.Y)
	box.SetScale(r.W, r.H)
}

func (v *view) show(l *line, focused bool) {
	l.label.SetText(l.text[:l.caret] + l.composition + l.text[l.caret:])
	caret := l.index(l.caret + len(l.composition))
	x := round(l.label.Caret(caret).X)
	setBox(v.caret.Base(), geom.R(x, 0, v.line, v.height))
	v.caret.SetVisible(focused)
	v.sinceMoved = 0

	v.rects = l.label.AppendSelection(v.rects[:0], 0, l.label.CharCount())
	var textWidth float32
	for _, r := range v.rects {
		textWidth = max(textWidth, r.Right())
	}
	v.scroll(x, round(textWidth)+v.line, focused)

	v.rects = v.rects[:0]
	if focused {
		v.rects = l.label.AppendSelection(v.rects, l.index(l.anchor), caret)
	}
	v.showMarks(l.composition != "")
}

// scroll keeps the caret in sight by the least movement, in whole units so that pixel art stays sharp.
func (v *view) scroll(caret, textWidth float32, focused bool) {
	spare := v.width - textWidth
	v.setClipped(spare < 0)
	switch {
	case spare >= 0:
		v.content.SetX(float32(math.Floor(float64(spare * v.align))))
	case focused:
		x := min(max(v.content.X(), -caret), v.width-v.line-caret)
		v.content.SetX(round(min(max(x, spare), 0)))
	default:
		v.content.SetX(0)
	}
}

func (v *view) setClipped(clipped bool) {
	switch {
	case clipped == (v.content.Mask() != nil):
	case clipped:
		v.root.AddChild(v.clip)
		v.content.SetMask(v.clip)
	default:
		v.content.SetMask(nil)
		v.clip.RemoveFromParent()
	}
}

func (v *view) showMarks(underline bool) {
	for v.marks.ChildCount() < len(v.rects) {
		v.marks.AddChild(v.newBox())
	}
	v.marks.SetAlpha(selectionAlpha)
	if underline {
		v.marks.SetAlpha(1)
	}
	for i := range v.marks.ChildCount() {
		mark := v.marks.ChildAt(i).Base()
		mark.SetVisible(i < len(v.rects))
		if i >= len(v.rects) {
			continue
		}
		r := v.rects[i]
		if underline {
			r.Y, r.H = r.Bottom()-v.line, v.line
		}
		setBox(mark, r)
	}
}

func (v *view) blink(dt float32) {
	v.caret.SetVisible(v.sinceMoved < blinkPeriod/2.0)
	v.sinceMoved = float32(math.Mod(float64(v.sinceMoved+dt), blinkPeriod))
}

// caretArea is in the field's space.
func (v *view) caretArea() geom.Rect {
	return geom.R(v.content.X()+v.caret.X(), 0, v.line, v.height)
}

// toLabel converts from the field's space.
func (v *view) toLabel(p mgl32.Vec2) mgl32.Vec2 { return p.Sub(v.content.Position()) }
