package graph

import (
	"iter"
	"reflect"
	"slices"

	"github.com/warren2d/warren/shaders"
)

// filterChains are the runs of filters that what is under a group's root passes through, from a node up
// to the root. Nodes that share their filters mostly share a chain.
type filterChains struct {
	filters []shaders.Filter
	ends    []int
	listed  bool
}

// refilter follows a change to which nodes of a group have which filters. The group may be nil.
func (g *Group) refilter() {
	for ; g != nil; g = g.outer {
		if c := g.chains; c != nil && c.listed {
			clear(c.filters)
			c.filters, c.ends, c.listed = c.filters[:0], c.ends[:0], false
		}
	}
}

// FilterChains yields every chain of filters under the root, in nested groups too, and without the
// root's own. After a change to them it visits each node that has any.
func (g *Group) FilterChains() iter.Seq[[]shaders.Filter] {
	return func(yield func([]shaders.Filter) bool) {
		if g.chains == nil {
			g.chains = new(filterChains)
		}
		c := g.chains
		if !c.listed {
			c.list(g, g.Root)
			c.listed = true
		}
		for i := range c.ends {
			if !yield(c.at(i)) {
				return
			}
		}
	}
}

func (c *filterChains) at(i int) []shaders.Filter {
	if i == 0 {
		return c.filters[:c.ends[0]]
	}
	return c.filters[c.ends[i-1]:c.ends[i]]
}

func (c *filterChains) list(g *Group, top *Node) {
	for slot := range g.Filtered.All() {
		if n := g.Node(slot); n != top {
			c.add(n, top)
		}
	}
	for nested := range g.NestedWith(HasFilters) {
		c.list(nested, top)
	}
}

// add lists the chain of a node, unless it is one of the last few.
func (c *filterChains) add(n, top *Node) {
	const recent = 8
	first := len(c.filters)
	for ; n != top; n = n.Parent() {
		if n.Has(Offscreen) {
			c.filters = append(c.filters, n.Rare().Effects.Filters...)
		}
	}
	for i := len(c.ends) - 1; i >= max(len(c.ends)-recent, 0); i-- {
		if slices.EqualFunc(c.at(i), c.filters[first:], sameFilter) {
			c.filters = slices.Delete(c.filters, first, len(c.filters))
			return
		}
	}
	c.ends = append(c.ends, len(c.filters))
}

// sameFilter compares only pointers, as comparing a game's own values may panic.
func sameFilter(a, b shaders.Filter) bool {
	return reflect.TypeOf(a).Kind() == reflect.Pointer && a == b
}
