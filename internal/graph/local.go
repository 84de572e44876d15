package graph

import "github.com/warren2d/warren/geom"

// Transforms are spelled out in scalars here and in the callers, as the compiler keeps a struct of six
// fields in memory, and copying one that was just written stalls the processor.

// Lot is how many slots the hot loops take through each of their steps. Short loops over a lot keep
// their values in registers, and let the processor work on several slots at once.
const Lot = 64

// Local is a slot's transform relative to its parent, padded as a Pose is.
type Local struct {
	geom.Affine
	_ [2]float32
}

// Locals works out the transforms of some slots, relative to their parents. It returns the union of
// their flags.
func (s *Store) Locals(slots []uint32, out []Local) (flags Flags) {
	poses := s.Pose
	positions, out := s.Position[:len(poses)], out[:len(slots)]
	for i, slot := range slots {
		pose, m := &poses[slot], &out[i]
		flags |= pose.Flags
		m.TX, m.TY = positions[slot][0], positions[slot][1]
		if pose.Rotation == 0 {
			m.A, m.B, m.C, m.D = pose.ScaleX, 0, 0, pose.ScaleY
			continue
		}
		sin, cos := geom.Sincos(pose.Rotation)
		m.A, m.B, m.C, m.D = cos*pose.ScaleX, sin*pose.ScaleX, -sin*pose.ScaleY, cos*pose.ScaleY
	}
	if flags&Pivoted == 0 {
		return flags
	}
	for i, slot := range slots {
		if poses[slot].Flags&Pivoted != 0 {
			s.pivot(slot, &out[i].Affine)
		}
	}
	return flags
}

// pivot gives a slot's transform its skew, pivot and origin.
func (s *Store) pivot(slot uint32, m *geom.Affine) {
	p, r := &s.Pose[slot], s.Links[slot].Rare
	if r.Skew[0] != 0 || r.Skew[1] != 0 {
		sinX, cosX := geom.Sincos(p.Rotation + r.Skew[1])
		sinY, cosY := geom.Sincos(p.Rotation - r.Skew[0])
		m.A, m.B, m.C, m.D = cosX*p.ScaleX, sinX*p.ScaleX, -sinY*p.ScaleY, cosY*p.ScaleY
	}
	x, y := r.Pivot[0]+r.Origin[0], r.Pivot[1]+r.Origin[1]
	m.TX, m.TY = m.TX+r.Origin[0]-(m.A*x+m.C*y), m.TY+r.Origin[1]-(m.B*x+m.D*y)
}

// Local returns a slot's transform relative to its parent.
func (s *Store) Local(slot uint32) geom.Affine {
	var m [1]Local
	s.Locals([]uint32{slot}, m[:])
	return geom.Affine{A: m[0].A, B: m[0].B, C: m[0].C, D: m[0].D, TX: m[0].TX, TY: m[0].TY}
}
