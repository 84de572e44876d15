// Package contract checks calls against the rules of adaptor.Adaptor. The device puts every call
// through it, so no back end has to, and adaptor/record uses it to check the device.
package contract

import (
	"errors"
	"fmt"
	"image"

	"github.com/warren2d/warren/adaptor"
)

// Checker follows a sequence of calls. Its methods are named after the adaptor's. Each returns the
// rule that the call breaks, and then leaves everything as it was, or else takes note of the call.
// A call that passes allocates nothing, and costs a few comparisons for each of its arguments.
type Checker struct {
	Info adaptor.Info

	buffers  table[adaptor.Buffer, adaptor.BufferDesc]
	textures table[adaptor.Texture, adaptor.TextureDesc]
	programs table[adaptor.Program, int] // their slots

	bufferBytes, textureBytes int

	submission
	pass
}

// submission is the state since the last Submit.
type submission struct {
	uniformBytes int
	uniformsSet  bool // or it is too late for them
	hasWork      bool // a pass, write or copy
}

// pass is the state of the open pass. It is zero outside one.
type pass struct {
	target  adaptor.Texture
	bounds  image.Rectangle
	stencil bool
	// Those of the last Start, or 0.
	slots, indices int
}

// Idle returns an error inside a pass, where only Start, Execute and EndPass are called.
func (c *Checker) Idle() error {
	if c.target != 0 {
		return errors.New("called inside a pass")
	}
	return nil
}

var errNoPass = errors.New("called outside a pass")

// UniformsSet reports whether SetUniforms has to wait for the next Submit.
func (c *Checker) UniformsSet() bool { return c.uniformsSet }

// SetUniforms checks the call, given the length of its data.
func (c *Checker) SetUniforms(size int) error {
	if c.uniformsSet {
		return errors.New("called twice, or after a pass, between submits")
	}
	c.uniformsSet, c.uniformBytes = true, size
	return nil
}

// BeginPass checks the call.
func (c *Checker) BeginPass(p *adaptor.Pass) error {
	target, err := c.idleTarget(p.Target)
	if err != nil {
		return err
	}
	c.pass = pass{target: p.Target, bounds: image.Rect(0, 0, target.Width, target.Height), stencil: p.Stencil}
	c.uniformsSet, c.hasWork = true, true
	return nil
}

func (c *Checker) idleTarget(t adaptor.Texture) (*adaptor.TextureDesc, error) {
	desc := c.textures.find(t)
	switch {
	case desc == nil:
		return nil, notLive(t)
	case !desc.Target:
		return nil, fmt.Errorf("texture %q is not a target", desc.Label)
	}
	return desc, c.Idle()
}

// Start checks the call. After one that fails, no draw passes until the next.
func (c *Checker) Start(g *adaptor.Geometry) error {
	c.slots, c.indices = 0, 0
	slots, records, indices := c.programs.find(g.Program), c.buffers.find(g.Records), c.buffers.find(g.Indices)
	switch {
	case c.target == 0:
		return errNoPass
	case slots == nil:
		return notLive(g.Program)
	case records == nil:
		return notLive(g.Records)
	case indices == nil:
		return notLive(g.Indices)
	case records.Kind != adaptor.Records || indices.Kind != adaptor.Indices:
		return fmt.Errorf("buffer %q or %q is of the wrong kind", records.Label, indices.Label)
	}
	c.slots, c.indices = *slots, indices.Size/4
	return nil
}

// Execute checks the call.
func (c *Checker) Execute(d *adaptor.Draw) error {
	switch {
	case c.target == 0:
		return errNoPass
	case c.slots == 0:
		return errors.New("no Start came before it in this pass")
	case d.First < 0 || d.Count < 0 || d.First+d.Count > c.indices:
		return fmt.Errorf("%d indices from %d are outside the buffer's %d", d.Count, d.First, c.indices)
	case len(d.Textures) != c.slots:
		return fmt.Errorf("%d textures for a program of %d slots", len(d.Textures), c.slots)
	case !d.Blend.Known() || d.Topology > adaptor.Points || d.Stencil > adaptor.StencilDecrementAll:
		return errors.New("unknown blend, topology or stencil mode")
	case d.Blend >= adaptor.BlendAddBehind && !c.Info.Features.BlendBehind:
		return errors.New("a blend state that needs Features.BlendBehind")
	case d.Stencil != adaptor.StencilOff && !c.stencil:
		return errors.New("a stencil mode in a pass with no stencil")
	case d.Scissor.Empty() || !d.Scissor.In(c.bounds):
		return fmt.Errorf("scissor %v is empty or outside the target's %v", d.Scissor, c.bounds)
	}
	for _, b := range d.Textures {
		switch {
		case b.Texture == c.target:
			return fmt.Errorf("samples the pass's target, texture %d", Slot(b.Texture))
		case c.textures.find(b.Texture) == nil:
			return notLive(b.Texture)
		case b.Sampler.Wrap > adaptor.WrapMirror:
			return errors.New("unknown wrap mode")
		}
	}
	if err := c.checkBlock(d.Uniforms, adaptor.UniformSize); err != nil {
		return err
	}
	return c.checkBlock(d.Params, adaptor.ParamsSize)
}

func (c *Checker) checkBlock(offset, size int) error {
	if offset < 0 || offset%adaptor.UniformAlign != 0 || offset+size > c.uniformBytes {
		return fmt.Errorf("the %d-byte block at %d is unaligned or outside the %d bytes of uniforms", size, offset, c.uniformBytes)
	}
	return nil
}

// EndPass checks the call.
func (c *Checker) EndPass() error {
	if c.target == 0 {
		return errNoPass
	}
	c.pass = pass{}
	return nil
}

// Submit checks the call. Even one that fails ends the submission, and any pass.
func (c *Checker) Submit() error {
	err := c.Idle()
	c.submission, c.pass = submission{}, pass{}
	return err
}

// Present checks the call.
func (c *Checker) Present(t adaptor.Texture) error {
	if c.hasWork {
		return errors.New("earlier work has not been submitted")
	}
	_, err := c.idleTarget(t)
	return err
}
