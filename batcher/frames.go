package batcher

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// Paint is a texture and the way it is read.
type Paint struct {
	Texture *texture.Texture // nil means white
	// Repeat tiles the texture's frame past coordinates 0..1, whatever its source's wrap mode.
	Repeat bool
	// Untrimmed has a mesh's coordinates span the picture as it was before trimming, clear margins
	// included. It is for trimmed textures only, and needs the rich shader.
	Untrimmed bool
	// DistanceRange, in texels, makes the texture a signed distance field, with one channel or three.
	DistanceRange float32
}

// wraps reports whether the GPU's sampler can do the repeating.
func (p Paint) wraps() bool { return p.Repeat && !p.Untrimmed && p.Texture.IsWhole() }

// Rich reports whether the paint needs the rich shader variant.
func (p Paint) Rich() bool {
	o := p.Texture.Source().Options()
	return p.Repeat && !p.wraps() || p.Untrimmed || p.DistanceRange > 0 || o.Mipmaps || o.Alpha == texture.Straight
}

// Untrim turns the coordinates of vertices for an Untrimmed paint into the frame's, and adds the size
// of the picture in frames, from which the shader finds the margins.
func (p Paint) Untrim(vertices []Record, stride int) {
	if !p.Untrimmed {
		return
	}
	f := p.Texture.Frame()
	w, h, left, top := f.Size[0]/f.Trim.W, f.Size[1]/f.Trim.H, f.Trim.X/f.Trim.W, f.Trim.Y/f.Trim.H
	for i := 0; i < len(vertices); i += stride {
		s := &vertices[i].Shape
		s.A, s.B, s.C, s.D = s.A*w-left, s.B*h-top, w, h
	}
}

// Key names a texture on the GPU together with its sampler. It is what takes a batch's slot.
// 0 means that there is nothing to draw.
type Key uint32

// Placement says where a source's pixels are on the GPU.
type Placement struct {
	Key    Key
	Layer  int
	Offset image.Point // of the source within the layer
	Extent image.Point // of the layer
	// Soft lets linear filtering reach past a frame's edges, along x and along y.
	Soft [2]bool
}

// Placer puts sources on the GPU. With repeat set, the placement's sampler must wrap around.
type Placer interface {
	Place(source *texture.Source, repeat bool) Placement
}

// Bits of a frame record's mode word, above the layer's twelve. The shaders know them too.
const (
	modeSwap = 1 << (12 + iota)
	modeFlipU
	modeFlipV
	modeStraight
	modeRepeat
	modeUnclamped
	modeRangeShift = 20
)

// FlippedFrame turns a frame record upside down.
const FlippedFrame Word = modeFlipV

var rotationModes = [...]uint32{
	texture.Clockwise: modeSwap | modeFlipU, texture.HalfTurn: modeFlipU | modeFlipV,
	texture.CounterClockwise: modeSwap | modeFlipV, texture.FlippedY: modeFlipV, texture.Transposed: modeSwap,
	texture.FlippedX: modeFlipU, texture.AntiTransposed: modeSwap | modeFlipU | modeFlipV,
}

// FrameRecord returns the record of a rectangle of pixels at a placement. It holds the rectangle,
// the half texel by which samples stay inside it, the key, and the layer with the mode bits.
func FrameRecord(pixels geom.Rect, at Placement) Record {
	x, y := float32(at.Offset.X)+pixels.X, float32(at.Offset.Y)+pixels.Y
	w, h := float32(at.Extent.X), float32(at.Extent.Y)
	inset := [2]float32{min(pixels.W, 1) / 2 / w, min(pixels.H, 1) / 2 / h}
	for axis, soft := range at.Soft {
		if soft {
			inset[axis] = 0
		}
	}
	return Record{
		Shape: geom.Affine{A: x / w, B: y / h, C: (x + pixels.W) / w, D: (y + pixels.H) / h, TX: inset[0], TY: inset[1]},
		Color: Color(at.Key), Word: Word(at.Layer),
	}
}

// Locate places the paint's source and returns the record of its frame.
func (p Paint) Locate(placer Placer) (Record, Key) {
	source, frame := p.Texture.Source(), p.Texture.Frame()
	options, at := source.Options(), placer.Place(source, p.wraps())
	if at.Key == 0 {
		return Record{}, 0
	}
	pixels := geom.Scale(options.Resolution, options.Resolution).ApplyRect(frame.Rect)
	if options.Filter == texture.Nearest {
		// A pixel centre on the edge between texels takes the same one wherever the frame was placed.
		pixels.X, pixels.Y = pixels.X+1.0/512, pixels.Y+1.0/512
	}
	mode := rotationModes[frame.Rotation] | uint32(min(math.Ceil(float64(p.DistanceRange)*16), 4095))<<modeRangeShift
	if options.Alpha == texture.Straight {
		mode |= modeStraight
	}
	if p.Texture.IsWhole() && !p.Untrimmed && (p.Repeat || options.Wrap != texture.Clamp) {
		mode |= modeUnclamped
	} else if p.Repeat {
		mode |= modeRepeat
	}
	record := FrameRecord(pixels, at)
	record.Word |= Word(mode)
	return record, at.Key
}

// Frame is a paint in use by a batcher's records. They point at its record, so a texture can move
// on the GPU without any of them changing.
type Frame struct {
	Trim geom.Rect
	Size mgl32.Vec2
	Word Word // the index of its record
	Key  Key  // 0 until it is resolved
	Rich bool

	paint   Paint
	version uint32
	users   int32
	next    uint32 // in its hash bucket, or among the free
	placed  bool
	drafted bool // a packer has listed it for the part that it is on
}

// frameTable finds frames by texture. Entry 0 is unused.
type frameTable struct {
	Frames  []Frame
	buckets []uint32
	free    uint32
	unused  int      // frames that are kept in case they are wanted again, as an animation's are
	fresh   []uint32 // not yet resolved
}

// Acquire returns the index of a paint's frame, and counts one more user of it.
func (b *Batcher) Acquire(paint Paint) uint32 {
	i := b.find(paint)
	b.retain(i)
	return i
}

func (b *Batcher) retain(i uint32) {
	if b.Frames[i].users++; b.Frames[i].users == 1 {
		b.unused--
	}
}

// Release undoes Acquire.
func (b *Batcher) Release(i uint32) {
	if b.Frames[i].users--; b.Frames[i].users == 0 {
		b.unused++
	}
}

func (b *Batcher) bucket(t *texture.Texture) *uint32 {
	return &b.buckets[int(texstate.ID(t))&(len(b.buckets)-1)]
}

func (b *Batcher) find(paint Paint) uint32 {
	if b.buckets == nil {
		b.Frames, b.buckets = make([]Frame, 1, 2), make([]uint32, 2)
	}
	for i := *b.bucket(paint.Texture); i != 0; i = b.Frames[i].next {
		if b.Frames[i].paint == paint {
			return i
		}
	}
	i := b.frameTable.free
	if i == 0 {
		i, b.Frames = uint32(len(b.Frames)), append(b.Frames, Frame{})
	}
	b.frameTable.free = b.Frames[i].next
	frame, bucket := paint.Texture.Frame(), b.bucket(paint.Texture)
	b.Frames[i] = Frame{
		Trim: frame.Trim, Size: frame.Size, Word: Word(b.Allocate(1)), Rich: paint.Rich(),
		paint: paint, version: texstate.Version(paint.Texture), next: *bucket,
	}
	*bucket, b.fresh = i, append(b.fresh, i)
	if b.unused++; len(b.Frames) > len(b.buckets) {
		b.buckets = make([]uint32, 2*len(b.buckets))
		b.rehash()
	}
	return i
}

func (b *Batcher) rehash() {
	clear(b.buckets)
	for i := range b.Frames {
		if f := &b.Frames[i]; f.paint.Texture != nil {
			bucket := b.bucket(f.paint.Texture)
			f.next, *bucket = *bucket, uint32(i)
		}
	}
}

// Resolve places the textures of new frames, or of all frames, and writes their records. All is for
// when placements may have moved, and to show that they are still in use; it also forgets frames
// with no users. It reports whether a key changed, which makes every span stale. It must not run
// beside other batchers' Resolve.
func (b *Batcher) Resolve(placer Placer, all bool) (rekeyed bool) {
	if all = all || b.unused > 4096+len(b.Frames)/2; !all {
		for _, i := range b.fresh {
			b.resolve(&b.Frames[i], placer)
		}
		b.fresh = b.fresh[:0]
		return false
	}
	for i := range b.Frames {
		switch f := &b.Frames[i]; {
		case f.users > 0:
			rekeyed = b.resolve(f, placer) || rekeyed
		case f.paint.Texture != nil:
			b.Free(uint32(f.Word), 1)
			*f, b.frameTable.free = Frame{next: b.frameTable.free}, uint32(i)
		}
	}
	if b.fresh = b.fresh[:0]; b.unused > 0 {
		b.unused = 0
		b.rehash()
	}
	return rekeyed
}

func (b *Batcher) resolve(f *Frame, placer Placer) (rekeyed bool) {
	record, key := f.paint.Locate(placer)
	if !f.placed || record != b.Records[f.Word] {
		b.Records[f.Word] = record
		b.Touch(uint32(f.Word), 1)
	}
	rekeyed = f.placed && key != f.Key
	f.Key, f.placed = key, true
	return rekeyed
}

// Outdated reports whether a texture was replaced since records were packed from it.
func (b *Batcher) Outdated() bool {
	for i := range b.Frames {
		if f := &b.Frames[i]; f.paint.Texture != nil && texstate.Version(f.paint.Texture) != f.version {
			return true
		}
	}
	return false
}
