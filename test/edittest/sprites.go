package edittest

import (
	"time"

	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func init() {
	kinds = append(kinds,
		kind{"animatedSprite", func(d dice) scene.Node { return scene.NewAnimatedSprite(d.frames(), 100*time.Millisecond) }, editAnimated},
		kind{"nineSliceSprite", func(d dice) scene.Node { return scene.NewNineSliceSprite(d.texture()) }, editNineSlice},
		kind{"tilingSprite", func(d dice) scene.Node { return scene.NewTilingSprite(d.texture()) }, editTiling},
	)
}

func (d dice) frames() []*texture.Texture {
	return []*texture.Texture{d.texture(), d.texture(), nil, d.texture()}[:d.IntN(5)]
}

func editAnimated(d dice, n scene.Node) {
	s := n.(*scene.AnimatedSprite)
	switch d.IntN(6) {
	case 0:
		s.SetFrames(d.frames(), 50*time.Millisecond)
	case 1:
		s.SetDirection(scene.Direction(d.IntN(4)))
	case 2:
		s.SetRepeat(d.IntN(3))
	}
	s.Play()
	s.Update(d.between(-0.1, 0.3))
}

func editPanel(d dice, p interface {
	SetTexture(*texture.Texture)
	SetAnchor(x, y float32)
	SetSize(width, height float32)
},
) {
	switch d.IntN(8) {
	case 0:
		p.SetTexture(nil)
	case 1, 2, 3:
		p.SetTexture(d.texture())
	case 4:
		p.SetAnchor(d.between(0, 1), d.between(0, 1))
	default:
		p.SetSize(d.between(-2, 40), d.between(-2, 40))
	}
}

func editNineSlice(d dice, n scene.Node) {
	if s := n.(*scene.NineSliceSprite); d.oneIn(4) {
		s.SetBorders(texture.Borders{Left: d.between(0, 5), Top: d.between(0, 5), Right: d.between(0, 5), Bottom: d.between(0, 5)})
	} else {
		editPanel(d, s)
	}
}

func editTiling(d dice, n scene.Node) {
	switch s := n.(*scene.TilingSprite); d.IntN(8) {
	case 0:
		s.SetTilePosition(d.between(-50, 50), d.between(-50, 50))
	case 1:
		s.SetTileScale(float32(d.IntN(5)-1), d.between(0.5, 2))
	case 2:
		s.SetTileRotation(d.between(-3, 3))
	case 3:
		s.SetApplyAnchorToTexture(d.oneIn(2))
	default:
		editPanel(d, s)
	}
}
