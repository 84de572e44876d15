// Command conformance renders scenes that are written as JSON, with no window, for comparison with
// PixiJS's frames of them.
//
//	conformance -backend gl|gpu -assets DIR CASE_DIR OUT_DIR
//
// For each CASE_DIR/NAME.json, at any depth, it writes OUT_DIR/NAME.FRAME.png and adds the draw
// counts to OUT_DIR/drawcalls.json. It reports a case that it cannot render, goes on, and then exits
// with status 1. test/conformance/testdata has cases, and describes them.
//
//	conformance -digests CASE_DIR
//
// With -digests it needs no GPU and writes no file: it prints a checksum of each case's calls to the adaptor.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/internal/conformance"
)

var backends = map[string]func() adaptor.Adaptor{
	"gl":  func() adaptor.Adaptor { return gl.NewHeadless() },
	"gpu": func() adaptor.Adaptor { return gpu.NewHeadless() },
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status.
func run(args []string, out, log io.Writer) int {
	var runner conformance.Runner
	match := regexp.MustCompile("")
	flags := flag.NewFlagSet("conformance", flag.ContinueOnError)
	flags.SetOutput(log)
	backend := flags.String("backend", "gl", "the back end, `gl|gpu`")
	assets := flags.String("assets", "", "the `folder` of the files that cases name (default: assets, beside CASE_DIR)")
	digests := flags.Bool("digests", false, "print a checksum of each case's calls to the adaptor, and draw nothing")
	flags.TextVar(match, "match", match, "render only the cases whose names match `regexp`")
	flags.BoolVar(&runner.NoAtlas, "no-atlas", false, "turn the automatic atlas off")
	flags.IntVar(&runner.Workers, "workers", 0, "record on `n` goroutines (default: one for each core but one)")
	flags.Usage = func() {
		_, _ = fmt.Fprintln(log, "usage: conformance [flags] CASE_DIR OUT_DIR\n       conformance [flags] -digests CASE_DIR")
		flags.PrintDefaults()
	}
	if flags.Parse(args) != nil {
		return 2
	}
	folders := 2
	if *digests {
		folders = 1
	}
	runner.Open = backends[*backend]
	if runner.Open == nil || flags.NArg() != folders {
		flags.Usage()
		return 2
	}
	if *assets == "" {
		*assets = filepath.Join(flags.Arg(0), "..", "assets")
	}
	runner.Assets = os.DirFS(*assets)
	cases, names, err := findCases(flags.Arg(0), match)
	if err == nil && *digests {
		err = printDigests(runner, cases, names, out)
	} else if err == nil {
		err = errors.Join(renderAll(&runner, cases, names, flags.Arg(1), log), runner.Close())
	}
	if err != nil {
		_, _ = fmt.Fprintln(log, "conformance:", err)
		return 1
	}
	return 0
}

func findCases(caseDir string, match *regexp.Regexp) (fs.FS, []string, error) {
	cases := os.DirFS(caseDir)
	names, err := conformance.Names(cases, match)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", caseDir, err)
	} else if len(names) == 0 {
		return nil, nil, fmt.Errorf("no case in %s matches %q", caseDir, match)
	}
	return cases, names, nil
}

func renderAll(runner *conformance.Runner, cases fs.FS, names []string, out string, log io.Writer) error {
	countsFile := filepath.Join(out, "drawcalls.json")
	counts, err := readCounts(countsFile)
	if err != nil {
		return fmt.Errorf("%s: %w", countsFile, err)
	}
	failed := 0
	for _, name := range names {
		counts.Cases[name], err = render(runner, cases, name, out)
		if err != nil {
			_, _ = fmt.Fprintf(log, "ERROR %s: %v\n", name, err)
			delete(counts.Cases, name)
			failed++
		}
	}
	data, err := json.MarshalIndent(counts, "", "  ")
	if err == nil {
		err = write(countsFile, append(data, '\n'))
	}
	if failed > 0 {
		err = errors.Join(err, fmt.Errorf("%d of %d cases could not be rendered", failed, len(names)))
	}
	return err
}

// readCounts keeps the counts of earlier runs, as their frames are kept too.
func readCounts(file string) (conformance.DrawCalls, error) {
	counts := conformance.DrawCalls{MaxBatchableTextures: conformance.MaxTextures}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &counts)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if counts.Cases == nil {
		counts.Cases = map[string][]int{}
	}
	return counts, err
}

// render writes the frames of a case, and returns their draw counts.
func render(runner *conformance.Runner, cases fs.FS, name, out string) (draws []int, err error) {
	c, err := conformance.Load(cases, name)
	if err != nil {
		return nil, err
	}
	frames, err := runner.Run(c)
	if err != nil {
		return nil, err
	}
	for i, frame := range frames {
		var file bytes.Buffer
		if err := png.Encode(&file, frame.Image); err != nil {
			return nil, err
		}
		if err := write(filepath.Join(out, fmt.Sprintf("%s.%d.png", name, i)), file.Bytes()); err != nil {
			return nil, err
		}
		draws = append(draws, frame.DrawCalls)
	}
	return draws, nil
}

func write(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}
