package laws

import (
	"fmt"
	"image"
	"image/color"

	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func box(x, y, w, h float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(w, h)
	s.SetTintRGB(rgb)
	return s
}

// art returns pixel art whose red and green number its columns and rows, and whose blue is given.
func (t *trial) art(w, h int, blue uint8) *texture.Texture {
	options := &texture.Options{Filter: texture.Nearest, NoAtlas: t.oneIn(3)}
	return rt.Paint(t.rig.t, w, h, options, func(x, y int) color.Color { return color.RGBA{uint8(10 * x), uint8(10 * y), blue, 255} })
}

// find returns the box around the pixels with some blue.
func find(img *image.RGBA, blue uint8) (around image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y).B == blue {
				around = around.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return around
}

// roundingHoldsStill has a camera follow one sprite past two that stand still.
func roundingHoldsStill(t *trial) error {
	all := t.oneIn(2)
	r, world := t.renderer(setup{round: all}), scene.NewContainer()
	start := [2]float32{t.between(-300, 300), t.between(-300, 300)}
	var sprites [3]*scene.Sprite
	for i := range sprites {
		tex := t.art(3+t.IntN(4), 3+t.IntN(4), uint8(200+i))
		defer tex.Source().Destroy()
		s, scale := scene.NewSprite(tex), oneOf[float32](t, 1, 1, 1.5, 0.7)
		s.SetAnchor(oneOf[float32](t, 0, 0.5, 1, 0.3), oneOf[float32](t, 0, 0.5, 1))
		s.SetScale(scale*oneOf[float32](t, 1, -1), scale)
		s.SetPosition(start[0]+t.between(-3, 3)+t.nudge, start[1]+t.between(-1, 1)+t.nudge+[]float32{0, -22, 22}[i])
		s.SetRoundPixels(!all)
		sprites[i] = s
		world.AddChild(s)
	}
	camera := scene.NewCamera(world, geom.R(0, 0, oneOf[float32](t, side, side-1), side))
	camera.SetZoom(oneOf(t, 1, 1, 1.25, 1.37))
	hero, root := sprites[0], scene.NewContainer(camera)
	var first [3]image.Rectangle
	for step := range 4 {
		hero.SetPosition(start[0]+t.between(-8, 8)+t.nudge, start[1]+t.between(-1, 1)+t.nudge)
		camera.LookAt(float64(hero.X()), float64(hero.Y()))
		img := t.frame(r, root)
		now := [3]image.Rectangle{find(img, 200), find(img, 201), find(img, 202)}
		if step == 0 {
			first, t.want = now, img
		}
		t.got = img
		pan := now[1].Min.Sub(first[1].Min)
		if now[0].Empty() || now != [3]image.Rectangle{first[0], first[1].Add(pan), first[2].Add(pan)} {
			return fmt.Errorf("the followed sprite and the still ones were at %v, and are at %v", first, now)
		}
	}
	return nil
}

// halfPixelsKeepRows shows pixel art at a whole scale, on half and quarter pixels.
func halfPixelsKeepRows(t *trial) error {
	w, h, scale := 2+t.IntN(14), 2+t.IntN(14), 1+t.IntN(3)
	tex := t.art(w, h, 200)
	defer tex.Source().Destroy()
	s := scene.NewSprite(tex)
	place := func() float32 { return (float32(46+t.IntN(4)) + oneOf[float32](t, 0.5, 0.5, 0.25, 0)) / t.resolution }
	s.SetAnchor(0.5, 0.5)
	s.SetPosition(place(), place())
	s.SetScale(float32(scale)/t.resolution*oneOf[float32](t, 1, -1), float32(scale)/t.resolution*oneOf[float32](t, 1, -1))
	r := t.renderer(setup{round: t.oneIn(3)})
	root := scene.NewContainer(s)
	if t.oneIn(3) {
		target, err := texture.NewTarget(side, side, &texture.Options{Resolution: t.resolution})
		t.must(err)
		defer target.Source().Destroy()
		t.must(r.RenderTo(target, root, nil))
		root = scene.NewContainer(scene.NewSprite(target))
	}
	img, counts := t.frame(r, root), map[color.RGBA]int{}
	t.got, t.want = img, img
	around := find(img, 200)
	for i := range around.Dx() * around.Dy() {
		counts[img.RGBAAt(around.Min.X+i%around.Dx(), around.Min.Y+i/around.Dx())]++
	}
	for texel, count := range counts {
		if count != scale*scale {
			return fmt.Errorf("at scale %d and %v, texel %v is on %d pixels", scale, s.Position(), texel, count)
		}
	}
	if len(counts) != w*h {
		return fmt.Errorf("%d of %d texels are shown", len(counts), w*h)
	}
	return nil
}

// framesKeepToThemselves shows a green frame of a red sheet in each way, at any scale.
func framesKeepToThemselves(t *trial) error {
	size := image.Pt(oneOf(t, 64, 64, 61, 75), oneOf(t, 64, 64, 50, 67))
	frame := image.Rect(0, 0, 16, 16).Add(image.Pt(16, 16))
	if t.oneIn(2) {
		frame = image.Rect(0, 0, 3+t.IntN(25), 3+t.IntN(25)).Add(image.Pt(1+t.IntN(20), 1+t.IntN(20)))
	}
	options := &texture.Options{Mipmaps: !t.oneIn(4), Filter: oneOf(t, texture.Linear, texture.Linear, texture.Nearest)}
	sheet := rt.Paint(t.rig.t, size.X, size.Y, options, func(x, y int) color.Color {
		if image.Pt(x, y).In(frame) {
			return color.RGBA{0, 255, 0, 255}
		}
		return color.RGBA{255, 0, 0, 255}
	})
	defer sheet.Source().Destroy()
	tile, err := sheet.Crop(geom.R(float32(frame.Min.X), float32(frame.Min.Y), float32(frame.Dx()), float32(frame.Dy())))
	t.must(err)

	const reach = 4000 // past the screen at any zoom
	zoom := float64(t.between(0.2, 1.5) * t.between(0.3, 2))
	var n scene.Node
	switch t.IntN(4) {
	case 0:
		n = scene.NewSprite(tile)
	case 1:
		layer := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: tile})
		cells := oneOf(t, 6, 14)
		layer.Fill(image.Rect(-cells, -cells, cells, cells), 1)
		n = layer
	case 2:
		tiling := scene.NewTilingSprite(tile)
		tiling.SetSize(300, 300)
		n = tiling
	default:
		panel := scene.NewNineSliceSprite(sheet)
		panel.SetBorders(texture.Borders{
			Left: float32(frame.Min.X), Top: float32(frame.Min.Y), Right: float32(size.X - frame.Max.X), Bottom: float32(size.Y - frame.Max.Y),
		})
		// The centre's left edge is just off the screen.
		panel.SetSize(reach, reach)
		panel.SetPosition(-float32(frame.Min.X)-side/2/float32(zoom)-1, -reach/2)
		n = panel
	}
	camera := scene.NewCamera(n, geom.R(0, 0, side, side))
	camera.SetZoom(zoom)
	camera.LookAt(float64(t.Float32()), float64(t.Float32()))
	if _, sliced := n.(*scene.NineSliceSprite); !sliced && t.oneIn(3) {
		camera.SetRoll(t.Float64())
	}
	r := t.renderer(setup{})
	r.SetBackground(color.Black)
	img, green := t.frame(r, camera), 0
	t.got, t.want = img, img
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] > 3 {
			return fmt.Errorf("a %T of frame %v of %v with %+v, at zoom %v, has %d of its neighbours' red", n, frame, size, *options, zoom, img.Pix[i])
		}
		green += int(img.Pix[i+1])
	}
	if green == 0 && zoom > 0.5 {
		return fmt.Errorf("a %T shows nothing", n)
	}
	return nil
}
