//go:build !js

package wgpu

// A Go string has the layout of a WGPUStringView. Blank fields stand for members that stay zero.

type (
	sType                          uint32
	adapterType                    uint32
	backendType                    uint32
	bufferBindingType              uint32
	callbackMode                   uint32
	errorType                      uint32
	featureName                    uint32
	indexFormat                    uint32
	loadOp                         uint32
	logLevel                       uint32
	mapAsyncStatus                 uint32
	mipmapFilterMode               uint32
	optionalBool                   uint32
	powerPreference                uint32
	queryType                      uint32
	samplerBindingType             uint32
	status                         uint32
	storeOp                        uint32
	surfaceGetCurrentTextureStatus uint32
	textureAspect                  uint32
	textureDimension               uint32
	textureSampleType              uint32

	instanceBackend uint64
	instanceFlag    uint64
	mapMode         uint64

	querySet uintptr
)

const (
	sTypeShaderSourceWGSL            sType = 2
	sTypeSurfaceSourceMetalLayer     sType = 4
	sTypeSurfaceSourceWindowsHWND    sType = 5
	sTypeSurfaceSourceXlibWindow     sType = 6
	sTypeSurfaceSourceWaylandSurface sType = 7
	sTypeInstanceExtras              sType = 0x30006

	bufferBindingTypeUniform         bufferBindingType = 2
	bufferBindingTypeStorage         bufferBindingType = 3
	bufferBindingTypeReadOnlyStorage bufferBindingType = 4

	surfaceGetCurrentTextureStatusSuccessOptimal    surfaceGetCurrentTextureStatus = 1
	surfaceGetCurrentTextureStatusSuccessSuboptimal surfaceGetCurrentTextureStatus = 2
	surfaceGetCurrentTextureStatusTimeout           surfaceGetCurrentTextureStatus = 3
	surfaceGetCurrentTextureStatusOutdated          surfaceGetCurrentTextureStatus = 4

	adapterTypeCPU            adapterType = 3
	backendTypeD3D12          backendType = 4
	backendTypeMetal          backendType = 5
	backendTypeVulkan         backendType = 6
	featureNameTimestampQuery featureName = 3
	queryTypeTimestamp        queryType   = 2

	callbackModeAllowSpontaneous   callbackMode       = 3
	errorTypeOutOfMemory           errorType          = 3
	indexFormatUint32              indexFormat        = 2
	loadOpLoad                     loadOp             = 1
	loadOpClear                    loadOp             = 2
	logLevelWarn                   logLevel           = 2
	mapAsyncStatusSuccess          mapAsyncStatus     = 1
	mipmapFilterModeNearest        mipmapFilterMode   = 1
	mipmapFilterModeLinear         mipmapFilterMode   = 2
	optionalBoolFalse              optionalBool       = 0
	powerPreferenceHighPerformance powerPreference    = 2
	samplerBindingTypeFiltering    samplerBindingType = 2
	statusSuccess                  status             = 1
	storeOpStore                   storeOp            = 1
	storeOpDiscard                 storeOp            = 2
	textureAspectAll               textureAspect      = 1
	textureDimension2D             textureDimension   = 2
	textureSampleTypeFloat         textureSampleType  = 2

	instanceBackendVulkan        instanceBackend = 1 << 0
	instanceBackendMetal         instanceBackend = 1 << 2
	instanceBackendDX12          instanceBackend = 1 << 3
	instanceFlagDebug            instanceFlag    = 1 << 0
	instanceFlagValidation       instanceFlag    = 1 << 1
	instanceFlagDiscardHalLabels instanceFlag    = 1 << 2
	mapModeRead                  mapMode         = 1
	mapModeWrite                 mapMode         = 2
)

type chainedStruct struct {
	_     uintptr
	sType sType
}

type instanceExtras struct {
	chain    chainedStruct
	backends instanceBackend
	flags    instanceFlag
	_        [7]uint64
}

type instanceDescriptor struct {
	nextInChain *chainedStruct
	_           [3]uintptr
}

type requestAdapterOptions struct {
	_                 uintptr
	_                 uint32
	powerPreference   powerPreference
	_                 [2]uint32
	compatibleSurface uintptr
}

type adapterInfo struct {
	_                              uintptr
	vendor, _, device, description string
	backendType                    backendType
	adapterType                    adapterType
	_                              [2]uint32
}

type limits struct {
	_                                uintptr
	_                                uint32
	maxTextureDimension2D            uint32
	_                                uint32
	maxTextureArrayLayers            uint32
	_                                [2]uint32
	maxBindingsPerBindGroup          uint32
	_                                [2]uint32
	maxSampledTexturesPerShaderStage uint32
	maxSamplersPerShaderStage        uint32
	_                                [5]uint32
	maxStorageBufferBindingSize      uint64
	_                                [3]uint32
	maxBufferSize                    uint64
	_                                [11]uint32
}

// The header gives the callback of each request a struct of its own, all with this layout.
type (
	bufferMapCallbackInfo struct {
		_                      uintptr
		mode                   callbackMode
		callback, userdata1, _ uintptr
	}
	deviceLostCallbackInfo     bufferMapCallbackInfo
	requestAdapterCallbackInfo bufferMapCallbackInfo
	requestDeviceCallbackInfo  bufferMapCallbackInfo
)

type uncapturedErrorCallbackInfo struct {
	_                      uintptr
	callback, userdata1, _ uintptr
}

type deviceDescriptor struct {
	_                           [3]uintptr
	requiredFeatureCount        int
	requiredFeatures            *featureName
	requiredLimits              *limits
	_                           [3]uintptr
	deviceLostCallbackInfo      deviceLostCallbackInfo
	uncapturedErrorCallbackInfo uncapturedErrorCallbackInfo
}

type bufferDescriptor struct {
	_                uintptr
	label            string
	usage            BufferUsage
	size             uint64
	mappedAtCreation uint32
}

type extent3D struct{ width, height, depthOrArrayLayers uint32 }

type origin3D struct{ x, y, z uint32 }

type textureDescriptor struct {
	_                          uintptr
	label                      string
	usage                      TextureUsage
	dimension                  textureDimension
	size                       extent3D
	format                     TextureFormat
	mipLevelCount, sampleCount uint32
	_                          [2]uintptr
}

type textureViewDescriptor struct {
	_                  [3]uintptr
	_                  TextureFormat
	dimension          TextureViewDimension
	_, mipLevelCount   uint32
	_, arrayLayerCount uint32
	aspect             textureAspect
	_                  TextureUsage
}

type samplerDescriptor struct {
	_                                        [3]uintptr
	addressModeU, addressModeV, addressModeW AddressMode
	magFilter, minFilter                     FilterMode
	mipmapFilter                             mipmapFilterMode
	_, lodMaxClamp                           float32
	_                                        CompareFunction
	maxAnisotropy                            uint16
}

type bufferBindingLayout struct {
	_                uintptr
	type_            bufferBindingType
	hasDynamicOffset uint32
	_                uint64
}

type samplerBindingLayout struct {
	_     uintptr
	type_ samplerBindingType
}

type textureBindingLayout struct {
	_             uintptr
	sampleType    textureSampleType
	viewDimension TextureViewDimension
	_             uint32
}

type bindGroupLayoutEntry struct {
	_          uintptr
	binding    uint32
	visibility ShaderStage
	buffer     bufferBindingLayout
	sampler    samplerBindingLayout
	texture    textureBindingLayout
	_          [3]uintptr
}

type bindGroupLayoutDescriptor struct {
	_          [3]uintptr
	entryCount int
	entries    *bindGroupLayoutEntry
}

type bindGroupEntry struct {
	_           uintptr
	binding     uint32
	buffer      Buffer
	_, size     uint64
	sampler     Sampler
	textureView TextureView
}

type bindGroupDescriptor struct {
	_          [3]uintptr
	layout     BindGroupLayout
	entryCount int
	entries    *bindGroupEntry
}

type pipelineLayoutDescriptor struct {
	_                    [3]uintptr
	bindGroupLayoutCount int
	bindGroupLayouts     *BindGroupLayout
}

type shaderSourceWGSL struct {
	chain chainedStruct
	code  string
}

type shaderModuleDescriptor struct {
	nextInChain *chainedStruct
	label       string
}

type programmableStageDescriptor struct {
	_          uintptr
	module     ShaderModule
	entryPoint string
	_          [2]uintptr
}

type computePipelineDescriptor struct {
	_       [3]uintptr
	layout  PipelineLayout
	compute programmableStageDescriptor
}

type vertexState struct {
	_          uintptr
	module     ShaderModule
	entryPoint string
	_          [4]uintptr
}

type colorTargetState struct {
	_         uintptr
	format    TextureFormat
	blend     *BlendState
	writeMask ColorWriteMask
}

type fragmentState struct {
	_           uintptr
	module      ShaderModule
	entryPoint  string
	_           [2]uintptr
	targetCount int
	targets     *colorTargetState
}

type primitiveState struct {
	_        uintptr
	topology PrimitiveTopology
	_        [4]uint32
}

type stencilFaceState struct {
	compare                     CompareFunction
	failOp, depthFailOp, passOp StencilOperation
}

type depthStencilState struct {
	_                                 uintptr
	format                            TextureFormat
	depthWriteEnabled                 optionalBool
	depthCompare                      CompareFunction
	stencilFront, stencilBack         stencilFaceState
	stencilReadMask, stencilWriteMask uint32
	_                                 [3]uint32
}

type multisampleState struct {
	_              uintptr
	count, mask, _ uint32
}

type renderPipelineDescriptor struct {
	_            uintptr
	label        string
	layout       PipelineLayout
	vertex       vertexState
	primitive    primitiveState
	depthStencil *depthStencilState
	multisample  multisampleState
	fragment     *fragmentState
}

type color struct{ r, g, b, a float64 }

type renderPassColorAttachment struct {
	_             uintptr
	view          TextureView
	depthSlice    uint32
	resolveTarget TextureView
	loadOp        loadOp
	storeOp       storeOp
	clearValue    color
}

type renderPassDepthStencilAttachment struct {
	view           TextureView
	_              [4]uint32
	stencilLoadOp  loadOp
	stencilStoreOp storeOp
	_              [2]uint32
}

type renderPassDescriptor struct {
	_                      uintptr
	label                  string
	colorAttachmentCount   int
	colorAttachments       *renderPassColorAttachment
	depthStencilAttachment *renderPassDepthStencilAttachment
	_                      [2]uintptr
}

type querySetDescriptor struct {
	_     [3]uintptr
	type_ queryType
	count uint32
}

type computePassTimestampWrites struct {
	querySet                                       querySet
	beginningOfPassWriteIndex, endOfPassWriteIndex uint32
}

type computePassDescriptor struct {
	_               [3]uintptr
	timestampWrites *computePassTimestampWrites
}

type texelCopyBufferLayout struct {
	offset                    uint64
	bytesPerRow, rowsPerImage uint32
}

type texelCopyBufferInfo struct {
	layout texelCopyBufferLayout
	buffer Buffer
}

type texelCopyTextureInfo struct {
	texture  Texture
	mipLevel uint32
	origin   origin3D
	aspect   textureAspect
}

type surfaceDescriptor struct {
	nextInChain *chainedStruct
	_           string
}

type surfaceSourceMetalLayer struct {
	chain chainedStruct
	layer uintptr
}

type surfaceSourceWindowsHWND struct {
	chain           chainedStruct
	hinstance, hwnd uintptr
}

type surfaceSourceXlibWindow struct {
	chain   chainedStruct
	display uintptr
	window  uint64
}

type surfaceSourceWaylandSurface struct {
	chain            chainedStruct
	display, surface uintptr
}

type surfaceCapabilities struct {
	_                [2]uint64
	formatCount      int
	formats          *TextureFormat
	presentModeCount int
	presentModes     *PresentMode
	alphaModeCount   int
	alphaModes       *CompositeAlphaMode
}

type surfaceConfiguration struct {
	_             uintptr
	device        uintptr
	format        TextureFormat
	usage         TextureUsage
	width, height uint32
	_             [2]uintptr
	alphaMode     CompositeAlphaMode
	presentMode   PresentMode
}

type surfaceTexture struct {
	_       uintptr
	texture Texture
	status  surfaceGetCurrentTextureStatus
}
