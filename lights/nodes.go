package lights

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/lightpass"
	"github.com/warren2d/warren/scene"
)

// A light's values are read in each frame, so its setters mark nothing. Those that are negative count as 0, as a
// tween may overshoot, and a light with one that is NaN is left out.

// light is what every kind has.
type light struct {
	scene.Container
	color     color.NRGBA
	intensity float32
}

func (l *light) init(self scene.Node, c color.Color) {
	l.SetColor(c)
	l.intensity = 1
	lightpass.InitPart(self)
}

// Color returns the light's colour.
func (l *light) Color() color.NRGBA { return l.color }

// SetColor sets the light's colour; nil is white. The colour's alpha dims it. So do the node's own alpha and tint,
// and those of its ancestors below the Lit.
func (l *light) SetColor(c color.Color) {
	if c == nil {
		c = color.White
	}
	l.color = color.NRGBAModel.Convert(c).(color.NRGBA)
}

// SetColorRGB is SetColor for 0xRRGGBB, and allocates nothing.
func (l *light) SetColorRGB(rgb uint32) {
	l.color = color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// Intensity returns what the colour is multiplied by.
func (l *light) Intensity() float32 { return l.intensity }

// SetIntensity multiplies the colour. At 1, as at first, white light shows art as it is; more brightens it.
// Lights add up, to about 8.
func (l *light) SetIntensity(intensity float32) { l.intensity = intensity }

// amount returns the light's red, green and blue, and whether there is any.
func (l *light) amount(part *lightpass.Part) (mgl32.Vec3, bool) {
	const brightest = 1000
	scale := min(l.intensity, brightest) * float32(l.color.A) / (255 * 255)
	c := part.Color.Mul(scale)
	amount := mgl32.Vec3{c[0] * float32(l.color.R), c[1] * float32(l.color.G), c[2] * float32(l.color.B)}
	return amount, amount[0]+amount[1]+amount[2] > 0
}

// Ambient lights everything alike, and casts no shadow.
type Ambient struct{ light }

// NewAmbient returns an ambient light.
func NewAmbient(c color.Color) *Ambient {
	l := new(Ambient)
	l.init(l, c)
	return l
}

// caster is a light that can cast shadows.
type caster struct {
	light
	shadows  bool
	softness float32
}

// Shadows reports whether occluders block the light.
func (l *caster) Shadows() bool { return l.shadows }

// SetShadows has occluders block the light. At first they do not.
func (l *caster) SetShadows(on bool) { l.shadows = on }

// Softness returns the size of the light's source.
func (l *caster) Softness() float32 { return l.softness }

// SetSoftness gives the light's source a size: its radius or, for a directional light, the angle from its centre to its
// rim. Shadows are then sharp where they start, and soften with distance. At 0, as at first, they are hard.
// A source that would reach into an occluder shrinks to fit.
func (l *caster) SetSoftness(size float32) { l.softness = size }

// lamp is a light that has a place.
type lamp struct {
	caster
	radius, falloff, height float32
}

func (l *lamp) init(self scene.Node, radius float32, c color.Color) {
	l.radius, l.falloff, l.height = radius, 3, radius/4
	l.light.init(self, c)
}

// Radius returns how far the light reaches.
func (l *lamp) Radius() float32 { return l.radius }

// SetRadius sets how far the light reaches.
func (l *lamp) SetRadius(radius float32) { l.radius = radius }

// Falloff returns how quickly the light fades.
func (l *lamp) Falloff() float32 { return l.falloff }

// SetFalloff sets how quickly the light fades: at a share d of its radius, (1 - d²) to this power is left.
// It is 3 at first, and 0 gives an even disc.
func (l *lamp) SetFalloff(power float32) { l.falloff = power }

// Height returns how far the light is in front of the picture.
func (l *lamp) Height() float32 { return l.height }

// SetHeight sets how far the light is in front of the picture, which matters only to normal maps: a low light
// brings out their relief. At first it is a quarter of the radius.
func (l *lamp) SetHeight(height float32) { l.height = height }

// Point shines from its origin in every direction.
type Point struct{ lamp }

// NewPoint returns a point light.
func NewPoint(radius float32, c color.Color) *Point {
	l := new(Point)
	l.init(l, radius, c)
	return l
}

// Spot shines from its origin in a cone about its x axis. Aim it with SetRotation.
type Spot struct {
	lamp
	angle, feather float32
}

// NewSpot returns a spot light whose cone spans an angle, in radians.
func NewSpot(radius, angle float32, c color.Color) *Spot {
	l := &Spot{angle: angle, feather: 0.5}
	l.init(l, radius, c)
	return l
}

// Angle returns the width of the cone.
func (l *Spot) Angle() float32 { return l.angle }

// SetAngle sets the width of the cone, in radians from one side to the other.
func (l *Spot) SetAngle(radians float32) { l.angle = radians }

// Feather returns the share of the cone that fades.
func (l *Spot) Feather() float32 { return l.feather }

// SetFeather sets the share of the cone, from 0 to 1, over which it fades toward its sides. It is a half at first.
func (l *Spot) SetFeather(share float32) { l.feather = share }

// Directional shines everywhere along its x axis, as the sun does. Aim it with SetRotation.
type Directional struct {
	caster
	elevation, shadowLength float32
}

// NewDirectional returns a directional light.
func NewDirectional(c color.Color) *Directional {
	l := &Directional{elevation: math.Pi / 4, shadowLength: float32(math.Inf(1))}
	l.init(l, c)
	return l
}

// Elevation returns the angle between the light and the picture.
func (l *Directional) Elevation() float32 { return l.elevation }

// SetElevation sets the angle between the light and the picture, in radians, which matters only to normal maps.
// At first it is half of a right angle.
func (l *Directional) SetElevation(radians float32) { l.elevation = radians }

// ShadowLength returns how far shadows reach.
func (l *Directional) ShadowLength() float32 { return l.shadowLength }

// SetShadowLength sets how far shadows reach, for a world that is seen from above. They fade over the second half of that,
// and occluders' own art is lit whatever their depth. Infinity, as at first, is for a world that is seen from the side:
// occluders up to 2,048 away then count in full, and none past twice that.
func (l *Directional) SetShadowLength(length float32) { l.shadowLength = length }
