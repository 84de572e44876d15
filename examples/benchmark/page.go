package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"

	"github.com/warren2d/warren/app"
)

// fit shows the whole field in a page of another size. At the field's own size it changes nothing.
func fit(a *app.App) error {
	w, h := a.Size()
	scale := min(w/width, h/height)
	a.Stage.SetScale(scale, scale)
	a.Stage.SetPosition((w-scale*width)/2, (h-scale*height)/2)
	return nil
}

// print writes JSON for tools, or in a browser lines with tabs, which the page lays out as a table.
func (r result) print() error {
	if runtime.GOOS != "js" {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err := fmt.Printf("Workload\t%d × %s\n"+
		"Frame, median\t%.2f ms\n"+
		"Frame, 99th percentile\t%.2f ms\n"+
		"Recording\t%.2f ms\n"+
		"Driver\t%.2f ms\n"+
		"Draw calls\t%d\n"+
		"Quads\t%d\n"+
		"Upload a frame\t%.1f KiB\n"+
		"Allocations a frame\t%.2f\n"+
		"Heap\t%.1f MiB\n",
		r.N, r.Workload, r.MS, r.P99MS, r.RecordMS, r.DriverMS, r.DrawCalls, r.Quads,
		float64(r.UploadBytes)/(1<<10), r.Allocs, float64(r.HeapBytes)/(1<<20))
	return err
}
