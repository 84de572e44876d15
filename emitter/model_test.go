package emitter_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// model works an emitter's particles out one by one, in float64, and gives them as sprites. It flies them
// in small steps, so it shares no formula of their motion with the shader.
type model struct {
	emitter.Settings
	frames []*texture.Texture
	at     func(time float64) geom.Affine // the emitter's transform
}

const early = 1e-4 // the seconds by which births and deaths come early

func hash(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}

type dice uint32

func (d *dice) roll() float64 {
	*d += 0x9e3779b9
	return float64(hash(uint32(*d))>>8) / (1 << 24)
}

func (d *dice) within(r emitter.Range) float64 {
	return float64(r[0]) + float64(r[1]-r[0])*d.roll()
}

func orOne(r emitter.Range) emitter.Range {
	if r == (emitter.Range{}) {
		return emitter.Range{1, 1}
	}
	return r
}

func way(angle float64) mgl64.Vec2 { return mgl64.Vec2{math.Cos(angle), math.Sin(angle)} }

func turned(m geom.Affine, v mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{float64(m.A)*v[0] + float64(m.C)*v[1], float64(m.B)*v[0] + float64(m.D)*v[1]}
}

// over blends a list of values at a share of a life.
func over[T any](list []T, share float64, value func(T) float64) float64 {
	if len(list) == 0 {
		return 1
	}
	whole, part := math.Modf(share * float64(len(list)-1))
	return value(list[int(whole)])*(1-part) + value(list[min(int(whole)+1, len(list)-1)])*part
}

// sprites returns the particles at a time.
func (m model) sprites(now float64) *scene.Container {
	all, serial := scene.NewContainer(), uint32(0)
	stream := func(first, every float64, times, count int) {
		start := first - float64(m.WarmUp)
		born := func(beat int) bool {
			return beat < times && (m.Duration == 0 || first+float64(beat)*every < float64(m.Duration)-early)
		}
		if !born(0) {
			return
		}
		seed := hash(hash(m.Seed) + serial)
		serial++
		for beat := max(int((now-start-float64(orOne(m.Life)[1]))/every)-1, 0); born(beat) && start+float64(beat)*every <= now+early; beat++ {
			for i := range uint32(count) {
				m.add(all, dice(hash(hash(seed+uint32(beat))+i)), start+float64(beat)*every, now)
			}
		}
	}
	if m.Rate > 0 {
		stream(0, 1/float64(m.Rate), math.MaxInt, 1)
	}
	for _, b := range m.Bursts {
		switch {
		case b.Every == 0:
			stream(float64(b.At), 1, 1, b.Count)
		case b.Times == 0:
			stream(float64(b.At), float64(b.Every), math.MaxInt, b.Count)
		default:
			stream(float64(b.At), float64(b.Every), b.Times, b.Count)
		}
	}
	return all
}

func (m model) birthplace(d *dice) (at mgl64.Vec2, outward float64) {
	around, along, depth := d.roll(), 2*d.roll()-1, d.roll()
	w, h, hollow := float64(m.Shape.Width)/2, float64(m.Shape.Height)/2, float64(m.Shape.Hollow)
	radius := math.Sqrt(hollow*hollow + (1-hollow*hollow)*depth)
	switch m.Shape.Kind {
	case emitter.Point:
		return at, 2 * math.Pi * around
	case emitter.Line:
		at = mgl64.Vec2{1, 1}.Mul(math.Copysign(hollow+(1-hollow)*depth, along))
	case emitter.Ellipse:
		at = way(2 * math.Pi * around).Mul(radius)
	case emitter.Rectangle:
		level := 0.5*(1-hollow) + hollow*w/(w+h)
		switch {
		case around < level/2:
			at = mgl64.Vec2{along, -1}
		case around < level:
			at = mgl64.Vec2{along, 1}
		case around < (1+level)/2:
			at = mgl64.Vec2{1, along}
		default:
			at = mgl64.Vec2{-1, along}
		}
		at = at.Mul(radius)
	}
	at = mgl64.Vec2{at[0] * w, at[1] * h}
	return at, math.Atan2(at[1], at[0])
}

func (m model) add(to *scene.Container, d dice, birth, now float64) {
	age, life := max(now-birth, 0), d.within(orOne(m.Life))
	if now-birth+early >= life {
		return
	}
	at, outward := m.birthplace(&d)
	angle := float64(m.Direction) + float64(m.Spread)*(d.roll()-0.5)
	if m.Outward {
		angle += outward
	}
	velocity := way(angle).Mul(d.within(m.Speed))
	space, gravity := m.at(now), mgl64.Vec2{float64(m.Gravity[0]), float64(m.Gravity[1])}
	if m.Space == emitter.World {
		space = m.at(max(birth, 0))
		gravity = turned(space.Invert(), gravity)
	}
	const steps = 400
	for dt, i := age/steps, 0; i < steps; i++ {
		halfway := velocity.Add(gravity.Sub(velocity.Mul(float64(m.Drag))).Mul(dt / 2))
		at, velocity = at.Add(halfway.Mul(dt)), velocity.Add(gravity.Sub(halfway.Mul(float64(m.Drag))).Mul(dt))
	}

	share, widen := age/life, func(v float32) float64 { return float64(v) }
	size := float32(d.within(orOne(m.Size)) * over(m.SizeOverLife, share, widen))
	rotation := d.within(m.Rotation) + d.within(m.Spin)*age
	if m.Align {
		rotation += math.Atan2(velocity[1], velocity[0])
	}
	own, pick := emitter.Color(0xffffff), d.roll()
	if len(m.Colors) > 0 {
		own = m.Colors[int(pick*float64(len(m.Colors)))]
	}
	var tint uint32
	for shift := 0; shift < 24; shift += 8 {
		channel := func(c emitter.Color) float64 { return float64(c>>shift&255) / 255 }
		tint |= uint32(math.Round(255*channel(own)*over(m.ColorOverLife, share, channel))) << shift
	}
	frame := int((age + early) / life * float64(len(m.frames)))
	if m.FrameRate > 0 || m.RandomFrame {
		frame = int((age + early) * float64(m.FrameRate))
	}
	if m.RandomFrame {
		frame += int(d.roll() * float64(len(m.frames)))
	}

	sprite := scene.NewSprite(m.frames[frame%len(m.frames)])
	sprite.SetAnchor(0.5, 0.5)
	sprite.SetPosition(float32(at[0]), float32(at[1]))
	sprite.SetScale(size, size)
	sprite.SetRotation(float32(rotation))
	sprite.SetTintRGB(tint)
	sprite.SetAlpha(float32(math.Round(255*over(m.AlphaOverLife, share, widen)) / 255))
	holder := scene.NewContainer(sprite)
	holder.SetTransform(space)
	to.AddChild(holder)
}

// blobs returns three frames of one sheet, which differ and fade to their edges. So a small error in a
// particle's place makes a small one in the picture.
func blobs(t testing.TB) (frames []*texture.Texture) {
	sheet := rt.Paint(t, 36, 12, nil, func(x, y int) color.Color {
		fade := max(0, 1-math.Hypot(float64(x%12)-5.5, float64(y)-5.5)/5.5)
		return color.NRGBA{uint8(255 - 100*(x/12)), uint8(20 * (x%12 + 1)), uint8(50 + 100*(x/12)), uint8(255 * min(1, 2*fade))}
	})
	for i := range 3 {
		frame, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(float32(12*i), 0, 12, 12)})
		rt.Must(t, err)
		frames = append(frames, frame)
	}
	return frames
}

// alike checks that two pictures differ by no more than a hundredth of a pixel's move could explain, and
// that they show something.
func alike(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	if off := rt.Off(got, want, 5); off > 0 {
		t.Fatalf("%d pixels differ: %s and %s", off, rt.Save(t, "got", got), rt.Save(t, "want", want))
	}
	if lit(want) == 0 {
		t.Fatal("the picture is empty")
	}
}

// lit counts the pixels that are not black.
func lit(img *image.RGBA) (count int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i]|img.Pix[i+1]|img.Pix[i+2] != 0 {
			count++
		}
	}
	return count
}

func newEmitter(t testing.TB, s emitter.Settings, frames ...*texture.Texture) *emitter.Emitter {
	t.Helper()
	e, err := emitter.New(s, frames...)
	rt.Must(t, err)
	return e
}

func still(x, y float32) func(float64) geom.Affine {
	return func(float64) geom.Affine { return geom.Translate(x, y) }
}

var fountain = emitter.Settings{
	Rate: 40, Seed: 7, Life: emitter.Range{0.5, 1}, Speed: emitter.Range{30, 70}, Direction: -math.Pi / 2, Spread: 1.5,
	Gravity: mgl32.Vec2{0, 100}, Drag: 0.5, Spin: emitter.Range{-3, 3}, AlphaOverLife: []float32{1, 1, 0},
}
