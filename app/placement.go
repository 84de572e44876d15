package app

import (
	"image"
	"math"
)

// display is a monitor in the window system's own units, which are pixels on Windows and X11, and
// logical elsewhere.
type display struct {
	Monitor
	bounds   image.Rectangle
	workArea image.Rectangle // what task bars and menus leave of it
	scale    float64         // units per logical unit
}

// insets are the widths of a window's frame.
type insets struct{ left, top, right, bottom int }

// toUnits rounds down and toLogical up, so that a window that is saved and opened again never loses a pixel.
func (s *display) toUnits(p image.Point) image.Point {
	convert := func(n int) int { return int(math.Floor(float64(n)*s.scale + 1e-3)) }
	return image.Pt(convert(p.X), convert(p.Y))
}

func (s *display) toLogical(p image.Point) image.Point {
	convert := func(n int) int { return int(math.Ceil(float64(n)/s.scale - 1e-3)) }
	return image.Pt(convert(p.X), convert(p.Y))
}

// room returns where the content of a window with a frame may lie.
func (s *display) room(frame insets) image.Rectangle {
	room := image.Rectangle{
		Min: s.workArea.Min.Add(image.Pt(frame.left, frame.top)),
		Max: s.workArea.Max.Sub(image.Pt(frame.right, frame.bottom)),
	}
	if room.Empty() { // X11 has one work area for all monitors, which can miss this one
		return s.bounds
	}
	return room
}

// largest returns the greatest logical size that fits.
func (s *display) largest(frame insets) image.Point {
	room := s.room(frame)
	return image.Pt(int(float64(room.Dx())/s.scale), int(float64(room.Dy())/s.scale))
}

// limits returns the least and the greatest size, in units. The least always fits.
func (s *display) limits(w *WindowConfig, frame insets) (least, most image.Point) {
	const unlimited = math.MaxInt16 // the most that X11 can count
	one := image.Pt(1, 1)
	least = clamp(s.toUnits(image.Pt(w.MinWidth, w.MinHeight)), one, s.room(frame).Size())
	most = s.toUnits(image.Pt(w.MaxWidth, w.MaxHeight))
	if w.MaxWidth == 0 {
		most.X = unlimited
	}
	if w.MaxHeight == 0 {
		most.Y = unlimited
	}
	return least, clamp(most, least, image.Pt(unlimited, unlimited))
}

// place returns where a window's content goes, in units. It and its frame lie within the work area.
func (s *display) place(c *Config, w *WindowConfig, frame insets) image.Rectangle {
	room := s.room(frame)
	least, most := s.limits(w, frame)
	size := clamp(s.wantedSize(c, w, room.Size()), least, most)
	size = clamp(shrinkToFit(c, size, room.Size()), least, most)

	at := room.Min.Add(room.Size().Sub(size).Div(2))
	if w.Position != nil {
		at = s.bounds.Min.Add(s.toUnits(clamp(*w.Position, image.Point{}, s.toLogical(s.bounds.Size()))))
	}
	at = clamp(at, room.Min, room.Max.Sub(size))
	return image.Rectangle{Min: at, Max: at.Add(size)}
}

// wantedSize returns the size in units before any limit.
func (s *display) wantedSize(c *Config, w *WindowConfig, room image.Point) image.Point {
	stage, logical := image.Pt(c.Width, c.Height), c.windowSize(w)
	size := s.toUnits(logical)
	if c.Scaling == Integer && logical == stage.Mul(timesWithin(stage, logical)) {
		size = stage.Mul(max(timesWithin(stage, size), 1)) // at 150%, three times the stage would have bars
	}
	if c.Scaling == NoScaling || w.Width != 0 || w.Height != 0 {
		return size
	}
	multiple := stage.Mul(timesWithin(stage, room.Mul(4).Div(5)))
	if multiple.X > size.X {
		return multiple
	}
	return size
}

// shrinkToFit keeps a size's shape, and for Integer scaling ends at a whole multiple of the stage if it can.
func shrinkToFit(c *Config, size, room image.Point) image.Point {
	ratio := min(float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	if ratio >= 1 {
		return size
	}
	size = image.Pt(int(math.Round(float64(size.X)*ratio)), int(math.Round(float64(size.Y)*ratio)))
	stage := image.Pt(c.Width, c.Height)
	times := timesWithin(stage, size)
	if c.Scaling == Integer && times > 0 {
		return stage.Mul(times)
	}
	return size
}

func timesWithin(part, whole image.Point) int { return min(whole.X/part.X, whole.Y/part.Y) }

func clamp(p, least, most image.Point) image.Point {
	return image.Pt(max(min(p.X, most.X), least.X), max(min(p.Y, most.Y), least.Y))
}
