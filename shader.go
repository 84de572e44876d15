package warren

import (
	"fmt"
	"slices"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// NewShader compiles a user's shader, and waits for the result. Bad source gives a *shaders.Error
// with the user's own file, line and column. The shader works with other renderers as well.
func (r *Renderer) NewShader(source shaders.Source) (*shaders.Shader, error) {
	program, err := shaders.Parse(source)
	if err != nil {
		return nil, err
	}
	if err := r.WarmUp(program, shaders.Variant{Slots: 1, Rich: true}); err != nil {
		return nil, err
	}
	return program.NewShader(), nil
}

// ReloadShader gives new source to a shader, and to all others of its program, which keep their values
// and textures. On an error nothing changes. Params and Attributes must stay as they are, since the
// game's Go code fills them, and place cannot be added. No renderer may be drawing the shader meanwhile.
func (r *Renderer) ReloadShader(shader *shaders.Shader, source shaders.Source) error {
	if shader == nil {
		panic("warren: ReloadShader needs a shader")
	}
	return r.reloadProgram(shader.Program(), source)
}

func (r *Renderer) reloadProgram(program *shaders.Program, source shaders.Source) error {
	fresh, err := shaders.Parse(source)
	if err != nil {
		return err
	}
	return (*shading.Program)(program).Replace((*shading.Program)(fresh), func() error {
		return r.WarmUp(fresh, shaders.Variant{Slots: 1, Rich: true})
	})
}

// CheckCompiler builds the simplest of Warren's own shaders, and waits for the result. A driver that
// opens and then compiles nothing fails here, while there is time to choose another.
func (r *Renderer) CheckCompiler() error {
	return r.guard(nil, func() error {
		_, err := r.stages.GPU.Programs.Get(nil, shaders.Variant{Slots: 1})
		return err
	})
}

// WarmUp builds variants of a program now, so that their first use drops no frame. With none given
// it builds all that this renderer may need. A nil program is Warren's own. It waits for the
// driver, so a loading screen that should keep moving passes one variant a frame.
func (r *Renderer) WarmUp(program *shaders.Program, variants ...shaders.Variant) error {
	if len(variants) == 0 {
		variants = (*shading.Program)(program).Variants(r.options.MaxTextures)
	}
	return r.guard(nil, func() error {
		for _, v := range variants {
			plain := v
			plain.Generator = nil // any variant may have one
			if !slices.Contains((*shading.Program)(program).Variants(r.options.MaxTextures), plain) {
				return fmt.Errorf("shader %s has no variant %v", program.Name(), v)
			}
			if err := r.stages.Encoder.WarmUp(program, v, r.options.Antialias); err != nil {
				return err
			}
		}
		return nil
	})
}
