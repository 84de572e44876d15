// Package edittest is the chief property test: whatever edits a scene has been through, its frame
// is that of the same scene built fresh.
package edittest

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// size is the side of the screen.
const size = 96

// kind is a type of node. Its functions must depend only on the dice and on the node's own content:
// the fresh scene repeats them with the same dice. What Container has is edited and copied apart.
type kind struct {
	name string
	make func(dice) scene.Node
	edit func(dice, scene.Node)
}

// kinds grows by an init function in the file of each family of nodes.
var kinds = []kind{
	{"container", func(dice) scene.Node { return scene.NewContainer() }, func(dice, scene.Node) {}},
	{"sprite", func(d dice) scene.Node { return scene.NewSprite(d.texture()) }, func(d dice, n scene.Node) {
		switch s := n.(*scene.Sprite); d.IntN(4) {
		case 0:
			s.SetAnchor(d.between(0, 1), d.between(0, 1))
		case 1:
			s.SetFlashRGB(uint32(d.IntN(2)) * d.Uint32())
		default:
			s.SetTexture(d.texture())
		}
	}},
	{"layer", func(dice) scene.Node { return scene.NewRenderLayer() }, func(dice, scene.Node) {}},
}

// filterKinds make filters, and grow in the same way.
var filterKinds []func(dice) shaders.Filter

// dice are random choices.
type dice struct {
	*rand.Rand
	art []*texture.Texture
}

func (d dice) seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1)), d.art} }

func (d dice) between(low, high float32) float32 { return low + d.Float32()*(high-low) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) texture() *texture.Texture { return d.art[d.IntN(len(d.art))] }

func (d dice) color() color.NRGBA {
	return color.NRGBA{uint8(d.Uint32()), uint8(d.Uint32()), uint8(d.Uint32()), uint8(128 + d.IntN(128))}
}

// newArt returns more sources than a batch has slots, with every option, and frames of them.
func newArt(t testing.TB) (art []*texture.Texture) {
	for i := range 24 {
		options := &texture.Options{NoAtlas: i%3 == 0, Mipmaps: i == 7}
		switch i {
		case 5:
			options.Alpha = texture.Straight
		case 11:
			options.Wrap = texture.Repeat
		}
		whole := rendertest.Paint(t, 11+i%5, 10+i%6, options, func(x, y int) color.Color {
			return color.NRGBA{uint8(40 + i*37%200), uint8(30 + 12*x), uint8(30 + 12*y), uint8(255 - i%2*8*x)}
		})
		if art = append(art, whole); i%4 == 0 {
			frame, err := whole.Source().Cut(texture.Frame{
				Rect: geom.R(2, 1, 8, 8), Rotation: texture.Rotation(i / 2), Size: [2]float32{12, 11}, Trim: geom.R(1, 2, 8, 8),
			})
			rendertest.Must(t, err)
			art = append(art, frame)
		}
	}
	return art
}
