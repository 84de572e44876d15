package bitmap

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// painted returns a 64x64 picture of a function.
func painted(at func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		img.SetRGBA(i%64, i/64, at(i%64, i/64))
	}
	return img
}

func TestPixels(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		label := NewText("TTTTT", Style{Font: testFont(15), FontSize: 32, Fill: rendertest.RGB(0xffff00)})
		label.SetPosition(32, 2)
		stage := scene.NewContainer(label)
		rendertest.Render(t, r, stage)
		label.SetText("AV")
		label.SetAnchor(0.5, 0)
		// In font units the text is 5-2+6 wide and drops by 5. A is at (0, 1), and V at (5-2+1, 2).
		rendertest.Same(t, rendertest.Frame(t, r, stage), painted(func(x, y int) color.RGBA {
			switch p := image.Pt(x-32+9, y-2-10); {
			case p.In(image.Rect(8, 4, 20, 24)):
				return rendertest.RGB(0x50ff00)
			case p.In(image.Rect(0, 2, 12, 22)):
				return rendertest.RGB(0x28ff00)
			}
			return rendertest.RGB(0)
		}))
	})
}

func TestPagesThatAreFrames(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{})
		sheet := rendertest.Paint(t, 32, 32, nil, func(x, y int) color.Color { return color.RGBA{uint8(8 * x), uint8(8 * y), 99, 255} })
		for rotation := texture.Upright; rotation <= texture.AntiTransposed; rotation += 2 {
			frame := texture.Frame{Rect: geom.R(3, 5, 20, 12), Rotation: rotation, Size: mgl32.Vec2{30, 16}, Trim: geom.R(2, 3, 20, 12)}
			if rotation.Sideways() {
				frame.Rect = geom.R(3, 5, 12, 20)
			}
			page := must(sheet.Source().Cut(frame))
			// Four glyphs that together show all of the page; the last is trimmed away.
			data := FontData{Size: 16, Pages: []*texture.Texture{page}}
			for i, area := range []geom.Rect{geom.R(0, 0, 7, 16), geom.R(7, 0, 17, 5), geom.R(7, 5, 17, 11), geom.R(24, 0, 6, 16)} {
				data.Glyphs = append(data.Glyphs, Glyph{Rune: 'a' + rune(i), Rect: area, Offset: mgl32.Vec2{area.X, area.Y}})
			}
			style, want := Style{Font: must(NewFont(data))}, rendertest.Frame(t, r, scene.NewSprite(page))
			rendertest.Same(t, rendertest.Frame(t, r, NewText("abcd", style)), want)
			style.DropShadow.Offset = mgl32.Vec2{0, 100} // which has the glyphs read on the CPU
			rendertest.Same(t, rendertest.Frame(t, r, NewText("abcd", style)), want)
		}
	})
}

// A disc of radius 5 in a 16x16 field is magnified four times, and must have an edge one pixel wide.
func TestDistanceFields(t *testing.T) {
	const fieldRange = 4
	fromEdge := func(x, y int, scale float32) float32 {
		return 5*scale - mgl32.Vec2{float32(x) + 0.5 - 8*scale, float32(y) + 0.5 - 8*scale}.Len()
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		for name, c := range map[string]struct {
			field Field
			alpha texture.AlphaMode
			texel func(v uint8) color.NRGBA
		}{
			"grey":                {SDF, texture.Premultiply, func(v uint8) color.NRGBA { return color.NRGBA{v, v, v, 255} }},
			"alpha":               {SDF, texture.Straight, func(v uint8) color.NRGBA { return color.NRGBA{255, 255, 255, v} }},
			"premultiplied alpha": {SDF, texture.Premultiply, func(v uint8) color.NRGBA { return color.NRGBA{255, 255, 255, v} }},
			"median":              {MSDF, texture.Straight, func(v uint8) color.NRGBA { return color.NRGBA{0, 255, v, 255} }},
		} {
			page := rendertest.Paint(t, 16, 16, &texture.Options{Alpha: c.alpha}, func(x, y int) color.Color {
				return c.texel(uint8(255*mgl32.Clamp(0.5+fromEdge(x, y, 1)/fieldRange, 0, 1) + 0.5))
			})
			font := must(NewFont(FontData{
				Size: 16, Field: c.field, Range: fieldRange, Pages: []*texture.Texture{page}, Glyphs: []Glyph{{Rune: 'o', Rect: geom.R(0, 0, 16, 16)}},
			}))
			stage := scene.NewContainer(NewText("o", Style{Font: font, FontSize: 32, Fill: rendertest.RGB(0x00ff00)}))
			stage.SetScale(2, 2)
			img, soft := rendertest.Frame(t, r, stage), 0
			want := painted(func(x, y int) color.RGBA {
				switch d := fromEdge(x, y, 4); {
				case d > 0.8:
					return rendertest.RGB(0x00ff00)
				case d < -0.8:
					return rendertest.RGB(0)
				}
				if green := img.RGBAAt(x, y).G; green > 20 && green < 235 {
					soft++
				}
				return img.RGBAAt(x, y)
			})
			rendertest.Same(t, img, want)
			if soft < 60 {
				t.Errorf("%s: only %d pixels of the edge are smoothed", name, soft)
			}
			stage.ChildAt(0).(*Text).SetStyle(Style{Font: font, FontSize: 32, Fill: rendertest.RGB(0x00ff00), DropShadow: DropShadow{Offset: mgl32.Vec2{0, 100}}})
			// A GPU may filter in 8 bits, and the edge multiplies that error by 16.
			if off := rendertest.Off(rendertest.Frame(t, r, stage), img, 16); off > 0 {
				t.Errorf("%s: %d pixels differ when the field is read on the CPU", name, off)
			}
		}
	})
}

// labels returns a stage of n labels, and a function that changes them all.
func labels(n int) (*scene.Container, func()) {
	data := testData(15)
	for _, digit := range "0123456789" {
		g := data.Glyphs[1+digit%6]
		g.Rune = digit
		data.Glyphs = append(data.Glyphs, g)
	}
	stage, style, texts := scene.NewContainer(), Style{Font: must(NewFont(data))}, make([]*Text, n)
	for i := range texts {
		texts[i] = NewText("", style)
		texts[i].SetPosition(float32(i%50), float32(i/50%50))
		stage.AddChild(texts[i])
	}
	frame := 0
	return stage, func() {
		frame++
		for i, text := range texts {
			var buffer [24]byte
			if number := 10000 + (i*7919+frame*1237)%90000; i%2 == 0 {
				text.SetTextBytes(strconv.AppendInt(append(buffer[:0], "AVTo "...), int64(number), 10))
			} else {
				text.SetNumber(number)
			}
		}
	}
}

func TestChangingLabelsMakesNoGarbage(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	stage, change := labels(20)
	frame := func() {
		change()
		rendertest.Render(t, r, stage)
	}
	for i := range 10 { // half of them wrap, and so need the layout
		label := stage.ChildAt(i).(*Text)
		style := label.Style()
		style.WordWrap, style.WordWrapWidth = true, 40
		label.SetStyle(style)
	}
	for range 200 { // until each label has had its widest choice of glyphs
		frame()
	}
	rendertest.NoAllocs(t, frame)
}

func TestALabelLeavesItsNeighboursAlone(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	stage, label := scene.NewContainer(), NewText("AVo", Style{Font: testFont(15)})
	for i := range 20000 {
		stage.AddChild(scene.NewSprite(texture.White()))
		if i == 9000 {
			stage.AddChild(label)
		}
	}
	rendertest.Render(t, r, stage)
	label.SetText("oVA")
	if s := rendertest.Render(t, r, stage); s.DrawCalls != 1 || s.RecordBytes == 0 || s.RecordBytes > 1024 || s.IndexBytes > 0 {
		t.Errorf("changing three letters costs %+v", s)
	}
	label.SetText("oVA")
	if s := rendertest.Render(t, r, stage); s.RecordBytes > 0 {
		t.Errorf("the same text again uploads %d bytes", s.RecordBytes)
	}
}

// BenchmarkLabels changes every label in every frame, with and without the path for plain text.
func BenchmarkLabels(b *testing.B) {
	for _, laidOut := range []bool{false, true} {
		b.Run(fmt.Sprint("laidOut=", laidOut), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			stage, change := labels(2000)
			for child := range stage.Children() {
				if laidOut {
					child.(*Text).plain.font = nil
				}
			}
			b.ReportAllocs()
			for b.Loop() {
				change()
				rendertest.Must(b, r.Render(stage))
			}
		})
	}
}
