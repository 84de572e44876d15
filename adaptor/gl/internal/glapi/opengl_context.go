//go:build !js

package glapi

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

const (
	// Dialect is the language of programs.
	Dialect = adaptor.GLSL410
	// RecordsTarget is where the texture of a Records buffer is bound.
	RecordsTarget Enum = gl.TEXTURE_BUFFER
	// ErrorIsSlow says whether Error is too slow to call for each resource and frame.
	ErrorIsSlow = false
)

// Context makes calls into the OpenGL context that is current on the calling thread.
type Context struct {
	// Results land in these, since a local passed to C would be allocated.
	name   Object
	number int32

	messages []byte     // room for a debug message; nil unless they are on
	fences   [2]uintptr // of the last two frames, oldest first
	timers   []Object   // queries that are unread

	// Rotate gives the buffers that are made from now on a rotation.
	Rotate bool
	runs   []adaptor.Range // scratch for it

	resetStatus uintptr // glGetGraphicsResetStatus, or 0 if the context never learns of a reset
	reset       bool

	extensions map[string]bool
	canDiscard bool
	llvmpipe   bool
}

// functions guards go-gl's function pointers. They are process-wide, so they are loaded only once:
// another thread may be calling through them.
var functions struct {
	sync.Mutex
	loaded bool
}

func load(procAddress func(string) unsafe.Pointer) error {
	functions.Lock()
	defer functions.Unlock()
	if functions.loaded {
		return nil
	}
	if err := gl.InitWithProcAddrFunc(procAddress); err != nil {
		return fmt.Errorf("OpenGL 4.1 is needed, and the driver lacks %w", err)
	}
	bufferSubData, functions.loaded = procAddress("glBufferSubData"), true
	return nil
}

// Open prepares for calls into the current context. With debug, Error includes the driver's
// warnings.
func Open(procAddress func(string) unsafe.Pointer, debug bool) (*Context, error) {
	if err := load(procAddress); err != nil {
		return nil, err
	}
	c := &Context{Rotate: runtime.GOOS == "darwin"}
	version := gl.GoStr(gl.GetString(gl.VERSION))
	if err := c.Error(); errors.Is(err, adaptor.ErrDeviceLost) {
		return nil, err
	}
	if version == "" {
		return nil, errors.New("no OpenGL context is current")
	}
	if c.Integer(gl.MAJOR_VERSION)*10+c.Integer(gl.MINOR_VERSION) < 41 {
		return nil, fmt.Errorf("OpenGL 4.1 is needed, and the context is %s", version)
	}
	c.extensions = map[string]bool{}
	for i := range c.Integer(gl.NUM_EXTENSIONS) {
		c.extensions[gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i)))] = true
	}
	c.canDiscard = c.extensions["GL_ARB_invalidate_subdata"]
	c.llvmpipe = strings.HasPrefix(c.Device(), "llvmpipe")
	c.watchForResets(procAddress)
	if debug && c.extensions["GL_KHR_debug"] {
		c.logMessages()
	}
	return c, nil
}

// Formats returns those that the device can sample.
func (c *Context) Formats() pixel.Set {
	return pixel.Select(func(s pixel.Spec) bool { return s.Family.OpenGL == "" || c.extensions[s.Family.OpenGL] })
}

// CanDiscard reports whether Invalidate does anything.
func (c *Context) CanDiscard() bool { return c.canDiscard }

// logMessages has the driver log errors and warnings. Remarks, tuning hints and the compiler's
// output, which Link returns, are left out.
func (c *Context) logMessages() {
	c.messages = make([]byte, c.Integer(gl.MAX_DEBUG_MESSAGE_LENGTH)+1)
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DEBUG_SEVERITY_NOTIFICATION, 0, nil, false)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DEBUG_TYPE_PERFORMANCE, gl.DONT_CARE, 0, nil, false)
	gl.DebugMessageControl(gl.DEBUG_SOURCE_SHADER_COMPILER, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
}

// Close frees the context's own objects.
func (c *Context) Close() {
	for _, fence := range c.fences {
		gl.DeleteSync(fence)
	}
	c.deleteTimers()
}

// Device returns the driver's name for the hardware.
func (*Context) Device() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// MaxRecordBytes returns the size of the largest Records buffer.
func (c *Context) MaxRecordBytes() int64 { return 16 * int64(c.Integer(gl.MAX_TEXTURE_BUFFER_SIZE)) }

// WindowHasAlpha reports whether the window, bound for drawing, has an alpha channel.
func (c *Context) WindowHasAlpha() bool {
	c.number = 0
	gl.GetFramebufferAttachmentParameteriv(DrawFramebuffer, gl.FRONT_LEFT, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &c.number)
	if c.number == gl.NONE { // not allocated yet, so its format is unknown
		return true
	}
	gl.GetFramebufferAttachmentParameteriv(DrawFramebuffer, gl.FRONT_LEFT, gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, &c.number)
	return c.number > 0
}

// What Reset turns off, and sets to 0.
var (
	disturbingFeatures = [...]Enum{
		gl.DEPTH_TEST, gl.CULL_FACE, gl.FRAMEBUFFER_SRGB, gl.RASTERIZER_DISCARD, gl.PRIMITIVE_RESTART,
		gl.COLOR_LOGIC_OP, gl.PROGRAM_POINT_SIZE, gl.LINE_SMOOTH, gl.POLYGON_SMOOTH, gl.SAMPLE_SHADING,
		gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK,
	}
	pixelLayouts = [...]Enum{
		gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS, gl.UNPACK_ROW_LENGTH,
		gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_IMAGE_HEIGHT, gl.UNPACK_SKIP_IMAGES,
	}
)

// Reset undoes whatever the context's owner may have set that would change a draw or a transfer,
// and that the adaptor does not set for each. HostState keeps all that it changes.
func (*Context) Reset() {
	for _, feature := range disturbingFeatures {
		gl.Disable(feature)
	}
	gl.Enable(gl.MULTISAMPLE)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.LineWidth(1)
	gl.PointSize(1)
	gl.StencilMask(0xff)
	gl.ClearStencil(0)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
	for _, layout := range pixelLayouts {
		gl.PixelStorei(layout, 0)
	}
}

// Error returns and clears what has gone wrong since it was last called.
func (c *Context) Error() error {
	if c.wasReset() {
		return adaptor.ErrDeviceLost
	}
	var err error
	for range 8 { // a driver may keep a flag for each kind of error
		code := gl.GetError()
		if code == gl.NO_ERROR {
			break
		}
		err = errors.Join(err, errorFor(code))
		if code == contextLost {
			return err
		}
	}
	for c.messages != nil && gl.GetDebugMessageLog(1, int32(len(c.messages)), nil, nil, nil, nil, nil, &c.messages[0]) == 1 {
		err = errors.Join(err, errors.New(gl.GoStr(&c.messages[0])))
	}
	return err
}

// QuickError is Error where that is not slow.
func (c *Context) QuickError() error { return c.Error() }

// Throttle ends a frame, and waits until at most two are unfinished.
func (c *Context) Throttle() {
	oldest := c.fences[0]
	c.fences = [2]uintptr{c.fences[1], gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)}
	if oldest == 0 {
		return
	}
	for gl.ClientWaitSync(oldest, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(time.Second)) == gl.TIMEOUT_EXPIRED {
		if c.wasReset() {
			return // no fence will ever be signalled
		}
	}
	gl.DeleteSync(oldest)
}
