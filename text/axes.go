package text

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/warren2d/warren/text/internal/label"
)

// Axis is a way in which a variable font can vary.
type Axis struct {
	Tag               string // such as "wght", "wdth" or "slnt"
	Min, Default, Max float32
	Value             float32 // in this Font
}

func readAxes(loader *opentype.Loader) []Axis {
	raw, _ := loader.RawTable(opentype.MustNewTag("fvar"))
	table, _, err := tables.ParseFvar(raw)
	if err != nil {
		return nil // the font does not vary
	}
	var axes []Axis
	for _, a := range table.Axis {
		axes = append(axes, Axis{Tag: a.Tag.String(), Min: a.Minimum, Default: a.Default, Max: a.Maximum, Value: a.Default})
	}
	return axes
}

// Axes returns the axes of a variable font. Other fonts have none.
func (f *Font) Axes() []Axis { return slices.Clone(f.axes) }

// WithAxes returns the font with some of its axes set, by their tags. A value beyond the range of
// its axis is limited to that. The result shares f's tables and glyph cache; keep it, as each call
// makes a font whose glyphs are rasterised anew.
func (f *Font) WithAxes(values map[string]float32) (varied *Font, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			varied, err = nil, fmt.Errorf("text: the font is damaged: %v", cause)
		}
	}()
	axes := f.Axes()
	var tags []string
	for _, a := range axes {
		tags = append(tags, a.Tag)
	}
	for _, tag := range slices.Sorted(maps.Keys(values)) {
		i := slices.Index(tags, tag)
		switch {
		case i < 0:
			return nil, fmt.Errorf("text: font %q has no axis %q; it has %q", f.Family(), tag, tags)
		case !label.Finite(values[tag]):
			return nil, fmt.Errorf("text: axis %q is set to %v", tag, values[tag])
		}
		axes[i].Value = min(max(values[tag], axes[i].Min), axes[i].Max)
	}
	var coordinates []float32
	for _, a := range axes {
		coordinates = append(coordinates, a.Value)
	}
	face := font.NewFace(f.tables)
	if len(axes) > 0 {
		face.SetCoords(f.tables.NormalizeVariations(coordinates))
	}
	varied = &Font{tables: f.tables, em: f.em, axes: axes, atlas: f.atlas, pictorial: f.pictorial}
	varied.start(face)
	return varied, nil
}
