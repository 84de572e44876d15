package lights

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/lightpass"
)

// The shaders read one list of vectors:
//
//	0        the size of the light picture, and of the shadows' image
//	1        the pixels in a texel of that; 1 if there are normals; where the pairs start
//	lights   lightVectors each: see beam.write
//	edges    edgeVectors each: its ends; its occluder's opacity, depth (-1 for no limit) and number
//	pairs    two in a vector: where a cluster of edges is, and where a light is
const (
	headerVectors = 2
	lightVectors  = 6
)

// frame is the lightpass.Lighting of a Lit. It keeps only memory from one view to the next.
type frame struct {
	view    box
	ambient [3]float64 // whose sum then does not depend on the order
	order   []uint64
	spare   []beam
	beams   []beam
	shadows shadows
	data    []mgl32.Vec4
}

// part is a light or an occluder.
type part interface {
	addTo(f *frame, p *lightpass.Part)
}

// beam is a light that reaches the view. Its lengths are pixels.
type beam struct {
	box           box        // that it lights
	toDisc        mgl32.Vec4 // the matrix to the space in which its radius is 1; 0 if it is directional
	source        mgl32.Vec3 // where it is or, if it is directional, the way to it
	amount        mgl32.Vec3
	falloff       float32
	cone, feather float32 // angles from its axis

	search       box     // holds all that can cast a shadow in it
	size         float32 // the radius of its source
	shadowLength float32 // more than 0 if it is directional
	tile         tile
	inside       int // the number of the occluder that it is in, or 0, or insideAll
}

// insideAll is for a light that no occluder's depth limits.
const insideAll = -1

// noCone is wider than any angle, by more than a feather.
const noCone = 100

// Light draws the shadows, then the lights.
func (f *frame) Light(pass *lightpass.Pass) error {
	size := pass.Size()
	f.view = box{0, 0, float32(size.X), float32(size.Y)}
	f.ambient, f.beams = [3]float64{}, f.beams[:0]
	defer f.shadows.forget()
	pass.Parts(f.add)
	light := pass.Light(mgl32.Vec3{float32(f.ambient[0]), float32(f.ambient[1]), float32(f.ambient[2])})
	if len(f.beams) == 0 {
		return nil
	}
	f.sortBeams()
	f.data = append(f.data[:0], make([]mgl32.Vec4, headerVectors+lightVectors*len(f.beams))...)
	ofLights := len(f.data)
	shadowErr := f.shadows.gather(f, pass)

	normals := pass.Normals()
	texels := cmp.Or(f.shadows.size, image.Pt(1, 1))
	f.data[0] = mgl32.Vec4{f.view.right, f.view.bottom, float32(texels.X), float32(texels.Y)}
	f.data[1] = mgl32.Vec4{f.shadows.stride, float32(min(normals, 1)), float32(f.shadows.pairsAt)}
	for i := range f.beams {
		f.beams[i].write(f.data[headerVectors+lightVectors*i:])
	}
	var shadows lightpass.Image
	if f.shadows.pairs > 0 {
		shadows = pass.Temporary("shadows", texels)
		err := pass.Draw(shadows, lightpass.Quads{Shader: shadowShader(), Count: f.shadows.pairs * clusterEdges, Data: f.data, Blend: blend.Add})
		if err != nil {
			return err
		}
	}
	quads := lightpass.Quads{Shader: lightShader(), Count: len(f.beams), Data: f.data[:ofLights], Blend: blend.Screen}
	quads.Images[0], quads.Images[1] = normals, shadows
	return cmp.Or(pass.Draw(light, quads), shadowErr)
}

func (f *frame) add(p *lightpass.Part) bool {
	node, ok := p.Node.(part)
	if ok {
		node.addTo(f, p)
	}
	return true
}

// sortBeams puts them in an order that does not depend on how the scene was built, as each rounds the sum so far.
func (f *frame) sortBeams() {
	f.order = f.order[:0]
	for i := range f.beams {
		b := &f.beams[i]
		key := b.source.Dot(mgl32.Vec3{0.83, 0.56, 0.17}) + b.amount.Dot(mgl32.Vec3{7, 11, 13}) + b.cone + b.falloff
		f.order = append(f.order, uint64(math.Float32bits(key))<<32|uint64(i))
	}
	slices.Sort(f.order)
	f.beams, f.spare = f.spare[:0], f.beams
	for _, key := range f.order {
		f.beams = append(f.beams, f.spare[uint32(key)])
	}
}

// logRemainder turns an amount of light into the power of 2 that is stored.
var logRemainder = float32(math.Log2(lightpass.Remainder))

func (b *beam) write(to []mgl32.Vec4) {
	to[0] = mgl32.Vec4{b.box.left, b.box.top, b.box.right, b.box.bottom}
	to[1] = b.toDisc
	to[2] = b.source.Vec4(b.falloff)
	to[3] = b.amount.Mul(logRemainder).Vec4(0)
	to[4] = mgl32.Vec4{b.cone, b.feather, b.size, b.shadowLength}
	to[5] = mgl32.Vec4{b.tile.offset[0], b.tile.offset[1], float32(b.tile.channel), float32(b.inside)}
}

func (l *Ambient) addTo(f *frame, p *lightpass.Part) {
	amount, on := l.amount(p)
	if on {
		for i := range amount {
			f.ambient[i] += float64(amount[i])
		}
	}
}

func (l *Point) addTo(f *frame, p *lightpass.Part) { l.shine(f, p, box{-1, -1, 1, 1}, noCone, 0) }

func (l *Spot) addTo(f *frame, p *lightpass.Part) {
	half := l.angle / 2
	if !(half > 0) {
		return
	}
	half = min(half, 2*math.Pi)
	sin, cos := math.Sincos(min(float64(half), math.Pi))
	cone := box{0, -float32(sin), 1, float32(sin)}
	if cos < 0 {
		cone = box{float32(cos), -1, 1, 1}
	}
	l.shine(f, p, cone, half, half*min(max(l.feather, 0), 1))
}

// shine adds a lamp's beam, given the bounds of that for a radius of 1.
func (l *lamp) shine(f *frame, p *lightpass.Part, bounds box, cone, feather float32) {
	m := p.Transform(mgl32.Vec2{})
	scale, _ := scaleOf(&m)
	m.A, m.B, m.C, m.D = m.A*l.radius, m.B*l.radius, m.C*l.radius, m.D*l.radius
	w, h := hypot(m.A, m.C), hypot(m.B, m.D)
	lit := f.view.cut(box{m.TX - w, m.TY - h, m.TX + w, m.TY + h})
	if lit.empty() || !(l.radius > 0) {
		return
	}
	amount, on := l.amount(p)
	toDisc := m.Invert()
	b := beam{
		box: lit.cut(bounds.under(&m)).outward(1), toDisc: mgl32.Vec4{toDisc.A, toDisc.B, toDisc.C, toDisc.D},
		source: mgl32.Vec3{m.TX, m.TY, max(l.height, 0) * scale}, amount: amount, falloff: max(l.falloff, 0),
		cone: cone, feather: feather, search: nowhere, size: min(max(l.softness, 0), l.radius) * scale,
	}
	if !on || b.box.empty() || !toDisc.Finite() || !finite(b.source[2]+b.falloff+b.size+feather+w+h) {
		return
	}
	if l.shadows {
		b.search = b.box.union(boxAt(b.source.Vec2()).pad(b.size))
	}
	f.beams = append(f.beams, b)
}

func (l *Directional) addTo(f *frame, p *lightpass.Part) {
	const longest, widest = 1 << 20, 1 // a shadow in pixels, and a source in radians
	const endless = 4096               // what stands for an infinite shadow
	m := p.Transform(mgl32.Vec2{})
	scale := hypot(m.A, m.B)
	toLight := mgl32.Vec2{-m.A / scale, -m.B / scale}
	amount, on := l.amount(p)
	length, inside := l.shadowLength, insideAll
	if length > math.MaxFloat32 {
		length, inside = endless, 0
	}
	length = min(max(length*scale, 1.0/1024), longest)
	b := beam{
		box: f.view, source: toLight.Vec3(float32(math.Tan(float64(min(max(l.elevation, 0), 1.57))))), amount: amount,
		cone: noCone, search: nowhere, size: length * float32(math.Tan(float64(min(max(l.softness, 0), widest)))), shadowLength: length,
		inside: inside,
	}
	if !on || !finite(b.source[0]+b.source[1]+b.source[2]+b.size) {
		return
	}
	if l.shadows {
		b.search = f.view.union(f.view.moved(toLight.Mul(length)).pad(b.size))
	}
	f.beams = append(f.beams, b)
}
