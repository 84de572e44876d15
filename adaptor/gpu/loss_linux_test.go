package gpu

import (
	"bytes"
	"errors"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/testkit/failingvulkan"
)

func TestARealLossIsSurvived(t *testing.T) {
	if !inChild(t) {
		return
	}
	driver, a := failingvulkan.Install(t), NewHeadless()
	work := func(r *rig) error {
		r.WriteBuffer(rigRecords, spread(16, r.size), make([]byte, 16*adaptor.RecordSize))
		r.record()
		defer r.DestroyTexture(3)
		defer r.DestroyBuffer(3)
		defer r.DestroyProgram(2)
		return errors.Join(
			r.Submit(), r.Present(rigTarget, false),
			r.CreateBuffer(3, adaptor.BufferDesc{Size: 100 << 20}),
			r.CreateTexture(3, adaptor.TextureDesc{Width: 8, Height: 8, Layers: 1, Levels: 1}),
			r.CreateProgram(2, adaptor.ProgramDesc{Module: rigSource, Slots: 1}),
			r.ReadTexture(adaptor.Region{Texture: rigTarget, Rect: r.draw.Scissor}, make([]byte, r.size)),
		)
	}
	open := func() *rig {
		r := newRig(t, a, 1)
		want := r.fill(9, 8, 7, 6)
		r.frame()
		if !bytes.Equal(r.read(rigTarget), want) {
			t.Fatal("the new device draws wrongly")
		}
		return r
	}
	for _, function := range []string{
		"vkQueueSubmit", "vkWaitSemaphores", "vkGetSemaphoreCounterValue", "vkEndCommandBuffer",
		"vkAllocateMemory", "vkCreateBuffer", "vkCreateImage", "vkCreateGraphicsPipelines",
	} {
		for _, result := range []failingvulkan.Result{failingvulkan.DeviceLost, failingvulkan.OutOfDeviceMemory} {
			r := open()
			driver.Fail(function, result)
			var err error
			for try := 0; try < 100 && driver.Pending(function); try++ {
				err = work(r)
			}
			t.Log(function, result, err)
			if driver.Pending(function) {
				t.Fatalf("%s was never called", function)
			}
			if result == failingvulkan.DeviceLost && !errors.Is(err, adaptor.ErrDeviceLost) {
				t.Errorf("a loss in %s gave %v", function, err)
			}
			if err := work(r); err != nil && !errors.Is(err, adaptor.ErrDeviceLost) {
				t.Errorf("after %s returned %d, the device is neither usable nor lost: %v", function, result, err)
			}
		}
	}

	// A driver that is restarting opens nothing.
	r := open()
	driver.Fail("vkQueueSubmit", failingvulkan.DeviceLost)
	driver.Fail("vkCreateDevice", failingvulkan.DeviceLost, failingvulkan.InitializationFailed)
	_ = work(r)
	for range 2 {
		if _, err := a.Init(); !errors.Is(err, adaptor.ErrDeviceLost) {
			t.Errorf("Init gave %v", err)
		}
	}

	// Nor does a loss that only closing finds end the process.
	open().frame()
	driver.Fail("vkGetSemaphoreCounterValue", failingvulkan.DeviceLost)
	r.must(a.Close())
	open()
}
