package headless

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	cglOpenGLProfile         = 99     // kCGLPFAOpenGLProfile
	cglVersion4Core          = 0x4100 // kCGLOGLPVersion_GL4_Core
	cglAllowOfflineRenderers = 96     // a GPU with no display attached will do
)

var cgl struct {
	framework          uintptr
	choosePixelFormat  func(attributes *int32, format *uintptr, screens *int32) int32
	releasePixelFormat func(format uintptr)
	createContext      func(format, share uintptr, context *uintptr) int32
	setCurrentContext  func(context uintptr) int32
	releaseContext     func(context uintptr)
	errorString        func(code int32) string
	getCurrentContext  uintptr
}

var load = sync.OnceValue(func() (err error) {
	cgl.framework, err = bind("/System/Library/Frameworks/OpenGL.framework/OpenGL", map[string]any{
		"CGLChoosePixelFormat": &cgl.choosePixelFormat, "CGLReleasePixelFormat": &cgl.releasePixelFormat,
		"CGLCreateContext": &cgl.createContext, "CGLSetCurrentContext": &cgl.setCurrentContext,
		"CGLReleaseContext": &cgl.releaseContext, "CGLErrorString": &cgl.errorString,
		"CGLGetCurrentContext": &cgl.getCurrentContext,
	})
	return err
})

// Context is a CGL context with no drawable. Unlike a window's, it may live on any thread.
type Context struct{ context uintptr }

// Open makes a context. CGL has no debug contexts.
func Open(bool) (*Context, error) {
	if err := load(); err != nil {
		return nil, fmt.Errorf("no OpenGL driver: %w", err)
	}
	attributes := []int32{cglOpenGLProfile, cglVersion4Core, cglAllowOfflineRenderers, 0}
	var format uintptr
	var screens int32
	code := cgl.choosePixelFormat(&attributes[0], &format, &screens)
	if code != 0 || format == 0 {
		return nil, failed("no OpenGL 4.1 driver: choosing a pixel format", code)
	}
	defer cgl.releasePixelFormat(format)
	c := &Context{}
	code = cgl.createContext(format, 0, &c.context)
	if code != 0 {
		return nil, failed("creating a context", code)
	}
	if err := c.MakeCurrent(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func failed(step string, code int32) error {
	return fmt.Errorf("%s failed with CGL error %d (%s)", step, code, cgl.errorString(code))
}

// MakeCurrent makes c the thread's context.
func (c *Context) MakeCurrent() error {
	if call(cgl.getCurrentContext) != c.context {
		code := cgl.setCurrentContext(c.context)
		if code != 0 {
			return failed("making the context current", code)
		}
	}
	return nil
}

// Close destroys the context and all its objects.
func (c *Context) Close() {
	if call(cgl.getCurrentContext) == c.context {
		cgl.setCurrentContext(0)
	}
	cgl.releaseContext(c.context)
}

// ProcAddress finds a GL function.
func (*Context) ProcAddress(name string) unsafe.Pointer {
	address, _ := purego.Dlsym(cgl.framework, name) // 0 for one that is missing
	return cPointer(address)
}
