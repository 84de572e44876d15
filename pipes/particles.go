package pipes

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/particles"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func init() { Register(func() Pipe[*scene.ParticleContainer] { return new(particlePipe) }) }

const (
	// batchedParticles is the most that join the surrounding batch.
	batchedParticles = 512
	// partParticles is how many are packed together: a multiple of 64, for the stale bits.
	partParticles = 256
	// partsPerJob take about as long as waking a worker.
	partsPerJob = 64
)

// particlePipe draws particle containers. A large one is packed only to lay its textures out, and
// everything else is edited in place. The fields are for the container in hand.
type particlePipe struct {
	set     *particles.Set
	drawn   *drawnParticles
	jobs    []particleJob
	numbers []int // 0, 1, 2, ...
}

// drawnParticles is what a large container's drawing holds.
type drawnParticles struct {
	parts    []particlePart
	offsets  []mgl32.Vec2       // from each particle's position to its quad's first corner
	textures []*texture.Texture // those that the quads show
}

type particlePart struct {
	count      int
	sameOffset bool
}

// particleJob is a part with quads to write.
type particleJob struct {
	part   int
	editor Editor
}

func (p *particlePipe) Pack(node *scene.ParticleContainer, out *Output) {
	set := graph.Of(node).Rare().Particles
	set.Send()
	shown := &set.Shown
	if set.Dynamic() != 0 && shown.Len() > 0 {
		out.EveryFrame()
	}
	if shown.Len() > batchedParticles {
		p.set, p.drawn = set, State[drawnParticles](out)
		p.draw(out)
		p.set, p.drawn = nil, nil
	} else {
		for i := range shown.Len() {
			if quad, drawn := shown.Quad(i); drawn {
				out.Parallelogram(batcher.Paint{Texture: shown.Textures[i]}, quad, p.color(shown, i))
			}
		}
	}
	clear(set.Stale)
}

func (*particlePipe) color(shown *particles.Columns, i int) batcher.Color {
	return batcher.Color(rgba.PackNRGBA(shown.Colors[i]))
}

func (p *particlePipe) draw(out *Output) {
	d, dynamic := out.Drawing(), p.set.Dynamic()
	p.resize(d)
	p.jobs = p.jobs[:0]
	for part := range p.drawn.parts {
		first, end := p.span(part)
		mayDiffer := dynamic&particles.Texture != 0 || p.hasStale(part)
		if p.drawn.parts[part].count != end-first || mayDiffer && !p.retexture(d, part) {
			d.Pack(part, func(packer *batcher.Packer) { p.layOut(packer, part) })
			p.set.Touch(first, end)
		}
		if dynamic != 0 || p.hasStale(part) {
			p.jobs = append(p.jobs, particleJob{part, p.edit(d, part)})
		}
	}
	out.Parallel(len(p.jobs), partsPerJob, p)
	clear(p.jobs)
}

// resize gives the drawing as many parts as the particles need.
func (p *particlePipe) resize(d *Drawing) {
	drawn, count := p.drawn, p.set.Shown.Len()
	if d.Fresh() {
		*drawn = drawnParticles{}
	}
	parts := (count + partParticles - 1) / partParticles
	for part := parts; part < len(drawn.parts); part++ {
		d.Pack(part, func(*batcher.Packer) {})
	}
	drawn.parts = particles.Resize(drawn.parts, parts)
	drawn.offsets, drawn.textures = particles.Resize(drawn.offsets, count), particles.Resize(drawn.textures, count)
	for len(p.numbers) < parts {
		p.numbers = append(p.numbers, len(p.numbers))
	}
	d.Show(p.numbers[:parts]...)
}

// span returns the particles of a part.
func (p *particlePipe) span(part int) (first, end int) {
	return part * partParticles, min((part+1)*partParticles, p.set.Shown.Len())
}

func (p *particlePipe) hasStale(part int) bool {
	first, end := p.span(part)
	return slices.Max(p.set.Stale[first/64:(end+63)/64]) != 0
}

// edit returns a part's editor, and marks the quads that are about to change.
func (p *particlePipe) edit(d *Drawing, part int) Editor {
	first, end := p.span(part)
	if p.set.Dynamic()&^particles.Position != 0 {
		return d.Edit(part, 0, end-first)
	}
	for from, to := range p.set.Stale[first/64 : (end+63)/64].Runs() {
		d.Edit(part, min(int(from), end-first), min(int(to), end-first))
	}
	return d.Edit(part, 0, 0)
}

// layOut packs a blank quad with the right texture for each particle of a part. One with no texture
// takes its neighbour's, so as not to end the batch.
func (p *particlePipe) layOut(packer *batcher.Packer, part int) {
	first, end := p.span(part)
	textures := p.set.Shown.Textures[first:end]
	last := cmp.Or(cmp.Or(textures...), texture.White())
	for i, t := range textures {
		last = cmp.Or(t, last)
		packer.Parallelogram(batcher.Paint{Texture: last}, geom.Affine{}, 0)
		p.drawn.textures[first+i] = last
	}
	p.drawn.parts[part].count = len(textures)
}

// retexture points a part's quads at their new textures, and reports whether they all could be.
func (p *particlePipe) retexture(d *Drawing, part int) bool {
	first, end := p.span(part)
	old, editor := p.drawn.textures[first:end], d.Edit(part, 0, 0)
	for i, t := range p.set.Shown.Textures[first:end] {
		if t == old[i] || t == nil {
			continue
		}
		if !editor.Texture(i, t) {
			return false
		}
		old[i] = t
	}
	return true
}

// Run writes the quads of a range of jobs, on a worker.
func (p *particlePipe) Run(firstJob, endJob int) {
	shown, dynamic := &p.set.Shown, p.set.Dynamic()
	for _, job := range p.jobs[firstJob:endJob] {
		first, end := p.span(job.part)
		part, offsets := &p.drawn.parts[job.part], p.drawn.offsets[first:end]
		if dynamic&^(particles.Position|particles.Color) != 0 {
			p.write(job.editor, first, 0, end-first)
			continue
		}
		if p.hasStale(job.part) {
			for from, to := range p.set.Stale[first/64 : (end+63)/64].Runs() {
				p.write(job.editor, first, int(from), min(int(to), end-first))
			}
			part.sameOffset = slices.Equal(offsets[1:], offsets[:len(offsets)-1])
		}
		if part.sameOffset {
			offsets = offsets[:1]
		}
		if dynamic&particles.Position != 0 {
			job.editor.Move(0, shown.Positions[first:end], offsets)
		}
		for i := first; i < end && dynamic&particles.Color != 0; i++ {
			job.editor.Color(i-first, p.color(shown, i))
		}
	}
}

// write fills in all but the texture of some quads, of a part that starts at particle base.
func (p *particlePipe) write(editor Editor, base, first, end int) {
	shown, offsets := &p.set.Shown, p.drawn.offsets
	for i := base + first; i < base+end; i++ {
		ux, uy, vx, vy, x, y := shown.Shape(i)
		position := &shown.Positions[i]
		editor.Parallelogram(i-base, geom.Affine{A: ux, B: uy, C: vx, D: vy, TX: position[0] + x, TY: position[1] + y})
		editor.Color(i-base, p.color(shown, i))
		offsets[i][0], offsets[i][1] = x, y
	}
}
