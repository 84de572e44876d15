package app

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
)

// maxIconPixels keeps an icon well within one request to an X server.
const maxIconPixels = 2_000_000

// Icon is the picture of a window in its title bar and the task bar, or of a page in its tab.
// On macOS and Wayland the system takes a program's icon from its bundle or desktop file instead.
type Icon struct {
	images []*image.NRGBA
	show   func(*App, *Icon) // set by NewIcon, so that a game with no icon links no code for one
}

// NewIcon makes an icon of one picture at one or more sizes, such as 16, 32 and 48 pixels a side, from
// which the system picks. The images are copied, and may have two million pixels in all.
func NewIcon(images ...image.Image) (*Icon, error) {
	if len(images) == 0 {
		return nil, errors.New("app: an icon needs an image")
	}
	icon := &Icon{show: (*App).SetIcon}
	left := maxIconPixels
	for _, picture := range images {
		mustHave(picture != nil, "icon's image")
		size := picture.Bounds().Size()
		if picture.Bounds().Empty() {
			return nil, errors.New("app: an image of the icon is empty")
		}
		if size.X > left/size.Y {
			return nil, fmt.Errorf("app: an image of %dx%d takes the icon past %d pixels", size.X, size.Y, maxIconPixels)
		}
		left -= size.X * size.Y
		icon.images = append(icon.images, copyImage(picture))
	}
	return icon, nil
}

// SetIcon changes the icon. Nil brings back the system's or the page's own.
func (a *App) SetIcon(icon *Icon) {
	if icon == nil {
		icon = new(Icon)
	}
	a.platform.setIcon(icon)
}

// showFirstIcon shows Config.Icon.
func (a *App) showFirstIcon() {
	icon := a.config.Icon
	if icon != nil && icon.show != nil {
		icon.show(a, icon)
	}
}

// copyImage returns an image in the form that window systems take: straight alpha, from the origin.
func copyImage(picture image.Image) *image.NRGBA {
	bounds := picture.Bounds()
	pixels := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(pixels, pixels.Rect, picture, bounds.Min, draw.Src)
	return pixels
}
