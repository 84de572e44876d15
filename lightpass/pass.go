package lightpass

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/execute"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// Pass is what a Lighting draws with. Its lengths are the target's pixels, from the top left of the part in view.
type Pass struct {
	x       *execute.Executor
	enc     *passes.Encoder
	content execute.Content
	area    image.Rectangle // of the surface's grid

	images         []canvas
	normals, light Image
	triedNormals   bool
	beam           beam
	search         search
}

// Image names a picture within one call to Light. It takes memory only from its first use to its last. 0 is none,
// and reads as white.
type Image int32

// canvas is an image. It gets its picture when it is first drawn into.
type canvas struct {
	label   string
	pixels  image.Rectangle
	color   [4]float32
	picture passes.Picture
	drawn   bool
}

// Remainder is how light is stored: an amount x is 1 - pow(Remainder, x) in each channel, and 1 shows colours as they
// are. So blend.Screen adds lights up, to about 8.
const Remainder = 1 - gpulayout.FullLight/255.0

// Size returns that of the part of the target that needs light.
func (p *Pass) Size() image.Point { return p.area.Size() }

// MaxSize returns the longest side that an image may have.
func (p *Pass) MaxSize() int { return p.enc.Limits().MaxTextureSize }

func (p *Pass) add(c canvas) Image {
	p.images = append(p.images, c)
	return Image(len(p.images) - 1)
}

// Light returns the picture of the light, which the first call fills with an amount of red, green and blue.
// It has the pass's size. See Remainder.
func (p *Pass) Light(ambient mgl32.Vec3) Image {
	if p.light == 0 {
		c := canvas{label: "light", pixels: p.area}
		for i, amount := range ambient {
			if amount > 0 {
				c.color[i] = float32(math.Round(255*(1-math.Pow(Remainder, float64(amount)))) / 255)
			}
		}
		p.light = p.add(c)
	}
	return p.light
}

// Temporary returns a new, transparent image.
func (p *Pass) Temporary(label string, size image.Point) Image {
	return p.add(canvas{label: label, pixels: image.Rectangle{Max: size}})
}

// Normals returns a picture of the content's normals, or 0 if all are flat. It has the pass's size, and is
// premultiplied by how far the content covers. A normal n, with y down, is (127n + 128) / 255.
// The first call draws the content's batches.
func (p *Pass) Normals() Image {
	enc := p.enc
	if p.triedNormals || !enc.HasNormalMaps() {
		return p.normals
	}
	p.triedNormals = true
	antialias := enc.Surface.Antialias
	picture := enc.Temporary("normals", p.area, enc.Surface.Resolution, antialias)
	outer := enc.Enter("normals", picture, antialias)
	enc.Surface.Opaque = outer.Opaque // so that the batches are the same ones
	p.x.Draw(&p.content, p.shine(passes.Picture{}), true)
	enc.Leave(outer)
	if p.beam.sloped { // or else nothing reads the picture, and the frame graph drops its passes
		p.normals = p.add(canvas{label: "normals", pixels: p.area, picture: picture, drawn: true})
	}
	return p.normals
}

// Quads are one draw of quads that have no records, and so cost the CPU nothing each.
//
// The shader's place function gets a quad's number in v.position.x and a corner in v.uv, and returns where that goes in
// the image's pixels. It can call readData(i), and the attributes that it sets are interpolated for shade, where
// f.position is the pixel.
type Quads struct {
	Shader *shaders.Shader
	Count  int
	Data   []mgl32.Vec4 // copied by Draw
	Blend  blend.Mode   // not an advanced one
	// Images stand for the shader's extra textures, up to the last that is not 0.
	Images [shadercode.MaxExtras]Image
}

// MaxQuads is the most in one draw.
const MaxQuads = 1 << 22

// Draw adds quads to an image.
func (p *Pass) Draw(to Image, q Quads) error {
	if err := p.check(to, &q); err != nil || q.Count == 0 {
		return err
	}
	var inputs [shadercode.MaxExtras]passes.Picture
	count := 0
	for i, from := range q.Images {
		if from != 0 {
			inputs[i], count = p.images[from].picture, i+1
		}
	}
	c := &p.images[to]
	if !c.drawn {
		c.picture = p.enc.Temporary(c.label, c.pixels, p.enc.Surface.Resolution, false)
	}
	outer := p.enter(c)
	p.enc.DrawQuads(q.Shader, q.Count, q.Data, q.Blend, inputs[:count])
	p.enc.Leave(outer)
	return nil
}

func (p *Pass) check(to Image, q *Quads) error {
	program := (*shading.Shader)(q.Shader).Program()
	switch {
	case to <= 0 || int(to) >= len(p.images) || to == p.normals:
		return errors.New("quads need the light or a temporary image to be drawn into")
	case program == nil || !program.Places() || strings.Contains(program.Code().Fragment, "readData("):
		return fmt.Errorf("shader %s needs a place function, and only that may call readData", program.Name())
	case q.Count < 0 || q.Count > MaxQuads:
		return fmt.Errorf("%d quads are not within the limit of %d", q.Count, MaxQuads)
	case q.Blend.Advanced():
		return fmt.Errorf("quads cannot be drawn with the blend mode %v", q.Blend)
	}
	c := &p.images[to]
	if c.pixels.Empty() || max(c.pixels.Dx(), c.pixels.Dy()) > p.MaxSize() {
		return fmt.Errorf("image %s is %v, and may have from 1 to %d pixels a side", c.label, c.pixels.Size(), p.MaxSize())
	}
	for _, from := range q.Images {
		if from != 0 && (from < 0 || int(from) >= len(p.images) || from == to || !p.images[from].drawn) {
			return errors.New("quads read an image that has not been drawn into, or that they draw into")
		}
	}
	return nil
}

// enter starts drawing into an image that has a picture, in its own pixels, and returns the surface to go back to.
func (p *Pass) enter(c *canvas) passes.Surface {
	outer := p.enc.Enter(c.label, c.picture.Grid(), false)
	p.enc.Surface.ClearTo(c.color)
	if c.drawn {
		p.enc.Surface.Keep()
	}
	c.drawn = true
	return outer
}
