package device

import (
	"fmt"
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
	"github.com/warren2d/warren/texture/pixel"
)

// CheckTexture returns an error if the device allows no texture of that size.
func (d *Device) CheckTexture(label string, size image.Point) error {
	limit := d.Info.MaxTextureSize
	if size.X > limit || size.Y > limit || size.X <= 0 || size.Y <= 0 {
		return fmt.Errorf("%s is %dx%d pixels, and the device's limit is 1 to %d a side", label, size.X, size.Y, limit)
	}
	return nil
}

// CheckFormat returns an error if the device lacks a format.
func (d *Device) CheckFormat(label string, format pixel.Format) error {
	formats := d.Info.Features.Formats
	if !formats.Has(format) {
		return fmt.Errorf("%s is %v, which this device lacks: export it as PNG, or as one of %v", label, format, formats)
	}
	return nil
}

// CreateTexture queues a new texture, or says why the device allows none like it. Layers and Levels may be 0 for 1.
func (d *Device) CreateTexture(desc adaptor.TextureDesc) (adaptor.Texture, error) {
	if err := d.CheckTexture(desc.Label, image.Pt(desc.Width, desc.Height)); err != nil {
		return 0, err
	}
	if err := d.CheckFormat(desc.Label, desc.Format); err != nil {
		return 0, err
	}
	desc.Layers, desc.Levels = max(desc.Layers, 1), max(desc.Levels, 1)
	t := d.textures.issue()
	if err := d.check.CreateTexture(t, desc); err != nil {
		d.textures.revoke(t)
		return 0, err
	}
	l := d.filling
	l.add(createTexture, uint32(t), len(l.textureDescs))
	l.textureDescs = append(l.textureDescs, desc)
	return t, nil
}

// WriteTexture queues a copy of the pixels that start at a point of from and fill the region.
func (d *Device) WriteTexture(to adaptor.Region, from pixel.Image, at image.Point) {
	size := from.Format.Bytes(to.Rect.Size())
	if !d.valid("WriteTexture", d.check.WriteTexture(to, size)) {
		return
	}
	l := d.filling
	first := len(l.bytes)
	if size > cap(l.bytes)-first {
		l.bytes = slices.Grow(l.bytes, max(size, first)) // append's small steps would copy a loading screen's pixels five times
	}
	rows := from.Format.Blocks(to.Rect.Size()).Y
	start, stride := from.Offset(at), from.Stride()
	for y := range rows {
		l.bytes = append(l.bytes, from.Pix[start+y*stride:][:size/rows]...)
	}
	l.add(writeTexture, uint32(to.Texture), len(l.textureWrites))
	l.textureWrites = append(l.textureWrites, textureWrite{region: to, owned: extent{first, len(l.bytes)}})
	d.Counters.TextureBytes += size
}

// CopyTexture queues a copy on the GPU.
func (d *Device) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	if !d.valid("CopyTexture", d.check.CopyTexture(from, to, layer, at)) {
		return
	}
	l := d.filling
	l.add(copyTexture, uint32(to), len(l.textureWrites))
	l.textureWrites = append(l.textureWrites, textureWrite{region: from, layer: layer, at: at})
}

// ReadTexture submits what is queued, waits, and returns the pixels of a target.
func (d *Device) ReadTexture(t adaptor.Texture, area image.Rectangle) (*image.RGBA, error) {
	d.Submit(0, false)
	img := image.NewRGBA(image.Rectangle{Max: area.Size()})
	if err := d.check.ReadTexture(adaptor.Region{Texture: t, Rect: area}, len(img.Pix)); err != nil {
		return nil, fmt.Errorf("invalid ReadTexture: %w", err)
	}
	err := d.call(func() error { return d.driver.read(adaptor.Region{Texture: contract.Slot(t), Rect: area}, img.Pix) })
	d.Wait()
	return img, err
}

// DestroyTexture queues the end of a texture.
func (d *Device) DestroyTexture(t adaptor.Texture) {
	if t != 0 && d.valid("DestroyTexture", d.check.DestroyTexture(t)) {
		d.textures.revoke(t)
		d.filling.add(destroyTexture, uint32(t), 0)
	}
}
