package cost

import (
	"image/color"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/text"
)

// thing is a node, and a change to what it shows.
type thing struct {
	scene.Node
	edit func(frame int)
}

func firstChildTurns(c *scene.Container) thing {
	return thing{c, func(frame int) { c.ChildAt(0).Base().SetRotation(wobble(frame)) }}
}

func labelStyle(t *testing.T) text.Style {
	font, err := text.ParseFont(goregular.TTF)
	rt.Must(t, err)
	return text.Style{Font: font, FontSize: 12, Fill: color.White}
}

// kinds returns a maker for every kind of content.
func kinds(t *testing.T) map[string]func() thing {
	tex, huge, style, blur := solid(t, 8), solid(t, 600), labelStyle(t), filters.NewBlur(2)
	with := func(parts int, set func(*scene.Container)) func() thing {
		return func() thing {
			c := unit(tex, parts)
			set(c)
			return firstChildTurns(c)
		}
	}
	return map[string]func() thing{
		"huge sprites": func() thing {
			s := scene.NewSprite(huge)
			return thing{s, func(frame int) { s.SetTintRGB(uint32(frame)) }}
		},
		"large meshes": func() thing {
			m := scene.NewMeshPlane(tex, 16, 16)
			return thing{m, func(frame int) { m.Geometry().EditPositions(0, 1)[0][0] = wobble(frame) }}
		},
		"ropes": func() thing {
			points := []mgl32.Vec2{{0, 0}, {10, 0}, {20, 0}}
			rope := scene.NewMeshRope(tex, points)
			return thing{rope, func(frame int) {
				points[1][1] = wobble(frame)
				rope.SetPoints(points)
			}}
		},
		"graphics": func() thing {
			g := scene.NewGraphics().Circle(8, 8, 8).FillRGB(0xffffff, 1)
			return thing{g, func(frame int) { g.Clear().Circle(8, 8, 8+wobble(frame)).FillRGB(0xffffff, 1) }}
		},
		"particle containers": func() thing {
			c := scene.NewParticleContainer()
			for range 40 {
				c.AddParticle(scene.NewParticle(tex, 0, 0))
			}
			c.SetDynamic(0)
			return thing{c, func(frame int) { c.SetParticle(0, scene.NewParticle(tex, wobble(frame), 0)) }}
		},
		"tile layers": func() thing {
			l := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{Texture: tex})
			l.SetCell(0, 0, 1)
			return thing{l, func(frame int) { l.SetCell(1, 0, scene.Cell(frame%2)) }}
		},
		"panels": func() thing {
			p := scene.NewNineSliceSprite(tex)
			return thing{p, func(frame int) { p.SetWidth(20 + wobble(frame)) }}
		},
		"labels": func() thing {
			label := text.NewText("10", style)
			return thing{label, func(frame int) { label.SetText(strconv.Itoa(frame % 2)) }}
		},
		"small containers":  with(4, func(*scene.Container) {}),
		"large containers":  with(34, func(*scene.Container) {}),
		"groups":            with(4, func(c *scene.Container) { c.SetRenderGroup(true) }),
		"filtered nodes":    with(2, func(c *scene.Container) { c.SetFilters(blur) }),
		"cached containers": with(4, func(c *scene.Container) { c.CacheAsTexture(0) }),
		"filtered groups": with(2, func(c *scene.Container) {
			c.SetRenderGroup(true)
			c.SetFilters(blur)
		}),
		"shape masks": with(2, func(c *scene.Container) {
			mask := scene.NewGraphics().Circle(4, 4, 4).FillRGB(0xffffff, 1)
			c.AddChild(mask)
			c.SetMask(mask)
		}),
		"sprite masks": with(2, func(c *scene.Container) { c.SetMask(c.ChildAt(1)) }),
	}
}

// One thing is seen. The others are out of view, or on the screen but outside a mask.
func TestWhatCannotBeSeenCostsOnlyItsSetters(t *testing.T) {
	const edited = 100
	for kind, makeThing := range kinds(t) {
		for _, place := range []string{"out of view", "outside a mask"} {
			t.Run(kind+" "+place, func(t *testing.T) {
				var alone cost
				for _, n := range []int{1, few / 2, many / 2} {
					g, things := oneSeenAmong(t, n, makeThing, place == "outside a mask")
					if n == 1 {
						alone = g.steady(still)
						alone.Nodes += 8
						continue
					}
					within(t, "a still frame", g.steady(still), alone)
					g.noAllocs(still)
					limit := alone
					limit.Nodes += 8 * edited
					within(t, "moving some", g.steady(func(frame int) {
						for _, far := range things[n-edited:] {
							far.Base().SetX(far.Base().X() + wobble(frame))
						}
					}), limit)
					within(t, "editing some", g.steady(func(frame int) {
						for _, far := range things[n-edited:] {
							far.edit(frame)
						}
					}), limit)
				}
			})
		}
	}
}

func oneSeenAmong(t *testing.T, n int, makeThing func() thing, mask bool) (*game, []thing) {
	var things []thing
	world, _ := spread(n, 1000, func() scene.Node {
		things = append(things, makeThing())
		return things[len(things)-1].Node
	})
	if !mask {
		return start(t, watch(world)), things
	}
	for _, other := range things[1:] {
		other.Base().SetPosition(150+other.Base().X()/1000, 150+other.Base().Y()/1000)
	}
	return start(t, masked(world, scene.NewGraphics().Rect(0, 0, 40, 40))), things
}

func TestTheFirstFrameCallsNoPipeForWhatIsFarAway(t *testing.T) {
	all := kinds(t)
	for _, kind := range []string{"large meshes", "ropes", "graphics", "particle containers", "tile layers", "panels", "labels", "groups", "cached containers"} {
		t.Run(kind, func(t *testing.T) {
			first := func(n int) cost {
				world, _ := spread(n, 1000, func() scene.Node { return all[kind]().Node })
				r, _ := rt.Record(t, warren.Options{Width: side, Height: side})
				c := (&game{t: t, renderer: r, root: watch(world)}).frame(still)
				c.Nodes = 0 // each is measured once
				return c
			}
			within(t, "among many", first(few), first(few/10))
		})
	}
}

func TestTenThousandStillGroupsCostNothingToPanOver(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		tex := solid(t, 8)
		world, _ := spread(n, 100, func() *scene.Container {
			c := unit(tex, 4)
			c.SetRenderGroup(true)
			return c
		})
		camera := watch(world)
		return start(t, camera).worst(100, func(int) { camera.Pan(10, 10) })
	})
}

// A filter's fields change with no word to the nodes that have it.
func TestAFilterReachesTheViewFromANodeThatWasCulled(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		for name, wrap := range map[string]func(*scene.Container, shaders.Filter) (times float32){
			"a container": func(*scene.Container, shaders.Filter) float32 { return 1 },
			"a group":     func(c *scene.Container, _ shaders.Filter) float32 { c.SetRenderGroup(true); return 1 },
			"two filters": func(c *scene.Container, f shaders.Filter) float32 { c.SetFilters(f); return 2 },
			"two filters in two groups": func(c *scene.Container, f shaders.Filter) float32 {
				c.SetRenderGroup(true)
				c.SetFilters(f)
				return 2
			},
		} {
			t.Run(name, func(t *testing.T) {
				shadow := filters.NewDropShadow(0, 0)
				shadow.Color, shadow.Blur = green, 0
				s := scene.NewSprite(solid(t, 16))
				s.SetFilters(shadow)
				far := at(scene.NewContainer(s), -200, 20)
				r, stage := b.Open(t, warren.Options{}), scene.NewContainer(far)
				rt.Render(t, r, stage)
				times := wrap(far, shadow)
				for range settling {
					rt.Render(t, r, stage)
				}
				rt.Pixel(t, rt.Frame(t, r, stage), 28, 28, black)
				shadow.Offset = mgl32.Vec2{220 / times, 0}
				rt.Pixel(t, rt.Frame(t, r, stage), 28, 28, green)
			})
		}
	})
}

func TestAFilterAreaReachesTheViewFromANodeThatWasCulled(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		flood := filters.NewColorMatrix()
		flood.Matrix = [20]float32{4: 1, 19: 1}
		far := at(scene.NewSprite(solid(t, 16)), -500, 0)
		far.SetFilters(flood)
		r, stage := b.Open(t, warren.Options{}), scene.NewContainer(far)
		rt.Pixel(t, rt.Frame(t, r, stage), 8, 8, black)
		far.SetFilterArea(geom.R(0, 0, 520, 16))
		rt.Pixel(t, rt.Frame(t, r, stage), 8, 8, red)
	})
}

func TestAStagesLayerDrawsTheMembersThatComeIntoView(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		tex, tags := solid(t, 8), scene.NewRenderLayer()
		world, units := spread(5*n, 100, func() *scene.Container { return unit(tex, 2) })
		for _, u := range units {
			tags.Attach(u.ChildAt(1))
		}
		camera := watch(world)
		g := start(t, scene.NewContainer(camera, tags))
		c := g.worst(100, func(int) { camera.Pan(10, 10) })
		if last := g.frame(still); last.Quads < 2*9 || last.Quads%2 != 0 {
			t.Errorf("nine units of two sprites are in view, and %d quads are drawn", last.Quads)
		}
		return c
	})
}
