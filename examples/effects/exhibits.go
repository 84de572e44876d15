package main

import (
	"embed"
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func (g *gallery) showFiltered(name string, list ...shaders.Filter) *scene.Container {
	bunny := centred(g.art.bunny)
	bunny.SetFilters(list...)
	return g.show(name, bunny)
}

func (g *gallery) showFilters() {
	hue, noise, waves := filters.NewColorMatrix(), filters.NewNoise(0.5), filters.NewDisplacement(scene.NewSprite(g.art.waves))
	waves.Scale, waves.Padding = mgl32.Vec2{10, 0}, 5
	shadow := filters.NewDropShadow(7, 7)
	shadow.Color = color.Black

	g.showFiltered("no filter")
	g.showFiltered("alpha", filters.NewAlpha(0.4))
	g.showFiltered("blur", filters.NewBlur(3))
	g.showFiltered("sepia", filters.NewColorMatrix(filters.Sepia()))
	g.showFiltered("hue", hue)
	g.showFiltered("displacement", waves).AddChild(waves.Map)
	g.showFiltered("noise", noise)
	g.showFiltered("outline", filters.NewOutline(4, color.RGBA{0x30, 0xd0, 0x80, 0xff}))
	g.showFiltered("drop shadow", shadow)
	g.showFiltered("glow", filters.NewGlow(14, color.RGBA{0x40, 0xc0, 0xff, 0xff}))
	g.showFiltered("bloom", &filters.Bloom{Threshold: 0.5, Intensity: 0.6, Blur: 5})
	g.showFiltered("a chain", filters.NewColorMatrix(filters.Negative()), filters.NewOutline(3, color.White), shadow)
	g.animate(func(seconds float32) {
		hue.Matrix = filters.Hue(120 + 60*seconds)
		noise.Seed++
		waves.Map.SetPosition(0, 20*seconds)
	})
}

func (g *gallery) showMasks() {
	star := func() *scene.Graphics {
		s := scene.NewGraphics().Star(0, 0, 5, 52, 26, 0).FillRGB(0xffffff, 1)
		g.animate(func(seconds float32) { s.SetRotation(seconds / 2) })
		return s
	}
	masked := func(content, mask scene.Node, options scene.MaskOptions) *scene.Container {
		c := scene.NewContainer(content, mask)
		c.SetMask(mask)
		c.SetMaskOptions(options)
		return c
	}
	var plain scene.MaskOptions
	g.show("rectangle mask", masked(centred(g.art.bunny), scene.NewGraphics().Rect(-30, -30, 60, 60).FillRGB(0xffffff, 1), plain))
	g.show("shape mask", masked(centred(g.art.stripes), star(), plain))
	g.show("inverse mask", masked(centred(g.art.stripes), star(), scene.MaskOptions{Inverse: true}))
	g.show("sprite mask", masked(centred(g.art.stripes), centred(g.art.spot), plain))
	g.show("nested masks", masked(masked(centred(g.art.stripes), star(), plain), centred(g.art.spot), plain))
}

func (g *gallery) showBlending() {
	for _, mode := range []blend.Mode{blend.Multiply, blend.Overlay, blend.Difference, blend.Luminosity} {
		bunny := centred(g.art.bunny)
		bunny.SetBlendMode(mode)
		g.show(mode.String(), centred(g.art.stripes), bunny)
	}
}

// showCache turns many sprites for the price of one quad.
func (g *gallery) showCache() {
	wreath := scene.NewContainer()
	for i := range 12 {
		bunny := centred(g.art.bunny)
		bunny.SetScale(0.25, 0.25)
		bunny.SetPivot(0, 170)
		bunny.SetRotation(mgl32.DegToRad(float32(30 * i)))
		wreath.AddChild(bunny)
	}
	wreath.CacheAsTexture(0)
	g.show("cached", wreath)
	g.animate(wreath.SetRotation)
}

// showTrail draws into a texture without clearing it, and rubs a little out in each frame.
func (g *gallery) showTrail() error {
	canvas, err := texture.NewTarget(110, 110, &texture.Options{Resolution: g.app.Resolution()})
	if err != nil {
		return err
	}
	rubber, brush := scene.NewSprite(texture.White()), centred(g.art.bunny)
	rubber.SetSize(110, 110)
	rubber.SetAlpha(0.06)
	rubber.SetBlendMode(blend.Erase)
	brush.SetScale(0.35, 0.35)
	stroke := scene.NewContainer(rubber, brush)
	g.show("render texture", centred(canvas))
	g.animations = append(g.animations, func(seconds float32) error {
		sin, cos := geom.Sincos(5 * seconds)
		brush.SetPosition(55+36*cos, 55+36*sin)
		return g.app.Renderer.RenderTo(canvas, stroke, &warren.DrawOptions{Keep: true})
	})
	return nil
}

//go:embed *.glsl
var shaderFiles embed.FS

func (g *gallery) loadShader(name string) (*shaders.Shader, error) {
	source, err := shaders.Load(shaderFiles, name)
	if err != nil {
		return nil, err
	}
	return g.app.Renderer.NewShader(source)
}

func (g *gallery) showShaders() error {
	mosaic, mosaicErr := g.loadShader("mosaic")
	flag, flagErr := g.loadShader("flag")
	paint, paintErr := g.loadShader("paint")
	if err := errors.Join(mosaicErr, flagErr, paintErr); err != nil {
		return err
	}
	g.showFiltered("shader on a filter", filters.NewCustom(mosaic))

	cloth := scene.NewMeshPlane(g.art.stripes, 24, 2)
	cloth.SetPivot(52, 52)
	cloth.SetScale(1, 0.7)
	cloth.SetShader(flag)
	g.show("shader on a mesh", cloth)

	bunny := centred(g.art.bunny)
	paint.SetExtra(0, g.art.stripes)
	bunny.SetShader(paint)
	g.show("shader on a sprite", bunny)

	g.animations = append(g.animations, func(seconds float32) error {
		sin, _ := geom.Sincos(seconds)
		return errors.Join(
			shaders.SetParams(mosaic, struct{ Size float32 }{5 + 3*sin}),
			shaders.SetParams(flag, struct{ Time float32 }{seconds}),
		)
	})
	return nil
}

// showLighting multiplies the screen by an image of lamps. It is white wherever the lights are on.
func (g *gallery) showLighting() {
	cell := g.show("lighting pass", centred(g.art.stripes), centred(g.art.bunny))
	shade, lamp, torch := centred(texture.White()), centred(g.art.spot), centred(g.art.spot)
	shade.SetSize(105, 105)
	shade.SetTintRGB(0x202030)
	torch.SetScale(4, 4)
	overCell := scene.NewContainer(shade, lamp)
	lights := scene.NewContainer(overCell, torch)
	lamp.SetBlendMode(blend.Add)
	torch.SetBlendMode(blend.Add)
	var ambient warren.DrawOptions
	g.animate(func(seconds float32) {
		sin, cos := geom.Sincos(seconds)
		overCell.SetPosition(cell.Position().Elem())
		overCell.SetScale(cell.Scale().Elem())
		lamp.SetPosition(20*cos, 20*sin)
		torch.SetPosition(g.app.Input.Mouse().Elem())
		torch.SetVisible(g.dark)
		ambient.Background = day
		if g.dark {
			ambient.Background = night
		}
	})
	g.app.Renderer.AddPass(&warren.Pass{
		Name:    "lamps",
		Setup:   func(s *warren.PassSetup) { s.Write("light") },
		Execute: func(c *warren.PassContext) error { return c.Draw(lights, &ambient) },
	})
	g.app.Renderer.AddPass(&warren.Pass{
		Name:    "lighting",
		Setup:   func(s *warren.PassSetup) { s.Read("light") },
		Execute: func(c *warren.PassContext) error { return c.Shade(nil, blend.Multiply, "light") },
	})
}

var day, night color.Color = color.White, color.Gray{Y: 0x28}
