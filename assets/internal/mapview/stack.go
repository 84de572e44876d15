package mapview

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Placed is a square tile at any position.
type Placed struct {
	Texture    *texture.Texture
	Position   mgl32.Vec2 // of its top left corner
	Flips      scene.Cell // scene.FlipX and scene.FlipY
	Tint       color.NRGBA
	SortOffset float32 // from its bottom
}

// Stack draws tiles that lie over each other, off the grid or faded, in the order in which they
// were added. A tile layer has one tile in a cell and one tint, so they are dealt out to a few
// layers: each to the lowest on which it is drawn after all earlier tiles that it may overlap.
type Stack struct {
	CellSize, TileSize float32
	Apart              bool // no two tiles overlap, so that need not be tracked

	planes []*plane
	loose  []Placed            // those that no plane could take, which become sprites on top
	tops   map[image.Point]top // by the squares of a grid that is at least as coarse as the tiles
}

// maxPlanes bounds the memory of the planes, each of which may take a chunk for one tile.
const maxPlanes = 32

type plane struct {
	tint    color.NRGBA
	palette palette
	cells   []planeCell
}

type look struct {
	texture    *texture.Texture
	offset     mgl32.Vec2
	sortOffset float32
}

// palette numbers the tiles that one plane uses.
type palette struct {
	tiles   []scene.Tile
	numbers map[look]scene.Cell
}

func (p *palette) number(l look, size float32) scene.Cell {
	if p.numbers[l] != 0 {
		return p.numbers[l]
	}
	if p.numbers == nil {
		p.numbers = map[look]scene.Cell{}
	}
	p.tiles = append(p.tiles, scene.Tile{Texture: l.texture, Offset: l.offset, Size: mgl32.Vec2{size, size}, SortOffset: l.offset[1] + l.sortOffset})
	p.numbers[l] = scene.Cell(len(p.tiles))
	return p.numbers[l]
}

type planeCell struct {
	x, y  int32
	value scene.Cell
}

// top is a place in the order of drawing: a plane, and a row and column of it.
type top struct{ plane, y, x int32 }

func (a top) before(b top) bool {
	if a.plane != b.plane {
		return a.plane < b.plane
	}
	return a.y < b.y || a.y == b.y && a.x < b.x
}

func floor(v float32) int { return int(math.Floor(float64(v))) }

// Add puts a tile over those so far. Its column and row must be within scene.MaxTileCoordinate.
func (s *Stack) Add(t Placed) {
	at := top{x: int32(floor(t.Position[0] / s.CellSize)), y: int32(floor(t.Position[1] / s.CellSize))}
	squares := s.squares(t)
	for i := range squares.Dx() * squares.Dy() {
		under, covered := s.tops[squares.Min.Add(image.Pt(i%squares.Dx(), i/squares.Dx()))]
		if covered && !under.before(at) {
			at.plane = under.plane
			if !under.before(at) {
				at.plane++
			}
		}
	}
	at.plane = s.planeFrom(at.plane, t.Tint)
	for i := range squares.Dx() * squares.Dy() {
		s.tops[squares.Min.Add(image.Pt(i%squares.Dx(), i/squares.Dx()))] = at
	}
	if at.plane == maxPlanes {
		s.loose = append(s.loose, t)
		return
	}
	// A tile stands on the bottom of its cell.
	offset := t.Position.Sub(mgl32.Vec2{float32(at.x) * s.CellSize, float32(at.y+1)*s.CellSize - s.TileSize})
	p := s.planes[at.plane]
	number := p.palette.number(look{t.Texture, offset, t.SortOffset}, s.TileSize)
	p.cells = append(p.cells, planeCell{at.x, at.y, number | t.Flips})
}

// squares returns the few squares that a tile touches. Tiles of one cell always share one.
func (s *Stack) squares(t Placed) image.Rectangle {
	if s.Apart {
		return image.Rectangle{}
	}
	if s.tops == nil {
		s.tops = map[image.Point]top{}
	}
	side := s.CellSize * float32(math.Ceil(float64(s.TileSize/s.CellSize)))
	box := geom.R(t.Position[0]/side, t.Position[1]/side, s.TileSize/side, s.TileSize/side)
	first := image.Pt(floor(box.X), floor(box.Y))
	return image.Rect(first.X, first.Y, max(-floor(-box.Right()), first.X+1), max(-floor(-box.Bottom()), first.Y+1))
}

// planeFrom returns the first plane with a tint from the given one on, or maxPlanes.
func (s *Stack) planeFrom(first int32, tint color.NRGBA) int32 {
	for i := int(first); i < len(s.planes); i++ {
		if s.planes[i].tint == tint {
			return int32(i)
		}
	}
	if len(s.planes) == maxPlanes {
		return maxPlanes
	}
	s.planes = append(s.planes, &plane{tint: tint})
	return int32(len(s.planes) - 1)
}

// AddTo adds the nodes that draw the tiles to a parent, and returns those that are tile layers.
func (s *Stack) AddTo(parent *scene.Container) (layers []*scene.TileLayer) {
	for _, p := range s.planes {
		node := scene.NewTileLayer(scene.TileGrid{Width: s.CellSize, Height: s.CellSize}, p.palette.tiles...)
		Paint(node.Base(), p.tint, 1)
		for _, c := range p.cells {
			node.SetCell(int(c.x), int(c.y), c.value)
		}
		parent.AddChild(node)
		layers = append(layers, node)
	}
	for _, t := range s.loose {
		scale := mgl32.Vec2{s.TileSize / t.Texture.Width(), s.TileSize / t.Texture.Height()}
		for axis, flip := range [...]scene.Cell{scene.FlipX, scene.FlipY} {
			if t.Flips&flip != 0 {
				scale[axis] = -scale[axis]
			}
		}
		sprite := scene.NewSprite(t.Texture)
		Paint(sprite.Base(), t.Tint, 1)
		sprite.SetAnchor(0.5, 0.5)
		sprite.SetScale(scale.Elem())
		sprite.SetPosition(t.Position[0]+s.TileSize/2, t.Position[1]+s.TileSize/2)
		parent.AddChild(sprite)
	}
	return layers
}
