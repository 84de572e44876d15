package pipes_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestGraphicsPixels(t *testing.T) {
	red, blue := rendertest.RGB(0xff0000), rendertest.RGB(0x0000ff)
	stops := []graphics.Stop{{Offset: 0, Color: red}, {Offset: 1, Color: blue}}
	// A frame that is red then blue, in a green sheet.
	sheet := rendertest.Paint(t, 8, 8, &texture.Options{Filter: texture.Nearest}, func(x, y int) color.Color {
		return rendertest.RGB([]uint32{0xff00, 0xff00, 0xff0000, 0xff0000, 0xff, 0xff, 0xff00, 0xff00}[x])
	})
	stripes, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(2, 2, 4, 4)})
	rendertest.Must(t, err)

	var g scene.Graphics
	g.Rect(2, 2, 28, 20).FillRGB(0xff0000, 1).StrokeRGB(0x0000ff, 0.5, 4).Circle(16, 12, 6).Cut()
	g.Rect(32, 0, 32, 8).Fill(graphics.Fill{Gradient: graphics.NewLinearGradient(graphics.Linear{
		Start: mgl32.Vec2{0.75, 0}, End: mgl32.Vec2{0.25, 0}, Stops: stops,
	})})
	g.Rect(32, 8, 32, 32).Fill(graphics.Fill{Gradient: graphics.NewRadialGradient(graphics.Radial{
		Center: &mgl32.Vec2{48.5, 24.5}, OuterRadius: 10, Stops: stops, Space: graphics.Global,
	})})
	g.Rect(0, 48, 32, 16).Fill(graphics.Fill{Texture: stripes})
	g.Rect(32, 48, 32, 16).Fill(graphics.Fill{Texture: stripes, Space: graphics.Global, Matrix: geom.Scale(2, 1)})
	stage := scene.NewContainer(scene.NewSprite(texture.White()), &g, scene.NewSprite(texture.White()))

	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		img := rendertest.Frame(t, r, stage)
		for _, p := range [][3]int{
			{6, 12, 0xff0000}, {3, 12, 0x7f0080}, {0, 12, 0x000080}, {16, 12, 0}, // fill, stroke over it, stroke, hole
			{33, 4, 0x0000ff}, {43, 4, 0x3800c7}, {62, 4, 0xff0000},
			{48, 24, 0xfe0001}, {51, 28, 0x800080}, {33, 9, 0x0000ff},
			{14, 56, 0xff0000}, {18, 56, 0x0000ff},
			{33, 56, 0xff0000}, {37, 56, 0x0000ff}, {57, 56, 0xff0000},
		} {
			rendertest.Pixel(t, img, p[0], p[1], rendertest.RGB(uint32(p[2])))
		}
		if draws := r.Stats().DrawCalls; draws != 1 {
			t.Errorf("%d draw calls, want 1", draws)
		}
	})
}

func TestSharedGraphicsFollowTheirContext(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, shared := b.Open(t, warren.Options{Background: color.Black}), graphics.NewContext()
		plain, grouped, hidden := scene.NewGraphicsFrom(shared), scene.NewGraphicsFrom(shared), scene.NewGraphicsFrom(shared)
		grouped.SetPosition(20, 0)
		grouped.SetRenderGroup(true)
		hidden.SetPosition(40, 0)
		stage := scene.NewContainer(plain, grouped, hidden)
		destroyed := scene.NewGraphicsFrom(shared)
		destroyed.Destroy()
		for i, circles := range []int{1, 1, 300, 200, 1} { // in the batch, alone and back
			rgb := uint32(0x304000 + 50*i)
			shared.Clear()
			for range circles {
				shared.Circle(8, 8, 6).FillRGB(rgb, 1)
			}
			hidden.SetVisible(false)
			rendertest.Render(t, r, stage)
			hidden.SetVisible(true)
			img := rendertest.Frame(t, r, stage)
			for x := 8; x < 60; x += 20 {
				rendertest.Pixel(t, img, x, 8, rendertest.RGB(rgb))
			}
		}
		runtime.KeepAlive(destroyed)
	})
}

func TestAContextDoesNotKeepGraphicsAlive(t *testing.T) {
	shared := graphics.NewContext()
	dropped := weak.Make(scene.NewGraphicsFrom(shared))
	runtime.GC()
	shared.Clear()
	if dropped.Value() != nil {
		t.Error("the node is still alive")
	}
}

func dottedGraphics(dots int) *scene.Graphics {
	g := scene.NewGraphics()
	for i := range dots {
		g.Circle(float32(i%60), float32(i/60%60), 2).FillRGB(uint32(i), 1)
	}
	return g
}

func TestLargeGraphicsSendWhatChanged(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	g := dottedGraphics(5000)
	stage := scene.NewContainer(g)
	all := rendertest.Render(t, r, stage).RecordBytes
	g.SetPosition(1, 1)
	if moved := rendertest.Render(t, r, stage).RecordBytes; moved != 0 {
		t.Errorf("moving uploads %d bytes", moved)
	}
	g.Circle(5, 5, 2).FillRGB(0, 1)
	if added := rendertest.Render(t, r, stage).RecordBytes; added == 0 || added > all/20 {
		t.Errorf("one more dot uploads %d bytes of %d", added, all)
	}
}

// redrawnGraphics returns a scene, and a function that redraws each of its nodes in a new size.
func redrawnGraphics(count int) (*scene.Container, func()) {
	stage, nodes, frame := scene.NewContainer(), make([]scene.Graphics, count), 0
	for i := range nodes {
		nodes[i].Clear().SetPosition(float32(i%50), float32(i/50%50))
		stage.AddChild(&nodes[i])
	}
	return stage, func() {
		frame++
		for i := range nodes {
			g, size := nodes[i].Clear(), float32(8+(frame+i)%4)
			switch i % 4 {
			case 0:
				g.Rect(0, 0, size, size)
			case 1:
				g.Circle(0, 0, size)
			case 2:
				g.RoundRect(0, 0, 2*size, size, 3)
			default:
				g.Star(0, 0, 5, size, 0, 0)
			}
			g.FillRGB(uint32(frame*i), 1).StrokeRGB(0xffffff, 1, 2)
		}
	}
}

func TestRedrawingGraphicsAllocatesNothing(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	stage, redraw := redrawnGraphics(200)
	frame := func() {
		redraw()
		rendertest.Render(t, r, stage)
	}
	for range 8 {
		frame()
	}
	rendertest.NoAllocs(t, frame)
	if still := rendertest.Render(t, r, stage).RecordBytes; still != 0 {
		t.Errorf("a frame with no redraw uploads %d bytes", still)
	}
}

func BenchmarkGraphicsRedraw(b *testing.B) {
	for _, count := range []int{20, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			stage, redraw := redrawnGraphics(count)
			for range 8 {
				redraw()
				rendertest.Render(b, r, stage)
			}
			b.ReportAllocs()
			for b.Loop() {
				redraw()
				rendertest.Render(b, r, stage)
			}
		})
	}
}

func BenchmarkGraphicsMove(b *testing.B) {
	for _, dots := range []int{10, 10_000} {
		b.Run(fmt.Sprint(dots), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			g := dottedGraphics(dots)
			stage := scene.NewContainer(g)
			rendertest.Render(b, r, stage)
			for b.Loop() {
				g.SetRotation(g.Rotation() + 0.01)
				rendertest.Render(b, r, stage)
			}
		})
	}
}

func TestAFadedStrokeIsEven(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		for name, fade := range map[string]func(node, parent *scene.Container){
			"its alpha":        func(node, _ *scene.Container) { node.SetAlpha(0.5) },
			"a parent's alpha": func(_, parent *scene.Container) { parent.SetAlpha(0.5) },
			"a group's alpha":  func(_, parent *scene.Container) { parent.SetRenderGroup(true); parent.SetAlpha(0.5) },
			"a blend mode":     func(node, _ *scene.Container) { node.SetTintRGB(0x808080); node.SetBlendMode(blend.Add) },
		} {
			for _, laps := range []int{1, 400} { // in the batch, and as a draw of its own
				g := scene.NewGraphics().MoveTo(8, 8)
				for range laps {
					g.LineTo(56, 56).LineTo(56, 8).LineTo(8, 56).LineTo(8, 8)
				}
				parent := scene.NewContainer(g.StrokeRGB(0xffffff, 1, 8))
				stage := scene.NewContainer(parent)
				rendertest.Render(t, r, stage)
				fade(g.Base(), parent)
				img := rendertest.Frame(t, r, stage)
				t.Run(fmt.Sprint(name, ", ", laps), func(t *testing.T) {
					rendertest.Pixel(t, img, 32, 32, rendertest.RGB(0x808080))
					rendertest.Pixel(t, img, 20, 20, rendertest.RGB(0x808080))
				})
			}
		}
	})
}

func TestASharedCircleIsRoundAtEachScale(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 128, Height: 128, Background: color.Black})
		shared := graphics.NewContext().Circle(0, 0, 0.1).FillRGB(0xffffff, 1)
		small, large := scene.NewGraphicsFrom(shared), scene.NewGraphicsFrom(shared)
		group := scene.NewContainer(large)
		group.SetRenderGroup(true)
		group.SetPosition(64, 64)
		stage := scene.NewContainer(small, group)
		rendertest.Render(t, r, stage)
		group.SetScale(600, 600)
		img := rendertest.Frame(t, r, stage)
		for i := range 128 * 128 {
			x, y := i%128, i/128
			distance := math.Hypot(float64(x)-63.5, float64(y)-63.5)
			lit := img.RGBAAt(x, y).R > 0
			if math.Abs(distance-60) > 0.2 && lit != (distance < 60) {
				t.Fatalf("the pixel at %d,%d is wrong", x, y)
			}
		}
	})
}

func TestAZoomDividesCurvesAgainOnlyInLargeSteps(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	group := scene.NewContainer(dottedGraphics(10), dottedGraphics(500))
	group.SetRenderGroup(true)
	stage := scene.NewContainer(group)
	rendertest.Render(t, r, stage)
	uploads := 0
	for scale := float32(1); scale < 64; scale *= 1.02 {
		group.SetScale(scale, scale)
		if rendertest.Render(t, r, stage).RecordBytes > 1000 {
			uploads++
		}
	}
	if uploads < 2 || uploads > 3 {
		t.Errorf("zooming 64 times uploads the curves %d times", uploads)
	}
}

func TestClearGradientStops(t *testing.T) {
	white := rendertest.RGB(0xffffff)
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: white})
		fill := func(g *graphics.Gradient) *image.RGBA {
			return rendertest.Frame(t, r, scene.NewGraphics().Rect(0, 0, 64, 64).Fill(graphics.Fill{Gradient: g}))
		}
		// Red fades out, and blue fades in.
		img := fill(graphics.NewLinearGradient(graphics.Linear{Stops: []graphics.Stop{
			{Color: rendertest.RGB(0xff0000)}, {Offset: 0.5, Color: color.Transparent}, {Offset: 1, Color: rendertest.RGB(0x0000ff)},
		}}))
		rendertest.Pixel(t, img, 9, 16, rendertest.RGB(0xff8383))
		rendertest.Pixel(t, img, 9, 47, rendertest.RGB(0x8383ff))
		// A thin ring is clear inside, and outside along the axes too.
		img = fill(graphics.NewRadialGradient(graphics.Radial{OuterRadius: 0.25, Stops: []graphics.Stop{
			{Offset: 0.9, Color: color.Transparent}, {Offset: 0.97, Color: color.Black}, {Offset: 1, Color: color.Transparent},
		}}))
		for _, p := range [][2]int{{32, 32}, {32, 2}, {61, 32}, {2, 31}, {31, 61}} {
			rendertest.Pixel(t, img, p[0], p[1], white)
		}
	})
}
