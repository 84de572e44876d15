package residency

import (
	"errors"
	"math/bits"
	"weak"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// Programs compiles each variant on first use, and keeps it for as long as its source exists.
type Programs struct {
	device *device.Device
	own    variants
	users  map[sources]*variants
}

// sources are a shader's code and a generator's. Either may be none.
type sources [2]weak.Pointer[shadercode.Shader]

func sourcesOf(p *shaders.Program, g *shaders.Generator) (key sources) {
	if p != nil {
		key[0] = weak.Make((*shading.Program)(p).Code())
	}
	key[1] = weak.Make(shading.CodeOf(g))
	return key
}

func (s sources) dropped() bool {
	var none weak.Pointer[shadercode.Shader]
	return s[0] != none && s[0].Value() == nil || s[1] != none && s[1].Value() == nil
}

// plainBuilds is how many sets of features there are with no host.
const plainBuilds = 4

// variants are by the logarithm of their slots, rounded up, and then by their features or their host.
type variants [6][plainBuilds + shading.Hosts]struct {
	handle adaptor.Program
	err    error // from the compiler, which would only say it again
}

// Get returns a variant of a program, or of Warren's own for nil. A new one waits for the driver.
func (ps *Programs) Get(p *shaders.Program, v shaders.Variant) (adaptor.Program, error) {
	all := &ps.own
	if p != nil || v.Generator != nil {
		key := sourcesOf(p, v.Generator)
		all = ps.users[key]
		if all == nil {
			if ps.users == nil {
				ps.users = map[sources]*variants{}
			}
			all = new(variants)
			ps.users[key] = all
		}
	}
	build := choice(v.Rich) + 2*choice(v.Indirect)
	if shading.HostNumber(v) > 0 {
		build = plainBuilds + shading.HostNumber(v) - 1
	}
	compiled := &all[bits.Len(uint(v.Slots-1))][build]
	if compiled.handle != 0 || compiled.err != nil {
		return compiled.handle, compiled.err
	}
	dialect := ps.device.Info.Dialect
	desc, err := (*shading.Program)(p).Expand(dialect, v)
	if err == nil {
		compiled.handle, err = ps.device.CreateProgram(desc)
	}
	if complaint, ok := errors.AsType[*adaptor.CompileError](err); ok {
		compiled.err = (*shading.Program)(p).Explain(dialect, complaint.Log)
		return 0, compiled.err
	}
	return compiled.handle, err
}

func choice(on bool) int {
	if on {
		return 1
	}
	return 0
}

func (ps *Programs) destroy(all *variants) {
	for _, features := range all {
		for _, compiled := range features {
			if compiled.handle != 0 {
				ps.device.DestroyProgram(compiled.handle)
			}
		}
	}
	*all = variants{}
}

// collect ends the programs whose sources were dropped. No queued draw can use one.
func (ps *Programs) collect() {
	for key, all := range ps.users {
		if key.dropped() {
			ps.destroy(all)
			delete(ps.users, key)
		}
	}
}

func (ps *Programs) forget() {
	ps.destroy(&ps.own)
	for _, all := range ps.users {
		ps.destroy(all)
	}
}
