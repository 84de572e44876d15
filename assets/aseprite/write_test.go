package aseprite_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"strings"

	"github.com/warren2d/warren/assets/internal/fixture"
)

// These functions write files. In a picture, a letter is a pixel's red, grey or index, and a dot
// is transparent.

type (
	word  = uint16
	dword = uint32
	name  string // written after its length; a plain string is written as it is
)

func fields(values ...any) string {
	var b bytes.Buffer
	for _, v := range values {
		switch v := v.(type) {
		case string:
			b.WriteString(v)
		case name:
			b.WriteString(fields(word(len(v)), string(v)))
		case int:
			b.WriteString(fields(int16(v)))
		default:
			fixture.Must(0, binary.Write(&b, binary.LittleEndian, v))
		}
	}
	return b.String()
}

func zeros(count int) string { return string(make([]byte, count)) }

func chunk(kind int, values ...any) string {
	body := fields(values...)
	return fields(dword(6+len(body)), kind, body)
}

func frame(milliseconds int, chunks ...string) string {
	body := strings.Join(chunks, "")
	return fields(dword(16+len(body)), word(0xf1fa), word(min(len(chunks), 0xffff)), milliseconds, 0, dword(len(chunks)), body)
}

// sprite has the settings of a file.
type sprite struct {
	width, height, depth int
	flags                dword
}

const layerOpacity, wholeGroups = 1, 2

func rgba(width, height int) sprite { return sprite{width, height, 32, layerOpacity} }

func (s sprite) file(frames ...string) string {
	body := strings.Join(frames, "")
	return fields(dword(128+len(body)), word(0xa5e0), len(frames), s.width, s.height, s.depth, s.flags, 70, zeros(8), ".", zeros(99), body)
}

func (s sprite) pixels(picture string) string {
	var b strings.Builder
	for _, letter := range []byte(strings.ReplaceAll(picture, " ", "")) {
		alpha := byte(255)
		if letter == '.' {
			alpha = 0
		}
		b.Write(map[int][]byte{8: {letter}, 16: {letter, alpha}, 32: {letter, 0, 0, alpha}}[s.depth])
	}
	return b.String()
}

var deflater = zlib.NewWriter(nil)

func deflate(data string) string {
	var b bytes.Buffer
	deflater.Reset(&b)
	fixture.Must(deflater.Write([]byte(data)))
	fixture.Must(0, deflater.Close())
	return b.String()
}

type layer struct {
	name                 name
	hidden               bool
	flags, kind, level   int
	mode                 int
	transparency, tiling byte
}

const groupKind, tilemapKind = 1, 2

func (l layer) chunk() string {
	if !l.hidden {
		l.flags |= 1
	}
	tileset := ""
	if l.kind == tilemapKind {
		tileset = fields(dword(l.tiling))
	}
	return chunk(0x2004, l.flags, l.kind, l.level, zeros(4), l.mode, 255-l.transparency, zeros(3), l.name, tileset)
}

type cel struct {
	layer, x, y, z int
	transparency   byte
}

func (c cel) chunk(kind int, values ...any) string {
	return chunk(0x2005, c.layer, c.x, c.y, 255-c.transparency, kind, c.z, zeros(5), fields(values...))
}

func (c cel) showing(s sprite, picture string) string {
	rows := strings.Fields(picture)
	return c.chunk(2, len(rows[0]), len(rows), deflate(s.pixels(picture)))
}

func (c cel) linkedTo(frame int) string { return c.chunk(1, frame) }

func (c cel) of(rgba ...byte) string { return c.chunk(0, 1, 1, rgba) }

const flipX, flipY, flipDiagonal = 1 << 29, 1 << 30, 1 << 31

func (c cel) tiles(columns int, cells ...dword) string {
	return c.chunk(3, columns, len(cells)/columns, 32, []dword{1<<29 - 1, flipX, flipY, flipDiagonal}, zeros(10), deflate(fields(cells)))
}

func tileset(id, count dword, side int, pixels string) string {
	data := deflate(pixels)
	return chunk(0x2023, id, dword(6), count, side, side, zeros(16), name("set"), dword(len(data)), data)
}

// letterPalette gives each letter the red of its code.
func letterPalette() string {
	var entries []any
	for i := range byte(128) {
		entries = append(entries, 1, []byte{i, 0, 0, 255}, name("named"))
	}
	return chunk(0x2019, []dword{128, 0, 127}, zeros(8), fields(entries...))
}

func note(text name) string { return chunk(0x2020, dword(1), text) }

func tag(text name, from, to int, direction byte, repeat int) string {
	return fields(from, to, direction, repeat, zeros(10), text)
}
