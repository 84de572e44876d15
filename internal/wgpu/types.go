package wgpu

// Every struct and constant in this file and in abi_native.go mirrors the one of the same name in
// wgpu-native's headers, and a test compares them.

// Handles. Zero is none.
type (
	Buffer          uintptr
	Texture         uintptr
	TextureView     uintptr
	Sampler         uintptr
	BindGroupLayout uintptr
	BindGroup       uintptr
	PipelineLayout  uintptr
	ShaderModule    uintptr
	RenderPipeline  uintptr
	ComputePipeline uintptr
)

// Enumerations and flag sets.
type (
	AddressMode          uint32
	BlendFactor          uint32
	BlendOperation       uint32
	CompareFunction      uint32
	CompositeAlphaMode   uint32
	FilterMode           uint32
	PresentMode          uint32
	PrimitiveTopology    uint32
	StencilOperation     uint32
	TextureFormat        uint32
	TextureViewDimension uint32

	BufferUsage    uint64
	ColorWriteMask uint64
	ShaderStage    uint64
	TextureUsage   uint64
)

// The values that Warren uses.
const (
	AddressModeClampToEdge  AddressMode = 1
	AddressModeRepeat       AddressMode = 2
	AddressModeMirrorRepeat AddressMode = 3

	BlendFactorZero             BlendFactor = 1
	BlendFactorOne              BlendFactor = 2
	BlendFactorOneMinusSrc      BlendFactor = 4
	BlendFactorOneMinusSrcAlpha BlendFactor = 6
	BlendFactorDst              BlendFactor = 7
	BlendFactorOneMinusDstAlpha BlendFactor = 10

	BlendOperationAdd             BlendOperation = 1
	BlendOperationReverseSubtract BlendOperation = 3
	BlendOperationMin             BlendOperation = 4
	BlendOperationMax             BlendOperation = 5

	CompareFunctionEqual  CompareFunction = 3
	CompareFunctionAlways CompareFunction = 8

	CompositeAlphaModeOpaque        CompositeAlphaMode = 1
	CompositeAlphaModePremultiplied CompositeAlphaMode = 2

	FilterModeNearest FilterMode = 1
	FilterModeLinear  FilterMode = 2

	PresentModeFifo      PresentMode = 1
	PresentModeImmediate PresentMode = 3
	PresentModeMailbox   PresentMode = 4

	PrimitiveTopologyPointList    PrimitiveTopology = 1
	PrimitiveTopologyLineList     PrimitiveTopology = 2
	PrimitiveTopologyTriangleList PrimitiveTopology = 4

	StencilOperationKeep          StencilOperation = 1
	StencilOperationReplace       StencilOperation = 3
	StencilOperationIncrementWrap StencilOperation = 7
	StencilOperationDecrementWrap StencilOperation = 8

	TextureFormatRGBA8Unorm     TextureFormat = 0x12
	TextureFormatRGBA8UnormSrgb TextureFormat = 0x13
	TextureFormatBGRA8Unorm     TextureFormat = 0x17
	TextureFormatBGRA8UnormSrgb TextureFormat = 0x18
	TextureFormatRGB10A2Unorm   TextureFormat = 0x1a
	TextureFormatRGBA16Float    TextureFormat = 0x22
	TextureFormatStencil8       TextureFormat = 0x26

	TextureViewDimension2D      TextureViewDimension = 2
	TextureViewDimension2DArray TextureViewDimension = 3

	BufferUsageMapRead      BufferUsage = 1 << 0
	BufferUsageMapWrite     BufferUsage = 1 << 1
	BufferUsageCopySrc      BufferUsage = 1 << 2
	BufferUsageCopyDst      BufferUsage = 1 << 3
	BufferUsageIndex        BufferUsage = 1 << 4
	BufferUsageUniform      BufferUsage = 1 << 6
	BufferUsageStorage      BufferUsage = 1 << 7
	BufferUsageQueryResolve BufferUsage = 0x200

	ColorWriteMaskNone ColorWriteMask = 0
	ColorWriteMaskAll  ColorWriteMask = 0xf

	ShaderStageVertex   ShaderStage = 1 << 0
	ShaderStageFragment ShaderStage = 1 << 1
	ShaderStageCompute  ShaderStage = 1 << 2

	TextureUsageCopySrc          TextureUsage = 1 << 0
	TextureUsageCopyDst          TextureUsage = 1 << 1
	TextureUsageTextureBinding   TextureUsage = 1 << 2
	TextureUsageRenderAttachment TextureUsage = 1 << 4
)

// BlendComponent is the equation for colour or for alpha.
type BlendComponent struct {
	Operation            BlendOperation
	SrcFactor, DstFactor BlendFactor
}

// BlendState is a whole blend equation.
type BlendState struct{ Color, Alpha BlendComponent }
