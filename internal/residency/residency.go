// Package residency decides what is on the GPU: it gives out buffers, programs and places for
// textures, frees what has fallen idle, and starts over after the driver fails.
//
// All of it runs on the goroutine that renders, unless a comment says otherwise.
package residency

import (
	"cmp"
	"image"
	"slices"
	"sync/atomic"
	"time"
	"weak"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/atlas"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/texture"
)

// Manager is the GPU memory of one renderer.
type Manager struct {
	Device   *device.Device
	Atlas    *atlas.Atlas
	Programs Programs
	Pool     framegraph.Pool // of temporary targets

	Now      time.Duration // of the frame in hand
	IdleTime time.Duration
	Failures uint64 // of the driver so far. What was drawn into a cache does not outlast one

	held        []*Buffers
	anyReleased *atomic.Bool // not a field, as the Buffers that point at it must not keep the manager alive
	own         map[weak.Pointer[texture.Source]]bool
	collected   time.Duration
	ranges      []adaptor.Range
}

// New returns a manager with nothing on the GPU. With packing, textures share an atlas.
func New(d *device.Device, packing bool, idleTime time.Duration) *Manager {
	m := &Manager{
		Device: d, Atlas: atlas.New(d, packing), Programs: Programs{device: d}, IdleTime: idleTime,
		anyReleased: new(atomic.Bool), own: map[weak.Pointer[texture.Source]]bool{},
	}
	m.Pool.Allocator = d
	return m
}

// Begin starts a frame at a time. It uploads what was updated in textures.
func (m *Manager) Begin(now time.Duration) {
	m.Now, m.Atlas.Now = now, now
	m.Atlas.Refresh()
	if m.anyReleased.Swap(false) {
		m.freeBuffers(func(b *Buffers) bool { return b.released.Load() })
	}
}

// TakeError returns the first source that could not be placed since the last call.
func (m *Manager) TakeError() error {
	err := m.Atlas.Err
	m.Atlas.Err = nil
	return err
}

// Collect frees what has fallen idle or been dropped. It looks about once a second, and reports
// whether it did.
func (m *Manager) Collect() bool {
	if m.Now-m.collected < min(time.Second, m.IdleTime) {
		return false
	}
	m.collected = m.Now
	idle := m.Now - m.IdleTime
	m.Atlas.Collect(idle)
	m.freeBuffers(func(b *Buffers) bool { return b.used < idle })
	m.Pool.Trim(false)
	m.Programs.collect()
	for source := range m.own {
		if s := source.Value(); s == nil || s.Destroyed() {
			delete(m.own, source)
		}
	}
	return true
}

// Recover follows a driver failure, after which nothing on the GPU can be trusted. The next frame
// uploads it all again. It returns the game's targets that lost their contents.
func (m *Manager) Recover(deviceLost bool) []*texture.Source {
	m.Failures++
	m.freeBuffers(func(*Buffers) bool { return true })
	m.Pool.Trim(true)
	if deviceLost {
		m.Programs.forget()
	}
	return slices.DeleteFunc(m.Atlas.Reset(), func(s *texture.Source) bool { return m.own[weak.Make(s)] })
}

// MarkOwn notes a target that the renderer made and can draw again, so that no game hears of its loss.
func (m *Manager) MarkOwn(target *texture.Source) { m.own[weak.Make(target)] = true }

// Target is a texture that can be drawn into.
type Target struct {
	Label      string
	Texture    adaptor.Texture
	Size       image.Point // pixels
	Resolution float32
	Antialias  bool
}

// TargetOf returns the target that draws into a source.
func (m *Manager) TargetOf(source *texture.Source) (Target, error) {
	t, err := m.Atlas.Target(source)
	o := source.Options()
	return Target{
		Label: cmp.Or(o.Label, "render texture"), Texture: t, Size: source.Size(), Resolution: o.Resolution,
		Antialias: o.Antialias && source.IsTarget(),
	}, err
}
