package graph

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spatial"
)

// Culling and hit tests go by boxes, which may be larger than what they hold but never smaller.
// A leaf's is worked out when it is wanted. That of a container's children is kept with its branch,
// once it has been measured: while the container is shown any change drops it, and while it is not
// it grows to hold what changed. So a scene that is all in view keeps none up to date.

// Box returns a box, in its parent's space, around all that a slot and those under it draw or can be
// hit in. The group must have been flushed.
func (g *Group) Box(slot uint32) spatial.Box {
	g.Visited++
	pose := &g.Pose[slot]
	if pose.Flags&^(Rounded|Flashes|Adopted|misplaced) == 0 && pose.OnlyMoved() { // as most that wander out of view are
		at := &g.Position[slot]
		if pose.Kind == Container && pose.Branch != 0 && g.measured.Has(pose.Branch) {
			return g.boxes[pose.Branch].Moved(at[0], at[1])
		}
		if pose.Kind == Sprite && pose.Branch == 0 {
			return g.spriteBox(slot).Moved(at[0], at[1])
		}
	}
	if pose.Flags&standsIn != 0 {
		nested := g.NestedAt(slot)
		box := nested.rootBox()
		g.takeVisits(nested)
		return box
	}
	return g.boxAround(slot, pose.Branch, pose.Branch != 0)
}

// takeVisits counts the work on a nested group here, as no frame may show that one.
func (g *Group) takeVisits(nested *Group) {
	g.Visited, nested.Visited = g.Visited+nested.Visited, 0
}

// rootBox is Box for the group's root.
func (g *Group) rootBox() spatial.Box {
	if g.Root.HasParallax() && !g.Root.Has(Unseen) {
		return spatial.Everywhere
	}
	box := g.boxAround(0, 0, g.Links[0].Children != nil)
	if g.Cache != nil && !g.Root.Has(Unseen) { // its picture may be of what was there before
		local := g.Local(0)
		box = box.Union(g.Cache.drawn.Under(&local))
	}
	return box
}

func (g *Group) boxAround(slot, branch uint32, hasChildren bool) spatial.Box {
	pose := &g.Pose[slot]
	box := spatial.Nowhere
	switch {
	case pose.Flags&Unseen != 0:
		return spatial.Nowhere
	case pose.Flags&(Offscreen|HasShader|HasArea) != 0 || pose.Kind > Sprite:
		box = g.ownBox(slot)
	case pose.Kind == Sprite:
		box = g.spriteBox(slot)
	}
	if hasChildren {
		if !g.measured.Has(branch) {
			g.measure(slot, branch)
		}
		box = box.Union(g.boxes[branch])
	}
	if pose.OnlyMoved() {
		box = box.Moved(g.Position[slot][0], g.Position[slot][1])
	} else {
		local := g.Local(slot)
		box = box.Under(&local)
	}
	if pose.Flags&Offscreen != 0 && g.Filtered.Contains(slot) {
		// A filter may fill the corners of an area that is upright on the target, however the view is
		// turned. Its padding is in no box: see package visibility.
		box = box.Pad(box.Side())
	}
	return box
}

func (g *Group) spriteBox(slot uint32) spatial.Box {
	t, anchor := g.Links[slot].Texture, &g.Anchor[slot]
	if t == nil {
		return spatial.Nowhere
	}
	w, h := t.Width(), t.Height()
	trim := t.Frame().Trim // a file may put that outside the picture
	box := spatial.Box{Right: w, Bottom: h}.Union(spatial.Box{Left: trim.X, Top: trim.Y, Right: trim.Right(), Bottom: trim.Bottom()})
	x, y := anchor[0]*w, anchor[1]*h
	return spatial.Box{Left: box.Left - x, Top: box.Top - y, Right: box.Right - x, Bottom: box.Bottom - y}
}

// ownBox returns the box of what a node itself draws, in its own space, for any kind of node.
func (g *Group) ownBox(slot uint32) spatial.Box {
	n := g.Node(slot)
	rare, box := n.Rare(), spatial.Nowhere
	switch kind := n.Pose().Kind; {
	case kind == Camera || kind == Layer:
		return spatial.Everywhere // what these draw changes with no word to them
	case rare.Shader != nil && (*shading.Shader)(rare.Shader).Program().Places():
		return spatial.Everywhere
	case kind == Sprite:
		box = g.spriteBox(slot)
	case rare.Particles != nil:
		box = rare.Particles.Box()
	case kind == View:
		if !n.Has(Bounded) && !n.HasDrawnBounds() {
			return spatial.Everywhere
		}
		box = spatial.BoxOf(n.Drawn())
		if own := n.Own(); own != (geom.Rect{}) {
			box = box.Union(spatial.BoxOf(own))
		}
	}
	if g.Filtered.Contains(slot) && !rare.Effects.FilterArea.Empty() {
		box = box.Union(spatial.BoxOf(rare.Effects.FilterArea))
	}
	if rare.HitRect != (geom.Rect{}) {
		box = box.Union(spatial.BoxOf(rare.HitRect))
	}
	return box
}

func (g *Group) measure(slot, branch uint32) {
	box := spatial.Nowhere
	for child := range g.Links[slot].Children.Slots() {
		box = box.Union(g.Box(child))
		g.counted.Add(child)
	}
	g.boxes[branch] = box
	g.measured.Add(branch)
}

// Cheap reports whether Box costs little for a unit, or is about to pay off: a large container or a
// group is not measured while anything in it is shown.
func (g *Group) Cheap(slot uint32) bool {
	if !g.Special.Has(slot) {
		return true
	}
	branch := g.Pose[slot].Branch
	if g.Pose[slot].Flags&standsIn != 0 {
		g, branch = g.NestedAt(slot), 0
		if g.Cache != nil {
			return true
		}
	} else if branch == 0 {
		return true
	}
	return g.Spaces[branch] == nil || g.Spaces[branch].Shown == 0 || g.measured.Has(branch)
}

// boxChanged keeps the boxes and the indexes above a slot true after it changed.
func (g *Group) boxChanged(slot uint32) {
	for {
		parent := g.Pose[slot].Parent
		if g.indexed.Has(slot) {
			g.indexed.Remove(slot)
			index := g.Spaces[parent].index
			index.Loose = append(index.Loose, slot)
		}
		if !g.measured.Has(parent) {
			g.counted.Remove(slot)
			return
		}
		if g.branchShown(parent) {
			g.measured.Remove(parent)
		} else {
			box := g.Box(slot)
			if g.boxes[parent].Covers(box) {
				return
			}
			g.boxes[parent] = g.boxes[parent].Union(box)
		}
		if parent == 0 {
			return // the group around this one goes on from the stand-in
		}
		slot = g.joints[parent].slot
		if g.Units.Has(slot) && !g.Shown.Has(slot) {
			g.Retest.Add(slot)
		}
	}
}

func (g *Group) branchShown(branch uint32) bool {
	if branch != 0 {
		return g.Shown.Has(g.joints[branch].slot)
	}
	return g.InView()
}
