package adaptor

import "image"

// Sizes in the bytes given to SetUniforms. Both stages can read both blocks.
const (
	UniformAlign = 256  // every offset is a multiple of this
	UniformSize  = 256  // bytes bound at Draw.Uniforms
	ParamsSize   = 1024 // bytes bound at Draw.Params; the data always reaches that far
)

// Pass describes a run of draws into one target.
type Pass struct {
	Label  string
	Target Texture
	Clear  bool       // fill all of the target with Color first, or else keep its contents
	Color  [4]float32 // premultiplied
	// Stencil attaches the target's 8-bit stencil, which the adaptor makes on first use. It keeps
	// its values between passes unless ClearStencil zeroes it.
	Stencil, ClearStencil bool
	// These say that nothing will read the target's samples, once resolved, or its stencil, before
	// they are cleared. A tiled GPU then need not write them to memory. See Features.Discard.
	DiscardSamples, DiscardStencil bool
}

// Geometry is what a run of draws shares.
type Geometry struct {
	Program          Program
	Records, Indices Buffer
}

// Draw is one batch, as the GPU sees it. Nothing is culled by winding, and there is no depth.
type Draw struct {
	First, Count     int       // indices
	Textures         []Binding // as many as the program's Slots; the same one may repeat
	Uniforms, Params int       // offsets into the bytes given to SetUniforms
	Blend            Blend
	Topology         Topology
	Stencil          Stencil // StencilOff unless the pass has a stencil
	StencilRef       uint8
	Scissor          image.Rectangle // never empty, and inside the target
}

// Binding is a texture and the way that it is sampled.
type Binding struct {
	Texture Texture
	Sampler Sampler
}

// Sampler says how a texture is filtered and wrapped. Mip levels, if any, use the same filter.
type Sampler struct {
	Nearest bool
	Wrap    Wrap
}

// Wrap is an address mode.
type Wrap uint8

// The address modes.
const (
	WrapClamp Wrap = iota
	WrapRepeat
	WrapMirror
)

// Topology says what indices make. Strips are turned into lists before they get here.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Stencil says how a draw uses the stencil. All that write to it write no colour, and wrap around.
type Stencil uint8

// The stencil modes.
const (
	StencilOff          Stencil = iota
	StencilTest                 // draw where the value equals StencilRef
	StencilIncrement            // add 1 where the value equals StencilRef
	StencilDecrement            // subtract 1 where the value equals StencilRef
	StencilIncrementAll         // add 1 wherever the draw covers
	StencilDecrementAll         // subtract 1 wherever the draw covers
)

// Blend is a way to combine premultiplied colour with the target that needs no shader.
type Blend uint8

// The blend states. BlendNone replaces the target's pixels.
const (
	BlendNormal Blend = iota
	BlendAdd
	BlendMultiply
	BlendScreen
	BlendErase
	BlendMin
	BlendMax
	BlendNone
	// These put the colour behind the target's, and take it out again. They leave its alpha. See
	// Features.BlendBehind.
	BlendAddBehind
	BlendSubtractBehind
)

// Factor is a weight in a blend equation.
type Factor uint8

// The factors.
const (
	Zero Factor = iota
	One
	OneMinusSrcAlpha
	OneMinusSrcColor
	DstColor
	OneMinusDstAlpha
)

// Operation joins the two weighted terms of a blend equation.
type Operation uint8

// The operations.
const (
	OpAdd Operation = iota
	OpMin
	OpMax
	OpReverseSubtract // the target's term minus the source's
)

// Equation spells a Blend out for a graphics API.
type Equation struct {
	SrcColor, DstColor, SrcAlpha, DstAlpha Factor
	Op                                     Operation
}

// Known reports whether b is one of the blend states.
func (b Blend) Known() bool { return int(b) < len(equations) }

// Equation returns the factors and operation of b.
func (b Blend) Equation() Equation { return equations[b] }

var equations = [...]Equation{
	BlendNormal:   {One, OneMinusSrcAlpha, One, OneMinusSrcAlpha, OpAdd},
	BlendAdd:      {One, One, One, One, OpAdd},
	BlendMultiply: {DstColor, OneMinusSrcAlpha, One, OneMinusSrcAlpha, OpAdd},
	BlendScreen:   {One, OneMinusSrcColor, One, OneMinusSrcAlpha, OpAdd},
	BlendErase:    {Zero, OneMinusSrcAlpha, Zero, OneMinusSrcAlpha, OpAdd},
	BlendMin:      {One, One, One, One, OpMin},
	BlendMax:      {One, One, One, One, OpMax},
	BlendNone:     {One, Zero, One, Zero, OpAdd},

	BlendAddBehind:      {OneMinusDstAlpha, One, Zero, One, OpAdd},
	BlendSubtractBehind: {OneMinusDstAlpha, One, Zero, One, OpReverseSubtract},
}
