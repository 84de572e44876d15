package tiled

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/scene"
)

type compression int

const (
	uncompressed compression = iota
	withZlib
	withGzip
	withZstd
)

// pendingChunk is cells that are counted and not yet decoded. All those of a map are counted first,
// so that one past the limit is refused before any take memory.
type pendingChunk struct {
	layer    *Layer
	bounds   image.Rectangle
	data     *doc.Node
	inBase64 bool
	method   compression
}

func (r *reader) readChunks(m *Map, l *Layer, n *doc.Node) {
	// XML says how the cells are stored on <data>, and JSON on the layer.
	storage := n
	if n.Form == doc.Element {
		storage = n.Child("data")
	}
	inBase64 := storage.Choice("encoding", "csv", "base64") == 1
	method := compression(storage.Choice("compression", "none", "zlib", "gzip", "zstd"))
	shift := image.Pt(int(n.Float("x")), int(n.Float("y"))) // in cells; only old files have one
	count := func(at, data *doc.Node, corner image.Point, width, height int) {
		bounds := image.Rect(0, 0, width, height).Add(corner).Add(shift)
		switch {
		case int64(width)*int64(height) > int64(MaxCells-r.cells):
			at.Fail("layer %q: %dx%d cells take the map over the limit of %d", l.Name, width, height, MaxCells)
		case max(-bounds.Min.X, -bounds.Min.Y, bounds.Max.X, bounds.Max.Y) >= scene.MaxTileCoordinate:
			at.Fail("layer %q has cells past the limit of %d from the origin", l.Name, scene.MaxTileCoordinate)
		default:
			r.cells += width * height
			r.pending = append(r.pending, pendingChunk{l, bounds, data, inBase64, method})
		}
	}
	chunked := m.Infinite && (n.Form == doc.Element && strings.TrimSpace(n.String("data")) == "" && !storage.Has("tile") || !n.Has("data"))
	for c := range storage.List("chunks", "chunk") {
		chunked = true
		c.Require("width", "height")
		data := c
		if c.Form != doc.Element {
			c.Require("data")
			data = c.Child("data")
		}
		count(c, data, image.Pt(c.Int("x"), c.Int("y")), c.Count("width"), c.Count("height"))
	}
	if chunked {
		return
	}
	width, height := m.Width, m.Height
	if n.Has("width") || n.Has("height") {
		width, height = n.Count("width"), n.Count("height")
	}
	n.Require("data")
	count(n, n.Child("data"), image.Point{}, width, height)
}

// decodePending fills the layers of the map with the given root.
func (r *reader) decodePending(root *doc.Node) {
	pending := r.pending
	r.pending = nil
	for i, c := range pending {
		if root.Failed() {
			return
		}
		l, size := c.layer, c.bounds.Size()
		cells, err := r.decodeCells(c.data, size.X*size.Y, c.inBase64, c.method)
		if err != nil {
			c.data.Fail("layer %q, %dx%d cells: %w", l.Name, size.X, size.Y, err)
		} else if len(cells) > 0 {
			l.Chunks = append(l.Chunks, Chunk{c.bounds, cells})
		}
		if i+1 == len(pending) || pending[i+1].layer != l {
			l.indexChunks()
		}
	}
}

// decodeCells returns exactly count cells. Memory grows with the data that is there, not with
// the count that the file claims.
func (r *reader) decodeCells(data *doc.Node, count int, inBase64 bool, method compression) (cells []GID, err error) {
	switch {
	case inBase64 && data.Form != doc.Array:
		cells, err = r.inflater.decode(data.Text, count, method)
	case data.Has("tile"):
		for tile := range data.List("", "tile") {
			cells = append(cells, readGID(tile))
		}
	default:
		cells, err = decodeCSV(data.Text, count)
	}
	switch {
	case err != nil:
		return nil, err
	case len(cells) > count:
		return nil, fmt.Errorf("the data holds more than %d", count)
	case len(cells) < count:
		return nil, fmt.Errorf("the data ends after %d", len(cells))
	}
	return cells, nil
}

func decodeCSV(text string, count int) ([]GID, error) {
	cells := make([]GID, 0, min(count, len(text)/2+1))
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		gid, err := parseGID(field)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", len(cells)+1, err)
		}
		cells = append(cells, gid)
		if len(cells) > count {
			break
		}
	}
	return cells, nil
}

func parseGID(text string) (GID, error) {
	gid, ok := doc.ParseWhole(text, 0, math.MaxUint32)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a tile number", text)
	}
	return GID(gid), nil
}

func readGID(n *doc.Node) GID {
	text := strings.TrimSpace(n.String("gid"))
	if text == "" {
		return 0
	}
	gid, err := parseGID(text)
	if err != nil {
		n.Child("gid").Fail("%w", err)
	}
	return gid
}

// inflater keeps its decompressors, as an infinite map has thousands of small chunks.
type inflater struct {
	zlib  io.ReadCloser
	gzip  gzip.Reader
	zstd  *zstd.Decoder
	block [4096]byte
}

// decode stops soon after count cells, however far the data would expand.
func (f *inflater) decode(text string, count int, method compression) ([]GID, error) {
	stream, err := f.open(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(strings.Fields(text), ""))), method)
	cells := make([]GID, 0, min(count, 1<<20))
	for held := 0; err == nil && len(cells) <= count; {
		var n int
		n, err = stream.Read(f.block[held:])
		rest := f.block[:held+n]
		if len(cells) < count && len(cells)+len(rest)/4 > cap(cells) {
			// append would take five times the memory on the way to a large layer.
			cells = append(make([]GID, 0, min(4*cap(cells), count)), cells...)
		}
		for ; len(rest) >= 4; rest = rest[4:] {
			cells = append(cells, GID(binary.LittleEndian.Uint32(rest)))
		}
		held = copy(f.block[:], rest)
		if held > 0 && errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cells, err
}

func (f *inflater) open(src io.Reader, method compression) (stream io.Reader, err error) {
	switch method {
	case withZlib:
		if f.zlib == nil {
			f.zlib, err = zlib.NewReader(src)
			return f.zlib, err
		}
		return f.zlib, f.zlib.(zlib.Resetter).Reset(src, nil)
	case withGzip:
		return &f.gzip, f.gzip.Reset(src)
	case withZstd:
		if f.zstd == nil {
			f.zstd, err = zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*MaxCells))
			return f.zstd, err
		}
		return f.zstd, f.zstd.Reset(src)
	}
	return src, nil
}

func (f *inflater) close() {
	if f.zstd != nil {
		f.zstd.Close()
	}
}
