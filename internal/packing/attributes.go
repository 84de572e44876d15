package packing

import (
	"slices"

	"github.com/warren2d/warren/internal/gpulayout"
)

// Follow reports whether a drawing can go on with a setting. If only the attributes have changed, it
// writes them in place, so that the drawing keeps its buffers.
func (d *Drawing) Follow(setting *Setting) bool {
	if d.Setting.Same(setting) {
		return true
	}
	updated := d.Setting
	updated.Attributes, updated.AttributesVersion = setting.Attributes, setting.AttributesVersion
	hasOthers := func(p *DrawingPart) bool { return p.Part.custom }
	if !updated.Same(setting) || slices.ContainsFunc(d.Parts, hasOthers) {
		return false
	}
	d.Setting = updated
	stride := Stride(setting.Shader)
	for _, p := range d.Parts {
		records := d.Store.RecordsOf(&p.Part)
		for i := 0; i < len(records); i += stride {
			copy(gpulayout.Bytes(records[i+1:i+stride]), setting.Attributes)
		}
		d.Store.TouchPart(&p.Part, 0, len(records))
	}
	return true
}

// Custom notes that the draft has content with a shader and attributes other than the node's.
func (d *Draft) Custom() { d.part.custom = true }
