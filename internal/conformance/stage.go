package conformance

import (
	"cmp"
	"io/fs"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// stage is a case while it runs.
type stage struct {
	renderer *warren.Renderer
	loader   *assets.Loader
	textures map[string]*texture.Texture
	fonts    map[string]*bitmap.Font
	nodes    map[string]scene.Node
	kinds    map[scene.Node]kind
	filters  map[scene.Node][]filter
}

func newStage(r *warren.Renderer, files fs.FS) *stage {
	return &stage{
		renderer: r,
		loader:   assets.New(files),
		textures: map[string]*texture.Texture{"white": texture.White()},
		fonts:    map[string]*bitmap.Font{},
		nodes:    map[string]scene.Node{},
		kinds:    map[scene.Node]kind{},
		filters:  map[scene.Node][]filter{},
	}
}

// kind is a type of node. assign and link, which may be nil, apply the fields that only it has:
// link those that name other nodes.
type kind struct {
	create       func(*stage, *props) scene.Node
	assign, link func(*stage, scene.Node, *props)
}

// kinds grows by an init function in the file of each family of nodes.
var kinds = map[string]kind{
	"container": {create: func(*stage, *props) scene.Node { return scene.NewContainer() }},
	"sprite":    {create: func(s *stage, p *props) scene.Node { return scene.NewSprite(s.texture(p.Texture)) }},
	"renderLayer": {
		create: func(*stage, *props) scene.Node { return scene.NewRenderLayer() },
		link: func(s *stage, n scene.Node, p *props) {
			for _, id := range p.Attach {
				n.(*scene.RenderLayer).Attach(s.node(id))
			}
		},
	},
}

func (s *stage) node(id string) scene.Node { return lookup(s.nodes, "node", id) }

// build makes trees, and returns the root of the first.
func (s *stage) build(roots ...*props) scene.Node {
	var (
		nodes []scene.Node
		specs []*props
		visit func(*props) scene.Node
	)
	visit = func(p *props) scene.Node {
		k := lookup(kinds, "node type", cmp.Or(p.Type, "container"))
		n := k.create(s, p)
		nodes, specs, s.kinds[n] = append(nodes, n), append(specs, p), k
		if p.ID != "" {
			s.nodes[p.ID] = n
			n.Base().SetLabel(p.ID)
		}
		for _, child := range p.Children {
			n.Base().AddChild(visit(child))
		}
		s.assign(n, p)
		return n
	}
	for _, root := range roots {
		visit(root)
	}
	for i, n := range nodes {
		s.link(n, specs[i])
	}
	return nodes[0]
}

type (
	textured interface{ SetTexture(*texture.Texture) }
	anchored interface{ SetAnchor(x, y float32) }
	// sized reaches a node's own methods, where they stand in for those of Container.
	sized interface {
		SetWidth(float32)
		SetHeight(float32)
	}
)

// assign applies the fields that name no other node.
func (s *stage) assign(n scene.Node, p *props) {
	if n, ok := n.(textured); ok && p.Texture != nil {
		n.SetTexture(s.texture(p.Texture))
	}
	if n, ok := n.(anchored); ok {
		setPoint(p.Anchor, n.SetAnchor)
	}
	c := n.Base()
	setPoint(p.Position, c.SetPosition)
	setPoint(p.Scale, c.SetScale)
	set(p.Rotation, c.SetRotation)
	setPoint(p.Pivot, c.SetPivot)
	setPoint(p.Origin, c.SetOrigin)
	setPoint(p.Skew, c.SetSkew)
	set(p.Alpha, c.SetAlpha)
	if p.Tint != nil {
		c.SetTint(p.Tint.color())
	}
	set(p.BlendMode, c.SetBlendMode)
	set(p.Visible, c.SetVisible)
	set(p.Renderable, c.SetRenderable)
	set(p.ZIndex, c.SetZIndex)
	set(p.SortableChildren, c.SetSortableChildren)
	set(p.IsRenderGroup, c.SetRenderGroup)
	set(p.RoundPixels, c.SetRoundPixels)
	assign := s.kinds[n].assign
	if assign != nil {
		assign(s, n, p)
	}
	set(p.Width, n.(sized).SetWidth)
	set(p.Height, n.(sized).SetHeight)
}

// link applies the fields that may name other nodes.
func (s *stage) link(n scene.Node, p *props) {
	link := s.kinds[n].link
	if link != nil {
		link(s, n, p)
	}
	s.setEffects(n, &p.effectProps)
}
