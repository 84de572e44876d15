// Package lights has lights, and the occluders that cast their shadows.
//
//	lamp := lights.NewPoint(120, color.RGBA{255, 200, 130, 255})
//	lamp.SetShadows(true)
//	hero.AddChild(lamp)
//	world := lights.NewLit(level, hero, lights.NewAmbient(color.RGBA{30, 34, 60, 255}))
//
// All that is under a Lit is lit by the lights under it, at any depth. A texture's source may have a normal map and a
// glow map: see texture.Source.SetNormalMap. Lit nodes are packed and batched as others are. However many lights there
// are, they add one draw, their shadows another, and normal maps one for each batch.
//
// Lights and occluders are nodes that draw nothing and have no bounds. Their lengths are in their own space. Make them
// with the New functions, as their zero values do nothing.
package lights

import (
	"sync"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/lightpass"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

//go:generate go run ../internal/shadergen

// The shaders are translated ahead of time, so that a game links no compiler for them. They have no parameters, and so
// can serve every renderer at once.
var (
	programs     = shading.NewPrograms(translated)
	lightShader  = shader("light")
	shadowShader = shader("shadow")
)

func shader(name string) func() *shaders.Shader {
	return sync.OnceValue((*shaders.Program)(shading.Named(programs, name)).NewShader)
}

// Lit is a container whose descendants are lit by the lights among them. With none, they are black. One inside another
// has only its own lights.
//
// Only what is drawn with the normal blend mode is lit. Additive content is a light of its own, and the other modes change
// what has been lit already.
type Lit struct{ scene.Container }

// NewLit returns a lit container with the given children.
func NewLit(children ...scene.Node) *Lit {
	l := new(Lit)
	lightpass.Set(l, new(frame))
	l.AddChild(children...)
	return l
}

// SetUnlit has a node and its descendants drawn as they are, under a Lit too. The lights among them still shine.
// A sprite with no children and no shader stays in its batch. A batch ends at each edge of any other node, so many of
// those are best kept under one container or layer.
func SetUnlit(node scene.Node, on bool) { lightpass.SetUnlit(node, on) }

// IsUnlit reports what SetUnlit set.
func IsUnlit(node scene.Node) bool { return lightpass.IsUnlit(node) }
