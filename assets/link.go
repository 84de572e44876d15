package assets

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// ReadLinked reads the file that the file from refers to as ref, and returns its name too. If
// the reference is stale or absolute, the file is looked for beside from.
func (l *Loader) ReadLinked(from, ref string) (name string, data []byte, err error) {
	name, err = l.search(ref, places(from, ref), func(name string) error {
		data, err = l.ReadFile(name)
		return err
	})
	return name, data, err
}

// ImageLink is a file's reference to an image.
type ImageLink struct {
	From string      // the name of the file
	Path string      // as the file has it
	Size image.Point // in pixels, if the file declares it
	Sole bool        // the file has no other image
}

// LinkedTexture loads the image of a link. If the path is stale or absolute, the image is looked
// for beside the file, also with another extension and, for a sole image, under the file's own
// base name. An image that is not where the path says must have the declared size.
func (l *Loader) LinkedTexture(link ImageLink) (*texture.Texture, error) {
	t, _, err := l.linkedTexture(link)
	return t, err
}

// linkedTexture also returns the name under which the image was found.
func (l *Loader) linkedTexture(link ImageLink) (t *texture.Texture, found string, err error) {
	stated := statedPlace(link.From, link.Path)
	var passedOver string
	found, err = l.search(link.Path, link.places(), func(name string) error {
		if link.Size.X > 0 && link.Size.Y > 0 && !strings.EqualFold(name, stated) {
			size, err := getImageSize(l, name)
			if err != nil {
				return err
			}
			if size != link.Size {
				passedOver = fmt.Sprintf("%s is %dx%d, not the declared %dx%d", name, size.X, size.Y, link.Size.X, link.Size.Y)
				return fs.ErrNotExist
			}
		}
		t, err = l.Texture(name)
		return err
	})
	if passedOver != "" && errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w (%s)", err, passedOver)
	}
	return t, found, err
}

// getImageSize decodes no pixels, so that a picture that is passed over costs no memory.
var getImageSize = Register(Format[image.Point]{
	Load: func(l *Loader, name string) (image.Point, error) {
		data, err := l.ReadFile(name)
		if err != nil {
			return image.Point{}, err
		}
		header, err := picture.ReadHeader(data)
		return header.Size, err
	},
	NoTextures: true,
})

var imageExtensions = []string{".png", ".webp", ".jpg", ".jpeg", ".gif", ".ktx2", ".dds"}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (link ImageLink) places() []string {
	names := places(link.From, link.Path)
	var stems []string
	if len(names) > 0 {
		stems = append(stems, stem(names[len(names)-1]))
	}
	if link.Sole {
		stems = append(stems, stem(link.From), stem(stem(link.From))) // the latter for hero.atlas.txt
	}
	for _, s := range stems {
		for _, ext := range imageExtensions {
			if !slices.Contains(names, s+ext) {
				names = append(names, s+ext)
			}
		}
	}
	return names
}

// cleanRef returns a reference with forward slashes, and without a query as in a.png?v=2.
func cleanRef(ref string) string {
	ref, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(ref), `\`, "/"), "?")
	return ref
}

// statedPlace returns where ref says that its file is, or "" if that is outside the file system.
func statedPlace(from, ref string) string {
	ref = cleanRef(ref)
	name := path.Join(path.Dir(from), ref)
	if ref == "" || path.IsAbs(ref) || strings.Contains(ref, ":") || !fs.ValidPath(name) {
		return ""
	}
	return name
}

// places lists where ref may lie, best first: where it says, then ever shorter tails of it under
// from's folder. All are inside the file system.
func places(from, ref string) (names []string) {
	const longestTail = 4
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	add(statedPlace(from, ref))
	parts := strings.Split(path.Clean(cleanRef(ref)), "/")
	for i := max(len(parts)-longestTail, 0); i < len(parts); i++ {
		tail := path.Join(parts[i:]...)
		if fs.ValidPath(tail) && tail != "." {
			add(statedPlace(from, tail))
		}
	}
	return names
}

// search opens the first of the names that exists, if need be with its letters in another case,
// as a file made on Windows or macOS may have them. It returns the name that it opened.
func (l *Loader) search(ref string, names []string, open func(name string) error) (string, error) {
	folders := &l.cache.folders
	for _, relist := range [...]bool{false, true} {
		if relist && !folders.forgetChanged(l.cache.fsys, names) {
			break
		}
		for _, name := range names {
			err := open(name)
			if errors.Is(err, fs.ErrNotExist) {
				actual := folders.actualName(l.cache.fsys, name)
				if actual == name {
					continue
				}
				name = actual
				err = open(name)
			}
			if !errors.Is(err, fs.ErrNotExist) {
				return name, err
			}
		}
	}
	return "", fmt.Errorf("cannot find %.200q inside the file system, there or beside this file: %w", ref, fs.ErrNotExist)
}
