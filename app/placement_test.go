package app

import (
	"image"
	"math/rand/v2"
	"testing"
)

var titleBar = insets{left: 5, top: 30, right: 5, bottom: 5}

// withTaskBar returns a monitor to the right of another, in pixels.
func withTaskBar(width, height int, scale float64) *display {
	corner := image.Pt(1000, -50)
	return &display{
		bounds: image.Rect(0, 0, width, height).Add(corner), workArea: image.Rect(0, 0, width, height-40).Add(corner), scale: scale,
	}
}

func TestTheSizeThatAWindowOpensAt(t *testing.T) {
	small := func(s Scaling, w WindowConfig) Config { return Config{Width: 320, Height: 180, Scaling: s, Window: w} }
	for name, c := range map[string]struct {
		config  Config
		monitor *display
		want    image.Point
	}{
		"an unscaled stage":     {small(NoScaling, WindowConfig{}), withTaskBar(1920, 1080, 1), image.Pt(320, 180)},
		"a small stage":         {small(Letterbox, WindowConfig{}), withTaskBar(1920, 1080, 1), image.Pt(1280, 720)},
		"at 150%":               {small(Integer, WindowConfig{}), withTaskBar(1920, 1080, 1.5), image.Pt(1280, 720)},
		"at 4K":                 {small(Expand, WindowConfig{}), withTaskBar(3840, 2160, 2), image.Pt(2880, 1620)},
		"on a laptop":           {small(Integer, WindowConfig{}), withTaskBar(1366, 768, 1), image.Pt(960, 540)},
		"a width alone":         {small(Letterbox, WindowConfig{Width: 640}), withTaskBar(1920, 1080, 1), image.Pt(640, 360)},
		"a multiple at 150%":    {small(Integer, WindowConfig{Height: 540}), withTaskBar(1920, 1080, 1.5), image.Pt(1280, 720)},
		"a multiple too large":  {small(Integer, WindowConfig{Width: 1920}), withTaskBar(1920, 1080, 1), image.Pt(1600, 900)},
		"a maximum":             {small(Letterbox, WindowConfig{MaxWidth: 700, MaxHeight: 400}), withTaskBar(1920, 1080, 1), image.Pt(700, 400)},
		"a minimum too large":   {small(NoScaling, WindowConfig{MinWidth: 5000}), withTaskBar(1920, 1080, 1), image.Pt(1910, 180)},
		"a middling stage":      {Config{Width: 800, Height: 600, Scaling: Letterbox}, withTaskBar(1920, 1080, 1.5), image.Pt(1200, 900)},
		"720p on 1080p at 150%": {Config{Width: 1280, Height: 720}, withTaskBar(1920, 1080, 1.5), image.Pt(1787, 1005)},
	} {
		got := c.monitor.place(&c.config, &c.config.Window, titleBar)
		room := c.monitor.room(titleBar)
		lean := got.Min.Sub(room.Min).Sub(room.Max.Sub(got.Max))
		if got.Size() != c.want || !lean.In(image.Rect(-1, -1, 2, 2)) {
			t.Errorf("%s: got %v in %v, want %v in the middle", name, got, room, c.want)
		}
	}
}

func TestEveryWindowFitsAndOpensAgainWhereItWas(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	length := func() int { return r.IntN(2) * r.IntN(1<<r.IntN(15)) }
	for range 20_000 {
		m := withTaskBar(200+r.IntN(4000), 200+r.IntN(2000), 1+float64(r.IntN(9))/4)
		c := Config{Width: 1 + length(), Height: 1 + length(), Scaling: Scaling(r.IntN(4))}
		w := WindowConfig{Width: length(), Height: length(), MinWidth: length(), MinHeight: length(), MaxWidth: length(), MaxHeight: length()}
		if r.IntN(2) == 0 {
			w.Position = new(image.Pt(int(r.Int64())>>r.IntN(64), -int(r.Int64())>>r.IntN(64)))
		}
		area := m.place(&c, &w, titleBar)
		least, most := m.limits(&w, titleBar)
		if area.Empty() || !area.In(m.room(titleBar)) || clamp(area.Size(), least, most) != area.Size() {
			t.Fatalf("%+v of a %dx%d stage is at %v on %+v", w, c.Width, c.Height, area, m)
		}

		size := m.toLogical(area.Size())
		saved := WindowConfig{Width: size.X, Height: size.Y, Position: new(m.toLogical(area.Min.Sub(m.bounds.Min)))}
		c.Scaling = min(c.Scaling, Letterbox) // Integer may move to a whole multiple
		again := m.place(&c, &saved, titleBar)
		near := image.Rect(-4, -4, 5, 5)
		inside := area.Size().Add(near.Max).In(image.Rectangle{Max: m.room(titleBar).Size()})
		if inside && (!again.Min.Sub(area.Min).In(near) || !again.Size().Sub(area.Size()).In(image.Rectangle{Max: near.Max})) {
			t.Fatalf("a window at %v came back at %v on %+v", area, again, m)
		}
	}
}
