//go:build !js

package main

import (
	"errors"
	"image/color"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/texture"
)

// hud is all of the program's use of Warren.
type hud struct {
	host     *gl.Embedded
	renderer *warren.Renderer

	stage, dial    *scene.Container
	hand           *scene.Graphics
	face, overhead *texture.Texture
}

func newHUD() (*hud, error) {
	face, faceErr := texture.NewTarget(textureSize, textureSize, &texture.Options{Antialias: true})
	overhead, overheadErr := texture.NewTarget(textureSize, textureSize, nil)
	if err := errors.Join(faceErr, overheadErr); err != nil {
		return nil, err
	}
	h := &hud{host: gl.Embed(glfw.GetProcAddress), face: face, overhead: overhead}

	h.hand = scene.NewGraphics().RoundRect(-6, -90, 12, 96, 6).FillRGB(0x283144, 1)
	h.dial = scene.NewContainer(scene.NewGraphics().Circle(0, 0, 104).FillRGB(0xfff4e6, 1), h.hand)
	h.dial.SetPosition(textureSize/2, textureSize/2)

	panel := scene.NewGraphics().RoundRect(16, 16, 152, 184, 12).FillRGB(0x000000, 0.5)
	minimap := scene.NewSprite(overhead)
	minimap.SetPosition(28, 28)
	minimap.SetSize(128, 128)
	caption := text.NewText("From above", text.Style{FontSize: 20, Fill: color.White})
	caption.SetAnchor(0.5, 0)
	caption.SetPosition(92, 166)
	h.stage = scene.NewContainer(panel, minimap, caption)

	var err error
	h.renderer, err = warren.NewRenderer(h.host, warren.Options{Background: color.Transparent, Antialias: true})
	return h, err
}

// paintFace draws a dial into a texture of the host's.
func (h *hud) paintFace(hostTexture uint32, seconds float32) error {
	h.hand.SetRotation(2 * seconds)
	if err := h.renderer.RenderTo(h.face, h.dial, &warren.DrawOptions{Background: orange}); err != nil {
		return err
	}
	return h.host.Export(h.renderer, gl.HostTexture{Name: hostTexture}, h.face)
}

var orange color.Color = color.RGBA{0xf2, 0x88, 0x2d, 0xff}

// draw draws over the host's picture, given a texture of the host's to show.
func (h *hud) draw(hostTexture uint32, width, height int, scale float32) error {
	if err := h.host.Import(h.renderer, h.overhead, gl.HostTexture{Name: hostTexture}); err != nil {
		return err
	}
	h.renderer.Resize(width, height, scale)
	return h.renderer.Render(h.stage)
}
