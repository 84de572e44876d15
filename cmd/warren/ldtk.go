package main

import (
	"github.com/warren2d/warren/assets/ldtk"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// showProject shows the worlds one below the other, with their entities outlined.
func showProject(p *ldtk.Project, camera *scene.Camera) exhibit {
	const gap = 64
	all := scene.NewContainer()
	var bounds geom.Rect
	for _, w := range p.Worlds {
		view := ldtk.NewWorldView(w)
		view.Follow(camera)
		var box geom.Rect
		for i, level := range w.Levels {
			markEntities(level, view.Views[i])
			box = box.Union(level.Rect())
		}
		if !bounds.Empty() {
			view.SetPosition(bounds.X-box.X, bounds.Bottom()+gap-box.Y)
			box.X, box.Y = bounds.X, bounds.Bottom()+gap
		}
		bounds = bounds.Union(box)
		all.AddChild(view)
	}
	return exhibit{node: all, bounds: bounds, background: p.Background}
}

func markEntities(level *ldtk.Level, view *ldtk.View) {
	for _, l := range level.Layers {
		if len(l.Entities) == 0 {
			continue
		}
		outlines := scene.NewGraphics()
		for _, e := range l.Entities {
			box, c := e.Rect(), e.Color
			outlines.Rect(box.X, box.Y, box.W, box.H)
			outlines.StrokeRGB(uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B), 0.9, float32(l.GridSize)/16)
		}
		view.Layer(l).AddChild(outlines)
	}
}
