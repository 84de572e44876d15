package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/picture"
)

// step draws a cel or, if it has none, a group as a whole.
type step struct {
	layer *layer
	cel   *cel
	inner []step

	order, zIndex int
}

// shownLayers says for each layer whether it is drawn. With names, those are the named layers, the
// groups around them and the visible layers in them.
func (f *file) shownLayers(names []string) ([]bool, error) {
	shown := make([]bool, len(f.layers))
	for _, name := range names {
		found := false
		for i, l := range f.layers {
			if l.isCalled(name) {
				shown[i], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("the sprite has no layer %q", name)
		}
	}
	for i, l := range f.layers { // parents come first
		inShown := l.parent == nil && len(names) == 0 || l.parent != nil && shown[l.parent.index]
		shown[i] = shown[i] || inShown && l.Visible && !l.reference
	}
	return shown, nil
}

// isCalled reports whether a name is the layer's own, after those of any groups right around it.
func (l *layer) isCalled(name string) bool {
	if name == l.Name {
		return true
	}
	group, ok := strings.CutSuffix(name, "/"+l.Name)
	return ok && l.parent != nil && l.parent.isCalled(group)
}

// plan returns what to draw for a frame, from the bottom up. Its cost follows the cels, not the layers.
func (f *file) plan(index int, shown []bool) []step {
	inside := map[*layer][]step{} // by group, and nil for the sprite
	for _, c := range f.frames[index].cels {
		if !shown[c.layer.index] {
			continue
		}
		s := step{layer: c.layer, cel: c, order: c.layer.index + c.zIndex, zIndex: c.zIndex}
		if !f.wholeGroups {
			inside[nil] = append(inside[nil], s)
			continue
		}
		s.order = c.layer.place + c.zIndex
		for {
			group := s.layer.parent
			inside[group] = append(inside[group], s)
			if group == nil || len(inside[group]) > 1 {
				break
			}
			s = step{layer: group, order: group.place}
		}
	}
	var sorted func(group *layer) []step
	sorted = func(group *layer) []step {
		steps := inside[group]
		slices.SortStableFunc(steps, func(a, b step) int { return cmp.Or(a.order-b.order, a.zIndex-b.zIndex) })
		for i, s := range steps {
			if s.cel == nil {
				steps[i].inner = sorted(s.layer)
			}
		}
		return steps
	}
	return sorted(nil)
}

// budget adds up what drawing would take, so that a file past a limit is refused before any of it.
type budget struct {
	*file
	blended  int64
	tilesets map[*tileset]bool
	tiles    int64 // the pixels of those
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func (f *file) admit(shown []bool) error {
	b := budget{file: f, tilesets: map[*tileset]bool{}}
	for i := range f.frames {
		if err := b.add(f.plan(i, shown), 1); err != nil {
			return err
		}
	}
	return nil
}

// add counts steps that are drawn while the given number of canvases are in use.
func (b *budget) add(steps []step, canvases int64) error {
	const leastCost = 256 // a step is never free
	if canvases*area(b.size) > picture.MaxPixels {
		return fmt.Errorf("%d levels of groups of %dx%d are over the limit of %d pixels", canvases, b.size.X, b.size.Y, picture.MaxPixels)
	}
	for _, s := range steps {
		var err error
		size := b.size
		if s.cel == nil {
			err = b.add(s.inner, canvases+1)
		} else {
			size = s.cel.bounds().Size()
			err = b.addTileset(s.cel)
		}
		if err != nil {
			return err
		}
		b.blended += max(area(size), leastCost)
		if b.blended > maxBlended {
			return fmt.Errorf("the cels are over the limit of %d pixels in all", int64(maxBlended))
		}
	}
	return nil
}

func (b *budget) addTileset(c *cel) error {
	const bestRatio = 1032 // of deflate
	if c.content.tiles == nil || b.tilesets[c.content.tiles.set] {
		return nil
	}
	set := c.content.tiles.set
	b.tilesets[set] = true
	pixels := min(set.count, picture.MaxPixels+1) * area(set.size)
	b.tiles += pixels
	switch {
	case set.compressed == nil:
		return fmt.Errorf("the tileset of layer %q is in another file; embed it", c.layer.Name)
	case b.tiles > picture.MaxPixels:
		return fmt.Errorf("the tilesets are over the limit of %d pixels", picture.MaxPixels)
	case pixels*int64(b.pixelSize) > bestRatio*int64(len(set.compressed)):
		return fmt.Errorf("the tileset of layer %q is cut short", c.layer.Name)
	}
	return nil
}
