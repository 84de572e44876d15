package graph

// EditEffects returns the node's effects for writing. Call EffectsChanged afterwards.
func (n *Node) EditEffects() *Effects {
	r := n.EditRare()
	if r.Effects == nil {
		r.Effects = new(Effects)
	}
	return r.Effects
}

func (e *Effects) any() bool {
	return e != nil && (e.Mask != nil || len(e.Filters) > 0 || e.Lighter != nil)
}

// EffectsChanged updates the draw order, which brackets a node that has a mask or filters.
func (n *Node) EffectsChanged() {
	e, mask := n.Rare().Effects, n.Mask()
	offscreen := len(e.Filters) > 0 || mask != nil && (mask.Pose().Kind == Sprite || e.AlphaChannel)
	if changed := n.Set(HasEffects, e.any()); n.Set(Offscreen, offscreen) || changed || e.Lighter != nil {
		n.TouchPlace()
	}
	n.Store.Move(n.Slot)
	n.Rewatch()
}

// Mask returns the node's mask, or nil if it has none or that was destroyed.
func (n *Node) Mask() *Node {
	if e := n.Rare().Effects; e != nil && e.Mask != nil && !e.Mask.Destroyed() {
		return e.Mask
	}
	return nil
}

// SetMask changes the node's mask.
func (n *Node) SetMask(mask *Node) {
	old := n.Mask()
	if mask == nil && n.Rare().Effects == nil {
		return
	}
	n.EditEffects().Mask = mask
	if mask != nil {
		mask.EditRare().Masks++
		mask.SetUnseen(Masking, true)
	}
	if old != nil {
		r := old.EditRare()
		r.Masks--
		old.SetUnseen(Masking, r.Masks > 0)
	}
	n.EffectsChanged()
}
