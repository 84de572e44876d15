package main

import (
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app/apptest"
)

func TestALostDeviceCostsNoExhibit(t *testing.T) {
	device, c := adaptortest.NewFaulty(record.New()), config
	c.Adaptor = device
	g := apptest.Start(t, c, new(gallery).callbacks())
	g.Step(2)
	want := g.App.Renderer.Stats().Quads
	for call := 1; call < 300; call += 1 + call/3 { // the first are RenderTo's
		g.App.Renderer.Wait()
		device.FailAt(call, adaptor.ErrDeviceLost)
		g.Until(10, func() bool { return device.Failed() != "" })
		g.Step(3)
		if got := g.App.Renderer.Stats().Quads; got < want*9/10 {
			t.Errorf("after a loss in %s, %d of %d quads are drawn", device.Failed(), got, want)
		}
	}
}
