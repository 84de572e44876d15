package warren_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
)

// beam is a user's node whose bounds need not hold what it draws.
type beam struct {
	scene.Container
	bounds, drawn geom.Rect
	pack          func(out *pipes.Output, r geom.Rect)
	packs         int
}

func (b *beam) ContentBounds() geom.Rect { return b.bounds }

type beamPipe struct{}

func (beamPipe) Pack(b *beam, out *pipes.Output) {
	b.packs++
	b.pack(out, b.drawn)
}

// haloed draws whatever is in view, and says how far that can go.
type haloed struct{ scene.Container }

func (*haloed) ContentBounds() geom.Rect { return geom.R(0, 0, 8, 8) }
func (*haloed) DrawnBounds() geom.Rect   { return geom.R(0, 0, 32, 32) }

type haloedPipe struct{}

func (haloedPipe) Pack(h *haloed, out *pipes.Output) {
	for _, r := range out.Visible(nil) {
		packQuad(out, r.Intersect(h.DrawnBounds()))
	}
}

func init() {
	pipes.Register(func() pipes.Pipe[*beam] { return beamPipe{} })
	pipes.Register(func() pipes.Pipe[*haloed] { return haloedPipe{} })
}

func packQuad(out *pipes.Output, r geom.Rect) { out.Quad(batcher.Paint{}, r, batcher.White) }

func packTriangles(out *pipes.Output, r geom.Rect) {
	out.Mesh(batcher.Paint{}, batcher.Mesh{
		Positions: []mgl32.Vec2{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}, batcher.White)
}

func packEdited(out *pipes.Output, r geom.Rect) {
	if out.Keep() {
		out.Edit(0, 1).Quad(0, r)
	} else {
		packQuad(out, r)
	}
}

func packDrawing(out *pipes.Output, r geom.Rect) {
	d := out.Drawing()
	d.Pack(0, func(p *batcher.Packer) { p.Quad(batcher.Paint{}, r, batcher.White) })
	d.Show(0)
}

// settle renders enough frames for all that is out of view to be culled.
func settle(t *testing.T, r *warren.Renderer, stage scene.Node) {
	for range 40 {
		rt.Render(t, r, stage)
	}
}

func TestAUsersNodeIsDrawnPastItsBounds(t *testing.T) {
	small, long := geom.R(0, 0, 8, 8), geom.R(0, 0, 1000, 8)
	rt.Each(t, func(t *testing.T, backend rt.Backend) {
		r := backend.Open(t, warren.Options{})
		for name, pack := range map[string]func(*pipes.Output, geom.Rect){
			"quad": packQuad, "triangles": packTriangles, "edited": packEdited, "drawing": packDrawing,
		} {
			t.Run(name, func(t *testing.T) {
				// It grows past its bounds in view, and then they leave.
				grown := &beam{bounds: small, drawn: small, pack: pack}
				// It has no bounds, and at first nothing to draw.
				trail := &beam{pack: pack}
				scene.InitView(grown)
				scene.InitView(trail)
				trail.SetPosition(-900, 16)
				stage := scene.NewContainer(grown, trail)
				settle(t, r, stage)

				for _, b := range []*beam{grown, trail} {
					b.drawn = long
					scene.Invalidate(b)
				}
				rt.Render(t, r, stage)
				grown.SetX(-900)
				settle(t, r, stage)
				img := rt.Frame(t, r, stage)
				rt.Pixel(t, img, 20, 4, white)
				rt.Pixel(t, img, 20, 20, white)
			})
		}
	})
}

func TestAUsersNodeInsideItsBoundsIsCulled(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	bounds := geom.R(-3.3, -7.1, 10.7, 9.9)
	for _, pack := range []func(*pipes.Output, geom.Rect){packQuad, packTriangles} {
		b := &beam{bounds: bounds, drawn: bounds, pack: pack}
		scene.InitView(b)
		b.SetPosition(-123456.7, 98765.4)
		b.SetRotation(0.7)
		stage := scene.NewContainer(b)
		settle(t, r, stage)
		b.packs = 0
		scene.Invalidate(b)
		stats := rt.Render(t, r, stage)
		if stats.Quads != 0 || b.packs != 0 {
			t.Errorf("far from view it has %d quads, and was packed %d times", stats.Quads, b.packs)
		}
	}
}

func TestAUsersNodeIsJudgedInTheSpaceOfALargeContainer(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	parent, _ := crowd(nil, 40, 1)
	parent.SetPosition(-20, -20)
	stage := scene.NewContainer(parent)
	b := &beam{bounds: geom.R(0, 0, 8, 8), drawn: geom.R(0, 0, 8, 8), pack: packQuad}
	scene.InitView(b)
	b.SetPosition(5000, 0)
	parent.AddChild(b)
	settle(t, r, stage)
	b.SetX(30)
	if stats := rt.Render(t, r, stage); stats.Quads != 1 {
		t.Errorf("in view it has %d quads", stats.Quads)
	}
	b.SetX(5000)
	settle(t, r, stage)
	if quads := r.Stats().Quads; quads != 0 {
		t.Errorf("far from view it has %d quads", quads)
	}
}

func TestAllThatANodeMayDrawIsVisibleWithNoCulling(t *testing.T) {
	rt.Each(t, func(t *testing.T, backend rt.Backend) {
		for _, noCulling := range []bool{false, true} {
			h := new(haloed)
			scene.InitView(h)
			r := backend.Open(t, warren.Options{NoCulling: noCulling})
			rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(h)), 20, 20, white)
		}
	})
}
