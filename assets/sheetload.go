package assets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/packed"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var getSheet = register(Format[*Sheet]{
	Kind: KindSheet,
	Load: func(l *Loader, name string) (*Sheet, error) {
		layers := strings.Split(l.parent.part, layerMark)[1:]
		return loadSheet(l, name, layers, nil)
	},
	Inspect: func(l *Loader, name string) (Info, error) {
		f, err := l.parseSheet(name, nil)
		if err != nil {
			return Info{}, err
		}
		for _, page := range f.Pages {
			if page.Paint != nil && err == nil {
				_, err = page.Paint() // these pixels are a part of the file, so they are checked too
			}
		}
		return Info{Frames: len(f.Regions)}, err
	},
	Replace: (*Sheet).replace,
	Release: func(s *Sheet) {
		for _, t := range s.painted {
			destroy(t)
		}
	},
})

func (l *Loader) parseSheet(name string, layers []string) (*packed.File, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return packed.Parse(name, data, layers...)
}

// parsePacks parses a sheet and, once each, all the files that are linked to it.
func (l *Loader) parsePacks(name string, layers []string) ([]*packed.File, error) {
	first, err := l.parseSheet(name, layers)
	if err != nil {
		return nil, err
	}
	files, seen := []*packed.File{first}, map[string]bool{name: true}
	for i := 0; i < len(files); i++ {
		for _, link := range files[i].Linked {
			if seen[statedPlace(files[i].Name, link.Text)] {
				continue // every pack lists every other, and reading them all again is quadratic
			}
			name, data, err := l.ReadLinked(files[i].Name, link.Text)
			if err != nil {
				link.Fail("%w", err)
			} else if !seen[name] && len(files) == MaxPacks {
				link.Fail("the pack is over the limit of %d files", MaxPacks)
			}
			if link.Failed() {
				return nil, files[i].Err()
			}
			if !seen[name] {
				f, err := packed.Parse(name, data)
				if err != nil {
					return nil, err
				}
				files, seen[name] = append(files, f), true
			}
		}
	}
	return files, nil
}

// sheetBuilder joins the files of a pack into one Sheet.
type sheetBuilder struct {
	*Sheet
	given []*texture.Texture // the pages, if the game supplies them
	steps int
}

func loadSheet(l *Loader, name string, layers []string, given []*texture.Texture) (*Sheet, error) {
	files, err := l.parsePacks(name, layers)
	if err != nil {
		return nil, err
	}
	pages := 0
	for _, f := range files {
		pages += len(f.Pages)
	}
	if given != nil && len(given) != pages {
		return nil, fmt.Errorf("the sheet has %d page(s), and was given %d", pages, len(given))
	}
	b := sheetBuilder{Sheet: &Sheet{frames: map[string]int{}, animations: map[string]*Animation{}}, given: given}
	for _, f := range files {
		if err := b.addFile(l, f); err != nil {
			return nil, err
		}
	}
	// A list may name frames of any file in the pack.
	for _, f := range files {
		for _, list := range f.Sequences {
			b.addSequence(list)
		}
		if f.Err() != nil {
			return nil, f.Err()
		}
	}
	return b.Sheet, nil
}

// loadPage returns the texture of the next page.
func (b *sheetBuilder) loadPage(l *Loader, f *packed.File, page *packed.Page) (*texture.Texture, error) {
	if b.given != nil {
		return b.given[len(b.Pages)], nil
	}
	o := l.options
	o.Resolution = cmp.Or(o.Resolution, page.Options.Resolution)
	o.Filter = cmp.Or(o.Filter, page.Options.Filter)
	o.Wrap = cmp.Or(o.Wrap, page.Options.Wrap)
	o.Alpha = cmp.Or(o.Alpha, page.Options.Alpha)
	o.Mipmaps = o.Mipmaps || page.Options.Mipmaps
	if page.Paint == nil {
		t, name, err := l.With(o).linkedTexture(ImageLink{From: f.Name, Path: page.Image, Size: page.Size, Sole: len(f.Pages) == 1})
		if err == nil && l.maps {
			err = b.fitNormalMap(l.With(o), f, page, t, name)
		}
		if err != nil {
			page.At.Fail("%w", err)
		}
		return t, f.Err()
	}
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	img, err := page.Paint()
	if err != nil {
		return nil, err
	}
	o = imageOptions(o, f.Name)
	t, err := texture.New(img, &o)
	b.painted = append(b.painted, t)
	if err == nil && l.maps {
		err = b.paintMaps(page, t)
	}
	return t, err
}

func (b *sheetBuilder) addFile(l *Loader, f *packed.File) error {
	pages := map[*packed.Page]*texture.Texture{}
	for _, page := range f.Pages {
		t, err := b.loadPage(l, f, page)
		if err != nil {
			return err
		}
		frame := t.Frame()
		if frame.Rotation != texture.Upright || frame.Trim != geom.R(0, 0, frame.Rect.W, frame.Rect.H) {
			return errors.New("a sheet cannot be cut from a rotated or trimmed texture")
		}
		b.Pages = append(b.Pages, t)
		pages[page] = t
	}
	first := len(b.Frames)
	for _, r := range f.Regions {
		page := pages[r.Page]
		t, err := cut(page.Source(), logicalFrame(r, page))
		if err != nil {
			r.At.Fail("%q: %w", r.Name, err)
			return f.Err()
		}
		if _, taken := b.frames[r.Name]; !taken {
			b.frames[r.Name] = len(b.Frames)
		}
		b.Frames = append(b.Frames, Frame{r.Name, t, cmp.Or(r.Duration, DefaultDuration), unitOf(page).borders(r.Padding)})
	}
	for _, tag := range f.Tags {
		var frames []Frame
		for _, i := range tag.Regions() {
			frames = append(frames, b.Frames[first+i])
		}
		a := b.addAnimation(tag.At, tag.Name, frames, tag.Direction)
		if a == nil {
			return f.Err()
		}
		a.Repeat, a.Data = tag.Repeat, tag.Data
	}
	for _, slice := range f.Slices {
		if len(f.Pages) > 0 {
			b.addSlice(slice, first, unitOf(pages[f.Pages[0]]))
		}
	}
	return f.Err()
}

func (b *sheetBuilder) addSequence(list packed.Sequence) {
	frames := make([]Frame, len(list.Frames))
	for i, name := range list.Frames {
		at, ok := b.frames[name]
		if !ok {
			list.At.Fail("animation %q has the frame %q, which the sheet lacks", list.Name, name)
			return
		}
		frames[i] = b.Frames[at]
	}
	if len(frames) > 0 {
		b.addAnimation(list.At, list.Name, frames, scene.Forward)
	}
}

func (b *sheetBuilder) addAnimation(at *doc.Node, name string, frames []Frame, direction scene.Direction) *Animation {
	b.steps = min(b.steps+len(frames), MaxSteps+1)
	if b.steps > MaxSteps {
		at.Fail("the animations are over the limit of %d frames in all", MaxSteps)
		return nil
	}
	a := newAnimation(name, frames, direction)
	b.Animations, b.animations[name] = append(b.Animations, a), cmp.Or(b.animations[name], a)
	return a
}

func (b *sheetBuilder) addSlice(in packed.Slice, first int, u unit) {
	slice := Slice{Name: in.Name, Data: in.Data}
	for _, k := range in.Keys {
		key := SliceKey{Frame: first + k.Frame, Bounds: u.rect(k.Bounds), Center: u.rect(k.Center), Pivot: u.point(k.Pivot)}
		if key.Frame < len(b.Frames) && !key.Bounds.Empty() {
			whole := b.Frames[key.Frame].Texture
			part := whole.Frame().Crop(key.Bounds)
			part.Anchor = mgl32.Vec2{key.Pivot[0] / part.Size[0], key.Pivot[1] / part.Size[1]}
			part.Borders = packed.Around(key.Center, part.Size)
			var err error
			key.Texture, err = cut(whole.Source(), part)
			if err != nil {
				k.At.Fail("slice %q: %w", in.Name, err)
			}
		}
		slice.Keys = append(slice.Keys, key)
	}
	b.Slices = append(b.Slices, slice)
}

func logicalFrame(r packed.Region, page *texture.Texture) texture.Frame {
	f, u := r.Frame, unitOf(page)
	f.Rect, f.Trim, f.Size = u.rect(f.Rect), u.rect(f.Trim), u.point(f.Size)
	f.Rect.X += page.Frame().Rect.X
	f.Rect.Y += page.Frame().Rect.Y
	if !r.LogicalBorders {
		f.Borders = u.borders(f.Borders)
	}
	return f
}

// unit is the number of pixels in a logical unit. Its methods convert from pixels.
type unit float32

func unitOf(t *texture.Texture) unit { return unit(t.Source().Options().Resolution) }

func (u unit) of(pixels float32) float32     { return pixels / float32(u) }
func (u unit) point(p mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{u.of(p[0]), u.of(p[1])} }
func (u unit) rect(r geom.Rect) geom.Rect    { return geom.R(u.of(r.X), u.of(r.Y), u.of(r.W), u.of(r.H)) }

func (u unit) borders(b texture.Borders) texture.Borders {
	return texture.Borders{Left: u.of(b.Left), Top: u.of(b.Top), Right: u.of(b.Right), Bottom: u.of(b.Bottom)}
}

// cut is Source.Cut that also takes a frame with no pixels, as packers write for a blank picture.
func cut(s *texture.Source, f texture.Frame) (*texture.Texture, error) {
	if f.Rect.Empty() {
		s, f.Rect, f.Trim, f.Rotation = texture.Blank(1, 1).Source(), geom.R(0, 0, 1, 1), geom.Rect{}, texture.Upright
	}
	return s.Cut(f)
}
