package texture

import (
	"fmt"
	"sync/atomic"

	"github.com/warren2d/warren/internal/texstate"
)

// NormalMap returns what SetNormalMap set, or nil.
func (s *Source) NormalMap() *Source { return s.normalMap.Load() }

// SetNormalMap gives the source the slopes that lights shade it by: red is to the right, green is up and
// blue is toward the viewer, as the source is stored. Nil removes it, and so does destroying it.
//
// A map has the source's size, format and alpha mode, and is read with its other options. Every texture that is
// cut from the source has it, and it ends no batch. Updating the map works as for any source.
func (s *Source) SetNormalMap(m *Source) error { return s.setMap(&s.normalMap, "normal", m) }

// GlowMap returns what SetGlowMap set, or nil.
func (s *Source) GlowMap() *Source { return s.glowMap.Load() }

// SetGlowMap gives the source colours that are added to it under lights, however dark it is there.
// Black or clear pixels add nothing. What SetNormalMap says of a map holds for this one too.
func (s *Source) SetGlowMap(m *Source) error { return s.setMap(&s.glowMap, "glow", m) }

func (s *Source) setMap(field *atomic.Pointer[Source], kind string, m *Source) error {
	if m != nil {
		reason := s.refuses(m)
		if reason != "" {
			return fmt.Errorf("texture: %v cannot be the %s map of %v: %s", m, kind, s, reason)
		}
	}
	if field.Swap(m) != m {
		texstate.Of(s).Post()
	}
	return nil
}

// refuses says why a source cannot be one of s's maps, or returns "".
func (s *Source) refuses(m *Source) string {
	own, other := texstate.Of(s), texstate.Of(m)
	switch {
	case s.shared:
		return "that is shared, and cannot change"
	case s.target || m.target:
		return "a target can neither have a map nor be one"
	case s.Destroyed() || m.Destroyed():
		return "one is destroyed"
	case own.Size != other.Size:
		return "their sizes differ"
	case (s.options.Alpha == Straight) != (m.options.Alpha == Straight):
		return "only one has straight alpha"
	case own.Format != other.Format || own.Levels != other.Levels:
		return fmt.Sprintf("it is %v with %d mip level(s), and not %v with %d", other.Format, other.Levels, own.Format, own.Levels)
	}
	return ""
}
