package laws

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestLawsOfWorlds(t *testing.T) {
	rigs := [2]*rig{{t: t, backend: rt.GL, name: "gl"}, {t: t, backend: rt.GPU, name: "gpu"}}
	worldLaws := []law{{"parallax", eachCameraSeesItsOwn}, {"sorted tiles", tilesSortAsSprites}, {"parallax hits", hitsFollowEachCamera}}
	for seed := *firstSeed; seed < *firstSeed+*scenes/10; seed++ {
		l, r := worldLaws[seed%3], rigs[seed%2]
		first := newTrial(r, seed, 0)
		err := l.check(first)
		if err != nil && l.check(newTrial(r, seed, largeNudge)) != nil {
			t.Errorf("seed %d, %s, on %s: %v%s", seed, l.name, r.name, err, first.save())
		}
	}
}

// splitScreen returns two cameras side by side that look at different parts of a world.
func (t *trial) splitScreen(world scene.Node) (cameras [2]*scene.Camera) {
	zoom := oneOf(t, 1, 0.6, 1.4) // for both, or else leaving a text out of one would change its glyphs
	for i := range cameras {
		cameras[i] = scene.NewCamera(world, geom.R(float32(i)*side/2, 0, side/2, side))
		cameras[i].LookAt(float64(t.between(20, 70)+t.nudge), float64(t.between(20, 70)+t.nudge))
		cameras[i].SetZoom(zoom)
	}
	return cameras
}

func topOf(n scene.Node) *scene.Container {
	top := n.Base()
	for top.Parent() != nil {
		top = top.Parent()
	}
	return top
}

func depthOf(n scene.Node) (depth int) {
	for c := n.Base(); c != nil; c = c.Parent() {
		depth++
	}
	return depth
}

// maskPart reports whether a node is a mask or in one. Those are the same in every camera.
func (s *sample) maskPart(n scene.Node) bool {
	for c := n.Base(); c != nil; c = c.Parent() {
		if slices.ContainsFunc(s.nodes, func(other scene.Node) bool { return other.Base().Mask() != nil && other.Base().Mask().Base() == c }) {
			return true
		}
	}
	return false
}

// eachCameraSeesItsOwn compares parallax with moving a node, and leaving it out with hiding it, for each of two
// cameras that show one world at once.
func eachCameraSeesItsOwn(t *trial) error {
	s := t.sample()
	defer s.Destroy()
	world := s.Stage
	for _, n := range s.nodes {
		n.Base().SetParallax(1, 1)
		n.Base().Uncache() // one with parallax in it is not cached, and so is not resampled
		if camera, ok := n.(*scene.Camera); ok {
			if camera.Parent() == s.Stage && camera.World() != nil && camera.World().Base().Parent() == nil {
				world.AddChild(camera.World())
			}
			camera.SetWorld(nil)
		}
	}
	var inWorld []scene.Node
	for _, n := range s.nodes {
		if topOf(n) == world && !s.maskPart(n) {
			inWorld = append(inWorld, n)
		}
	}
	suits := func(n scene.Node) bool { return slices.Contains(inWorld, n) }
	drifting, left := []scene.Node{t.pick(s, suits), t.pick(s, suits), t.pick(s, suits)}, t.pick(s, suits)
	if slices.Contains(drifting, nil) || left == nil {
		return nil
	}
	slices.SortStableFunc(drifting, func(a, b scene.Node) int { return depthOf(a) - depthOf(b) })
	cameras := t.splitScreen(world)
	stage, r := scene.NewContainer(cameras[0], cameras[1]), t.renderer(setup{})
	factors := map[scene.Node]mgl32.Vec2{}
	for _, n := range drifting {
		factors[n] = mgl32.Vec2{t.between(0, 1.5), t.between(0.5, 1)}
		n.Base().SetParallax(factors[n].Elem())
		n.Base().SetParallaxOrigin(10, 20)
	}
	cameras[1].Exclude(left)
	got := t.frame(r, stage)
	cameras[1].Include(left)

	want := image.NewRGBA(got.Rect)
	for i, camera := range cameras {
		positions := map[scene.Node]mgl32.Vec2{}
		for _, n := range drifting {
			c := n.Base()
			c.SetParallax(1, 1)
			x, y := camera.Center()
			away := c.Parent().ToLocal(mgl32.Vec2{float32(x), float32(y)}).Sub(mgl32.Vec2{10, 20})
			if _, moved := positions[n]; !moved && away.Len() < 1e4 {
				positions[n] = c.Position()
				c.SetPosition(c.X()+away.X()*(1-factors[n].X()), c.Y()+away.Y()*(1-factors[n].Y()))
			}
		}
		left.Base().SetVisible(left.Base().Visible() && i == 0)
		half := image.Rect(i*got.Rect.Dx()/2, 0, got.Rect.Dx(), got.Rect.Dy())
		draw.Draw(want, half, t.frame(r, stage), half.Min, draw.Src)
		for n, position := range positions {
			n.Base().SetPosition(position.Elem())
		}
	}
	return t.same(got, want)
}

// hitsFollowEachCamera checks that what is hit is what is drawn there, and that it hears where.
func hitsFollowEachCamera(t *trial) error {
	t.resolution = 1
	world, parent := scene.NewContainer(), (*scene.Container)(nil)
	cameras := t.splitScreen(world)
	var boxes []*scene.Sprite
	var heard mgl32.Vec2
	for i := range 12 {
		if i%3 == 0 {
			around := oneOf(t, world, world, parent)
			parent = scene.NewContainer()
			parent.SetParallax(t.between(0.3, 1.3), t.between(0.3, 1.3))
			if around == nil {
				around = world
			}
			around.AddChild(parent)
		}
		s := box(t.between(0, 60), t.between(0, 60), 30, 30, uint32(i+1)<<16)
		s.On(scene.PointerDown, func(e *scene.Event) { heard = s.ToLocal(e.Global) })
		parent.AddChild(s)
		boxes = append(boxes, s)
		if t.oneIn(4) {
			oneOf(t, cameras[:]...).Exclude(oneOf[scene.Node](t, s, s, parent))
		}
	}
	world.SetRenderGroup(t.oneIn(2))
	if cached := oneOf(t, boxes...).Parent(); t.oneIn(2) {
		cached.CacheAsTexture(0)
	}
	stage := scene.NewContainer(cameras[0], cameras[1])
	img, events := t.frame(t.renderer(setup{}), stage), scene.NewEventSystem(stage)
	for range 200 {
		x, y := 1+t.IntN(side-2), 1+t.IntN(side-2)
		pixel := img.RGBAAt(x, y)
		if pixel != img.RGBAAt(x-1, y-1) || pixel != img.RGBAAt(x+1, y+1) {
			continue
		}
		var drawn scene.Node
		if pixel != backdrop {
			drawn = boxes[pixel.R-1]
		}
		at := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
		if hit := events.HitTest(at); hit != drawn {
			return fmt.Errorf("at %v the hit is %v, and the pixel %v", at, hit, pixel)
		}
		events.Handle(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: at})
		events.Handle(input.Event{Kind: input.Release, Button: input.MouseLeft, Position: at})
		if drawn != nil && !drawn.(*scene.Sprite).ContentBounds().Contains(heard) {
			return fmt.Errorf("a press at %v is heard at %v, outside the box", at, heard)
		}
	}
	return nil
}

// tilesSortAsSprites compares two layers that sort with actors, through edits and pans, with a node for
// each of their tiles.
func tilesSortAsSprites(t *trial) error {
	grid := scene.TileGrid{Orientation: scene.TileOrientation(t.IntN(4)), Width: 12, Height: 8, HexSide: 2, StaggerX: t.oneIn(2)}
	solid := func(w, h int, rgb uint32) *texture.Texture { return rt.Solid(t.rig.t, w, h, rt.RGB(rgb)) }
	set := []scene.Tile{
		{Texture: solid(16, 24, 0xff0000)},
		{Texture: solid(6, 30, 0x00ff00), Offset: mgl32.Vec2{2, 3}},
		{Frames: []scene.TileFrame{{Texture: solid(12, 8, 0x0000ff), Duration: time.Second}, {Texture: solid(8, 14, 0xffff00), Duration: time.Second}}, SortOffset: 16},
	}
	actors, layers := scene.NewContainer(), [2]*scene.TileLayer{scene.NewTileLayer(grid, set...), scene.NewTileLayer(grid, set...)}
	holder := scene.NewContainer(layers[0], layers[1])
	camera := scene.NewCamera(scene.NewContainer(actors, holder), geom.R(0, 0, side, side))
	layers[1].SetTintRGB(0x808080)
	for _, l := range layers {
		l.SortWith(actors)
	}
	r := t.renderer(setup{})
	var heroes []*scene.Sprite
	for frame := range 5 {
		for range 900 >> frame {
			oneOf(t, layers[:]...).SetCell(t.IntN(50)-25, t.IntN(40)-20, scene.Cell(t.IntN(4)|t.IntN(8)<<29))
		}
		holder.SetPosition(oneOf[float32](t, 0, 0, 5), oneOf[float32](t, 0, 0, -3))
		holder.SetAlpha(oneOf[float32](t, 1, 1, 0.5))
		layers[0].SetVisible(!t.oneIn(5))
		oneOf(t, camera.Include, camera.Include, camera.Exclude)(layers[1])
		camera.LookAt(float64(t.between(-150, 150)+t.nudge), float64(t.between(-100, 100)+t.nudge))
		scene.Advance(camera, 0.7)
		if t.oneIn(4) {
			actors.RemoveChildren()
			heroes = nil
		}
		x, y := camera.Center()
		for range 10 {
			hero := box(float32(x)+t.between(-40, 40), float32(int(y)+t.IntN(80)-40), 9, 9, 0xffffff)
			hero.SetZIndex(hero.Y())
			actors.AddChild(hero)
			heroes = append(heroes, hero)
		}
		got := t.frame(r, camera)

		plain := scene.NewContainer()
		for _, l := range layers {
			for at, cell := range l.CellsIn(camera.Shown().Pad(60, 60)) {
				one, rect := scene.NewTileLayer(grid, set...), grid.CellRect(at.X, at.Y)
				one.SetCell(at.X, at.Y, cell)
				one.SetTime(l.Time())
				one.SetPosition(holder.Position().Elem())
				one.SetAlpha(holder.Alpha())
				one.SetTint(l.Tint())
				one.SetVisible(l.Visible() && !camera.Excludes(l))
				stands := rect.Bottom()
				if grid.Orientation != scene.Orthogonal {
					stands -= rect.H / 2
				}
				one.SetZIndex(holder.Y() + stands + set[cell.Tile()-1].SortOffset)
				plain.AddChild(one)
			}
		}
		for _, hero := range heroes {
			twin := box(hero.X(), hero.Y(), 9, 9, 0xffffff)
			twin.SetZIndex(hero.ZIndex())
			plain.AddChild(twin)
		}
		reference := scene.NewCamera(plain, camera.Viewport())
		reference.LookAt(x, y)
		if err := t.same(got, t.frame(r, reference)); err != nil {
			return fmt.Errorf("frame %d on %+v: %w", frame, grid, err)
		}
	}
	return nil
}
