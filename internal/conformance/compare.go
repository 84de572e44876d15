package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"strings"
)

// The rule by which frames are compared. Rasterisers disagree on scattered pixels along slanted
// edges, and real faults come in blocks and lines.
const (
	coreThreshold = 6 // a pixel is off if a colour differs by more than this
	threshold     = 8 // the same, outside the group "core"
	maxShare      = 0.003
	failingLine   = 12
)

// Expected is PixiJS's frames and draw counts.
type Expected struct {
	DrawCalls
	frames fs.FS
}

// LoadExpected reads the draw counts in a folder of expected frames.
func LoadExpected(frames fs.FS) (*Expected, error) {
	data, err := fs.ReadFile(frames, "drawcalls.json")
	if err != nil {
		return nil, err
	}
	e := &Expected{frames: frames}
	return e, json.Unmarshal(data, &e.DrawCalls)
}

// Check says how a case's frames differ from PixiJS's, or take more draws.
func (e *Expected) Check(name string, frames []Frame) (err error) {
	if len(frames) != len(e.Cases[name]) {
		return fmt.Errorf("%s has %d frames, want %d", name, len(frames), len(e.Cases[name]))
	}
	for i, frame := range frames {
		fault := e.checkFrame(name, i, frame)
		if fault != nil {
			err = errors.Join(err, fmt.Errorf("%s.%d: %w", name, i, fault))
		}
	}
	return err
}

func (e *Expected) checkFrame(name string, index int, frame Frame) error {
	file, err := e.frames.Open(fmt.Sprintf("%s.%d.png", name, index))
	if err != nil {
		return err
	}
	want, err := png.Decode(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	most := e.Cases[name][index]
	if frame.DrawCalls > most {
		err = fmt.Errorf("%d draw calls, and PixiJS takes %d", frame.DrawCalls, most)
	}
	if strings.HasPrefix(name, "core/") {
		return errors.Join(err, compare(frame.Image, want, coreThreshold))
	}
	return errors.Join(err, compare(frame.Image, want, threshold))
}

func compare(got, want image.Image, threshold uint32) error {
	if got.Bounds() != want.Bounds() {
		return fmt.Errorf("the size is %v, want %v", got.Bounds().Size(), want.Bounds().Size())
	}
	size, count := want.Bounds().Size(), 0
	down := make([]int, size.X) // the run of off pixels that ends in each column
	for y := range size.Y {
		for x, across := 0, 0; x < size.X; x++ {
			if difference(got, want, x, y) <= threshold {
				across, down[x] = 0, 0
				continue
			}
			count, across, down[x] = count+1, across+1, down[x]+1
			if across > 1 && down[x] > 1 && down[x-1] > 1 {
				return fmt.Errorf("a 2x2 block is off at %d,%d", x-1, y-1)
			}
			if max(across, down[x]) >= failingLine {
				return fmt.Errorf("a line of %d pixels is off, up to %d,%d", failingLine, x, y)
			}
		}
	}
	allowed := int(maxShare * float64(size.X) * float64(size.Y))
	if count > allowed {
		return fmt.Errorf("%d pixels are off, and %d may be", count, allowed)
	}
	return nil
}

func difference(a, b image.Image, x, y int) uint32 {
	gap := func(a, b uint32) uint32 { return max(a, b)>>8 - min(a, b)>>8 }
	ar, ag, ab, _ := a.At(x, y).RGBA()
	br, bg, bb, _ := b.At(x, y).RGBA()
	return max(gap(ar, br), gap(ag, bg), gap(ab, bb))
}
