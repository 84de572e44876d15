// Package svg loads SVG files as vector drawings, which stay sharp at any zoom and share batches
// with sprites.
//
// It draws paths and basic shapes, with their fills, strokes, gradients and opacity. What it cannot
// draw, such as text, filters and clip paths, it names in [Drawing.Unsupported]. It reads no other
// file and runs no script.
package svg

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image/color"
	"io"
	"math"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/internal/vector"
)

// Limits. A file past one is refused, as is one past those of package graphics.
const (
	MaxSize            = 64 << 20 // bytes of the file, once decompressed and with its entities replaced
	MaxDepth           = 256      // of nested elements, where what a use shows is nested in it
	MaxElements        = 1 << 18  // in the file, and drawn with each use counted again
	MaxPathData        = 16 << 20 // bytes of the attributes of drawn elements, with each use counted again
	MaxStops           = 1024     // of a gradient, and lengths in a dash pattern
	MaxRadialGradients = 512      // that differ in their stops or proportions; each is a texture of 256 KiB
	MaxStyleMatches    = 1 << 24  // steps of styling: selectors compared, and declarations, stops, dashes and viewports applied
)

// Drawing is the picture in an SVG file.
type Drawing struct {
	// Context holds the picture from (0, 0) to (Width, Height). Show it with scene.NewGraphicsFrom.
	Context       *graphics.Context
	Width, Height float32
	// Unsupported names, in order and once each, the elements and properties that would have changed
	// the picture and were left out: "text", "filter", "clipPath". It is empty if all was drawn.
	Unsupported []string
}

// Load returns the drawing in a .svg or .svgz file. After Reload the nodes that show it change with it.
func Load(l *assets.Loader, name string) (*Drawing, error) { return getPlain(l, name) }

// LoadTintable is Load for icons of one colour. What the file leaves to its page (currentColor, and
// shapes with no fill given) is white in place of black, so that a node's tint colours it.
func LoadTintable(l *assets.Loader, name string) (*Drawing, error) { return getTintable(l, name) }

// Parse is Load for the bytes of a file. It does not keep them. ink is the colour of what the file
// leaves to its page; nil means black.
func Parse(data []byte, ink color.Color) (*Drawing, error) { return parseFile("SVG", data, ink) }

var (
	getPlain    = assets.Register(format(assets.KindVector, color.Black))
	getTintable = assets.Register(format("", color.White))
)

func format(kind assets.Kind, ink color.Color) assets.Format[*Drawing] {
	load := func(l *assets.Loader, name string) (*Drawing, error) {
		data, err := l.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return parseFile(name, data, ink)
	}
	inspect := func(l *assets.Loader, name string) (assets.Info, error) {
		d, err := load(l, name)
		if err != nil {
			return assets.Info{}, err
		}
		return assets.Info{Width: int(math.Ceil(float64(d.Width))), Height: int(math.Ceil(float64(d.Height)))}, nil
	}
	return assets.Format[*Drawing]{Kind: kind, Load: load, Inspect: inspect, Replace: replace, NoTextures: true}
}

func replace(old, fresh *Drawing) {
	(*vector.Drawing)(old.Context).Take((*vector.Drawing)(fresh.Context))
	old.Width, old.Height, old.Unsupported = fresh.Width, fresh.Height, fresh.Unsupported
}

func parseFile(name string, data []byte, ink color.Color) (*Drawing, error) {
	data, err := decompress(data)
	if err != nil {
		return nil, doc.In(name, err)
	}
	if ink == nil {
		ink = color.Black
	}
	f := readFile(doc.New(name, data))
	if f.Err() != nil {
		return nil, f.Err()
	}
	drawing := draw(f, color.NRGBAModel.Convert(ink).(color.NRGBA))
	if f.Err() != nil {
		return nil, f.Err()
	}
	// This tessellates, which is better done while loading than in a frame.
	if err := drawing.Context.Err(); err != nil {
		return nil, doc.In(name, err)
	}
	return drawing, nil
}

func decompress(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		data, err = io.ReadAll(io.LimitReader(r, MaxSize+1))
		if err != nil {
			return nil, err
		}
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxSize>>20)
	}
	return data, nil
}
