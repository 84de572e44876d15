package conformance

import (
	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
)

// mutation is a change to the live scene. Op says which of the other fields count.
type mutation struct {
	Op, ID                       string
	Parent, Other, Layer, Target string
	Index                        *int
	Props, Node                  *props
	Commands                     []command
	DeltaTime                    float32
	Particle                     particleSpec
	Filter                       filterSpec
	Clear                        *bool
	ClearColor                   *rgb
}

// mutations grows as kinds does.
var mutations = map[string]func(*stage, *mutation){
	"set": func(s *stage, m *mutation) {
		s.assign(s.node(m.ID), m.Props)
		s.link(s.node(m.ID), m.Props)
	},
	"add":            func(s *stage, m *mutation) { s.place(s.build(m.Node), m) },
	"move":           func(s *stage, m *mutation) { s.place(s.node(m.ID), m) },
	"reparent":       func(s *stage, m *mutation) { s.node(m.Parent).Base().ReparentChild(s.node(m.ID)) },
	"remove":         onNode((*scene.Container).RemoveFromParent),
	"removeChildren": onNode((*scene.Container).RemoveChildren),
	"destroy":        onNode((*scene.Container).Destroy),
	"swap":           func(s *stage, m *mutation) { s.node(m.ID).Base().Parent().SwapChildren(s.node(m.ID), s.node(m.Other)) },
	"attach":         func(s *stage, m *mutation) { s.node(m.Layer).(*scene.RenderLayer).Attach(s.node(m.ID)) },
	"detach":         func(s *stage, m *mutation) { s.node(m.ID).Base().Layer().Detach(s.node(m.ID)) },

	"setFilter":          func(s *stage, m *mutation) { s.filters[s.node(m.ID)][or(m.Index, 0)].tune(&m.Filter) },
	"updateCacheTexture": onNode((*scene.Container).UpdateCache),
	"render": func(s *stage, m *mutation) {
		options := &warren.DrawOptions{Keep: !or(m.Clear, true), Background: m.ClearColor.color()}
		check(s.renderer.RenderTo(s.texture(&m.Target), s.node(m.ID), options))
	},
}

func onNode(method func(*scene.Container)) func(*stage, *mutation) {
	return func(s *stage, m *mutation) { method(s.node(m.ID).Base()) }
}

func (s *stage) place(n scene.Node, m *mutation) {
	parent := s.node(m.Parent).Base()
	if m.Index == nil {
		parent.AddChild(n)
	} else {
		parent.AddChildAt(n, *m.Index)
	}
}
