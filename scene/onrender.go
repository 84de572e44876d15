package scene

// OnRender has f called at the start of each Render that reaches a node, visible or not, until off is
// called. It leaves the node's other hooks in place, and comes after every node's SetOnRender. f may change
// the scene.
func OnRender(n Node, f func()) (off func()) {
	if f == nil {
		panic("scene: the hook is nil")
	}
	h := handle(n)
	hooks := &h.EditRare().RenderHooks
	hook := hooks.Add(f)
	h.Rewatch()
	return func() {
		hooks.Remove(hook)
		if !h.Destroyed() {
			h.Rewatch()
		}
	}
}
