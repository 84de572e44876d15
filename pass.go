package warren

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

// Image names a picture that passes hand to one another within a frame. It is the size of the
// screen. Any name but Screen is temporary: it starts transparent, and takes memory only from the
// first pass that writes it to the last that reads it.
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
}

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
	if i := slices.IndexFunc(u.images, func(image userImage) bool { return image.name == name }); i >= 0 {
		return &u.images[i]
	}
	return nil
}

func (r *Renderer) runPasses() error {
	u, desc := &r.passes, framegraph.Desc{Size: r.screen.Size}
	u.graph.Pool, u.context.renderer = &r.stages.GPU.Pool, r
	u.graph.Reset()
	u.images = append(u.images[:0], userImage{Screen, u.graph.Import(r.screen.Label, r.screen.Texture, desc), true})
	u.setups = slices.Grow(u.setups[:0], len(u.list))[:len(u.list)]
	for i, p := range u.list {
		setup := &u.setups[i]
		if *setup = (PassSetup{pass: p, reads: setup.reads[:0]}); p.Setup != nil {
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
	if u.image(c.setup.writes).drawn = true; c.target.Clear && err == nil {
		err = c.Draw(new(scene.Container), nil)
	}
	if err != nil {
		return fmt.Errorf("pass %q: %w", c.setup.pass.Name, err)
	}
	return nil
}

func (c *PassContext) targetOf(name Image) passes.Target {
	u, target := &c.renderer.passes, c.renderer.screen
	image := u.image(name)
	if target.Clear = !image.drawn; name != Screen {
		target.Label, target.Texture = string(name), u.graph.Texture(image.resource)
		target.Color, target.Opaque, target.Antialias = [4]float32{}, false, false
	}
	return target
}

// Draw draws a tree over what the image holds. With options, it does as RenderTo.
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
