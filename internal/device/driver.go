package device

import (
	"errors"
	"fmt"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
)

// driver is the part of a device that lives on the adaptor's thread. It passes on only commands
// whose resources exist, so one that failed to be made costs its draws and nothing more. It
// takes the generations off their handles.
type driver struct {
	adaptor  adaptor.Adaptor
	lost     bool
	buffers  alive[adaptor.Buffer]
	textures alive[adaptor.Texture]
	programs alive[adaptor.Program]

	inPass, bound bool
}

type alive[H ~uint32] []bool

func (a alive[H]) has(h H) bool { return int(h) < len(a) && a[h] }

// set notes whether a handle exists, and reports whether it did.
func (a *alive[H]) set(h H, exists bool) bool {
	had := a.has(h)
	for int(h) >= len(*a) {
		*a = append(*a, false)
	}
	(*a)[h] = exists
	return had
}

func (d *driver) init() (adaptor.Info, error) {
	d.lose()
	info, err := d.adaptor.Init()
	d.lost = err != nil
	return info, err
}

func (d *driver) lose() {
	d.lost, d.inPass, d.bound = true, false, false
	clear(d.buffers)
	clear(d.textures)
	clear(d.programs)
}

// note passes an error through, and stops all further work if it is the loss of the device.
func (d *driver) note(err error) error {
	if err != nil && errors.Is(err, adaptor.ErrDeviceLost) {
		d.lose()
	}
	return err
}

func (d *driver) run(l *list) {
	began := time.Now()
	fail := func(err error) {
		if d.note(err) != nil && (l.err == nil || d.lost) {
			l.err = err
		}
	}
	for i, c := range l.commands {
		if !d.lost {
			fail(d.execute(l, c))
		}
		if i+1 == l.lentUntil {
			l.returned <- struct{}{}
		}
	}
	if !d.lost {
		fail(d.adaptor.Submit())
	}
	l.elapsed = time.Since(began)
	if d.textures.has(l.present) {
		fail(d.adaptor.Present(l.present, l.vsync))
	}
	if d.lost && !errors.Is(l.err, adaptor.ErrDeviceLost) {
		l.err = adaptor.ErrDeviceLost
	}
}

func (d *driver) execute(l *list, c command) error {
	slot := contract.Slot(c.handle)
	a, buffer, texture := d.adaptor, adaptor.Buffer(slot), adaptor.Texture(slot)
	switch c.op {
	case createBuffer:
		if err := a.CreateBuffer(buffer, l.bufferDescs[c.arg]); err != nil {
			return fmt.Errorf("creating %s: %w", l.bufferDescs[c.arg].Label, err)
		}
		d.buffers.set(buffer, true)
	case writeBuffer:
		w := &l.bufferWrites[c.arg]
		data := w.lent
		if data == nil {
			data = l.bytes[w.owned.first:w.owned.end]
		}
		if d.buffers.has(buffer) {
			a.WriteBuffer(buffer, l.ranges[w.ranges.first:w.ranges.end], data)
		}
	case destroyBuffer:
		if d.buffers.set(buffer, false) {
			a.DestroyBuffer(buffer)
		}
	case createTexture:
		if err := a.CreateTexture(texture, l.textureDescs[c.arg]); err != nil {
			return fmt.Errorf("creating %s: %w", l.textureDescs[c.arg].Label, err)
		}
		d.textures.set(texture, true)
	case writeTexture:
		w := &l.textureWrites[c.arg]
		w.region.Texture = texture
		if d.textures.has(texture) {
			a.WriteTexture(w.region, l.bytes[w.owned.first:w.owned.end])
		}
	case copyTexture:
		w := &l.textureWrites[c.arg]
		w.region.Texture = contract.Slot(w.region.Texture)
		if d.textures.has(texture) && d.textures.has(w.region.Texture) {
			a.CopyTexture(w.region, texture, w.layer, w.at)
		}
	case destroyTexture:
		if d.textures.set(texture, false) {
			a.DestroyTexture(texture)
		}
	case setUniforms:
		a.SetUniforms(l.bytes[l.uniforms.first:l.uniforms.end])
	case beginPass:
		// After a failure the frame may be incomplete, and must not spoil what a target holds.
		pass := &l.passes[c.arg]
		pass.Target = contract.Slot(pass.Target)
		d.inPass = l.err == nil && d.textures.has(pass.Target)
		if d.inPass {
			a.BeginPass(pass)
		}
	case start:
		g := &l.geometries[c.arg]
		g.Program, g.Records, g.Indices = contract.Slot(g.Program), contract.Slot(g.Records), contract.Slot(g.Indices)
		d.bound = d.inPass && d.programs.has(g.Program) && d.buffers.has(g.Records) && d.buffers.has(g.Indices)
		if d.bound {
			a.Start(g)
		}
	case execute:
		draw := &l.draws[c.arg]
		draw.Textures = l.bindings[draw.bindings.first:draw.bindings.end]
		complete := d.bound
		for i := range draw.Textures {
			t := &draw.Textures[i].Texture
			*t = contract.Slot(*t)
			complete = complete && d.textures.has(*t)
		}
		if complete {
			a.Execute(&draw.Draw)
		}
	case endPass:
		if d.inPass {
			a.EndPass()
		}
		d.inPass, d.bound = false, false
	}
	return nil
}

func (d *driver) read(from adaptor.Region, pixels []byte) error {
	switch {
	case d.lost:
		return adaptor.ErrDeviceLost
	case !d.textures.has(from.Texture):
		return errors.New("the texture to read could not be created")
	}
	return d.note(d.adaptor.ReadTexture(from, pixels))
}

func (d *driver) createProgram(p adaptor.Program, desc adaptor.ProgramDesc) error {
	if d.lost {
		return adaptor.ErrDeviceLost
	}
	err := d.note(d.adaptor.CreateProgram(p, desc))
	d.programs.set(p, err == nil)
	return err
}

func (d *driver) destroyProgram(p adaptor.Program) {
	if d.programs.set(p, false) {
		d.adaptor.DestroyProgram(p)
	}
}
