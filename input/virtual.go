package input

// Virtual is the state of a control that no device has, such as a button on a touch screen. ControlMove
// events move it by its name, and package action counts it towards the action of that name.
type Virtual struct {
	Value float32 // from 0 to 1

	// It is down from a Value of 0.5, and repeats as a gamepad's buttons do.
	Down, JustPressed, JustReleased, Repeated bool
}

type namedVirtual struct {
	Virtual
	name     string
	repeater repeater
}

// Virtual returns the control with a name. One that has never moved is at rest.
func (s *State) Virtual(name string) Virtual {
	v := s.findVirtual(name)
	if v == nil {
		return Virtual{}
	}
	return v.Virtual
}

func (s *State) findVirtual(name string) *namedVirtual {
	for i := range s.virtuals {
		if s.virtuals[i].name == name {
			return &s.virtuals[i]
		}
	}
	return nil
}

func (s *State) moveVirtual(name string, value float32) {
	v := s.findVirtual(name)
	if v == nil {
		s.virtuals = append(s.virtuals, namedVirtual{name: name})
		v = &s.virtuals[len(s.virtuals)-1]
	}
	v.Value = 0
	if value > 0 { // and so not NaN
		v.Value = min(value, 1)
	}
	down := downAt(v.Value, v.Down)
	switch {
	case down && !v.Down:
		v.JustPressed, v.Repeated, v.repeater = true, true, repeatDelay
	case v.Down && !down:
		v.JustReleased = true
	}
	v.Down = down
}

func (s *State) advanceVirtuals() {
	for i := range s.virtuals {
		v := &s.virtuals[i]
		v.Virtual = Virtual{Value: v.Value, Down: v.Down}
	}
}
