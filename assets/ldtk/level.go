package ldtk

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// readLevel reads n, which is the project's entry for a level or the root of its own file.
func (r *reader) readLevel(entry, n *doc.Node) *Level {
	n.Require("pxWid", "pxHei")
	l := &Level{
		Name: n.String("identifier"), IID: n.String("iid"), Depth: n.Int("worldDepth"),
		Size: mgl32.Vec2{float32(n.Count("pxWid")), float32(n.Count("pxHei"))}, Fields: r.readFields(n),
	}
	r.readBackground(l, n)
	r.levels[l.IID] = l
	r.levels[n.String("uid")] = l
	for link := range cmp.Or(entry.Child("__neighbours"), n.Child("__neighbours")).Items {
		r.neighbours = append(r.neighbours, neighbourLink{l, cmp.Or(link.String("levelIid"), link.String("levelUid")), link.String("dir")})
	}
	for layer := range n.Child("layerInstances").Items {
		if r.spend(&r.things, maxThings, layer, 1, thingsInError) {
			l.Layers = append(l.Layers, r.readLayer(layer))
		}
	}
	slices.Reverse(l.Layers)
	return l
}

func (r *reader) readBackground(l *Level, n *doc.Node) {
	b := &l.Background
	b.Color = n.Color("__bgColor", color.NRGBA{})
	place := n.Child("__bgPos") // LDtk leaves it out for an image that it could not find
	if place == nil || n.String("bgRelPath") == "" || !r.withImages || n.Failed() {
		return
	}
	whole, err := r.loader.LinkedTexture(assets.ImageLink{From: r.root.Name, Path: n.String("bgRelPath")})
	if err != nil {
		n.Child("bgRelPath").Fail("%w", err)
		return
	}
	place.Require("topLeftPx", "scale", "cropRect")
	corner, scale, part := readPair(place, "topLeftPx"), readPair(place, "scale"), place.Numbers("cropRect", 4)
	b.Rect = geom.R(corner[0], corner[1], part[2]*scale[0], part[3]*scale[1])
	b.Repeat = n.String("bgPos") == "Repeat"
	b.Image, _ = whole.Crop(geom.R(part[0], part[1], part[2], part[3])) // nil if the image no longer reaches there
}

var layerKinds = []string{"Tiles", "AutoLayer", "IntGrid", "Entities"}

func (r *reader) readLayer(n *doc.Node) *Layer {
	n.Require("__type", "__gridSize", "__cWid", "__cHei")
	style := r.layerStyles[n.Int("layerDefUid")]
	l := &Layer{
		Kind: LayerKind(n.Choice("__type", layerKinds...)), Name: n.String("__identifier"), IID: n.String("iid"),
		Visible: n.Bool("visible", true), Opacity: readOpacity(n, "__opacity"),
		Offset:   readPoint(n, "__pxTotalOffsetX", "__pxTotalOffsetY"),
		Parallax: style.parallax, Scaled: style.scaled,
		GridSize: n.Count("__gridSize"), Width: n.Count("__cWid"), Height: n.Count("__cHei"),
		Tileset: cmp.Or(r.tilesetOf(n, "overrideTilesetUid"), r.tilesetOf(n, "__tilesetDefUid"), style.tileset),
		Legend:  style.legend, hasRules: style.hasRules,
	}
	if l.GridSize == 0 {
		n.Fail("layer %q has cells of no size", l.Name)
	}
	if l.Kind == IntGridLayer {
		r.readValues(l, n)
	}
	r.readTiles(l, n.Child("gridTiles"), style.pivot)
	r.readTiles(l, n.Child("autoLayerTiles"), style.pivot)
	for entity := range n.Child("entityInstances").Items {
		if r.spend(&r.things, maxThings, entity, 1, thingsInError) {
			l.Entities = append(l.Entities, r.readEntity(entity))
		}
	}
	return l
}

func (r *reader) readValues(l *Layer, n *doc.Node) {
	count := int(min(int64(l.Width)*int64(l.Height), maxCells+1))
	if !r.spend(&r.cells, maxCells, n, count, "cells of IntGrids") {
		return
	}
	if int64(max(l.Width, l.Height))*int64(l.GridSize) > maxReach {
		n.Fail("layer %q is over the limit of %d pixels a side", l.Name, maxReach)
		return
	}
	list := n.Child("intGridCsv")
	if list == nil {
		l.readOldValues(n.Child("intGrid"), count)
		return
	}
	listed := strings.Count(list.Text, ",") + min(len(list.Text), 1) + list.Len() // as numbers or as strings
	if listed != count {
		list.Fail("layer %q has %d values for %dx%d cells", l.Name, listed, l.Width, l.Height)
		return
	}
	l.Values = make([]int32, 0, count)
	for text := range list.Scalars {
		value, ok := doc.ParseWhole(text, math.MinInt32, math.MaxInt32)
		if !ok {
			list.Fail("layer %q, cell %d: %.40q is not a value", l.Name, len(l.Values)+1, text)
			return
		}
		l.Values = append(l.Values, int32(value))
	}
}

// readOldValues reads the list of filled cells that files had before LDtk 0.8, whose values count from 0.
func (l *Layer) readOldValues(list *doc.Node, count int) {
	for cell := range list.Items {
		index := cell.Count("coordId")
		if index >= count {
			cell.Fail("layer %q has no cell %d", l.Name, index)
			return
		}
		if l.Values == nil {
			l.Values = make([]int32, count)
		}
		l.Values[index] = int32(cell.Int("v") + 1)
	}
}

var flips = [...]scene.Cell{0, scene.FlipX, scene.FlipY, scene.FlipX | scene.FlipY}

func (r *reader) readTiles(l *Layer, list *doc.Node, pivot mgl32.Vec2) {
	if l.Tileset != nil {
		l.tileShift = pivot.Mul(float32(l.GridSize - l.Tileset.TileSize))
	}
	count := list.Len()
	if count == 0 || !r.spend(&r.tiles, maxTiles, list, count, "tiles") {
		return
	}
	l.Tiles = slices.Grow(l.Tiles, count)
	for n := range list.Items {
		n.Require("px", "src")
		source := readPair(n, "src")
		t := Tile{
			ID: int32(n.Int("t")), Position: readPair(n, "px").Add(l.tileShift), Flips: flips[n.Count("f")&3], Opacity: readOpacity(n, "a"),
			source: [2]int32{int32(source[0]), int32(source[1])},
		}
		if max(mgl32.Abs(t.Position[0]), mgl32.Abs(t.Position[1])) > maxReach {
			n.Fail("a tile of layer %q is over the limit of %d pixels from its corner", l.Name, maxReach)
		}
		if l.Tileset != nil {
			l.Picture(t).cut(n)
		}
		l.Tiles = append(l.Tiles, t)
	}
}

func (r *reader) readEntity(n *doc.Node) *Entity {
	n.Require("px")
	style := cmp.Or(r.entityStyles[n.Int("defUid")], &entityStyle{opacity: 1})
	e := &Entity{
		Name: n.String("__identifier"), IID: n.String("iid"), Position: readPair(n, "px"), Size: style.size, Pivot: style.pivot,
		Color: n.Color("__smartColor", style.color), Picture: r.readPicture(n.Child("__tile")), Fields: r.readFields(n), style: style,
	}
	if n.Has("width") {
		e.Size = mgl32.Vec2{float32(n.Count("width")), float32(n.Count("height"))}
	}
	if n.Has("__pivot") {
		e.Pivot = readPair(n, "__pivot")
	}
	for tag := range n.Child("__tags").Items {
		e.Tags = append(e.Tags, tag.Text)
	}
	if e.IID != "" {
		r.project.entities[e.IID] = e
	}
	return e
}
