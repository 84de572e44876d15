package graph

// Lighter is what package lightpass keeps for a node that is lit, or that opts out. Package execute calls it.
type Lighter interface {
	// Lights reports whether the node has a lighting of its own.
	Lights() bool
}

// Lighter returns the node's, or nil.
func (n *Node) Lighter() Lighter {
	e := n.Rare().Effects
	if e == nil {
		return nil
	}
	return e.Lighter
}

// Unlit reports whether the node itself opts out.
func (n *Node) Unlit() bool { return n.Lighter() != nil && !n.Lighter().Lights() }

// OnlyUnlitSprite reports whether the node's one effect is to opt out, and all that it draws is a plain sprite. Its frame
// then says so, and it needs no instruction.
func (n *Node) OnlyUnlitSprite() bool {
	children := n.Links().Children
	childless := children == nil || children.Len() == 0 && !children.Large() // a large list changes with no word to its owner
	plain := childless && n.Pose().Kind == Sprite && !n.Has(HasShader|Offscreen)
	return plain && n.Unlit() && n.Rare().Effects.Mask == nil
}

// Lit reports whether, of the nodes that draw n, the nearest that is lit or opts out is lit. If there is none, it
// returns otherwise.
func (n *Node) Lit(otherwise bool) bool {
	for n = n.drawnBy(); n != nil; n = n.drawnBy() {
		if n.Has(HasEffects) && n.Lighter() != nil {
			return n.Lighter().Lights()
		}
	}
	return otherwise
}

func (n *Node) drawnBy() *Node {
	if n.Has(Layered) {
		return n.Layer()
	}
	return n.Parent()
}
