package pipes

import (
	"fmt"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Generated is content whose quads a generator works out in the vertex stage. It shares a draw with
// neighbours that have the same generator or none. The node needs DrawnBounds, as the CPU knows nothing of where they go.
type Generated struct {
	Generator *shaders.Generator
	Quads     int                // each takes 56 bytes of the GPU's, for each source among the textures
	Rows      int                // of the table that the generator reads
	Textures  []*texture.Texture // that it chooses from
}

// batchedQuads is the most that join the surrounding batch. More would slow every edit among the
// node's siblings, which rewrites their indices.
const batchedQuads = 2048

// Generate makes g all of the node's content, and returns its table. If the last Pack generated the same,
// the table is as that left it, and only what changes is uploaded, however the node has moved or faded.
// Otherwise it is all zeros, and fresh is true.
func (o *Output) Generate(g Generated) (table Table, fresh bool) {
	if g.Generator == nil || g.Quads < 1 || g.Rows < 0 || len(g.Textures) == 0 {
		panic("pipes: Generate needs a generator, a quad and a texture")
	}
	content, wanted := o.call.Content, (*packing.Generated)(&g)
	if content.Generated == nil {
		content.Generated = new(packing.Generated)
	}
	same := content.Generated.Become(wanted)
	if g.Quads > batchedQuads {
		return o.generateApart(same)
	}
	setting := &o.call.Setting
	content.Setting.Transform, content.Setting.Color = setting.Transform, setting.Color
	fresh = !same || !content.Part.Generates() || !content.Setting.SameLook(setting)
	if fresh {
		o.draft().Generate(content.Generated)
		o.call.Reshaped = o.draft().End(&content.Part)
		content.Setting, content.Packed, content.Edits = *setting, true, packing.Edits{}
	} else {
		o.call.Store.MoveGenerated(&content.Part, setting)
	}
	o.kept = true
	return Table{o.call.Store, &content.Part, g.Rows}, fresh
}

func (o *Output) generateApart(same bool) (table Table, fresh bool) {
	d, g := o.Drawing(), o.call.Content.Generated
	fresh = !same || len(d.parts.Parts) == 0 || !d.parts.Parts[0].Part.Generates()
	if fresh {
		d.Pack(0, func(p *batcher.Packer) { (*packing.Draft)(p).Generate(g) })
		(*packing.Draft)(&d.packer).Shrink()
		d.Show(0)
	}
	return Table{&d.parts.Store, &d.parts.Parts[0].Part, g.Rows}, fresh
}

// Table is what a generator reads with table(row). It is valid until Pack returns.
type Table struct {
	store *packing.Store
	part  *packing.Part
	rows  int
}

// Set writes rows, from one on. Those that are as they were cost no upload.
func (t Table) Set(first int, rows ...[4]uint32) {
	if first < 0 || first+len(rows) > t.rows {
		panic(fmt.Sprintf("pipes: rows %d to %d are outside a table of %d", first, first+len(rows), t.rows))
	}
	t.store.SetRows(t.part, first, rows)
}
