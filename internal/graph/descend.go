package graph

// Descents works out contexts down a tree. It remembers the upper parts of long paths, so that asking
// at each level of a deep tree takes linear time. The zero value is ready.
type Descents struct {
	index map[*Node]int // into known, as a map would allocate each value so large
	known []descent
}

type descent struct {
	ancestor *Node
	from, to Context
	shown    bool
}

// shortPath is the number of levels that are cheaper to work out again than to look up.
const shortPath = 12

// Forget must follow any change to the tree. It also lets go of the nodes.
func (d *Descents) Forget() {
	if len(d.known) > 0 {
		clear(d.index)
		clear(d.known)
		d.known = d.known[:0]
	}
}

// Descend returns the context inside n, given that inside an ancestor (nil for above the root).
// It reports false if that is not an ancestor, or if a node below it and above n is unseen.
func (d *Descents) Descend(from Context, ancestor, n *Node) (Context, bool) {
	to := from
	shown := d.descend(&from, &to, ancestor, n, 0)
	return to, shown
}

// Into is Shown in place, for paths that are taken for each of many nodes. to must start as a copy of from.
func (d *Descents) Into(to, from *Context, ancestor, n *Node) bool {
	return d.descend(from, to, ancestor, n, 0) && (n == ancestor || !n.Has(Unseen))
}

// Shown is Descend, but reports whether n itself is drawn when the ancestor is.
func (d *Descents) Shown(from Context, ancestor, n *Node) (Context, bool) {
	to := from
	shown := d.Into(&to, &from, ancestor, n)
	return to, shown
}

// descend turns to, which starts as from, into the context inside n.
func (d *Descents) descend(from, to *Context, ancestor, n *Node, climbed int) bool {
	if n == ancestor || n == nil {
		return n == ancestor
	}
	far := climbed >= shortPath
	if far {
		if i, ok := d.index[n]; ok && d.known[i].ancestor == ancestor && d.known[i].from == *from {
			*to = d.known[i].to
			return d.known[i].shown
		}
	}
	parent := n.Parent()
	shown := d.descend(from, to, ancestor, parent, climbed+1) && (parent == ancestor || !parent.Has(Unseen))
	to.enter(n)
	if far {
		if d.index == nil {
			d.index = map[*Node]int{}
		}
		d.index[n], d.known = len(d.known), append(d.known, descent{ancestor, *from, *to, shown})
	}
	return shown
}
