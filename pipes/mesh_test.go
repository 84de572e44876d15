package pipes_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func checkTopologies(t *testing.T, r *warren.Renderer) {
	// The ends of lines lie off the screen, as drivers differ about their last pixels.
	lines := []mgl32.Vec2{{-9, 10.5}, {99, 10.5}, {99, 20.5}, {-9, 20.5}}
	for _, c := range []struct {
		data scene.MeshData
		lit  func(x, y int) bool
	}{
		{scene.MeshData{Positions: []mgl32.Vec2{{0, 0}, {20.25, 0}, {0, 20.25}}}, func(x, y int) bool { return x+y < 20 }},
		{scene.MeshData{Positions: []mgl32.Vec2{{0, 0}, {0, 5}, {9, 0}, {9, 5}, {30, 0}, {30, 5}}, Topology: scene.TriangleStrip}, func(x, y int) bool { return x < 30 && y < 5 }},
		{scene.MeshData{Positions: lines, Indices: []uint32{3, 2}, Topology: scene.LineList}, func(_, y int) bool { return y == 20 }},
		{scene.MeshData{Positions: lines, Topology: scene.LineStrip}, func(_, y int) bool { return y == 10 || y == 20 }},
		{scene.MeshData{Positions: []mgl32.Vec2{{3.5, 6.5}, {8.5, 16.5}}, Topology: scene.PointList}, func(x, y int) bool { return y == 2*x && (x == 3 || x == 8) }},
	} {
		g, err := scene.NewMeshGeometry(c.data)
		rendertest.Must(t, err)
		for _, mode := range []scene.BatchMode{scene.BatchAlways, scene.BatchNever} {
			m := scene.NewMesh(nil, g)
			m.SetBatchMode(mode)
			m.SetTintRGB(0x40c080)
			expectScreen(t, r, m, image.Rect(0, 0, 64, 64), func(x, y int) color.RGBA {
				if c.lit(x, y) {
					return rendertest.RGB(0x40c080)
				}
				return rendertest.RGB(0)
			})
		}
	}
}

// Two meshes share a geometry. The one that is patched must look like the one that is packed whole.
func checkMeshEdits(t *testing.T, r *warren.Renderer) {
	for _, c := range newCards(t, texture.Linear) {
		whole := scene.NewMeshPlane(c.Texture, 17, 17)
		g := whole.Geometry()
		patched := scene.NewMesh(c.Texture, g)
		patched.SetBatchMode(scene.BatchNever)
		left, right := scene.NewContainer(whole), scene.NewContainer(patched)
		whole.SetScale(8, 8)
		patched.SetScale(8, 8)
		before := rendertest.Frame(t, r, right)
		for i, edit := range []func(){
			func() { g.EditPositions(144, 145)[0] = mgl32.Vec2{4.25, 3.25} },
			func() { clear(g.EditUVs(120, 200)) },
			func() { g.EditPositions(288, 289)[0][0] = float32(math.NaN()) },
			func() { g.EditPositions(288, 289)[0][0] = 7 },
			func() {
				rendertest.Must(t, g.Set(scene.MeshData{Positions: g.Positions(), UVs: g.UVs(), Indices: g.List()[:600]}))
			},
			func() {
				rendertest.Must(t, g.Set(scene.MeshData{Positions: g.Positions(), UVs: g.UVs(), Topology: scene.LineStrip}))
			},
			func() { g.EditPositions(110, 111)[0] = mgl32.Vec2{1, 7} },
			func() {
				rendertest.Must(t, g.Set(scene.MeshData{Positions: []mgl32.Vec2{{0, 0}, {6, 0}, {0, 7}}, UVs: []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}}}))
			},
		} {
			edit()
			got := rendertest.Frame(t, r, right)
			rendertest.Same(t, got, rendertest.Frame(t, r, left))
			if rendertest.Off(got, before, 2) == 0 {
				t.Errorf("edit %d did not show", i)
			}
			before = got
		}
	}
}

// stretchedLoads make a node and the way in which it changes each frame.
var stretchedLoads = map[string]func([]*texture.Texture) (scene.Node, func(tick float32)){
	"animated": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		s := scene.NewAnimatedSprite(frames, time.Second)
		s.Play()
		return s, func(float32) {}
	},
	"nine-slice": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		s := scene.NewNineSliceSprite(frames[0])
		return s, func(tick float32) { s.SetSize(30+tick, 30) }
	},
	"tiling": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		s := scene.NewTilingSprite(frames[1])
		return s, func(tick float32) { s.SetTilePosition(tick, 0) }
	},
	"plane": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		p := scene.NewMeshPlane(frames[0], 4, 4)
		return p, func(tick float32) { p.Geometry().EditPositions(5, 6)[0][1] = tick }
	},
	"rope": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		r := scene.NewMeshRope(frames[0], []mgl32.Vec2{{0, 0}, {9, 3}, {20, 0}, {30, 5}})
		return r, func(tick float32) { r.Points()[1][1] = tick; r.SetPoints(r.Points()) }
	},
	"perspective": func(frames []*texture.Texture) (scene.Node, func(float32)) {
		p := scene.NewPerspectiveMesh(frames[0], 4, 4)
		return p, func(tick float32) { p.SetCorners([4]mgl32.Vec2{{tick, 0}, {30, 0}, {30, 30}, {0, 30}}) }
	},
}

// stretchedLoad adds n changing nodes to a stage, and returns a function that plays a frame.
func stretchedLoad(t testing.TB, r *warren.Renderer, stage *scene.Container, name string, n int) func() {
	cards, tick := newCards(t, texture.Linear), 0
	frames, changes := []*texture.Texture{cards[0].Texture, cards[1].Texture, cards[2].Texture}, make([]func(float32), n)
	for i := range changes {
		var node scene.Node
		node, changes[i] = stretchedLoads[name](frames)
		stage.AddChildAt(node, stage.ChildCount()/2)
	}
	return func() {
		tick++
		scene.Advance(stage, 1)
		for _, change := range changes {
			change(float32(tick % 8))
		}
		rendertest.Must(t, r.Render(stage))
	}
}

func TestAChangingMeshOrPanelLeavesItsNeighboursAlone(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	stage := scene.NewContainer()
	for range 100_000 {
		stage.AddChild(scene.NewSprite(texture.White()))
	}
	for name := range stretchedLoads {
		frame := stretchedLoad(t, r, stage, name, 1)
		for range 5 {
			frame()
		}
		// The GPU steps animations, so only those send nothing.
		if s := r.Stats(); s.DrawCalls != 1 || (s.RecordBytes == 0) != (name == "animated") || s.RecordBytes > 2048 || s.IndexBytes > 0 {
			t.Errorf("%s: %d draws, %d bytes of records and %d of indices", name, s.DrawCalls, s.RecordBytes, s.IndexBytes)
		}
	}
}

func TestChangingMeshesAndPanelsAllocateNothing(t *testing.T) {
	for name := range stretchedLoads {
		t.Run(name, func(t *testing.T) {
			r, _ := rendertest.Record(t, warren.Options{})
			rendertest.NoAllocs(t, stretchedLoad(t, r, scene.NewContainer(), name, 200))
		})
	}
}

func TestALargeMeshSendsOnlyWhatChanges(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{})
	plane := scene.NewMeshPlane(nil, 300, 300)
	g, stage := plane.Geometry(), scene.NewContainer(scene.NewSprite(texture.White()), plane, scene.NewSprite(texture.White()))
	expect := func(what string, draws, least, most int) {
		t.Helper()
		if s := rendertest.Render(t, r, stage); s.DrawCalls != draws || s.RecordBytes+s.IndexBytes < least || s.RecordBytes+s.IndexBytes > most {
			t.Errorf("%s: %d draws, %d bytes of records and %d of indices", what, s.DrawCalls, s.RecordBytes, s.IndexBytes)
		}
	}
	expect("at first", 3, 90_000*32, math.MaxInt)
	plane.SetPosition(3, 4)
	plane.SetTintRGB(0xff0000)
	expect("moved", 3, 0, 0)
	g.EditPositions(50_000, 50_001)[0][0] = 2
	expect("one vertex edited", 3, 32, 2048)
	positions := slices.Clone(g.Positions())
	positions[7][0], positions[89_999][1] = 5, 5
	rendertest.Must(t, g.Set(scene.MeshData{Positions: positions, UVs: slices.Clone(g.UVs()), Indices: g.List()}))
	expect("all set, two different", 3, 64, 4096)
	rendertest.NoAllocs(t, func() {
		g.EditPositions(0, 1000)[999][0]++
		rendertest.Render(t, r, stage)
	})
	plane.SetBatchMode(scene.BatchAlways)
	expect("batched", 1, 90_000*32, math.MaxInt)
}

func BenchmarkMeshesAndPanels(b *testing.B) {
	for _, name := range []string{"animated", "nine-slice", "tiling", "plane", "rope", "perspective"} {
		for _, n := range []int{100, 20_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				r, _ := rendertest.Record(b, warren.Options{})
				frame := stretchedLoad(b, r, scene.NewContainer(), name, n)
				for frame(); b.Loop(); {
					frame()
				}
			})
		}
	}
}

func BenchmarkLargeMesh(b *testing.B) {
	for _, c := range []struct{ side, edited int }{{50, 1}, {50, 2500}, {1000, 1}, {1000, 1_000_000}} {
		b.Run(fmt.Sprint(c.edited, " of ", c.side*c.side), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			plane := scene.NewMeshPlane(nil, c.side, c.side)
			stage := scene.NewContainer(plane)
			for rendertest.Render(b, r, stage); b.Loop(); rendertest.Render(b, r, stage) {
				plane.Geometry().EditPositions(0, c.edited)[0][0]++
			}
		})
	}
}
