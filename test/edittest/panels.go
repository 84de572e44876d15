package edittest

import (
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func init() {
	type nineSlice = *scene.NineSliceSprite
	addKind("nineSliceSprite", func(d dice) nineSlice { return scene.NewNineSliceSprite(d.texture()) }, edits[nineSlice]{
		"SetTexture":         func(d dice, s nineSlice) { s.SetTexture(d.textureOrNil()) },
		"SetAnchor":          func(d dice, s nineSlice) { s.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetWidth":           func(d dice, s nineSlice) { s.SetWidth(d.between(-2, 40)) },
		"SetHeight":          func(d dice, s nineSlice) { s.SetHeight(d.between(-2, 40)) },
		"SetSize":            func(d dice, s nineSlice) { s.SetSize(d.between(-2, 40), d.between(-2, 40)) },
		"size, through Base": func(d dice, s nineSlice) { d.resize(s.Base()) },
		"SetBorders": func(d dice, s nineSlice) {
			s.SetBorders(texture.Borders{Left: d.between(0, 5), Top: d.between(0, 5), Right: d.between(0, 5), Bottom: d.between(0, 5)})
		},
	})

	type tiling = *scene.TilingSprite
	addKind("tilingSprite", func(d dice) tiling { return scene.NewTilingSprite(d.texture()) }, edits[tiling]{
		"SetTexture":              func(d dice, s tiling) { s.SetTexture(d.textureOrNil()) },
		"SetAnchor":               func(d dice, s tiling) { s.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetWidth":                func(d dice, s tiling) { s.SetWidth(d.between(-2, 40)) },
		"SetHeight":               func(d dice, s tiling) { s.SetHeight(d.between(-2, 40)) },
		"SetSize":                 func(d dice, s tiling) { s.SetSize(d.between(-2, 40), d.between(-2, 40)) },
		"SetTilePosition":         func(d dice, s tiling) { s.SetTilePosition(d.between(-50, 50), d.between(-50, 50)) },
		"SetTileScale":            func(d dice, s tiling) { s.SetTileScale(float32(d.IntN(5)-1), d.between(0.5, 2)) },
		"SetTileRotation":         func(d dice, s tiling) { s.SetTileRotation(d.between(-3, 3)) },
		"SetApplyAnchorToTexture": func(d dice, s tiling) { s.SetApplyAnchorToTexture(d.oneIn(2)) },
	})
}
