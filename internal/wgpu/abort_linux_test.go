package wgpu

import (
	"errors"
	"runtime"
	"testing"

	"github.com/warren2d/warren/internal/testkit/failingvulkan"
	"github.com/warren2d/warren/internal/testkit/need"
)

// objects returns how many handles wgpu-native has for a device's instance.
func objects(t *testing.T, d *Device) (total uintptr) {
	generateReport, err := lookUp(lib.handle, "wgpuGenerateReport")
	if err != nil {
		t.Fatal(err)
	}
	var registries [32]struct{ allocated, _, _, _ uintptr } // more than a WGPUGlobalReport has
	d.call(generateReport, d.instance, ref(d, &registries))
	for _, registry := range registries {
		total += registry.allocated
	}
	return total
}

func TestAThreadThatMetALossStillFreesObjects(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	driver := failingvulkan.Install(t)
	open := func() *Device {
		d, err := Open(Config{})
		need.Present(t, err)
		t.Cleanup(d.Close)
		return d
	}
	lost := open()
	driver.Fail("vkQueueSubmit", failingvulkan.DeviceLost)
	if err := lost.Submit(); !errors.Is(err, ErrLost) {
		t.Fatalf("Submit gave %v", err)
	}

	d := open()
	before := objects(t, d)
	for range 10 {
		buffer, err := d.CreateBuffer("", 16, BufferUsageCopyDst)
		if objects(t, d) <= before {
			t.Fatal("the report does not count buffers")
		}
		Release(d, &buffer)
		if err := errors.Join(err, d.Submit()); err != nil {
			t.Fatal(err)
		}
	}
	if after := objects(t, d); after != before {
		t.Errorf("%d objects, and %d before", after, before)
	}
}
