package shading

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/shadercode"
)

// The most textures in one batch.
const (
	MaxSlots     = 32 // with Warren's own program
	MaxUserSlots = 8  // with a shader
)

// Variant is one build of a program. A batch pays only for the slots and features that it uses.
type Variant struct {
	Slots int // a power of two
	// Rich adds flashes, distance fields, straight alpha, mipmaps and tiling of frames.
	// A user's program always has it.
	Rich bool
	// Indirect adds what the vertex stage looks up: the transforms of large containers, the frames of
	// playing animations, and the positions of meshes that bend. A user's program has it unasked.
	Indirect bool
	// Generator, if set, works out the quads.
	Generator *Generator

	host *Host
}

// VariantFor returns the cheapest variant that draws with so many textures.
func VariantFor(textures int, rich bool) Variant {
	return Variant{Slots: 1 << bits.Len(uint(max(textures, 1)-1)), Rich: rich}
}

func (v Variant) String() string {
	name := "slots" + strconv.Itoa(v.Slots)
	if v.Rich {
		name += "-rich"
	}
	if v.Indirect {
		name += "-indirect"
	}
	if v.Generator != nil {
		name += "-" + v.Generator.code.Name
	}
	if v.host != nil {
		name += "-" + v.host.name
	}
	return name
}

// Variants lists every variant that a renderer with so many texture slots may ask for.
func (p *Program) Variants(maxSlots int) []Variant {
	most := min(VariantFor(maxSlots, false).Slots, MaxSlots)
	if p != nil {
		most = min(most, MaxUserSlots)
	}
	var variants []Variant
	for slots := 1; slots <= most; slots *= 2 {
		if p == nil {
			variants = append(variants, Variant{Slots: slots}, Variant{Slots: slots, Indirect: true}, Variant{Slots: slots, Rich: true, Indirect: true})
		}
		variants = append(variants, Variant{Slots: slots, Rich: true})
	}
	return variants
}

// build is a variant of a program, as the bindings need to know it.
type build struct {
	*shadercode.Shader                   // the zero value for Warren's own program
	generator          shadercode.Shader // the zero value for none
	host               Host              // the zero value for none
	slots              int
	features           shadercode.Features
}

func (b build) textures() int { return b.slots + b.Extras + b.host.textures }

// Expand returns the full source of a variant, or an error if the program has only WGSL and d is GLSL.
func (p *Program) Expand(d adaptor.Dialect, v Variant) (adaptor.ProgramDesc, error) {
	b := build{Shader: &shadercode.Shader{}, slots: v.Slots, features: shadercode.Features{Rich: v.Rich, Indirect: v.Indirect}}
	if p != nil {
		b.Shader = p.code
		b.features.Rich = true
		b.features.Indirect = true
		b.features.User = true
		b.features.Place = p.code.Places
	}
	if v.Generator != nil {
		b.generator = *v.Generator.code
	}
	if v.host != nil {
		b.host = *v.host
		b.features.Rich = true
		b.features.Indirect = true
	}
	desc := adaptor.ProgramDesc{Label: p.Name() + " " + v.String(), Slots: b.textures()}
	switch {
	case d == adaptor.WGSL:
		desc.Module = b.module()
	case p != nil && b.Fragment == "":
		return adaptor.ProgramDesc{}, fmt.Errorf("shaders: this back end needs %s.glsl, and the shader has none", p.Name())
	default:
		desc.Vertex, desc.Fragment = b.vertexStage(d), b.fragmentStage(d)
	}
	return desc, nil
}

// text is a program's source as it is written.
type text struct{ strings.Builder }

// Inlined, it would add to a download for each of its many callers.
//
//go:noinline
func (t *text) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// attribute is a field of struct Attributes on its way through the stages.
type attribute struct {
	shadercode.Field
	varying string
	words   string // from which its type is made
}

// attributes spells each attribute's components with a format, which takes the half of a record and
// the lane. They lie end to end, from the half that the variable at gives.
func (b build) attributes(format string) []attribute {
	list := make([]attribute, len(b.Attributes))
	next := 0
	for i, f := range b.Attributes {
		words := make([]string, f.Rows)
		for row := range words {
			words[row] = fmt.Sprintf(format, next/4, next%4)
			next++
		}
		list[i] = attribute{Field: f, varying: "warren_attribute" + strconv.Itoa(i), words: strings.Join(words, ", ")}
	}
	return list
}
