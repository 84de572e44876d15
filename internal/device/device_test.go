package device_test

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/texture/pixel"
)

// rig is a device on a recording adaptor, which fails the test if it sees the contract broken.
type rig struct {
	*device.Device
	t        *testing.T
	record   *record.Adaptor
	faulty   *adaptortest.Faulty
	geometry adaptor.Geometry
	image    adaptor.Texture
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRig(t *testing.T, edit func(*adaptor.Info)) *rig {
	r := &rig{t: t, record: record.New()}
	if edit != nil {
		r.record.SetInfo(edit)
	}
	r.faulty = adaptortest.NewFaulty(r.record)
	r.Device = must(device.Open(r.faulty, nil, false))
	t.Cleanup(func() {
		if err := errors.Join(r.Close(), r.record.Err()); err != nil {
			t.Error(err)
		}
	})
	r.geometry = adaptor.Geometry{
		Program: must(r.CreateProgram(adaptor.ProgramDesc{Vertex: "v", Fragment: "f", Slots: 1})),
		Records: must(r.CreateBuffer(adaptor.BufferDesc{Size: 1 << 16})),
		Indices: must(r.CreateBuffer(adaptor.BufferDesc{Kind: adaptor.Indices, Size: 24})),
	}
	r.image = r.texture(adaptor.TextureDesc{})
	return r
}

func (r *rig) texture(desc adaptor.TextureDesc) adaptor.Texture {
	desc.Width, desc.Height = 8, 8
	return must(r.CreateTexture(desc))
}

func (r *rig) draw() *adaptor.Draw {
	return &adaptor.Draw{Count: 6, Textures: []adaptor.Binding{{Texture: r.image}}, Scissor: image.Rect(0, 0, 8, 8)}
}

var uniforms [adaptor.ParamsSize]byte

// frame runs the draw in each of some passes, and returns the failure.
func (r *rig) frame(d *adaptor.Draw, present adaptor.Texture, passes ...adaptor.Pass) error {
	r.SetUniforms(uniforms[:])
	for _, pass := range passes {
		r.BeginPass(pass)
		r.Draw(r.geometry, d)
		r.EndPass()
	}
	r.Submit(present, false)
	r.Wait()
	return r.Failure()
}

func (r *rig) wantError(err error, words string) {
	r.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		r.t.Errorf("got %v, want an error with %q", err, words)
	}
}

func TestAHandleDiesWithItsResourceAndAdaptorsSeeOnlySlots(t *testing.T) {
	r := newRig(t, nil)
	pass := adaptor.Pass{Target: r.texture(adaptor.TextureDesc{Target: true})}
	for range 1100 { // past the last generation
		stale := r.draw()
		r.DestroyTexture(r.image)
		r.image = r.texture(adaptor.TextureDesc{})
		r.wantError(r.frame(stale, 0, pass), "invalid Execute: adaptor.Texture 1 is not live")
		r.DestroyTexture(stale.Textures[0].Texture)
		r.wantError(r.Failure(), "invalid DestroyTexture")
		if err := r.frame(r.draw(), pass.Target, pass); err != nil || t.Failed() {
			t.Fatal(err)
		}
		seen := r.record.Draws()[0].Textures[0].Texture
		if seen != 1 || !r.Alive(r.image) || r.Alive(stale.Textures[0].Texture) {
			t.Fatalf("the adaptor was given texture %d, or the wrong one is alive", seen)
		}
	}
}

func TestBreachesNeverReachTheAdaptor(t *testing.T) {
	r := newRig(t, nil)
	pass := adaptor.Pass{Target: r.texture(adaptor.TextureDesc{Target: true})}
	blocks := r.texture(adaptor.TextureDesc{Format: pixel.BC7})
	pixels := pixel.NewImage(pixel.BC7, image.Pt(16, 16))
	for words, spoil := range map[string]func(*adaptor.Draw){
		"indices from 1":  func(d *adaptor.Draw) { d.First = 1 },
		"scissor":         func(d *adaptor.Draw) { d.Scissor.Max.X++ },
		"pass's target":   func(d *adaptor.Draw) { d.Textures[0].Texture = pass.Target },
		"unknown wrap":    func(d *adaptor.Draw) { d.Textures[0].Sampler.Wrap = 3 },
		"not a target":    func(*adaptor.Draw) { r.BeginPass(adaptor.Pass{Target: r.image}) },
		"outside a pass":  func(*adaptor.Draw) { r.EndPass() },
		"called twice":    func(*adaptor.Draw) { r.SetUniforms(uniforms[:]) },
		"outside the buf": func(*adaptor.Draw) { r.WriteIndices(r.geometry.Indices, []adaptor.Range{{Size: 28}}, uniforms[:28]) },
		"inside a pass": func(*adaptor.Draw) {
			r.BeginPass(pass)
			r.Submit(0, false)
		},
		"not a whole level": func(*adaptor.Draw) {
			r.WriteTexture(adaptor.Region{Texture: blocks, Rect: image.Rect(0, 0, 8, 4)}, pixels, image.Point{})
		},
		"only RGBA8": func(*adaptor.Draw) {
			r.CopyTexture(adaptor.Region{Texture: blocks, Rect: image.Rect(0, 0, 8, 8)}, r.image, 0, image.Point{})
		},
	} {
		d := r.draw()
		spoil(d)
		r.wantError(r.frame(d, 0, pass), words)
		if err := r.frame(r.draw(), 0, pass); err != nil {
			t.Errorf("the frame after %q: %v", words, err)
		}
	}
}

func TestAnAdaptorThatDeclaresNoFeatureIsGivenNone(t *testing.T) {
	r := newRig(t, func(i *adaptor.Info) { i.Features = adaptor.Features{} })
	_, err := r.CreateTexture(adaptor.TextureDesc{Label: "hero", Width: 4, Height: 4, Format: pixel.BC1})
	r.wantError(err, "hero is BC1, which this device lacks")
	pass := adaptor.Pass{Target: r.texture(adaptor.TextureDesc{Target: true, Antialias: true}), Stencil: true}
	if err := r.frame(r.draw(), pass.Target, pass); err != nil {
		t.Fatal(err)
	}
	got := r.record.Draws()[0].Pass
	if got.DiscardSamples || got.DiscardStencil {
		t.Errorf("the pass is %+v", got)
	}
}

func TestOnlyWhatNothingReadsIsDiscarded(t *testing.T) {
	r := newRig(t, nil)
	smooth := adaptor.TextureDesc{Target: true, Antialias: true}
	screen, kept := r.texture(smooth), r.texture(smooth)
	smooth.Transient = true
	temporary := r.texture(smooth)
	want := []adaptor.Pass{
		{Target: screen, Clear: true, Stencil: true, ClearStencil: true},
		{Target: temporary, Clear: true, Stencil: true, ClearStencil: true, DiscardSamples: true, DiscardStencil: true},
		{Target: screen},
		{Target: temporary, Clear: true},
		{Target: temporary, Stencil: true, ClearStencil: true, DiscardSamples: true, DiscardStencil: true},
		{Target: kept, Clear: true, Stencil: true, ClearStencil: true, DiscardStencil: true},
		{Target: screen, Stencil: true, DiscardSamples: true, DiscardStencil: true},
	}
	passes := slices.Clone(want)
	for i := range passes {
		passes[i].DiscardSamples, passes[i].DiscardStencil = false, false
	}
	for range 2 {
		if err := r.frame(r.draw(), screen, passes...); err != nil {
			t.Fatal(err)
		}
		for i, d := range r.record.Draws() {
			if d.Pass != want[i] {
				t.Errorf("pass %d is %+v, want %+v", i, d.Pass, want[i])
			}
		}
	}
}

func TestSmallWritesAreCopiedAndLargeOnesLent(t *testing.T) {
	r := newRig(t, nil)
	records := bytes.Repeat([]byte{1}, 1<<16)
	r.WriteRecords(r.geometry.Records, []adaptor.Range{{Size: 32}, {Offset: 64, Size: 1 << 15}, {Offset: 1<<16 - 32, Size: 32}}, records)
	clear(records[:32])
	r.Submit(0, false)
	r.Reclaim()
	clear(records)
	r.Wait()
	ones := bytes.Count(r.record.Buffer(r.geometry.Records), []byte{1})
	if ones != 1<<15+64 || r.Counters.RecordBytes != ones {
		t.Errorf("%d bytes arrived, and %d were counted", ones, r.Counters.RecordBytes)
	}
}

func TestAFailureCostsOnlyWhatDependsOnIt(t *testing.T) {
	r := newRig(t, nil)
	pass := adaptor.Pass{Target: r.texture(adaptor.TextureDesc{Target: true})}
	r.Submit(0, false)
	r.Wait()
	r.faulty.FailAt(1, errors.New("no room"))
	r.image = r.texture(adaptor.TextureDesc{Label: "hero"})
	r.wantError(r.frame(r.draw(), 0, pass), "creating hero: no room")
	if err := r.frame(r.draw(), 0, pass); err != nil || r.Alive(r.image) || !r.Alive(pass.Target) || r.record.Total().Draws != 0 {
		t.Errorf("%d draws, error %v", r.record.Total().Draws, err)
	}

	r.faulty.FailAt(1, adaptor.ErrDeviceLost)
	if err := r.frame(r.draw(), 0, pass); !errors.Is(err, adaptor.ErrDeviceLost) {
		t.Fatal(err)
	}
	r.faulty.FailAt(1, errors.New("the driver is restarting"))
	if err := r.Reopen(); !errors.Is(err, adaptor.ErrDeviceLost) {
		t.Fatalf("a failure to reopen is %v", err)
	}
	if err := r.Reopen(); err != nil || r.Alive(pass.Target) {
		t.Fatalf("after reopening: %v", err)
	}
	r.DestroyTexture(pass.Target) // of the old device, so the adaptor must not hear of it
	r.Submit(0, false)
	r.Wait()
	if err := r.Failure(); err != nil {
		t.Error(err)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	r := newRig(t, nil)
	d, pass := r.draw(), adaptor.Pass{Target: r.texture(adaptor.TextureDesc{Target: true, Antialias: true})}
	pixels := pixel.NewImage(pixel.RGBA8, image.Pt(8, 8))
	frame := func() {
		r.WriteTexture(adaptor.Region{Texture: r.image, Rect: d.Scissor}, pixels, image.Point{})
		if err := r.frame(d, pass.Target, pass); err != nil {
			t.Fatal(err)
		}
	}
	frame()
	frame()
	allocations := testing.AllocsPerRun(20, frame)
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
