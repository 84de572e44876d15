//go:build unix && !darwin

package headless

import (
	"errors"
	"testing"
)

type fakeContext struct {
	renderer string
	closed   bool
}

func (f *fakeContext) software() bool { return IsSoftware(f.renderer) }
func (f *fakeContext) Close()         { f.closed = true }

func TestAGPUIsPreferredToSoftware(t *testing.T) {
	const broken, mesa, zink, gpu = "", "llvmpipe (LLVM 15.0.6, 256 bits)", "zink (llvmpipe)", "NVIDIA H100/PCIe/SSE2"
	for _, c := range []struct {
		renderers []string
		want      string
	}{
		{[]string{gpu, mesa}, gpu},
		{[]string{mesa, broken, zink, gpu, "another GPU"}, gpu},
		{[]string{broken, mesa, zink}, mesa},
		{[]string{broken, broken}, broken},
	} {
		sources := make([]source, len(c.renderers))
		for i := range sources {
			sources[i].device = uintptr(i)
		}
		var opened []*fakeContext
		chosen, err := choose(sources, func(s source) (*fakeContext, error) {
			if c.renderers[s.device] == broken {
				return nil, errors.New("no driver")
			}
			opened = append(opened, &fakeContext{renderer: c.renderers[s.device]})
			return opened[len(opened)-1], nil
		})
		if (err != nil) != (c.want == broken) || err == nil && chosen.renderer != c.want {
			t.Errorf("of %q: chose %v, %v", c.renderers, chosen, err)
		}
		for _, context := range opened {
			if context.closed == (context == chosen) {
				t.Errorf("of %q: %s is closed: %v", c.renderers, context.renderer, context.closed)
			}
		}
	}
}
