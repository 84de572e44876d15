package warren_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func clickable(t *testing.T, rgb uint32, x, y float32, side int) *scene.Sprite {
	s := rt.SpriteAt(rt.Solid(t, side, side, rt.RGB(rgb)), x, y)
	s.SetData(rgb)
	s.On(scene.Click, func(*scene.Event) {})
	return s
}

// expectOnTop checks that a pixel shows a clickable, and that the pointer hits the same one there.
func expectOnTop(t *testing.T, r *warren.Renderer, stage scene.Node, x, y int, want *scene.Sprite) {
	t.Helper()
	rt.Pixel(t, rt.Frame(t, r, stage), x, y, rt.RGB(want.Data().(uint32)))
	hit := scene.NewEventSystem(stage).HitTest(mgl32.Vec2{float32(x), float32(y)})
	if hit == nil {
		t.Errorf("(%d, %d) hits nothing, want %06x", x, y, want.Data())
	} else if hit != want {
		t.Errorf("(%d, %d) hits %06x, want %06x", x, y, hit.Base().Data(), want.Data())
	}
}

func TestAHiddenMaskLetsNeitherPictureNorPointerThrough(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for _, mask := range []scene.Node{
			scene.NewGraphics().Rect(0, 0, 32, 32).FillRGB(0xffffff, 1),
			scene.NewGraphics().Circle(16, 16, 16).FillRGB(0xffffff, 1),
			scene.NewSprite(rt.Solid(t, 32, 32, rt.RGB(0xffffff))),
		} {
			back, button := clickable(t, 0x0000ff, 0, 0, 64), clickable(t, 0xff0000, 0, 0, 64)
			stage := scene.NewContainer(back, button, mask)
			button.SetMask(mask)
			for _, show := range []func(bool){mask.Base().SetVisible, mask.Base().SetRenderable} {
				expectOnTop(t, r, stage, 16, 16, button)
				show(false)
				expectOnTop(t, r, stage, 16, 16, back)
				button.SetMaskOptions(scene.MaskOptions{Inverse: true})
				expectOnTop(t, r, stage, 16, 16, button)
				button.SetMaskOptions(scene.MaskOptions{})
				show(true)
			}
		}
	})
}

func TestAStagesLayerDrawsAMemberOfACamerasWorld(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		marker, ground := clickable(t, 0xff0000, 1000, 1000, 4), clickable(t, 0x00ff00, 900, 900, 200)
		camera := scene.NewCamera(scene.NewContainer(marker, ground), geom.R(0, 0, 64, 64))
		camera.LookAt(1000, 1000)
		camera.SetZoom(2)
		panel, layer := clickable(t, 0x0000ff, 0, 0, 36), scene.NewRenderLayer()
		stage := scene.NewContainer(camera, panel, layer)
		expectOnTop(t, r, stage, 38, 38, ground)

		layer.Attach(marker)
		expectOnTop(t, r, stage, 38, 38, marker)
		expectOnTop(t, r, stage, 33, 33, marker) // over the panel, which is over the camera
		expectOnTop(t, r, stage, 30, 30, panel)

		camera.Pan(10, 10)
		expectOnTop(t, r, stage, 38, 38, ground)
		expectOnTop(t, r, stage, 15, 15, marker)

		stage.SwapChildren(panel, layer)
		expectOnTop(t, r, stage, 15, 15, panel)
		panel.SetVisible(false)
		expectOnTop(t, r, stage, 15, 15, marker)

		layer.Detach(marker)
		expectOnTop(t, r, stage, 15, 15, ground)
	})
}
