package cost

import (
	"image/color"
	"math"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const (
	side      = 256 // of the screen
	few, many = 1000, 10000
	tick      = float32(1) / 60
	// settling is the frames that culling gets to hide what the first frame could not judge.
	settling = 40
	// sweep is the most nodes that a quiet frame looks at, to find those that have left the view.
	sweep = 320
)

var (
	red, green, black = rt.RGB(0xff0000), rt.RGB(0x00ff00), rt.RGB(0)
	screen            = geom.R(0, 0, side, side)
)

// cost is what a frame took.
type cost struct{ Nodes, Groups, Textures, Bytes, Draws, Quads int }

// game is a scene and a renderer with no GPU.
type game struct {
	t        *testing.T
	renderer *warren.Renderer
	root     scene.Node
	frames   int
}

// start draws a scene until it has settled.
func start(t *testing.T, root scene.Node) *game {
	t.Helper()
	r, _ := rt.Record(t, warren.Options{Width: side, Height: side, Workers: 2})
	g := &game{t: t, renderer: r, root: root}
	g.worst(settling, still)
	return g
}

func still(int) {}

func (g *game) frame(edit func(frame int)) cost {
	g.frames++
	edit(g.frames)
	s := rt.Render(g.t, g.renderer, g.root)
	return cost{s.NodesVisited, s.Groups, s.TexturesVisited, s.UploadBytes() - s.UniformBytes, s.DrawCalls, s.Quads}
}

// worst returns the most that any of some frames took of each thing.
func (g *game) worst(frames int, edit func(frame int)) (w cost) {
	for range frames {
		c := g.frame(edit)
		w = cost{
			max(w.Nodes, c.Nodes), max(w.Groups, c.Groups), max(w.Textures, c.Textures),
			max(w.Bytes, c.Bytes), max(w.Draws, c.Draws), max(w.Quads, c.Quads),
		}
	}
	return w
}

// steady is worst for frames that follow a few of their kind.
func (g *game) steady(edit func(frame int)) cost {
	g.worst(4, edit)
	return g.worst(20, edit)
}

func (g *game) noAllocs(edit func(frame int)) {
	g.t.Helper()
	rt.NoAllocs(g.t, func() { g.frame(edit) })
}

// within fails the test if any part of a cost is above a limit.
func within(t *testing.T, what string, c, limit cost) {
	t.Helper()
	t.Logf("%s: %+v", what, c)
	if c.Nodes > limit.Nodes || c.Groups > limit.Groups || c.Textures > limit.Textures ||
		c.Bytes > limit.Bytes || c.Draws > limit.Draws || c.Quads > limit.Quads {
		t.Errorf("%s takes %+v, and the limit is %+v", what, c, limit)
	}
}

// atBothSizes fails the test if ten times the world costs much more.
func atBothSizes(t *testing.T, measure func(n int) cost) {
	t.Helper()
	c := measure(few)
	t.Logf("a small world: %+v", c)
	if c.Draws == 0 {
		t.Fatal("nothing is drawn")
	}
	limit := cost{c.Nodes*3/2 + sweep, c.Groups, c.Textures, c.Bytes * 3 / 2, c.Draws, c.Quads * 3 / 2}
	within(t, "ten times the world", measure(many), limit)
}

func solid(t *testing.T, size int) *texture.Texture { return rt.Solid(t, size, size, color.White) }

func at[N scene.Node](n N, x, y float32) N {
	n.Base().SetPosition(x, y)
	return n
}

// spread returns a square of n nodes, so far apart, with the first at the origin.
func spread[N scene.Node](n int, step float32, node func() N) (*scene.Container, []N) {
	world, nodes, columns := scene.NewContainer(), make([]N, n), int(math.Ceil(math.Sqrt(float64(n))))
	for i := range nodes {
		nodes[i] = at(node(), step*float32(i%columns), step*float32(i/columns))
		world.AddChild(nodes[i])
	}
	return world, nodes
}

func sprites(t *texture.Texture) func() *scene.Sprite {
	return func() *scene.Sprite { return scene.NewSprite(t) }
}

// unit returns a container of sprites in a row.
func unit(t *texture.Texture, parts int) *scene.Container {
	c := scene.NewContainer()
	for i := range parts {
		c.AddChild(at(scene.NewSprite(t), float32(i), 0))
	}
	return c
}

// watch returns a camera that shows a world as it is, from its origin on.
func watch(world scene.Node) *scene.Camera {
	camera := scene.NewCamera(world, screen)
	camera.LookAt(side/2, side/2)
	return camera
}

// masked returns a stage that shows a node only inside a shape.
func masked(n scene.Node, shape *scene.Graphics) *scene.Container {
	panel := scene.NewContainer(n, shape.FillRGB(0xffffff, 1))
	panel.SetMask(shape)
	return scene.NewContainer(panel)
}

// wobble is -1 and 1 in turn.
func wobble(frame int) float32 { return float32(frame%2*2 - 1) }
