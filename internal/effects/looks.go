package effects

import (
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/texture"
)

// looks are the things about a tree's content that its cache has to follow.
type looks struct {
	pixelArt bool // some texture has nearest filtering
	flashes  bool // some sprite adds a colour, which no tint may change
	borrows  bool // some layer draws a node from outside it, which a cache cannot hold
	filtered bool // some node has filters, whose reach depends on the size of a pixel
}

type textured interface{ Texture() *texture.Texture }

// add takes in a node under a root, and all that is drawn through it.
func (l *looks) add(root, n *graph.Node) {
	rare := n.Rare()
	l.flashes = l.flashes || rare.Flash&0xffffff != 0
	l.filtered = l.filtered || rare.Effects != nil && len(rare.Effects.Filters) > 0
	if !l.pixelArt {
		l.addTextures(n)
	}
	world := n.World()
	if world != nil {
		l.add(world, world)
	}
	for _, list := range [...]*graph.List{n.Links().Children, rare.Members} {
		for child := range list.All() {
			if !child.Has(graph.Unseen) {
				l.borrows = l.borrows || list == rare.Members && !root.Contains(child)
				l.add(root, child)
			}
		}
	}
}

func (l *looks) addTextures(n *graph.Node) {
	l.addTexture(n.Texture())
	if content, ok := n.Content().(textured); ok {
		l.addTexture(content.Texture())
	}
	layer := n.Rare().Tiles
	if layer != nil {
		for i := range layer.Tiles {
			l.addTexture(layer.Tiles[i].Frames[0].Texture)
		}
	}
	set := n.Rare().Particles
	if set != nil {
		for _, t := range set.Live.Textures {
			l.addTexture(t)
		}
	}
}

func (l *looks) addTexture(t *texture.Texture) {
	l.pixelArt = l.pixelArt || t != nil && t != texture.White() && t.Source().Options().Filter == texture.Nearest
}
