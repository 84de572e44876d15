//go:build !js

package wgpu

import (
	"sync/atomic"
	"unsafe"
)

// Staging is memory that Go fills and the GPU copies from, again and again. Each round is Bytes,
// Seal, Device.Submit and Recycle. Here it is a mapped buffer, so an upload costs one copy.
type Staging struct {
	Buffer Buffer
	device *Device
	size   int
	memory []byte
	status atomic.Uint32 // of the latest request to map; zero while that is pending
}

// CreateStaging makes staging memory that is ready to fill.
func (d *Device) CreateStaging(size int) (*Staging, error) {
	b, err := create[Buffer](d, lib.DeviceCreateBuffer, d.device, &bufferDescriptor{
		label: "staging", usage: BufferUsageMapWrite | BufferUsageCopySrc, size: uint64(size), mappedAtCreation: 1,
	})
	if err != nil {
		return nil, err
	}
	memory := d.mapped(b, size)
	if memory == nil {
		Release(d, &b)
		return nil, d.faults.take()
	}
	return &Staging{Buffer: b, device: d, size: size, memory: memory}, nil
}

// Bytes returns the memory, or nil while the GPU still reads it.
func (s *Staging) Bytes() []byte {
	if s.memory == nil && mapAsyncStatus(s.status.Load()) == mapAsyncStatusSuccess {
		s.memory = s.device.mapped(s.Buffer, s.size)
	}
	return s.memory
}

// Seal hands the bytes that were filled, from the start, to the next Submit.
func (s *Staging) Seal(int) {
	s.memory = nil
	s.device.call(lib.BufferUnmap, uintptr(s.Buffer))
}

// Recycle asks for the memory back, once the work submitted so far is done.
func (s *Staging) Recycle() { s.device.mapAsync(s.Buffer, mapModeWrite, s.size, &s.status) }

// Release frees the memory.
func (s *Staging) Release() {
	// This settles a pending request at once, while there is still a status to store to.
	if s.memory == nil && s.status.Load() == 0 {
		s.Seal(0)
	}
	Release(s.device, &s.Buffer)
	s.memory = nil
}

func (d *Device) mapAsync(b Buffer, mode mapMode, size int, status *atomic.Uint32) {
	status.Store(0)
	d.mapping = bufferMapCallbackInfo{mode: callbackModeAllowSpontaneous, callback: storeStatus, userdata1: ref(d, status)}
	callWith(d, lib.BufferMapAsync, &d.mapping, uintptr(b), uintptr(mode), 0, uintptr(size))
}

// mapped returns nil if the device is lost.
func (d *Device) mapped(b Buffer, size int) []byte {
	if d.faults.loss() != nil {
		return nil
	}
	address := d.call(lib.BufferGetMappedRange, uintptr(b), 0, uintptr(size))
	if address == 0 {
		return nil
	}
	return unsafe.Slice(pointer[byte](address), size)
}
