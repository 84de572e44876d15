package warren

import (
	"cmp"
	"image"
	"math"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/execute"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// PixelStage has Render draw a stage at its own size, run the passes on that, and enlarge the result into
// the PassScope's viewport by its zoom. Of the rest of the root, only PassScope.Above is drawn. app.Run
// sets it for app.PixelArt.
type PixelStage struct {
	// Camera is the child of the root that shows the stage, as its world, in that viewport at that zoom.
	Camera *scene.Camera
	Size   image.Point // of the stage
	// Smooth, if set, is a camera on the stage. It is drawn on whole pixels, and the picture is moved by
	// what is left over as it is enlarged.
	Smooth *scene.Camera
}

// SetPixelStage draws pixel art from the next frame on, or with the zero value stops. It needs
// Options.RoundPixels.
func (r *Renderer) SetPixelStage(stage PixelStage) {
	if stage.Camera == nil {
		r.pixelArt = nil
		return
	}
	if !r.options.RoundPixels {
		panic("warren: a PixelStage needs Options.RoundPixels")
	}
	p, ok := r.pixelArt.(*pixelArt)
	if !ok {
		p = &pixelArt{renderer: r, enlarger: passes.NewEnlarger()}
		r.pixelArt = p
	}
	p.PixelStage = stage
}

// frameDrawer is an interface so that only games which call SetPixelStage link pixelArt.
type frameDrawer interface{ draw(root scene.Node) error }

// pixelArt draws a frame in three steps: the stage and the passes into a small picture, that onto the
// screen, and then what is above. With a smooth camera the picture has a margin, which the camera's
// remainder brings into view, and what follows the camera goes into a second picture, which stays still.
type pixelArt struct {
	PixelStage
	renderer *Renderer
	enlarger *shaders.Shader
	lift     visibility.Lift
	split    execute.Split
	descents graph.Descents

	main, front smallPicture
	pictures    []execute.Enlarged
}

// smoothMargin is the pixels around the stage, which no remainder exceeds.
const smoothMargin = 1

// smoothing is what a smooth camera does to one frame.
type smoothing struct {
	camera    *scene.Camera   // nil if none is in view
	viewport  image.Rectangle // on the stage
	widening  image.Point     // of that, on each side, into the margin
	reach     float32         // that and a pixel to spare, in the camera's own units
	remainder [2]float64      // by which the picture is to move
}

func (p *pixelArt) draw(root scene.Node) error {
	r := p.renderer
	if root.Base().Destroyed() || p.Camera.Destroyed() || p.Camera.World() == nil {
		return r.drawWithPasses(root)
	}
	// The margin stays while the camera is out of view, so that the pictures keep their size.
	area := image.Rectangle{Max: p.Size}
	if p.Smooth != nil {
		area = area.Inset(-smoothMargin)
	}
	if err := p.main.ready(r, "the stage", area); err != nil {
		return err
	}
	p.main.target.Color = r.screen.Color
	smooth := p.measureSmoothing()
	var smoothNode *graph.Node
	if smooth.camera != nil {
		smoothNode = nodeOf(smooth.camera)
	}
	p.lift.Start(nodeOf(p.Camera), smoothNode, r.above(root))
	r.stages.Detour(&p.lift)
	defer r.stages.Detour(nil)
	defer p.lift.Finish()

	err := p.drawStage(&smooth, area)
	r.device.Submit(0, false)
	batches := r.stages.Executor.Tally.Batches
	if len(r.passes.list) > 0 {
		err = cmp.Or(err, r.runPasses(p.main.target))
	}
	if p.split.BadMargin || r.stages.Executor.Tally.Batches > batches {
		smooth.widening = image.Point{} // the stage's own edge is repeated instead
	}
	err = cmp.Or(err, p.enlarge(&smooth))
	above := r.above(root)
	if above == nil {
		return err
	}
	r.device.Submit(0, false)
	return cmp.Or(err, r.drawPart(root, above, true))
}

func (p *pixelArt) measureSmoothing() smoothing {
	if p.Smooth == nil || p.Smooth.Destroyed() || p.Smooth.World() == nil {
		return smoothing{}
	}
	stage, camera := nodeOf(p.Camera.World()), nodeOf(p.Smooth)
	inStage := (*DrawOptions)(nil).inside(stage)
	inside, shown := p.descents.Shown(inStage, stage, camera)
	p.descents.Forget()
	if !shown {
		return smoothing{}
	}
	world := inside.ThroughCamera(camera)
	view := p.main.target.ViewOf(&inStage.Matrix).Through(camera, &inside.Matrix, &world.Matrix)
	x, y := view.Shift(1)
	viewport := inside.Matrix.Affine().ApplyRect(p.Smooth.Viewport())
	s := smoothing{camera: p.Smooth, viewport: wholePixels(viewport, 1).Intersect(image.Rectangle{Max: p.Size}), remainder: [2]float64{-x, -y}}
	// An expanded stage's last pixel is partly outside the window, and a camera may leave it out.
	if s.viewport.Min.X == 0 && s.viewport.Max.X >= p.Size.X-1 {
		s.widening.X, s.viewport.Max.X = smoothMargin, p.Size.X
	}
	if s.viewport.Min.Y == 0 && s.viewport.Max.Y >= p.Size.Y-1 {
		s.widening.Y, s.viewport.Max.Y = smoothMargin, p.Size.Y
	}
	if s.viewport.Empty() {
		return smoothing{}
	}
	s.reach = 2 * smoothMargin / inside.Matrix.Affine().Stretch()
	return s
}

func (p *pixelArt) drawStage(smooth *smoothing, area image.Rectangle) error {
	r, stage := p.renderer, p.Camera.World()
	p.split.Outcome = execute.Outcome{}
	if smooth.camera == nil {
		return r.draw(stage, p.main.target, nil)
	}
	if err := p.front.ready(r, "the stage's front", area); err != nil {
		return err
	}
	// A viewport that grows alike on both sides leaves the view where it is.
	viewport := smooth.camera.Viewport()
	x, y := smooth.reach*float32(smooth.widening.X), smooth.reach*float32(smooth.widening.Y)
	smooth.camera.SetViewport(geom.R(viewport.X-x, viewport.Y-y, viewport.W+2*x, viewport.H+2*y))
	defer smooth.camera.SetViewport(viewport)

	executor := r.stages.Executor
	p.split = execute.Split{Camera: nodeOf(smooth.camera), Stage: image.Rectangle{Max: p.Size}, Front: p.front.target, Enlarger: p.enlarger}
	p.split.Start(executor)
	defer p.split.Finish(executor)
	return r.draw(stage, p.main.target, nil)
}

// enlarge draws the small pictures onto the screen.
func (p *pixelArt) enlarge(smooth *smoothing) error {
	r, stage := p.renderer, image.Rectangle{Max: p.Size}
	scope := &r.passes.scope
	area := wholePixels(scope.Viewport, r.screen.Resolution)
	if area.Empty() {
		area = image.Rectangle{Max: r.screen.Size}
	}
	scale := float64(cmp.Or(scope.Zoom, 1)) * float64(r.screen.Resolution)
	if math.Abs(scale-math.Round(scale)) < 1e-5*scale { // the factors are float32
		scale = math.Round(scale)
	}
	still := passes.Enlargement{Area: area, Origin: [2]float64{float64(area.Min.X), float64(area.Min.Y)}, Scale: scale, Mode: blend.None}

	p.pictures = p.pictures[:0]
	if smooth.viewport != stage {
		p.pictures = append(p.pictures, execute.Enlarged{From: &p.main.target, Pixels: stage, To: still})
	}
	if smooth.camera != nil {
		moved, v := still, smooth.viewport
		// Whole pixels of the screen, so that the pattern of mixed ones moves with the picture and does not crawl.
		moved.Origin[0] += math.Round(smooth.remainder[0] * scale)
		moved.Origin[1] += math.Round(smooth.remainder[1] * scale)
		if v != stage {
			onStage := geom.R(float32(v.Min.X), float32(v.Min.Y), float32(v.Dx()), float32(v.Dy()))
			moved.Area = wholePixels(onStage, float32(scale)).Add(area.Min).Intersect(area)
		}
		drawn := image.Rectangle{Min: v.Min.Sub(smooth.widening), Max: v.Max.Add(smooth.widening)}
		p.pictures = append(p.pictures, execute.Enlarged{From: &p.main.target, Pixels: drawn, To: moved})
	}
	if p.split.FrontUsed {
		still.Mode = blend.Normal
		p.pictures = append(p.pictures, execute.Enlarged{From: &p.front.target, Pixels: stage, To: still})
	}
	return r.stages.Executor.Enlarge(&r.screen, p.enlarger, p.pictures)
}

// smallPicture is a target with the stage's pixels.
type smallPicture struct {
	texture *texture.Texture
	target  passes.Target
}

// ready makes target a transparent picture of an area of the stage.
func (s *smallPicture) ready(r *Renderer, label string, area image.Rectangle) error {
	if s.texture == nil || s.texture.Source().Size() != area.Size() {
		fresh, err := texture.NewTarget(area.Dx(), area.Dy(), &texture.Options{Label: label})
		if err != nil {
			return err
		}
		if s.texture != nil {
			s.texture.Source().Destroy()
		}
		s.texture = fresh
		r.stages.GPU.MarkOwn(fresh.Source())
	}
	memory, err := r.stages.GPU.TargetOf(s.texture.Source())
	// The front counts as opaque too: what adds light then writes no alpha, and adds it to the picture behind.
	s.target = passes.Target{Target: memory, Clear: true, BottomUp: true, Opaque: r.screen.Opaque, Origin: area.Min}
	return err
}
