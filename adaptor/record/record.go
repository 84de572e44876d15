// Package record is an adaptor with no GPU. It counts and checks what it is given, for tests and
// for finding out how many draw calls a scene takes.
package record

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
	"github.com/warren2d/warren/texture/pixel"
)

// Counts is an amount of work.
type Counts struct {
	Passes, Starts, Draws int
	Indices               int // drawn
	Ranges                int // written to buffers
	BufferBytes           int // written to buffers
	TextureBytes          int // written to textures
	UniformBytes          int
	Copies, Reads         int // of textures
	Created, Destroyed    int // buffers, textures and programs
	Submits, Presents     int
}

func (c Counts) minus(o Counts) Counts {
	return Counts{
		Passes: c.Passes - o.Passes, Starts: c.Starts - o.Starts, Draws: c.Draws - o.Draws,
		Indices: c.Indices - o.Indices, Ranges: c.Ranges - o.Ranges,
		BufferBytes: c.BufferBytes - o.BufferBytes, TextureBytes: c.TextureBytes - o.TextureBytes,
		UniformBytes: c.UniformBytes - o.UniformBytes, Copies: c.Copies - o.Copies, Reads: c.Reads - o.Reads,
		Created: c.Created - o.Created, Destroyed: c.Destroyed - o.Destroyed,
		Submits: c.Submits - o.Submits, Presents: c.Presents - o.Presents,
	}
}

// Live is what exists on the device.
type Live struct {
	Buffers, Textures, Programs int
	BufferBytes, TextureBytes   int
}

// Draw is a draw, with the pass and geometry that it was issued under.
type Draw struct {
	adaptor.Draw
	adaptor.Geometry
	Pass adaptor.Pass
}

// frame is the log of one submit. The draws' Textures point into bindings.
type frame struct {
	draws    []Draw
	bindings []adaptor.Binding
	uniforms []byte
}

// Adaptor records calls instead of drawing. A call that breaks the contract of adaptor.Adaptor
// has no effect and is reported as an error. Textures keep no pixels and read back transparent.
//
// Its own methods may be called from any goroutine. "The last frame" is the work up to the latest
// Submit that had a pass, since the one before.
type Adaptor struct {
	mu   sync.Mutex
	info adaptor.Info

	check    contract.Checker
	buffers  map[adaptor.Buffer][]byte
	open     bool
	passes   int // since the last Submit
	pass     adaptor.Pass
	geometry adaptor.Geometry

	total, frameStart, lastCounts Counts
	current, last                 frame
	digest                        uint32
	scratch                       []byte
	pending, first                error
}

// New returns an adaptor with the limits of a common desktop GPU, and every feature.
func New() *Adaptor {
	return &Adaptor{info: adaptor.Info{
		Backend: "record", Device: "none", Dialect: adaptor.GLSL410,
		MaxTextureSize: 16384, MaxLayers: 256, MaxSlots: 16,
		MaxRecordBytes: 1 << 30, MaxIndexBytes: 1 << 30,
		Features: adaptor.Features{Formats: pixel.Select(func(pixel.Spec) bool { return true }), Discard: true, BlendBehind: true},
	}}
}

// SetInfo lets edit change the limits and names that Init reports. Call it before Init.
func (a *Adaptor) SetInfo(edit func(*adaptor.Info)) {
	defer a.lock().Unlock()
	edit(&a.info)
}

// Total returns all the work since New.
func (a *Adaptor) Total() Counts {
	defer a.lock().Unlock()
	return a.total
}

// Frame returns the work of the last frame.
func (a *Adaptor) Frame() Counts {
	defer a.lock().Unlock()
	return a.lastCounts
}

// Live returns what has been created and not destroyed.
func (a *Adaptor) Live() Live {
	defer a.lock().Unlock()
	var live Live
	live.Buffers, live.Textures, live.Programs = a.check.Live()
	live.BufferBytes, _ = a.check.Bytes()
	for t := range a.check.Textures() {
		for level := range t.Levels {
			live.TextureBytes += t.LevelBytes(level)
		}
	}
	return live
}

// Draws returns a copy of the last frame's draws.
func (a *Adaptor) Draws() []Draw {
	defer a.lock().Unlock()
	draws := slices.Clone(a.last.draws)
	for i := range draws {
		draws[i].Textures = slices.Clone(draws[i].Textures)
	}
	return draws
}

// Uniforms returns a copy of the bytes that the last frame's draws point into.
func (a *Adaptor) Uniforms() []byte {
	defer a.lock().Unlock()
	return slices.Clone(a.last.uniforms)
}

// Buffer returns a copy of what b holds now, or nil if it is not live. Unwritten bytes are zero.
func (a *Adaptor) Buffer(b adaptor.Buffer) []byte {
	defer a.lock().Unlock()
	return slices.Clone(a.buffers[b])
}

// Digest returns a checksum of every call since New, in order, with all arguments but labels
// and the hints for discarding.
func (a *Adaptor) Digest() uint32 {
	defer a.lock().Unlock()
	return a.digest
}

// Err returns the first breach of the contract since New, even if the caller ignored it.
func (a *Adaptor) Err() error {
	defer a.lock().Unlock()
	return a.first
}

func (a *Adaptor) lock() *sync.Mutex {
	a.mu.Lock()
	return &a.mu
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// hash adds a call's name and numbers to the digest.
func (a *Adaptor) hash(text string, numbers ...int) {
	a.scratch = append(a.scratch[:0], text...)
	for _, n := range numbers {
		a.scratch = binary.LittleEndian.AppendUint64(a.scratch, uint64(n))
	}
	a.hashBytes(a.scratch)
}

func (a *Adaptor) hashBytes(data []byte) { a.digest = crc32.Update(a.digest, castagnoli, data) }

func (a *Adaptor) hashRegion(call string, r adaptor.Region) {
	a.hash(call, int(r.Texture), r.Layer, r.Level, r.Rect.Min.X, r.Rect.Min.Y, r.Rect.Max.X, r.Rect.Max.Y)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
