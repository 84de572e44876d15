package scene

import "github.com/warren2d/warren/geom"

// These let this package's views be culled before they are ever packed: see View.

// DrawnBounds returns ContentBounds, past which nothing is drawn.
func (p *panel) DrawnBounds() geom.Rect { return p.ContentBounds() }

// DrawnBounds returns ContentBounds, past which nothing is drawn.
func (m *Mesh) DrawnBounds() geom.Rect { return m.ContentBounds() }

// DrawnBounds returns ContentBounds, past which nothing is drawn.
func (l *TileLayer) DrawnBounds() geom.Rect { return l.ContentBounds() }

// DrawnBounds returns ContentBounds, past which nothing is drawn.
func (g *Graphics) DrawnBounds() geom.Rect { return g.ContentBounds() }
