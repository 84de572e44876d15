package conformance

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
)

// Frame is one picture of a case, and what it took to draw.
type Frame struct {
	Image     *image.RGBA
	DrawCalls int
}

// Runner renders cases. It keeps its renderers from one to the next, as they hold compiled shaders.
type Runner struct {
	Open    func() adaptor.Adaptor // called for each renderer
	Assets  fs.FS
	NoAtlas bool
	Workers int
	Clock   func() time.Duration // nil for the real one

	renderers map[mode]*warren.Renderer
}

// mode is what a renderer cannot change once it is open.
type mode struct{ antialias, roundPixels bool }

// Run renders every frame of a case. A panic comes back as an error, and later cases are unharmed.
func (r *Runner) Run(c *Case) (frames []Frame, err error) {
	m := mode{c.Antialias, c.RoundPixels}
	defer func() {
		if cause := recover(); cause != nil {
			frames, err = nil, errors.Join(fmt.Errorf("%v", cause), r.close(m))
		}
	}()
	if c.Root == nil {
		return nil, errors.New("the case has no root")
	}
	renderer := r.renderer(m)
	pixels := func(logical int) int { return int(math.Round(float64(logical) * float64(c.Resolution))) }
	renderer.Resize(pixels(c.Width), pixels(c.Height), c.Resolution)
	renderer.SetBackground(c.Background.color())

	s := newStage(renderer, r.Assets)
	defer s.release()
	s.loadTextures(c.Textures)
	s.loadFonts(c.Fonts)
	root := s.build(append([]*props{c.Root}, c.Offscreen...)...)
	for _, step := range append([][]mutation{c.Setup}, c.Steps...) {
		for i := range step {
			lookup(mutations, "op", step[i].Op)(s, &step[i])
		}
		check(renderer.Render(root))
		frames = append(frames, Frame{DrawCalls: renderer.Stats().DrawCalls, Image: must(renderer.Screenshot())})
	}
	return frames, nil
}

func (r *Runner) renderer(m mode) *warren.Renderer {
	if r.renderers == nil {
		r.renderers = map[mode]*warren.Renderer{}
	}
	if r.renderers[m] == nil {
		r.renderers[m] = must(warren.NewRenderer(r.Open(), warren.Options{
			Antialias: m.antialias, RoundPixels: m.roundPixels, NoAtlas: r.NoAtlas, Workers: r.Workers, MaxTextures: MaxTextures,
			Clock: r.Clock,
		}))
	}
	return r.renderers[m]
}

func (r *Runner) close(m mode) error {
	renderer := r.renderers[m]
	delete(r.renderers, m)
	if renderer == nil {
		return nil
	}
	return renderer.Close()
}

// Close closes the renderers.
func (r *Runner) Close() (err error) {
	for m := range r.renderers {
		err = errors.Join(err, r.close(m))
	}
	return err
}

// MaxTextures is the number of slots in a batch that the draw counts assume.
const MaxTextures = 16

// DrawCalls is the contents of drawcalls.json.
type DrawCalls struct {
	MaxBatchableTextures int              `json:"maxBatchableTextures"`
	Cases                map[string][]int `json:"cases"` // by name, then by frame
}
