// Package garbage fills what the contract leaves undefined. Software drivers and WebGPU hand out zeroed
// memory, which hides a read of something never written; a real OpenGL driver hands out what was there.
package garbage

import (
	"image"
	"math/rand/v2"

	"github.com/warren2d/warren/adaptor"
)

// maxPiece bounds the memory of one write.
const maxPiece = 1 << 20

// noise returns the same bytes each time, so that a failure repeats.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	return data
}

// Buffer fills a new buffer.
func Buffer(a adaptor.Adaptor, b adaptor.Buffer, desc adaptor.BufferDesc) {
	data := noise(min(desc.Size, maxPiece))
	for offset := 0; offset < desc.Size; offset += maxPiece {
		size := min(desc.Size-offset, maxPiece)
		a.WriteBuffer(b, []adaptor.Range{{Offset: offset, Size: size}}, data[:size])
	}
}

// Texture fills a new texture, unless it is a target, which starts transparent.
func Texture(a adaptor.Adaptor, t adaptor.Texture, desc adaptor.TextureDesc) {
	if desc.Target {
		return
	}
	for level := range desc.Levels {
		area := image.Rectangle{Max: desc.LevelSize(level)}
		data := noise(desc.Format.Bytes(area.Max))
		for layer := range desc.Layers {
			a.WriteTexture(adaptor.Region{Texture: t, Layer: layer, Level: level, Rect: area}, data)
		}
	}
}
