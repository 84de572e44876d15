package wgpu

import (
	_ "embed"
	"errors"
	"math"
	"syscall/js"
	"unsafe"

	"github.com/warren2d/warren/internal/promise"
)

//go:embed replay.js
var replaySource string

// opcode picks one of the calls in replay.js.
type opcode uint32

const (
	opCreateBuffer opcode = iota
	opCreateTexture
	opCreateView
	opCreateSampler
	opCreateBindGroupLayout
	opCreateBindGroup
	opCreatePipelineLayout
	opCreateShaderModule
	opCreateComputePipeline
	opCreateRenderPipeline
	opRelease

	opWriteBuffer
	opCopyBuffer
	opCopyToTexture
	opCopyToBuffer
	opCopyTexture
	opDispatch

	opBeginPass
	opSetPipeline
	opSetBindGroup
	opSetIndexBuffer
	opSetScissor
	opSetStencilReference
	opDraw
	opDrawIndexed
	opEndPass
	opSubmit

	opConfigure
	opAcquire
)

// tape collects calls as words, for JavaScript to replay in one crossing.
type tape struct {
	sink    js.Value
	words   []uint32
	lastID  uintptr
	freeIDs []uintptr
}

// record starts a call. Inlined, it and the writers of arguments would add kilobytes to a download for each caller.
//
//go:noinline
func (t *tape) record(op opcode, args ...int) *tape {
	t.words = append(t.words, uint32(op))
	return t.ints(args...)
}

// create records a call whose result is a new object.
//
//go:noinline
func (t *tape) create(op opcode) (id uintptr) {
	n := len(t.freeIDs) - 1
	if n >= 0 {
		id, t.freeIDs = t.freeIDs[n], t.freeIDs[:n]
	} else {
		t.lastID++
		id = t.lastID
	}
	t.record(op, int(id))
	return id
}

func release[T Object](d *Device, object T) { d.free(uintptr(object)) }

//go:noinline
func (t *tape) free(id uintptr) {
	t.record(opRelease, int(id))
	t.freeIDs = append(t.freeIDs, id)
}

//go:noinline
func (t *tape) ints(args ...int) *tape {
	for _, arg := range args {
		t.words = append(t.words, uint32(arg))
	}
	return t
}

func (t *tape) flag(on bool) *tape {
	if on {
		return t.ints(1)
	}
	return t.ints(0)
}

//go:noinline
func (t *tape) floats(args ...float32) *tape {
	for _, arg := range args {
		t.words = append(t.words, math.Float32bits(arg))
	}
	return t
}

//go:noinline
func (t *tape) text(s string) *tape {
	start := len(t.ints(len(s)).words)
	t.words = append(t.words, make([]uint32, (len(s)+3)/4)...)
	copy(bytesOf(t.words[start:]), s)
	return t
}

func (t *tape) texel(at Texel) *tape { return t.ints(int(at.Texture), at.Level, at.X, at.Y, at.Layer) }

func (t *tape) rows(r Rows) *tape { return t.ints(int(r.Buffer), r.Offset, r.Pitch) }

func (t *tape) replay() {
	js.CopyBytesToJS(t.sink, bytesOf(t.words))
	t.words = t.words[:0]
}

func bytesOf(words []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}

// await is promise.Await for WebGPU, whose errors have their words only in their message.
func await(pending js.Value) (js.Value, error) {
	outcome, fulfilled := promise.Settle(pending)
	if !fulfilled {
		return js.Undefined(), errors.New(outcome.Get("message").String())
	}
	return outcome, nil
}
