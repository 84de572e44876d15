package main

import (
	"fmt"
	"sync/atomic"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/app"
)

// outage is how many more calls of Submit or Init find the device gone.
var outage atomic.Int32

// fragile never works again once it has lost its device, like an OpenGL context.
type fragile struct {
	adaptor.Adaptor
	dead bool
}

func newFragile(w app.Window) (adaptor.Adaptor, error) {
	fmt.Println("new adaptor")
	return &fragile{Adaptor: w.Default}, nil
}

func (f *fragile) lost() bool {
	if !f.dead && outage.Load() > 0 {
		outage.Add(-1)
		f.dead = true
	}
	return f.dead
}

func (f *fragile) Init() (adaptor.Info, error) {
	if f.lost() {
		return adaptor.Info{}, adaptor.ErrDeviceLost
	}
	return f.Adaptor.Init()
}

func (f *fragile) Submit() error {
	if f.lost() {
		return adaptor.ErrDeviceLost
	}
	return f.Adaptor.Submit()
}
