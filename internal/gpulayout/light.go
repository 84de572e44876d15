package gpulayout

import "math"

// FullLight is the value, of 255, that a light picture has where colours are shown as they are. Light x is
// stored as 1 - (1 - FullLight/255)^x. So the screen blend adds lights up, the steps are finest in the
// dark, and there is room for eight times full light.
const FullLight = 128

// lightAt is where the scale of SetLight lies in the table, and its offsets are 8 words on. That is where the
// frames of extras 2 and 3 have a Key, which nothing reads.
const lightAt = 38

// SetLight gives a lit draw the way from its target's pixels to those of the light picture: times scale, whose sign
// counts only for y, and plus an offset. With a scale of 0 it draws normals. It must follow SetExtra.
func (u *Uniforms) SetLight(scale float32, x, y int16) {
	u.table[lightAt] = math.Float32bits(scale)
	u.table[lightAt+8] = uint32(uint16(x)) | uint32(uint16(y))<<16
}

// dataAt is in the place of a slot, as quads with no records look none up.
const dataAt = 2

// SetData tells quads with no records of the half record at which their data starts.
func (u *Uniforms) SetData(first int) { u.table[dataAt] = uint32(first) }
