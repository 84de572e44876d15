package gpulayout

import (
	"math"

	"github.com/warren2d/warren/geom"
)

// Uniforms is the shader's WarrenDraw block, which each draw has.
type Uniforms struct {
	Matrix [4]float32 // from the group's space to the target's pixels
	Offset [2]float32 // where Origin lands
	Origin [2]float32 // a point of the group's space near the view
	Color  [4]float32 // the group's tint and alpha, premultiplied
	ToClip [2]float32 // 2 / the target's size
	shiftX float32    // see SetShift
	flags  float32    // in the whole part; the fraction holds the shift in y
	table  [48]uint32 // see SetKey and SetExtra
}

// DrawFlags are the switches of a draw.
type DrawFlags uint32

// The flags.
const (
	WritesAlpha DrawFlags = 1 << iota // Additive records do, as they share the draw with no normal ones
	BottomUp                          // the target's first row is its bottom one
)

// Set turns flags on.
func (u *Uniforms) Set(flags DrawFlags) { u.flags += float32(flags &^ DrawFlags(u.flags)) }

// SetShift says how far, in pixels to the right and down, rounded records move with their view. Each is
// less than 2. It is called at most once.
func (u *Uniforms) SetShift(x, y float32) { u.shiftX, u.flags = x, u.flags+(y+2)/4 }

// SetKey says which texture is in a slot.
func (u *Uniforms) SetKey(slot int, key Key) { u.table[slot] = uint32(key) }

// extrasAt is where the frames of extra textures start in the table. Only users' shaders have
// extras, and those have no more slots than this.
const extrasAt = 16

// SetExtra stores the frame of a shader's extra texture.
func (u *Uniforms) SetExtra(i int, frame Frame) {
	const recordWords = 8
	copy(Bytes(u.table[extrasAt+recordWords*i:]), Bytes([]Record{frame.Record()}))
}

// clockAt is where the clock's low half lies in the table, and its high half is 8 words on. They are past the
// slots of Warren's own program, and where the frames of extras 2 and 3 have a Link, which nothing reads.
const clockAt = 37

// SetClock sets the time for Playing quads and generators. It must follow SetExtra.
func (u *Uniforms) SetClock(clock uint64) {
	u.table[clockAt], u.table[clockAt+8] = uint32(clock), uint32(clock>>32)
}

// worldAt is where a user's program, which has no more slots than this, finds two vectors: the axes of
// the transform from pixels to the world; then its offset, the time, and whether frames have a Trim.
const worldAt = 8

// SetToWorld sets the transform from the pixels of the target's texture to the world.
func (u *Uniforms) SetToWorld(m geom.Affine) {
	for i, value := range [...]float32{m.A, m.B, m.C, m.D, m.TX, m.TY} {
		u.table[worldAt+i] = math.Float32bits(value)
	}
}

// SetTime sets the seconds that a user's program reads.
func (u *Uniforms) SetTime(seconds float32) { u.table[worldAt+6] = math.Float32bits(seconds) }

// SetTrimmed tells a user's program that each frame is followed by its Trim.
func (u *Uniforms) SetTrimmed() { u.table[worldAt+7] = 1 }
