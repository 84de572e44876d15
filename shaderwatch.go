package warren

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/warren2d/warren/shaders"
)

const shaderScanInterval = 250 * time.Millisecond

// ShaderWatcher loads shaders and keeps them in step with their files, for use during development.
// Its methods are for the goroutine that renders, and not during Render.
type ShaderWatcher struct {
	renderer *Renderer
	fsys     fs.FS
	watched  map[string]*watchedShader
	scan     chan map[string]shaderFiles // nil unless files are being read
	nextScan time.Time
}

type watchedShader struct {
	program *shaders.Program
	source  shaders.Source // as last read, good or not
	missing bool           // the last read failed
}

type shaderFiles struct {
	source shaders.Source
	err    error
}

// WatchShaders returns a watcher of the shaders in a file system. It does nothing between its calls
// but finish reading, so it needs no closing.
func (r *Renderer) WatchShaders(fsys fs.FS) *ShaderWatcher {
	return &ShaderWatcher{renderer: r, fsys: fsys, watched: map[string]*watchedShader{}}
}

// Load is shaders.Load and then NewShader. Loading a name again gives another set of values for the
// same program.
func (w *ShaderWatcher) Load(name string) (*shaders.Shader, error) {
	known := w.watched[name]
	if known != nil {
		return known.program.NewShader(), nil
	}
	source, err := shaders.Load(w.fsys, name)
	if err != nil {
		return nil, err
	}
	shader, err := w.renderer.NewShader(source)
	if err != nil {
		return nil, err
	}
	w.watched[name] = &watchedShader{program: shader.Program(), source: source}
	return shader, nil
}

// Reload gives changed files to Renderer.ReloadShader, and returns the sorted names of the shaders that
// changed. Call it every frame: files are read in the background, four times a second at most. A file
// that is wrong gives its error once, and the last good version stays.
func (w *ShaderWatcher) Reload() (changed []string, err error) {
	if w.scan == nil && !time.Now().Before(w.nextScan) {
		w.scan = make(chan map[string]shaderFiles, 1)
		go readShaders(w.fsys, slices.Collect(maps.Keys(w.watched)), w.scan)
	}
	select {
	case found := <-w.scan:
		w.scan = nil
		w.nextScan = time.Now().Add(shaderScanInterval)
		return w.apply(found)
	default:
		return nil, nil
	}
}

func readShaders(fsys fs.FS, names []string, to chan<- map[string]shaderFiles) {
	found := map[string]shaderFiles{}
	for _, name := range names {
		source, err := shaders.Load(fsys, name)
		found[name] = shaderFiles{source, err}
	}
	to <- found
}

func (w *ShaderWatcher) apply(found map[string]shaderFiles) (changed []string, err error) {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(found)) {
		files, known := found[name], w.watched[name]
		if files.err != nil && !known.missing {
			errs = append(errs, files.err)
		}
		known.missing = files.err != nil
		if known.missing || files.source == known.source {
			continue
		}
		known.source = files.source
		if err := w.renderer.reloadProgram(known.program, files.source); err != nil {
			errs = append(errs, err)
		} else {
			changed = append(changed, name)
		}
	}
	return changed, errors.Join(errs...)
}
