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
// screen, and then what is above. With a smooth camera the stage is cut into several pictures, each moved by
// its own remainder, and they have a margin for that to bring into view.
type pixelArt struct {
	PixelStage
	renderer *Renderer
	enlarger *shaders.Shader
	lift     visibility.Lift
	slicer   execute.Slicer
	descents graph.Descents

	picture  execute.SmallPicture // the stage, or its first slice
	enlarged []execute.Enlarged
}

// smoothMargin is the pixels around the stage, which no remainder exceeds.
const smoothMargin = 1

// smoothing is what a smooth camera does to one frame.
type smoothing struct {
	camera   *graph.Node // nil if none is in view
	slide    execute.Slide
	viewport image.Rectangle // on the stage
	widening image.Point     // of that into the margin, on each side
	reach    float32         // a pixel of widening and one to spare, in the camera's own units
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
	if err := p.picture.Ready(r.stages.Executor, "the stage", area, r.screen.Opaque); err != nil {
		return err
	}
	p.picture.Target.Color = r.screen.Color
	smooth := p.measureSmoothing()
	p.lift.Start(nodeOf(p.Camera), smooth.camera, r.above(root))
	r.stages.Detour(&p.lift)
	defer r.stages.Detour(nil)
	defer p.lift.Finish()

	err := p.drawStage(&smooth)
	r.device.Submit(0, false)
	batches := r.stages.Executor.Tally.Batches
	if len(r.passes.list) > 0 {
		err = cmp.Or(err, r.runPasses(p.picture.Target))
	}
	if p.slicer.BadMargin || r.stages.Executor.Tally.Batches > batches { // a pass too may draw to fit the stage
		smooth.widening = image.Point{} // its edge is repeated instead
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
	inStage := graph.Plain(graph.Identity).Enter(stage)
	inside, shown := p.descents.Shown(inStage, stage, camera)
	p.descents.Forget()
	toStage := inside.Matrix.Affine()
	viewport := wholePixels(toStage.ApplyRect(p.Smooth.Viewport()), 1).Intersect(image.Rectangle{Max: p.Size})
	if !shown || !toStage.Finite() || viewport.Empty() {
		return smoothing{}
	}
	world := inside.ThroughCamera(camera)
	view := p.picture.Target.ViewOf(&inStage.Matrix).Through(camera, &inside.Matrix, &world.Matrix)
	x, y := view.Shift(1)
	s := smoothing{
		camera: camera, slide: execute.Slide{Moves: true, By: [2]float64{-x, -y}},
		viewport: viewport, reach: 2 * smoothMargin / toStage.Stretch(),
	}
	// An expanded stage's last pixel is partly outside the window, and a camera may leave it out.
	to := p.placement()
	whole := image.Pt(int(float64(to.Area.Dx())/to.Scale+0.01), int(float64(to.Area.Dy())/to.Scale+0.01))
	if viewport.Min.X == 0 && viewport.Max.X >= min(p.Size.X, whole.X) {
		s.widening.X, s.viewport.Max.X = smoothMargin, p.Size.X
	}
	if viewport.Min.Y == 0 && viewport.Max.Y >= min(p.Size.Y, whole.Y) {
		s.widening.Y, s.viewport.Max.Y = smoothMargin, p.Size.Y
	}
	return s
}

func (p *pixelArt) drawStage(smooth *smoothing) error {
	r, stage := p.renderer, p.Camera.World()
	if smooth.camera == nil {
		return r.draw(stage, p.picture.Target, nil)
	}
	// A viewport that grows alike on both sides leaves the view where it is.
	viewport := p.Smooth.Viewport()
	x, y := smooth.reach*float32(smooth.widening.X), smooth.reach*float32(smooth.widening.Y)
	p.Smooth.SetViewport(geom.R(viewport.X-x, viewport.Y-y, viewport.W+2*x, viewport.H+2*y))
	defer p.Smooth.SetViewport(viewport)

	scope := execute.Scope{Camera: smooth.camera, World: smooth.slide, Stage: image.Rectangle{Max: p.Size}, Whole: len(r.passes.list) > 0}
	p.slicer.Start(r.stages.Executor, scope, p.enlarger)
	defer p.slicer.Finish(r.stages.Executor)
	return r.draw(stage, p.picture.Target, nil)
}

// placement returns where the stage goes on the screen.
func (p *pixelArt) placement() passes.Enlargement {
	screen, scope := &p.renderer.screen, &p.renderer.passes.scope
	area := wholePixels(scope.Viewport, screen.Resolution)
	if area.Empty() {
		area = image.Rectangle{Max: screen.Size}
	}
	scale := float64(cmp.Or(scope.Zoom, 1)) * float64(screen.Resolution)
	if math.Abs(scale-math.Round(scale)) < 1e-5*scale { // the factors are float32
		scale = math.Round(scale)
	}
	return passes.Enlargement{Area: area, Origin: [2]float64{float64(area.Min.X), float64(area.Min.Y)}, Scale: scale, Mode: blend.None}
}

// enlarge draws the small pictures onto the screen.
func (p *pixelArt) enlarge(smooth *smoothing) error {
	stage := image.Rectangle{Max: p.Size}
	still := execute.Enlarged{From: &p.picture.Target, Pixels: stage, To: p.placement()}
	p.enlarged = p.enlarged[:0]
	if smooth.camera == nil || smooth.viewport != stage && p.slicer.Slices[0].Slide.Moves {
		p.enlarged = append(p.enlarged, still)
	}
	for i := 0; smooth.camera != nil && i < len(p.slicer.Slices); i++ {
		slice, next := &p.slicer.Slices[i], still
		if i > 0 {
			next.From, next.To.Mode = &slice.Target, blend.Normal
		}
		if slice.Slide.Moves {
			smooth.move(&next, slice.Slide.By)
		}
		p.enlarged = append(p.enlarged, next)
	}
	return p.renderer.stages.Executor.Enlarge(&p.renderer.screen, p.enlarger, p.enlarged)
}

// move confines a picture of the stage to the camera's viewport, and slides it there.
func (s *smoothing) move(e *execute.Enlarged, by [2]float64) {
	v := s.viewport
	if v != e.Pixels {
		onStage := geom.R(float32(v.Min.X), float32(v.Min.Y), float32(v.Dx()), float32(v.Dy()))
		e.To.Area = wholePixels(onStage, float32(e.To.Scale)).Add(e.To.Area.Min).Intersect(e.To.Area)
	}
	e.Pixels = image.Rectangle{Min: v.Min.Sub(s.widening), Max: v.Max.Add(s.widening)}
	// By whole pixels of the screen, so that the pattern of mixed ones moves with the picture and does not crawl.
	e.To.Origin[0] += math.Round(by[0] * e.To.Scale)
	e.To.Origin[1] += math.Round(by[1] * e.To.Scale)
}
