package warren_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

func TestShadersReload(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		const params = "struct Params { float gain; };\n"
		r, dir := b.Open(t, warren.Options{}), t.TempDir()
		file := filepath.Join(dir, "fx.glsl")
		write := func(declarations, color string) {
			rt.Must(t, os.WriteFile(file+".new", []byte(declarations+"vec4 shade(Fragment f) { return "+color+"; }"), 0o644))
			rt.Must(t, os.Rename(file+".new", file))
		}
		write(params, "vec4(params.gain, 0, 0, 1) * sampleExtra0(f.uv)")
		watcher := r.WatchShaders(os.DirFS(dir))
		news := func() ([]string, error) {
			for range 60000 {
				changed, err := watcher.Reload()
				if changed != nil || err != nil {
					return changed, err
				}
				time.Sleep(time.Millisecond)
			}
			return nil, errors.New("nothing was reloaded")
		}
		first, err := watcher.Load("fx")
		rt.Must(t, err)
		second := first.Program().NewShader()
		stage := scene.NewContainer()
		for i, shader := range []*shaders.Shader{first, second} {
			rt.Must(t, shaders.SetParams(shader, struct{ Gain float32 }{1 / float32(i+1)}))
			sprite := rt.Block(float32(8*i), 0, 8, 8, white)
			sprite.SetShader(shader)
			stage.AddChild(sprite)
		}
		shows := func(left, right uint32) {
			t.Helper()
			img := rt.Frame(t, r, stage)
			rt.Pixel(t, img, 4, 4, rt.RGB(left))
			rt.Pixel(t, img, 12, 4, rt.RGB(right))
		}
		shows(0xff0000, 0x800000)

		write(params, "vec4(0, params.gain, 0, 1)")
		changed, err := news()
		if err != nil || !slices.Equal(changed, []string{"fx"}) {
			t.Fatalf("got %q and %v", changed, err)
		}
		first.SetExtra(0, nil) // which the game may still do
		shows(0x00ff00, 0x008000)

		for says, declarations := range map[string]string{
			"fx.glsl:2:1: there is no type oops": params + "oops x;",
			"Params":                             "struct Params { int gain; };",
			"place":                              params + "vec2 place(Vertex v) { return v.position; }",
		} {
			write(declarations, "vec4(1)")
			_, err = news()
			rt.ErrorSays(t, err, says)
			shows(0x00ff00, 0x008000)
		}
		rt.Must(t, os.Remove(file))
		if _, err := news(); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for a file that is gone", err)
		}
		// Only a driver finds this mistake.
		wrong := shaders.Source{Name: "fx", WGSL: "struct Params { gain: f32 }\nfn shade(f: Fragment) -> vec4f { return 1; }"}
		if err := r.ReloadShader(first, wrong); err == nil {
			t.Error("wrong WGSL was taken")
		}
		shows(0x00ff00, 0x008000)

		write(params, "vec4(0, 0, params.gain, 1) * sampleExtra2(f.uv)")
		_, err = news()
		rt.Must(t, err)
		shows(0x0000ff, 0x000080)
	})
}
