package passes

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/shaders"
)

// WarmUp compiles a variant and draws with it in every blend mode, as drivers finish compiling only
// at the first draw with each state. A nil program is Warren's own. It waits for the driver.
func (e *Encoder) WarmUp(program *shaders.Program, v shaders.Variant, antialias bool) error {
	device := e.gpu.Device
	compiled, err := e.gpu.Programs.Get(program, v)
	if err != nil {
		return err
	}
	var shader *shaders.Shader
	if program != nil {
		shader = program.NewShader()
	}
	target := Target{Target: residency.Target{Label: "warm-up", Size: image.Pt(1, 1), Resolution: 1, Antialias: antialias}, Clear: true}
	target.Texture, err = device.CreateTexture(adaptor.TextureDesc{Label: target.Label, Width: 1, Height: 1, Target: true, Antialias: antialias})
	if err != nil {
		return err
	}
	e.Begin(&target)
	e.EnterTarget(&target)
	white := e.white()
	for mode := blend.Normal; mode <= blend.None; mode++ {
		u := e.drawQuad(shader, white, e.shapeOf(e.Surface.Pixels), mode)
		e.lastDraw().Geometry.Program = compiled
		for range v.Slots {
			e.Bind(white.Key)
		}
		e.BindExtras(shader, 0, u)
	}
	e.quads.records = append(e.quads.records, make([]gpulayout.Record, 2*shadercode.MaxAttributes)...) // for attributes to be read from
	counters := device.Counters
	err = e.Flush()
	device.Counters = counters
	device.DestroyTexture(target.Texture)
	device.Submit(0, false)
	device.Wait()
	return err
}
