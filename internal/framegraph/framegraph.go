// Package framegraph orders a frame's passes, after Filament's frame graph. A pass is first set up,
// declaring what it reads and writes, and executed only later. In between, passes whose output
// nobody reads are dropped, and temporary targets whose lifetimes do not overlap share a texture.
package framegraph

import (
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
)

// Resource names a texture within one frame. 0 is none.
type Resource int32

// Executor is the execute step of passes.
type Executor interface {
	// Execute runs a pass, given its number. Graph.Texture works meanwhile.
	Execute(pass int) error
}

// Graph is one frame. It reuses its memory, so a steady frame allocates nothing.
type Graph struct {
	Pool      *Pool
	resources []resource // from 1
	passes    []pass
	peak      int
}

type resource struct {
	label    string
	desc     Desc
	texture  adaptor.Texture
	imported bool
	needed   bool
	held     bool
	lastUse  int
}

type pass struct {
	label    string
	executor Executor
	writes   Resource
	reads    []Resource
	kept     bool
}

// Reset starts a new frame.
func (g *Graph) Reset() {
	g.resources, g.passes = append(g.resources[:0], resource{}), g.passes[:0]
}

// Import adds a texture that outlives the frame. Passes that write it always run.
func (g *Graph) Import(label string, t adaptor.Texture, desc Desc) Resource {
	g.resources = append(g.resources, resource{label: label, desc: desc, texture: t, imported: true})
	return Resource(len(g.resources) - 1)
}

// Create adds a temporary target. Its contents start undefined.
func (g *Graph) Create(label string, desc Desc) Resource {
	g.resources = append(g.resources, resource{label: label, desc: desc})
	return Resource(len(g.resources) - 1)
}

// Size returns the size of a resource's texture.
func (g *Graph) Size(r Resource) image.Point { return g.resources[r].desc.Size }

// Texture returns a resource's texture, during a pass that declared it.
func (g *Graph) Texture(r Resource) adaptor.Texture { return g.resources[r].texture }

// AddPass appends a pass that writes a resource, and returns its number, counted from 0.
func (g *Graph) AddPass(label string, writes Resource, executor Executor) int {
	i := len(g.passes)
	g.passes = slices.Grow(g.passes, 1)[:i+1]
	g.passes[i] = pass{label: label, executor: executor, writes: writes, reads: g.passes[i].reads[:0]}
	return i
}

// Read declares that a pass reads a resource.
func (g *Graph) Read(pass int, r Resource) {
	p := &g.passes[pass]
	if !slices.Contains(p.reads, r) {
		p.reads = append(p.reads, r)
	}
}

// compile walks back from the imported textures to find the passes that matter, and the last of
// them that uses each resource.
func (g *Graph) compile() {
	for i := len(g.passes) - 1; i >= 0; i-- {
		p := &g.passes[i]
		written := &g.resources[p.writes]
		p.kept = written.imported || written.needed
		if !p.kept {
			continue
		}
		for _, read := range p.reads {
			r := &g.resources[read]
			if !r.needed {
				r.needed, r.lastUse = true, i
			}
		}
	}
}

// Execute compiles the frame and runs its passes. It stops at the first error.
func (g *Graph) Execute() error {
	g.compile()
	held := 0
	g.peak = 0
	defer g.giveBack()
	hold := func(r *resource) (err error) {
		if r.texture == 0 {
			r.texture, err = g.Pool.take(r.label, r.desc)
			r.held = err == nil
			held++
		}
		return err
	}
	for i, p := range g.passes {
		if !p.kept {
			continue
		}
		if err := hold(&g.resources[p.writes]); err != nil {
			return err
		}
		g.peak = max(g.peak, held)
		if err := p.executor.Execute(i); err != nil {
			return err
		}
		for _, read := range p.reads {
			r := &g.resources[read]
			if r.held && r.lastUse == i {
				g.Pool.give(r.texture)
				r.held = false
				held--
			}
		}
	}
	return nil
}

// giveBack returns what a frame that stopped early still holds.
func (g *Graph) giveBack() {
	for _, r := range g.resources {
		if r.held {
			g.Pool.give(r.texture)
		}
	}
}

// Peak returns the most temporary targets that the last frame held at once.
func (g *Graph) Peak() int { return g.peak }
