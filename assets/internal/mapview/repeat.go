package mapview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Repeating is an image that goes on along one axis or both, wherever any camera looks.
type Repeating struct {
	scene.Container
	image *texture.Texture
	along [2]bool
}

// endless is how far a Repeating goes either way, which is as far as float32 has whole pixels.
const endless = 1 << 24

// NewRepeating returns one with a copy of the image at its origin.
func NewRepeating(image *texture.Texture, alongX, alongY bool) *Repeating {
	r := &Repeating{image: image, along: [2]bool{alongX, alongY}}
	scene.InitView(r)
	return r
}

// ContentBounds returns those of the copy at the origin.
func (r *Repeating) ContentBounds() geom.Rect { return geom.R(0, 0, r.image.Width(), r.image.Height()) }

// DrawnBounds returns those of all the copies.
func (r *Repeating) DrawnBounds() geom.Rect {
	bounds := r.ContentBounds()
	if r.along[0] {
		bounds.X, bounds.W = -endless, 2*endless
	}
	if r.along[1] {
		bounds.Y, bounds.H = -endless, 2*endless
	}
	return bounds
}

func init() { pipes.Register(func() pipes.Pipe[*Repeating] { return new(repeatPipe) }) }

// repeatPipe covers the views with pieces on a grid, each of whole copies. One piece around all would be
// too large to be exact, and one for each view would be drawn twice where views overlap.
type repeatPipe struct {
	views     []geom.Rect
	pieces    []image.Point
	positions [4]mgl32.Vec2
	uvs       [4]mgl32.Vec2
}

const (
	leastPiece   = 1024 // pixels
	piecesAcross = 64   // the most in a view
)

var pieceIndices = []uint32{0, 1, 3, 0, 3, 2}

func (p *repeatPipe) Pack(r *Repeating, out *pipes.Output) {
	p.views = out.Visible(p.views[:0])
	span := float32(0)
	for i, view := range p.views {
		p.views[i] = view.Intersect(r.DrawnBounds())
		span = max(span, p.views[i].W, p.views[i].H)
	}
	size := r.image.Frame().Size
	copies := mgl32.Vec2{1, 1} // in a piece
	for axis, repeats := range r.along {
		for repeats && size[axis] > 0 && copies[axis]*size[axis] < max(leastPiece, span/piecesAcross) {
			copies[axis] *= 2
		}
	}
	w, h := copies[0]*size[0], copies[1]*size[1]
	p.findPieces(w, h)
	p.uvs = [...]mgl32.Vec2{{0, 0}, {copies[0], 0}, {0, copies[1]}, copies}
	for _, at := range p.pieces {
		for i := range p.positions {
			p.positions[i] = mgl32.Vec2{float32(at.X+i%2) * w, float32(at.Y+i/2) * h}
		}
		out.Mesh(batcher.Paint{Texture: r.image, Repeat: true}, batcher.Mesh{Positions: p.positions[:], UVs: p.uvs[:], Indices: pieceIndices}, batcher.White)
	}
}

// findPieces lists, once each, the pieces of a size that the views touch.
func (p *repeatPipe) findPieces(w, h float32) {
	ceil := func(v float32) int { return int(math.Ceil(float64(v))) }
	p.pieces = p.pieces[:0]
	for _, view := range p.views {
		if view.Empty() {
			continue
		}
		for y := floor(view.Y / h); y < ceil(view.Bottom()/h); y++ {
			for x := floor(view.X / w); x < ceil(view.Right()/w); x++ {
				p.pieces = append(p.pieces, image.Pt(x, y))
			}
		}
	}
	slices.SortFunc(p.pieces, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	p.pieces = slices.Compact(p.pieces)
}
