package warren

import (
	"fmt"
	"slices"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// NewShader compiles a user's shader, and waits for the result. Bad source gives a *shaders.Error
// with the user's own file and line, and so a shader that lacks the back end's language gives an
// error too. The shader works with other renderers as well.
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

// WarmUp builds variants of a program now, so that their first use drops no frame. With none given
// it builds all that this renderer may need. A nil program is Warren's own. It waits for the
// driver, so a loading screen that should keep moving passes one variant a frame.
func (r *Renderer) WarmUp(program *shaders.Program, variants ...shaders.Variant) error {
	if len(variants) == 0 {
		variants = (*shading.Program)(program).Variants(r.options.MaxTextures)
	}
	return r.guard(nil, func() error {
		for _, v := range variants {
			if !slices.Contains((*shading.Program)(program).Variants(r.options.MaxTextures), v) {
				return fmt.Errorf("shader %s has no variant %v", program.Name(), v)
			}
			if err := r.stages.Encoder.WarmUp(program, v, r.options.Antialias); err != nil {
				return err
			}
		}
		return nil
	})
}
