package warren

import (
	"image/color"
	"time"

	"github.com/warren2d/warren/texture"
)

// Options configure a renderer. The zero value works.
type Options struct {
	Width, Height int         // logical size of the screen; 0 means 800 by 600
	Resolution    float32     // pixels per logical pixel; 0 means 1
	Background    color.Color // nil means black
	Antialias     bool        // 4x multisampling
	RoundPixels   bool        // snap every corner to a whole pixel
	VSync         bool        // present in step with the display

	Workers     int  // goroutines that record, the caller's included; 0 means one for each core but the driver's
	MaxTextures int  // slots in one batch; 0 means 16; more than 32 or the device's limit means that limit
	NoAtlas     bool // give every texture source a texture, and so a slot, of its own
	NoCulling   bool // submit what is off screen too

	// IdleTime is how long a texture or a render group stays on the GPU without being drawn.
	// 0 means a minute. Either comes back by itself when it is needed.
	IdleTime time.Duration
	// Clock tells the time for IdleTime, since any start. Nil means real time.
	Clock func() time.Duration // a time.Time here would link date formatting into every game
	// OnTargetsLost is called, once a lost device is open again, with the sources that had been
	// drawn into and are now blank. It may draw into them again.
	OnTargetsLost func([]*texture.Source)
	// AwaitDevice, if set, has calls outlast a lost device: they open a new one and start over, and do not
	// return ErrDeviceLost. It is called between attempts to open one; it should wait a little, and
	// return false to give up. Only Screenshot and ReadTexture still report the loss, of their pixels.
	AwaitDevice func() bool

	// Inline makes Render return only once the driver has run the frame, instead of letting it do
	// so while the next is updated.
	Inline bool
	// Post runs tasks, in order, on the thread that must own the adaptor, such as a window's. If it
	// is nil the renderer locks a thread of its own, or uses the caller's for a caller's context.
	Post func(task func())
}
