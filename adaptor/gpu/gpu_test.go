package gpu

import (
	"bytes"
	"errors"
	"image"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
)

// skipUnderRace is for tests that count allocations: under the race detector, the sync.Pool behind
// each C call drops its entries at random.
func skipUnderRace(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("allocations cannot be counted under the race detector")
	}
}

func TestContract(t *testing.T) {
	skipUnderRace(t)
	newRig(t, NewHeadless(), 1)
	adaptortest.Run(t, func() adaptor.Adaptor { return NewHeadless() })
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	skipUnderRace(t)
	r := newRig(t, NewHeadless(), 4)
	ranges, whole, data := spread(50, r.size), []adaptor.Range{{Size: r.size}}, make([]byte, r.size)
	fake := newFakeSurface(r)
	frame := func() {
		r.WriteBuffer(rigRecords, whole, data)
		r.WriteBuffer(rigRecords, ranges, data)
		r.frame()
		fake.calls = fake.calls[:0]
	}
	for range 10 {
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestRandomWritesEqualAModel(t *testing.T) {
	r := newRig(t, NewHeadless(), 64)
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	model := r.fill(0, 0, 0, 0)
	for frame := range 30 {
		for range 1 + random.IntN(3) {
			var ranges []adaptor.Range
			var data []byte
			longest, widestGap := 1<<random.IntN(9), 1<<random.IntN(9)
			for offset := 0; ; {
				offset += adaptor.RecordSize * random.IntN(widestGap)
				size := adaptor.RecordSize * (1 + random.IntN(longest))
				if offset+size > r.size {
					break
				}
				_, _ = source.Read(model[offset : offset+size])
				ranges, data = append(ranges, adaptor.Range{Offset: offset, Size: size}), append(data, model[offset:offset+size]...)
				offset += size
			}
			r.WriteBuffer(rigRecords, ranges, data)
		}
		r.frame()
		if frame%3 == 0 && !bytes.Equal(r.read(rigTarget), model) {
			t.Fatalf("frame %d differs from the model", frame)
		}
	}
	if r.scatter.pipeline == 0 {
		t.Error("nothing was scattered")
	}
}

func TestMoreRangesThanOnePacketHolds(t *testing.T) {
	r := newRig(t, NewHeadless(), 1100)
	data := make([]byte, r.size)
	_, _ = rand.NewChaCha8([32]byte{2}).Read(data)
	r.WriteBuffer(rigRecords, spread(r.size/adaptor.RecordSize, r.size), data)
	r.frame()
	if len(data) <= packetBytes || !bytes.Equal(r.read(rigTarget), data) {
		t.Error("the records differ from what was written")
	}
}

func TestATextureLargerThanOnePiece(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	const big = 3
	region := adaptor.Region{Texture: big, Rect: image.Rect(1, 2, 2101, 2102)}
	r.must(r.CreateTexture(big, adaptor.TextureDesc{Width: 2102, Height: 2102, Layers: 1, Levels: 1, Target: true}))
	want := make([]byte, 4*2100*2100)
	_, _ = rand.NewChaCha8([32]byte{3}).Read(want)
	r.WriteTexture(region, want)
	r.must(r.Submit())
	got := make([]byte, len(want))
	r.must(r.ReadTexture(region, got))
	if len(want) <= maxPieceBytes || !bytes.Equal(got, want) {
		t.Error("the pixels differ from what was written")
	}
}

func TestStagingMemoryFollowsUse(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	staged := func() (total int) {
		for _, c := range r.staging.spare {
			total += c.size
		}
		return total
	}
	const peak, big = 8 << 20, 3
	r.must(r.CreateBuffer(big, adaptor.BufferDesc{Size: peak}))
	r.WriteBuffer(big, []adaptor.Range{{Size: peak}}, make([]byte, peak))
	r.SetUniforms(make([]byte, peak))
	r.must(r.Submit())
	if staged() < 2*peak || r.Adaptor.uniforms.size < peak {
		t.Fatalf("at the peak: %d bytes of staging and %d of uniforms", staged(), r.Adaptor.uniforms.size)
	}
	for range idleSubmits + 2 {
		r.frame()
	}
	if staged() > 4*minChunkBytes || r.Adaptor.uniforms.size != minUniformBytes {
		t.Errorf("long after the peak: %d bytes of staging and %d of uniforms", staged(), r.Adaptor.uniforms.size)
	}
}

func TestBindGroupsAreCachedAndEvicted(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	want := r.fill(1, 2, 3, 4)
	for range 3 {
		r.frame()
	}
	if groups, pipelines := len(r.groups.byKey), len(r.programs[rigProgram].pipelines); groups != 1 || pipelines != 2 {
		t.Errorf("%d bind groups and %d pipelines, want 1 and 2", groups, pipelines)
	}

	// Recorded work outlives what it uses.
	r.record()
	r.DestroyTexture(rigWhite)
	r.DestroyBuffer(rigRecords)
	r.DestroyProgram(rigProgram)
	r.must(r.Submit())
	if !bytes.Equal(r.read(rigTarget), want) {
		t.Error("the frame was not drawn")
	}
	if n := len(r.groups.byKey); n != 0 {
		t.Errorf("%d bind groups outlive their texture", n)
	}
}

func TestTheBindGroupCacheIsBounded(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	const first, textures = 3, 130
	for i := range adaptor.Texture(textures) {
		r.white(first + i)
	}
	for i := range adaptor.Texture(textures * textures) {
		_, err := r.textureGroup([]adaptor.Binding{{Texture: first + i%textures}, {Texture: first + i/textures}})
		r.must(err)
		if len(r.groups.byKey) > maxGroups {
			t.Fatalf("%d bind groups", len(r.groups.byKey))
		}
	}
	for i := range adaptor.Texture(textures) {
		r.DestroyTexture(first + i)
	}
	r.must(r.Submit())
	if n := len(r.groups.byKey); n != 0 || textures*textures <= maxGroups {
		t.Errorf("%d bind groups outlive their textures", n)
	}
}

func TestBadSource(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	want := r.fill(5, 6, 7, 8)
	for _, c := range []struct{ source, mentions string }{
		{"\n\nfn f() { let x = ; }", ":3:"},
		{"\nfn f() -> f32 { return nowhere; }", ":2:"},
		{"\xff", ":1:"},
		{"\x00", "bad"},
		{"", "warren_vertex"},
		{strings.Replace(rigSource, "warren_fragment", "other", 1), "warren_fragment"},
		{strings.Replace(rigSource, "@binding(1)", "@binding(7)", 1), "7"},
	} {
		var compile *adaptor.CompileError
		err := r.CreateProgram(2, adaptor.ProgramDesc{Label: "bad \xff", Module: c.source, Slots: 1})
		if !errors.As(err, &compile) || !strings.Contains(compile.Log, c.mentions) {
			t.Errorf("got %v, want a CompileError that mentions %q", err, c.mentions)
		}
	}
	r.frame()
	if !bytes.Equal(r.read(rigTarget), want) {
		t.Error("an upload from before the errors was lost")
	}
}

func TestDeviceLoss(t *testing.T) {
	a := NewHeadless()
	for _, step := range []string{"before uploading", "while recording", "after submitting"} {
		r := newRig(t, a, 1)
		want := r.fill(9, 8, 7, 6)
		r.frame()
		if !bytes.Equal(r.read(rigTarget), want) {
			t.Fatalf("wrong pixels before a loss %s", step)
		}
		loseAt := func(now string) {
			if now == step {
				a.device.Lose()
			}
		}
		loseAt("before uploading")
		r.WriteBuffer(rigRecords, spread(16, r.size), make([]byte, 16*adaptor.RecordSize))
		r.record()
		loseAt("while recording")
		_ = r.Submit()
		loseAt("after submitting")
		for call, err := range map[string]error{
			"Present":       r.Present(rigTarget, false),
			"Submit":        r.Submit(),
			"ReadTexture":   r.ReadTexture(adaptor.Region{Texture: rigTarget, Rect: r.draw.Scissor}, want),
			"CreateBuffer":  r.CreateBuffer(3, adaptor.BufferDesc{Size: 32}),
			"CreateProgram": r.CreateProgram(2, adaptor.ProgramDesc{Module: rigSource, Slots: 1}),
		} {
			if !errors.Is(err, adaptor.ErrDeviceLost) {
				t.Errorf("after a loss %s, %s returned %v", step, call, err)
			}
		}
	}
}

func TestManyPassesGoToTheGPUInParts(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	r.frame()
	const rounds = 2 * maxPasses // of two passes each: one scatters, and one draws
	before, ranges := r.device.Submitted(), spread(16, r.size)
	want := r.fill(1, 2, 3, 4)
	for round := range rounds {
		data := bytes.Repeat([]byte{byte(round)}, len(ranges)*adaptor.RecordSize)
		r.WriteBuffer(rigRecords, ranges, data)
		for _, part := range ranges {
			copy(want[part.Offset:][:part.Size], data)
		}
		r.record()
	}
	r.must(r.Submit())
	parts := r.device.Submitted() - before // a browser does not count them
	if parts != 4 && !r.CallerBound() {
		t.Errorf("%d passes went in %d parts", 2*rounds, parts)
	}
	if !bytes.Equal(r.read(rigTarget), want) {
		t.Error("the picture is wrong")
	}
}

// benchmarkFrames runs frames that upload ranges and draw little, without their waiting.
func benchmarkFrames(b *testing.B, ranges []adaptor.Range, draws int) {
	r := newRig(b, NewHeadless(), 3125)
	r.draw.Count = 1
	r.white(3)
	data := make([]byte, r.size)
	b.ReportAllocs()
	for b.Loop() {
		r.WriteBuffer(rigRecords, ranges, data)
		r.SetUniforms(r.uniforms)
		r.BeginPass(&adaptor.Pass{Target: rigTarget})
		r.Start(&adaptor.Geometry{Program: rigProgram, Records: rigRecords, Indices: rigIndices})
		for i := range draws {
			r.draw.Textures[0].Texture = rigWhite + adaptor.Texture(i%2)
			r.Execute(&r.draw)
		}
		r.EndPass()
		r.must(r.Submit())
		b.StopTimer()
		r.must(r.Present(rigTarget, false))
		b.StartTimer()
	}
}

func BenchmarkFrame(b *testing.B) {
	const size = 100_000 * adaptor.RecordSize
	b.Run("still", func(b *testing.B) { benchmarkFrames(b, nil, 1) })
	b.Run("one range of 3.2 MB", func(b *testing.B) { benchmarkFrames(b, []adaptor.Range{{Size: size}}, 1) })
	b.Run("1000 ranges", func(b *testing.B) { benchmarkFrames(b, spread(1000, size), 1) })
	b.Run("2000 draws", func(b *testing.B) { benchmarkFrames(b, nil, 2000) })
}
