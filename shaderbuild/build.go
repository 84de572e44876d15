package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/shaderbuild/internal/build"
	"github.com/warren2d/warren/shaderbuild/internal/cluster"
	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

func runBuild(ctx context.Context, args []string) error {
	start := time.Now()
	f := newFlags("a build")
	f.addCompilerFlags()
	output := f.String("o", "", "write the expanded sources and manifest.json to `DIR`")
	cacheDir := f.String("cache", defaultCache(), "keep results in `DIR`; \"\" keeps none")
	dialectNames := f.String("dialects", "glsl410,glsles300,wgsl", "the dialects to compile")
	dirs, err := f.parse(args)
	if err != nil {
		return err
	}
	dialects, err := parseDialects(*dialectNames)
	if err != nil {
		return err
	}
	session := cluster.Session{Tools: &f.tools, Workers: f.workers, Log: slog.Default()}
	if f.redisURL != "" {
		session.Cluster, err = cluster.Open(f.redisURL)
		if err != nil {
			return err
		}
		defer session.Cluster.Close()
	}
	b, err := build.Plan(ctx, &f.tools, dirs, dialects)
	if err != nil {
		return err
	}
	here, byAgents, err := compilePending(ctx, b, build.Cache(*cacheDir), &session)
	if err != nil {
		return err
	}

	for _, note := range b.Notes {
		fmt.Fprintln(os.Stderr, "note:", note)
	}
	faults := b.Faults()
	for _, fault := range faults {
		fmt.Println(fault)
	}
	outcome := cluster.Build{Folders: dirs, Jobs: b.Len(), Cached: b.Len() - here - byAgents, Here: here, ByAgents: byAgents, Faults: faults}
	if session.Cluster != nil {
		if err := session.Cluster.PublishBuild(ctx, identity(dirs, dialects), outcome); err != nil {
			slog.Warn("Redis failed; the monitor will not show this build", "error", err)
		}
	}
	if *output != "" {
		if err := b.Write(*output); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "%d variants: %d cached, %d compiled here, %d by agents; errors: %d (%v)\n",
		outcome.Jobs, outcome.Cached, here, byAgents, len(faults), time.Since(start).Round(time.Millisecond))
	if faults != nil {
		return errFaults
	}
	return nil
}

// identity is the same for a build and its repetition.
func identity(dirs []string, dialects []adaptor.Dialect) string {
	workDir, _ := os.Getwd() // without it, the folders' names alone tell builds apart
	return fmt.Sprintf("%q %q %v", workDir, dirs, dialects)
}

// compilePending compiles what the cache lacks under a progress bar, and counts the jobs.
func compilePending(ctx context.Context, b *build.Build, cache build.Cache, s *cluster.Session) (here, byAgents int, err error) {
	batches, jobs := b.Pending(cache), 0
	for _, batch := range batches {
		jobs += len(batch.Jobs)
	}
	if jobs == 0 {
		return 0, 0, nil
	}
	bar := progressbar.NewOptions(jobs, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("compiling"),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
	s.Finished = func(batch compile.Batch, results []compile.Result, byAgent bool) {
		if err := b.Finish(cache, batch, results); err != nil {
			s.Log.Warn("going on without the cache", "error", err)
			cache = ""
		}
		if byAgent {
			byAgents += len(results)
		} else {
			here += len(results)
		}
		_ = bar.Add(len(results)) // a build is no worse for a broken terminal
	}
	err = s.Run(ctx, batches)
	return here, byAgents, err
}

func defaultCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "warren", "shaderbuild")
}

func parseDialects(list string) (chosen []adaptor.Dialect, err error) {
	known := []adaptor.Dialect{adaptor.GLSL410, adaptor.GLSLES300, adaptor.WGSL}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(known, func(d adaptor.Dialect) bool { return d.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("the dialect %q is not one of %v", name, known)
		}
		chosen = append(chosen, known[i])
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}
