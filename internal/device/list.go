package device

import (
	"image"
	"time"

	"github.com/warren2d/warren/adaptor"
)

type op uint8

const (
	createBuffer op = iota
	writeBuffer
	destroyBuffer
	createTexture
	writeTexture
	copyTexture
	destroyTexture
	setUniforms
	beginPass
	start
	execute
	endPass
)

// command is an operation, with the handle that it acts on or the index of its arguments.
type command struct {
	op          op
	handle, arg uint32
}

// extent is a part of one of a list's arenas, which may still move as they grow.
type extent struct{ first, end int }

type bufferWrite struct {
	ranges, owned extent
	lent          []byte
}

type textureWrite struct {
	region adaptor.Region
	owned  extent
	layer  int // for a copy, with at: where it goes
	at     image.Point
}

type draw struct {
	adaptor.Draw
	bindings extent
}

// list is one submission: plain data, reused from frame to frame.
type list struct {
	commands      []command
	bufferDescs   []adaptor.BufferDesc
	textureDescs  []adaptor.TextureDesc
	bufferWrites  []bufferWrite
	textureWrites []textureWrite
	passes        []adaptor.Pass
	geometries    []adaptor.Geometry
	draws         []draw
	bindings      []adaptor.Binding
	ranges        []adaptor.Range
	bytes         []byte
	uniforms      extent
	lentUntil     int // commands up to here read lent bytes
	quietFrames   int // since the byte arena was last well used

	frame   uint64
	present adaptor.Texture
	vsync   bool
	busy    bool

	task           func()
	returned, done chan struct{}
	reclaimed      bool
	err            error
	elapsed        time.Duration
}

func (d *Device) newList() *list {
	l := &list{returned: make(chan struct{}, 1), done: make(chan struct{}, 1)}
	l.task = func() {
		d.driver.run(l)
		l.done <- struct{}{}
	}
	return l
}

// Inlined, it would add to a download for each of its many callers.
//
//go:noinline
func (l *list) add(op op, handle uint32, arg int) {
	l.commands = append(l.commands, command{op, handle, uint32(arg)})
}

func (l *list) reclaim() {
	if l.busy && l.lentUntil > 0 && !l.reclaimed {
		<-l.returned
		l.reclaimed = true
	}
}

func (l *list) reset() {
	// A loading screen's worth of pixels is let go of, but not that of a video which plays on.
	l.quietFrames++
	if len(l.bytes) > cap(l.bytes)/8 || cap(l.bytes) < 1<<20 {
		l.quietFrames = 0
	} else if l.quietFrames > 16 {
		l.bytes, l.commands, l.draws, l.bindings = nil, nil, nil, nil
	}
	clear(l.bufferWrites)
	l.commands, l.bufferDescs, l.textureDescs = l.commands[:0], l.bufferDescs[:0], l.textureDescs[:0]
	l.bufferWrites, l.textureWrites, l.passes = l.bufferWrites[:0], l.textureWrites[:0], l.passes[:0]
	l.geometries, l.draws, l.bindings = l.geometries[:0], l.draws[:0], l.bindings[:0]
	l.ranges, l.bytes = l.ranges[:0], l.bytes[:0]
	l.lentUntil, l.busy, l.reclaimed, l.err = 0, false, false, nil
}
