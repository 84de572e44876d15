package scene

// IsWorld reports whether the node is an app's stage, or has been a camera's world. A game's coordinates
// are those of the nearest such node, or else of the top of the tree.
func (c *Container) IsWorld() bool {
	rare := c.node().Rare()
	return rare.IsWorld || rare.IsStage
}
