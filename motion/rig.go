package motion

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// Rig moves a camera: after a node, within bounds, and shaking. It runs on the camera's time, and aims
// it last just before each Render, so that the view is never a frame behind. Its fields can change at
// any time. If the game moves the camera itself, the rig goes on from there.
type Rig struct {
	// Target is the node of the camera's world whose position is kept in view. With nil, or once that is
	// destroyed, the camera comes to rest.
	Target scene.Node
	// Offset is added to the target's position, as to look ahead of it.
	Offset mgl32.Vec2
	// DeadZone is the width and height of a rectangle of the world, in the middle of the view, within
	// which the target moves without the camera.
	DeadZone mgl32.Vec2
	// Lag smooths the motion: the camera trails a steady target by so much time, and makes up 63% of a
	// gap in it. Zero follows rigidly.
	Lag time.Duration
	// Bounds, unless empty, is the part of the world that the view stays in, at any zoom and roll. It is
	// centred if the view is larger. A shake may go past it.
	Bounds geom.Rect
	// PixelArt keeps the view on whole pixels of the viewport, chosen so that the target does not flicker
	// between two, and the world never steps backwards.
	PixelArt bool

	camera *scene.Camera
	stop   [2]func()

	// A frame is always worked out from the one before, so that it can be worked out again.
	before, now [2]axis
	dt          float64
	clock       float64    // seconds, for shakes
	aimed       [2]float64 // the centre that the camera was last given
	snap        bool       // this frame is not smoothed
	started     bool       // time has passed
	shakes      []shake
}

// Follow returns a rig for a camera, which is centred on its target until the first Advance, and
// follows it from then on. The target may be nil.
func Follow(camera *scene.Camera, target scene.Node) *Rig {
	if camera == nil {
		panic("motion: the camera is nil")
	}
	r := &Rig{Target: target, camera: camera, snap: true}
	r.aimed[0], r.aimed[1] = camera.Center()
	for i := range r.before {
		r.before[i] = axis{anchor: r.aimed[i], goal: r.aimed[i], center: r.aimed[i]}
	}
	r.stop = [2]func(){scene.KeepOnAdvance(camera, r.advance), scene.OnRender(camera, r.aim)}
	r.aim()
	return r
}

// Snap centres the camera on its target at once, as after a teleport.
func (r *Rig) Snap() {
	r.snap = true
	r.aim()
}

// Stop leaves the camera to the game, with no shake. The rig is of no more use.
func (r *Rig) Stop() {
	r.shakes = nil
	r.aim()
	for _, off := range r.stop {
		off()
	}
	r.camera = nil
}

func (r *Rig) advance(dt float32) {
	if !(dt >= 0 && dt < 1e6) {
		return
	}
	if !r.started {
		r.aim() // the fields may have been set since Follow
	}
	r.before, r.dt, r.snap = r.now, float64(dt), false
	r.clock += r.dt
	r.started = true
	r.aim()
}

// aim works out the present frame, and moves the camera.
func (r *Rig) aim() {
	if r.camera == nil || r.camera.Destroyed() {
		return
	}
	r.acceptMove()
	target, following := r.target()
	low, high := r.limits()
	shaken := r.shaken()
	view, zoom := r.camera.Viewport(), r.camera.Zoom()
	for i, side := range [2]float32{view.W, view.H} {
		m := move{
			dt: r.dt, target: target[i] + float64(r.Offset[i]), following: following, snap: r.snap,
			slack: max(float64(r.DeadZone[i])/2, 0), lag: r.Lag.Seconds(), low: low[i], high: high[i],
		}
		a := r.before[i].next(m)
		r.aimed[i] = a.center + shaken[i]/zoom
		if r.PixelArt {
			half := float64(side) / 2
			a.choosePixel(r.before[i], m, target[i], zoom, half)
			r.aimed[i] = (a.edge + math.Round(shaken[i]) + half) / zoom
		}
		r.now[i] = a
	}
	if (r.aimed[0]+r.aimed[1])*0 != 0 { // the zoom is 0
		r.aimed = [2]float64{r.now[0].center, r.now[1].center}
	}
	r.camera.LookAt(r.aimed[0], r.aimed[1])
}

// acceptMove carries on from where the game has put the camera, if it has.
func (r *Rig) acceptMove() {
	x, y := r.camera.Center()
	for i, at := range [2]float64{x, y} {
		moved := at - r.aimed[i]
		if moved != 0 && moved*0 == 0 {
			a := &r.before[i]
			a.center += moved
			a.anchor, a.goal, a.onPixel = a.center, a.center, false
		}
	}
}

// target returns where the target is in the space that the camera looks at.
func (r *Rig) target() (at [2]float64, ok bool) {
	world := r.camera.World()
	if r.Target == nil || r.Target.Destroyed() || world == nil {
		return at, false
	}
	n := r.Target.Base()
	p := n.Position()
	for n != world.Base() && n.Parent() != nil {
		n = n.Parent()
		p = n.Transform().Apply(p)
	}
	// A target that has been taken out of the world is nowhere.
	return [2]float64{float64(p[0]), float64(p[1])}, n == world.Base() && (p[0]+p[1])*0 == 0
}

// limits returns the least and the greatest centre that keep the view within the bounds.
func (r *Rig) limits() (low, high [2]float64) {
	if r.Bounds.Empty() {
		return [2]float64{math.Inf(-1), math.Inf(-1)}, [2]float64{math.Inf(1), math.Inf(1)}
	}
	view, b := r.camera.Viewport(), r.Bounds
	sin, cos := math.Sincos(r.camera.Roll())
	sin, cos = math.Abs(sin), math.Abs(cos)
	w, h := float64(view.W), float64(view.H)
	shown := [2]float64{w*cos + h*sin, w*sin + h*cos}
	start, size := [2]float64{float64(b.X), float64(b.Y)}, [2]float64{float64(b.W), float64(b.H)}
	for i := range shown {
		half := min(shown[i]/math.Abs(r.camera.Zoom()), size[i]) / 2
		low[i], high[i] = start[i]+half, start[i]+size[i]-half
	}
	return low, high
}
