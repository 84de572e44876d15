//go:build !js

package main

import (
	"image"
	"time"

	"github.com/warren2d/warren/adaptor"
)

// meter is an adaptor that measures the frames of another. Read it once its renderer has waited, or for the
// GPU's times, closed.
type meter struct {
	profiled
	timeGPU bool

	frames   []driverFrame // that have been presented
	timerErr error         // why they have no GPU times

	current driverFrame
	began   time.Time // of the submission under way; zero between them
	timing  bool      // a GPU timer runs
	owners  []int     // for each timer, its frame
}

// driverFrame is what one frame took, over all its submissions.
type driverFrame struct {
	uploads time.Duration // inside the calls that upload
	calls   time.Duration // from the first call to the end of Submit
	gpu     time.Duration // by the GPU's clock, from the first upload to the last draw
}

// begin precedes every call that gives the GPU work, outside a pass.
func (m *meter) begin() time.Time {
	if m.began.IsZero() {
		if m.timeGPU && m.timerErr == nil {
			m.timerErr = m.StartTimer()
			m.timing = m.timerErr == nil
		}
		m.began = time.Now()
	}
	return time.Now()
}

func (m *meter) uploaded(since time.Time) { m.current.uploads += time.Since(since) }

func (m *meter) WriteBuffer(b adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	defer m.uploaded(m.begin())
	m.profiled.WriteBuffer(b, ranges, data)
}

func (m *meter) WriteTexture(to adaptor.Region, pixels []byte) {
	defer m.uploaded(m.begin())
	m.profiled.WriteTexture(to, pixels)
}

func (m *meter) SetUniforms(data []byte) {
	defer m.uploaded(m.begin())
	m.profiled.SetUniforms(data)
}

func (m *meter) CopyTexture(from adaptor.Region, to adaptor.Texture, layer int, at image.Point) {
	m.begin()
	m.profiled.CopyTexture(from, to, layer, at)
}

func (m *meter) BeginPass(p *adaptor.Pass) {
	m.begin()
	m.profiled.BeginPass(p)
}

func (m *meter) Submit() error {
	if m.timing {
		m.StopTimer()
		m.timing, m.owners = false, append(m.owners, len(m.frames))
	}
	err := m.profiled.Submit()
	if !m.began.IsZero() {
		m.current.calls += time.Since(m.began)
		m.began = time.Time{}
	}
	return err
}

func (m *meter) Present(t adaptor.Texture, vsync bool) error {
	m.frames, m.current = append(m.frames, m.current), driverFrame{}
	return m.profiled.Present(t, vsync)
}

// Close reads the timers, which until now have cost no wait.
func (m *meter) Close() error {
	if len(m.owners) > 0 && m.timerErr == nil {
		var times []time.Duration
		times, m.timerErr = m.ReadTimers()
		for i, elapsed := range times {
			frame := m.owners[i]
			if frame < len(m.frames) {
				m.frames[frame].gpu += elapsed
			}
		}
	}
	return m.profiled.Close()
}
