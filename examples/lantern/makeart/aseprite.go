package main

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"log"
)

// aseFile is what Lantern needs of an Aseprite file: RGBA layers, frames and tags.
type aseFile struct {
	size   image.Point
	layers []aseLayer
	frames []aseFrame
	tags   []aseTag
}

type aseLayer struct {
	name    string
	visible bool
}

type aseFrame struct {
	milliseconds int
	cels         []*image.NRGBA // one for each layer
}

type aseTag struct {
	name     string
	from, to int
}

// words encodes numbers as the format's WORDs.
func words(values ...int) []byte {
	var out []byte
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func dword(v int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(v)) }

func aseString(s string) []byte { return append(words(len(s)), s...) }

func reserved(n int) []byte { return make([]byte, n) }

// block joins parts, after their size and a word that says what they are.
func block(kind int, parts ...[]byte) []byte {
	body := bytes.Join(parts, nil)
	return bytes.Join([][]byte{dword(len(body) + 6), words(kind), body}, nil)
}

func (f *aseFile) encode() []byte {
	const fileMagic, frameMagic, depth, layersHaveOpacity, gridSize = 0xa5e0, 0xf1fa, 32, 1, 16
	parts := [][]byte{
		words(len(f.frames), f.size.X, f.size.Y, depth), dword(layersHaveOpacity), words(100), reserved(14),
		{1, 1}, words(0, 0, gridSize, gridSize), reserved(84),
	}
	for i, frame := range f.frames {
		var chunks [][]byte
		if i == 0 {
			chunks = append(f.layerChunks(), paletteChunk(), f.tagsChunk())
		}
		for layer, cel := range frame.cels {
			chunks = append(chunks, celChunk(layer, cel))
		}
		parts = append(parts, block(frameMagic, words(len(chunks), frame.milliseconds, 0), dword(len(chunks)), bytes.Join(chunks, nil)))
	}
	return block(fileMagic, parts...)
}

func (f *aseFile) layerChunks() (chunks [][]byte) {
	const kind, visible, editable = 0x2004, 1, 2
	for _, layer := range f.layers {
		flags := editable
		if layer.visible {
			flags |= visible
		}
		chunks = append(chunks, block(kind, words(flags), reserved(10), []byte{255}, reserved(3), aseString(layer.name)))
	}
	return chunks
}

func paletteChunk() []byte {
	const kind = 0x2019
	var entries [][]byte
	for _, tones := range []ramp{{ink, legend['p']}, fur, fire, earth, stone, leaf, ice, violet} {
		for _, tone := range tones {
			c := tone.nrgba()
			entries = append(entries, []byte{0, 0, c.R, c.G, c.B, c.A})
		}
	}
	return block(kind, dword(len(entries)), dword(0), dword(len(entries)-1), reserved(8), bytes.Join(entries, nil))
}

func (f *aseFile) tagsChunk() []byte {
	const kind = 0x2018
	parts := [][]byte{words(len(f.tags)), reserved(8)}
	for _, tag := range f.tags {
		parts = append(parts, words(tag.from, tag.to), reserved(13), aseString(tag.name))
	}
	return block(kind, parts...)
}

func celChunk(layer int, picture *image.NRGBA) []byte {
	const kind, compressedImage = 0x2005, 2
	var pixels bytes.Buffer
	w := zlib.NewWriter(&pixels)
	if _, err := w.Write(picture.Pix); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	return block(kind, words(layer, 0, 0), []byte{255}, words(compressedImage, 0), reserved(5),
		words(picture.Rect.Dx(), picture.Rect.Dy()), pixels.Bytes())
}
