package device

import (
	"errors"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/contract"
)

// Lend runs all that is queued, and returns the handle by which the adaptor knows a texture.
func (d *Device) Lend(t adaptor.Texture) (adaptor.Texture, error) {
	d.Submit(0, false)
	d.Wait()
	if !d.Alive(t) {
		return 0, errors.New("the texture could not be created")
	}
	return contract.Slot(t), nil
}
