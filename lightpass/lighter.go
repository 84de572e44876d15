package lightpass

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/execute"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/pipes"
)

// lighter is what a node has if it is lit or opts out.
type lighter struct {
	lighting Lighting
	unlit    bool
	pass     *Pass // made on first use
}

func (l *lighter) Lights() bool { return !l.unlit }

func (l *lighter) Draw(x *execute.Executor, c execute.Content) {
	if l.unlit {
		x.Draw(&c, nil, false)
		return
	}
	if l.pass == nil {
		l.pass = new(Pass)
	}
	enc, p := x.Encoder(), l.pass
	area := enc.Surface.Scissor.Inset(-reach(c.Node, enc))
	if !enc.Fits("light", area) {
		return
	}
	p.begin(x, c, area)
	defer p.end()
	if err := l.lighting.Light(p); err != nil {
		enc.Omit(fmt.Errorf("lighting %T: %w", l.lighting, err))
	}
	light := p.finish()
	enc.RestartSharing()
	x.Draw(&p.content, p.shine(light), false)
}

// reach returns how many pixels past the view the filters under a node can read, and so need lit.
func reach(n *graph.Node, enc *passes.Encoder) int {
	group, most := n.Store.Group, float32(0)
	if !group.Has(graph.HasFilters) {
		return 0
	}
	for chain := range group.FilterChains() {
		most = max(most, effects.Padding(chain))
	}
	const limit = 256 // further out, the light at the picture's edge stands in
	pixels := int(min(math.Ceil(float64(most*max(enc.View.Zoom, 1)*enc.Surface.Resolution)), limit))
	size := enc.Surface.Scissor.Size()
	return max(min(pixels, (enc.Limits().MaxTextureSize-max(size.X, size.Y))/2), 0)
}

// beam is the execute.Light of one drawing of the content.
type beam struct {
	enc     *passes.Encoder
	picture passes.Picture // none while normals are drawn
	sloped  bool           // some batch has had a normal map
}

func (p *Pass) shine(picture passes.Picture) *beam {
	p.beam = beam{enc: p.enc, picture: picture}
	return &p.beam
}

// Execute lights what covers the things behind it. Other blend modes add light of their own, or change
// what has been lit already.
func (m *beam) Execute(pipe *pipes.BatcherPipe, b batcher.Batch, inside graph.Context, clock uint64, own blend.Mode) bool {
	if own != blend.Normal && own != blend.None {
		return m.picture.Exists() && pipe.Execute(m.enc, &b, &inside, clock)
	}
	m.sloped = m.sloped || slices.ContainsFunc(b.Textures.Keys(), m.enc.HasNormals)
	if len(b.Textures.Keys()) <= m.enc.LitSlots() {
		return m.draw(pipe, &b, &inside, clock)
	}
	// The batch leaves no slot for the light, so it is cut wherever one would be needed.
	part := b
	part.Textures = batcher.TextureArray{}
	for piece := range pipe.Order.Pieces(b.Stretch) {
		if !part.Textures.Add(m.enc.LitSlots(), piece.Key) {
			m.draw(pipe, &part, &inside, clock)
			part.First, part.Textures = piece.First, batcher.TextureArray{}
			part.Textures.Add(1, piece.Key)
		}
		part.Count = piece.First + piece.Count - part.First
	}
	return m.draw(pipe, &part, &inside, clock)
}

func (m *beam) draw(pipe *pipes.BatcherPipe, b *batcher.Batch, inside *graph.Context, clock uint64) bool {
	m.enc.Host = shading.Lit()
	drawn := pipe.Execute(m.enc, b, inside, clock)
	m.enc.Host = nil
	if drawn {
		m.enc.BindLight(&m.picture)
	}
	return drawn
}

func (p *Pass) begin(x *execute.Executor, c execute.Content, area image.Rectangle) {
	p.x, p.enc, p.content, p.area = x, x.Encoder(), c, area
	p.images = append(p.images[:0], canvas{}) // 0 is none
}

// end keeps the node from keeping a renderer alive.
func (p *Pass) end() { *p = Pass{images: slices.Delete(p.images, 0, len(p.images))} }

// finish returns the light picture, where it lies on the target.
func (p *Pass) finish() passes.Picture {
	light := &p.images[p.Light([3]float32{})]
	if !light.drawn {
		// One texel stands for all, as samples are clamped.
		light.picture = p.enc.Temporary("light", image.Rectangle{p.area.Min, p.area.Min.Add(image.Pt(1, 1))}, p.enc.Surface.Resolution, false)
		outer := p.enter(light)
		p.enc.Leave(outer)
	}
	return light.picture
}
