package warren_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func TestALightingPass(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, lamps, drawn := b.Open(t, warren.Options{}), scene.NewContainer(rt.Block(0, 0, 16, 16, red)), 0
		r.AddPass(&warren.Pass{
			Setup: func(s *warren.PassSetup) { s.Write("light") },
			Execute: func(c *warren.PassContext) error {
				drawn++
				return c.Draw(lamps, &warren.DrawOptions{Background: rt.RGB(0x404040)})
			},
		})
		stage := rt.Block(0, 0, 64, 64, rt.RGB(0xff8000))
		rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, rt.RGB(0xff8000))
		if drawn > 0 {
			t.Error("a pass ran though nothing reads its image")
		}
		lighting := &warren.Pass{
			Setup:   func(s *warren.PassSetup) { s.Read("light") },
			Execute: func(c *warren.PassContext) error { return c.Shade(nil, blend.Multiply, "light") },
		}
		r.AddPass(lighting)
		img := rt.Frame(t, r, stage)
		rt.Pixel(t, img, 4, 4, red)
		rt.Pixel(t, img, 4, 60, rt.RGB(0x402000))
		r.RemovePass(lighting)
		rt.Pixel(t, rt.Frame(t, r, stage), 4, 60, rt.RGB(0xff8000))
		if drawn != 1 {
			t.Errorf("the light was drawn %d times", drawn)
		}
	})
}

func TestFaultyPassesAreNamed(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	shade := func(c *warren.PassContext) error { return c.Shade(nil, blend.Normal, "fog") }
	for words, pass := range map[string]*warren.Pass{
		`"a" reads "fog", which no earlier pass writes`: {Name: "a", Setup: func(s *warren.PassSetup) { s.Read("fog") }, Execute: shade},
		`"b": "fog" was not declared`:                   {Name: "b", Execute: shade},
		`"c": out of ink`:                               {Name: "c", Execute: func(*warren.PassContext) error { return errors.New("out of ink") }},
	} {
		r.AddPass(pass)
		rt.ErrorSays(t, r.Render(scene.NewContainer()), words)
		r.RemovePass(pass)
	}
	rt.Render(t, r, scene.NewContainer())
}

func TestGraphvizLabelsStayText(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	r.AddPass(&warren.Pass{
		Name:    "a\"] x -> y [\n\\N&lt;",
		Setup:   func(s *warren.PassSetup) { s.Write(`b\`) },
		Execute: func(*warren.PassContext) error { return nil },
	})
	rt.Render(t, r, rt.MaskedBy(rt.Block(0, 0, 4, 4, white), rt.Block(0, 0, 8, 8, red)))
	var out strings.Builder
	rt.Must(t, r.WriteFrameGraph(&out))
	for _, want := range []string{`style=dashed label="0: a\"] x -> y [\n\\N&amp;lt;"]`, `[label="b\\\n`, `: masked"]`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the graph lacks %s:\n%s", want, &out)
		}
	}
}

func TestResizingWithAPassHoldsOneSetOfImages(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{Width: 800, Height: 600})
	r.AddPass(&warren.Pass{Setup: func(s *warren.PassSetup) { s.Write("light") }, Execute: func(*warren.PassContext) error { return nil }})
	r.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Read("light") },
		Execute: func(c *warren.PassContext) error { return c.Shade(nil, blend.Multiply, "light") },
	})
	stage := scene.NewContainer()
	steady := rt.Render(t, r, stage).GPUBytes
	for i := range 50 {
		r.Resize(800-i, 600, 1)
		if held := rt.Render(t, r, stage).GPUBytes; held > steady {
			t.Fatalf("%d bytes became %d", steady, held)
		}
	}
}
