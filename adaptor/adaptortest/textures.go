package adaptortest

import (
	"fmt"
	"image"
	"image/color"

	"github.com/warren2d/warren/adaptor"
)

var nearest = adaptor.Sampler{Nearest: true}

// expectLayer draws a layer of a texture of the usual size, and checks it.
func (r *rig) expectLayer(what string, t adaptor.Texture, layer int, want picture) {
	r.t.Helper()
	q := fill(whole, white)
	q.layer = uint32(layer)
	r.frame(cleared(r.screen), r.geometry(q), r.sampling(0, 1, t, nearest))
	r.expect(what, r.screen, want)
}

func checkLayers(r *rig) {
	t := r.texture(side, adaptor.TextureDesc{Layers: 3})
	layers := []picture{solid(red), gradient, solid(color.RGBA{10, 20, 30, 40})}
	for layer, p := range layers {
		r.paint(adaptor.Region{Texture: t, Layer: layer, Rect: whole}, p)
	}
	patch := image.Rect(2, 1, 5, 7)
	r.paint(adaptor.Region{Texture: t, Layer: 2, Rect: patch}, gradient)
	layers[2] = layers[2].with(patch, gradient)
	for layer, p := range layers {
		r.expectLayer(fmt.Sprint("layer ", layer), t, layer, p)
	}
}

func checkMipmaps(r *rig) {
	t := r.texture(4, adaptor.TextureDesc{Layers: 2, Levels: 3})
	areas := []image.Rectangle{image.Rect(0, 0, 4, 4), image.Rect(4, 0, 6, 2), image.Rect(6, 0, 7, 1)}
	want := solid(none)
	var quads []quad
	for level, c := range []color.RGBA{red, green, blue} {
		r.paint(adaptor.Region{Texture: t, Layer: 1, Level: level, Rect: image.Rect(0, 0, 4>>level, 4>>level)}, solid(c))
		quads = append(quads, fill(areas[level], white))
		quads[level].layer, want = 1, want.with(areas[level], solid(c))
	}
	g := r.geometry(append(quads, quad{x1: 4, y1: 4, color: white, layer: 1, to: 1.3})...)
	for _, s := range []adaptor.Sampler{nearest, {}} {
		r.frame(cleared(r.screen), g, r.sampling(0, 3, t, s))
		r.expectNear(fmt.Sprintf("each level, %+v", s), r.all(r.screen), want, 1)

		r.frame(cleared(r.screen), g, r.sampling(3, 1, t, s))
		c := r.read(r.all(r.screen))(1, 1)
		if c.R < 128 || (c.G == 0) != s.Nearest {
			r.t.Errorf("between the red and the green level, %+v gives %v", s, c)
		}
	}
}

func checkSamplers(r *rig) {
	// Two texels a side, drawn from -1 to 3 at one pixel each.
	t := r.image(2, gradient)
	g := r.geometry(quad{x1: side, y1: side, color: white, from: -1, to: 3}, fill(whole, white))
	for wrap, texels := range [][side]int{
		adaptor.WrapClamp:  {0, 0, 0, 1, 1, 1, 1, 1},
		adaptor.WrapRepeat: {0, 1, 0, 1, 0, 1, 0, 1},
		adaptor.WrapMirror: {1, 0, 0, 1, 1, 0, 0, 1},
	} {
		for _, s := range []adaptor.Sampler{{Nearest: true, Wrap: adaptor.Wrap(wrap)}, {Wrap: adaptor.Wrap(wrap)}} {
			r.frame(cleared(r.screen), g, r.sampling(0, 1, t, s))
			r.expect(fmt.Sprintf("%+v", s), r.screen, func(x, y int) color.RGBA { return gradient(texels[x], texels[y]) })
		}
	}
	r.frame(cleared(r.screen), g, r.sampling(1, 1, t, nearest))
	r.expect("magnified, nearest", r.screen, func(x, y int) color.RGBA { return gradient(x/4, y/4) })
	r.frame(cleared(r.screen), g, r.sampling(1, 1, t, adaptor.Sampler{}))
	ramp := func(i int) uint8 { return uint8(30*min(max((float64(i)+0.5)/4-0.5, 0), 1) + 0.5) }
	r.expectNear("magnified, linear", r.all(r.screen), func(x, y int) color.RGBA { return color.RGBA{ramp(x), ramp(y), 77, 255} }, 1)
}

func checkSlots(r *rig) {
	for _, slots := range []int{16, min(r.info.MaxSlots, side*side)} {
		var quads []quad
		var textures []adaptor.Texture
		for slot := range slots {
			x, y := slot%side, slot/side
			quads = append(quads, fill(image.Rect(x, y, x+1, y+1), white))
			quads[slot].slot = uint32(slot)
			textures = append(textures, r.image(1, solid(gradient(x, y))))
		}
		g := r.geometry(quads...)
		g.Program = r.compile(quadProgram(r.info.Dialect, slots))
		for _, step := range []int{1, 3, 2, 0} { // even steps repeat textures
			d := r.quads(0, slots)
			d.Textures = nil
			for slot := range slots {
				d.Textures = append(d.Textures, adaptor.Binding{Texture: textures[slot*step%slots], Sampler: nearest})
			}
			r.frame(cleared(r.screen), g, d)
			r.expect(fmt.Sprintf("%d slots in steps of %d", slots, step), r.screen, func(x, y int) color.RGBA {
				if y*side+x >= slots {
					return none
				}
				i := (y*side + x) * step % slots
				return gradient(i%side, i/side)
			})
		}
	}
}

func checkCopy(r *rig) {
	pages, grown := r.texture(side, adaptor.TextureDesc{Layers: 2}), r.texture(side, adaptor.TextureDesc{Layers: 3})
	r.paint(adaptor.Region{Texture: pages, Layer: 0, Rect: whole}, solid(red))
	r.paint(adaptor.Region{Texture: pages, Layer: 1, Rect: whole}, gradient)
	r.CopyTexture(adaptor.Region{Texture: pages, Layer: 0, Rect: whole}, grown, 2, image.Point{})
	r.CopyTexture(adaptor.Region{Texture: pages, Layer: 1, Rect: image.Rect(1, 2, 4, 7)}, grown, 2, image.Pt(5, 0))
	r.DestroyTexture(pages)
	want := solid(red).with(image.Rect(5, 0, 8, 5), func(x, y int) color.RGBA { return gradient(x+1, y+2) })
	r.expectLayer("from layer to layer", grown, 2, want)

	// A copy sees the pass before it, resolved, and ignores its scissor.
	smooth, backdrop := r.target(side, true), r.target(side, false)
	g, corner := r.geometry(fill(whole, green)), r.quads(0, 1)
	corner.Scissor = image.Rect(0, 0, 3, 2)
	r.SetUniforms(uniforms(side))
	r.pass(adaptor.Pass{Target: smooth, Clear: true, Color: [4]float32{0, 0, 1, 1}}, g, corner)
	r.CopyTexture(adaptor.Region{Texture: smooth, Rect: image.Rect(0, 0, 4, 4)}, backdrop, 0, image.Pt(2, 3))
	r.pass(cleared(smooth), g)
	r.must(r.Submit())
	r.expect("from target to target", backdrop, solid(none).with(image.Rect(2, 3, 6, 7), solid(blue).with(corner.Scissor, solid(green))))
}
