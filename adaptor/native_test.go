//go:build !js

package adaptor_test

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/testkit/need"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

var (
	target = adaptor.TextureDesc{Width: 64, Height: 64, Layers: 1, Levels: 1, Target: true}
	whole  = image.Rect(0, 0, 64, 64)
)

// open returns an adaptor that has a target as texture 1.
func open(t *testing.T, b rt.Backend) adaptor.Adaptor {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	a := b()
	t.Cleanup(func() { rt.Must(t, a.Close()) })
	_, err := a.Init()
	need.Present(t, err)
	rt.Must(t, a.CreateTexture(1, target))
	return a
}

func TestDebuggingFillsNewTexturesWithGarbage(t *testing.T) {
	t.Setenv("WARREN_DEBUG", "1")
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		a := open(t, b)
		zeros := func() int {
			pixels := make([]byte, 4*64*64)
			rt.Must(t, errors.Join(a.Submit(), a.ReadTexture(adaptor.Region{Texture: 1, Rect: whole}, pixels)))
			return bytes.Count(pixels, []byte{0})
		}
		if zeros() != 4*64*64 {
			t.Error("a new target is not transparent")
		}
		rt.Must(t, a.CreateTexture(2, adaptor.TextureDesc{Width: 64, Height: 64, Layers: 2, Levels: 1}))
		a.CopyTexture(adaptor.Region{Texture: 2, Layer: 1, Rect: whole}, 1, 0, image.Point{})
		if n := zeros(); n > 200 {
			t.Errorf("a new texture has %d bytes of zero", n)
		}
	})
}

func TestProfilers(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		a := open(t, b)
		p := a.(adaptor.Profiler)
		if driver := p.Driver(); driver.API == "" || driver.Version == "" && runtime.GOOS == "linux" {
			t.Errorf("the driver is %+v", driver)
		}
		for _, count := range []int{3, 0, adaptor.MaxTimers} {
			for i := range count {
				rt.Must(t, p.StartTimer())
				if i < 3 {
					a.BeginPass(&adaptor.Pass{Target: 1, Clear: true})
					a.EndPass()
				}
				p.StopTimer()
			}
			if count == adaptor.MaxTimers && !errors.Is(p.StartTimer(), adaptor.ErrTooManyTimers) {
				t.Error("there is no limit to timers")
			}
			rt.Must(t, a.Submit())
			times, err := p.ReadTimers()
			rt.Must(t, err)
			if len(times) != count || count > 0 && times[0] <= 0 {
				t.Errorf("%d timers gave %d times, from %v", count, len(times), times[:min(len(times), 3)])
			}
		}
	})
}
