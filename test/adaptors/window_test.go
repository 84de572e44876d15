//go:build linux && !wayland

package adaptors_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/testkit/failingvulkan"
	"github.com/warren2d/warren/internal/testkit/windowtest"
)

func TestWebGPUPresentsInAWindowWhateverTheDriverDoes(t *testing.T) {
	driver := failingvulkan.Install(t)
	display := windowtest.NewDisplay(t, 400, 300)
	w := display.Start(windowtest.Build(t, "./window"))
	t.Cleanup(func() { t.Log("the program printed:", w.Output()) })
	shows := func(size image.Point) {
		w.Await("grey with a red bottom left", func() bool {
			picture := w.Screenshot()
			grey := color.RGBA{128, 128, 128, 255}
			return picture.Rect.Max == size && picture.RGBAAt(0, size.Y-1) == color.RGBA{200, 0, 0, 255} &&
				picture.RGBAAt(1, size.Y-1) == grey && picture.RGBAAt(size.X-1, 0) == grey
		})
	}
	shows(image.Pt(160, 120))
	w.Resize(333, 211)
	shows(image.Pt(333, 211))
	w.Key("i")
	w.AwaitOutput("opened", "opened")
	w.Resize(90, 250)
	shows(image.Pt(90, 250))

	const lost, refused = failingvulkan.DeviceLost, failingvulkan.InitializationFailed
	opened := 2
	for i, c := range []struct {
		function string
		results  []failingvulkan.Result
		reopens  int
	}{
		{"vkCreateSwapchainKHR", []failingvulkan.Result{refused}, 0},
		{"vkCreateSwapchainKHR", []failingvulkan.Result{refused, refused}, 1},
		{"vkCreateSwapchainKHR", []failingvulkan.Result{lost}, 1},
		{"vkCreateSwapchainKHR", []failingvulkan.Result{failingvulkan.OutOfDeviceMemory}, 1},
		{"vkAcquireNextImageKHR", []failingvulkan.Result{lost}, 1},
		{"vkQueuePresentKHR", []failingvulkan.Result{lost}, 1},
		{"vkWaitSemaphores", []failingvulkan.Result{lost}, 1},
		{"vkQueueSubmit", []failingvulkan.Result{lost}, 1},
		// A frame's second submission lies between acquiring and presenting.
		{"vkQueueSubmit", []failingvulkan.Result{failingvulkan.Success, lost}, 1},
	} {
		driver.Fail(c.function, c.results...)
		w.Await("a call of "+c.function, func() bool { return !driver.Pending(c.function) })
		size := image.Pt(100+10*i, 100)
		w.Resize(size.X, size.Y)
		shows(size)
		opened += c.reopens
		if got := strings.Count(w.Output(), "opened"); got != opened {
			t.Fatalf("after %s returned %v the device has opened %d times, want %d\n%s", c.function, c.results, got, opened, w.Output())
		}
	}
	w.Key("Escape")
	w.Wait()
}

func TestAUsersAdaptorHasAWindow(t *testing.T) {
	t.Setenv("WARREN_BACKEND", "")
	w := windowtest.NewDisplay(t, 400, 300).Start(windowtest.Build(t, "./custom"))
	w.AwaitOutput("drawing with own")
	w.Resize(200, 150)
	w.Await("green", func() bool { return w.Screenshot().RGBAAt(199, 149) == color.RGBA{0, 255, 0, 255} })
	w.Key("Escape")
	w.Wait()
}

// The example draws into a texture in each frame, so a loss can meet RenderTo as well as Render.
func TestAGameOutlivesRealLosses(t *testing.T) {
	driver := failingvulkan.Install(t)
	w := windowtest.NewDisplay(t, 400, 300).Start(windowtest.Build(t, "../../examples/effects"), "-backend", "gpu")
	await := func(function string, results ...failingvulkan.Result) {
		driver.Fail(function, results...)
		w.Await("a call of "+function, func() bool { return !driver.Pending(function) })
	}
	await("vkQueuePresentKHR", failingvulkan.Success)
	for _, function := range []string{"vkQueueSubmit", "vkQueuePresentKHR"} {
		driver.Fail("vkCreateDevice", failingvulkan.InitializationFailed, failingvulkan.Success)
		await(function, failingvulkan.DeviceLost)
		w.Await("a new device", func() bool { return !driver.Pending("vkCreateDevice") })
		await("vkQueuePresentKHR", failingvulkan.Success)
	}
	w.Interrupt()
}
