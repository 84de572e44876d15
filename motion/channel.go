package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// channel is a set of things that a step changes.
type channel uint8

const (
	positionX channel = 1 << iota
	positionY
	scale
	rotation
	alpha
	tint  // as 0xRRGGBB, which a float32 holds exactly
	other // a value

	properties = iota - 1 // of a node
	position   = positionX | positionY
)

func (c channel) get(n *scene.Container) mgl32.Vec2 {
	switch c {
	case scale:
		return n.Scale()
	case rotation:
		return mgl32.Vec2{n.Rotation()}
	case alpha:
		return mgl32.Vec2{n.Alpha()}
	case tint:
		rgb := n.Tint()
		return mgl32.Vec2{float32(uint32(rgb.R)<<16 | uint32(rgb.G)<<8 | uint32(rgb.B))}
	}
	return n.Position()
}

func (c channel) set(n *scene.Container, x, y float32) {
	switch c {
	case position:
		n.SetPosition(x, y)
	case positionX:
		n.SetX(x)
	case positionY:
		n.SetY(y)
	case scale:
		n.SetScale(x, y)
	case rotation:
		n.SetRotation(x)
	case alpha:
		n.SetAlpha(mgl32.Clamp(x, 0, 1))
	case tint:
		n.SetTintRGB(uint32(x))
	}
}

func mixColors(from, to uint32, progress float32) (rgb uint32) {
	for shift := 0; shift < 24; shift += 8 {
		a, b := float32(from>>shift&0xff), float32(to>>shift&0xff)
		rgb |= uint32(mgl32.Clamp(a+(b-a)*progress+0.5, 0, 255)) << shift
	}
	return rgb
}
