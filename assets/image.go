package assets

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// Texture loads an image, or the first frame of an animated one. A name like "hero@2x.png" sets
// the resolution. Formats other than PNG need their package imported.
func (l *Loader) Texture(name string) (*texture.Texture, error) { return getTexture(l, name) }

// Animation loads the frames of an animated PNG, GIF or WebP, or of an Aseprite file. Any other
// image is an animation of one frame.
func (l *Loader) Animation(name string) (*Animation, error) { return getAnimation(l, name) }

var getTexture = Register(Format[*texture.Texture]{
	Kind:    KindImage,
	Load:    (*Loader).loadMappedTexture,
	Inspect: inspectImage,
	Replace: (*texture.Texture).Replace,
	Release: destroy,
})

var getAnimation = Register(Format[*Animation]{
	Kind:    KindAnimation,
	Load:    (*Loader).loadAnimation,
	Inspect: inspectImage,
	Replace: func(old, fresh *Animation) {
		for i, t := range old.Frames[:min(len(old.Frames), len(fresh.Frames))] {
			t.Replace(fresh.Frames[i])
			fresh.Frames[i] = t
		}
		*old = *fresh
	},
	Release: func(a *Animation) {
		for _, t := range a.Frames {
			destroy(t)
		}
	},
})

func destroy(t *texture.Texture) { t.Source().Destroy() }

// imageOptions fills in what follows from the name, so that equal textures have equal keys.
func imageOptions(options texture.Options, name string) texture.Options {
	options.Label = cmp.Or(options.Label, name)
	options.Resolution = cmp.Or(options.Resolution, resolutionInName(path.Base(name)), 1)
	return options
}

func resolutionInName(base string) float32 {
	for _, rest := range strings.Split(base, "@")[1:] {
		digits, _, ok := strings.Cut(rest, "x")
		if ok && strings.Trim(digits, "0123456789.") == "" {
			resolution, _ := strconv.ParseFloat(digits, 32)
			return float32(resolution)
		}
	}
	return 0
}

func (l *Loader) decode(name string, maxFrames int) (*Animation, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return nil, err
	}
	a := &Animation{Name: stem(path.Base(name))}
	header, err := picture.Textures(data, &l.options, func(t *texture.Texture, d time.Duration) bool {
		a.Frames = append(a.Frames, t)
		a.Durations = append(a.Durations, cmp.Or(d, DefaultDuration))
		return l.ctx.Err() == nil && len(a.Frames) < maxFrames
	})
	a.Repeat = header.Repeat
	return a, cmp.Or(err, l.ctx.Err())
}

func inspectImage(l *Loader, name string) (Info, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return Info{}, err
	}
	header, err := picture.Textures(data, nil, func(*texture.Texture, time.Duration) bool { return true })
	return Info{Width: header.Size.X, Height: header.Size.Y, Frames: header.Frames}, err
}
