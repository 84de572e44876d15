package warren

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

// Image names a picture that passes hand to one another within a frame. It is the size of the
// screen, of the PassScope's viewport, or of the PixelStage. Any name but Screen is temporary: it starts
// transparent, and takes memory only from the first pass that writes it to the last that reads it.
type Image string

// Screen is the image that is shown. When the user's passes start, it holds the scene.
const Screen Image = ""

// Pass is a step of the user's own, such as lighting or post-processing, that runs after the scene
// is drawn. A pass whose image reaches the screen through no later pass is not run.
type Pass struct {
	Name string
	// Setup declares, in each frame, what the pass reads and writes. Nil means that it only writes
	// the screen.
	Setup func(*PassSetup)
	// Execute draws. It must not draw or read through the renderer.
	Execute func(*PassContext) error
}

// PassSetup takes a pass's declarations.
type PassSetup struct {
	pass   *Pass
	reads  []Image
	writes Image
}

// Read declares an image that the pass reads. An earlier pass must write it.
func (s *PassSetup) Read(image Image) { s.reads = append(s.reads, image) }

// Write chooses the one image that the pass draws into, in place of the screen.
func (s *PassSetup) Write(image Image) { s.writes = image }

// PassContext draws into a pass's image. It is valid only during Execute.
type PassContext struct {
	renderer *Renderer
	setup    *PassSetup
	target   passes.Target
}

// userPasses is a frame graph above the encoder's own: each of its draws is a small frame.
type userPasses struct {
	list    []*Pass
	setups  []PassSetup
	graph   framegraph.Graph
	images  []userImage
	context PassContext
	scope   PassScope
	screen  passes.Target // what the image Screen is in this frame; the others are like it
}

// PassScope fits passes to a stage that is scaled into the screen. app.Run sets it. The zero value
// gives them the whole screen, and the whole scene.
type PassScope struct {
	Viewport geom.Rect // the logical pixels of the screen that images cover
	Zoom     float32   // how many of those make a unit of what a pass draws; 0 means 1
	// Above is a child of the root, with nothing drawn after it, that passes leave alone: it is drawn over
	// their result. It becomes a render group.
	Above scene.Node
}

// SetPassScope changes what the passes apply to, from the next frame on.
func (r *Renderer) SetPassScope(scope PassScope) { r.passes.scope = scope }

type userImage struct {
	name     Image
	resource framegraph.Resource
	drawn    bool
}

// AddPass appends a pass to every frame from the next on.
func (r *Renderer) AddPass(p *Pass) {
	mustHave(p, "pass")
	if p.Execute == nil {
		panic(fmt.Sprintf("warren: pass %q has no Execute", p.Name))
	}
	r.passes.list = append(r.passes.list, p)
}

// RemovePass undoes AddPass, from the next frame on. A pass may remove itself.
func (r *Renderer) RemovePass(p *Pass) {
	r.passes.list = slices.DeleteFunc(slices.Clone(r.passes.list), func(other *Pass) bool { return other == p })
}

// WriteFrameGraph writes the passes of the last drawing in Graphviz's DOT language, followed by a
// graph of the user's passes if there are any.
func (r *Renderer) WriteFrameGraph(w io.Writer) error {
	if err := r.stages.Encoder.WriteGraph(w); err != nil || len(r.passes.list) == 0 {
		return err
	}
	return r.passes.graph.WriteGraphviz(w)
}

func (u *userPasses) image(name Image) *userImage {
	i := slices.IndexFunc(u.images, func(image userImage) bool { return image.name == name })
	if i >= 0 {
		return &u.images[i]
	}
	return nil
}

// drawWithPasses draws a root to the screen, then the passes, then what is above them.
func (r *Renderer) drawWithPasses(root scene.Node) error {
	if len(r.passes.list) == 0 {
		return r.draw(root, r.screen, nil)
	}
	above := r.above(root)
	err := r.drawPart(root, above, false)
	r.device.Submit(0, false)
	err = cmp.Or(err, r.runPasses(r.passes.scope.confine(r.screen)))
	if above != nil && !above.Destroyed() && !root.Base().Destroyed() {
		err = cmp.Or(err, r.drawPart(root, above, true))
	}
	return err
}

// above returns the node to draw after the passes, or nil if there is none or it holds nothing.
func (r *Renderer) above(root scene.Node) *graph.Node {
	above := r.passes.scope.Above
	if above == nil || above.Base().Destroyed() || root.Base().Destroyed() || nodeOf(above).Parent() != nodeOf(root) || blank(nodeOf(above)) {
		return nil
	}
	return nodeOf(above).MakeGroup().Root
}

// blank reports whether a tree has only containers to show.
func blank(n *graph.Node) bool {
	if n.Has(graph.Unseen) {
		return true
	}
	for child := range n.Links().Children.All() {
		if !blank(child) {
			return false
		}
	}
	return n.Pose().Kind == graph.Container
}

// drawPart draws a root without one of its children, or draws only that child over what is there.
func (r *Renderer) drawPart(root scene.Node, child *graph.Node, only bool) error {
	executor, target := r.stages.Executor, r.screen
	executor.Above, executor.OnlyAbove, target.Clear = child, only, !only
	defer func() { executor.Above, executor.OnlyAbove = nil, false }()
	return r.draw(root, target, nil)
}

// confine narrows the screen to the scope.
func (s *PassScope) confine(screen passes.Target) passes.Target {
	v, height := wholePixels(s.Viewport, screen.Resolution), screen.Size.Y
	screen.Part = image.Rect(v.Min.X, height-v.Max.Y, v.Max.X, height-v.Min.Y).Intersect(image.Rectangle{Max: screen.Size})
	if s.Zoom > 0 {
		screen.Resolution *= s.Zoom
	}
	return screen
}

// wholePixels returns the nearest edges between pixels.
func wholePixels(r geom.Rect, resolution float32) image.Rectangle {
	pixel := func(logical float32) int { return int(math.Round(float64(logical * resolution))) }
	return image.Rect(pixel(r.X), pixel(r.Y), pixel(r.Right()), pixel(r.Bottom()))
}

// runPasses runs the passes on a target that holds the scene.
func (r *Renderer) runPasses(screen passes.Target) error {
	u, desc := &r.passes, framegraph.Desc{Size: screen.Size}
	if u.screen.Size != screen.Size {
		r.stages.GPU.Pool.Drop(framegraph.Desc{Size: u.screen.Size})
	}
	u.screen, u.graph.Pool, u.context.renderer = screen, &r.stages.GPU.Pool, r
	u.graph.Reset()
	u.images = append(u.images[:0], userImage{Screen, u.graph.Import(screen.Label, screen.Texture, desc), true})
	u.setups = slices.Grow(u.setups[:0], len(u.list))[:len(u.list)]
	for i, p := range u.list {
		setup := &u.setups[i]
		*setup = PassSetup{pass: p, reads: setup.reads[:0]}
		if p.Setup != nil {
			p.Setup(setup)
		}
		for _, name := range setup.reads {
			if u.image(name) == nil {
				return fmt.Errorf("pass %q reads %q, which no earlier pass writes", p.Name, name)
			}
		}
		if u.image(setup.writes) == nil {
			u.images = append(u.images, userImage{name: setup.writes, resource: u.graph.Create(string(setup.writes), desc)})
		}
		u.graph.AddPass(p.Name, u.image(setup.writes).resource, (*passRunner)(u))
		for _, name := range setup.reads {
			u.graph.Read(i, u.image(name).resource)
		}
	}
	return u.graph.Execute()
}

type passRunner userPasses

func (runner *passRunner) Execute(i int) error {
	u := (*userPasses)(runner)
	c := &u.context
	c.setup = &u.setups[i]
	c.target = c.targetOf(c.setup.writes)
	err := c.setup.pass.Execute(c)
	u.image(c.setup.writes).drawn = true
	if c.target.Clear && err == nil {
		err = c.Draw(new(scene.Container), nil)
	}
	if err != nil {
		return fmt.Errorf("pass %q: %w", c.setup.pass.Name, err)
	}
	return nil
}

func (c *PassContext) targetOf(name Image) passes.Target {
	u := &c.renderer.passes
	target, picture := u.screen, u.image(name)
	target.Clear = !picture.drawn
	if name != Screen {
		target.Label, target.Texture = string(name), u.graph.Texture(picture.resource)
		target.Color, target.Opaque, target.Antialias = [4]float32{}, false, false
	}
	return target
}

// Draw draws a tree over what the image holds, in the coordinates of the stage. With options, it does as RenderTo.
func (c *PassContext) Draw(root scene.Node, options *DrawOptions) error {
	mustHave(root, "node")
	target := c.target
	if options != nil {
		options.clear(&target)
		target.Clear, target.Opaque = target.Clear || c.target.Clear, false
	}
	c.target.Clear = false
	nodeOf(root).RunCallbacks()
	defer c.renderer.device.Submit(0, false)
	return c.renderer.draw(root, target, options)
}

// Shade draws an image through a shader, or as it is if that is nil. A second image becomes the
// shader's first extra texture. Both must have been declared as read; either may be the pass's own
// image, which is then copied first.
func (c *PassContext) Shade(shader *shaders.Shader, mode blend.Mode, images ...Image) error {
	var sources [2]passes.Target
	if len(images) == 0 || len(images) > len(sources) {
		return errors.New("a shader is drawn with one image or two")
	}
	for i, name := range images {
		if !slices.Contains(c.setup.reads, name) {
			return fmt.Errorf("%q was not declared as read", cmp.Or(name, "the screen"))
		}
		sources[i] = c.targetOf(name)
	}
	target := c.target
	c.target.Clear = false
	defer c.renderer.device.Submit(0, false)
	return c.renderer.stages.Executor.Shade(&target, shader, mode, sources[:len(images)])
}
