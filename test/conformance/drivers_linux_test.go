package conformance_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

// rerun runs some tests in another process, with settings that drivers read only once.
func rerun(t *testing.T, pattern string, environment ...string) {
	t.Helper()
	child := exec.Command(os.Args[0], "-test.v", "-test.run="+pattern)
	child.Env = append(os.Environ(), environment...)
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: TestEveryCaseMatchesPixiJS/gl/atlas=true/") {
		t.Fatalf("%v\n%s", err, output)
	}
}

// Zink is OpenGL on Vulkan. Unlike llvmpipe it queues work and manages memory as a GPU's driver does.
func TestEveryCaseOnZink(t *testing.T) {
	if os.Getenv("GALLIUM_DRIVER") != "zink" {
		rerun(t, "^TestEveryCase(OnZink|MatchesPixiJS)$/^gl$/atlas=true",
			"MESA_LOADER_DRIVER_OVERRIDE=zink", "GALLIUM_DRIVER=zink", "LIBGL_ALWAYS_SOFTWARE=1")
		return
	}
	if device := rt.GL.Open(t, warren.Options{}).Info().Device; !strings.HasPrefix(device, "zink") {
		t.Errorf("the driver is %s", device)
	}
}

// WARREN_DEBUG fills new buffers and textures with garbage, so a picture that leans on zeroed memory goes
// wrong. What is read is the same on both back ends, and OpenGL's checks are the quicker.
func TestEveryCaseWithGarbageInNewMemory(t *testing.T) {
	rerun(t, "^TestEveryCaseMatchesPixiJS$/^gl$", "WARREN_DEBUG=1")
}
