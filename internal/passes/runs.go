package passes

import (
	"bytes"
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// run is a draw of pictures from one shared target. A later picture joins it, in place of a draw of its
// own, if it is drawn in the same way and overlaps nothing that was drawn since.
type run struct {
	runKey
	draw     int // counted from 1
	previous int // the run that is the draw before it in its pass, counted from 1; or 0
	quads    []runQuad
}

type runKey struct {
	program *shaders.Program
	source  framegraph.Resource
	scissor image.Rectangle
	mode    blend.Mode
}

type runQuad struct {
	frame  gpulayout.Record
	shape  geom.Affine
	pixels image.Rectangle // of the texture
}

// These bound the search for a run to join.
const mostRunsPassed, mostQuadsPassed = 4, 48

// joinable reports whether a picture's draw depends on nothing but a runKey and its shader's parameters.
func (e *Encoder) joinable(shader *shaders.Shader, from *Picture, mode blend.Mode) bool {
	s := &e.Surface
	if !from.Shared() || s.Masks > 0 || e.Stencil != adaptor.StencilOff || from.Resolution != s.Resolution {
		return false
	}
	if mode != blend.Normal && !s.Shared() {
		return false
	}
	program := (*shading.Program)(shader.Program())
	return program == nil || program.Extras() == 0 && !program.Places() && !program.ReadsWorld() && !program.ReadsTime()
}

// drawInRun is DrawPicture for one that is joinable.
func (e *Encoder) drawInRun(shader *shaders.Shader, from *Picture, mode blend.Mode) {
	p, s := e.openPass(), &e.Surface
	key, pixels := runKey{shader.Program(), from.resource, s.scissorInTexture(), mode}, s.inTexture(from.Pixels)
	last := p.lastRun
	if last != 0 && e.runs[last-1].draw != p.lastDraw {
		last = 0
	}
	r := e.findRun(last, &key, shader, pixels)
	if r == nil {
		e.startQuads(shader, mode)
		e.bindPicture(from)
		e.runs = slices.Grow(e.runs, 1)[:len(e.runs)+1]
		p.lastRun, r = len(e.runs), &e.runs[len(e.runs)-1]
		*r = run{key, len(e.draws), last, r.quads[:0]}
	}
	r.quads = append(r.quads, runQuad{e.frameOf(from).Record(), e.shapeOf(from.Pixels), pixels})
}

// findRun goes back from a run, counted from 1, to one that a picture can join.
func (e *Encoder) findRun(at int, key *runKey, shader *shaders.Shader, pixels image.Rectangle) *run {
	var params []byte
	if shader != nil {
		params = (*shading.Shader)(shader).Params()
	}
	passed := 0
	for i := 0; at != 0 && i <= mostRunsPassed; i++ {
		r := &e.runs[at-1]
		if r.runKey == *key && bytes.HasPrefix(gpulayout.Bytes(e.uniforms)[e.draws[r.draw-1].Params:], params) {
			return r
		}
		if !e.Surface.Shared() { // where each picture has a place of its own
			passed += len(r.quads)
			if passed > mostQuadsPassed || r.overlaps(pixels) {
				break
			}
		}
		at = r.previous
	}
	return nil
}

func (r *run) overlaps(pixels image.Rectangle) bool {
	for i := range r.quads {
		if r.quads[i].pixels.Overlaps(pixels) {
			return true
		}
	}
	return false
}

// closeRuns gives each run's quads their records.
func (e *Encoder) closeRuns() {
	for i := range e.runs {
		r := &e.runs[i]
		d := &e.draws[r.draw-1]
		d.First, d.Count = e.quads.next(), len(r.quads)*gpulayout.QuadIndices
		for k := range r.quads {
			e.quads.add(r.quads[k].frame, r.quads[k].shape)
		}
		r.program = nil
	}
}
