package effects

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/texture"
)

// Cache is the texture of a group that is cached as one. The zero value has none.
//
// It is first drawn on the very pixels that the group would be, so that it looks no different. Such
// a picture has soft edges if it lies between pixels, which would show as seams once it moves by a
// fraction of one. It is then drawn once more, to fit its own bounds, and stays so.
type Cache struct {
	Texture *texture.Texture // nil if nothing is in it

	measured bool
	bounds   Box     // whole units of the root's space
	scale    float32 // that they were measured at
	looks    looks

	shown     bool // layout describes a picture that stands for the group
	layout    layout
	lastScale float64 // that was last wanted
	moving    bool    // Matches has found that the next picture will not stay where it is drawn
	source    *texture.Source
	frames    [2]*texture.Texture // the last that were cut from it, which a moving cache takes turns with
	failures  uint64              // of the driver, when it was drawn
}

// Sighting is one way in which a cached group is seen.
type Sighting struct {
	Setting
	Inside    graph.Context // the root
	Antialias bool
	Needed    Box  // of the root's space
	InSight   bool // some of it is in the viewport, and not only in reach of a filter
}

// Outranks reports whether a cache should be drawn for this sighting, rather than for another. That does not
// depend on the order in which they were found.
func (s *Sighting) Outranks(other *Sighting) bool {
	a, b := &s.Inside.Matrix, &other.Inside.Matrix
	switch {
	case s.InSight != other.InSight:
		return s.InSight
	case !nearly(s.Scale(), other.Scale()):
		return s.Scale() > other.Scale()
	case math.Abs(a.TX-b.TX) > slack:
		return a.TX < b.TX
	}
	return a.TY < b.TY
}

// Scale returns the pixels in one unit of the root's space, if no node scales it.
func (s *Sighting) Scale() float64 { return float64(s.Resolution) * float64(s.View.Zoom) }

// layout is where a cache's pixels lie.
type layout struct {
	Setting
	inside    graph.Context
	pixels    image.Rectangle // of the grid
	area      Box             // of the root's space, that they cover
	drawn     Box             // the part of that with something in it
	scale     float64
	antialias bool
	aligned   bool // they are those of the target, at one place
	inPlace   bool // it was drawn in the target's own coordinates
	partial   bool // they cover only what is near the view
}

// Release gives the texture back.
func (c *Cache) Release() {
	if c.source != nil {
		c.source.Destroy()
	}
	*c = Cache{}
}

// Source returns the cache's memory, or nil. If that is destroyed, the cache is drawn again when it is next seen.
func (c *Cache) Source() *texture.Source { return c.source }

// Forget has the group measured and drawn again, as its content has changed.
func (c *Cache) Forget() { c.measured, c.shown = false, false }

// Hide notes that the group itself is drawn in place of its picture.
func (c *Cache) Hide() { c.shown = false }

// Bounds returns all that a root draws, in its own space. It measures only after Forget, or a zoom.
func (c *Cache) Bounds(root *graph.Node, setting *Setting) Box {
	if !c.measured || c.looks.filtered && c.scale != setting.Resolution*setting.View.Zoom {
		c.measured, c.scale, c.bounds = true, setting.Resolution*setting.View.Zoom, setting.local(root)
		c.looks = looks{}
		c.looks.add(root, root)
	}
	return c.bounds
}

// Suits reports whether a sprite of the root's picture can look as the root does. It follows Bounds.
func (c *Cache) Suits(root *graph.Node, inside *graph.Context) bool {
	if replaces(inside.Blend) || c.looks.borrows || c.looks.flashes && inside.Tint != rgba.White {
		return false
	}
	if !root.Has(graph.HasEffects) {
		return true
	}
	input, _ := inputOf(root.Rare().Effects.Filters, &Setting{Resolution: 1, View: passes.View{Zoom: 1}})
	return input.blend.Under(inside.Blend) == inside.Blend
}

// Intact reports whether what was drawn is still there, and has all that a sighting needs.
func (c *Cache) Intact(gpu *residency.Manager, s *Sighting) bool {
	if !c.shown || c.failures != gpu.Failures || c.source != nil && c.source.Destroyed() {
		return false
	}
	return !c.layout.partial || c.layout.area.covers(s.Needed.Intersect(c.bounds))
}

// Matches reports whether an intact picture is as sharp as a sighting wants, and in its blend mode.
func (c *Cache) Matches(root *graph.Node, s *Sighting) bool {
	const (
		glide = 1.1  // a zoom that changes by less in a frame is on its way somewhere
		drift = 1.25 // and the picture is stretched up to so much meanwhile
	)
	within := func(a, b, factor float64) bool { return a < b*factor && b < a*factor }
	l, scale, last := &c.layout, scaleFor(root, s), c.lastScale
	c.lastScale = scale
	switch {
	case l.inside.Blend != innerBlend(root, s.Inside.Blend):
		return false
	case !nearly(scale, l.scale):
		gliding := scale != last && within(scale, last, glide)
		if gliding && !l.aligned && within(scale, l.scale, drift) {
			return true
		}
		c.moving = gliding
		return false
	case !l.aligned || s.rounds(root) && s.lines(root, &s.Inside.Matrix):
		return true
	}
	corner := l.area.Under(&s.Inside.Matrix).times(float64(s.Resolution))
	c.moving = !s.lines(root, &s.Inside.Matrix) || !isWhole(corner.left) || !isWhole(corner.top)
	return !c.moving
}

func isWhole(pixels float64) bool { return math.Abs(pixels-math.Round(pixels)) < slack }

// scaleFor returns the pixels that a cache should have in one unit of its root's space.
func scaleFor(root *graph.Node, s *Sighting) float64 {
	asked := root.Rooted().Cache.Resolution
	if asked > 0 {
		return float64(asked)
	}
	return s.Scale()
}

// lines reports whether a cache's pixels can be made to line up with the target's, given the transform inside its root.
func (s *Setting) lines(root *graph.Node, m *graph.Matrix) bool {
	zoom, asked := float64(s.View.Zoom), float64(root.Rooted().Cache.Resolution)
	return upright(m) && nearly(m.A, zoom) && nearly(m.D, zoom) && (asked == 0 || nearly(asked, zoom*float64(s.Resolution)))
}

// innerBlend returns the mode that the root's descendants inherit inside the picture.
func innerBlend(root *graph.Node, mode blend.Mode) blend.Mode {
	if repeats(root, mode) {
		return mode
	}
	return blend.Normal
}

// Fit makes the texture ready to be drawn for a sighting. It follows Bounds.
func (c *Cache) Fit(gpu *residency.Manager, root *graph.Node, s *Sighting) error {
	// Rounding to pixels changes the bounds with the scale, and another view may have measured them.
	c.measured = c.measured && c.scale == s.Resolution*s.View.Zoom
	c.Bounds(root, &s.Setting)
	scale, moving := scaleFor(root, s), c.moving
	l := layout{Setting: s.Setting, scale: scale, antialias: s.Antialias || antialiasedAbove(root, &s.Setting)}
	c.moving = false
	c.lastScale, c.failures, c.Texture = scale, gpu.Failures, nil
	l.area, scale, l.partial = c.extent(s, scale, gpu.Device.Info.MaxTextureSize)
	if l.area.Empty() {
		c.layout, c.shown = l, true
		c.layout.inside.Blend = innerBlend(root, s.Inside.Blend)
		return nil
	}
	if moving || scale != l.scale || !s.lines(root, &s.Inside.Matrix) {
		l.stretch(root, scale)
	} else {
		l.align(root, &s.Inside.Matrix)
	}
	l.inside.Blend = innerBlend(root, s.Inside.Blend)
	if err := c.allocate(gpu, &l); err != nil {
		c.Release()
		return err
	}
	c.layout, c.shown = l, true
	return nil
}

// antialiasedAbove reports whether a filter around a node asks for multisampling.
func antialiasedAbove(n *graph.Node, setting *Setting) bool {
	for n = n.Parent(); n != nil; n = n.Parent() {
		if n.Has(graph.HasEffects) {
			input, _ := inputOf(n.Rare().Effects.Filters, setting)
			if input.antialias {
				return true
			}
		}
	}
	return false
}

// extent returns the part of the root's space to draw, and at what scale. That is all of it, unless the
// texture would be huge.
func (c *Cache) extent(s *Sighting, scale float64, limit int) (area Box, fitting float64, partial bool) {
	const ample = 2048 * 2048 // pixels
	most := float64(ample)
	if s.Scale() <= 2+slack { // as on common screens, and no passing zoom
		most *= 4
	}
	w, h := c.bounds.size()
	if w*h*scale*scale <= most && max(w, h)*scale < float64(limit) {
		return c.bounds, scale, false
	}
	w, h = s.Needed.size()
	area = s.Needed.Pad(max(w, h) / 8).outward().Intersect(c.bounds)
	if area.Empty() {
		return area, scale, true
	}
	area = area.times(scale).outward().times(1 / scale) // so that its pixels lie alike for every view
	w, h = area.size()
	const spare = 8 // pixels, for lining up
	return area, min(scale, float64(limit-spare)/max(w, h), math.Sqrt(8*ample/(w*h))), !area.covers(c.bounds)
}

// stretch has whole pixels cover the area exactly, so that caches side by side leave no seam.
func (l *layout) stretch(root *graph.Node, scale float64) {
	w, h := l.area.size()
	l.pixels = Box{0, 0, w * scale, h * scale}.pixels(1)
	l.pixels.Max = image.Pt(max(l.pixels.Max.X, 1), max(l.pixels.Max.Y, 1))
	l.View = passes.View{Zoom: l.View.Zoom}
	if root.Rooted().Cache.Resolution > 0 {
		l.View.Zoom = 1
	}
	l.Resolution = float32(scale) / l.View.Zoom
	l.inside = graph.Plain(pixelBox(l.pixels, l.Resolution).shape().Mul(l.area.shape().Invert()))
}

// align takes the pixels of the target that the root covers under a transform.
func (l *layout) align(root *graph.Node, m *graph.Matrix) {
	l.inside, l.inPlace = graph.Plain(*m), true
	own, drawn := l.area.Under(m), l.Setting.drawn(root, m)
	if l.partial {
		drawn = drawn.Intersect(own)
	}
	l.pixels = own.Union(drawn).pixels(l.Resolution)
	exact := own.times(float64(l.Resolution))
	l.aligned = !isWhole(exact.left) || !isWhole(exact.top) || !isWhole(exact.right) || !isWhole(exact.bottom) || l.pixels != own.pixels(l.Resolution)
	if l.aligned {
		// The size is the same wherever it lies, so that a cache that moves and changes keeps its texture.
		w, h := exact.size()
		l.pixels.Max.X = max(l.pixels.Max.X, l.pixels.Min.X+int(min(math.Ceil(w-slack), 1e9))+1)
		l.pixels.Max.Y = max(l.pixels.Max.Y, l.pixels.Min.Y+int(min(math.Ceil(h-slack), 1e9))+1)
	}
	placed := *m
	if l.rounds(root) { // as the sprite will be
		x, y := l.roundOrigin(m)
		placed.TX, placed.TY = x/float64(l.Resolution), y/float64(l.Resolution)
	}
	toLocal, toPlaced := m.Invert(), placed.Invert()
	l.drawn = drawn.Under(&toLocal)
	if l.aligned || placed != *m {
		l.area = pixelBox(l.pixels, l.Resolution).Under(&toPlaced)
	}
}

// allocate makes a texture for a layout, unless the last will do.
func (c *Cache) allocate(gpu *residency.Manager, l *layout) error {
	const label = "cached container"
	size := l.pixels.Size()
	options := texture.Options{Label: label, Antialias: l.antialias}
	if c.looks.pixelArt {
		options.Filter = texture.Nearest
	}
	if !c.reusable(size, &options) {
		if err := gpu.Device.CheckTexture(label, size); err != nil {
			return err
		}
		chosen := options // so that options stays off the heap
		whole, err := texture.NewTarget(size.X, size.Y, &chosen)
		if err != nil {
			return err
		}
		if c.source != nil {
			c.source.Destroy()
		}
		c.source, c.frames = whole.Source(), [2]*texture.Texture{}
		gpu.MarkOwn(c.source)
	}
	w, h := l.area.size()
	frame := texture.Frame{Rect: geom.R(0, 0, float32(size.X), float32(size.Y)), Size: mgl32.Vec2{float32(w), float32(h)}, Rotation: texture.FlippedY}
	for _, t := range c.frames {
		if t != nil && t.Frame().Rect == frame.Rect && nearly(float64(t.Width()), w) && nearly(float64(t.Height()), h) {
			c.Texture = t
			return nil
		}
	}
	t, err := c.source.Cut(frame)
	c.Texture, c.frames = t, [2]*texture.Texture{t, c.frames[0]}
	return err
}

func (c *Cache) reusable(size image.Point, options *texture.Options) bool {
	const spare = 4 // pixels
	if c.source == nil || c.source.Destroyed() {
		return false
	}
	has, over := c.source.Options(), c.source.Size().Sub(size)
	return has.Filter == options.Filter && has.Antialias == options.Antialias && min(over.X, over.Y) >= 0 && max(over.X, over.Y) <= spare
}

// Anchor returns the point of the texture at which the root's origin lies.
func (c *Cache) Anchor() mgl32.Vec2 {
	if c.Texture == nil {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{float32(-c.layout.area.left) / c.Texture.Width(), float32(-c.layout.area.top) / c.Texture.Height()}
}

// Drawing returns how the root is drawn into the texture. The caller fills in the target's memory.
func (c *Cache) Drawing() (passes.Target, graph.Context, passes.View) {
	l := &c.layout
	target := passes.Target{
		Target: residency.Target{Resolution: l.Resolution, Antialias: l.antialias},
		Clear:  true, BottomUp: true, RoundPixels: l.RoundPixels,
		Part: image.Rectangle{Max: l.pixels.Size()}, Origin: l.pixels.Min,
	}
	return target, l.inside, l.View
}

// EnterCache is EnterTarget for a cache's texture, given what the frame's target shows. A filter in the cache
// can read as far as it would there, though a mask has cut the texture shorter.
func (s *Stack) EnterCache(c *Cache, t *passes.Target, screen geom.Rect) {
	s.EnterTarget(t, c.layout.View)
	if c.layout.inPlace {
		s.viewport = s.viewport.Union(BoxOf(screen, &graph.Identity))
	}
}
