package packed

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

// readAtlas reads libGDX's and Spine's .atlas, in the old syntax and the new. A line without a
// colon names a page or a region, and the "key: values" lines under it describe that.
func (f *File) readAtlas() {
	f.RequireUTF8()
	f.AdmitLines("")
	root := f.Root()
	root.Form = doc.Element
	var entry *doc.Node
	afterBlank := map[*doc.Node]bool{}
	blank := true
	for at, line := range f.Lines {
		key, values, isField := strings.Cut(line, ":")
		switch {
		case line == "":
			blank = true
			continue
		case !isField || isWindowsPath(key, values):
			entry = root.Add(doc.Element, line, "", at)
			afterBlank[entry] = blank
		case entry != nil: // fields above the first page are a header that says nothing of use
			entry.Add(doc.Value, strings.TrimSpace(key), values, at)
		}
		blank = blank && entry == nil
	}
	indexed := map[string][]indexedRegion{}
	for entry := range root.Items {
		placed := entry.Has("xy") || entry.Has("bounds")
		switch {
		case !placed && (afterBlank[entry] || entry.Has("filter")):
			f.readAtlasPage(entry)
		case !placed:
			entry.Fail(`region %.60q has neither "xy" nor "bounds"`, entry.Name)
		case len(f.Pages) == 0:
			entry.Fail("region %.60q comes before any page", entry.Name)
		default:
			r := atlasRegion(entry, f.Pages[len(f.Pages)-1])
			index := entry.Int("index")
			if entry.Has("index") && index >= 0 {
				// The packer took this suffix off the name of the picture's file.
				r.Name += "_" + strconv.Itoa(index)
				indexed[entry.Name] = append(indexed[entry.Name], indexedRegion{index, r.Name})
			}
			f.add(r)
		}
	}
	if len(f.Regions) == 0 && (len(f.Pages) == 0 || len(f.Pages[0].At.Children) == 0) {
		f.FailAt(0, "not a sprite sheet: it is not JSON, XML or an atlas with a page")
	}
	for _, name := range slices.Sorted(maps.Keys(indexed)) {
		s := Sequence{At: root, Name: name}
		slices.SortStableFunc(indexed[name], func(a, b indexedRegion) int { return cmp.Compare(a.index, b.index) })
		for _, r := range indexed[name] {
			s.Frames = append(s.Frames, r.name)
		}
		f.Sequences = append(f.Sequences, s)
	}
}

type indexedRegion struct {
	index int
	name  string
}

func isWindowsPath(drive, rest string) bool {
	return len(drive) == 1 && (strings.HasPrefix(rest, `\`) || strings.HasPrefix(rest, "/"))
}

func (f *File) readAtlasPage(n *doc.Node) {
	width, height, _ := strings.Cut(n.String("size"), ",")
	page := &Page{At: n, Image: n.Name, Size: parseSize(width, height)}
	if n.Choice("repeat", "none", "x", "y", "xy") != 0 {
		page.Options.Wrap = texture.Repeat // a source has one mode for both axes
	}
	shrink, enlarge, _ := strings.Cut(n.String("filter"), ",")
	if strings.TrimSpace(cmp.Or(enlarge, shrink)) == "Nearest" {
		page.Options.Filter = texture.Nearest
	}
	page.Options.Mipmaps = strings.Contains(shrink, "MipMap")
	if n.Bool("pma", false) {
		page.Options.Alpha = texture.Premultiplied
	}
	page.Options.Resolution = n.Float("scale")
	if page.Options.Resolution < 0 {
		n.Child("scale").Fail("the scale is negative")
	}
	f.Pages = append(f.Pages, page)
}

func atlasRegion(n *doc.Node, page *Page) Region {
	r := Region{At: n, Page: page, Name: n.Name}
	bounds, offsets := numbers(n, "bounds", 4), numbers(n, "offsets", 4)
	if !n.Has("bounds") {
		n.Require("size")
		xy, size := numbers(n, "xy", 2), numbers(n, "size", 2)
		bounds = [4]float32{xy[0], xy[1], size[0], size[1]}
	}
	if !n.Has("offsets") {
		xy, size := numbers(n, "offset", 2), numbers(n, "orig", 2)
		offsets = [4]float32{xy[0], xy[1], size[0], size[1]}
	}
	w, h := bounds[2], bounds[3]
	r.Size = cmp.Or(mgl32.Vec2{offsets[2], offsets[3]}, mgl32.Vec2{w, h})
	r.Trim = geom.R(offsets[0], r.Size[1]-offsets[1]-h, w, h) // the offset is from the bottom
	r.Rotation = [...]texture.Rotation{
		texture.Upright, texture.Upright, texture.CounterClockwise, texture.CounterClockwise, texture.HalfTurn, texture.Clockwise,
	}[n.Choice("rotate", "false", "0", "true", "90", "180", "270")]
	if r.Rotation.Sideways() {
		w, h = h, w
	}
	r.Rect = geom.R(bounds[0], bounds[1], w, h)
	r.Borders, r.Padding = edges(numbers(n, "split", 4)), edges(numbers(n, "pad", 4))
	return r
}

// edges reads a split or a pad, in which -1 means none.
func edges(v [4]float32) texture.Borders {
	return texture.Borders{Left: max(v[0], 0), Right: max(v[1], 0), Top: max(v[2], 0), Bottom: max(v[3], 0)}
}

func numbers(n *doc.Node, name string, count int) (v [4]float32) {
	field := n.Child(name)
	if field == nil {
		return v
	}
	parts := strings.SplitN(field.Text, ",", count)
	for i := range count {
		whole, err := strconv.Atoi(strings.TrimSpace(parts[min(i, len(parts)-1)]))
		if err != nil || len(parts) != count || whole > doc.MaxNumber || whole < -doc.MaxNumber {
			field.Fail("%s is %.40q, which is not %d whole numbers", name, strings.TrimSpace(field.Text), count)
			break
		}
		v[i] = float32(whole)
	}
	return v
}
