package laws

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/scene"
)

var shrink = flag.Bool("shrink", false, "simplify each scene that fails for as long as it still does, and print it")

// simplifications are what shrinking may do to a node, just before the scene is first drawn.
var simplifications = []func(*scene.Container){
	func(c *scene.Container) { c.SetVisible(false) },
	func(c *scene.Container) { c.SetFilters() },
	func(c *scene.Container) { c.SetMask(nil) },
	func(c *scene.Container) { c.Uncache() },
	func(c *scene.Container) { c.SetShader(nil) },
	func(c *scene.Container) { c.SetRenderGroup(false) },
	func(c *scene.Container) { c.SetBlendMode(blend.Inherit) },
	func(c *scene.Container) { c.SetRoundPixels(false) },
}

// cut is a simplification of one of a sample's nodes.
type cut struct{ node, simplification int }

func (t *trial) applyCuts() {
	if t.sampled == nil || t.drawn {
		return
	}
	for _, c := range t.cuts {
		simplifications[c.simplification](t.sampled.nodes[c.node].Base())
	}
	t.drawn = true
	if *shrink {
		t.outline = outline(t.sampled, t.sampled.Stage, 0)
	}
}

// shrunk returns the simplest trial that fails as one does, or that one.
func shrunk(l law, failed *trial) *trial {
	if failed.sampled == nil {
		return failed
	}
	// Each simplification is tried on all nodes at once, and then on each half of those that resist it.
	var try func(simplification, first, end int)
	try = func(simplification, first, end int) {
		simpler := newTrial(failed.rig, failed.seed, 0)
		simpler.cuts = slices.Clone(failed.cuts)
		for node := first; node < end; node++ {
			simpler.cuts = append(simpler.cuts, cut{node, simplification})
		}
		if l.check(simpler) != nil {
			failed = simpler
		} else if middle := (first + end) / 2; middle > first {
			try(simplification, first, middle)
			try(simplification, middle, end)
		}
	}
	for simplification := range simplifications {
		try(simplification, 0, len(failed.sampled.nodes))
	}
	return failed
}

// outline describes a node and all that is drawn through it, a line each.
func outline(s *sample, n scene.Node, depth int) string {
	c := n.Base()
	if !c.Visible() {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n%*s%T %p at %v, scale %v, turned %v, alpha %v, %v", 2*depth, "", n, c, c.Position(), c.Scale(), c.Rotation(), c.Alpha(), c.BlendMode())
	for _, f := range c.Filters() {
		fmt.Fprintf(&b, ", %T %+v", f, f.Settings())
	}
	if c.Mask() != nil {
		fmt.Fprintf(&b, ", masked by %T %p %+v", c.Mask(), c.Mask().Base(), c.MaskOptions())
	}
	if c.Layer() != nil {
		fmt.Fprintf(&b, ", in layer %p", c.Layer().Base())
	}
	for word, applies := range map[string]bool{
		"cached": c.IsCached(), "a group": c.IsRenderGroup(), "rounded": c.RoundPixels(), "shaded": c.Shader() != nil, "PICKED": s.picked == n,
	} {
		if applies {
			b.WriteString(", " + word)
		}
	}
	for child := range c.Children() {
		b.WriteString(outline(s, child, depth+1))
	}
	if camera, ok := n.(*scene.Camera); ok && camera.World() != nil {
		b.WriteString(outline(s, camera.World(), depth+2))
	}
	return b.String()
}
