// Package passes lists a frame's passes and their draws, and queues them through the frame graph,
// which drops the passes that nothing reads and lends the others their temporary targets.
//
// It knows no scene, and runs on the goroutine that renders.
package passes

import (
	"cmp"
	"image"
	"io"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/shading"
)

// Encoder takes draws between Begin and Flush.
type Encoder struct {
	Surface Surface         // what draws go into
	Stencil adaptor.Stencil // what they do to its stencil, while a mask's shape is drawn
	World   World           // that they are in
	View    View            // through which they are seen

	Host *shading.Host // that batches are drawn with, if they are lit

	gpu      *residency.Manager
	graph    framegraph.Graph
	passes   []pass
	draws    []Draw
	peak     int // of draws
	textures []textureRef
	bindings []adaptor.Binding
	uniforms []gpulayout.Uniforms
	quads    quads
	runs     []run
	shared   sharedTargets

	target  residency.Target // the last that is drawn into, which no draw may read
	fatal   error
	omitted error
}

// pass is draws into one resource, or a copy into it.
type pass struct {
	adaptor.Pass
	target              framegraph.Resource
	firstDraw, lastDraw int // counted from 1
	lastRun             int // counted from 1
	lastShape           int // the draw that the next outermost mask may follow
	copyFrom            framegraph.Resource
	copyArea            image.Rectangle
}

// NewEncoder returns an encoder that takes its memory from a manager.
func NewEncoder(gpu *residency.Manager) *Encoder {
	e := &Encoder{gpu: gpu}
	e.graph.Pool = &gpu.Pool
	return e
}

// Begin starts the passes that end in a target.
func (e *Encoder) Begin(target *Target) {
	e.graph.Reset()
	e.peak = max(e.peak, len(e.draws))
	e.passes, e.draws, e.textures, e.uniforms = e.passes[:0], e.draws[:0], e.textures[:0], e.uniforms[:0]
	e.quads.reset()
	e.runs = e.runs[:0]
	e.target, e.Stencil, e.fatal, e.omitted = target.Target, adaptor.StencilOff, nil, nil
}

// Fail notes an error, if it is one, after which Flush draws nothing, so that the target keeps what it had.
func (e *Encoder) Fail(err error) { e.fatal = cmp.Or(e.fatal, err) }

// Failed reports whether Fail was given an error.
func (e *Encoder) Failed() bool { return e.fatal != nil }

// Omit notes an error, if it is one, for which something was left out of a frame that is still drawn.
func (e *Encoder) Omit(err error) { e.omitted = cmp.Or(e.omitted, err) }

// Omitted returns the first error that Omit was given.
func (e *Encoder) Omitted() error { return e.omitted }

// openPass returns the surface's pass. Passes start only when needed, so that an outer effect holds
// no texture while an inner one is at work.
func (e *Encoder) openPass() *pass {
	s := &e.Surface
	if !s.Shared() && (s.pass == 0 || s.pass < len(e.passes)) {
		p := e.addPass(s.label, s.resource)
		p.Clear, p.Color = s.clear, s.color
		s.clear, s.pass = false, len(e.passes)
	}
	return &e.passes[s.pass-1]
}

func (e *Encoder) addPass(label string, target framegraph.Resource) *pass {
	e.passes = append(e.passes, pass{Pass: adaptor.Pass{Label: label}, target: target})
	return &e.passes[e.graph.AddPass(label, target, (*emitter)(e))]
}

// CopyOut copies some of the surface's pixels, given on the grid, into a new picture.
func (e *Encoder) CopyOut(area image.Rectangle) Picture {
	e.ensureCleared()
	s := &e.Surface
	p := e.Temporary("backdrop", area, s.Resolution, false)
	p.bottomUp, p.at = s.bottomUp, image.Point{}
	copying := e.addPass("copy", p.resource)
	copying.copyFrom, copying.copyArea = s.resource, s.inTexture(area)
	e.graph.Read(len(e.passes)-1, s.resource)
	return p
}

// Flush queues the passes that matter. After an error it has queued none.
func (e *Encoder) Flush() error {
	if e.fatal != nil {
		return e.fatal
	}
	e.closeRuns()
	if err := e.quads.upload(e.gpu); err != nil {
		return err
	}
	if len(e.draws) > 0 {
		e.shareUniforms()
		// A shader's parameters are bound at their greatest size, wherever they start.
		e.uniforms = append(e.uniforms, make([]gpulayout.Uniforms, adaptor.ParamsSize/adaptor.UniformSize-1)...)
		e.gpu.Device.SetUniforms(gpulayout.Bytes(e.uniforms))
	}
	return e.graph.Execute()
}

// TemporaryTargets returns the most that the last Flush held at once.
func (e *Encoder) TemporaryTargets() int { return e.graph.Peak() }

// WriteGraph writes the last passes in Graphviz's DOT language.
func (e *Encoder) WriteGraph(w io.Writer) error { return e.graph.WriteGraphviz(w) }

// Trim lets go of the lists of a peak of draws, if no frame has come near it since the last Trim.
func (e *Encoder) Trim() {
	if cap(e.draws) > 8*max(e.peak, len(e.draws))+4096 {
		e.passes, e.draws, e.textures, e.uniforms, e.runs = nil, nil, nil, nil, nil
	}
	e.peak = 0
}

// Recover follows a driver failure.
func (e *Encoder) Recover() { e.gpu.Free(&e.quads.buffers) }

// emitter is the step of the encoder's passes that the frame graph runs.
type emitter Encoder

func (e *emitter) Execute(index int) error {
	p, device := &e.passes[index], e.gpu.Device
	p.Target = e.graph.Texture(p.target)
	if p.copyFrom != 0 {
		device.CopyTexture(adaptor.Region{Texture: e.graph.Texture(p.copyFrom), Rect: p.copyArea}, p.Target, 0, image.Point{})
		return nil
	}
	device.BeginPass(p.Pass)
	for i := p.firstDraw; i != 0; i = e.draws[i-1].next {
		d := &e.draws[i-1]
		if d.Geometry.Program == 0 {
			continue
		}
		if d.Geometry.Records == 0 {
			d.Geometry.Records, d.Geometry.Indices = e.quads.buffers.Records.Handle, e.quads.buffers.Indices.Handle
		}
		e.bindings = e.bindings[:0]
		for _, ref := range e.textures[d.firstTexture:d.endTexture] {
			binding := e.gpu.Atlas.Binding(ref.key)
			if ref.resource != 0 {
				binding.Texture = e.graph.Texture(ref.resource)
			}
			e.bindings = append(e.bindings, binding)
		}
		d.Textures = e.bindings
		device.Draw(d.Geometry, &d.Draw)
	}
	device.EndPass()
	return nil
}
