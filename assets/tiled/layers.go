package tiled

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/scene"
)

func (r *reader) readMap(n *doc.Node) *Map {
	expect(n, "map")
	n.Require("tilewidth", "tileheight")
	m := &Map{
		Class: n.String("class"),
		Grid: scene.TileGrid{
			Orientation: scene.TileOrientation(n.Choice("orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique")),
			Order:       scene.TileOrder(n.Choice("renderorder", "right-down", "right-up", "left-down", "left-up")),
			Width:       float32(n.Count("tilewidth")),
			Height:      float32(n.Count("tileheight")),
			HexSide:     float32(n.Count("hexsidelength")),
			Skew:        readPoint(n, "skewx", "skewy", 0),
			StaggerX:    n.Choice("staggeraxis", "y", "x") == 1,
			StaggerEven: n.Choice("staggerindex", "odd", "even") == 1,
		},
		Width:          n.Count("width"),
		Height:         n.Count("height"),
		Infinite:       n.Bool("infinite", false),
		ParallaxOrigin: readPoint(n, "parallaxoriginx", "parallaxoriginy", 0),
		Background:     n.Color("backgroundcolor", color.NRGBA{}),
		Properties:     readProperties(n),
	}
	if m.Grid.Width == 0 || m.Grid.Height == 0 {
		n.Fail("the tile size is %vx%v", m.Grid.Width, m.Grid.Height)
	}
	for set := range n.List("tilesets", "tileset") {
		m.Tilesets = append(m.Tilesets, r.readMapTileset(set))
	}
	slices.SortStableFunc(m.Tilesets, func(a, b MapTileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	m.Layers = r.readLayers(m, n)
	r.decodePending(n)
	return m
}

var kindOfElement = map[string]LayerKind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": GroupLayer}

func (r *reader) readLayers(m *Map, parent *doc.Node) (layers []*Layer) {
	if parent.Form != doc.Element {
		for n := range parent.Child("layers").Items {
			layers = append(layers, r.readLayer(m, n, LayerKind(n.Choice("type", "tilelayer", "objectgroup", "imagelayer", "group"))))
		}
		return layers
	}
	for n := range parent.Items {
		kind, ok := kindOfElement[n.Name]
		if ok && n.Form == doc.Element {
			layers = append(layers, r.readLayer(m, n, kind))
		}
	}
	return layers
}

var (
	blendNames = []string{
		"normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
		"color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
	}
	blendModes = []blend.Mode{
		blend.Inherit, blend.Add, blend.Multiply, blend.Screen, blend.Overlay, blend.Darken, blend.Lighten,
		blend.ColorDodge, blend.ColorBurn, blend.HardLight, blend.SoftLight, blend.Difference, blend.Exclusion,
	}
)

var white = color.NRGBA{255, 255, 255, 255}

func (r *reader) readLayer(m *Map, n *doc.Node, kind LayerKind) *Layer {
	l := &Layer{
		Kind: kind, ID: n.Int("id"), Name: n.String("name"), Class: n.String("class"),
		Visible:    n.Bool("visible", true),
		Opacity:    mgl32.Clamp(float32(n.Number("opacity", 1)), 0, 1),
		Tint:       n.Color("tintcolor", white),
		Blend:      blendModes[n.Choice("mode", blendNames...)],
		Offset:     readPoint(n, "offsetx", "offsety", 0),
		Parallax:   readPoint(n, "parallaxx", "parallaxy", 1),
		Properties: readProperties(n),
	}
	switch kind {
	case TileLayer:
		r.readChunks(m, l, n)
	case ObjectLayer:
		l.TopDown, l.Objects = n.Choice("draworder", "topdown", "index") == 0, r.readObjects(n, m.Tilesets)
	case ImageLayer:
		l.Image, l.RepeatX, l.RepeatY = r.readImage(n, false), n.Bool("repeatx", false), n.Bool("repeaty", false)
		l.Offset = cmp.Or(l.Offset, readPoint(n, "x", "y", 0)) // where old files keep it
	case GroupLayer:
		l.Layers = r.readLayers(m, n)
	}
	return l
}

func readPoint(n *doc.Node, x, y string, fallback float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(n.Number(x, fallback)), float32(n.Number(y, fallback))}
}
