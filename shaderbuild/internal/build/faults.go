package build

import (
	"fmt"
	"strings"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
	"github.com/warren2d/warren/shaders"
)

// Faults returns a message for each mistake, in an order that does not depend on who compiled what.
// Variants that fail alike share one.
func (b *Build) Faults() []string {
	var faults []string
	for _, e := range b.untranslated {
		faults = append(faults, e.Error())
	}
	first, others := map[shaders.Error]int{}, map[int][]string{}
	for _, v := range b.variants {
		e := b.explain(v)
		if e == nil || v.fault != nil {
			continue
		}
		where := fmt.Sprintf("(%v, %v)", v.dialect, v.variant)
		if i, seen := first[*e]; seen {
			others[i] = append(others[i], where)
			continue
		}
		first[*e] = len(faults)
		e.Log = where + " " + strings.ReplaceAll(e.Log, "\n", "\n\t")
		faults = append(faults, e.Error())
	}
	for i, variants := range others {
		faults[i] += "\n\talso in " + strings.Join(variants, " ")
	}
	return faults
}

// explain returns nil only for a variant that a compiler has passed.
func (b *Build) explain(v variant) *shaders.Error {
	result, compiled := b.results[v.key]
	switch {
	case v.fault != nil:
		return v.fault
	case !compiled:
		return &shaders.Error{File: v.file, Log: "it was not compiled"}
	case result.ExitCode == compile.NoVerdict:
		return &shaders.Error{File: v.file, Log: result.Output}
	case result.ExitCode != 0:
		return v.program.Explain(v.dialect, result.Output)
	}
	return nil
}
