package pipes

import (
	"cmp"
	"image"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/atlas"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/texture"
)

// Config is the part of a renderer's options that its Pipeline needs.
type Config struct {
	Workers, MaxTextures                       int
	NoAtlas, NoCulling, RoundPixels, Antialias bool
	IdleTime                                   time.Duration
}

// Target is what a frame is drawn into.
type Target struct {
	Label      string
	Texture    adaptor.Texture
	Size       image.Point // pixels
	Resolution float32
	Transform  geom.Affine // applied above the root
	Local      bool        // Transform stands in for the root's own
	Color      [4]float32
	Clear      bool
	Antialias  bool
	BottomUp   bool // its first row is the bottom one, as adaptors present it
	Opaque     bool // its alpha is never looked at
}

// inside returns the context inside the root that is drawn.
func (t *Target) inside(root *graph.Node) graph.Context {
	above := graph.Plain(graph.Widen(t.Transform))
	inside := above.Enter(root)
	if t.Local {
		inside.Matrix = above.Matrix
	}
	return inside
}

func (t *Target) bounds() geom.Rect {
	return geom.R(0, 0, float32(t.Size.X)/t.Resolution, float32(t.Size.Y)/t.Resolution)
}

// Pipeline holds the stages of a frame, which warren.Renderer runs in order: Prepare, Record,
// Upload, Execute. Games have no use for it.
type Pipeline struct {
	executor
	config   Config
	device   *device.Device
	atlas    *atlas.Atlas
	jobs     *jobs.System
	walkers  []walker // by worker
	programs programs
	pool     framegraph.Pool

	frame  uint64
	now    time.Duration
	root   *graph.Node
	target Target
	err    error // the first thing that the frame has had to leave out

	screenResolution float32 // the default for caches, whatever they are drawn into

	recorders []*recorder // those in this frame, in scene order
	byCost    []*recorder
	caches    []*recorder // those to draw into their textures, innermost first
	margin    float32     // the widest filter padding
	sorter    graph.Sorter
	descents  graph.Descents
	ranges    []adaptor.Range
	needed    []geom.Rect // for look

	held        []*buffers
	anyReleased *atomic.Bool
	collected   time.Duration
	failures    uint64 // of the driver, which caches do not survive
}

// NewPipeline starts the workers.
func NewPipeline(d *device.Device, config Config) *Pipeline {
	p := &Pipeline{config: config, device: d, atlas: atlas.New(d, !config.NoAtlas), jobs: jobs.New(config.Workers), anyReleased: new(atomic.Bool)}
	p.atlas.Slots = config.MaxTextures
	p.walkers = make([]walker, config.Workers)
	p.programs.device, p.pool.Allocator = d, d
	p.Pipeline, p.graph.Pool = p, &p.pool
	return p
}

// Close stops the workers. GPU memory goes with the device.
func (p *Pipeline) Close() { p.jobs.Close() }

// Begin starts a frame at a time. It uploads what was updated in textures.
func (p *Pipeline) Begin(now time.Duration, screenResolution float32) {
	p.now, p.atlas.Now, p.screenResolution = now, now, screenResolution
	p.atlas.Refresh()
	if p.anyReleased.Swap(false) {
		p.freeBuffers(func(b *buffers) bool { return b.released.Load() })
	}
}

// TargetOf returns the target that draws into a source.
func (p *Pipeline) TargetOf(source *texture.Source) (Target, error) {
	t, err := p.atlas.Target(source)
	o := source.Options()
	return Target{
		Label: cmp.Or(o.Label, "render texture"), Texture: t, Size: source.Size(), Resolution: o.Resolution,
		Transform: geom.Identity(), Antialias: o.Antialias && source.IsTarget(),
	}, err
}

// DrawnInto reports whether a source's contents are on the GPU alone.
func (p *Pipeline) DrawnInto(source *texture.Source) bool { return p.atlas.IsTarget(source) }

type (
	packJob  Pipeline
	buildJob Pipeline
)

func (p *packJob) Run(w *jobs.Worker, first, end int) {
	for _, r := range p.byCost[first:end] {
		r.pack(w)
	}
}

func (p *buildJob) Run(w *jobs.Worker, first, end int) {
	for _, r := range p.byCost[first:end] {
		r.build(w)
	}
}

// Record packs and builds the frame's groups, each as a job. Between the two, textures are placed
// on this goroutine and in scene order, so the result does not depend on the number of workers.
// The device must have given back the bytes that it was lent.
func (p *Pipeline) Record() {
	root := p.jobs.Root()
	p.runJobs((*packJob)(p), func(g *graph.Group) bool { return g.Changed || g.HasRestyled })
	for _, r := range p.recorders {
		r.packSerial(root)
	}
	p.atlas.Refresh() // a pipe may have drawn into a source, as text does with new glyphs
	p.atlas.PlaceAll(func() {
		for _, r := range p.recorders {
			r.share()
		}
	})
	p.runJobs((*buildJob)(p), func(g *graph.Group) bool { return g.Reordered })
}

// runJobs runs a job for each recorder, the costliest first. A frame with little work runs inline.
func (p *Pipeline) runJobs(job jobs.Task, busy func(*graph.Group) bool) {
	total := 0
	for _, r := range p.recorders {
		if r.cost = 0; busy(r.group) {
			r.cost = r.group.Len() + 16*len(r.views)
		}
		total += r.cost
	}
	root := p.jobs.Root()
	p.byCost = append(p.byCost[:0], p.recorders...)
	size := grain(len(p.byCost), total, root)
	if size < len(p.byCost) {
		slices.SortFunc(p.byCost, func(a, b *recorder) int { return b.cost - a.cost })
		if p.byCost[0].cost*size > total/4 {
			size = 1 // the first range would be most of the work
		}
	}
	root.For(len(p.byCost), size, job)
	clear(p.byCost)
}

// Upload queues what changed in the frame's records and indices.
func (p *Pipeline) Upload() {
	for _, r := range p.recorders {
		p.upload(&r.geometry)
		for _, d := range r.drawings {
			p.upload(&d.geometry)
		}
	}
}

// Collect frees what has fallen idle or been dropped. It looks about once a second.
func (p *Pipeline) Collect() {
	if p.now-p.collected < min(time.Second, p.config.IdleTime) {
		return
	}
	p.collected = p.now
	idle := p.now - p.config.IdleTime
	p.atlas.Collect(idle)
	p.freeBuffers(func(b *buffers) bool { return b.used < idle })
	p.pool.Trim(false)
	p.programs.collect()
	p.sorter.Trim()
	p.trim()
}

func (p *Pipeline) freeBuffers(unwanted func(*buffers) bool) {
	p.held = slices.DeleteFunc(p.held, func(b *buffers) bool {
		if b.freed = unwanted(b); b.freed {
			p.device.DestroyBuffer(b.records.handle)
			p.device.DestroyBuffer(b.indices.handle)
			b.records, b.indices = buffer{}, buffer{}
		}
		return b.freed
	})
}

// Recover follows a driver failure, after which nothing on the GPU can be trusted. The next frame
// uploads it all again. It returns the targets that lost their contents.
func (p *Pipeline) Recover(deviceLost bool) []*texture.Source {
	p.failures++
	p.freeBuffers(func(*buffers) bool { return true })
	p.quads.forget(p.device)
	p.pool.Trim(true)
	if deviceLost {
		p.programs.forget()
	}
	return slices.DeleteFunc(p.atlas.Reset(), func(s *texture.Source) bool { return s.Options().Label == cacheLabel })
}

// Pool returns the temporary targets, for another frame graph to share.
func (p *Pipeline) Pool() *framegraph.Pool { return &p.pool }

// WriteGraph writes the last frame's passes in Graphviz's DOT language.
func (p *Pipeline) WriteGraph(w io.Writer) error { return p.graph.WriteGraphviz(w) }
