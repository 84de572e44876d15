//go:build unix && !darwin

package headless

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	eglNone, eglExtensions                    = 0x3038, 0x3055
	eglPlatformDevice, eglPlatformSurfaceless = 0x313F, 0x31DD
	eglOpenGLAPI                              = 0x30A2
	eglSurfaceType, eglPbufferBit             = 0x3033, 0x1
	eglRenderableType, eglOpenGLBit           = 0x3040, 0x8
	eglMajorVersion, eglMinorVersion          = 0x3098, 0x30FB
	eglProfileMask, eglCoreProfileBit         = 0x30FD, 0x1
	eglContextFlags, eglDebugBit              = 0x30FC, 0x1
	eglResetStrategy, eglLoseContextOnReset   = 0x31BD, 0x31BF
)

var egl struct {
	getProcAddress     func(name string) uintptr
	getError           func() int32
	getPlatformDisplay func(platform uint32, native uintptr, attributes *uintptr) uintptr
	initialize         func(display uintptr, major, minor *int32) uint32
	bindAPI            func(api uint32) uint32
	chooseConfig       func(display uintptr, attributes *int32, configs *uintptr, room int32, count *int32) uint32
	createContext      func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent        func(display, draw, read, context uintptr) uint32
	destroyContext     func(display, context uintptr) uint32
	getCurrentContext  uintptr
}

var load = sync.OnceValue(func() error {
	_, err := bind("libEGL.so.1", map[string]any{
		"eglGetProcAddress": &egl.getProcAddress, "eglGetError": &egl.getError,
		"eglGetPlatformDisplay": &egl.getPlatformDisplay, "eglInitialize": &egl.initialize,
		"eglBindAPI": &egl.bindAPI, "eglChooseConfig": &egl.chooseConfig,
		"eglCreateContext": &egl.createContext, "eglMakeCurrent": &egl.makeCurrent,
		"eglDestroyContext": &egl.destroyContext, "eglGetCurrentContext": &egl.getCurrentContext,
	})
	return err
})

const advice = "install libegl1 and a driver such as Mesa's (libegl-mesa0 and libgl1-mesa-dri on Debian)"

// Context is an EGL context with no surface. Its display is shared by the whole process, and so is
// never terminated.
type Context struct{ display, context uintptr }

// opening serialises Open: drivers' first initialisation is not safe from several threads.
var opening sync.Mutex

// Open makes a context on the first device that can.
func Open(debug bool) (*Context, error) {
	if err := load(); err != nil {
		return nil, fmt.Errorf("no OpenGL driver: %w; %s", err, advice)
	}
	opening.Lock()
	defer opening.Unlock()
	var failures error
	for _, source := range sources() {
		c, err := source.open(debug)
		if err == nil {
			err = c.MakeCurrent()
			if err != nil {
				c.Close()
				return nil, err
			}
			return c, nil
		}
		failures = errors.Join(failures, err)
	}
	return nil, fmt.Errorf("no OpenGL 4.1 driver: %s: %w", advice, failures)
}

// source is a way to get a display.
type source struct {
	platform uint32
	device   uintptr
}

// sources lists NVIDIA's devices first, because beside them Mesa would answer in software. Then
// comes Mesa's own choice, then the remaining devices.
func sources() []source {
	list := []source{{platform: eglPlatformSurfaceless}}
	enumerate, describe := egl.getProcAddress("eglQueryDevicesEXT"), egl.getProcAddress("eglQueryDeviceStringEXT")
	if enumerate == 0 || describe == 0 {
		return list
	}
	var queryDevices func(room int32, devices *uintptr, count *int32) uint32
	var queryString func(device uintptr, name int32) string
	purego.RegisterFunc(&queryDevices, enumerate)
	purego.RegisterFunc(&queryString, describe)

	devices, count, preferred := make([]uintptr, 32), int32(0), 0
	queryDevices(int32(len(devices)), &devices[0], &count)
	for _, device := range devices[:count] {
		at := len(list)
		if strings.Contains(queryString(device, eglExtensions), "EGL_NV_device_cuda") && os.Getenv("LIBGL_ALWAYS_SOFTWARE") == "" {
			at = preferred
			preferred++
		}
		list = slices.Insert(list, at, source{eglPlatformDevice, device})
	}
	return list
}

func (s source) open(debug bool) (*Context, error) {
	display := egl.getPlatformDisplay(s.platform, s.device, nil)
	if display == 0 || egl.initialize(display, nil, nil) == 0 {
		return nil, failed("opening a display")
	}
	var config uintptr
	var count, flags int32
	wanted := []int32{eglSurfaceType, eglPbufferBit, eglRenderableType, eglOpenGLBit, eglNone}
	if egl.bindAPI(eglOpenGLAPI) == 0 || egl.chooseConfig(display, &wanted[0], &config, 1, &count) == 0 || count == 0 {
		return nil, failed("choosing a configuration")
	}
	if debug {
		flags = eglDebugBit
	}
	core := []int32{eglMajorVersion, 4, eglMinorVersion, 1, eglProfileMask, eglCoreProfileBit, eglContextFlags, flags, eglNone}
	// A context learns of a GPU reset only if it asks to, which not every driver allows.
	robust := append([]int32{eglResetStrategy, eglLoseContextOnReset}, core...)
	for _, attributes := range [][]int32{robust, core} {
		context := egl.createContext(display, config, 0, &attributes[0])
		if context != 0 {
			return &Context{display, context}, nil
		}
	}
	return nil, failed("creating a context")
}

func failed(step string) error {
	return fmt.Errorf("%s failed with EGL error %#x", step, egl.getError())
}

// MakeCurrent makes c the thread's context.
func (c *Context) MakeCurrent() error {
	if call(egl.getCurrentContext) != c.context && egl.makeCurrent(c.display, 0, 0, c.context) == 0 {
		return failed("making the context current")
	}
	return nil
}

// Close destroys the context and all its objects.
func (c *Context) Close() {
	if call(egl.getCurrentContext) == c.context {
		egl.makeCurrent(c.display, 0, 0, 0)
	}
	egl.destroyContext(c.display, c.context)
}

// ProcAddress finds a GL function.
func (*Context) ProcAddress(name string) unsafe.Pointer { return cPointer(egl.getProcAddress(name)) }
