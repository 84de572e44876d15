package gl

import (
	"cmp"
	"fmt"
	"image"
	"strconv"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
	"github.com/warren2d/warren/texture/pixel"
)

// objects is all that the adaptor has made in the context. The slices are indexed by handle.
type objects struct {
	buffers  []glapi.Buffer
	textures []texture
	programs []glapi.Object
	samplers [2][2][3]glapi.Object // by mipmaps, nearest and wrap

	vertexArray  glapi.Object // has no attributes, but a draw needs one
	uniforms     glapi.Object
	uniformBytes []byte // what uniforms holds
}

type texture struct {
	name        glapi.Object
	size        image.Point
	format      pixel.Format
	mipmapped   bool
	translucent bool // it was last cleared to a colour that is not opaque
	// A target is read through framebuffer and drawn through canvas. They are the same unless it
	// is antialiased: canvas then has the samples.
	framebuffer, canvas glapi.Object
	samples, stencil    glapi.Object // renderbuffers
}

func (t *texture) sampleCount() int {
	if t.samples != 0 {
		return 4
	}
	return 0
}

// entry returns a handle's place in a table, which it grows as needed.
func entry[T any, H ~uint32](table *[]T, handle H) *T {
	missing := int(handle) + 1 - len(*table)
	if missing > 0 {
		*table = append(*table, make([]T, missing)...)
	}
	return &(*table)[handle]
}

// create runs build, and undo if it fails, with the driver's errors kept apart from earlier ones.
func (a *Adaptor) create(kind, label string, build func() error, undo func()) error {
	if !a.enter() {
		return a.failure()
	}
	if !glapi.ErrorIsSlow {
		a.fail(a.wrap("drawing", a.gl.Error()))
	}
	err := build()
	if !glapi.ErrorIsSlow || err != nil {
		err = cmp.Or(a.gl.Error(), err)
	}
	a.created = true
	if err == nil {
		return a.finish("creating a resource", nil)
	}
	undo()
	a.forgetState()
	return a.finish("creating "+kind+" "+strconv.Quote(label), err)
}

// destroy runs remove. GL unbinds what it deletes and reuses its name, so the cache is void.
func (a *Adaptor) destroy(remove func()) {
	if a.enter() {
		remove()
		a.forgetState()
		a.fail(a.finish("destroying a resource", nil))
	}
}

func (a *Adaptor) deleteObjects() {
	for i := range a.buffers {
		a.gl.DeleteBuffer(&a.buffers[i])
	}
	for i := range a.textures {
		a.deleteTexture(&a.textures[i])
	}
	for i := range a.programs {
		a.deleteProgram(&a.programs[i])
	}
	for _, filters := range a.samplers {
		for _, wraps := range filters {
			for _, sampler := range wraps {
				a.gl.Delete(glapi.KindSampler, sampler)
			}
		}
	}
	a.gl.Delete(glapi.KindVertexArray, a.vertexArray)
	a.gl.Delete(glapi.KindBuffer, a.uniforms)
}

// CreateBuffer implements adaptor.Adaptor.
func (a *Adaptor) CreateBuffer(handle adaptor.Buffer, desc adaptor.BufferDesc) error {
	b := entry(&a.buffers, handle)
	err := a.create("buffer", desc.Label, func() error {
		*b = a.gl.NewBuffer(desc.Kind)
		a.editBuffer(b)
		a.gl.AllocateBuffer(b, desc.Size)
		return nil
	}, func() { a.gl.DeleteBuffer(b) })
	if err == nil {
		a.spoilBuffer(handle, desc)
	}
	return err
}

// WriteBuffer implements adaptor.Adaptor.
func (a *Adaptor) WriteBuffer(handle adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	if len(data) > 0 && a.enter() {
		b := &a.buffers[handle]
		a.editBuffer(b)
		a.gl.WriteBuffer(b, ranges, data)
	}
}

// DestroyBuffer implements adaptor.Adaptor.
func (a *Adaptor) DestroyBuffer(handle adaptor.Buffer) {
	a.destroy(func() { a.gl.DeleteBuffer(&a.buffers[handle]) })
}

// CreateTexture implements adaptor.Adaptor.
func (a *Adaptor) CreateTexture(handle adaptor.Texture, desc adaptor.TextureDesc) error {
	t := entry(&a.textures, handle)
	err := a.create("texture", desc.Label, func() error {
		*t = texture{name: a.gl.New(glapi.KindTexture), size: image.Pt(desc.Width, desc.Height), format: desc.Format, mipmapped: desc.Levels > 1}
		a.editTexture(t)
		a.gl.TexStorage(desc)
		if desc.Target {
			a.makeTarget(t, desc.Antialias)
		}
		return nil
	}, func() { a.deleteTexture(t) })
	if err == nil {
		a.spoilTexture(handle, desc)
	}
	return err
}

func (a *Adaptor) makeTarget(t *texture, antialias bool) {
	t.framebuffer = a.gl.New(glapi.KindFramebuffer)
	t.canvas = t.framebuffer
	a.drawTo(t.framebuffer, t.size)
	a.gl.AttachLayer(glapi.DrawFramebuffer, t.name, 0)
	a.clear(glapi.ColorBit, [4]float32{})
	if antialias {
		t.canvas, t.samples = a.gl.New(glapi.KindFramebuffer), a.gl.New(glapi.KindRenderbuffer)
		a.drawTo(t.canvas, t.size)
		a.gl.AttachStorage(glapi.ColorAttachment, t.samples, glapi.RGBA8, t.size, t.sampleCount())
		a.clear(glapi.ColorBit, [4]float32{})
	}
}

// WriteTexture implements adaptor.Adaptor.
func (a *Adaptor) WriteTexture(to adaptor.Region, pixels []byte) {
	if a.enter() {
		t := &a.textures[to.Texture]
		a.editTexture(t)
		a.gl.TexSubImage(t.format, to, pixels)
	}
}

// CopyTexture implements adaptor.Adaptor.
func (a *Adaptor) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	if !a.enter() {
		return
	}
	source := &a.textures[from.Texture]
	if source.framebuffer != 0 {
		a.readFrom(source.framebuffer)
	} else {
		// A framebuffer that stayed would keep the texture's memory after its deletion.
		temporary := a.gl.New(glapi.KindFramebuffer)
		defer a.gl.Delete(glapi.KindFramebuffer, temporary)
		defer a.readFrom(0)
		a.readFrom(temporary)
		a.gl.AttachLayer(glapi.ReadFramebuffer, source.name, from.Layer)
	}
	a.editTexture(&a.textures[to])
	a.gl.CopyTexSubImage(layer, at, from.Rect)
}

// ReadTexture implements adaptor.Adaptor.
func (a *Adaptor) ReadTexture(from adaptor.Region, pixels []byte) error {
	if !a.enter() {
		return a.failure()
	}
	a.readFrom(a.textures[from.Texture].framebuffer)
	a.gl.ReadPixels(from.Rect, pixels)
	return a.finish("reading pixels", a.gl.Error())
}

// DestroyTexture implements adaptor.Adaptor.
func (a *Adaptor) DestroyTexture(handle adaptor.Texture) {
	a.destroy(func() { a.deleteTexture(&a.textures[handle]) })
}

func (a *Adaptor) deleteTexture(t *texture) {
	if t.canvas != t.framebuffer {
		a.gl.Delete(glapi.KindFramebuffer, t.canvas)
	}
	a.gl.Delete(glapi.KindFramebuffer, t.framebuffer)
	a.gl.Delete(glapi.KindRenderbuffer, t.samples)
	a.gl.Delete(glapi.KindRenderbuffer, t.stencil)
	a.gl.Delete(glapi.KindTexture, t.name)
	*t = texture{}
}

// CreateProgram implements adaptor.Adaptor.
func (a *Adaptor) CreateProgram(handle adaptor.Program, desc adaptor.ProgramDesc) error {
	p := entry(&a.programs, handle)
	return a.create("program", desc.Label, func() (err error) {
		*p, err = a.gl.Link([2]string{desc.Vertex, desc.Fragment})
		if err != nil {
			return err
		}
		for binding, block := range blocks {
			size := a.gl.SetBlockBinding(*p, block.name, binding)
			if size > block.size {
				return &adaptor.CompileError{Log: fmt.Sprintf("uniform block %s has %d bytes, and the limit is %d", block.name, size, block.size)}
			}
		}
		a.useProgram(*p)
		a.gl.SetSamplerUnit(*p, "warren_records", recordsUnit)
		for slot := range desc.Slots {
			a.gl.SetSamplerUnit(*p, "warren_texture"+strconv.Itoa(slot), firstSlotUnit+slot)
		}
		return nil
	}, func() { a.deleteProgram(p) })
}

// DestroyProgram implements adaptor.Adaptor.
func (a *Adaptor) DestroyProgram(handle adaptor.Program) {
	a.destroy(func() { a.deleteProgram(&a.programs[handle]) })
}

func (a *Adaptor) deleteProgram(p *glapi.Object) {
	a.useProgram(0) // one that is in use would outlive its deletion
	a.gl.Delete(glapi.KindProgram, *p)
	*p = 0
}

// sampler returns the sampler object for s, which it makes on first use.
func (a *Adaptor) sampler(s adaptor.Sampler, mipmapped bool) glapi.Object {
	mips, nearest := index(mipmapped), index(s.Nearest)
	sampler := &a.samplers[mips][nearest][s.Wrap]
	if *sampler == 0 {
		*sampler = a.gl.New(glapi.KindSampler)
		a.gl.SamplerParameter(*sampler, glapi.MagFilter, filters[0][nearest])
		a.gl.SamplerParameter(*sampler, glapi.MinFilter, filters[mips][nearest])
		a.gl.SamplerParameter(*sampler, glapi.WrapS, wraps[s.Wrap])
		a.gl.SamplerParameter(*sampler, glapi.WrapT, wraps[s.Wrap])
	}
	return *sampler
}

var (
	filters = [2][2]glapi.Enum{{glapi.Linear, glapi.Nearest}, {glapi.LinearMipmapLinear, glapi.NearestMipmapNearest}}
	wraps   = [...]glapi.Enum{adaptor.WrapClamp: glapi.ClampToEdge, adaptor.WrapRepeat: glapi.Repeat, adaptor.WrapMirror: glapi.MirroredRepeat}
)

func index(b bool) int {
	if b {
		return 1
	}
	return 0
}
