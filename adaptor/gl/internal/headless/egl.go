//go:build unix && !darwin

package headless

import (
	"errors"
	"fmt"
	"os"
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

// Open makes a context on the first GPU that can, or else in software.
func Open(debug bool) (*Context, error) {
	if err := load(); err != nil {
		return nil, fmt.Errorf("no OpenGL driver: %w; %s", err, advice)
	}
	opening.Lock()
	defer opening.Unlock()
	c, err := choose(sources(), func(s source) (*Context, error) { return s.open(debug) })
	if err != nil {
		return nil, fmt.Errorf("no OpenGL 4.1 driver: %s: %w", advice, err)
	}
	if err := c.MakeCurrent(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// candidate is a context that choose may pass over.
type candidate interface {
	software() bool
	Close()
}

// choose returns the first context that is not software, or else the first that is. Only opening one tells:
// Mesa answers in software for a GPU that it has no driver for.
func choose[C candidate](sources []source, open func(source) (C, error)) (chosen C, failures error) {
	found := false
	for _, s := range sources {
		if found && s.software {
			continue
		}
		c, err := open(s)
		switch {
		case err != nil:
			failures = errors.Join(failures, err)
		case !c.software():
			if found {
				chosen.Close()
			}
			return c, nil
		case found:
			c.Close()
		default:
			chosen, found = c, true
		}
	}
	if found {
		return chosen, nil
	}
	return chosen, failures
}

// source is a way to get a display.
type source struct {
	platform uint32
	device   uintptr
	software bool // known to be, without opening it
}

// sources lists NVIDIA's devices first, which are reached only through EGL's device platform. Then comes
// Mesa's own choice, which heeds its settings, and then the remaining devices.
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

	wantSoftware := os.Getenv("LIBGL_ALWAYS_SOFTWARE") != ""
	devices, count := make([]uintptr, 32), int32(0)
	queryDevices(int32(len(devices)), &devices[0], &count)
	var nvidia []source
	for _, device := range devices[:count] {
		extensions := queryString(device, eglExtensions)
		s := source{platform: eglPlatformDevice, device: device, software: strings.Contains(extensions, "EGL_MESA_device_software")}
		switch {
		case wantSoftware && !s.software:
		case strings.Contains(extensions, "EGL_NV_device_cuda"):
			nvidia = append(nvidia, s)
		default:
			list = append(list, s)
		}
	}
	return append(nvidia, list...)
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
		if context == 0 {
			continue
		}
		c := &Context{display, context}
		if err := c.MakeCurrent(); err != nil {
			c.Close()
			return nil, err
		}
		return c, nil
	}
	return nil, failed("creating a context")
}

// software reports whether the context, which is current, draws on the CPU.
func (*Context) software() bool {
	const glRenderer = 0x1F01
	var getString func(name uint32) string
	purego.RegisterFunc(&getString, egl.getProcAddress("glGetString"))
	return IsSoftware(getString(glRenderer))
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
