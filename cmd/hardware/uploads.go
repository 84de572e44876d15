//go:build !js

package main

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// An upload stalls if the driver makes it wait for the GPU. So each kind is timed twice: with the GPU idle, and
// with the GPU still drawing slow frames that read what is being replaced.

type uploadsResult struct {
	Error   string         `json:"error,omitempty"`
	Load    milliseconds   `json:"slow_frame_ms"`
	Uploads []uploadResult `json:"uploads"`
}

type uploadResult struct {
	Upload string `json:"upload"`
	Bytes  int    `json:"bytes"`
	// The calls that upload, and all the frame's calls: a driver may put the wait off until a draw or the submit.
	IdleUploads milliseconds `json:"idle_upload_ms"`
	BusyUploads milliseconds `json:"busy_upload_ms"`
	IdleCalls   milliseconds `json:"idle_driver_ms"`
	BusyCalls   milliseconds `json:"busy_driver_ms"`
	Stalls      bool         `json:"stalls"`
}

// stalls reports whether a busy GPU delays the upload by a good part of a slow frame. Where even a frame that
// uploads nothing waits, as on lavapipe, only the calls that upload can tell.
func (u uploadResult) stalls(nothing uploadResult, load milliseconds) bool {
	long := load / 4
	if u.BusyUploads-u.IdleUploads > long {
		return true
	}
	return u.BusyCalls-u.IdleCalls > long && nothing.BusyCalls-nothing.IdleCalls <= long
}

const (
	uploadScreen  = 512 // pixels a side
	uploadTexture = 1024
	uploadSprites = 5000

	addedLoad  milliseconds = 10 // by the layers that keep the GPU busy
	mostLayers              = 1 << 15
)

// uploadScene has small sprites to edit, under layers that fill the screen. All share one group and one texture.
type uploadScene struct {
	player
	meter   *meter
	pixels  *image.RGBA
	texture *texture.Texture
	sprites []*scene.Sprite
	err     error // of an edit
}

type edit struct {
	name string
	step func(t int)
}

func (s *uploadScene) edits() []edit {
	move := func(every int) func(int) {
		return func(t int) {
			for i := 0; i < len(s.sprites); i += every {
				s.sprites[i].SetX(float32((i + t) % uploadScreen))
			}
		}
	}
	paint := func(side int) func(int) {
		part := s.pixels.SubImage(image.Rect(0, 0, side, side))
		return func(t int) {
			s.pixels.Pix[0] = byte(t)
			s.err = errors.Join(s.err, s.texture.Source().Update(part, image.Point{}))
		}
	}
	return []edit{
		{"nothing", func(int) {}},
		{"all records", move(1)},
		{"scattered records", move(100)},
		{"indices", func(t int) { s.sprites[t%len(s.sprites)].SetZIndex(-float32(t)) }},
		{"uniforms", func(t int) { s.stage.SetX(float32(t % 2)) }},
		{"part of a texture", paint(64)},
		{"a whole texture", paint(uploadTexture)},
	}
}

func (s *uploadScene) build() (err error) {
	s.pixels = image.NewRGBA(image.Rect(0, 0, uploadTexture, uploadTexture))
	draw.Draw(s.pixels, s.pixels.Rect, image.NewUniform(color.NRGBA{200, 120, 40, 128}), image.Point{}, draw.Src)
	s.texture, err = texture.New(s.pixels, nil)
	if err != nil {
		return err
	}
	s.stage, s.step = scene.NewContainer(), func(int) {}
	for i := range uploadSprites {
		sprite := s.add(2)
		sprite.SetPosition(float32(i%uploadScreen), float32(i/uploadScreen*8))
		s.sprites = append(s.sprites, sprite)
	}
	return nil
}

func (s *uploadScene) add(side float32) *scene.Sprite {
	sprite := scene.NewSprite(s.texture)
	sprite.SetScale(side/uploadTexture, side/uploadTexture)
	s.stage.AddChild(sprite)
	return sprite
}

// load adds layers until they keep the GPU busy, and returns the time of a frame.
func (s *uploadScene) load() (milliseconds, error) {
	var bare milliseconds
	for layers := 0; ; {
		frames, err := s.play(2*fillFrames+1, 0, 0)
		if err != nil {
			return 0, err
		}
		frame := median(frames[fillFrames:], interval)
		if layers == 0 {
			bare = frame
		} else if frame >= bare+addedLoad || layers >= mostLayers {
			return frame, nil
		}
		for range max(layers, 1) {
			s.add(uploadScreen)
			layers++
		}
	}
}

// measure plays the current edit with the GPU busy and then idle.
func (s *uploadScene) measure(name string, budget time.Duration) (uploadResult, error) {
	if _, err := s.play(fillFrames, 0, 0); err != nil {
		return uploadResult{}, err
	}
	frames, err := s.play(fewestFrames, mostFrames, budget/3)
	if err != nil {
		return uploadResult{}, err
	}
	for range frames {
		if _, err := s.renderer.Screenshot(); err != nil { // it waits for the GPU
			return uploadResult{}, err
		}
		if _, err := s.play(1, 0, 0); err != nil {
			return uploadResult{}, err
		}
	}
	s.renderer.Wait()
	both := s.meter.frames[len(s.meter.frames)-2*len(frames):]
	busy, idle := both[:len(frames)], both[len(frames):]
	return uploadResult{
		Upload: name, Bytes: frames[len(frames)-1].stats.UploadBytes(),
		IdleUploads: median(idle, uploadTime), BusyUploads: median(busy, uploadTime),
		IdleCalls: median(idle, callTime), BusyCalls: median(busy, callTime),
	}, s.err
}

func (t task) uploads() (err error) {
	s := uploadScene{meter: &meter{profiled: backends[t.Backend]()}}
	if err := s.build(); err != nil {
		return err
	}
	s.renderer, err = warren.NewRenderer(s.meter, warren.Options{Width: uploadScreen, Height: uploadScreen})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.renderer.Close()) }()
	var result uploadsResult
	result.Load, err = s.load()
	if err != nil {
		return err
	}
	edits := s.edits()
	for i, e := range edits {
		budget := t.left() / time.Duration(len(edits)-i)
		if t.Quick {
			budget = 0
		}
		s.step = e.step
		upload, err := s.measure(e.name, budget)
		if err != nil {
			return err
		}
		upload.Stalls = i > 0 && upload.stalls(result.Uploads[0], result.Load)
		result.Uploads = append(result.Uploads, upload)
		if err := save(t, result); err != nil {
			return err
		}
	}
	return nil
}
