package graph

// Attach has a layer draw the node, after its other members.
func (n *Node) Attach(member *Node) {
	list := n.Rare().Members
	if b := member.Rare().LayerBlock; b != nil && b.List == list {
		return
	}
	member.LeaveLayer()
	member.TouchPlace()
	list.insert(list.count, member)
	member.setLayered(true)
	list.misplace(member)
}

// LeaveLayer has the node's parent draw it again.
func (n *Node) LeaveLayer() {
	if n.Has(Layered) {
		n.Rare().LayerBlock.List.remove(n)
		n.setLayered(false)
		n.TouchPlace()
	}
}

func (n *Node) setLayered(on bool) {
	before := n.layered()
	n.Set(Layered, on)
	if b := n.Links().Block; b != nil {
		b.List.addLayered(n.layered() - before)
	}
}

// layered counts the nodes at and under n that layers draw.
func (n *Node) layered() (count int) {
	if list := n.Links().Children; list != nil {
		count = list.layered
	}
	if n.Has(Layered) {
		count++
	}
	return count
}

func (l *List) addLayered(count int) {
	for count != 0 {
		l.layered += count
		b := l.Owner.Links().Block
		if b == nil {
			return
		}
		l = b.List
	}
}

// DetachMembers empties a layer.
func (n *Node) DetachMembers() {
	// One member may be the ancestor of another, so none may still look attached when places are touched.
	members := n.Rare().Members
	for member := range members.All() {
		member.setLayered(false)
	}
	members.empty((*Node).TouchPlace)
}

// Layer returns the layer that draws the node, or nil.
func (n *Node) Layer() *Node {
	if b := n.Rare().LayerBlock; b != nil {
		return b.List.Owner
	}
	return nil
}

// touchLayered marks the places of the descendants that layers draw, down to nested groups. They
// are shown only while their real ancestors are.
func (n *Node) touchLayered() {
	for child := range n.Links().Children.All() {
		if child.Has(Layered) {
			child.TouchPlace()
		}
		if child.Rooted() == nil {
			child.touchLayered()
		}
	}
}

// GroupForeignMembers makes a group of each layer member that lies in another group than its layer, as
// only a group can be drawn away from the store that holds it. It reports whether there was one.
func (g *Group) GroupForeignMembers() (found bool) {
	if !g.Reordered {
		return false
	}
	for slot := range g.Layers.All() {
		for _, b := range g.Links[slot].Rare.Members.blocks {
			if !b.Dirty {
				continue
			}
			for _, n := range b.Nodes {
				if own := n.Store.Group; own != g && own != nil && own.Root != n && !n.Contains(g.Root) {
					n.BorrowGroup()
					found = true
				}
			}
		}
	}
	return found
}
