package aseprite

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/packed"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// file is a parsed file. Its pixels are still compressed, and point into the file's bytes.
type file struct {
	header
	layers   []*layer
	frames   []frame
	tilesets map[int64]*tileset
	tags     []*tag
	slices   []*slice
	data     UserData
}

type header struct {
	size         image.Point
	frameCount   int
	pixelSize    int  // in bytes: 1 for indexed, 2 for grey and 4 for RGBA
	layerOpacity bool // the layers' opacity is valid
	wholeGroups  bool // a group is drawn apart first, and then with its own mode and opacity
	speed        int  // milliseconds, for frames with no duration
	transparent  uint8
}

type layer struct {
	*Layer
	parent                *layer
	index                 int // among all layers
	place                 int // among its parent's
	depth, children       int
	mode                  blendMode
	opacity               uint8
	background, reference bool
	tileset               int64
}

type palette [256]color.NRGBA

type frame struct {
	duration time.Duration
	palette  *palette // shared with the frames around it, until it changes
	cels     []*cel
}

type cel struct {
	layer   *layer
	at      image.Point
	opacity uint8
	zIndex  int
	content *content
}

// content is what linked cels share.
type content struct {
	size   image.Point // in pixels, or in tiles
	stored []byte
	raw    bool // not compressed
	tiles  *tileFormat
	data   UserData
}

// tileFormat says how to read the cells of a tile map.
type tileFormat struct {
	set                            *tileset
	cellSize                       int // in bytes
	id, flipX, flipY, flipDiagonal uint32
}

type tileset struct {
	count      int64
	size       image.Point // of a tile
	emptyZero  bool        // tile 0 stands for no tile
	compressed []byte      // nil if the tiles are in another file
	pixels     []byte      // once they are needed
}

type tag struct {
	Tag
	direction scene.Direction
	repeat    int
}

type slice struct {
	Slice
	keys []packed.SliceKey
}

func (c *cel) bounds() image.Rectangle {
	size := c.content.size
	if c.content.tiles != nil {
		tile := c.content.tiles.set.size
		scale := func(tiles, pixels int) int { return int(min(int64(tiles)*int64(pixels), doc.MaxNumber)) }
		size = image.Pt(scale(size.X, tile.X), scale(size.Y, tile.Y))
	}
	return image.Rectangle{Max: size}.Add(c.at)
}

// The types of chunk that are read. Others say nothing about the picture.
const (
	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	userDataChunk      = 0x2020
	sliceChunk         = 0x2022
	tilesetChunk       = 0x2023
)

const headerSize = 128

func readHeader(file *doc.Cursor) (h header) {
	const layerOpacityFlag, wholeGroupsFlag = 1, 2
	in := file.Part("the header", headerSize)
	in.Bytes(6) // the size of the file, and the magic number
	h.frameCount = in.Word()
	h.size = image.Pt(in.Word(), in.Word())
	depth := in.Word()
	if depth != 8 && depth != 16 && depth != 32 {
		in.Fail("the colour depth is %d bits, which is none of 8, 16 and 32", depth)
	}
	h.pixelSize = depth / 8
	flags := in.Dword()
	h.layerOpacity = flags&layerOpacityFlag != 0
	h.wholeGroups = flags&wholeGroupsFlag != 0
	h.speed = in.Word()
	in.Bytes(8)
	h.transparent = in.Byte()
	return h
}

func readPictureHeader(data []byte) (picture.Header, error) {
	d := doc.NewBinary("")
	h := readHeader(d.Cursor(data))
	return picture.Header{Size: h.size, Frames: h.frameCount}, errors.Unwrap(d.Err())
}

// readFrame returns the duration of the next frame, the number of its chunks, and their bytes.
func readFrame(file *doc.Cursor) (milliseconds int, chunks int64, in doc.Cursor) {
	const magic = 0xf1fa
	in = file.Part("a frame", file.Dword()-4)
	if in.Word() != magic {
		in.Fail("a frame does not start with its magic number")
	}
	oldCount := int64(in.Word())
	milliseconds = in.Word()
	in.Bytes(2)
	return milliseconds, cmp.Or(in.Dword(), oldCount), in
}

// parser holds what is needed only while a file is read.
type parser struct {
	*file
	palette      *palette
	ownsPalette  bool // no earlier frame has it
	hasNewColors bool // the old kinds of palette are then only copies
	topLayers    int
	contents     map[celPlace]*content
	owners       []*UserData // of the next chunks of user data
	entries      int64
}

type celPlace struct{ layer, frame int }

// parse reads a file. Its errors do not name the file.
func parse(data []byte) (*file, error) {
	if picture.Sniff(data) != "aseprite" {
		return nil, errors.New("not an Aseprite file")
	}
	if _, err := picture.ReadHeader(data); err != nil {
		return nil, err
	}
	d := doc.NewBinary("")
	in := d.Cursor(data)
	p := &parser{file: &file{header: readHeader(in), tilesets: map[int64]*tileset{}}, palette: new(palette), contents: map[celPlace]*content{}}
	p.owners = []*UserData{&p.data}
	admitChunks(*in, p.frameCount)
	for len(p.frames) < p.frameCount && !in.Failed() {
		milliseconds, chunks, body := readFrame(in)
		p.frames = append(p.frames, frame{duration: time.Duration(cmp.Or(milliseconds, p.speed)) * time.Millisecond})
		for ; chunks > 0 && !in.Failed(); chunks-- {
			chunk := body.Part("a chunk", body.Dword()-4)
			p.readChunk(&chunk)
		}
		p.frames[len(p.frames)-1].palette = p.palette
		p.ownsPalette = false
	}
	return p.file, errors.Unwrap(d.Err())
}

func admitChunks(in doc.Cursor, frames int) {
	var total int64
	for ; frames > 0 && !in.Failed(); frames-- {
		_, chunks, _ := readFrame(&in)
		total += chunks
		if total > maxChunks {
			in.Fail("the file is over the limit of %d chunks", maxChunks)
		}
	}
}

// spend counts entries against their limit, and returns how many may be read.
func (p *parser) spend(in *doc.Cursor, entries int64) int {
	p.entries += entries
	if p.entries > maxEntries {
		in.Fail("the file is over the limit of %d tags, keys of slices and properties", maxEntries)
		return 0
	}
	return int(entries)
}

func (p *parser) readChunk(in *doc.Cursor) {
	switch in.Word() {
	case oldPaletteChunk:
		p.readOldPalette(in, func(v uint8) uint8 { return v })
	case sixBitPaletteChunk:
		p.readOldPalette(in, func(v uint8) uint8 { return v<<2 | v>>4 })
	case paletteChunk:
		p.readPalette(in)
	case layerChunk:
		p.readLayer(in)
	case celChunk:
		p.readCel(in)
	case tagsChunk:
		p.readTags(in)
	case sliceChunk:
		p.readSlice(in)
	case tilesetChunk:
		p.readTileset(in)
	case userDataChunk:
		if len(p.owners) > 0 {
			*p.owners[0] = p.readUserData(in)
			p.owners = p.owners[1:]
		}
	}
}

func readString(in *doc.Cursor) string {
	return strings.ToValidUTF8(string(in.Bytes(int64(in.Word()))), "\uFFFD")
}

func readColor(in *doc.Cursor) color.NRGBA {
	return color.NRGBA{in.Byte(), in.Byte(), in.Byte(), in.Byte()}
}

// setColor changes the palette from this frame on.
func (p *parser) setColor(index int64, c color.NRGBA) {
	if index >= int64(len(p.palette)) {
		return // no pixel can refer to it
	}
	if !p.ownsPalette {
		copied := *p.palette
		p.palette, p.ownsPalette = &copied, true
	}
	p.palette[index] = c
}

func (p *parser) readPalette(in *doc.Cursor) {
	const hasName = 1
	p.hasNewColors = true
	in.Dword() // the size
	first, last := in.Dword(), in.Dword()
	in.Bytes(8)
	for i := first; i <= last && !in.Failed(); i++ {
		flags := in.Word()
		p.setColor(i, readColor(in))
		if flags&hasName != 0 {
			readString(in)
		}
	}
}

func (p *parser) readOldPalette(in *doc.Cursor, widen func(uint8) uint8) {
	if p.hasNewColors {
		return
	}
	var index int64
	for packets := in.Word(); packets > 0 && !in.Failed(); packets-- {
		index += int64(in.Byte())
		for range cmp.Or(int(in.Byte()), 256) {
			p.setColor(index, color.NRGBA{widen(in.Byte()), widen(in.Byte()), widen(in.Byte()), 255})
			index++
		}
	}
}

func (p *parser) readLayer(in *doc.Cursor) {
	const visible, background, reference = 1, 8, 64
	const groupType, tilemapType = 1, 2
	flags, kind, depth := in.Word(), in.Word(), in.Word()
	in.Bytes(4)
	mode, opacity := blendMode(in.Word()), in.Byte()
	in.Bytes(3)
	l := &layer{
		Layer: &Layer{Name: readString(in), Group: kind == groupType, Visible: flags&visible != 0},
		index: len(p.layers), depth: depth, mode: mode, opacity: opacity, tileset: -1,
		background: flags&background != 0, reference: flags&reference != 0,
	}
	if kind == tilemapType {
		l.tileset = in.Dword()
	}
	if l.background || l.Group && !p.wholeGroups {
		l.mode, l.opacity = normal, 255
	}
	if !p.layerOpacity {
		l.opacity = 255
	}
	if l.mode > divide {
		in.Fail("layer %q has the unknown blend mode %d", l.Name, l.mode)
	}
	p.adopt(in, l)
	p.layers = append(p.layers, l)
	p.owners = []*UserData{&l.Data}
}

// adopt puts a layer in the last group that is one level above it.
func (p *parser) adopt(in *doc.Cursor, l *layer) {
	if l.depth == 0 {
		l.place = p.topLayers
		p.topLayers++
		return
	}
	var parent *layer
	if len(p.layers) > 0 {
		parent = p.layers[len(p.layers)-1]
	}
	for parent != nil && parent.depth >= l.depth {
		parent = parent.parent
	}
	switch {
	case l.depth > maxNesting:
		in.Fail("the groups are over the limit of %d levels", maxNesting)
	case parent == nil || !parent.Group || parent.depth != l.depth-1:
		in.Fail("layer %q is at level %d, with no group above it", l.Name, l.depth)
	default:
		l.parent, l.Parent, l.place = parent, parent.Layer, parent.children
		parent.children++
	}
}

func (p *parser) readCel(in *doc.Cursor) {
	const raw, linked, compressed, tilemap = 0, 1, 2, 3
	index := in.Word()
	if index >= len(p.layers) || p.layers[index].Group {
		in.Fail("a cel is on layer %d, which is missing or a group", index)
		return
	}
	c := &cel{layer: p.layers[index], at: image.Pt(in.Short(), in.Short()), opacity: in.Byte()}
	kind := in.Word()
	c.zIndex = in.Short()
	in.Bytes(5)
	switch kind {
	case linked:
		c.content = p.contents[celPlace{index, in.Word()}]
	case raw, compressed, tilemap:
		c.content = &content{size: image.Pt(in.Word(), in.Word()), raw: kind == raw}
		if kind == tilemap {
			c.content.tiles = p.readTileFormat(in, c.layer)
		}
		c.content.stored = in.Rest()
	default:
		in.Fail("a cel of layer %q has the unknown type %d", c.layer.Name, kind)
	}
	p.owners = nil
	if c.content == nil {
		return // Aseprite too takes a link to nothing for an empty cel
	}
	last := len(p.frames) - 1
	p.frames[last].cels = append(p.frames[last].cels, c)
	p.contents[celPlace{index, last}] = c.content
	p.owners = []*UserData{&c.content.data}
}

func (p *parser) readTileFormat(in *doc.Cursor, l *layer) *tileFormat {
	bits := in.Word()
	t := &tileFormat{
		set: p.tilesets[l.tileset], cellSize: bits / 8,
		id: uint32(in.Dword()), flipX: uint32(in.Dword()), flipY: uint32(in.Dword()), flipDiagonal: uint32(in.Dword()),
	}
	in.Bytes(10)
	if bits != 8 && bits != 16 && bits != 32 {
		in.Fail("a tile map of layer %q has %d bits a tile", l.Name, bits)
	}
	if t.set == nil {
		in.Fail("layer %q has a tile map and no tileset", l.Name)
	}
	return t
}

func (p *parser) readTileset(in *doc.Cursor) {
	const external, embedded, emptyZero = 1, 2, 4
	id, flags := in.Dword(), in.Dword()
	set := &tileset{count: in.Dword(), size: image.Pt(in.Word(), in.Word()), emptyZero: flags&emptyZero != 0}
	in.Bytes(16)
	name := readString(in)
	if set.size.X == 0 || set.size.Y == 0 {
		in.Fail("tileset %q has tiles of %dx%d", name, set.size.X, set.size.Y)
	}
	if flags&external != 0 {
		in.Bytes(8)
	}
	if flags&embedded != 0 {
		set.compressed = in.Bytes(in.Dword())
	}
	p.tilesets[id] = set
	p.owners = nil // the user data of a tileset and its tiles are not kept
}

func (p *parser) readTags(in *doc.Cursor) {
	count := p.spend(in, int64(in.Word()))
	in.Bytes(8)
	p.owners = nil
	for ; count > 0 && !in.Failed(); count-- {
		t := &tag{Tag: Tag{From: in.Word(), To: min(in.Word(), p.frameCount-1)}}
		direction := int(in.Byte())
		if direction < len(packed.Directions) {
			t.direction = packed.Directions[direction]
		}
		t.repeat = in.Word()
		in.Bytes(6)
		t.Data.Color = readColor(in) // for files from before tags had user data
		t.Data.Color.A = 255
		t.Name = readString(in)
		if t.From <= t.To { // or else its frames were deleted
			p.tags = append(p.tags, t)
		}
		p.owners = append(p.owners, &t.Data)
	}
}

func (p *parser) readSlice(in *doc.Cursor) {
	const hasCenter, hasPivot = 1, 2
	count, flags := p.spend(in, in.Dword()), in.Dword()
	in.Bytes(4)
	s := &slice{Slice: Slice{Name: readString(in)}}
	number := func() float32 { return float32(in.Int(4)) }
	for ; count > 0 && !in.Failed(); count-- {
		key := packed.SliceKey{Frame: int(min(in.Dword(), int64(p.frameCount))), Bounds: geom.R(number(), number(), number(), number())}
		if flags&hasCenter != 0 {
			key.Center = geom.R(number(), number(), number(), number())
		}
		if flags&hasPivot != 0 {
			key.Pivot = mgl32.Vec2{number(), number()}
		}
		s.keys = append(s.keys, key)
	}
	p.slices = append(p.slices, s)
	p.owners = []*UserData{&s.Data}
}
