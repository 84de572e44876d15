package warren

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/frame"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// ErrDeviceLost is returned, wrapped, after the graphics device or context was lost, and for as long as
// no other can be opened. The next frame on the new one is whole. See Options.OnTargetsLost and AwaitDevice.
var ErrDeviceLost = adaptor.ErrDeviceLost

// ErrClosed is returned by a renderer after Close.
var ErrClosed = errors.New("warren: the renderer is closed")

// Renderer draws scenes through an adaptor. One goroutine at a time may use it.
//
// A scene keeps what a renderer has recorded of it, so giving one scene to two renderers in turn
// works, but records it in full each time.
type Renderer struct {
	options  Options
	device   *device.Device
	stages   *frame.Stages
	screen   passes.Target
	made     image.Point // the size of the screen's texture
	passes   userPasses
	pixelArt frameDrawer // nil unless there is a PixelStage

	stats              Stats
	breaks, nextBreaks []Break
	blank              []*texture.Source // lost their contents, and OnTargetsLost has not been told
	lost, busy         bool
	closed, painted    bool
}

// NewRenderer opens the adaptor's device, and owns it until Close.
func NewRenderer(a adaptor.Adaptor, options Options) (*Renderer, error) {
	mustHave(a, "adaptor")
	o := options
	o.Width, o.Height, o.Resolution = cmp.Or(o.Width, 800), cmp.Or(o.Height, 600), cmp.Or(o.Resolution, 1)
	o.Workers, o.MaxTextures, o.IdleTime = cmp.Or(o.Workers, runtime.GOMAXPROCS(0)-1, 1), cmp.Or(o.MaxTextures, 16), cmp.Or(o.IdleTime, time.Minute)
	if o.Clock == nil {
		start := time.Now()
		o.Clock = func() time.Duration { return time.Since(start) }
	}
	if o.Width < 0 || o.Height < 0 || o.Workers < 0 || o.MaxTextures < 0 || o.IdleTime < 0 || !(o.Resolution > 0) {
		return nil, errors.New("warren: a size, count, time or resolution in the options is negative")
	}
	d, err := device.Open(a, o.Post, o.Inline)
	if err != nil {
		return nil, fmt.Errorf("warren: %w", err)
	}
	pixels := func(n int) int { return int(min(math.Round(float64(n)*float64(o.Resolution)), math.MaxInt32)) }
	size := image.Pt(pixels(o.Width), pixels(o.Height))
	// A variant has a power of two of slots, and must fit the device too.
	o.MaxTextures = min(o.MaxTextures, shading.VariantFor(d.Info.MaxSlots+1, false).Slots/2, shading.MaxSlots)
	if err := d.CheckTexture("the screen", size); err != nil {
		return nil, fmt.Errorf("warren: %w", errors.Join(err, d.Close()))
	}
	r := &Renderer{options: o, device: d, screen: passes.Target{Clear: true, BottomUp: true}}
	r.screen.Label, r.screen.Antialias = "the screen", o.Antialias
	r.stages = frame.New(d, frame.Config{
		Workers: o.Workers, MaxTextures: o.MaxTextures, NoAtlas: o.NoAtlas, NoCulling: o.NoCulling, RoundPixels: o.RoundPixels,
		IdleTime: o.IdleTime,
	})
	r.Resize(size.X, size.Y, o.Resolution)
	r.SetBackground(o.Background)
	return r, nil
}

// Info describes the device.
func (r *Renderer) Info() adaptor.Info { return r.device.Info }

// Resize sets the screen's size in pixels, and how many of them make a logical pixel. While it has
// no area, Render draws nothing.
func (r *Renderer) Resize(pixelWidth, pixelHeight int, resolution float32) {
	if !(resolution > 0) {
		panic(fmt.Sprintf("warren: resolution %v is not positive", resolution))
	}
	r.screen.Size, r.screen.Resolution = image.Pt(pixelWidth, pixelHeight), resolution
}

// Size returns the screen's logical size.
func (r *Renderer) Size() (width, height float32) {
	return float32(r.screen.Size.X) / r.screen.Resolution, float32(r.screen.Size.Y) / r.screen.Resolution
}

// Resolution returns the screen's pixels per logical pixel.
func (r *Renderer) Resolution() float32 { return r.screen.Resolution }

// SetBackground sets the colour that each frame starts from. Nil is black.
func (r *Renderer) SetBackground(c color.Color) {
	r.screen.Color = rgba.Premultiplied(rgba.Pack(cmp.Or[color.Color](c, color.Black)), 1)
	r.screen.Opaque = r.screen.Color[3] == 1
}

// SetVSync turns presenting in step with the display on or off.
func (r *Renderer) SetVSync(on bool) { r.options.VSync = on }

// Render draws a scene to the screen. It returns once the frame is recorded and queued, so the
// scene may be changed at once. It waits only for the frame before.
//
// The root becomes a render group. If part of the scene cannot be drawn, such as a texture too large
// for the device, the rest is drawn and the error says which. A driver's error comes from a later
// call, and names its frame. Rendering can go on after any error.
func (r *Renderer) Render(root scene.Node) error {
	mustHave(root, "node")
	err := r.guard(root, func() error {
		if r.screen.Size.X <= 0 || r.screen.Size.Y <= 0 {
			return nil
		}
		if err := r.makeScreen(); err != nil {
			return err
		}
		err := r.drawFrame(root)
		r.device.Submit(r.screen.Texture, r.options.VSync)
		r.painted = true
		return err
	})
	r.endFrame()
	return err
}

func (r *Renderer) drawFrame(root scene.Node) error {
	if r.pixelArt != nil {
		return r.pixelArt.draw(root)
	}
	return r.drawWithPasses(root)
}

// mustHave panics if an argument is nil.
func mustHave[T comparable](argument T, name string) {
	var none T
	if argument == none {
		panic("warren: the " + name + " is nil")
	}
}

// nodeOf returns a node's handle.
func nodeOf(n scene.Node) *graph.Node {
	n.Base().Visible() // panics for a destroyed node or a copy, and sets up a zero one
	return graph.Of(n.Base())
}

// draw runs the stages of a frame: see package internal/frame. options may be nil.
func (r *Renderer) draw(root scene.Node, target passes.Target, options *DrawOptions) error {
	if root.Base().Destroyed() {
		root = new(scene.Container) // a callback ended it
	}
	n := nodeOf(root)
	target.RoundPixels = r.options.RoundPixels
	return r.stages.Draw(visibility.Request{Root: n, Inside: options.inside(n), Target: target})
}

func (r *Renderer) makeScreen() (err error) {
	s := &r.screen
	if s.Texture != 0 && r.made == s.Size {
		return nil
	}
	r.device.DestroyTexture(s.Texture)
	s.Texture, err = r.device.CreateTexture(adaptor.TextureDesc{Label: s.Label, Width: s.Size.X, Height: s.Size.Y, Target: true, Antialias: s.Antialias})
	r.made, r.painted = s.Size, false
	return err
}

// Wait returns once the driver has run every queued frame. With vsync, a loop that calls it before
// reading input adds no frame of lag.
func (r *Renderer) Wait() {
	if !r.closed {
		r.device.Wait()
	}
}

// Close waits for the queue, frees the device and stops the workers. It returns any error of the
// last frames. Scenes and textures can go on to another renderer.
func (r *Renderer) Close() error {
	if r.closed {
		return nil
	}
	r.Wait()
	r.closed = true
	r.stages.Close()
	failure := r.device.Failure()
	if errors.Is(failure, ErrDeviceLost) {
		failure = nil // there is nothing left to lose
	}
	if err := errors.Join(failure, r.device.Close()); err != nil {
		return fmt.Errorf("warren: %w", err)
	}
	return nil
}
