package headless

import (
	"errors"
	"fmt"
	"syscall"
	"unsafe"
)

var (
	user32, gdi32 = syscall.NewLazyDLL("user32.dll"), syscall.NewLazyDLL("gdi32.dll")
	// The usual search order lets a game bring Mesa's opengl32.dll beside its executable.
	opengl32 = syscall.NewLazyDLL("opengl32.dll")

	createWindowEx, destroyWindow     = user32.NewProc("CreateWindowExW"), user32.NewProc("DestroyWindow")
	getDC, releaseDC                  = user32.NewProc("GetDC"), user32.NewProc("ReleaseDC")
	choosePixelFormat, setPixelFormat = gdi32.NewProc("ChoosePixelFormat"), gdi32.NewProc("SetPixelFormat")
	createContext, deleteContext      = opengl32.NewProc("wglCreateContext"), opengl32.NewProc("wglDeleteContext")
	makeCurrent, getCurrentContext    = opengl32.NewProc("wglMakeCurrent"), opengl32.NewProc("wglGetCurrentContext")
	getProcAddress                    = opengl32.NewProc("wglGetProcAddress")
)

const (
	hiddenStyle = 0x80000000 | 0x04000000 | 0x02000000 // WS_POPUP, WS_CLIPSIBLINGS, WS_CLIPCHILDREN
	openGLFlags = 0x1 | 0x4 | 0x20                     // PFD_DOUBLEBUFFER, PFD_DRAW_TO_WINDOW, PFD_SUPPORT_OPENGL

	wglMajorVersion, wglMinorVersion        = 0x2091, 0x2092
	wglProfileMask, wglCoreProfileBit       = 0x9126, 0x1
	wglContextFlags, wglDebugBit            = 0x2094, 0x1
	wglResetStrategy, wglLoseContextOnReset = 0x8256, 0x8252
)

// pixelFormat is a PIXELFORMATDESCRIPTOR.
type pixelFormat struct {
	size, version        uint16
	flags                uint32
	pixelType, colorBits uint8
	_                    [30]byte
}

// Context is a WGL context on a window that is never shown, since WGL has none without one.
type Context struct{ window, dc, context uintptr }

// Open makes a context.
func Open(debug bool) (*Context, error) {
	c := &Context{}
	if err := c.open(debug); err != nil {
		c.Close()
		return nil, fmt.Errorf("no OpenGL 4.1 driver: %w", err)
	}
	return c, nil
}

func (c *Context) open(debug bool) (err error) {
	if err := opengl32.Load(); err != nil { // SetPixelFormat needs it loaded
		return err
	}
	class, _ := syscall.UTF16PtrFromString("STATIC")
	c.window, _, err = createWindowEx.Call(0, uintptr(unsafe.Pointer(class)), 0, hiddenStyle, 0, 0, 1, 1, 0, 0, 0, 0)
	if c.window == 0 {
		return fmt.Errorf("creating a window: %w", err)
	}
	c.dc, _, _ = getDC.Call(c.window)
	wanted := &pixelFormat{size: uint16(unsafe.Sizeof(pixelFormat{})), version: 1, flags: openGLFlags, colorBits: 24}
	format, _, _ := choosePixelFormat.Call(c.dc, uintptr(unsafe.Pointer(wanted)))
	if ok, _, err := setPixelFormat.Call(c.dc, format, uintptr(unsafe.Pointer(wanted))); int32(ok) == 0 {
		return fmt.Errorf("setting a pixel format: %w", err)
	}

	// The function that makes a core context can only be found through an old-style one.
	c.context, _, err = createContext.Call(c.dc)
	if c.context == 0 {
		return fmt.Errorf("creating a context: %w", err)
	}
	if err := c.MakeCurrent(); err != nil {
		return err
	}
	create := uintptr(c.ProcAddress("wglCreateContextAttribsARB"))
	if create == 0 {
		return errors.New("the driver has no core profile")
	}
	var flags int32
	if debug {
		flags = wglDebugBit
	}
	core := []int32{wglMajorVersion, 4, wglMinorVersion, 1, wglProfileMask, wglCoreProfileBit, wglContextFlags, flags, 0}
	// A context learns of a GPU reset only if it asks to, which not every driver allows.
	robust := append([]int32{wglResetStrategy, wglLoseContextOnReset}, core...)
	for _, attributes := range [][]int32{robust, core} {
		context, _, _ := syscall.SyscallN(create, c.dc, 0, uintptr(unsafe.Pointer(&attributes[0])))
		if context != 0 {
			_, _, _ = deleteContext.Call(c.context)
			c.context = context
			return c.MakeCurrent()
		}
	}
	return errors.New("the driver refused a core context of that version")
}

// MakeCurrent makes c the thread's context.
func (c *Context) MakeCurrent() error {
	current, _, _ := syscall.SyscallN(getCurrentContext.Addr())
	if current == c.context {
		return nil
	}
	if ok, _, err := makeCurrent.Call(c.dc, c.context); int32(ok) == 0 {
		return fmt.Errorf("making the context current: %w", err)
	}
	return nil
}

// Close destroys the context and all its objects.
func (c *Context) Close() {
	if c.context != 0 {
		_, _, _ = deleteContext.Call(c.context) // it stops being current first
	}
	if c.window != 0 {
		_, _, _ = releaseDC.Call(c.window, c.dc)
		_, _, _ = destroyWindow.Call(c.window)
	}
}

// ProcAddress finds a GL function. Those of OpenGL 1.1 are exported by the DLL instead.
func (*Context) ProcAddress(name string) unsafe.Pointer {
	exported := opengl32.NewProc(name)
	if exported.Find() == nil {
		return cPointer(exported.Addr())
	}
	text, _ := syscall.BytePtrFromString(name)
	address, _, _ := getProcAddress.Call(uintptr(unsafe.Pointer(text)))
	if address+1 <= 4 { // some drivers answer -1, 1, 2 or 3 for a missing function
		return nil
	}
	return cPointer(address)
}
