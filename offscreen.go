package warren

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// DrawOptions say how a node is drawn into a texture. The zero value, like nil, clears the texture
// to transparent first.
type DrawOptions struct {
	Keep       bool        // draw over what the texture holds
	Background color.Color // otherwise, what it is cleared to
	Transform  geom.Affine // applied above the node's own; zero means none

	// For Snapshot.
	local      bool        // leave out the node's own transform
	resolution float32     // in place of the texture's
	origin     image.Point // the pixel at the texture's top left
}

// clear says how a target starts.
func (o *DrawOptions) clear(target *passes.Target) {
	target.Clear = o == nil || !o.Keep
	if o != nil && o.Background != nil {
		target.Color = rgba.Premultiplied(rgba.Pack(o.Background), 1)
	}
}

// inside returns the context inside the root that is drawn.
func (o *DrawOptions) inside(root *graph.Node) graph.Context {
	above := graph.Plain(graph.Identity)
	if o != nil && o.Transform != (geom.Affine{}) {
		above.Matrix = graph.Widen(o.Transform)
	}
	inside := above.Enter(root)
	if o != nil && o.local {
		inside.Matrix = above.Matrix
	}
	return inside
}

// RenderTo draws a node into all of a texture's source, as if the node had no parent. The texture
// may come from texture.NewTarget, or from an image. The node becomes a render group, and the draws
// count towards the next frame's statistics.
func (r *Renderer) RenderTo(t *texture.Texture, root scene.Node, options *DrawOptions) error {
	mustHave(t, "texture")
	mustHave(root, "node")
	return r.guard(root, func() error {
		into, err := r.stages.GPU.TargetOf(t.Source())
		if err != nil {
			return err
		}
		target := passes.Target{Target: into}
		options.clear(&target)
		if options != nil && options.local {
			target.Resolution, target.Origin = options.resolution, options.origin
		}
		defer r.device.Submit(0, false)
		return r.draw(root, target, options)
	})
}

// TargetHandle is for code that works on the adaptor itself, such as gl.Embedded. It makes a texture one that
// can be drawn into, as RenderTo does, runs all that is queued, and returns the adaptor's handle for it. That
// is good until the renderer's next call.
func (r *Renderer) TargetHandle(t *texture.Texture) (handle adaptor.Texture, err error) {
	mustHave(t, "texture")
	err = r.guard(nil, func() error {
		target, err := r.stages.GPU.TargetOf(t.Source())
		if err == nil {
			handle, err = r.device.Lend(target.Texture)
		}
		return err
	})
	return handle, err
}

// Screenshot waits for the last frame and returns its pixels.
func (r *Renderer) Screenshot() (img *image.RGBA, err error) {
	err = r.guardRead(func() error {
		if !r.painted {
			return errNoFrame
		}
		img, err = r.read(r.screen.Texture, r.made)
		if err == nil {
			upright(img, r.screen.Opaque)
		}
		return err
	})
	if errors.Is(err, errNoFrame) && r.device.Opened > 1 {
		err = fmt.Errorf("%w since %w", err, ErrDeviceLost)
	}
	return only(img, err)
}

var errNoFrame = errors.New("no frame has been rendered")

// upright turns the screen's rows the right way up, and makes it as opaque as a window shows it.
func upright(img *image.RGBA, opaque bool) {
	spare := make([]byte, img.Stride)
	for y, last := 0, img.Rect.Dy()-1; y < last-y; y++ {
		top, bottom := img.Pix[y*img.Stride:][:img.Stride], img.Pix[(last-y)*img.Stride:][:img.Stride]
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
	for i := 3; opaque && i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
}

// ReadTexture returns the pixels of a texture's source, with all that was drawn into it. If anything
// was, it waits for the GPU.
func (r *Renderer) ReadTexture(t *texture.Texture) (img *image.RGBA, err error) {
	mustHave(t, "texture")
	source := t.Source()
	if source.Destroyed() {
		return nil, fmt.Errorf("warren: texture %v is destroyed", source)
	}
	if !r.stages.GPU.Atlas.IsTarget(source) {
		err = r.guard(nil, func() error {
			img, err = r.device.ReadSource(source)
			return err
		})
		return only(img, err)
	}
	err = r.guardRead(func() error {
		target, err := r.stages.GPU.TargetOf(source)
		if err == nil {
			img, err = r.read(target.Texture, target.Size)
		}
		return err
	})
	return only(img, err)
}

// Snapshot draws a node alone, at the screen's resolution, and returns a picture of its local
// bounds, widened to all that its filters and text reach. The node's own position, scale and rotation
// are left out.
func (r *Renderer) Snapshot(node scene.Node) (*image.RGBA, error) {
	mustHave(node, "node")
	setting := effects.Setting{View: passes.View{Zoom: 1}, Resolution: r.Resolution(), RoundPixels: r.options.RoundPixels}
	area := setting.Around(nodeOf(node), node.Base().LocalBounds())
	t, err := texture.NewTarget(area.Dx(), area.Dy(), &texture.Options{Label: "snapshot", Antialias: r.options.Antialias})
	if err != nil {
		return nil, fmt.Errorf("warren: %w", err)
	}
	defer t.Source().Destroy()
	n := nodeOf(node)
	if n.Rooted() == nil && n.Parent() != nil {
		defer ungroup(node.Base()) // or the picture would split the batch that the node is in
	}
	r.stages.GPU.MarkOwn(t.Source())
	var img *image.RGBA
	err = r.outlastLoss(func() (err error) {
		if err := r.RenderTo(t, node, &DrawOptions{local: true, resolution: setting.Resolution, origin: area.Min}); err != nil {
			return err
		}
		img, err = r.ReadTexture(t)
		return err
	})
	return img, err
}

// ungroup undoes what drawing a node as a root does to its tree.
func ungroup(c *scene.Container) {
	if !c.Destroyed() {
		c.SetRenderGroup(c.IsRenderGroup())
	}
}

func (r *Renderer) read(t adaptor.Texture, size image.Point) (*image.RGBA, error) {
	return r.device.ReadTexture(t, image.Rectangle{Max: size})
}

func only(img *image.RGBA, err error) (*image.RGBA, error) {
	if err != nil {
		return nil, err
	}
	return img, nil
}
