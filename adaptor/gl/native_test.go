//go:build !js

package gl_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/gl"
)

func expectPixels(t *testing.T, a *gl.Adaptor, want []byte) {
	t.Helper()
	got := make([]byte, len(want))
	must(t, errors.Join(a.Submit(), a.ReadTexture(allOfOne, got)))
	if !bytes.Equal(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// rotating writes buffers as macOS does.
type rotating struct{ *gl.Adaptor }

func (r rotating) CreateBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) error {
	r.RotateBuffers()
	return r.Adaptor.CreateBuffer(b, desc)
}

func TestContractWithRotatingBuffers(t *testing.T) {
	t.Setenv("WARREN_DEBUG", "1")
	adaptortest.Run(t, func() adaptor.Adaptor { return rotating{gl.NewHeadless()} })
}

func TestARotatingBufferIsNotWrittenWhileAFrameMayReadIt(t *testing.T) {
	const records, indices adaptor.Buffer = 1, 2
	a := rotating{open(t, gl.NewHeadless())}
	must(t, a.CreateBuffer(records, adaptor.BufferDesc{Size: 64}))
	must(t, a.CreateBuffer(indices, adaptor.BufferDesc{Kind: adaptor.Indices, Size: 64}))
	const empty = "#version 410\nvoid main() {}"
	must(t, a.CreateProgram(1, adaptor.ProgramDesc{Vertex: empty, Fragment: empty, Slots: 1}))
	still := a.BufferName(indices)
	var read []uint32
	for frame := range 10 {
		for range 2 {
			a.WriteBuffer(records, []adaptor.Range{{Size: 32}}, make([]byte, 32))
			if slices.Contains(read[max(frame-2, 0):], a.BufferName(records)) {
				t.Fatalf("frame %d writes to %d, after frames that read %v", frame, a.BufferName(records), read)
			}
		}
		read = append(read, a.BufferName(records))
		a.BeginPass(&adaptor.Pass{Target: 1})
		a.Start(&adaptor.Geometry{Program: 1, Records: records, Indices: indices})
		a.EndPass()
		must(t, a.Submit())
	}
	if read[9] != read[0] || a.BufferName(indices) != still {
		t.Errorf("the frames read %v, want three copies in turn, and one of what is not written", read)
	}
}

func TestSeveralContexts(t *testing.T) {
	for thread := range 3 {
		t.Run(fmt.Sprint(thread), func(t *testing.T) {
			t.Parallel()
			first, second := open(t, gl.NewHeadless()), open(t, gl.NewHeadless())
			first.WriteTexture(allOfOne, translucent)
			must(t, first.Submit())
			second.WriteTexture(allOfOne, opaque)
			expectPixels(t, second, opaque)
			must(t, second.Close())
			expectPixels(t, first, translucent)
		})
	}
}

func TestDriverErrors(t *testing.T) {
	t.Setenv("WARREN_DEBUG", "1")
	a := open(t, gl.NewHeadless())
	expectError(t, a.CreateTexture(2, adaptor.TextureDesc{Label: "vast", Width: 1 << 20, Height: 1, Layers: 1, Levels: 1}), `texture "vast"`)
	must(t, a.CreateTexture(2, small))

	a.WriteTexture(adaptor.Region{Texture: 1, Rect: image.Rect(2, 2, 4, 4)}, opaque)
	must(t, a.CreateTexture(3, small)) // is not blamed for it
	err := a.Submit()
	expectError(t, err, "GL_INVALID_VALUE")
	if runtime.GOOS != "darwin" { // which has no KHR_debug
		expectError(t, err, "\n") // the driver's own words follow
	}

	a.WriteTexture(allOfOne, opaque)
	expectPixels(t, a, opaque)
}

func TestMisuseIsAnError(t *testing.T) {
	expectError(t, gl.NewHeadless().Submit(), "not open")
	a, result := open(t, gl.NewHeadless()), make(chan error)
	go func() {
		a.WriteTexture(allOfOne, opaque)
		a.BeginPass(&adaptor.Pass{Target: 1})
		a.Execute(&adaptor.Draw{Count: 3})
		a.EndPass()
		result <- a.Submit()
	}()
	expectError(t, <-result, "another thread")
	expectPixels(t, a, make([]byte, len(opaque)))
}
