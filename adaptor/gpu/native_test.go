//go:build !js

package gpu

import (
	"bytes"
	"errors"
	"image"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/testkit/need"
)

// inChild reports whether this is a process of the test's own. Otherwise it runs the test in one,
// so that an abort is a failure like any other.
func inChild(t *testing.T, environment ...string) bool {
	if os.Getenv("WARREN_TEST_CHILD") != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.timeout=2m", "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), "WARREN_TEST_CHILD=1"), environment...)
	output, err := child.CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	} else if !bytes.Contains(output, []byte("--- PASS")) {
		need.Missing(t, errors.New(string(output)))
	}
	return false
}

func TestDriverErrorsDoNotAbort(t *testing.T) {
	if !inChild(t) {
		return
	}
	r := newRig(t, NewHeadless(), 1)
	r.must(r.Submit())
	good := r.draw
	drawWith := func(change func(*adaptor.Draw)) func() error {
		return func() error {
			change(&r.draw)
			r.record()
			r.draw = good
			return r.Submit()
		}
	}
	for name, misuse := range map[string]func() error{
		"indices out of range": drawWith(func(d *adaptor.Draw) { d.First = 1 << 20 }),
		"scissor too large":    drawWith(func(d *adaptor.Draw) { d.Scissor.Max.X = 9999 }),
		"misaligned uniforms":  drawWith(func(d *adaptor.Draw) { d.Uniforms = 4 }),
		"sampling the target":  drawWith(func(d *adaptor.Draw) { d.Textures = []adaptor.Binding{{Texture: rigTarget}} }),
		"too many textures":    drawWith(func(d *adaptor.Draw) { d.Textures = append(d.Textures, d.Textures...) }),
		"write past a buffer": func() error {
			r.WriteBuffer(rigRecords, []adaptor.Range{{Offset: r.size, Size: 32}}, make([]byte, 32))
			return r.Submit()
		},
		"write past a texture": func() error {
			r.WriteTexture(adaptor.Region{Texture: rigWhite, Rect: image.Rect(0, 0, 2, 2)}, make([]byte, 16))
			return r.Submit()
		},
		"read past a texture": func() error {
			return r.ReadTexture(adaptor.Region{Texture: rigTarget, Rect: image.Rect(0, 0, 2, 2)}, make([]byte, 16))
		},
		"too many levels": func() error {
			return r.CreateTexture(3, adaptor.TextureDesc{Width: 2, Height: 2, Layers: 1, Levels: 9})
		},
		"too many slots": func() error {
			return r.CreateProgram(2, adaptor.ProgramDesc{Module: rigSource, Slots: r.device.Info.MaxSampled + 1})
		},
		"out of memory": func() error {
			most := r.device.Info
			return r.CreateTexture(3, adaptor.TextureDesc{Width: most.MaxTextureSize, Height: most.MaxTextureSize, Layers: most.MaxLayers, Levels: 1})
		},
	} {
		err := misuse()
		t.Log(name, err)
		if err == nil || !strings.HasPrefix(err.Error(), "gpu: ") {
			t.Errorf("%s: got %v", name, err)
		}
		want := r.fill(byte(len(name)), 2, 3, 4)
		r.frame()
		if !bytes.Equal(r.read(rigTarget), want) {
			t.Errorf("%s: the next frame is wrong", name)
		}
	}
}

func TestNoDriver(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Vulkan can be hidden")
	}
	if os.Getenv("WARREN_TEST_CHILD") == "" {
		newRig(t, NewHeadless(), 1) // the library itself is there
	}
	if !inChild(t, "VK_ICD_FILENAMES="+t.TempDir(), "VK_DRIVER_FILES="+t.TempDir()) {
		return
	}
	var display int
	for _, a := range []*Adaptor{NewHeadless(), New(X11Surface(unsafe.Pointer(&display), 1))} {
		if _, err := a.Init(); err == nil || !strings.Contains(err.Error(), "no Vulkan") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNullWindowHandles(t *testing.T) {
	newRig(t, NewHeadless(), 1)
	a := New(X11Surface(nil, 0))
	if _, err := a.Init(); err == nil || !strings.Contains(err.Error(), "handles") {
		t.Errorf("got %v", err)
	}
	if err := a.Close(); err != nil {
		t.Error(err)
	}
}

func TestTheValidationLayersAreSilent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the layers are looked for in /proc")
	}
	if !inChild(t, "WARREN_DEBUG=1") {
		return
	}
	newRig(t, NewHeadless(), 1)
	if maps, _ := os.ReadFile("/proc/self/maps"); !bytes.Contains(maps, []byte("khronos_validation")) {
		need.Missing(t, errors.New("the Vulkan validation layers are not installed"))
	}
	t.Run("contract", TestContract)
	t.Run("writes", TestRandomWritesEqualAModel)
	t.Run("eviction", TestBindGroupsAreCachedAndEvicted)
	t.Run("present", TestPresentingConvertsNoColour)
}
