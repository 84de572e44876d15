package adaptortest

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/warren2d/warren/adaptor"
)

func checkClear(r *rig) {
	r.must(r.Submit())
	r.expect("a new target", r.screen, solid(none))

	// Neither the scissor nor the colour mask of the last draw limits a clear.
	g, masked := r.geometry(fill(whole, red)), r.quads(0, 1)
	masked.Scissor, masked.Stencil = image.Rect(1, 1, 2, 2), adaptor.StencilIncrementAll
	r.frame(adaptor.Pass{Target: r.screen, Stencil: true}, g, masked)
	grey := solid(color.RGBA{128, 64, 32, 192})
	r.frame(adaptor.Pass{Target: r.screen, Clear: true, Color: [4]float32{128.0 / 255, 64.0 / 255, 32.0 / 255, 192.0 / 255}}, g)
	r.expect("a clear", r.screen, grey)

	r.pass(adaptor.Pass{Target: r.screen}, g) // with no SetUniforms
	r.must(r.Submit())
	r.expect("an empty pass", r.screen, grey)
}

func checkOrientation(r *rig) {
	mark, cut := image.Rect(1, 0, 4, 2), image.Rect(5, 1, 7, 4)
	g := r.geometry(fill(mark, red), fill(whole, green), fill(whole, white))
	scissored := r.quads(1, 1)
	scissored.Scissor = cut
	r.paint(r.all(r.screen), gradient)
	r.frame(adaptor.Pass{Target: r.screen}, g, r.quads(0, 1), scissored)
	want := picture(gradient).with(mark, solid(red)).with(cut, solid(green))
	r.expect("draws over an upload", r.screen, want)
	part := adaptor.Region{Texture: r.screen, Rect: image.Rect(3, 1, 8, 4)}
	r.expectNear("reading a part", part, func(x, y int) color.RGBA { return want(x+3, y+1) }, 0)

	second := r.target(side, false)
	r.frame(cleared(second), g, r.sampling(2, 1, r.screen, adaptor.Sampler{Nearest: true}))
	r.expect("a sampled target", second, want)

	// The viewport follows the target, whose width and height differ here.
	wide := adaptor.Texture(len(r.sizes))
	r.sizes = append(r.sizes, side)
	r.must(r.CreateTexture(wide, adaptor.TextureDesc{Width: 3 * side, Height: side, Layers: 1, Levels: 1, Target: true}))
	stretched := r.quads(0, 1)
	stretched.Scissor.Max.X *= 3
	r.frame(cleared(wide), g, stretched)
	r.expectNear("a wide target", adaptor.Region{Texture: wide, Rect: stretched.Scissor}, solid(none).with(image.Rect(3, 0, 12, 2), solid(red)), 0)
}

func checkUniforms(r *rig) {
	g := r.geometry(fill(image.Rect(0, 0, 2, 2), white))
	// The data grows and shrinks, and what an offset holds changes from frame to frame.
	for frame, far := range []int{blockSize, 1 << 20, blockSize, blockSize} {
		data := make([]byte, far+blockSize)
		copy(data, uniforms(side))
		copy(data[far:], uniforms(side))
		putFloats(data[far+adaptor.UniformSize-16:], 1, 1, 0, 1)
		putFloats(data[far+adaptor.UniformSize:], 4, float32(frame))
		putFloats(data[far+blockSize-16:], 0, 1, 1, 1)
		tinted, shifted := r.quads(0, 1), r.quads(0, 1)
		tinted.Uniforms, shifted.Params = far, far+adaptor.UniformSize
		r.SetUniforms(data)
		clear(data)
		r.pass(cleared(r.screen), g, tinted, shifted)
		r.must(r.Submit())
		r.expect(fmt.Sprint("frame ", frame), r.screen, solid(none).
			with(image.Rect(0, 0, 2, 2), solid(color.RGBA{255, 255, 0, 255})).
			with(image.Rect(4, frame, 6, frame+2), solid(color.RGBA{0, 255, 255, 255})))
	}
}

// blended works out a blend from its definition, not from Blend.Equation.
func blended(b adaptor.Blend, src, dst color.RGBA) color.RGBA {
	behind := 1 - float64(src.A)/255
	channel := func(source, destination uint8, isAlpha bool) uint8 {
		s, d := float64(source)/255, float64(destination)/255
		v := s + d*behind
		switch {
		case b == adaptor.BlendAdd:
			v = s + d
		case b == adaptor.BlendMultiply && !isAlpha:
			v = s*d + d*behind
		case b == adaptor.BlendScreen:
			v = s + d - s*d
		case b == adaptor.BlendErase:
			v = d * behind
		case b == adaptor.BlendMin:
			v = min(s, d)
		case b == adaptor.BlendMax:
			v = max(s, d)
		case b == adaptor.BlendNone:
			v = s
		case b >= adaptor.BlendAddBehind && isAlpha:
			v = d
		case b == adaptor.BlendAddBehind:
			v = d + s*(1-float64(dst.A)/255)
		case b == adaptor.BlendSubtractBehind:
			v = d - s*(1-float64(dst.A)/255)
		}
		return uint8(min(max(v, 0), 1)*255 + 0.5)
	}
	return color.RGBA{channel(src.R, dst.R, false), channel(src.G, dst.G, false), channel(src.B, dst.B, false), channel(src.A, dst.A, true)}
}

func checkBlend(r *rig) {
	checkBlends(r, func(x int) adaptor.Blend { return adaptor.Blend(x) })
	if r.info.Features.BlendBehind {
		checkBlends(r, func(x int) adaptor.Blend { return adaptor.BlendAddBehind + adaptor.Blend(x%2) })
	}
}

func checkBlends(r *rig, ofColumn func(x int) adaptor.Blend) {
	src := color.RGBA{120, 20, 70, 140}
	dst := func(_, y int) color.RGBA { return color.RGBA{uint8(12 * y), 90, uint8(90 - 12*y), uint8(100 + 20*y)} }
	var draws []adaptor.Draw
	for x := range side { // one column for each blend
		d := r.quads(0, 1)
		d.Blend, d.Scissor = ofColumn(x), image.Rect(x, 0, x+1, side)
		draws = append(draws, d)
	}
	r.paint(r.all(r.screen), dst)
	r.frame(adaptor.Pass{Target: r.screen}, r.geometry(fill(whole, src)), draws...)
	r.expectNear("blends by column", r.all(r.screen), func(x, y int) color.RGBA { return blended(ofColumn(x), src, dst(x, y)) }, 1)
}

func checkStencil(r *rig) {
	area := image.Rect(2, 1, 6, 5)
	g := r.geometry(fill(area, red), fill(whole, green))
	stencil := func(first int, mode adaptor.Stencil, ref uint8) adaptor.Draw {
		d := r.quads(first, 1)
		d.Stencil, d.StencilRef = mode, ref
		return d
	}
	inside, outside := solid(none).with(area, solid(green)), solid(green).with(area, solid(none))
	for _, target := range []adaptor.Texture{r.screen, r.target(side, true)} {
		keep := adaptor.Pass{Target: target, Clear: true, Stencil: true}
		zero := keep
		zero.ClearStencil = true
		r.frame(zero, g, stencil(0, adaptor.StencilDecrementAll, 9))
		r.expect("a write to the stencil", target, solid(none))
		r.frame(cleared(target), g, r.quads(1, 1))
		r.expect("a pass with no stencil", target, solid(green))
		r.frame(keep, g, stencil(1, adaptor.StencilTest, 255))
		r.expect("a kept stencil, wrapped down", target, inside)
		r.frame(keep, g, stencil(1, adaptor.StencilIncrement, 255), stencil(1, adaptor.StencilTest, 0))
		r.expect("wrapped up", target, solid(green))
		r.frame(keep, g, stencil(0, adaptor.StencilIncrementAll, 9), stencil(1, adaptor.StencilDecrement, 0), stencil(1, adaptor.StencilTest, 255))
		r.expect("a decrement where equal", target, outside)
		r.frame(zero, g, stencil(1, adaptor.StencilTest, 0))
		r.expect("a cleared stencil", target, solid(green))
	}
}

func checkTopology(r *rig) {
	g := r.geometry(quad{x0: -1, y0: 1.5, x1: 9, y1: 3.5, color: red}, quad{x0: 2.5, y0: 5.5, x1: 6.5, y1: 7.5, color: green})
	r.write(g.Indices, 0, appendWords(nil, 0, 1, 2, 3, 4, 7))
	lines, points := r.quads(0, 0), r.quads(0, 0)
	lines.Topology, lines.Count = adaptor.Lines, 4
	points.Topology, points.First, points.Count = adaptor.Points, 4, 2
	r.frame(cleared(r.screen), g, lines, points)
	r.expect("lines and points", r.screen, solid(none).
		with(image.Rect(0, 1, 8, 2), solid(red)).with(image.Rect(0, 3, 8, 4), solid(red)).
		with(image.Rect(2, 5, 3, 6), solid(green)).with(image.Rect(6, 7, 7, 8), solid(green)))
}

func checkAntialias(r *rig) {
	smooth := r.target(side, true)
	g := r.geometry(quad{x1: 3.5, y1: side, color: red}, quad{x0: 3.5, x1: side, y1: side, color: green})
	left, edge := image.Rect(0, 0, 3, side), image.Rect(3, 0, 4, side)
	r.frame(adaptor.Pass{Target: smooth}, g, r.quads(0, 1))
	r.expectNear("half of a pixel", r.all(smooth), solid(none).with(left, solid(red)).with(edge, solid(color.RGBA{128, 0, 0, 128})), 1)

	// Only the samples themselves, not the resolved pixel, can be completed to an opaque one. The
	// resolve covers all of the target, whatever the last scissor.
	r.paint(r.all(smooth), solid(blue))
	corner := r.quads(0, 1)
	corner.Scissor = image.Rect(0, 0, 1, 1)
	r.frame(adaptor.Pass{Target: smooth}, g, r.quads(1, 1), corner)
	r.expectNear("the other half", r.all(smooth), solid(green).with(left, solid(red)).with(edge, solid(color.RGBA{128, 128, 0, 255})), 1)
}

// model is a target as the contract defines it.
type model struct {
	handle  adaptor.Texture
	pixels  [side][side]color.RGBA
	stencil [side][side]uint8
}

func (m *model) begin(p adaptor.Pass) {
	if p.Clear {
		clear(m.pixels[:])
	}
	if p.ClearStencil {
		clear(m.stencil[:])
	}
}

func (m *model) draw(d adaptor.Draw, area image.Rectangle, c color.RGBA) {
	area = area.Intersect(d.Scissor)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			value := &m.stencil[y][x]
			switch {
			case d.Stencil == adaptor.StencilIncrementAll, d.Stencil == adaptor.StencilIncrement && *value == d.StencilRef:
				*value++
			case d.Stencil == adaptor.StencilDecrementAll, d.Stencil == adaptor.StencilDecrement && *value == d.StencilRef:
				*value--
			case d.Stencil == adaptor.StencilOff, d.Stencil == adaptor.StencilTest && *value == d.StencilRef:
				m.pixels[y][x] = blended(d.Blend, c, m.pixels[y][x])
			}
		}
	}
}

// checkRandomDraws changes state in every order, which is where a cache of it goes wrong. Channels
// are 0 or 255, so that every blend is exact.
func checkRandomDraws(r *rig) {
	random := rand.New(rand.NewPCG(1, 2))
	rect := func() image.Rectangle {
		return image.Rect(random.IntN(4), random.IntN(4), side-random.IntN(4), side-random.IntN(4))
	}
	colors := []color.RGBA{red, green, blue, white, none}
	var areas []image.Rectangle
	var geometries []adaptor.Geometry
	var textures []adaptor.Texture
	for _, c := range colors {
		areas = append(areas, rect())
		geometries = append(geometries, r.geometry(fill(areas[len(areas)-1], white)))
		textures = append(textures, r.image(1, solid(c)))
	}
	models := []*model{{handle: r.screen}, {handle: r.target(side, false)}}
	for frame := range 12 {
		r.SetUniforms(uniforms(side))
		for range 3 {
			m := models[random.IntN(len(models))]
			pass := adaptor.Pass{Target: m.handle, Clear: random.IntN(4) == 0, Stencil: random.IntN(3) > 0}
			pass.ClearStencil = pass.Stencil && random.IntN(3) == 0
			m.begin(pass)
			r.BeginPass(&pass)
			for range random.IntN(8) {
				shape, tint := random.IntN(len(areas)), random.IntN(len(colors))
				d := r.sampling(0, 1, textures[tint], adaptor.Sampler{})
				d.Scissor = rect()
				if pass.Stencil && random.IntN(3) > 0 {
					d.Stencil, d.StencilRef = adaptor.Stencil(1+random.IntN(5)), uint8(random.IntN(3)-1)
				} else {
					d.Blend = adaptor.Blend(random.IntN(8))
				}
				m.draw(d, areas[shape], colors[tint])
				r.Start(&geometries[shape])
				r.Execute(&d)
			}
			r.EndPass()
		}
		r.must(r.Submit())
		for _, m := range models {
			r.expect(fmt.Sprint("frame ", frame), m.handle, func(x, y int) color.RGBA { return m.pixels[y][x] })
		}
	}
}
