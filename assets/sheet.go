package assets

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Sheet is a sprite sheet, with all of its pages and linked packs. Lengths are logical. It is
// shared by all who load it, so treat it as read-only.
type Sheet struct {
	Frames     []Frame // in the order of the file
	Animations []*Animation
	Slices     []Slice
	Pages      []*texture.Texture

	frames     map[string]int
	animations map[string]*Animation
	painted    []*texture.Texture // the pages that were made from the file itself
}

// Frame is one picture of a sheet. Its texture has the trim, rotation, anchor and borders.
type Frame struct {
	Name     string // a libGDX region with an index is named like "walk_0"
	Texture  *texture.Texture
	Duration time.Duration
	Padding  texture.Borders // around the content of a libGDX nine-patch
}

// Slice is a named area of an Aseprite sprite.
type Slice struct {
	Name string
	Data string // the user data
	Keys []SliceKey
}

// SliceKey is a slice's shape from one frame until the next key.
type SliceKey struct {
	Frame  int        // an index into the sheet's Frames, or past them if it was not exported
	Bounds geom.Rect  // in the untrimmed picture
	Center geom.Rect  // of a nine-slice, relative to Bounds; zero if it is not one
	Pivot  mgl32.Vec2 // relative to Bounds
	// Texture is that part of the frame, with the centre as its borders and the pivot as its
	// anchor. It is nil if Bounds is empty or the frame was not exported.
	Texture *texture.Texture
}

// Sheet loads a sprite sheet and its images. The format is told from the contents. Aseprite's own
// files need package aseprite imported.
func (l *Loader) Sheet(name string) (*Sheet, error) { return getSheet(l, name, "") }

// SheetOfLayers loads an .aseprite file with only the named layers, whether or not they are hidden
// in it. A name is a layer's own or a path such as "body/arm". A group brings the visible layers in it.
func (l *Loader) SheetOfLayers(name string, layers ...string) (*Sheet, error) {
	var part strings.Builder
	for _, layer := range slices.Compact(slices.Sorted(slices.Values(layers))) {
		part.WriteString(layerMark + layer)
	}
	return getSheet(l, name, part.String())
}

// layerMark stands before each layer in the cache's key.
const layerMark = "\x00"

// SheetWith cuts a sheet from the given textures, one for each page, and does not look for the
// images that the file names. Their options hold, the resolution too. The sheet is not cached, so
// Reload and Unload leave it alone.
func (l *Loader) SheetWith(name string, pages ...*texture.Texture) (*Sheet, error) {
	if len(pages) == 0 || slices.Contains(pages, nil) {
		panic("assets: SheetWith needs a texture for each page")
	}
	s, err := loadSheet(l, path.Clean(name), nil, pages)
	return s, doc.In(name, err)
}

// Texture returns the first frame with the name, or nil if there is none.
func (s *Sheet) Texture(name string) *texture.Texture {
	if i, ok := s.frames[name]; ok {
		return s.Frames[i].Texture
	}
	return nil
}

// Animation returns the first animation with the name, or nil if there is none. The animations
// are TexturePacker's lists, Aseprite's tags and libGDX's indexed regions.
func (s *Sheet) Animation(name string) *Animation { return s.animations[name] }

// Slice returns the first slice with the name, or nil if there is none.
func (s *Sheet) Slice(name string) *Slice {
	i := slices.IndexFunc(s.Slices, func(slice Slice) bool { return slice.Name == name })
	if i < 0 {
		return nil
	}
	return &s.Slices[i]
}

// Sequence makes an animation of the frames whose names start with prefix, with "run2" before
// "run10", or returns nil if there are none. It is for sheets that list no animations, and looks
// at every frame.
func (s *Sheet) Sequence(prefix string) *Animation {
	var frames []Frame
	for _, f := range s.Frames {
		if strings.HasPrefix(f.Name, prefix) {
			frames = append(frames, f)
		}
	}
	if frames == nil {
		return nil
	}
	slices.SortStableFunc(frames, func(a, b Frame) int { return compareNaturally(a.Name, b.Name) })
	return newAnimation(prefix, frames, scene.Forward)
}

// compareNaturally orders strings by their bytes, except that runs of digits count as numbers.
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		order := cmp.Compare(a[0], b[0])
		if len(restA) < len(a) && len(restB) < len(b) {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			restA, restB = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}

// replace takes on fresh's contents, but keeps the textures and animations that the game may
// hold, matched by name and, where names repeat, by order.
func (s *Sheet) replace(fresh *Sheet) {
	held := map[string][]*texture.Texture{}
	s.eachTexture(func(name string, t **texture.Texture) { held[name] = append(held[name], *t) })
	kept := map[*texture.Texture]*texture.Texture{}
	fresh.eachTexture(func(name string, t **texture.Texture) {
		old := held[name]
		if len(old) > 0 {
			old[0].Replace(*t)
			kept[*t], *t, held[name] = old[0], old[0], old[1:]
		}
	})
	for i, a := range fresh.Animations {
		for j, t := range a.Frames {
			a.Frames[j] = cmp.Or(kept[t], t)
		}
		old := s.animations[a.Name]
		if old != nil && fresh.animations[a.Name] == a {
			*old = *a
			fresh.Animations[i], fresh.animations[a.Name] = old, old
		}
	}
	*s = *fresh
}

func (s *Sheet) eachTexture(visit func(name string, t **texture.Texture)) {
	for i := range s.Frames {
		visit("frame "+s.Frames[i].Name, &s.Frames[i].Texture)
	}
	for _, slice := range s.Slices {
		for i := range slice.Keys {
			if slice.Keys[i].Texture != nil {
				visit("slice "+slice.Name, &slice.Keys[i].Texture)
			}
		}
	}
}
