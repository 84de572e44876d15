// Package build turns folders of shaders into jobs, and their results into messages and files.
package build

import (
	"context"
	"fmt"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaderbuild/internal/compile"
	"github.com/warren2d/warren/shaders"
)

// Build is every variant of some shaders. One goroutine at a time may use it.
type Build struct {
	// Notes tell of what is no error but may not be meant, such as a shader with no GLSL.
	Notes []string

	variants     []variant
	results      map[string]compile.Result // by key
	untranslated []*shaders.Error          // found before any job, and so in every dialect
}

// variant is a job, unless its side has a fault.
type variant struct {
	side
	name, folder string
	dialect      adaptor.Dialect
	variant      shaders.Variant
	toolchain    compile.Toolchain
	job          compile.Job
	key          string
}

// Plan expands Warren's shaders and those in dirs, and finds the compilers that they need.
func Plan(ctx context.Context, tools *compile.Toolbox, dirs []string, dialects []adaptor.Dialect) (*Build, error) {
	b := &Build{results: map[string]compile.Result{}}
	users, err := b.find(dirs)
	if err != nil {
		return nil, err
	}
	for _, s := range users {
		b.review(s)
	}
	all := append(builtIn(), users...)
	for _, dialect := range dialects {
		compiler := compile.Glslang
		if dialect == adaptor.WGSL {
			compiler = compile.WGPU
		}
		toolchain, err := tools.Find(ctx, compiler)
		if err != nil {
			return nil, fmt.Errorf("%v needs a compiler: %w (or leave it out of -dialects)", dialect, err)
		}
		for _, s := range all {
			b.expand(s, dialect, toolchain)
		}
	}
	return b, nil
}

// review notes what is known of a shader before any compiler runs.
func (b *Build) review(s shader) {
	if s.glsl.file == "" {
		b.Notes = append(b.Notes, "there is no "+s.name+".glsl, so that shader will not run on every back end")
	}
	for _, warning := range s.glsl.program.Warnings() {
		b.Notes = append(b.Notes, warning.Error())
	}
	if s.glsl.fault != nil {
		b.untranslated = append(b.untranslated, s.glsl.fault)
	}
	if s.wgsl.fault != nil && s.wgsl.fault != s.glsl.fault {
		b.untranslated = append(b.untranslated, s.wgsl.fault)
	}
}

func (b *Build) expand(s shader, d adaptor.Dialect, t compile.Toolchain) {
	side := s.side(d)
	if side.file == "" {
		return
	}
	program := side.program
	if side.fault != nil {
		program = &shading.Program{} // for the variants that the manifest lists as failed
	}
	for _, v := range program.Variants(shading.MaxSlots) {
		entry := variant{side: side, name: s.name, folder: s.folder, dialect: d, variant: v, toolchain: t}
		if side.fault == nil {
			desc, _ := program.Expand(d, v) // fails only for a side with no file
			entry.job = compile.Job{
				Label:  fmt.Sprintf("%s (%v, %v)", side.file, d, v),
				Vertex: []byte(desc.Vertex), Fragment: []byte(desc.Fragment), Module: []byte(desc.Module), Slots: desc.Slots,
			}
			entry.key = entry.job.Key(t)
			if err := (compile.Batch{Jobs: []compile.Job{entry.job}}).Check(); err != nil {
				b.results[entry.key] = compile.Result{ExitCode: compile.NoVerdict, Output: "once translated, " + err.Error()}
			}
		}
		b.variants = append(b.variants, entry)
	}
}

// Len returns the number of jobs: the variants, in all dialects, of the shaders that could be translated.
func (b *Build) Len() (jobs int) {
	for _, v := range b.variants {
		if v.fault == nil {
			jobs++
		}
	}
	return jobs
}

// Pending takes what it can from the cache, and returns the other jobs. Equal jobs come once.
func (b *Build) Pending(cache Cache) []compile.Batch {
	var batches []compile.Batch
	seen := map[string]bool{}
	for _, v := range b.variants {
		_, decided := b.results[v.key]
		if v.fault != nil || decided || seen[v.key] {
			continue
		}
		seen[v.key] = true
		if result, ok := cache.get(v.key); ok {
			b.results[v.key] = result
			continue
		}
		n := len(batches)
		if n > 0 && batches[n-1].Toolchain == v.toolchain {
			grown := compile.Batch{Toolchain: v.toolchain, Jobs: append(batches[n-1].Jobs, v.job)}
			if grown.Check() == nil {
				batches[n-1] = grown
				continue
			}
		}
		batches = append(batches, compile.Batch{Toolchain: v.toolchain, Jobs: []compile.Job{v.job}})
	}
	return batches
}

// Finish takes a batch's results. An error means only that the cache did not keep them all.
func (b *Build) Finish(cache Cache, batch compile.Batch, results []compile.Result) (err error) {
	for i, job := range batch.Jobs {
		key := job.Key(batch.Toolchain)
		b.results[key] = results[i]
		if err == nil && results[i].ExitCode != compile.NoVerdict {
			err = cache.put(key, results[i])
		}
	}
	return err
}
