package edittest

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var litKind = addKind("lit", func(dice) *lights.Lit { return lights.NewLit() })

// Each setter is in the table of one kind of light, and serves the others too.

var ambientKind = addKind("ambient light", func(d dice) *lights.Ambient {
	l := lights.NewAmbient(d.color())
	l.SetIntensity(0.3)
	return l
}, edits[*lights.Ambient]{
	"SetColor":    func(d dice, l *lights.Ambient) { l.SetColor(d.color()) },
	"SetColorRGB": func(d dice, l *lights.Ambient) { l.SetColorRGB(d.Uint32()) },
})

var pointKind = addKind("point light", func(d dice) *lights.Point {
	l := lights.NewPoint(d.between(30, 90), d.color())
	l.SetShadows(!d.oneIn(4))
	l.SetSoftness(oneOf(d, 0, d.between(0, 6)))
	return l
}, edits[*lights.Point]{
	"SetRadius":    func(d dice, l *lights.Point) { l.SetRadius(oneOf(d, 0, d.between(10, 90), d.between(90, 400))) },
	"SetIntensity": func(d dice, l *lights.Point) { l.SetIntensity(oneOf(d, 0, d.between(0.3, 1.5))) },
	"SetFalloff":   func(d dice, l *lights.Point) { l.SetFalloff(d.between(1, 5)) },
	"SetHeight":    func(d dice, l *lights.Point) { l.SetHeight(d.between(4, 40)) },
	"SetShadows":   func(d dice, l *lights.Point) { l.SetShadows(!l.Shadows()) },
	"SetSoftness":  func(d dice, l *lights.Point) { l.SetSoftness(oneOf(d, 0, d.between(0, 10))) },
})

var spotKind = addKind("spot light", func(d dice) *lights.Spot {
	l := lights.NewSpot(d.between(40, 120), d.between(0.5, 3), d.color())
	l.SetShadows(d.oneIn(2))
	return l
}, edits[*lights.Spot]{
	"SetAngle":   func(d dice, l *lights.Spot) { l.SetAngle(d.between(0, 7)) },
	"SetFeather": func(d dice, l *lights.Spot) { l.SetFeather(d.between(0.1, 1)) },
})

var directionalKind = addKind("directional light", func(d dice) *lights.Directional {
	l := lights.NewDirectional(d.color())
	l.SetIntensity(0.2)
	l.SetShadows(d.oneIn(2))
	return l
}, edits[*lights.Directional]{
	"SetElevation": func(d dice, l *lights.Directional) { l.SetElevation(d.between(0, 1.5)) },
	"SetShadowLength": func(d dice, l *lights.Directional) {
		l.SetShadowLength(oneOf(d, d.between(5, 200), float32(math.Inf(1))))
	},
	"SetSoftness": func(d dice, l *lights.Directional) { l.SetSoftness(d.between(0, 0.3)) },
})

var occluderKind = addKind("occluder", func(d dice) *lights.Occluder {
	return oneOf(d, lights.NewOccluder(d.star()...), lights.NewLineOccluder(d.scatter(3, 24)...), lights.NewRectOccluder(d.area()))
}, edits[*lights.Occluder]{
	"SetPoints": func(d dice, o *lights.Occluder) { o.SetPoints(d.star()...) },
	"SetDepth":  func(d dice, o *lights.Occluder) { o.SetDepth(d.depth()) },
})

// walls are a tile occluder with its layer, which is in no tree.
type walls struct {
	*lights.TileOccluder
	layer *scene.TileLayer
}

var wallsKind = addKind("tile occluder", func(d dice) walls {
	slope := scene.TileShape{Points: []mgl32.Vec2{{0, 6}, {6, 0}, {6, 6}}, Open: d.oneIn(4)}
	grid := scene.TileGrid{Orientation: scene.TileOrientation(d.IntN(4)), Width: 6, Height: 6, HexSide: 2}
	layer := scene.NewTileLayer(grid, scene.Tile{}, scene.Tile{}, scene.Tile{Size: mgl32.Vec2{6, 6}, Shapes: []scene.TileShape{slope}})
	layer.Fill(d.nearCells(), 1)
	layer.Fill(d.nearCells(), d.cell())
	return walls{lights.NewTileOccluder(layer), layer}
}, edits[walls]{
	"Fill":          func(d dice, w walls) { w.layer.Fill(d.nearCells(), d.cell()) },
	"SetDepth":      func(d dice, w walls) { w.SetDepth(d.depth()) },
	"SetShapesOnly": func(_ dice, w walls) { w.SetShapesOnly(!w.ShapesOnly()) },
	"SetFilter": func(d dice, w walls) {
		open := scene.Cell(d.IntN(4))
		w.SetFilter(func(c scene.Cell) bool { return c.Tile() != open })
	},
})

func (d dice) depth() float32 { return oneOf(d, 0, d.between(2, 20), float32(math.Inf(1))) }

// star returns a polygon that does not cross itself, wound either way.
func (d dice) star() []mgl32.Vec2 {
	points := make([]mgl32.Vec2, 3+d.IntN(6))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = mgl32.Vec2{float32(cos), float32(sin)}.Mul(d.between(3, 14))
	}
	if d.oneIn(2) {
		slices.Reverse(points)
	}
	return points
}

func setUnlit(_ dice, n scene.Node) { lights.SetUnlit(n, !lights.IsUnlit(n)) }

// lit reports whether the root is.
func (s *Scene) lit() bool { return s.config.Seed%7 == 4 && slices.Contains(s.kinds, litKind) }

// lightRoot puts a Lit in the place of the root, before anything refers to that.
func (s *Scene) lightRoot() {
	s.on(s.root(), "make the root a Lit", func(t turn) {
		if t.node.base().Parent() == nil && t.node.base().ChildCount() == 0 {
			t.node.base().Destroy()
			t.add(rootID, litKind, 0, nil)
		}
	})
}

// addLights puts some of each kind in the first view.
func (s *Scene) addLights() {
	for _, k := range []*kind{ambientKind, pointKind, pointKind, spotKind, directionalKind, occluderKind, occluderKind, wallsKind} {
		s.recent = append(s.recent, s.add(k, s.root(), s.within(size/3).Add(mgl32.Vec2{size / 2, size / 2})))
	}
}

// addMaps gives some of the textures a normal map, a glow map or both.
func (s *shared) addMaps() {
	for i, t := range s.textures {
		if i%3 == 1 {
			s.setMap(t.Source(), (*texture.Source).SetNormalMap, i)
		}
		if i%5 == 2 {
			s.setMap(t.Source(), (*texture.Source).SetGlowMap, i)
		}
	}
}

// setMap gives a source a new map, if it can have one. Its blue is 255, as that of a normal map is near.
func (s *shared) setMap(of *texture.Source, set func(of, m *texture.Source) error, number int) {
	if of.IsTarget() || of.Destroyed() {
		return
	}
	img := paint(of.Size().X, of.Size().Y, number)
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i], img.Pix[i+2] = img.Pix[i+2], 255
	}
	options := of.Options()
	must(set(of, s.newTexture(img, &options).Source()))
}

func init() {
	ofMap := func(edit func(dice, *texture.Source)) func(dice, *texture.Texture) {
		return func(d dice, t *texture.Texture) {
			m := oneOf(d, t.Source().NormalMap(), t.Source().GlowMap())
			if m != nil {
				edit(d, m)
			}
		}
	}
	addShared("texture", dice.texture, edits[*texture.Texture]{
		"SetNormalMap": func(d dice, t *texture.Texture) {
			d.shared.setMap(t.Source(), (*texture.Source).SetNormalMap, d.IntN(100))
		},
		"SetGlowMap": func(d dice, t *texture.Texture) {
			d.shared.setMap(t.Source(), (*texture.Source).SetGlowMap, d.IntN(100))
		},
		"SetNormalMap(nil)": func(_ dice, t *texture.Texture) { must(t.Source().SetNormalMap(nil)) },
		"SetGlowMap(nil)":   func(_ dice, t *texture.Texture) { must(t.Source().SetGlowMap(nil)) },
		"Update, of a Map":  ofMap(dice.update),
		"Destroy, of a Map": ofMap(func(_ dice, m *texture.Source) { m.Destroy() }),
	})
}
