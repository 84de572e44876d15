package main

import (
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

func TestBadCasesAreReportedAndTheRestRendered(t *testing.T) {
	const start = `{"width":8,"height":4,"resolution":2,"background":"#102030","root":`
	cases := t.TempDir()
	rt.Must(t, os.CopyFS(cases, fstest.MapFS{
		"a-broken.json":  {Data: []byte(`{`)},
		"b-cycle.json":   {Data: []byte(start + `{"id":"r"},"setup":[{"op":"move","id":"r","parent":"r"}]}`)},
		"c-unknown.json": {Data: []byte(start + `{"type":"teapot"}}`)},
		"d-no-file.json": {Data: []byte(start + `{},"textures":{"t":{"file":"gone.png"}}}`)},
		"z/good.json":    {Data: []byte(start + `{"id":"r","type":"sprite","texture":"white"},"steps":[[{"op":"set","id":"r","props":{"visible":false}}]]}`)},
	}))
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) {
			rt.Backend(backend).Open(t, warren.Options{}) // skips or fails if the back end is missing
			out := t.TempDir()
			var log strings.Builder
			if status := run([]string{"-backend", name, "-assets", cases, cases, out}, &log, &log); status != 1 {
				t.Errorf("the status is %d", status)
			}
			for _, words := range []string{"ERROR a-broken", "ERROR b-cycle", `no node type "teapot"`, "gone.png", "4 of 5 cases"} {
				if !strings.Contains(log.String(), words) {
					t.Errorf("the log lacks %q:\n%s", words, &log)
				}
			}
			counts, err := readCounts(filepath.Join(out, "drawcalls.json"))
			rt.Must(t, err)
			if !reflect.DeepEqual(counts.Cases, map[string][]int{"z/good": {1, 0}}) {
				t.Errorf("the counts are %v", counts.Cases)
			}
			file, err := os.Open(filepath.Join(out, "z", "good.0.png"))
			rt.Must(t, err)
			frame, err := png.Decode(file)
			rt.Must(t, err)
			rt.Must(t, file.Close())
			if frame.Bounds().Dx() != 16 || frame.At(1, 1) != rt.RGB(0xffffff) || frame.At(15, 7) != rt.RGB(0x102030) {
				t.Errorf("the frame is wrong: see %s", rt.Save(t, "frame", frame))
			}
			if status := run([]string{"-backend", name, "-match", "good", "-no-atlas", "-workers", "1", cases, out}, &log, &log); status != 0 {
				t.Errorf("the status for the good case is %d", status)
			}
		})
	}
}

func TestDigestsTellCasesApart(t *testing.T) {
	const start = `{"width":8,"height":4,"resolution":1,"background":"#102030","root":{"type":"sprite","texture":"white"`
	cases := t.TempDir()
	rt.Must(t, os.CopyFS(cases, fstest.MapFS{
		"a.json": {Data: []byte(start + `}}`)},
		"b.json": {Data: []byte(start + `,"alpha":0.5}}`)},
		"c.json": {Data: []byte(start + `}}`)},
	}))
	var out strings.Builder
	status := run([]string{"-digests", cases}, &out, &out)
	words := strings.Fields(out.String())
	if status != 0 || len(words) != 6 || words[0] != words[4] || words[0] == words[2] {
		t.Errorf("the status is %d, and the output:\n%s", status, &out)
	}
}

func TestMisuse(t *testing.T) {
	empty := t.TempDir()
	for words, args := range map[string][]string{
		"usage":           {"-backend", "metal", empty, empty},
		"CASE_DIR":        {empty},
		"no case":         {empty, empty},
		"missing closing": {"-match", "[", empty, empty},
	} {
		var log strings.Builder
		if run(args, &log, &log) == 0 || !strings.Contains(log.String(), words) {
			t.Errorf("%v gives %q, want a failure that says %q", args, &log, words)
		}
	}
}
