package cost

import (
	"math"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
)

func TestNoMoveOfTheViewCostsTheWorld(t *testing.T) {
	moves := map[string]func(c *scene.Camera, step float64){
		"zooming in":  func(c *scene.Camera, step float64) { c.SetZoom(math.Pow(1.03, step)) },
		"zooming out": func(c *scene.Camera, step float64) { c.SetZoom(math.Pow(0.97, step)) },
		"rolling":     func(c *scene.Camera, step float64) { c.SetRoll(step / 10) },
		"teleporting": func(c *scene.Camera, step float64) { c.LookAt(math.Mod(step*777, 4000), math.Mod(step*555, 4000)) },
		"growing": func(c *scene.Camera, step float64) {
			c.SetViewport(geom.R(0, 0, float32(step)*6, float32(step)*6))
		},
	}
	for name, move := range moves {
		t.Run(name, func(t *testing.T) {
			atBothSizes(t, func(n int) cost {
				style, tex := labelStyle(t), solid(t, 16)
				world, all := spread(10*n, 48, sprites(tex))
				for _, s := range all {
					if int(s.X()+s.Y())%(8*48) == 0 {
						s.AddChild(text.NewText("Orc", style))
					}
				}
				camera := watch(world)
				camera.LookAt(1000, 1000)
				return start(t, camera).worst(40, func(frame int) { move(camera, float64(frame-settling)) })
			})
		})
	}
}

// A zoom out to the whole of a crowded world shows its sprites over many frames, and sends no record.
func TestAZoomOutSpreadsItsWork(t *testing.T) {
	for _, n := range []int{100000, 300000} {
		world, _ := spread(n, 8, sprites(solid(t, 8)))
		camera, extent := watch(world), 8*math.Sqrt(float64(n))
		camera.LookAt(extent/2, extent/2)
		g := start(t, camera)
		c := g.worst(70, func(int) {
			if s := g.renderer.Stats(); s.RecordBytes > 0 {
				t.Fatalf("%+v", s)
			}
			camera.SetZoom(camera.Zoom() * 0.95)
		})
		within(t, strconv.Itoa(n), c, cost{Nodes: 70000, Groups: 2, Bytes: 1_500_000, Draws: 1, Quads: n})
		if c.Quads != n {
			t.Errorf("the zoom ends on %d of %d sprites", c.Quads, n)
		}
	}
}

func TestDeformingSendsOnlyPositions(t *testing.T) {
	const points = 32
	for _, n := range []int{100, 1000} {
		tex, line := solid(t, 8), make([]mgl32.Vec2, points)
		bend := func(frame int) []mgl32.Vec2 {
			for i := range line {
				line[i] = mgl32.Vec2{float32(i), wobble(frame + i)}
			}
			return line
		}
		ropeWorld, ropes := spread(n, 4, func() *scene.MeshRope { return scene.NewMeshRope(tex, bend(0)) })
		planeWorld, planes := spread(n, 4, func() *scene.MeshPlane { return scene.NewMeshPlane(tex, points, 2) })
		for name, c := range map[string]struct {
			world  *scene.Container
			deform func(frame int)
		}{
			"ropes": {ropeWorld, func(frame int) {
				for _, rope := range ropes {
					rope.SetPoints(bend(frame))
				}
			}},
			"meshes": {planeWorld, func(frame int) {
				for _, plane := range planes {
					copy(plane.Geometry().EditPositions(0, 2*points), bend(frame))
				}
			}},
		} {
			g := start(t, c.world)
			vertices := 2 * points * n
			within(t, name, g.steady(c.deform), cost{Nodes: 2*n + sweep, Groups: 1, Bytes: 9 * vertices, Draws: 1, Quads: vertices / 2})
			g.noAllocs(c.deform)
		}
	}
}

func TestARedrawnChartCostsNothingOfItsNeighbours(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		world, _ := spread(n, 2, sprites(solid(t, 8)))
		chart := scene.NewGraphics()
		world.AddChildAt(chart, n/2)
		draw := func(frame int) {
			chart.Clear().MoveTo(0, 50)
			for i := range 200 {
				chart.LineTo(float32(i), 50+20*float32(math.Sin(float64(frame%2+i)/9)))
			}
			chart.StrokeRGB(0xffffff, 1, 2)
		}
		g := start(t, world)
		c := g.steady(draw)
		g.noAllocs(draw)
		c.Quads -= n
		return c
	})
}

// Work that is shared out must not change what is drawn.
func TestWorkersDeformAndSortAsOneDoes(t *testing.T) {
	draw := func(workers int) *warren.Renderer {
		return rt.GL.Open(t, warren.Options{Width: side, Height: side, Workers: workers})
	}
	frames := walkCycle(t)
	build := func() (*scene.Container, func(frame int)) {
		made := 0
		world, planes := spread(2000, 5, func() *scene.MeshPlane {
			made++
			return scene.NewMeshPlane(frames[made%len(frames)], 4, 4)
		})
		return world, func(frame int) {
			for i, plane := range planes {
				plane.Geometry().EditPositions(0, 16)[i%16][0] += wobble(i)
				plane.SetZIndex(float32((i + frame) * 7919 % 101))
			}
		}
	}
	one, four := draw(1), draw(4)
	worldOfOne, editOne := build()
	worldOfFour, editFour := build()
	for frame := range 5 {
		editOne(frame)
		editFour(frame)
		rt.Same(t, rt.Frame(t, four, worldOfFour), rt.Frame(t, one, worldOfOne))
	}
}
