// Package adaptortest tests implementations of adaptor.Adaptor, and the code above them: Run checks
// an adaptor against the contract, and Faulty makes any adaptor fail.
package adaptortest

import (
	"errors"
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
)

// Run checks an adaptor by drawing with it and comparing the result with computed pixels. Each
// subtest locks a thread, calls open there for an adaptor that has not had Init, and closes it.
func Run(t *testing.T, open func() adaptor.Adaptor) {
	for _, test := range []struct {
		name  string
		check func(*rig)
	}{
		{"Info", checkInfo},
		{"Clear", checkClear},
		{"Orientation", checkOrientation},
		{"Uniforms", checkUniforms},
		{"Blend", checkBlend},
		{"Stencil", checkStencil},
		{"Topology", checkTopology},
		{"Antialias", checkAntialias},
		{"RandomDraws", checkRandomDraws},
		{"Layers", checkLayers},
		{"Mipmaps", checkMipmaps},
		{"Formats", checkFormats},
		{"Discard", checkDiscard},
		{"Samplers", checkSamplers},
		{"Slots", checkSlots},
		{"Copy", checkCopy},
		{"RandomWrites", checkRandomWrites},
		{"HugeOffsets", checkHugeOffsets},
		{"CallOrder", checkCallOrder},
		{"HandleReuse", checkHandleReuse},
		{"Programs", checkPrograms},
		{"InitAgain", checkInitAgain},
		{"SteadyFrames", checkSteadyFrames},
	} {
		t.Run(test.name, func(t *testing.T) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			r := &rig{Adaptor: open(), t: t}
			defer func() { r.must(r.Close()) }()
			r.init()
			test.check(r)
			r.must(r.Submit())
		})
	}
}

func checkInfo(r *rig) {
	i := r.info
	if i.Backend == "" || i.Device == "" || i.MaxSlots < 16 || i.MaxTextureSize < 2048 || i.MaxLayers < 16 ||
		i.MaxRecordBytes < 1<<20 || i.MaxIndexBytes < 1<<20 {
		r.t.Errorf("Info lacks a name or has too low a limit: %+v", i)
	}
	// The limits hold, each on its own.
	next := adaptor.Texture(len(r.sizes))
	for _, desc := range []adaptor.TextureDesc{
		{Width: i.MaxTextureSize, Height: 1, Layers: 1, Levels: 1, Target: true},
		{Width: 1, Height: i.MaxTextureSize, Layers: 1, Levels: 1},
		{Width: 1, Height: 1, Layers: i.MaxLayers, Levels: 1},
	} {
		r.must(r.CreateTexture(next, desc))
		r.DestroyTexture(next)
	}
}

func checkPrograms(r *rig) {
	good := quadProgram(r.info.Dialect, 1)
	spoil := strings.NewReplacer("* params[63]", "* misspelt", "+ params[0]", "+ misspelt").Replace
	inVertex, inFragment := good, good
	inVertex.Vertex, inVertex.Module = spoil(good.Vertex), spoil(good.Module)
	inFragment.Fragment, inFragment.Module = spoil(good.Fragment), spoil(good.Module)
	for _, bad := range []adaptor.ProgramDesc{inVertex, inFragment} {
		var compile *adaptor.CompileError
		if err := r.CreateProgram(r.lastProgram+1, bad); !errors.As(err, &compile) || !strings.Contains(compile.Log, "misspelt") {
			r.t.Errorf("bad source gave %v, want a *CompileError that names the identifier", err)
		}
	}

	// The handle that failed is free, the adaptor usable, and any binding may be absent.
	g := r.geometry(fill(image.Rect(0, 0, 2, 2), red))
	bare, triangle := g, r.quads(0, 1)
	bare.Program, triangle.Count = r.compile(bareProgram(r.info.Dialect)), 3
	r.SetUniforms(uniforms(side))
	r.BeginPass(new(cleared(r.screen)))
	r.Start(&bare)
	r.Execute(&triangle)
	r.Start(&g)
	r.Execute(new(r.quads(0, 1)))
	r.EndPass()
	r.must(r.Submit())
	r.expect("two programs in a pass", r.screen, solid(green).with(image.Rect(0, 0, 2, 2), solid(red)))
}

func checkHandleReuse(r *rig) {
	g := r.geometry(fill(whole, white))
	source := r.image(1, solid(white))
	for _, c := range []struct {
		area  image.Rectangle
		texel picture
	}{{image.Rect(0, 0, 3, 3), solid(red)}, {image.Rect(4, 4, 8, 8), solid(green)}, {image.Rect(1, 2, 3, 4), solid(blue)}} {
		r.DestroyBuffer(g.Records)
		r.DestroyBuffer(g.Indices)
		r.DestroyTexture(source)
		r.DestroyTexture(r.screen)
		r.DestroyProgram(r.program)
		r.lastBuffer, r.lastProgram, r.sizes = 0, 0, r.sizes[:r.screen]

		r.program, r.screen = r.compile(quadProgram(r.info.Dialect, 1)), r.target(side, false)
		g, source = r.geometry(fill(c.area, white)), r.image(1, c.texel)
		r.frame(adaptor.Pass{Target: r.screen}, g, r.sampling(0, 1, source, adaptor.Sampler{}))
		r.expect("reused handles", r.screen, solid(none).with(c.area, c.texel))
	}
}

func checkInitAgain(r *rig) {
	for _, area := range []image.Rectangle{image.Rect(0, 0, 3, 3), image.Rect(4, 4, 8, 8)} {
		g := r.geometry(fill(area, red))
		r.frame(adaptor.Pass{Target: r.screen}, g, r.quads(0, 1))
		r.expect("after Init", r.screen, solid(none).with(area, solid(red)))
		r.must(r.Present(r.screen, false))
		r.SetUniforms(uniforms(side)) // a loss leaves work that was never submitted
		r.pass(cleared(r.screen), g, r.quads(0, 1))
		r.init()
	}
}

func checkSteadyFrames(r *rig) {
	g := r.geometry(fill(whole, red), fill(whole, red), fill(whole, red))
	other, smooth := r.image(1, solid(white)), r.target(side, true)
	data, block, texel := records(fill(whole, red), fill(whole, blue), fill(whole, green)), uniforms(side), []byte{255, 255, 255, 255}
	everything := []adaptor.Range{{Size: len(data)}}
	scattered := []adaptor.Range{{Size: adaptor.RecordSize}, {Offset: 2 * adaptor.RecordSize, Size: adaptor.RecordSize}}
	draws := []adaptor.Draw{r.quads(0, 1), r.sampling(1, 1, other, adaptor.Sampler{Nearest: true}), r.quads(2, 1)}
	draws[0].Stencil, draws[1].Blend = adaptor.StencilIncrementAll, adaptor.BlendAdd
	pass := adaptor.Pass{Target: smooth, Clear: true, Stencil: true, ClearStencil: true}
	frame := func() {
		r.WriteBuffer(g.Records, everything, data)
		r.WriteBuffer(g.Records, scattered, data[:2*adaptor.RecordSize])
		r.WriteTexture(r.all(other), texel)
		block[16]++
		r.SetUniforms(block)
		r.BeginPass(&pass)
		r.Start(&g)
		for i := range draws {
			r.Execute(&draws[i])
		}
		r.EndPass()
		r.CopyTexture(r.all(smooth), r.screen, 0, image.Point{})
		if err := errors.Join(r.Submit(), r.Present(r.screen, false)); err != nil {
			r.t.Fatal(err)
		}
	}
	for range 10 {
		frame()
	}
	allocations := testing.AllocsPerRun(30, frame)
	if allocations != 0 {
		r.t.Errorf("a steady frame makes %v allocations", allocations)
	}
	r.expect("after many frames", r.screen, solid(blue))
}
