package gpu

import (
	"fmt"
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
	"github.com/warren2d/warren/texture/pixel"
)

const (
	colorFormat      = wgpu.TextureFormatRGBA8Unorm
	antialiasSamples = 4
	// textureOffsetAlign spares Direct3D 12 from splitting a copy.
	textureOffsetAlign = 512
)

type texture struct {
	viewed                        // as shaders see it
	drawn        wgpu.TextureView // as a pass sees it, if it is a target
	multisampled viewed
	stencil      viewed
	size         image.Point
	format       pixel.Format
}

// viewed is a texture with a view of it.
type viewed struct {
	handle wgpu.Texture
	view   wgpu.TextureView
}

func (v *viewed) create(d *wgpu.Device, desc wgpu.TextureDesc, dimension wgpu.TextureViewDimension) (err error) {
	v.handle, err = d.CreateTexture(desc)
	if err != nil {
		return err
	}
	v.view, err = d.CreateView(v.handle, dimension)
	if err != nil {
		v.release(d)
	}
	return err
}

func (v *viewed) release(d *wgpu.Device) {
	wgpu.Release(d, &v.view)
	wgpu.Release(d, &v.handle)
}

func (t *texture) create(d *wgpu.Device, desc adaptor.TextureDesc) (err error) {
	// A browser would say so only later, and spoil each frame that used the texture.
	if max(desc.Width, desc.Height) > d.Info.MaxTextureSize || desc.Layers > d.Info.MaxLayers || min(desc.Width, desc.Height, desc.Layers) < 1 {
		return fmt.Errorf("texture %q is %dx%d with %d layers, and the device allows 1 to %d pixels a side and 1 to %d layers",
			desc.Label, desc.Width, desc.Height, desc.Layers, d.Info.MaxTextureSize, d.Info.MaxLayers)
	}
	t.size, t.format = image.Pt(desc.Width, desc.Height), desc.Format
	usage := wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst
	if desc.Target {
		usage |= wgpu.TextureUsageRenderAttachment
	}
	err = t.viewed.create(d, wgpu.TextureDesc{
		Label: desc.Label, Width: desc.Width, Height: desc.Height, Layers: desc.Layers, Levels: desc.Levels,
		Samples: 1, Format: wgpu.TextureFormat(desc.Format.Spec().WebGPU.Number), Usage: usage,
	}, wgpu.TextureViewDimension2DArray)
	if err != nil || !desc.Target {
		return err
	}
	t.drawn, err = d.CreateView(t.handle, wgpu.TextureViewDimension2D)
	if err != nil || !desc.Antialias {
		return err
	}
	return t.attach(d, &t.multisampled, desc.Label, colorFormat, antialiasSamples)
}

// attach makes one of a target's further attachments.
func (t *texture) attach(d *wgpu.Device, v *viewed, label string, format wgpu.TextureFormat, samples int) error {
	return v.create(d, wgpu.TextureDesc{
		Label: label, Width: t.size.X, Height: t.size.Y, Layers: 1, Levels: 1,
		Samples: samples, Format: format, Usage: wgpu.TextureUsageRenderAttachment,
	}, wgpu.TextureViewDimension2D)
}

func (t *texture) release(d *wgpu.Device) {
	t.stencil.release(d)
	t.multisampled.release(d)
	wgpu.Release(d, &t.drawn)
	t.viewed.release(d)
}

// CreateTexture makes a texture.
func (a *Adaptor) CreateTexture(handle adaptor.Texture, desc adaptor.TextureDesc) error {
	t := at(&a.textures, handle)
	err := t.create(a.device, desc)
	if err != nil {
		t.release(a.device)
		return wrap(err)
	}
	a.spoilTexture(handle, desc)
	return nil
}

// DestroyTexture frees a texture and its bind groups, once the work that uses them is done.
func (a *Adaptor) DestroyTexture(handle adaptor.Texture) {
	a.groups.forget(a.device, handle)
	at(&a.textures, handle).release(a.device)
}

// corner returns the top left of a region, moved down by some rows.
func (a *Adaptor) corner(r adaptor.Region, down int) wgpu.Texel {
	return wgpu.Texel{Texture: a.textures[r.Texture].handle, Level: r.Level, Layer: r.Layer, X: r.Rect.Min.X, Y: r.Rect.Min.Y + down}
}

// rowLayout returns the bytes in a row of blocks, the pitch of rows in a buffer, and how many
// rows make a piece.
func rowLayout(format pixel.Format, width int) (row, pitch, band int) {
	row = format.Bytes(image.Pt(width, 1))
	pitch = alignUp(max(row, 1), wgpu.RowAlign)
	return row, pitch, maxPieceBytes / pitch
}

func copyRows(to []byte, toPitch int, from []byte, fromPitch, row, rows int) {
	if toPitch == fromPitch {
		row, rows = row*rows, 1
	}
	for y := range rows {
		copy(to[y*toPitch:][:row], from[y*fromPitch:])
	}
}

// WriteTexture fills a region, by way of staging memory.
func (a *Adaptor) WriteTexture(to adaptor.Region, pixels []byte) {
	// WebGPU counts whole blocks, even where a small mip level ends inside one.
	format := a.textures[to.Texture].format
	width, height, blockHeight := format.Pad(to.Rect.Size()).X, format.Blocks(to.Rect.Size()).Y, format.Spec().Block.Y
	row, pitch, band := rowLayout(format, width)
	for y := 0; y < height; y += band {
		rows := min(band, height-y)
		memory, from, offset, err := a.staging.reserve(rows*pitch, textureOffsetAlign)
		if !a.ok(err) {
			return
		}
		copyRows(memory, pitch, pixels[y*row:], row, row, rows)
		a.device.CopyToTexture(wgpu.Rows{Buffer: from, Offset: offset, Pitch: pitch}, a.corner(to, y*blockHeight), width, rows*blockHeight)
	}
}

// CopyTexture copies a region to another texture.
func (a *Adaptor) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	corner := wgpu.Texel{Texture: a.textures[to].handle, Layer: layer, X: at.X, Y: at.Y}
	a.device.CopyTexture(a.corner(from, 0), corner, from.Rect.Dx(), from.Rect.Dy())
}

// ReadTexture waits for all earlier work and copies a region of a target.
func (a *Adaptor) ReadTexture(from adaptor.Region, pixels []byte) error {
	d := a.device
	width, height := from.Rect.Dx(), from.Rect.Dy()
	row, pitch, band := rowLayout(pixel.RGBA8, width)
	buffer, err := d.CreateBuffer("read-back", min(band, height)*pitch, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	if err != nil {
		return wrap(err)
	}
	defer wgpu.Release(d, &buffer)
	for y := 0; y < height; y += band {
		rows := min(band, height-y)
		d.CopyToBuffer(a.corner(from, y), wgpu.Rows{Buffer: buffer, Pitch: pitch}, width, rows)
		if err := a.Submit(); err != nil {
			return err
		}
		err := d.Read(buffer, rows*pitch, func(memory []byte) { copyRows(pixels[y*row:], row, memory, pitch, row, rows) })
		if err != nil {
			return wrap(err)
		}
	}
	return nil
}
