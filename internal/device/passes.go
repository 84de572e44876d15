package device

import (
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
)

// CreateProgram waits for the driver thread to compile a program.
func (d *Device) CreateProgram(desc adaptor.ProgramDesc) (adaptor.Program, error) {
	p := d.programs.issue()
	if err := d.check.CreateProgram(p, desc); err != nil {
		d.programs.revoke(p)
		return 0, err
	}
	if err := d.call(func() error { return d.driver.createProgram(contract.Slot(p), desc) }); err != nil {
		d.DestroyProgram(p)
		return 0, err
	}
	return p, nil
}

// DestroyProgram waits for the driver thread to end a program that no queued draw uses. Programs
// are made out of turn, so queueing this could end a later one in the same slot.
func (d *Device) DestroyProgram(p adaptor.Program) {
	if !d.valid("DestroyProgram", d.check.DestroyProgram(p)) {
		return
	}
	d.programs.revoke(p)
	_ = d.call(func() error { // there is no error to return
		d.driver.destroyProgram(contract.Slot(p))
		return nil
	})
}

// SetUniforms queues a copy of the bytes that this submission's draws point into.
func (d *Device) SetUniforms(data []byte) {
	if !d.valid("SetUniforms", d.check.SetUniforms(len(data))) {
		return
	}
	l := d.filling
	l.uniforms = extent{len(l.bytes), len(l.bytes) + len(data)}
	l.bytes = append(l.bytes, data...)
	l.add(setUniforms, 0, 0)
	d.Counters.UniformBytes += len(data)
}

// BeginPass queues the start of a pass. A stencil lasts only to the end of the submission, as do the
// samples of a target that is transient or that the submission presents.
func (d *Device) BeginPass(pass adaptor.Pass) {
	if !d.valid("BeginPass", d.check.BeginPass(&pass)) {
		return
	}
	l := d.filling
	l.add(beginPass, 0, len(l.passes))
	l.passes = append(l.passes, pass)
	d.geometry = adaptor.Geometry{}
	d.Counters.Passes++
}

// Draw queues a draw, after binding its geometry if that differs from the last. Geometry that lacks
// a buffer draws nothing: whoever could not make the buffer has the error.
func (d *Device) Draw(geometry adaptor.Geometry, what *adaptor.Draw) {
	if geometry.Records == 0 || geometry.Indices == 0 {
		return
	}
	l := d.filling
	if geometry != d.geometry {
		d.geometry = adaptor.Geometry{}
		if !d.valid("Start", d.check.Start(&geometry)) {
			return
		}
		d.geometry = geometry
		l.add(start, 0, len(l.geometries))
		l.geometries = append(l.geometries, geometry)
	}
	if !d.valid("Execute", d.check.Execute(what)) {
		return
	}
	l.add(execute, 0, len(l.draws))
	l.draws = append(l.draws, draw{*what, extent{len(l.bindings), len(l.bindings) + len(what.Textures)}})
	l.bindings = append(l.bindings, what.Textures...)
	d.Counters.Draws++
}

// EndPass queues the end of a pass.
func (d *Device) EndPass() {
	if d.valid("EndPass", d.check.EndPass()) {
		d.filling.add(endPass, 0, 0)
	}
}

// attachments says what the later passes of a submission need of the target in a slot.
type attachments struct {
	target           adaptor.Texture // 0 until one of those passes is seen
	samples, stencil bool
}

// markDiscards walks back through a list's passes, and marks what each leaves that nothing will read.
func (d *Device) markDiscards(l *list, present adaptor.Texture) {
	missing := int(d.textures.slots) + 1 - len(d.later)
	if missing > 0 {
		d.later = append(d.later, make([]attachments, missing)...)
	}
	for i := range slices.Backward(l.passes) {
		p := &l.passes[i]
		later, desc := &d.later[contract.Slot(p.Target)], d.check.Texture(p.Target)
		if desc == nil {
			continue // it was destroyed after the pass
		}
		if later.target != p.Target {
			*later = attachments{target: p.Target, samples: !desc.Transient && p.Target != present}
		}
		p.DiscardSamples = desc.Antialias && !later.samples
		p.DiscardStencil = p.Stencil && !later.stencil
		later.samples = !p.Clear
		if p.Stencil {
			later.stencil = !p.ClearStencil
		}
	}
	for i := range l.passes {
		d.later[contract.Slot(l.passes[i].Target)] = attachments{}
	}
}
