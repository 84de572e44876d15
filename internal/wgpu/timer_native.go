//go:build !js

package wgpu

import (
	"encoding/binary"
	"time"

	"github.com/ebitengine/purego"
)

// maxTimestamps is how many may be unread: WebGPU's limit for a query set.
const maxTimestamps = 4096

// timestamps are the readings of the GPU's clock that have been asked for.
type timestamps struct {
	available bool
	set       querySet // made on first use
	count     int
}

// HasClock reports whether Timestamp works.
func (d *Device) HasClock() bool { return d.timestamps.available }

// Timestamps returns how many are unread.
func (d *Device) Timestamps() int { return d.timestamps.count }

// Timestamp records a reading of the GPU's clock, outside a pass. It is the end of an empty compute pass,
// since only passes can take one on every device.
func (d *Device) Timestamp() error {
	t := &d.timestamps
	if t.set == 0 {
		handle, err := d.construct(lib.DeviceCreateQuerySet, d.device, ref(d, &querySetDescriptor{type_: queryTypeTimestamp, count: maxTimestamps}))
		if err != nil {
			d.drop(lib.QuerySetRelease, &handle)
			return err
		}
		t.set = querySet(handle)
	}
	const none = ^uint32(0)
	writes := computePassTimestampWrites{querySet: t.set, beginningOfPassWriteIndex: none, endOfPassWriteIndex: uint32(t.count)}
	pass := d.call(lib.CommandEncoderBeginComputePass, d.encode(), ref(d, &computePassDescriptor{timestampWrites: &writes}))
	d.call(lib.ComputePassEncoderEnd, pass)
	d.free(lib.ComputePassEncoderRelease, pass)
	t.count++
	return nil
}

// ReadTimestamps waits for the readings, which have been submitted, and returns them as times since the first.
func (d *Device) ReadTimestamps() ([]time.Duration, error) {
	count, size := d.timestamps.count, 8*d.timestamps.count
	d.timestamps.count = 0
	if count == 0 {
		return nil, nil
	}
	resolved, err := d.CreateBuffer("timestamps", size, BufferUsageQueryResolve|BufferUsageCopySrc)
	if err != nil {
		return nil, err
	}
	defer Release(d, &resolved)
	readable, err := d.CreateBuffer("timestamps", size, BufferUsageMapRead|BufferUsageCopyDst)
	if err != nil {
		return nil, err
	}
	defer Release(d, &readable)
	d.Wait(d.submitted)
	d.call(lib.CommandEncoderResolveQuerySet, d.encode(), uintptr(d.timestamps.set), 0, uintptr(count), uintptr(resolved), 0)
	d.CopyBuffer(resolved, 0, readable, 0, size)
	if err := d.Submit(); err != nil {
		return nil, err
	}

	var nanosecondsPerTick func(queue uintptr) float32
	purego.RegisterFunc(&nanosecondsPerTick, lib.QueueGetTimestampPeriod)
	period := float64(nanosecondsPerTick(d.queue))
	times := make([]time.Duration, count)
	return times, d.Read(readable, size, func(memory []byte) {
		for i := range times {
			ticks := int64(binary.LittleEndian.Uint64(memory[8*i:]) - binary.LittleEndian.Uint64(memory))
			times[i] = time.Duration(float64(ticks) * period)
		}
	})
}
