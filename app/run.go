package app

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// Run plays a game until it calls Quit, its window is closed or a callback returns an error.
//
// With a window it must be called on the main goroutine, and returns an error elsewhere. A headless
// game may run on any goroutine, and beside others. If a callback panics, Run closes the window and
// panics with a *Panic.
func Run(config Config, game Game) error {
	if err := config.complete(); err != nil {
		return err
	}
	a := newApp(config, game)
	if config.Headless {
		a.platform = &headless{config: &a.config, inbox: a.inbox}
		return a.playAside(func(done <-chan struct{}) { <-done })
	}
	return runInWindow(a)
}

// Panic is what Run panics with when a callback has panicked.
type Panic struct {
	Value any    // what the callback panicked with
	Stack []byte // of the game's goroutine at that moment
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Unwrap returns Value if it is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

func newApp(config Config, game Game) *App {
	return &App{
		Stage: scene.NewContainer(), Overlay: scene.NewContainer(), Input: new(input.State),
		config: config, game: game, inbox: newInbox(), title: config.Title,
		vsync: !config.NoVSync && !config.Headless,
	}
}

// playAside plays the game on a new goroutine while the caller serves it. Even a headless game moves,
// since every hand-off to a goroutine that is locked to a thread, as main's is, costs a thread switch.
func (a *App) playAside(serve func(done <-chan struct{})) error {
	var panicked *Panic
	err := errors.New("app: a callback ended the game's goroutine with runtime.Goexit")
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			value := recover()
			if value != nil {
				panicked = &Panic{value, debug.Stack()}
			}
		}()
		err = a.play()
	}()
	serve(done)
	if panicked != nil {
		panic(panicked)
	}
	return err
}

func (a *App) play() (err error) {
	if err := a.openFirstBackend(); err != nil {
		return err
	}
	defer func() { err = join(err, a.close()) }()
	if err := a.setUp(); err != nil {
		return err
	}
	return join(a.loop(), a.call(a.game.Cleanup))
}

func (a *App) setUp() error {
	a.compose()
	a.fit(a.window)
	a.showFirstIcon()
	a.platform.show()
	return a.call(a.game.Setup)
}

// close undoes open.
func (a *App) close() error {
	defer a.platform.close()
	return a.Renderer.Close()
}

// join is errors.Join, except that a lone error stays itself.
func join(first, second error) error {
	if second == nil {
		return first
	}
	return errors.Join(first, second)
}

func (a *App) openFirstBackend() error {
	backends := preferredBackends
	if a.config.Backend != Auto || a.config.Adaptor != nil {
		backends = []Backend{a.config.Backend}
	}
	var failures error
	for i, backend := range backends {
		err := a.open(backend)
		if err == nil && i < len(backends)-1 {
			err = a.tryCompiler()
		}
		if err == nil {
			return nil
		}
		failures = errors.Join(failures, err)
	}
	return fmt.Errorf("app: no back end works: %w", failures)
}

// tryCompiler closes a back end that has opened but cannot build a shader, so that the next gets its turn.
func (a *App) tryCompiler() error {
	err := a.Renderer.CheckCompiler()
	if err != nil {
		return join(err, a.close())
	}
	return nil
}

func (a *App) open(backend Backend) error {
	options := a.config.Options
	options.Width, options.Height = a.config.Width, a.config.Height
	options.VSync, options.Post = a.vsync && presentMayWait, nil
	options.AwaitDevice = a.awaitDevice
	device, err := a.platform.open(backend, &options)
	if err != nil {
		return err
	}
	device, err = a.newAdaptor(Window{Backend: backend, Default: device})
	if err == nil {
		a.Renderer, err = warren.NewRenderer(device, options)
	}
	if err != nil {
		a.platform.close()
		return err
	}
	a.window = a.inbox.currentWindow()
	if !a.window.drawable() {
		a.window = a.config.window() // gives Setup a size to work with
	}
	return nil
}

func (a *App) call(callback func(*App) error) error {
	if callback == nil {
		return nil
	}
	return callback(a)
}
