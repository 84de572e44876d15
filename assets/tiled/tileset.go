package tiled

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Tileset is a grid of tiles in one image, or a collection of images.
type Tileset struct {
	Name, Class           string
	TileWidth, TileHeight int
	Columns               int              // 0 for a collection
	Image                 *texture.Texture // nil for a collection
	Offset                mgl32.Vec2       // moves every tile when it is drawn
	GridSized             bool             // tiles are drawn at the size of the map's cells
	KeepAspect            bool             // and are then fitted, not stretched
	Properties            Properties
	Tiles                 map[int]*Tile // by ID; a collection may have gaps

	alignment int // an index into alignments
	count     int
	diamond   mgl32.Vec2 // the size of its grid, if that is isometric
	file      string     // that it is written in
}

// Tile is one tile of a tileset.
type Tile struct {
	Tileset    *Tileset
	ID         int
	Class      string
	Texture    *texture.Texture // nil if its image no longer reaches this far
	Animation  []TileFrame
	Shapes     []*Object // for collisions, relative to the tile's top left corner
	Properties Properties
}

// TileFrame is one step of an animated tile. Its Tile has a texture.
type TileFrame struct {
	Tile     *Tile
	Duration time.Duration
}

var alignments = []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

// anchor returns the point of a tile object's picture that lies at its position.
func (s *Tileset) anchor(o scene.TileOrientation) mgl32.Vec2 {
	switch {
	case s.alignment > 0:
		return mgl32.Vec2{float32((s.alignment-1)%3) / 2, float32((s.alignment-1)/3) / 2}
	case o == scene.Isometric:
		return mgl32.Vec2{0.5, 1}
	}
	return mgl32.Vec2{0, 1}
}

func (r *reader) readMapTileset(n *doc.Node) MapTileset {
	first := max(GID(n.Count("firstgid")), 1)
	if n.Has("source") {
		return MapTileset{first, r.linkedTileset(n)}
	}
	return MapTileset{first, r.readTilesetBody(n, false)}
}

func (r *reader) linkedTileset(n *doc.Node) *Tileset {
	return cmp.Or(follow(r, n.Child("source"), n.String("source"), r.tilesets, r.readTileset), &Tileset{})
}

// readTileset reads the root of a tileset file.
func (r *reader) readTileset(root *doc.Node) *Tileset {
	expect(root, "tileset")
	if root.Has("source") {
		return r.linkedTileset(root)
	}
	return r.readTilesetBody(root, true)
}

func (r *reader) readTilesetBody(n *doc.Node, ownFile bool) *Tileset {
	n.Require("tilewidth", "tileheight")
	s := &Tileset{
		Name: n.String("name"), Class: n.String("class"),
		TileWidth: n.Count("tilewidth"), TileHeight: n.Count("tileheight"),
		Image:      r.readImage(n, ownFile),
		Offset:     readPoint(n.Child("tileoffset"), "x", "y", 0),
		GridSized:  n.Choice("tilerendersize", "tile", "grid") == 1,
		KeepAspect: n.Choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
		Properties: readProperties(n),
		Tiles:      map[int]*Tile{},
		file:       n.Document().Name,
		alignment:  n.Choice("objectalignment", alignments...),
	}
	if grid := n.Child("grid"); grid.String("orientation") == "isometric" {
		s.diamond = mgl32.Vec2{float32(grid.Count("width")), float32(grid.Count("height"))}
	}
	if n.Has("image") && (s.TileWidth == 0 || s.TileHeight == 0) {
		n.Fail("the tile size is %dx%d", s.TileWidth, s.TileHeight)
	} else if s.Image != nil {
		r.cutGrid(s, n)
	}
	for t := range n.List("tiles", "tile") {
		r.readTile(s, t)
	}
	r.readOldTileProperties(s, n)
	// A frame may be a tile that is listed later.
	for t := range n.List("tiles", "tile") {
		tile := s.Tiles[tileID(t)]
		for f := range t.List("animation", "frame") {
			shown := s.Tiles[f.Count("tileid")]
			if shown != nil && shown.Texture != nil {
				tile.Animation = append(tile.Animation, TileFrame{shown, time.Duration(f.Count("duration")) * time.Millisecond})
			}
		}
	}
	s.count = max(n.Count("tilecount"), len(s.Tiles))
	r.allTilesets = append(r.allTilesets, s)
	return s
}

func (r *reader) spendTiles(n *doc.Node, count int) bool {
	if count > MaxTiles-r.tiles {
		n.Fail("the tilesets are over the limit of %d tiles", MaxTiles)
		return false
	}
	r.tiles += count
	return true
}

func (r *reader) cutGrid(s *Tileset, n *doc.Node) {
	margin, spacing := n.Count("margin"), n.Count("spacing")
	fit := func(length float32, tile int) int { return max(int(length)-margin+spacing, 0) / (tile + spacing) }
	columns, rows := fit(s.Image.Width(), s.TileWidth), fit(s.Image.Height(), s.TileHeight)
	// The image may have changed since the file was saved. The IDs are those of the old width.
	s.Columns = cmp.Or(n.Count("columns"), columns)
	columns = min(columns, s.Columns)
	if int64(s.Columns)*int64(rows) > doc.MaxNumber {
		n.Fail("%d columns are too many for the image", s.Columns)
	} else if !r.spendTiles(n, columns*rows) {
		return
	}
	for i := 0; i < columns*rows && !n.Failed(); i++ {
		column, row := i%columns, i/columns
		x, y := margin+column*(s.TileWidth+spacing), margin+row*(s.TileHeight+spacing)
		tile := &Tile{Tileset: s, ID: row*s.Columns + column}
		tile.Texture, s.Tiles[tile.ID] = crop(n, s.Image, geom.R(float32(x), float32(y), float32(s.TileWidth), float32(s.TileHeight))), tile
	}
}

func crop(at *doc.Node, t *texture.Texture, area geom.Rect) *texture.Texture {
	part, err := t.Crop(area)
	if err != nil {
		at.Fail("%w", err)
	}
	return part
}

// tileID is a member of the tile or, in JSON from before Tiled 1.2, its key.
func tileID(n *doc.Node) int {
	id, err := parseGID(n.Name)
	if err == nil && id <= doc.MaxNumber {
		return int(id)
	}
	n.Require("id")
	return n.Count("id")
}

// listedTile returns the tile that an entry is about, which is new if the grid does not have it.
func (r *reader) listedTile(s *Tileset, n *doc.Node) *Tile {
	id := tileID(n)
	if s.Tiles[id] == nil {
		r.spendTiles(n, 1)
		s.Tiles[id] = &Tile{Tileset: s, ID: id}
	}
	return s.Tiles[id]
}

// readOldTileProperties reads JSON from before Tiled 1.2, which keeps them apart from the tiles.
func (r *reader) readOldTileProperties(s *Tileset, n *doc.Node) {
	types := map[string]*doc.Node{}
	for entry := range n.Child("tilepropertytypes").Items {
		types[entry.Name] = entry
	}
	for entry := range n.Child("tileproperties").Items {
		r.listedTile(s, entry).Properties = readOldProperties(entry, types[entry.Name])
	}
}

func (r *reader) readTile(s *Tileset, n *doc.Node) {
	tile := r.listedTile(s, n)
	tile.Class, tile.Properties = cmp.Or(n.String("class"), n.String("type")), readProperties(n)
	tile.Shapes = r.readObjects(n.Child("objectgroup"), nil)
	t := r.readImage(n, false)
	if t != nil {
		tile.Texture = crop(n, t, geom.R(n.Float("x"), n.Float("y"), cmp.Or(n.Float("width"), t.Width()), cmp.Or(n.Float("height"), t.Height())))
	}
}
