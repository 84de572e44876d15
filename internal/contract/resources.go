package contract

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

// Live returns the number of buffers, textures and programs.
func (c *Checker) Live() (buffers, textures, programs int) {
	return c.buffers.count, c.textures.count, c.programs.count
}

// Bytes returns the sizes of the live buffers, and of level 0 of the live textures.
func (c *Checker) Bytes() (buffers, textures int) { return c.bufferBytes, c.textureBytes }

// Texture returns the description of a texture, or nil if it is not live.
func (c *Checker) Texture(t adaptor.Texture) *adaptor.TextureDesc { return c.textures.find(t) }

// Textures yields the descriptions of the live textures.
func (c *Checker) Textures() iter.Seq[adaptor.TextureDesc] {
	return func(yield func(adaptor.TextureDesc) bool) {
		for _, s := range c.textures.slots {
			if s.handle != 0 && !yield(s.desc) {
				return
			}
		}
	}
}

// granule is what the size of a buffer, and of each range in it, is a multiple of.
func granule(kind adaptor.BufferKind) int {
	if kind == adaptor.Records {
		return adaptor.RecordSize
	}
	return 4
}

// CreateBuffer checks the call.
func (c *Checker) CreateBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) error {
	limit := c.Info.MaxIndexBytes
	if desc.Kind == adaptor.Records {
		limit = c.Info.MaxRecordBytes
	}
	if desc.Size <= 0 || desc.Size > limit || desc.Size%granule(desc.Kind) != 0 {
		return fmt.Errorf("size %d of %q is not a positive multiple of %d up to %d", desc.Size, desc.Label, granule(desc.Kind), limit)
	}
	if err := c.Idle(); err != nil {
		return err
	}
	if err := c.buffers.add(b, desc); err != nil {
		return err
	}
	c.bufferBytes += desc.Size
	return nil
}

// WriteBuffer checks the call, given the length of its data.
func (c *Checker) WriteBuffer(b adaptor.Buffer, ranges []adaptor.Range, dataSize int) error {
	desc := c.buffers.find(b)
	if desc == nil {
		return notLive(b)
	}
	end, sum, unit := 0, 0, granule(desc.Kind)
	for _, r := range ranges {
		switch {
		case r.Offset < 0 || r.Size < 0 || r.Offset+r.Size > desc.Size:
			return fmt.Errorf("range %+v is outside the buffer's %d bytes", r, desc.Size)
		case r.Offset < end:
			return fmt.Errorf("range %+v starts before the previous one ends, at %d", r, end)
		case (r.Offset|r.Size)&(unit-1) != 0:
			return fmt.Errorf("range %+v is not aligned to %d bytes", r, unit)
		}
		end, sum = r.Offset+r.Size, sum+r.Size
	}
	if sum != dataSize {
		return fmt.Errorf("the ranges cover %d bytes and the data has %d", sum, dataSize)
	}
	return c.work()
}

// work notes a write or a copy.
func (c *Checker) work() error {
	c.hasWork = true // inside a pass it already is
	return c.Idle()
}

// DestroyBuffer checks the call.
func (c *Checker) DestroyBuffer(b adaptor.Buffer) error {
	if err := c.Idle(); err != nil {
		return err
	}
	desc, err := c.buffers.remove(b)
	c.bufferBytes -= desc.Size
	return err
}

// CreateTexture checks the call.
func (c *Checker) CreateTexture(t adaptor.Texture, desc adaptor.TextureDesc) error {
	if err := cmp.Or(c.Idle(), c.checkTexture(desc)); err != nil {
		return err
	}
	if err := c.textures.add(t, desc); err != nil {
		return err
	}
	c.textureBytes += desc.LevelBytes(0)
	return nil
}

func (c *Checker) checkTexture(t adaptor.TextureDesc) error {
	size := t.LevelSize(0)
	switch {
	case min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > c.Info.MaxTextureSize:
		return fmt.Errorf("%q is %dx%d, and sides go from 1 to %d", t.Label, t.Width, t.Height, c.Info.MaxTextureSize)
	case t.Layers < 1 || t.Layers > c.Info.MaxLayers:
		return fmt.Errorf("%q has %d layers, not 1 to %d", t.Label, t.Layers, c.Info.MaxLayers)
	case t.Levels < 1 || t.Levels > pixel.Levels(size):
		return fmt.Errorf("%q has %d levels, not 1 to %d", t.Label, t.Levels, pixel.Levels(size))
	case !c.Info.Features.Formats.Has(t.Format):
		return fmt.Errorf("%q is %v, which the device lacks", t.Label, t.Format)
	case t.Format.Pad(size) != size:
		return fmt.Errorf("%q is %dx%d, which is not whole blocks of %v", t.Label, t.Width, t.Height, t.Format)
	case t.Target && (t.Layers > 1 || t.Levels > 1 || t.Format != pixel.RGBA8):
		return fmt.Errorf("target %q has more than one layer or level, or is not RGBA8", t.Label)
	case t.Antialias && !t.Target:
		return fmt.Errorf("%q is antialiased but not a target", t.Label)
	}
	return nil
}

// region returns the format of a region, or its fault.
func (c *Checker) region(r adaptor.Region) (pixel.Format, error) {
	t := c.textures.find(r.Texture)
	if t == nil {
		return 0, notLive(r.Texture)
	}
	if r.Layer < 0 || r.Layer >= t.Layers || r.Level < 0 || r.Level >= t.Levels {
		return 0, fmt.Errorf("%q has no layer %d or no level %d", t.Label, r.Layer, r.Level)
	}
	whole := image.Rectangle{Max: t.LevelSize(r.Level)}
	switch {
	case r.Rect.Empty() || !r.Rect.In(whole):
		return 0, fmt.Errorf("region %v is empty or outside level %d of %q", r.Rect, r.Level, t.Label)
	case t.Format.Compressed() && r.Rect != whole: // Firefox takes ASTC in no other way
		return 0, fmt.Errorf("region %v is not a whole level of %q, which is compressed", r.Rect, t.Label)
	}
	return t.Format, nil
}

func (c *Checker) transfer(r adaptor.Region, dataSize int) error {
	format, err := c.region(r)
	if err != nil {
		return err
	}
	want := format.Bytes(r.Rect.Size())
	if dataSize != want {
		return fmt.Errorf("the region has %d bytes and the pixels %d", want, dataSize)
	}
	return nil
}

// WriteTexture checks the call, given the length of its pixels.
func (c *Checker) WriteTexture(to adaptor.Region, dataSize int) error {
	if err := c.transfer(to, dataSize); err != nil {
		return err
	}
	return c.work()
}

// CopyTexture checks the call.
func (c *Checker) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) error {
	if from.Level != 0 || from.Texture == to {
		return errors.New("a copy goes from level 0 to another texture")
	}
	into := adaptor.Region{Texture: to, Layer: layer, Rect: from.Rect.Sub(from.Rect.Min).Add(at)}
	for _, r := range [...]adaptor.Region{from, into} {
		format, err := c.region(r)
		if err != nil {
			return err
		}
		if format != pixel.RGBA8 {
			return fmt.Errorf("only RGBA8 can be copied, not %v", format)
		}
	}
	return c.work()
}

// ReadTexture checks the call, given the length of its pixels.
func (c *Checker) ReadTexture(from adaptor.Region, dataSize int) error {
	return cmp.Or(c.Present(from.Texture), c.transfer(from, dataSize)) // both take a target after a Submit
}

// DestroyTexture checks the call.
func (c *Checker) DestroyTexture(t adaptor.Texture) error {
	if err := c.Idle(); err != nil {
		return err
	}
	desc, err := c.textures.remove(t)
	c.textureBytes -= desc.LevelBytes(0)
	return err
}

// CreateProgram checks the call, apart from Idle: a device makes programs ahead of its queue.
func (c *Checker) CreateProgram(p adaptor.Program, desc adaptor.ProgramDesc) error {
	wgsl := c.Info.Dialect == adaptor.WGSL
	switch {
	case desc.Slots < 1 || desc.Slots > c.Info.MaxSlots:
		return fmt.Errorf("%q has %d slots, not 1 to %d", desc.Label, desc.Slots, c.Info.MaxSlots)
	case wgsl && desc.Module == "", !wgsl && (desc.Vertex == "" || desc.Fragment == ""):
		return fmt.Errorf("%q has no %v source", desc.Label, c.Info.Dialect)
	}
	return c.programs.add(p, desc.Slots)
}

// DestroyProgram checks the call, apart from Idle.
func (c *Checker) DestroyProgram(p adaptor.Program) error {
	_, err := c.programs.remove(p)
	return err
}
