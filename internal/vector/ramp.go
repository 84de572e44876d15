package vector

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"runtime"
	"sort"
	"sync"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// A gradient's texture. Offsets 0 and 1 fall on the centres of texels, so that the colours of the
// ends are exact, and are the ones that stretch outwards.
const (
	rampSize   = 256
	rampCenter = rampSize / 2 // the texel in the middle of a radial gradient
	rampRadius = rampCenter - 1
)

// ramp is a gradient's stops, in order.
type ramp []Stop

// cone is a radial gradient's inner circle, where the outer one has radius 0.5 and is at the origin.
type cone struct {
	radial bool
	offset mgl32.Vec2
	radius float32
}

// ramps holds the gradient textures that are still in use, by what they show.
var ramps = struct {
	sync.Mutex
	textures map[string]weak.Pointer[texture.Texture]
}{textures: map[string]weak.Pointer[texture.Texture]{}}

func (r ramp) texture(shape cone) *texture.Texture {
	key := r.appendKey(make([]byte, 0, 80), shape)

	ramps.Lock()
	defer ramps.Unlock()
	shared := ramps.textures[string(key)].Value()
	if shared != nil {
		return shared
	}
	t, err := texture.New(r.paint(shape), &texture.Options{Label: "gradient"})
	if err != nil {
		panic(err) // the size and options are fixed
	}
	name := string(key)
	ramps.textures[name] = weak.Make(t)
	runtime.AddCleanup(t, forgetRamp, name)
	return t
}

func forgetRamp(name string) {
	ramps.Lock()
	defer ramps.Unlock()
	if ramps.textures[name].Value() == nil { // or it has been made again
		delete(ramps.textures, name)
	}
}

// appendKey spells out a ramp. Only radial keys have a length that is not a multiple of 8.
func (r ramp) appendKey(key []byte, shape cone) []byte {
	for _, s := range r {
		key = binary.LittleEndian.AppendUint32(append(key, s.Color.R, s.Color.G, s.Color.B, s.Color.A), math.Float32bits(s.Offset))
	}
	if shape.radial {
		// Rounding lets a gradient that only moves or grows keep its texture.
		for _, x := range [...]float32{shape.offset[0], shape.offset[1], shape.radius} {
			key = binary.LittleEndian.AppendUint32(key, uint32(int32(math.Round(float64(x)*16*rampSize))))
		}
	}
	return key
}

func (r ramp) paint(shape cone) *image.RGBA {
	first, last := toBytes(r.at(-1)), toBytes(r.at(2))
	if !shape.radial {
		img := image.NewRGBA(image.Rect(0, 0, rampSize, 1))
		for x := range rampSize {
			img.SetRGBA(x, 0, toBytes(r.at(float32(x)/(rampSize-1))))
		}
		img.SetRGBA(0, 0, first)
		return img
	}
	img := image.NewRGBA(image.Rect(0, 0, rampSize, rampSize))
	for y := range rampSize {
		for x := range rampSize {
			c := last
			t, ok := shape.at(mgl32.Vec2{float32(x - rampCenter), float32(y - rampCenter)}.Mul(0.5 / rampRadius))
			if ok && t < 0.9999 {
				c = toBytes(r.at(t))
			}
			img.SetRGBA(x, y, c)
		}
	}
	return img
}

// at returns the premultiplied colour at an offset. Like a canvas, it blends straight colours.
func (r ramp) at(offset float32) mgl32.Vec4 {
	next := sort.Search(len(r), func(i int) bool { return r[i].Offset > offset })
	from, to := r[max(next-1, 0)], r[min(next, len(r)-1)]
	c := toUnits(from.Color)
	if to.Offset > from.Offset {
		c = c.Add(toUnits(to.Color).Sub(c).Mul((offset - from.Offset) / (to.Offset - from.Offset)))
	}
	return c.Vec3().Mul(c[3]).Vec4(c[3])
}

func toUnits(c color.NRGBA) mgl32.Vec4 {
	return mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(1.0 / 255)
}

func toBytes(c mgl32.Vec4) color.RGBA {
	return color.RGBA{uint8(c[0]*255 + 0.5), uint8(c[1]*255 + 0.5), uint8(c[2]*255 + 0.5), uint8(c[3]*255 + 0.5)}
}

// at returns the greatest t for which p is on the circle that lies t of the way from the inner
// circle to the outer one, if any does.
func (k cone) at(p mgl32.Vec2) (float32, bool) {
	p, growth := p.Sub(k.offset), 0.5-k.radius
	// |p + t*offset| = radius + t*growth, squared, is a*t*t - 2*b*t + c = 0.
	a, b, c := k.offset.LenSqr()-growth*growth, k.radius*growth-p.Dot(k.offset), p.LenSqr()-k.radius*k.radius
	q := b + float32(math.Copysign(math.Sqrt(float64(b*b-a*c)), float64(b)))
	if c == 0 && b == 0 { // the apex
		return 0, true
	}
	best, found := float32(0), false
	for _, t := range [...]float32{q / a, c / q} {
		if t*0 == 0 && k.radius+t*growth >= 0 && (!found || t > best) {
			best, found = t, true
		}
	}
	return best, found
}
