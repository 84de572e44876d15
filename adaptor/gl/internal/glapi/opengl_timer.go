//go:build !js

package glapi

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/headless"
)

// Driver describes the context's driver.
func (c *Context) Driver() adaptor.Driver {
	return adaptor.Driver{
		API: "OpenGL", Vendor: gl.GoStr(gl.GetString(gl.VENDOR)), Version: gl.GoStr(gl.GetString(gl.VERSION)),
		Software: headless.IsSoftware(c.Device()),
	}
}

// StartTimer begins a query of elapsed time. Apple's drivers have that kind, and no timestamps.
func (c *Context) StartTimer() error {
	gl.GetQueryiv(gl.TIME_ELAPSED, gl.QUERY_COUNTER_BITS, &c.number)
	if c.number == 0 {
		return adaptor.ErrNoTimers
	}
	if len(c.timers) == adaptor.MaxTimers {
		return adaptor.ErrTooManyTimers
	}
	gl.GenQueries(1, &c.name)
	c.timers = append(c.timers, c.name)
	gl.BeginQuery(gl.TIME_ELAPSED, c.name)
	if c.llvmpipe {
		gl.Flush() // or it starts the clock anew for each tile of the first pass
	}
	return nil
}

// StopTimer ends the query.
func (*Context) StopTimer() { gl.EndQuery(gl.TIME_ELAPSED) }

// ReadTimers waits for the queries, and frees them.
func (c *Context) ReadTimers() []time.Duration {
	times := make([]time.Duration, len(c.timers))
	for i, query := range c.timers {
		gl.GetQueryObjecti64v(query, gl.QUERY_RESULT, (*int64)(&times[i]))
	}
	c.deleteTimers()
	return times
}

func (c *Context) deleteTimers() {
	if len(c.timers) > 0 {
		gl.DeleteQueries(int32(len(c.timers)), &c.timers[0])
		c.timers = c.timers[:0]
	}
}
